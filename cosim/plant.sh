# shellcheck shell=bash
# plant FILE RIGHT WRONG: replaces a text that the file has exactly once.
plant() {
  local text
  text=$(<"$1")
  if [[ $text != *"$2"* || $text == *"$2"*"$2"* ]]; then
    echo "'$2' must be in $1 exactly once" >&2
    exit 1
  fi
  printf '%s\n' "${text/"$2"/"$3"}" >"$1"
}
