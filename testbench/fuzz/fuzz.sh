#!/usr/bin/env bash
# fuzz.sh FUZZER TARGET SECONDS: runs one target, starting from the project's own files.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
fuzzer=$1 target=$2 seconds=$3
work=$(dirname "$fuzzer")/$target
mkdir -p "$work/corpus" "$work/files"
cd "$work/files"

seed() { find "$root/programs" "$root/testbench/cases" -name "$1" -size -12k -exec cp --backup=numbered {} ../corpus \;; }
case $target in
  assembly) seed '*.asm' ;;
  keys) seed '*.keys' ;;
  spec) seed '*.ini' && cp "$root"/programs/labs/hanoi/*.txt . && cp "$root/programs/labs/harness.asm" .. ;;
  elf) cp "$root/programs/c/primes.c" . && make -s -f "$root/programs/c/Makefile" && cp primes.elf ../corpus ;;
  words) ;;
  *) echo "The targets are assembly, elf, keys, spec and words." >&2 && exit 64 ;;
esac
MIPSOC_FUZZ=$target exec "$fuzzer" ../corpus -max_total_time="$seconds" -max_len=6000 -timeout=20 \
  -artifact_prefix="$work/" -print_final_stats=1
