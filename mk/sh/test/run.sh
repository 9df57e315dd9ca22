#!/usr/bin/env bash
# `make run` for an MPI program: starts it as a test would be started, but on the terminal and with no time limit.
#
# Usage: run.sh PLAN [LOCK]     a plan of one test, and the lock to let go of when it starts
set -u
source "${0%/*}/environment.sh"
HERE=$(realpath -s "${0%/*}")
source "$HERE/plan.sh"
source "$HERE/work.sh"
source "$HERE/command.sh"
source "$HERE/launch.sh"
source "$HERE/probe.sh"

read_plan "$1"
open_work
RESULTS=$WORK # The probe's logs are not kept.
probe 0 >/dev/null

load_test 0
if ! choose_launcher; then
  excerpt "$PROBLEM_LOG" >&2
  refuse "$PROBLEM"
fi
place "$T_RANKS" 0 >"$WORK/places"
launcher_command "$WORK/places"
[[ -z ${2:-} ]] || : >"$2"
"${LAUNCH[@]}" bash -c "$(test_command '')" <&0 & # A background job would otherwise get no input.
wait $!
