#!/usr/bin/env bash
# simpleMPI's benchmark, on this machine: the data phase against the plain way, then a whole run against its floor.
#
# Usage: bench.sh SIMPLEMPI STARTONLY LAUNCHER...     `make bench` gives them
#        RUNS=N in the environment sets how many whole runs are timed (default 5)
set -euo pipefail

readonly RUNS=${RUNS:-5}
program=${1:-} floor=${2:-} launcher=("${@:3}")
if [[ ! -x $program || ${#launcher[@]} == 0 ]]; then
  echo 'simpleMPI: no benchmark, since it needs MPI.'
  exit 0
fi

# Open MPI otherwise refuses root, and more ranks than cores.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe

# milliseconds COMMAND...: how long it takes.
milliseconds() {
  local start
  start=$(date +%s%N)
  "$@" >/dev/null || return
  echo $((($(date +%s%N) - start) / 1000000))
}

# median NUMBER...
median() {
  printf '%s\n' "$@" | sort -n | sed -n "$((($# + 1) / 2))p"
}

# shellcheck source=../../common/bench.sh
source "$(dirname "$0")/../../common/bench.sh"
require_gpu "$program" -n=1

for ranks in 1 4; do
  "${launcher[@]}" -n "$ranks" "$program" -n=64000000 -bench
  whole=() least=()
  for ((run = 0; run < RUNS; run++)); do
    whole+=("$(milliseconds "${launcher[@]}" -n "$ranks" "$program")")
    least+=("$(milliseconds "${launcher[@]}" -n "$ranks" "$floor")")
  done
  ours=$(median "${whole[@]}") theirs=$(median "${least[@]}")
  printf 'A whole default run, median of %d: %d ms, and starting only MPI and CUDA %d ms: %+d%%\n\n' \
    "$RUNS" "$ours" "$theirs" $((100 * (ours - theirs) / theirs))
done
