#!/usr/bin/env bash
# shortcut.sh: points ./NAME at a program, unless something of the user's has that name.
# Usage: shortcut.sh NAME FILE
set -eu
source "${0%/*}/lib.sh"

if [[ -e $1 || -L $1 ]] && [[ $(readlink "$1") != build/*/bin/"$1" ]]; then
  say "./$1 is not this build's, and is left alone. The program is $2.
Remove ./$1, and the next make will put a link there."
elif [[ -w . ]]; then
  ln -sfn "$2" "$1"
fi
