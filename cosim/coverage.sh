#!/usr/bin/env bash
# The RTL's line coverage under the random suite. `./dev coverage` builds the mipsoc for it.
set -euo pipefail
mipsoc=$1
rtl=$(cd "$(dirname "$0")/../rtl" && pwd)
least_percent=99

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$mipsoc" cosim --random 200 --seed 1
verilator_coverage --write all.dat coverage-*.dat

# A point is a block or a branch arm. It is reached if any instance of its module reached it.
# A unit's assertions, which come last, are no part of the design and must never fail.
grep -n '^ *`ASSERTIONS' "$rtl"/*.sv >assertions
echo
awk -F "'" -v least="$least_percent" '
  FILENAME == "assertions" {
    split($0, place, ":")
    sub(".*/", "", place[1])
    design_ends[place[1]] = place[2]
    next
  }
  function field(key) {
    match($2, "\001" key "\002[^\001]*")
    return substr($2, RSTART + length(key) + 2, RLENGTH - length(key) - 2)
  }
  /^C/ {
    file = field("f")
    sub(".*/", "", file)
    if (file in design_ends && field("l") + 0 >= design_ends[file] + 0) next
    count[file ":" field("l") ":" field("n") " (" field("o") ")"] += $3
  }
  END {
    for (point in count) {
      ++total
      if (count[point] > 0) ++reached
      else print "not reached: " point | "sort -V"
    }
    close("sort -V")
    printf "Line coverage: %d of %d points, %.1f%%\n", reached, total, 100 * reached / total
    exit 100 * reached < least * total
  }' assertions all.dat
