#!/usr/bin/env bash
# config.sh: puts variables into ./cuda.config.mk, keeps the others there, and shows the result.
# Usage: config.sh "MAKEFILES" [NAME=VALUE]...      an empty VALUE forgets NAME
# shellcheck disable=SC2016 # the expansions are make's
set -euo pipefail
source "${0%/*}/lib.sh"

file=cuda.config.mk
read -ra makefiles <<<"$1"
shift

# refuse_if_tested NAMES: the file is read by the include, too late for a conditional above that.
refuse_if_tested() {
  local line
  grep -qF "include $file" "${makefiles[@]}" && return
  line=$(grep -HnE -m 1 "^ *(else +)?if(n?eq.*[({]($1)[)}]|n?def +($1)\\b)" "${makefiles[@]}") || return 0
  fail "a conditional would not see what is remembered: $line
Put \`-include $file\` on the first line of the Makefile."
}

# line_for NAME=VALUE: each project below this folder has its own part of BUILD_DIR. What cuda.mk sets for the file
# holds only while it is read, and so is taken at once.
line_for() {
  local name=${1%%=*} value=${1#*=} sign='='
  [[ $value ]] || return 0
  [[ $name != BUILD_DIR ]] || value+='$(mk.below)'
  [[ $value != *'$(mk.'* ]] || sign=':='
  printf '%s %s %s\n' "$name" "$sign" "${value//'#'/'\#'}"
}

if (($#)); then
  names=$(IFS='|' && echo "${*%%=*}")
  refuse_if_tested "$names"
  {
    if [[ -f $file ]]; then
      awk -v typed="^($names) *:?=" '$0 !~ typed' "$file"
    else
      echo '# Written by `make config`. The command line outranks it; `make config NAME=` forgets one line.'
    fi
    for setting; do line_for "$setting"; done
  } >"$file.new"
  mv -f "$file.new" "$file"
fi

if [[ -f $file ]]; then cat "$file"; else echo 'Nothing is remembered. Try: make config SMS="80 90"'; fi
