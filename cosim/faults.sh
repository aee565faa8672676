#!/usr/bin/env bash
# Plants each fault of faults.tsv (or those named) in a copy of rtl/. The random suite must find a
# difference, and the program that it saves must show the same one again.
# With --list, it only checks that every fault still fits the RTL.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=cosim/plant.sh
source "$root/cosim/plant.sh"
table=$root/cosim/faults.tsv
suite=(--random 300 --seed 1 --quiet)
export MIPSOC_RTL_QUICK=ON # most faults show in less time than an optimised build takes

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$root/rtl" rtl

cosim() { "$root/dev" cosim --rtl rtl "$@" </dev/null >/dev/null 2>log; }

# Prints where the planted fault shows, or fails.
catch() {
  local status=0 verdict signal again
  cosim "${suite[@]}" || status=$?
  verdict=$(grep -m1 -oE '(differ|fails) in cycle [0-9]+[:.]' log) && ((status == 1)) || return
  signal=$(grep -o "assertion [a-z0-9_]*" log ||
    grep -A1 '^  signal ' log | sed -E -n '2s/^ +| {3}.*//gp')
  read -ra again < <(sed -n 's/^To see it again: mipsoc cosim //p' log)
  ! cosim "${again[@]}" && grep -qF "$verdict" log || return
  echo "program $(basename "${again[0]##*-}" .asm), cycle ${verdict//[^0-9]/}, $signal"
}

if [[ ${1:-} != --list ]] && ! cosim "${suite[@]}"; then
  cat log >&2
  echo "The RTL fails without any fault." >&2
  exit 1
fi

planted=0
caught=0
while IFS=$'\t' read -r name file right wrong; do
  [[ $# == 0 || $1 == --list || " $* " == *" $name "* ]] || continue
  plant "rtl/$file" "$right" "$wrong"
  ((++planted))
  if [[ ${1:-} == --list ]]; then
    result=$file
  elif result=$(catch); then
    ((++caught))
  else
    result="NOT CAUGHT $(tail -n 1 log)"
  fi
  printf '%-30s%s\n' "$name" "$result"
  cp "$root/rtl/$file" "rtl/$file"
done < <(grep -v '^#' "$table")

[[ ${1:-} != --list ]] || exit 0
echo "Caught $caught of $planted planted faults."
((planted > 0 && caught == planted))
