#!/usr/bin/env bash
# A private two-node Slurm, for trying `make test` in an allocation without a cluster.
#
# It lives in namespaces of its own, whose only network is loopback, so it meets no other Slurm and ends whole.
# node1 and node2 each claim 4 CPUs and 2 GPUs; the GPUs are only entries in Slurm's books.
# Needs root and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
#
# Usage: slurm.sh start DIR             DIR is a new folder for its settings and logs
#        slurm.sh login DIR COMMAND...  runs COMMAND on its login node, such as: salloc -N2 make test
#        slurm.sh stop DIR
set -euo pipefail

configure() {
  mkdir -p "$dir"/{state,node1,node2}
  mungekey --create --keyfile="$dir/munge.key"
  echo 'Name=gpu File=/dev/zero,/dev/full' >"$dir/gres.conf"
  cat >"$dir/slurm.conf" <<EOF
ClusterName=loopback
SlurmctldHost=login(127.0.0.1)
AuthInfo=socket=$dir/munge.socket
StateSaveLocation=$dir/state
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/%n.pid
SlurmdSpoolDir=$dir/%n
TmpFS=$dir/%n
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
KillWait=2
GresTypes=gpu
NodeName=node[1-2] NodeAddr=127.0.0.1,127.0.0.1 Port=17001-17002 CPUs=4 Gres=gpu:2
PartitionName=all Nodes=ALL Default=YES
EOF
}

# The first process of the namespaces: when it ends, the kernel ends the rest.
serve() {
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo # Slurm resolves no name on a machine whose only address is 127.0.0.1.
  hostname login
  echo '127.0.0.1 localhost login node1 node2' >"$dir/hosts"
  mount --bind "$dir/hosts" /etc/hosts
  munged --force --key-file="$dir/munge.key" --socket="$dir/munge.socket" --pid-file="$dir/munge.pid" \
    --log-file="$dir/munge.log" --seed-file="$dir/munge.seed"
  slurmctld -D &
  for node in node1 node2; do
    unshare --uts sh -c "hostname $node && exec slurmd -D -N $node" &
  done
  wait
}

# Only the command hears Ctrl-C. nsenter would die of it at once, and return while the command still clears up.
login() {
  env --ignore-signal=INT nsenter --target "$(pgrep --parent "$(<"$dir/pid")")" --all --wdns="$PWD" \
    env --default-signal=INT "$@"
}

start() {
  configure
  unshare --net --uts --pid --mount-proc --kill-child "$0" serve "$dir" </dev/null >"$dir/log" 2>&1 &
  echo $! >"$dir/pid"
  for _ in {1..100}; do
    sleep 0.2
    [[ -e $dir/node2.pid && $(login sinfo --noheader --states=idle --format=%D) == 2 ]] && return
  done
  echo "slurm.sh: the nodes did not come up; see $dir/log" >&2
  stop
  return 1
}

stop() {
  pkill -KILL --parent "$(<"$dir/pid")"
  rm "$dir/pid"
}

if [[ $# -lt 2 || ! $1 =~ ^(start|login|stop|serve)$ ]]; then
  sed -n '/^# Usage/,/stop/s/^# //p' "$0" >&2
  exit 2
fi
dir=$(realpath -m "$2")
export SLURM_CONF=$dir/slurm.conf
export OMPI_MCA_btl_tcp_if_include=lo OMPI_MCA_oob_tcp_if_include=lo # Open MPI passes over loopback unless told.
"$1" "${@:3}"
