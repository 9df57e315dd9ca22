# shellcheck shell=bash
# lib.sh: what the scripts of this repository's goals share. Sourced, with `goal` set to the name of the script's goal.
# shellcheck disable=SC2154

# say TEXT: a line for the person. Further lines of TEXT are indented under the first.
say() {
  printf '%s: %s\n' "$goal" "${1//$'\n'/$'\n'${goal//?/ }  }"
}

# fail TEXT
fail() {
  say "$1" >&2
  exit 1
}

# has PROGRAM
has() {
  type -P "$1" >/dev/null
}

# require PROGRAM: one that `make setup` can install.
require() {
  has "$1" || fail "$1 is not installed. Type: make setup $goal"
}

# count_tap LOG: prints "PASSED FAILED SKIPPED" for the output of bats --tap.
count_tap() {
  awk '/^not ok / { failed++ }
    /^ok / { if (/ # skip/) skipped++; else passed++ }
    END { print passed + 0, failed + 0, skipped + 0 }' "$1"
}
