#!/usr/bin/env bats
# compile_commands.json, as clangd reads it: mk/editors.mk.

load ../helpers

setup() {
  needs clangd-19 jq mpicxx
  new_project
}

# accepted SOURCE: clangd would also try each refactoring, and count those that do not apply as errors.
accepted() {
  succeeds clangd-19 --check="$1" --tweaks=
  says 'Compile command from CDB' ' 0 errors'
}

@test "clangd accepts .cu, .cpp and .c files with Thrust, MPI and OpenMP, in SUBDIRS too" {
  write sub/include/value.h '#define VALUE sizeof(TEXT)'
  write sub/app.cu '#include <mpi.h>' '#include <omp.h>' '#include <thrust/device_vector.h>' '#include "value.h"' \
    '__global__ void kernel(int* x) { __shared__ int s; s = VALUE; __syncthreads(); atomicAdd(x, s + threadIdx.x); }' \
    'int main() { thrust::device_vector<int> v(MPI_VERSION + _OPENMP); kernel<<<1, 1>>>(v.data().get()); }'
  write sub/app.cpp '#include <cuda_runtime.h>' '#include <mpi.h>' '#include "value.h"' \
    'static_assert(VALUE == 5); cudaStream_t stream;'
  write sub/app.c 'int class = sizeof(TEXT);'
  write sub/Makefile 'PROGRAMS = app' 'app.USES = mpi openmp' 'app.INCLUDES = include' \
    "app.CPPFLAGS = -DTEXT='\"a, b\"'" 'include ../mk/cuda.mk'
  makefile 'SUBDIRS = sub'
  succeeds make compile_commands.json
  prints 3 jq length compile_commands.json
  rm sub/compile_commands.json
  accepted sub/app.cu
  accepted sub/app.cpp
  accepted sub/app.c

  echo 'void host() { kernel(nullptr); }' >>sub/app.cu
  fails clangd-19 --check=sub/app.cu --tweaks=
}
