#!/usr/bin/env bash
# compile-commands.sh: writes ./compile_commands.json, one entry a line, with the entries of SUBDIRS too.
# Usage: compile-commands.sh COMMANDS SHIM_FOLDER [SUBDIR]...      COMMANDS has a source, then its command, in turn
set -euo pipefail

commands=$1 shims=$2
shift 2

# json TEXT: as a JSON string.
json() {
  local text=${1//\\/\\\\}
  text=${text//\"/\\\"}
  printf '"%s"' "${text//$'\t'/\\t}"
}

# entries [SUBDIR]...: one object a line, without the commas between them.
entries() {
  local source command subdir
  while IFS= read -r source && IFS= read -r command; do
    printf '{"directory": ' && json "$PWD"
    printf ', "file": ' && json "$source"
    printf ', "command": ' && json "$command"
    printf '}\n'
  done <"$commands"
  for subdir; do sed -n 's/,$//; /^{/p' "$subdir/compile_commands.json"; done
}

mkdir -p "$shims"
for header in texture_fetch_functions.h curand_mtgp32_kernel.h; do : >>"$shims/$header"; done

{ echo '[' && entries "$@" | sed '$!s/$/,/' && echo ']'; } >"$commands.json"
# An editor starts indexing again whenever the file is touched.
cmp -s "$commands.json" compile_commands.json || cp "$commands.json" compile_commands.json
