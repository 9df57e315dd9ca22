# shellcheck shell=bash disable=SC2154 # the question sets these
# openmp.sh: links a parallel region, and finds the runtime that this brought in. Reads CXX, ccbin and TARGET_ARCH.
source "$scripts/probe/compiler.sh"

region='#include <omp.h>
int main() {
#pragma omp parallel
  omp_get_thread_num();
}'

# find_runtime COMMAND: sets `runtime` to the library that this compiler links, or answers that it has none.
find_runtime() {
  local linked
  split_command "$1"
  if ! linked=$("${words[@]}" -fopenmp -x c++ - -o /dev/null -Wl,--trace <<<"$region" 2>/dev/null); then
    do_not_keep
    answer OPENMP_MISSING "$1 cannot build OpenMP code. g++ brings libgomp; clang++ needs libomp-dev."
    return 1
  fi
  runtime=$(grep -m 1 -oE '/[^()]*/lib(gomp|omp|iomp5)\.so[.0-9]*' <<<"$linked") && runtime=$(realpath "$runtime")
  identify_compiler "${words[@]}"
  watch "$runtime"
}

find_runtime "$CXX" || return 0

# LLVM's runtime serves g++'s code too, but not the other way round, and a program must have only one.
llvm_runtime=''
if [[ $runtime == */libgomp* && ${ccbin##*/} == *@(clang|icpx)* ]]; then
  find_runtime "$ccbin" || return 0
  llvm_runtime="$(quoted "$runtime") "
fi

runtime_rpath=$(rpath_to "$runtime")
answer OPENMP_FLAGS -fopenmp
answer OPENMP_LDFLAGS "$llvm_runtime-fopenmp${runtime_rpath:+ $runtime_rpath}"
answer OPENMP_MISSING ''
answer mk.openmp-runtime "$runtime"
