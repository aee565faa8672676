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
  elf | dwarf)
    cp "$root/programs/c/primes.c" . && make -s -f "$root/programs/c/Makefile" && cp primes.elf ../corpus
    longest=20000
    ;;
  gdb)
    printf '%s\n' qSupported qXfer:features:read:target.xml:0,ff vFile:pread:3,80,0 Z0,400014,4 Z4,10010004,4 c \
      X0,3:abc F3 s bs bc g P8=01000000 M10010000,1:07 m400000,8 qRcmd,7374617473 qRcmd,70726573732061 \
      ' +-' z0,400014,4 c c D >../corpus/session
    ;;
  words) ;;
  *) echo "The targets are assembly, dwarf, elf, gdb, keys, spec and words." >&2 && exit 64 ;;
esac
MIPSOC_FUZZ=$target exec "$fuzzer" ../corpus -max_total_time="$seconds" -max_len="${longest:-6000}" -timeout=20 \
  -artifact_prefix="$work/" -print_final_stats=1
