#!/usr/bin/env bash
# as-inherited.sh: prints assignments that put variables back to what make found in its environment.
# One that was not there is left out, and so is one that a Makefile exports on purpose.
# Usage: as-inherited.sh MAKE_PID "VARIABLES" MAKEFILE...
set -u
source "${0%/*}/lib.sh"

pid=$1 variables=$2
shift 2

# is_exported NAME MAKEFILE...: by name, or along with everything.
is_exported() {
  grep -qE -e "^\s*(override\s+)?export\s+(\w+\s+)*$1\b" -e '^\s*(export\s*(#|$)|\.EXPORT_ALL_VARIABLES\s*:)' "${@:2}"
}

while IFS= read -rd '' assignment; do
  name=${assignment%%=*}
  [[ " $variables " == *" $name "* ]] || continue
  is_exported "$name" "$@" || printf '%s=%s ' "$name" "$(quoted "${assignment#*=}")"
done <"/proc/$pid/environ"
