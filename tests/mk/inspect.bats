#!/usr/bin/env bats
# mk/stages.mk, mk/explain.mk and mk/inspect.mk: the goals that look inside a build. pages.bats has the plain cases.
# shellcheck disable=SC2016 # the expansions are make's

load toolchain

setup_file() {
  find_toolkit
}

setup() {
  cuda_project
  STAGES=build/release/stages
}

# verdict_on GPU HOW: what inspect says of the program, on a machine with that GPU.
verdict_on() {
  machine_has "$1"
  succeeds bash mk/sh/inspect/inspect.sh '' "$BINARY" && says "runs it $2"
}

@test "the stages use the file's own flags, and leave a file of that name alone" {
  makefile 'PROGRAMS = app' 'app.cu.CPPFLAGS = -DFACTOR=12345' 'app.cu.SMS = 75 86' 'app.DEPS = made.h'
  echo 'made.h: ; touch $@' >>Makefile
  write app.cu '#include "made.h"' '__global__ void kernel(int* x) { *x = FACTOR + __CUDA_ARCH__; }'
  write app.ptx mine
  succeeds make app.ptx app.cu.cubin app.ii app.d
  says "for sm_86: $STAGES/app.cu.ptx"
  grep -q 13205 "$STAGES/app.cu.ptx"
  grep -q '12345 + 860' "$STAGES/app.cu.ii"
  grep -q made.h "$STAGES/app.cu.d"
  readelf -h "$STAGES/app.cu.cubin" | grep -q 'NVIDIA CUDA'
  prints mine cat app.ptx
}

@test "a .cpp file beside the .cu has its own stages, and no PTX" {
  write app.cpp 'int value = VALUE;'
  succeeds make app.cpp.ii app.cpp.d CPPFLAGS=-DVALUE=77
  grep -q 'value = 77' "$STAGES/app.cpp.ii"
  grep -q app.cpp "$STAGES/app.cpp.d"
  fails make app.cpp.ptx
  says 'only a .cu file has device code'
}

@test "a .cpp file that -x cu gives to nvcc has device stages" {
  rm app.cu
  makefile 'PROGRAMS = app' 'app.NVCCFLAGS = -x cu'
  write app.cpp '__global__ void kernel() {}'
  succeeds make app.ptx explain
  says 'machine code for sm_80'
  grep -q '.entry .*kernel' "$STAGES/app.cpp.ptx"
}

@test "a rule of the project's own for a .ptx still runs" {
  printf '%s\n' 'app.ptx: app.cu ; echo mine >$@' >>Makefile
  succeeds make app.ptx
  never_says warning
  prints mine cat app.ptx
}

@test "FILE.sass shows machine code, or says what to install" {
  if [[ -x $TOOLKIT/bin/nvdisasm ]] || command -v nvdisasm; then
    succeeds make app.sass
    grep -qE 'FADD|FMUL' "$STAGES/app.cu.sass"
  else
    fails make app.sass
    says cuda-nvdisasm
  fi
}

@test "with a toolchain that cannot work, each of them gives that one message" {
  local goal
  for goal in explain inspect app.ptx; do
    refuses SMS=30 "$goal"
    says 'cannot build for sm_30'
  done
}

@test "explain follows a library's file to the device link and the link, and each phase's file exists" {
  makefile 'STATIC_LIBS = parts' 'PROGRAMS = app' 'parts.SRCS = src/part.cu' 'parts.RDC = 1' 'app.USES = parts'
  write src/part.cu '__device__ int part() { return 1; }'
  succeeds make explain FILE=src/part.cu DEPGEN=separate
  says 'How src/part.cu is built' '-M src/part.cu' 'qcs build/release/lib/libparts.a' -dlink '-o build/release/bin/app'
  local files file
  files=$(awk '$3 == "ms" { print $NF }' <<<"$output")
  [[ $(wc -l <<<"$files") -ge 7 ]]
  for file in $files; do [[ -s build/release/explain/$file ]]; done
}

@test "explain names the nearest source, ignores an inherited FILE, and fails with the compile" {
  fails make explain FILE=ap.cu
  says 'Did you mean app.cu?'
  write app.cu 'this is no C++'
  FILE=/etc/passwd fails make explain
  says 'How app.cu is built' error
}

@test "above SUBDIRS, each goes down to the right folder" {
  makefile 'SUBDIRS = one two'
  mkdir one two
  printer one/first.cpp 1
  mv app.cu two
  write one/Makefile 'PROGRAMS = first' 'include ../mk/cuda.mk'
  write two/Makefile 'PROGRAMS = app' 'include ../mk/cuda.mk'
  succeeds make explain
  says 'How first.cpp is built, in one'
  succeeds make two/app.ii explain FILE=two/app.cu
  says "two/$STAGES/app.cu.ii" 'How app.cu is built, in two'
  succeeds make inspect
  says 'one/build/release/bin/first holds no device code' two/build/release/bin/app sm_80
}

@test "inspect lists apart the files that hold different code, and counts the PTX of relocatable code" {
  makefile 'PROGRAMS = app' 'app.SRCS = *.cu' 'app.RDC = 1' 'hopper.cu.SMS = 90a' 'hopper.cu.OPTIONAL = 1'
  write hopper.cu '__global__ void hopper() {}'
  succeeds make -s inspect SMS=90
  [[ $output == *'  app.cu'*'sm_90'*compute_90*'by JIT        Blackwell'* ]]
  [[ $output == *'  hopper.cu'*'sm_90a'*'PTX           none'*'natively      Hopper (9.0)'$'\n'*'by JIT        none'* ]]
  [[ $(grep -c 'machine code' <<<"$output") == 2 ]]
}

@test "inspect knows how far each kind of image reaches" {
  ((${TOOLKIT_VERSION%.*} >= 13)) || skip "needs CUDA 13"
  makefile 'FATBINS = app'
  succeeds make GENCODE_FLAGS='-gencode=arch=compute_86,code=sm_86 -gencode=arch=compute_100f,code=compute_100f'
  BINARY=build/release/lib/app.fatbin
  verdict_on 8.0 'not at all'
  verdict_on 8.9 natively
  verdict_on 9.0 'not at all'
  verdict_on 10.3 'by JIT'
  verdict_on 12.0 'not at all'
}

@test "plain inspect shows the binary as it was built" {
  unset SMS
  succeeds make SMS=86
  succeeds make inspect
  says '  app.cu' 'machine code  sm_86'$'\n'
  never_says NVCC
}

@test "explain and the stages take whatever architectures the build takes" {
  succeeds make app.ptx GENCODE_FLAGS=-arch=all-major
  succeeds make app.cubin NVCCFLAGS=-gencode=arch=compute_75,code=sm_75
  printer app.cu 1 '__global__ void kernel() { asm volatile("wgmma.fence.sync.aligned;"); }'
  succeeds make explain SMS=90a FILE="$PWD/app.cu"
  says 'machine code for sm_90a'
}
