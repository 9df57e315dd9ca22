#!/usr/bin/env bash
# `make test`: runs every test of a plan that test.mk wrote, and reports on each as it ends.
#
# Usage: suite.sh PLAN
set -u
source "${0%/*}/environment.sh"
HERE=$(realpath -s "${0%/*}")
source "$HERE/plan.sh"
source "$HERE/work.sh"
source "$HERE/command.sh"
source "$HERE/launch.sh"
source "$HERE/probe.sh"
source "$HERE/fate.sh"
source "$HERE/case.sh"
source "$HERE/report.sh"

# job_limit: the number after make's -j; the number of cores for a bare -j, and 1 for none.
job_limit() {
  local switches=" ${MAKEFLAGS:-}"
  if [[ ${switches%% -- *} =~ \ -j([0-9]*) ]]; then echo "${BASH_REMATCH[1]:-$(nproc)}"; else echo 1; fi
}

# claim INDEX: succeeds for only one of the lanes that ask.
claim() {
  local status=0
  set -o noclobber
  true 2>/dev/null >"$WORK/$1.claim" || status=1
  set +o noclobber
  return "$status"
}

# run_lane INDEX...: runs each of these tests that no other lane has claimed.
run_lane() {
  local index
  stop_on_signal
  for index; do
    if claim "$index"; then run_case "$index"; fi
  done
}

# run_side_by_side INDEX...
run_side_by_side() {
  local lane lanes
  lanes=$(job_limit)
  for ((lane = 0; lane < lanes && lane < $#; lane++)); do (run_lane "$@") & done
  wait
}

# A test that takes a GPU, or the cluster's nodes, has them to itself.
run_selected() {
  local index together=() alone=()
  for index in "${SELECTED[@]}"; do
    load_test "$index"
    if ((T_GPUS > 0)) || [[ $ON_CLUSTER && $T_RANKS ]]; then alone+=("$index"); else together+=("$index"); fi
  done
  ((${#together[@]} == 0)) || run_side_by_side "${together[@]}"
  ((${#alone[@]} == 0)) || run_lane "${alone[@]}"
}

read_plan "$1"
select_tests
if ((${#SELECTED[@]} == 0)); then
  printf '%s\n' 'No tests are declared: name them in TESTS.' '0 passed, 0 failed, 0 skipped'
  exit 0
fi
RESULTS=$OPT_RESULTS
rm -rf "$RESULTS"
mkdir "$RESULTS" || exit 2
open_work
probe "${SELECTED[@]}"
run_selected
summarize
