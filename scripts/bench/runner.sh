#!/usr/bin/env bash
# runner.sh: the test runner's own cost: `make test` on tests that do nothing, less the same commands without it.
#
# Usage: runner.sh
# shellcheck disable=SC2016 # `race` expands the commands
set -euo pipefail
source "$(dirname "$0")/timing.sh"

readonly many=21 usual_runs=5

# measure LABEL BARE [DECLARATION]...: BARE is one test's command as it would be typed.
# A run of one test and a run of many tell the cost of a test from that of the run.
measure() {
  local each
  printf '%s\n' "TESTS = $(seq -s ' ' -f t%g $many)" 'all.RUN = echo ok' 'all.GPUS = 0' "${@:3}" \
    'include mk/cuda.mk' >Makefile
  quietly '"$make" test TESTS=t1' # Probes the toolchain.
  race $usual_runs : '"$make" test TESTS=t1' : '"$make" test' : "$2"
  each=$(((medians[1] - medians[0]) / (many - 1)))
  printf '%-28s %7s a test, and %7s once a run\n' "$1" "$(duration $((each - medians[2])))" \
    "$(duration $((medians[0] - each)))"
}

cd "$scratch"
cp -r "$root/mk" .

echo "The runner's own cost, median of ${RUNS:-$usual_runs}:"
measure 'a plain test' 'echo ok'
if has mpiexec.mpich; then
  measure 'two ranks, beyond mpiexec' 'mpiexec.mpich -n 2 echo ok' 'all.RANKS = 2' 'MPI = mpich'
else
  printf '%-28s skipped: no mpiexec.mpich\n' 'two ranks, beyond mpiexec'
fi
