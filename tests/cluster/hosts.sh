#!/usr/bin/env bash
# Three machines for the hostfile tests: login, node1 and node2, joined by a bridge and by real ssh.
#
# Each has its own network, name and mounts, inside an outer namespace with no way out. login cannot see the nodes'
# processes, so it can end them only as it would on a real cluster.
#
# Usage: hosts.sh start DIR
#        hosts.sh on DIR HOST COMMAND...   HOST "switch" is the outer namespace, which holds the bridge
#        hosts.sh stop DIR
set -euo pipefail

readonly machines=(login node1 node2)

configure() {
  mkdir -p "$dir/ssh"
  ssh-keygen -q -t ed25519 -N '' -f "$dir/ssh/key"
  printf '%s\n' '127.0.0.1 localhost' '192.0.2.1 login' '192.0.2.2 node1' '192.0.2.3 node2' >"$dir/hosts"
  printf '%s\n' "IdentityFile $dir/ssh/key" 'StrictHostKeyChecking no' 'UserKnownHostsFile /dev/null' \
    'KexAlgorithms curve25519-sha256' 'LogLevel ERROR' >"$dir/ssh/ssh_config"
  printf '%s\n' "HostKey $dir/ssh/key" "AuthorizedKeysFile $dir/ssh/key.pub" 'StrictModes no' 'UsePAM yes' \
    'PidFile none' >"$dir/ssh/sshd_config"
}

# The outer namespace. An empty home folder keeps the real one's keys and start-up files out of the tests.
switch() {
  mkdir "$dir/home" "$dir/pam.d"
  printf '%s required pam_permit.so\n' auth account session >"$dir/pam.d/sshd"
  sed "/^root:/s|[^:]*:[^:]*$|$dir/home:/bin/bash|" /etc/passwd >"$dir/passwd"
  for name in hosts ssh pam.d passwd; do mount --bind "$dir/$name" "/etc/$name"; done
  mount -t tmpfs none /run
  mkdir /run/sshd
  ip link add name bridge0 up type bridge
  for i in "${!machines[@]}"; do
    local host=${machines[i]} own
    ip netns add "$host"
    ip link add name "$host" master bridge0 up type veth peer name eth0 netns "$host"
    ip -netns "$host" address add "192.0.2.$((i + 1))/24" dev eth0
    ip -netns "$host" link set eth0 up
    ip -netns "$host" link set lo up
    [[ $host == login ]] && own=(--pid --mount-proc) || own=()
    ip netns exec "$host" unshare --uts "${own[@]}" --fork "$0" machine "$dir" "$host" &
    echo $! >"$dir/$host.pid"
  done
  wait
}

# machine HOST: the first process of one machine.
machine() {
  hostname "$1"
  /usr/sbin/sshd
  touch "$dir/$1.up"
  sleep infinity
}

# on HOST COMMAND...: a machine is entered from the outer namespace, in which its process id was noted.
# Only the command hears Ctrl-C, so that nsenter stays to wait for it and to pass on its status.
on() {
  local enter=(env --ignore-signal=INT nsenter --all "--wdns=$PWD" --target)
  local route=("${enter[@]}" "$(pgrep --parent "$(<"$dir/pid")")")
  [[ $1 == switch ]] || route+=("${enter[@]}" "$("${route[@]}" pgrep --parent "$(<"$dir/$1.pid")")")
  "${route[@]}" env --default-signal=INT "${@:2}"
}

start() {
  configure
  unshare --net --pid --mount-proc --kill-child "$0" switch "$dir" </dev/null >"$dir/log" 2>&1 &
  echo $! >"$dir/pid"
  for _ in {1..100}; do
    sleep 0.1
    [[ -e $dir/login.up && -e $dir/node1.up && -e $dir/node2.up ]] && return
  done
  cat "$dir/log" >&2
  return 1
}

stop() {
  pkill -KILL --parent "$(<"$dir/pid")"
}

dir=$2
"$1" "${@:3}"
