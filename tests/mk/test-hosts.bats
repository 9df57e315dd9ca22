#!/usr/bin/env bats
# Reading lists of hosts, and dealing ranks to them. Nothing is started.

load ../helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  unset PBS_NODEFILE "${!SLURM_@}" "${!LSB_@}"
  HOSTS=$ROOT/mk/sh/test/hosts.sh
}

@test "every way to write a hostfile means the same hosts" {
  for text in 'a slots=2\nb slots=1\n' 'a:2\nb' 'a\nb\na\n' '# ours\n\n a:2 # big\n\tb\n' 'a slots=2\r\nb\r\n' \
    '\xef\xbb\xbfa:2\nb:1\n' 'a slots = 2 max_slots=8\nb\n' 'a:2\rb\r'; do
    printf %b "$text" >hosts
    prints $'a 2\nb 1' "$HOSTS" hosts
  done
}

@test "a hostfile that cannot be understood is refused, with the line" {
  for line in 'a slots=two' 'a:0' 'a b' 'node[1-4]' 'a,b' '-x' 'a:2:ib0'; do
    write hosts fine "$line"
    fails "$HOSTS" hosts
    says "hosts: cannot read \"$line\""
  done
  write hosts '# none'
  fails "$HOSTS" hosts
  says 'names no host'
  iconv -t UTF-16 <<<a >hosts
  fails "$HOSTS" hosts
  says 'UTF-16'
  fails "$HOSTS" missing
  says "cannot read the hostfile 'missing'"
}

@test "PBS's and LSF's lists are read, HOSTFILE comes first, and outside a job there is none" {
  write list a a b
  write hosts c
  PBS_NODEFILE=list prints $'a 2\nb 1' "$HOSTS"
  LSB_DJOB_HOSTFILE=list prints $'a 2\nb 1' "$HOSTS"
  LSB_MCPU_HOSTS='a 2 b 1 ' prints $'a 2\nb 1' "$HOSTS"
  PBS_NODEFILE=list SLURM_JOB_NODELIST=a prints 'c 1' "$HOSTS" hosts
  prints '' "$HOSTS"
}

# placed RANKS GPUS
placed() {
  awk -v ranks="$1" -v least_gpus="$2" -f "$ROOT/mk/sh/test/place.awk" nodes | paste -sd ' '
}

@test "ranks are spread over the hosts, fill their slots before overfilling any, and avoid hosts without GPUs" {
  write nodes 'a 1 2' 'b 3 0' 'c 1 1'
  prints 'a b' placed 2 0
  prints 'a b b b c' placed 5 0
  prints 'a b b b c c' placed 6 0
  prints 'a a c' placed 3 1
  prints 'a a c' placed gpus 1
  prints 'a a b c' placed gpus 0
  prints '' placed 1 3
}
