#!/usr/bin/env bash
# Prints "HOST SLOTS" for each host of a hostfile or, with none, of the Slurm, PBS or LSF job that this runs in.
# Prints nothing outside a job.
#
# Usage: hosts.sh [HOSTFILE]
set -euo pipefail

# read_hostfile NAME <TEXT: takes Open MPI's "a slots=2", MPICH's "a:2", and a name repeated.
read_hostfile() {
  tr '\r\0' '\n?' | NAME=$1 LC_ALL=C awk '
    function refuse(why) { print "cuda.mk: " ENVIRON["NAME"] ": " why | "cat >&2"; refused = 1; exit 2 }
    function value(setting) { return substr(setting, index(setting, "=") + 1) }
    NR == 1 && /^(\377\376|\376\377)/ { refuse("this file is in UTF-16. Save it as UTF-8.") }
    { sub(/^\357\273\277/, ""); sub(/#.*/, "") } # A byte-order mark, and a comment.
    { gsub(/[ \t]*=[ \t]*/, "="); gsub(/[ \t]*:[ \t]*/, ":") }
    NF == 0 { next }
    {
      count = split($1, part, ":") > 1 ? part[2] : 1
      host = part[1]
      understood = host ~ /^[A-Za-z0-9_][A-Za-z0-9_.@-]*$/ && !(3 in part)
      for (i = 2; i <= NF; i++) {
        if ($i ~ /^(slots|cpu|count)=/) count = value($i)
        else if ($i !~ /^max[-_]slots=/) understood = 0
        else if (NF == 2) count = value($i) # With no slots, Open MPI takes max_slots for them.
      }
      if (!understood || count !~ /^0*[1-9][0-9]*$/)
        refuse("cannot read \"" $0 "\". Write one host a line: NAME, NAME:SLOTS or NAME slots=SLOTS.")
      if (!(host in slots)) order[++hosts] = host
      slots[host] += count
    }
    END {
      if (refused) exit 2
      if (!hosts) refuse("it names no host.")
      for (i = 1; i <= hosts; i++) print order[i], slots[order[i]]
    }'
}

# Slurm writes the tasks of each node as in "4(x2),1".
slurm_slots() {
  tr , '\n' <<<"$SLURM_TASKS_PER_NODE" | awk -F '[(x)]+' '{ for (i = 0; i < ($2 ? $2 : 1); i++) print $1 }'
}

# Either list may be the longer one: slots with no host are dropped, and a host with no slots gets one.
slurm_hosts() {
  scontrol show hostnames "$SLURM_JOB_NODELIST" | paste -d : - <(slurm_slots) | sed '/^:/d; s/:$//'
}

file=${1:-${PBS_NODEFILE:-${LSB_DJOB_HOSTFILE:-}}}
if [[ -z ${1:-} && ${SLURM_JOB_NODELIST:-} ]]; then
  slurm_hosts | read_hostfile SLURM_JOB_NODELIST
elif [[ $file ]]; then
  if [[ ! -r $file || -d $file ]]; then
    echo "cuda.mk: cannot read the hostfile '$file'. HOSTFILE names a file that has one host a line." >&2
    exit 2
  fi
  # shellcheck disable=SC2094 # The name is only for messages.
  read_hostfile "$file" <"$file"
elif [[ ${LSB_MCPU_HOSTS:-} ]]; then
  read -ra pairs <<<"$LSB_MCPU_HOSTS"
  printf '%s:%s\n' "${pairs[@]}" | read_hostfile LSB_MCPU_HOSTS
fi
