#!/usr/bin/env bats
# mk/toolkit.mk: which toolkit is taken, in each layout. tests/matrix has conda's and pip's own.

load toolchain

setup_file() {
  find_toolkit
}

setup() {
  cuda_project
  STAGED=$BATS_TEST_TMPDIR/staged
}

# uses_library NAME: the program prints what that stand-in library answers.
uses_library() {
  makefile 'PROGRAMS = app' "app.USES = $1"
  printer app.cu 'answer()' 'extern "C" int answer();'
}

# The machine has no toolkit, but for those that the test stages.
hide_toolkits() {
  local folder kept=$TOOLS
  for folder in ${PATH//:/ }; do [[ -e $folder/nvcc ]] || kept+=:$folder; done
  unset CUDA_HOME
  PATH=$kept
  needs make g++
}

@test "a program links the real cuBLAS, and runs with no LD_LIBRARY_PATH" {
  makefile 'PROGRAMS = app' 'app.USES = cublas?'
  write app.cu '#include <stdio.h>' '#ifdef HAVE_CUBLAS' '#include <cublas_v2.h>' \
    'int main() { int v = 0; cublasGetProperty(MAJOR_VERSION, &v); printf("%d\n", v); }' \
    '#else' 'int main() {}' '#endif'
  succeeds make
  [[ $(./app) ]] || skip "cuBLAS is not installed"
  prints "${TOOLKIT_VERSION%.*}" ./app
}

@test "wheels in .toolkit are found, with a space in their path and only libcublas.so.13" {
  hide_toolkits
  mkdir '../my project' && mv ./* '../my project' && cd '../my project'
  stage_toolkit .toolkit/nvidia/cu13
  stand_in_library .toolkit/nvidia/cu13/lib/libcublas.so.13 libcublas.so.13 13
  uses_library cublas
  succeeds make
  prints 13 ./app
  is_up_to_date
}

@test "wheels that python3 sees are among the usual places" {
  needs python3
  install_cuda_8
  mkdir -p site/nvidia && mv "$CUDA_8" site/nvidia/cu8
  CUDA_SEARCH_PATH='' PYTHONPATH=$PWD/site chooses CUDA_VERSION 8.0 SMS=21
}

@test "a library in a wheel of its own brings its headers" {
  stage_toolkit "$STAGED/nvidia/cu13"
  stand_in_library "$STAGED/nvidia/nccl/lib/libnccl.so.2" libnccl.so.2 2
  write "$STAGED/nvidia/nccl/include/answer.h" 'extern "C" int answer();'
  uses_library nccl
  printer app.cu 'answer()' '#include <answer.h>'
  succeeds make CUDA_PATH="$STAGED/nvidia/cu13"
  prints 2 ./app
}

@test "the HPC SDK's wrapper leads to its toolkit, and to the math_libs beside that" {
  stage_toolkit "$STAGED/cuda/$TOOLKIT_VERSION"
  script "$STAGED/compilers/bin/nvcc" "exec $STAGED/cuda/$TOOLKIT_VERSION/bin/nvcc \"\$@\""
  stand_in_library "$STAGED/math_libs/$TOOLKIT_VERSION/lib64/libcublas.so" libcublas.so 7
  write "$STAGED/math_libs/$TOOLKIT_VERSION/include/answer.h" 'extern "C" int answer();'
  makefile 'PROGRAMS = app' 'app.USES = cublas'
  printer app.cu 'answer() * other()' '#include <answer.h>' 'int other();'
  write app.cpp '#include <answer.h>' 'int other() { return answer(); }'
  unset CUDA_HOME
  PATH=$STAGED/compilers/bin:$PATH
  succeeds make
  prints 49 ./app
  chooses CUDA_PATH "$STAGED/cuda/$TOOLKIT_VERSION"
}

@test "with two toolkits, CUDA_HOME's gives the compiler, the headers and the libraries" {
  stage_toolkit "$STAGED"
  stand_in_library "$STAGED/lib/libcublas.so" libcublas.so 5
  write other/include/cuda_runtime.h '#error "the other toolkit"'
  stand_in_library other/lib/libcublas.so libcublas.so 6
  script "$TOOLS/nvcc" 'exit 1'
  uses_library cublas
  write app.cpp '#include <cuda_runtime.h>'
  CUDA_HOME=$STAGED CPATH=$PWD/other/include LIBRARY_PATH=$PWD/other/lib succeeds make
  prints 5 ./app
}

@test "a link to nvcc, and NVCC behind a launcher, lead to the real one" {
  ln -s "$TOOLKIT/bin/nvcc" "$TOOLS/nvcc"
  unset CUDA_HOME
  chooses CUDA_PATH "$TOOLKIT"
  chooses CUDA_PATH "$TOOLKIT" NVCC='ccache nvcc'
}

@test "pointing a link at another toolkit is noticed" {
  stage_toolkit "$STAGED"
  ln -s "$TOOLKIT" "$BATS_TEST_TMPDIR/cuda"
  export CUDA_HOME=$BATS_TEST_TMPDIR/cuda
  chooses CUDA_PATH "$TOOLKIT"
  ln -sfn "$STAGED" "$CUDA_HOME"
  chooses CUDA_PATH "$STAGED"
}

@test "USES = cuda links against the stub, which is in no rpath" {
  stage_toolkit "$STAGED"
  ln -s lib "$STAGED/lib64"
  stand_in_library "$STAGED/lib/stubs/libcuda.so" libcuda.so.1 0
  uses_library cuda
  succeeds make CUDA_PATH="$STAGED"
  succeeds readelf -d app
  says '[libcuda.so.1]'
  never_says stubs
}

@test "a toolkit with no stub still links the driver API, on a machine with or without a driver" {
  stage_toolkit "$STAGED"
  makefile 'PROGRAMS = app' 'app.USES = cuda' 'app.SRCS = driver.cpp'
  write driver.cpp '#include <cuda.h>' 'int main() { return cuInit(0) + cuMemFree(0) + cuStreamQuery(nullptr); }'
  succeeds make CUDA_PATH="$STAGED" CPPFLAGS=-DCUDA_API_PER_THREAD_DEFAULT_STREAM
  succeeds readelf -d app
  says '[libcuda.so.1]'
  never_says stubs
}

@test "a library that the toolkit lacks is named, and never taken from a stub" {
  stage_toolkit "$STAGED"
  ln -s lib "$STAGED/lib64"
  stand_in_library "$STAGED/lib/stubs/libcufft.so" libcufft.so 0
  uses_library cufft
  refuses CUDA_PATH="$STAGED"
  says 'libcufft was not found'
}

@test "an inherited CUDA_PATH with no nvcc is passed over in one line; a typed one is an error" {
  CUDA_PATH=$PWD chooses CUDA_PATH "$TOOLKIT"
  says_once "CUDA_PATH=$PWD has no nvcc; using CUDA $TOOLKIT_VERSION"
  refuses CUDA_PATH="$PWD"
  says 'has no nvcc'
  nearest_command_works
}

@test "an nvcc without its runtime is passed over" {
  stage_toolkit "$STAGED"
  rm "$STAGED/lib/libcudart_static.a"
  CUDA_PATH=$STAGED chooses CUDA_PATH "$TOOLKIT"
  says 'without its runtime'
  rm "$STAGED/include"
  refuses CUDA_PATH="$STAGED"
  says 'without its runtime'
}

@test "with no toolkit, make says how to get one, and help, clean and doctor still work" {
  hide_toolkits
  refuses
  says 'no CUDA toolkit was found' 'pip install' CUDA_PATH=DIR
  succeeds make help
  succeeds make clean
  [[ ! -e build ]]
  fails make doctor
  says 'no CUDA toolkit was found' OpenMP
}

@test "a driver too old for the first toolkit steers the choice to one that it can run" {
  install_cuda_8
  machine_has 6.1 8000
  chooses CUDA_VERSION 8.0 SMS=all-major
  says 'too new for this driver (CUDA 8.0)'
}

@test "a driver too old for every toolkit is named, and the build goes on" {
  machine_has 8.0 10020
  chooses CUDA_VERSION "$TOOLKIT_VERSION"
  says "driver knows CUDA 10.2, and cannot run what CUDA $TOOLKIT_VERSION builds"
}

@test "a driver of the toolkit's own major release will do" {
  machine_has 8.0 "${TOOLKIT_VERSION%.*}000"
  chooses CUDA_VERSION "$TOOLKIT_VERSION"
  never_says cuda.mk:
}

@test "SMS=30 HOST_COMPILER=g++-5 finds a stand-in for CUDA 8, and gives it C++11 and a separate -M" {
  install_cuda_8
  write value.h '#define VALUE 1'
  printer app.cu '__cplusplus + VALUE + other()' '#include "value.h"' 'long other();' '__global__ void kernel() {}'
  write app.cpp 'long other() { return -__cplusplus; }'
  # The second setting takes the library's path for a make that cannot read files.
  local old=(SMS=30 HOST_COMPILER=g++-5 MAKE_VERSION=4.1)
  succeeds make "${old[@]}"
  says_once 'cannot build for sm_30; using CUDA 8.0'
  prints 1 ./app
  grep -q -- '-std=c++11 .* -arch=compute_30 -M app.cu' "$CUDA_8/bin/calls"
  is_up_to_date "${old[@]}"

  write value.h '#define VALUE 2'
  compiles app.cu "${old[@]}"
  prints 2 ./app
}

@test "the stand-in for CUDA 8 refuses what came later, and is given none of it with RDC and two architectures" {
  install_cuda_8
  fails "$CUDA_8/bin/nvcc" -ccbin g++-5 -MD -c app.cu
  says "Unknown option 'MD'"
  makefile 'PROGRAMS = app' 'app.RDC = 1'
  succeeds make SMS='35 61' dbg=1
  says 'using /' g++-5 DLINK
}

@test "without that toolkit, one message covers the architecture and the compiler, and its command works" {
  ! command -v g++-5 || skip "g++-5 is installed"
  refuses SMS=30 HOST_COMPILER=g++-5
  says 'cannot build for sm_30' 'needs CUDA 10.2 or older' 'g++-5 is not installed' 'takes gcc up to'
  nearest_command_works
}

@test "with that toolkit but not its compiler, the message is about the compiler alone" {
  install_cuda_8
  rm "$TOOLS"/{g++,gcc}-5
  refuses SMS=30
  says 'refused by CUDA 8.0' 'later than 5' 'Install a g++ that it takes'
  never_says 'cannot build for sm_30'
}

@test "a typed CUDA_PATH outranks a configured NVCC" {
  stage_toolkit "$STAGED"
  write cuda.config.mk "NVCC = $TOOLKIT/bin/nvcc"
  chooses CUDA_PATH "$STAGED" CUDA_PATH="$STAGED"
}

@test "options in NVCC or HOST_COMPILER, a standard that nvcc lacks, and a missing TMPDIR are each named" {
  refuses NVCC='nvcc -lineinfo'
  says 'Put its options in NVCCFLAGS'
  refuses HOST_COMPILER='g++ -DONE'
  says 'Put its options in CXXFLAGS'
  refuses app.STD=c++99
  says 'lacks the c++99'
  TMPDIR=/gone refuses
  says TMPDIR=DIR
}
