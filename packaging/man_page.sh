#!/usr/bin/env bash
# Prints the man page. It is made of the program's own help, so the two cannot disagree.
set -euo pipefail
mipsoc=$1

verbatim() {
  echo .nf
  sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e 's/^/\\\&/'
  echo .fi
}

echo ".TH MIPSOC 1 \"\" \"$("$mipsoc" --version)\""
echo .SH NAME
echo 'mipsoc \- run MARS programs on a cycle-accurate MIPS32 pipeline'
echo .SH SYNOPSIS
"$mipsoc" --help | verbatim
for command in $("$mipsoc" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
  echo ".SH MIPSOC ${command^^}"
  "$mipsoc" "$command" --help | sed '/^Program:/,$d' | verbatim
done
echo .SH SETTINGS
echo 'These work with every command that runs a program, and in a configuration file.'
"$mipsoc" run --help | sed -n '/^Program:/,$p' | verbatim
cat <<'END'
.SH EXIT STATUS
The program's own; 1 if cosim finds a difference, 64 for bad usage, 65 for an assembly error, 70 for a
run-time fault, 74 if an output cannot be written, 124 at a limit, and 130 when interrupted.
.SH FILES
The manual, the games and the labs are in
.I share/mipsoc
under the installation's prefix.
END
