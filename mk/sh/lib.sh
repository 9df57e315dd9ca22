# shellcheck shell=bash
# lib.sh: what the scripts share. Sourced.

# say TEXT: a line for the person. Further lines of TEXT are indented under the first.
say() {
  printf 'cuda.mk: %s\n' "${1//$'\n'/$'\n'         }" >&2
}

# fail TEXT: says it, and ends the script.
fail() {
  say "$1"
  exit 1
}

# answer NAME VALUE: an assignment, in the form that mk.load takes.
# shellcheck disable=SC2016 # these are make's expansions
answer() {
  local value=${2//'$'/'$$'}
  value=${value//'#'/'$(mk.hash)'}
  value=${value//';;'/';$(mk.empty);'}
  printf '%s := %s;;\n' "$1" "${value//$'\n'/'$(mk.newline)'}"
}

# quoted WORD...: the words as they must stand in a command, in quotes only where they need them.
quoted() {
  local word text=() quote="'\\''"
  for word; do
    [[ $word =~ ^[[:alnum:]_./=+,:@-]+$ ]] || word="'${word//\'/$quote}'"
    text+=("$word")
  done
  printf '%s' "${text[*]:-}"
}

# beside FILE: sets `hidden` to the stem of the files that describe FILE, as mk.beside does.
beside() {
  # shellcheck disable=SC2034 # the caller reads it
  hidden=${1%/*}/.${1##*/}
}

# described_by HIDDEN: the way back, which sets `described` to FILE.
described_by() {
  # shellcheck disable=SC2034 # the caller reads it
  described=${1%/.*}/${1##*/.}
}
