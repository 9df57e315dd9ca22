#!/usr/bin/env bash
# check.sh: the project's own suite, then `make test`. It goes on after a failure, and closes with one count of it all.
#
# The suite is every bats file under tests/ but tests/matrix/, side by side on the cores, and the GoogleTest project.
#
# Usage: check.sh
set -euo pipefail
cd "$(dirname "$0")/.."
goal=check
source scripts/lib.sh

make=("${MAKE:-make}" --no-print-directory)
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

# details_in LOG: what bats said, without the tests that simply passed.
details_in() {
  sed -E -e 's/^ok [0-9]+ (.*) # skip ?/skipped "\1": /' -e '/^(ok |1\.\.)/d' -e 's/^/      /' "$1"
}

# run_bats LOGS FILE: prints one line for the file, and all that a failed or skipped test said.
run_bats() {
  local log=$1/${2//\//-} status=0 started=$SECONDS verdict=PASS passed failed skipped details
  env -u MAKE bats --tap "$2" >"$log" 2>&1 </dev/null || status=$?
  read -r passed failed skipped < <(count_tap "$log")
  # A file that is empty, does not parse or is killed has no failed test to show for it.
  ((failed > 0 || (status == 0 && passed + skipped > 0))) || failed=1
  echo "$passed $failed $skipped" >"$log.count"
  ((failed == 0)) || verdict=FAIL
  details=$(details_in "$log")
  printf '%s  %s (%d tests, %d s)%s\n' "$verdict" "$2" $((passed + failed + skipped)) $((SECONDS - started)) \
    "${details:+$'\n'$details}"
}

# The longest files go first, so that none is left to run alone at the end.
run_all_bats() {
  # The tests work in copies of mk/, which would not find this checkout's .toolkit or cuda.config.mk.
  local -x CUDA_HOME PATH=$PATH
  CUDA_HOME=$(bash scripts/ask.sh toolkit.mk CUDA_PATH 2>/dev/null)
  PATH+=:$CUDA_HOME/bin
  export -f run_bats details_in count_tap
  find tests -path tests/matrix -prune -o -name '*.bats' -printf '%s %p\n' | sort -nr | cut -d ' ' -f 2- |
    xargs -r -d '\n' -n 1 -P "$(nproc)" bash -c 'run_bats "$@"' run_bats "$logs"
}

# run_make_test NAME [MAKE ARGUMENT]...: takes the counts from the closing line. A failure without one is counted too.
run_make_test() {
  local log=$logs/$1 status=0 passed failed skipped
  local closing_line='^([0-9]+) passed, ([0-9]+) failed, ([0-9]+) skipped.*'
  "${make[@]}" "${@:2}" test | tee "$log" || status=$?
  read -r passed failed skipped < <(sed -nE "s/$closing_line/\1 \2 \3/p" "$log" | tail -n 1) || status=1
  ((status == 0 || ${failed:-0} > 0)) || failed=1
  echo "${passed:-0} $failed ${skipped:-0}" >"$log.count"
}

require bats
[[ " ${MAKEFLAGS:-}" != *' BUILD_DIR='* ]] ||
  fail "the tests run the programs in the samples' folders. Leave BUILD_DIR out."

echo '== The samples, which their tests run'
"${make[@]}" all
echo '== bats'
run_all_bats
echo '== GoogleTest'
run_make_test gtest -C tests
echo '== make test'
run_make_test samples

echo '== In all'
awk '{ passed += $1; failed += $2; skipped += $3 }
  END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped; exit failed > 0 }' "$logs"/*.count
