#!/usr/bin/env bash
# prune.sh: removes programs and libraries that are no longer built, with their records and their ./NAME links.
# Usage: prune.sh FILE...
set -eu
source "${0%/*}/lib.sh"

for file; do
  beside "$file"
  [[ $(readlink "${file##*/}") != "$file" ]] || rm -f "${file##*/}"
  rm -f "$hidden.cmd" "$file" "$file.d" "$hidden".{log,trace,run,new,inputs,author}
done
