#!/usr/bin/env bash
# Proves the RTL's control logic, as docs/proof.md describes. `./dev prove` installs Yosys for it.
# With --faults [NAME...] it plants those of faults.tsv instead, to see that the proof can fail.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
proof=$root/proof
# shellcheck source=cosim/plant.sh
source "$root/cosim/plant.sh"

latency=${PROVE_LATENCY:-4} # the most under `--units overlapped`
export depth=20             # in clocks, of a search from reset
export seconds=900          # for one question to a solver

# Inputs that no planted fault needs, tied to shorten the search for it.
calm="hold_i=0 icache_answers_i=1 dcache_answers_i=1 register_write_i=0 interlocks_i=1"
calm+=" entry_i=0 handler_i=256 watched_pc_i=1"

# Assertions about black boxes and arrays, which only lockstep can check.
unprovable='only_a_branch_waits|a_guess_leads|only_arithmetic_faults|only_a_dirty_block'

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The proof reads the real RTL, with a shorter ring of operations and registers of one bit.
copy_rtl() {
  rm -rf rtl
  cp -r "$root/rtl" rtl
  plant rtl/units_pkg.svh "MaxOverlappedLatency = 100" "MaxOverlappedLatency = $latency"
  plant rtl/mipsoc_pkg.sv "word_t [127:0] registers_t" "logic [127:0][0:0] registers_t"
}

