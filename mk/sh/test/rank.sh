#!/usr/bin/env bash
# Runs one rank, on its own host, and reports "MARK RANK HOST EVENT" for ranks.awk. A launcher has one exit status
# for all ranks, and cannot say which of them failed, skipped or hung.
#
# Usage: rank.sh MARK SECONDS COMMAND
source "${0%/*}/tagged.sh"
source "${0%/*}/fate.sh"

mk_mark=$1 mk_limit=$2 mk_command=$3 # Prefixed for the same reason as in limit.sh.
# Slurm's number comes last, because every process of a batch job inherits one.
export CUDA_MK_RANK=${OMPI_COMM_WORLD_RANK:-${PMIX_RANK:-${PMI_RANK:-${PALS_RANKID:-${SLURM_PROCID:-0}}}}}

# report EVENT [DETAIL]
report() {
  echo "$mk_mark$CUDA_MK_RANK $HOSTNAME $*" >&2
}

# The kernel's letter for each of the command's processes.
state_letters() {
  local pid
  find_tagged
  for pid in $PIDS; do sed 's/.*) \(.\).*/\1/' "/proc/$pid/stat"; done 2>/dev/null
}

# Ranks that wait in MPI are mostly busy, so the one that hung often differs from the rest.
state() {
  case $(state_letters) in
    *[Tt]*) echo stopped ;;
    *D*) echo 'stuck in the kernel' ;;
    *R*) echo busy ;;
    *) echo asleep ;;
  esac
}

# end_job EVENT DETAIL: reports, and makes the launcher end the other ranks once they have had a moment to report.
end_job() {
  report "$@"
  exec 2>/dev/null
  sleep 1
  kill_tagged
  # Hydra lets them wait for ever for a rank that merely exited before MPI_Init. It must be told, in PMI's words.
  if [[ $MPI_LOCALNRANKS && $PMI_FD ]]; then echo 'cmd=abort exitcode=1' >&"$PMI_FD"; fi
  exit 1
}

trap 'exit 1' TERM INT HUP PIPE
trap 'kill_tagged 2>/dev/null' EXIT
report start

# read is the timer: the command's status arrives through a pipe, and its output goes where ours does.
exec {mk_output}>&1
read -r -t "$mk_limit" status < <(
  export "${CUDA_MK_TAG?}"
  bash -c "$mk_command" >&"$mk_output" &
  wait $! 2>/dev/null
  echo $?
) || end_job timeout "$(state)"

case $status in
  0) report pass ;;
  77) report skip ;;
  *) end_job fail "$(fate "$status")" ;;
esac
