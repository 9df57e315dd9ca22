#!/usr/bin/env bats
# TARGET_ARCH. The target's runtime is a stand-in here; tests/matrix links NVIDIA's, and runs the result.

load toolchain

setup_file() {
  find_toolkit
}

setup() {
  [[ $HOSTTYPE == x86_64 ]] || skip "this machine is no x86_64"
  needs aarch64-linux-gnu-g++
  cuda_project
  makefile 'STATIC_LIBS = parts' 'parts.SRCS = *.cu *.cpp *.c'
  write plain.cpp 'int cpp() { return 1; }'
  write plain.c 'int c(void) { return 1; }'
}

# toolkit_with TARGET: CUDA_HOME has that folder of targets/, with an empty runtime.
toolkit_with() {
  export CUDA_HOME=$BATS_TEST_TMPDIR/cuda
  stage_toolkit "$CUDA_HOME"
  mkdir -p "$CUDA_HOME/targets/$1-linux/lib"
  ln -s "$TOOLKIT/include" "$CUDA_HOME/targets/$1-linux"
  ar rc "$CUDA_HOME/targets/$1-linux/lib/libcudart_static.a"
}

# all_is_for_arm COUNT: the library has that many objects for Arm.
all_is_for_arm() {
  [[ $(readelf -h build/release/lib/libparts.a | grep -c 'Machine: *AArch64') == "$1" ]]
}

@test "TARGET_ARCH=sbsa compiles every kind of source for Arm, whatever CXX the shell exports" {
  toolkit_with sbsa
  CXX=g++ succeeds make TARGET_ARCH=sbsa
  says_once 'CXX=g++ does not build for sbsa'
  all_is_for_arm 3
  holds build/release/lib/libparts.a 'compute_80 sm_80'
}

@test "TARGET_ARCH=aarch64 takes its own folder of the toolkit, or else sbsa's" {
  toolkit_with sbsa
  chooses CUDA_NVCCFLAGS "-ccbin $(type -P aarch64-linux-gnu-g++) -target-dir sbsa-linux" TARGET_ARCH=aarch64
  cp -a "$CUDA_HOME"/targets/{sbsa,aarch64}-linux
  chooses CUDA_NVCCFLAGS "-ccbin $(type -P aarch64-linux-gnu-g++) -target-dir aarch64-linux" TARGET_ARCH=aarch64
}

@test "a project with no .cu needs only the cross compiler" {
  rm app.cu
  succeeds make TARGET_ARCH=aarch64
  all_is_for_arm 2
}

@test "this machine's GPU has no say in a cross build" {
  toolkit_with sbsa
  machine_has 3.0 8000
  unset SMS
  succeeds make mk.toolchain TARGET_ARCH=sbsa
  says_once cuda.mk:
  refuses TARGET_ARCH=sbsa SMS=native
}

@test "a toolkit without the target, a compiler for another, and an unknown target each get one message" {
  [[ ! -d $TOOLKIT/targets/sbsa-linux ]] || skip "the cross package is installed"
  refuses TARGET_ARCH=sbsa
  says cuda-cross-sbsa
  toolkit_with sbsa
  refuses TARGET_ARCH=sbsa HOST_COMPILER=g++
  says 'does not build for sbsa' 'HOST_COMPILER=aarch64-linux-gnu-g++'
  refuses TARGET_ARCH=vax
}

@test "TARGET_ARCH for this machine, or from the environment, is an ordinary build" {
  chooses CXX "$(type -P g++)" TARGET_ARCH=x86_64
  TARGET_ARCH=aarch64 chooses CXX "$(type -P g++)"
}