# elaborate TOP [TIES]: leaves the circuit in run.aig, and the names of its outputs in `checks`. What
# comes out of a black box, a memory, `*` or `%` is a free input.
elaborate() {
  local boxes=() options=() cuts=
  if [[ $1 == pipeline_proof ]]; then
    boxes=(decoder alu multiplier divider fpu branch_predictor place_tracer event_tracer)
    options=(--no-implicit-memories)
    cuts="connect -nomap -set dut.u_id_stage.u_branch_unit.a_i any_id_a_i
          connect -nomap -set dut.u_id_stage.u_branch_unit.b_i any_id_b_i
          connect -nomap -set dut.u_ex_stage.u_branch_unit.a_i any_ex_a_i
          connect -nomap -set dut.u_ex_stage.u_branch_unit.b_i any_ex_b_i
          connect -nomap -set dut.u_mem_stage.loaded any_loaded_i"
  fi
  ln -sfn "$proof" proof
  cat >script.ys <<EOF
read_slang --top $1 -DTOP=$1 --single-unit --libraries-inherit-macros --unroll-limit 100000 \
  -Wno-unconnected-port -Wno-unconnected-input-port -Wno-unconnected-output-port \
  ${options[*]} ${boxes[*]/#/--blackboxed-module } -y rtl proof/checks.svh rtl/mipsoc_pkg.sv \
  rtl/pipeline_pkg.svh rtl/config_pkg.svh rtl/units_pkg.svh rtl/record_pkg.svh \
  proof/decoded_pkg.svh proof/$1.sv
cd $1
$cuts
expose w:*.unproved w:*.violated w:*.reached
rename -enumerate t:\$dff t:\$memrd* t:\$mul t:\$mod
expose -evert -sep ! t:\$dff t:\$memrd* t:\$mul t:\$mod ${boxes[*]/#/t:}
delete t:\$mem* m:*
demuxmap
aigmap t:\$add t:\$sub t:\$neg
techmap t:\$sh* t:\$ssh*
setundef -undriven -zero
tee -o ports portlist
cd
!awk -v top=$1 -v ties='${2:-}' -f proof/wrap.awk ports >wrapper.v
read_verilog wrapper.v
setattr -mod -unset top
setattr -mod -set top 1 wrapper
write_aiger2 -strash -flatten flat.aig
EOF
  yosys -s script.ys >yosys.log 2>&1 || { tail -n 40 yosys.log >&2 && exit 65; }
  rm -f run.aig step.aig
  yosys-abc -q "read flat.aig; comb -L $(<flops); strash; scleanup -c -e; write run.aig" >/dev/null
}

output_of() { echo $(($(grep -nxF "$1" checks | cut -d: -f1) - 1)); }

# never_rises OUTPUT, of step.aig, which is any two clocks in a row. ABC's Kissat aborts on
# a formula that needs no search at all.
never_rises() {
  local cone="&r step.aig; &cone -O $1" answer
  answer=$(timeout "$seconds" yosys-abc -q "$cone; &kissat" 2>&1) ||
    answer=$(timeout "$seconds" yosys-abc -q "$cone; &glucose2 -C 1000")
  [[ ${answer,,} == *unsatisfiable* ]]
}

# induct CHECK: it cannot rise in the second of any two clocks. Many cannot even in the first, which
# is quicker to show.
induct() {
  local first answer=proved
  first=$(output_of "$1")
  never_rises "$first" || never_rises $((first + $(wc -l <checks))) || answer="NOT PROVED"
  printf '  %-12s%s\n' "$answer" "${1%.*}"
  [[ $answer == proved ]]
}

# clocks_until CHECK: the length of a run from reset in which it rises. Fails if there is none.
clocks_until() {
  local cone
  cone="&r run.aig; &cone -O $(output_of "$1"); &scl"
  timeout "$seconds" yosys-abc -q "$cone; &bmcs -g -F $depth" |
    sed -n 's/.*was asserted in frame *\([0-9]*\).*/\1/p' | grep .
}

cover() {
  local clocks
  if clocks=$(clocks_until "$1"); then
    printf '  %-12s%s, in %d clocks\n' reached "${1%.*}" "$clocks"
  else
    printf '  %-12s%s\n' "NOT REACHED" "${1%.*}"
    return 1
  fi
}

export -f output_of never_rises induct clocks_until cover

# each SUFFIX FUNCTION
each() {
  grep "\.$1\$" checks | grep -vE "$unprovable" | xargs -n 1 -P "$(nproc)" bash -c "$2 \"\$0\""
}

take_two_clocks() {
  yosys-abc -q "read run.aig; frames -F 2; comb -l; strash; write step.aig" >/dev/null
}

induct_all() {
  take_two_clocks
  each unproved induct
}

prove_all() {
  local top status=0
  copy_rtl
  for top in decoder_proof cache_proof pipeline_proof; do
    echo "$top.sv"
    elaborate "$top"
    induct_all || status=1
    each reached cover || status=1
  done
  if ((status == 0)); then
    echo "All is proved, with overlapped latencies up to $latency, and every cover is reached."
  else
    echo "The proof fails. A lemma that is not proved takes all that rests on it along."
  fi
  return "$status"
}

plant_fault() {
  local file right wrong
  IFS=$'\t' read -r _ file right wrong < <(grep "^$1"$'\t' "$root/cosim/faults.tsv")
  plant "rtl/$file" "$right" "$wrong"
}

# spoils FAULT TOP LEMMA
spoils() {
  elaborate "$2"
  take_two_clocks
  if ! grep -qxF "$3.unproved" checks || induct "$3.unproved" >/dev/null; then
    printf '%-30sNOT CAUGHT by %s\n' "$1" "$3"
    return 1
  fi
  printf '%-30sspoils the lemma %s\n' "$1" "$3"
}

# A fault that breaks a property must do so in a run from reset: a lemma that it spoils is no
# evidence. Those with a dash are planted together, and the whole proof must still go through.
try_faults() {
  local name top expected ties clocks harmless=() status=0
  for name; do
    grep -q "^$name"$'\t' "$proof/faults.tsv" && continue
    echo "proof/faults.tsv has no fault '$name'" >&2
    exit 64
  done
  while IFS=$'\t' read -r -u 3 name top latency expected ties; do
    [[ $# == 0 || " $* " == *" $name "* ]] || continue
    if [[ $expected == - ]]; then
      harmless+=("$name")
      continue
    fi
    copy_rtl
    plant_fault "$name"
    if [[ $expected == *_lemmas.* ]]; then
      spoils "$name" "${top}_proof" "$expected" || status=1
      continue
    fi
    elaborate "${top}_proof" "$calm${ties:+ $ties}"
    if clocks=$(clocks_until "$expected.violated"); then
      printf '%-30sbreaks %s, in %d clocks\n' "$name" "$expected" "$clocks"
    else
      printf '%-30sNOT CAUGHT by %s\n' "$name" "$expected"
      status=1
    fi
  done 3< <(grep -v '^#' "$proof/faults.tsv")

  ((${#harmless[@]})) || return "$status"
  latency=3
  copy_rtl
  for name in "${harmless[@]}"; do plant_fault "$name"; done
  elaborate pipeline_proof
  if induct_all >results; then
    printf '%-30sbreaks nothing\n' "${harmless[@]}"
  else
    echo "The proof fails with these planted: ${harmless[*]}"
    grep NOT results
    status=1
  fi
  return "$status"
}

case ${1:-} in
  "") prove_all ;;
  --faults) try_faults "${@:2}" ;;
  *) echo "usage: ./dev prove [--faults [NAME...]]" >&2 && exit 64 ;;
esac
