#!/usr/bin/env bats
# The samples, built and tested with other toolchains. Each test is a row of the table in docs/tested.md.

load matrix

setup() {
  cuda_project
  unset SMS
  mkdir ../checkout && cd ../checkout || return
  (cd "$ROOT" && git ls-files -z --cached --others --exclude-standard Makefile mk common samples) |
    tar --create --directory "$ROOT" --null --files-from - | tar --extract
}

# passes_with "IMAGE..." [MAKE ARGUMENTS]: all four build, their tests pass, and matrixMul holds that device code.
# `output` is that of make test.
passes_with() {
  local tested
  succeeds make test "${@:2}" && says ' 0 failed' && never_says 'is not built' || return
  tested=$output
  succeeds make -s -C samples/matrixMul inspect "${@:2}" && says "machine code  $1" || return
  output=$tested
}

@test "CUDA 12.0, g++ 7.5, C++11, a separate -M, sm_50, make 4.2.1, Open MPI" {
  use_make 4.2.1
  passes_with sm_50 CUDA_PATH="$CUDA_12_0" HOST_COMPILER="${GCC_7}g++" all.STD=c++11 DEPGEN=separate SMS=50 MPI=openmpi
  made_by samples/simpleMPI/simpleMPI 7.5.0
}

@test "CUDA 12.9, the system's g++, sm_90, make 4.4.1, MPICH" {
  needs mpicxx.mpich
  use_make 4.4.1
  passes_with sm_90 CUDA_PATH="$CUDA_12_9" SMS=90 MPI=mpich
}

@test "CUDA 13.0 from pip, clang++ 19, sm_80" {
  needs clang++-19
  passes_with sm_80 HOST_COMPILER=clang++-19 SMS=80
  made_by samples/cudaOpenMP/cudaOpenMP 'clang version 19'
}

@test "the newest CUDA, a g++ that is too new before the system's, icpx, sm_120" {
  script "$TOOLS/g++" "exec ${GCC_NEWEST}g++ \"\$@\""
  script "$TOOLS/icpx" "exec $MATRIX_CACHE/icpx/bin/icpx \"\$@\""
  CUDA_HOME=$CUDA_NEWEST passes_with sm_120 SMS=120
  says_once 'g++ is refused by CUDA'
  [[ $output =~ PASS[^$'\n']*thrust-intel ]]
}

@test "make SMS=30 HOST_COMPILER=g++-5, with stand-ins for nvcc 8.0, g++ 5 and make 4.1" {
  install_cuda_8
  export REAL_NVCC=$CUDA_12_0/bin/nvcc REAL_SM=50 REAL_GCC_PREFIX=$GCC_7
  passes_with sm_50 SMS=30 HOST_COMPILER=g++-5 MAKE_VERSION=4.1
  says_once 'using CUDA 8.0'
  grep -q -- '-std=c++11 .*code=sm_30 .*-c thrust-sorter.cu' "$CUDA_8/bin/calls"
}

# clang still knows sm_30, and its headers hide what that GPU lacks. Thrust's kernels are left out: they are the
# toolkit's own, and CUDA 12's need a later GPU.
@test "the portable kernels compile to sm_30 with clang" {
  needs clang++-19 jq
  local device='-S -o - -w --cuda-device-only --cuda-gpu-arch=sm_30 --no-cuda-version-check'
  device+=' -Xclang -target-sdk-version=12.0'
  succeeds make compile_commands.json CUDA_PATH="$CUDA_12_0" SMS=50 all.STD=c++11
  jq -r '.[] | select(.file | endswith(".cu") and . != "thrust-sorter.cu") | "cd \(.directory | @sh); \(.command)"' \
    compile_commands.json | sed "s/; clang++/; clang++-19/; s/ -c / $device /" >commands
  succeeds xargs -d '\n' -P "$(nproc)" -I {} bash -c 'set -o pipefail; {} | grep "^.target"' <commands
  (($(wc -l <commands) >= 10))
  [[ $(grep -c '^.target sm_30' <<<"$output") == "$(wc -l <commands)" ]]
}
