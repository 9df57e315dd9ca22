#!/usr/bin/env bats
# cudaOpenMP's options, threads, OpenMP runtime and verifier, on the CPU path.

load ../helpers

SAMPLE=$ROOT/samples/cudaOpenMP/cudaOpenMP
unset OMP_NUM_THREADS OMP_THREAD_LIMIT

on_cpu() {
  "$SAMPLE" -device=cpu -n=100003 "$@"
}

# runtimes PROGRAM: the OpenMP runtimes that it loads.
runtimes() {
  ldd "$1" | grep -oE '^\s*lib(gomp|omp|iomp5)' | xargs
}

@test "the CPU path checks every element, and claims no GPU" {
  succeeds on_cpu -threads=3
  says 'CPU (no GPU code runs' 'CPU thread 2 (of 3)' 'all 100003 values are right' 'Result = PASS'
  never_says 'uses CUDA device'
}

@test "threads may outnumber the elements" {
  succeeds on_cpu -n=2 -threads=9
  says 'all 2 values are right'
}

@test "-threads wins over OMP_NUM_THREADS, which wins over the default" {
  OMP_NUM_THREADS=5 succeeds on_cpu
  says '(of 5)'
  OMP_NUM_THREADS=' 3 ,2' succeeds on_cpu
  says '(of 3)'
  OMP_NUM_THREADS=5 succeeds on_cpu -threads=2
  says '(of 2)'
}

@test "it fails, with one message, when OpenMP gives one thread where several were asked for" {
  OMP_THREAD_LIMIT=1 run -1 on_cpu -threads=4
  says_once '4 threads were asked for, and OpenMP gave 1'
  never_says PASS
}

@test "OMP_DYNAMIC takes no thread away" {
  OMP_DYNAMIC=true succeeds on_cpu -threads=200
}

@test "one wrong element fails the run, and is named" {
  run -1 on_cpu -corrupt
  says '1 of 100003 values are wrong; the first, at index 100002' 'Result = FAIL'
  never_says PASS
}

@test "-json prints one object and nothing else" {
  needs jq
  prints '["cpu",[33335,33334,33334],true]' \
    jq -c '[.devices[0].kind, [.shares[].elements], .passed]' <(on_cpu -threads=3 -json 2>&1)
}

@test "bad options exit 2 before any work" {
  for option in -n=0 -n=-5 -n=abc -n=18446744073709551615 -threads=0 -threads=99999 -chunk=0 -device=tpu -nope; do
    run -2 "$SAMPLE" "$option"
    says "${option%=*}"
  done
  for threads in 99999 4294967297 0 -2 abc 4x; do
    OMP_NUM_THREADS=$threads run -2 on_cpu
    says "bad OMP_NUM_THREADS=$threads"
  done
}

@test "a process with two OpenMP runtimes is refused" {
  other=libomp.so.5
  [[ $(runtimes "$SAMPLE") == libgomp ]] || other=libgomp.so.1
  [[ -z $(LD_PRELOAD=$other env true 2>&1) ]] || skip "$other is not installed"
  run -1 env LD_PRELOAD=$other "$SAMPLE" -device=cpu
  says 'more than one OpenMP runtime'
}

@test "g++ brings libgomp alone, and clang++ libomp alone" {
  needs g++ clang++-19
  for pair in g++:libgomp clang++-19:libomp; do
    build=$BATS_TEST_TMPDIR/${pair#*:}
    succeeds make -C "$ROOT/samples/cudaOpenMP" SMS=80 BUILD_DIR="$build" HOST_COMPILER="${pair%:*}" CXXFLAGS=-O0
    prints "${pair#*:}" runtimes "$build/release/bin/cudaOpenMP"
    SAMPLE=$build/release/bin/cudaOpenMP succeeds on_cpu -threads=4
    says "OpenMP runtime: ${pair#*:}" 'CPU thread 3 (of 4)'
  done
}
