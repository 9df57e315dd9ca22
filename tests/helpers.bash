# shellcheck shell=bash
# helpers.bash: what the bats files share. Tests run the real tools in a project of their own, and look at the outcome.
# shellcheck disable=SC2154 # bats sets status and output

bats_require_minimum_version 1.5.0

ROOT=$(cd "${BASH_SOURCE[0]%/*}/.." && pwd)

# A test's make is one that a person typed, not a part of the make that started bats.
unset MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES CUDA_MK_OWNER
unset SMS HOST_COMPILER CXX CC CPPFLAGS CFLAGS CXXFLAGS NVCCFLAGS LDFLAGS LDLIBS CCACHE DEPGEN REQUIRE_GPU dbg
# These would hide a missing -L or rpath.
unset LIBRARY_PATH LD_LIBRARY_PATH

# A copy of mk/ does not see the toolkit that `make setup` put in the checkout.
for wheels in "$ROOT"/.toolkit/nvidia/cu*; do [[ ! -d $wheels ]] || export CUDA_HOME=${CUDA_HOME:-$wheels}; done

# new_project [FIXTURE]: moves into a new folder with a copy of mk/, and of tests/fixtures/FIXTURE.
# It builds for one architecture, which is quicker, unless a test says otherwise.
new_project() {
  mkdir -p "$BATS_TEST_TMPDIR/project" && cd "$BATS_TEST_TMPDIR/project" || return
  cp -r "$ROOT/mk" .
  [[ -z ${1:-} ]] || cp -r "$ROOT/tests/fixtures/$1/." .
  export SMS=80
}

# write FILE LINE...
write() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' "${@:2}" >"$1"
}

# makefile LINE...: the declarations, then the include.
makefile() {
  write Makefile "$@" 'include mk/cuda.mk'
}

# printer FILE EXPRESSION [LINE...]: a program that prints an int, after those lines.
printer() {
  write "$1" '#include <stdio.h>' "${@:3}" "int main() { printf(\"%d\\n\", (int)($2)); return 0; }"
}

# complain TEXT: fails the test, and shows the last output.
complain() {
  printf '%s\n--- status %s, output:\n%s\n' "$1" "${status:-}" "${output:-}" >&2
  return 1
}

# succeeds COMMAND..., fails COMMAND...: bats's `run`, with the output shown when the status is not the expected one.
succeeds() {
  run "$@"
  ((status == 0)) || complain "expected to succeed: $*"
}

fails() {
  run "$@"
  ((status != 0)) || complain "expected to fail: $*"
}

# says TEXT...: the last output has each of them. never_says: it has none.
says() {
  local text
  for text; do [[ $output == *"$text"* ]] || complain "expected in the output: $text" || return; done
}

never_says() {
  local text
  for text; do [[ $output != *"$text"* ]] || complain "not expected in the output: $text" || return; done
}

# says_once TEXT: on exactly one line.
says_once() {
  [[ $(grep -cF -- "$1" <<<"$output") == 1 ]] || complain "expected once in the output: $1"
}

# prints TEXT COMMAND...: the command succeeds, and that is all of its output.
prints() {
  succeeds "${@:2}" || return
  [[ $output == "$1" ]] || complain "expected the output: $1"
}

# compiles "SOURCE..." [MAKE ARGUMENTS]: make succeeds, and compiles just those, given in sorted order.
compiles() {
  local compiled
  succeeds make "${@:2}" || return
  compiled=$(awk '$1 ~ /^(NVCC|CXX|CC)$/ { print $NF }' <<<"$output" | LC_ALL=C sort | paste -sd ' ')
  [[ $compiled == "$1" ]] || complain "expected to compile: $1"
}

# is_up_to_date [MAKE ARGUMENTS]: make -q says so, and make then runs no step.
is_up_to_date() {
  succeeds make -q "$@" && succeeds make "$@" && never_says '  NVCC ' '  CXX ' '  CC ' '  AR ' 'LINK '
}

# needs PROGRAM...: skips the test without them.
needs() {
  local program
  for program; do command -v "$program" >/dev/null || skip "$program is not installed"; done
}
