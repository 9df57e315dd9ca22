#!/usr/bin/env bats
# simpleMPI's options, messages and verifier, with faults injected into real ranks.

load ../helpers

setup_file() {
  export SAMPLE=$ROOT/samples/simpleMPI/simpleMPI FAULTS=$BATS_FILE_TMPDIR/faults.so
  [[ -x $SAMPLE ]] || skip 'simpleMPI is not built, since it needs MPI'
  export FAMILY=mpich OTHER=openmpi
  if ldd "$SAMPLE" | grep -q libopen-pal; then FAMILY=openmpi OTHER=mpich; fi
  needs "mpicxx.$FAMILY" jq
  "mpicxx.$FAMILY" -shared -fPIC "$BATS_TEST_DIRNAME/simpleMPI/faults.cpp" -o "$FAULTS"
  export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
  export OMPI_MCA_odls_base_sigkill_timeout=0 OMPI_MCA_orte_tmpdir_base=$BATS_FILE_TMPDIR
}

# on RANKS ARGUMENTS...: the CPU path, unless the arguments say otherwise.
on() {
  timeout 120 "mpiexec.$FAMILY" -n "$1" env "LD_PRELOAD=${FAULT:+$FAULTS}" "$SAMPLE" -device=cpu "${@:2}" </dev/null
}

# query FILTER RANKS ARGUMENTS...
query() {
  on "${@:2}" -json 2>/dev/null | jq -c "$1"
}

needs_gpu() {
  [[ $(bash "$ROOT/mk/sh/gpus.sh") ]] || skip 'no GPU'
}

@test "a default run prints the lines that scripts look for, a row for each rank, and that it used the CPU" {
  succeeds on 3
  says 'Running on 3 nodes' '7680000 values' 'Average of square roots is: 0.666' 'CPU (no GPU code runs'
  [[ $(grep -cE "^ +[0-2] +$HOSTNAME +CPU +2560000 +[0-9.]+ +(ok|SLOW)$" <<<"$output") == 3 ]]
  [[ ${lines[-1]} == PASSED ]]
}

@test "the average is the same however the values are divided, and changes with the seed" {
  average='.average * 1e12 | round'
  expected=$(query "$average" 1 -total=100003)
  [[ $expected == 66* ]]
  prints "$expected" query "$average" 3 -total=100003 -batch=10000 -chunk=777
  prints "$expected" query "$average" 4 -total=100003 -data=local -batch=9999
  other=$(query "$average" 1 -total=100003 -seed=2)
  [[ $other == 66* && $other != "$expected" ]]
}

@test "a rank may be left with no values" {
  prints '[[1,1,0],true]' query '[[.ranks[].values], .passed]' 3 -total=2
}

@test "one rank takes more than 2^31 values in little memory" {
  bash -c 'ulimit -d 500000 && exec "$@"' - "$SAMPLE" -device=cpu -n=2147483700 -batch=65536 -json \
    >"$BATS_TEST_TMPDIR/json"
  prints '[2147483700,true,66667]' jq -c '[.ranks[0].values, .passed, (.average * 1e5 | round)]' \
    "$BATS_TEST_TMPDIR/json"
}

@test "a large job has a row for each host, and still names the rank that is wrong" {
  FAULT=corrupt FAULT_RANK=11 fails on 17 -n=1000
  grep -qE "^$HOSTNAME +17 +0 .* WRONG$" <<<"$output"
  says_once 'WRONG: rank'
  says "WRONG: rank 11 on $HOSTNAME" FAILED
  never_says PASSED
}

@test "one value that is off by a thousandth among millions fails its rank and the job" {
  FAULT=corrupt FAULT_RANK=1 prints '[[true,false,true],false]' query '[[.ranks[].passed], .passed]' 3
}

@test "a rank that is killed fails the job" {
  FAULT=kill FAULT_RANK=1 fails on 3
  ((status != 124)) # The job ended by itself, not by the time limit.
  never_says PASSED
}

@test "a rank that hangs is named, the root too" {
  FAULT=hang FAULT_RANK=2 TEST_TIMEOUT=4 fails on 3 -n=10
  says "no answer from rank 2 on $HOSTNAME. Waited 2 s"
  FAULT=hang FAULT_RANK=0 fails on 2 -n=10 -timeout=1
  says "no answer from rank 0 on $HOSTNAME"
}

@test "a rank that is far slower than its peer is pointed out" {
  (($(nproc) >= 2)) || skip 'ranks that share a core are not compared'
  FAULT=slow FAULT_RANK=1 succeeds on 2 -data=local -n=20000000
  says "WARNING: rank 1 on $HOSTNAME (CPU) ran at" PASSED
}

@test "bad options exit 2, with one message for all ranks" {
  for option in -n=0 -n=-1 -total=many -n=99999999999999999 -batch=999999999999 -data=remote -bogus -bench; do
    run on 2 "$option"
    ((status == 2))
    says_once 'simpleMPI: '
    says "${option%=*}"
  done
  succeeds on 2 -help
  says_once 'Usage: simpleMPI'
}

@test "with no GPU it skips, but not when only some ranks lack one" {
  export CUDA_VISIBLE_DEVICES=''
  run on 2 -device=gpu
  ((status == 77))
  says_once 'skipped: no GPU'
  run "mpiexec.$FAMILY" -n 1 "$SAMPLE" -device=cpu : -n 1 "$SAMPLE"
  ((status == 1))
  says "rank 1 on $HOSTNAME: no GPU"
  never_says PASSED skipped:
}

@test "under the other MPI's launcher it fails, and does not pass once for each rank" {
  needs "mpiexec.$OTHER"
  FAMILY=$OTHER fails on 2
  says 'each is alone'
  never_says PASSED
}

@test "a rank whose sums go wrong only during -bench is named" {
  needs_gpu
  FAULT=corrupt-later FAULT_RANK=1 fails on 2 -device=gpu -n=1000 -bench
  says_once 'WRONG: rank'
  says 'WRONG: rank 1, in the benchmark' FAILED
}

@test "GPU memory goes to MPI only when it says that it takes it" {
  needs_gpu
  filter='[.ranks[1].direct, .passed]'
  FAULT=none prints '[false,true]' query "$filter" 2 -device=gpu -chunk=100000
  FAULT=aware prints '[true,true]' query "$filter" 2 -device=gpu -chunk=100000
}
