#!/usr/bin/env bash
# Runs a command for at most so many seconds, passes on at most so many bytes of its output, and leaves none of its
# processes behind, even when told to stop. Exits as timeout does.
#
# Usage: limit.sh SECONDS BYTES COMMAND...
source "${0%/*}/tagged.sh"

# Variables are prefixed, since the command would inherit a change to one that the person exports.
mk_seconds=$1 mk_bytes=$2 mk_command=("${@:3}")

# Only the command hears SIGTERM, and once: a launcher that hears it twice quits before it has ended its ranks.
stop() {
  trap '' TERM INT HUP
  kill "$mk_job"
  wait "$mk_job"
  exit 130
}

# The copier ends when the last writer has, but a process that escaped or is stuck in a driver is not waited for.
await_copier() {
  local _
  for _ in {1..1000}; do
    kill -0 "$mk_copier" || return
    sleep 0.002
  done
  kill -KILL "$mk_copier"
}

clear_up() {
  kill -KILL -- "-$mk_job"
  kill_tagged
  await_copier
} 2>/dev/null

# Past the limit the pipe breaks, which ends most writers. And `>/dev/stderr` cannot empty a pipe, as it does a file.
exec {mk_pipe}> >(trap '' TERM INT HUP && exec stdbuf --output=0 head -c "$mk_bytes")
mk_copier=$!

trap stop TERM INT HUP
trap clear_up EXIT

set -m # The command gets a process group of its own, out of the reach of the terminal's Ctrl-C.
(
  export "${CUDA_MK_TAG?}"
  exec timeout --foreground --kill-after=3 "$mk_seconds" "${mk_command[@]}" >&"$mk_pipe" 2>&1 {mk_pipe}>&-
) </dev/null &
mk_job=$!
set +m
exec {mk_pipe}>&-
wait "$mk_job" 2>/dev/null
