# shellcheck shell=bash
# Finds a command's processes by a variable in their environment. Daemons and ranks leave their process group and
# lose their parent, but they keep the variable.

readonly CUDA_MK_TAG=CUDA_MK_PROCESS_$$_$RANDOM=1

# Sets PIDS, and fails when there is none.
find_tagged() {
  PIDS=$(LC_ALL=C exec grep -lsxzF "$CUDA_MK_TAG" /proc/[0-9]*/environ)
  PIDS=${PIDS//[a-z\/]/} # Of each path, only the number is left.
  [[ $PIDS ]]
}

# Repeats, since a process may fork as it is found. One that is stuck in a driver may never go.
kill_tagged() {
  local _
  for _ in {1..20}; do
    find_tagged || return 0
    # shellcheck disable=SC2086 # A list of numbers.
    kill -KILL $PIDS 2>/dev/null
    sleep 0.05
  done
}
