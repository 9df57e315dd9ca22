#!/usr/bin/env bash
# why.sh: says why an output is about to be made, for V=2.
# Usage: why.sh OUTPUT CHANGED_INPUT
set -u
source "${0%/*}/lib.sh"

output=$1 changed=$2
beside "$output"

# words SCRIPT: those of its command, one a line.
words() {
  sed 's/\(.*\) # .*/\1/; q' "$1" | tr -d "'" | tr -s ' ' '\n'
}

# difference OLD_SCRIPT NEW_SCRIPT: such as "with -Wall, without -g".
difference() {
  local word list=''
  while read -r word; do list+=", with $word"; done < <(grep -vxFf <(words "$1") <(words "$2"))
  while read -r word; do list+=", without $word"; done < <(grep -vxFf <(words "$2") <(words "$1"))
  list=${list#, }
  echo "${list:-the order of its words}"
}

if [[ ! -e $output ]]; then
  echo "it does not exist"
elif [[ ! -s $hidden.cmd ]]; then
  echo "${changed:-an input} changed"
elif [[ $(words "$hidden.cmd") != "$(words "$hidden.run")" ]]; then
  echo "its command changed: $(difference "$hidden.cmd" "$hidden.run")"
elif [[ $(head -n 1 "$hidden.cmd") != "$(<"$hidden.run")" ]]; then
  echo "a tool, its environment or DEPS changed"
else
  echo "${changed:-an input} changed"
fi
