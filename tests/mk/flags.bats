#!/usr/bin/env bats
# Each flag reaches the tool that it is meant for: mk/flags.mk and mk/nvcc-flags.mk.

load ../helpers

setup() {
  new_project
}

# both EXPRESSION [LINE...]: a program that prints the string EXPRESSION from a .cu and from a .cpp.
both() {
  write app.cu '#include <stdio.h>' "${@:2}" 'const char* fromCpp();' \
    "int main() { printf(\"%s|%s\\n\", $1, fromCpp()); }"
  write app.cpp "${@:2}" "const char* fromCpp() { return $1; }"
  makefile 'PROGRAMS = app'
}

@test "a .cu and a .cpp see the same string, however it is quoted" {
  both 'A B C D'
  # shellcheck disable=SC2016 # the dollars are make's
  succeeds make CPPFLAGS='-DA=\"a\ b\" -DB='\''"1,2  3"'\'' -DC="\"it'\''s\"" -DD='\''"#$$x\\n"'\'
  prints "a b1,2  3it's#\$x\\n|a b1,2  3it's#\$x\\n" ./app
}

@test "host flags reach the host compiler, and linker flags the linker" {
  both '"ok"' '#if !defined(_REENTRANT) || !defined(__OPTIMIZE__) || !defined(__PIC__)' '#error' '#endif'
  succeeds make CXXFLAGS='-march=native -Wall -pthread' LDFLAGS=-Wl,-z,now
  succeeds readelf -d app
  says BIND_NOW
}

@test "-std reaches device code, with no warnings about generated code" {
  both '"ok"' 'static_assert(__cplusplus >= 202002L);' 'template <class T> concept Any = true;'
  succeeds make CXXFLAGS='-std=c++20 -Wpedantic -Wold-style-cast'
  never_says warning
}

@test "-flto and -include work with several .cu files" {
  both 'Forced().text'
  write other.cu '__global__ void other() {}'
  write forced.h 'struct Forced { const char* text = "ok"; };'
  echo '__global__ void kernel() {}' >>app.cu
  succeeds make app.SRCS='*.cu *.cpp' CXXFLAGS='-flto -Ipublic-include -include forced.h'
  prints 'ok|ok' ./app
}

@test "dbg=1 is a debug build, whatever the environment exports" {
  both '"ok"' '#if defined(NDEBUG) || defined(__OPTIMIZE__) || (defined(__CUDACC__) && !defined(__CUDACC_DEBUG__))' \
    '#error' '#endif'
  succeeds env CXXFLAGS=-O2 CPPFLAGS='-DNDEBUG -D_FORTIFY_SOURCE=2' make dbg=1
  never_says warning
  [[ $(readlink app) == build/debug/bin/app ]]
}

@test "typed flags add to the project's, in NVIDIA's spelling too" {
  write include/value.h '#define VALUE 1'
  printer app.cu 'VALUE + PROJECT + TYPED + EXTRA + HOST + __CUDA_ARCH_LIST__' '#include "value.h"'
  makefile 'PROGRAMS = app' 'app.INCLUDES = include' 'app.NVCCFLAGS = -DPROJECT=2'
  succeeds make NVCCFLAGS='-lineinfo -DTYPED=4' EXTRA_NVCCFLAGS=-DEXTRA=8 EXTRA_CCFLAGS=-DHOST=16 EXTRA_LDFLAGS='-z now'
  prints 831 ./app
  succeeds readelf -d app
  says BIND_NOW
}

@test "flags come in order: all, target, file, then the person's" {
  printer app.c 'A * 1000 + B * 100 + C * 10 + D'
  makefile 'PROGRAMS = app' 'all.CFLAGS = -w -DA=1 -DB=1 -DC=1 -DD=1' 'app.CFLAGS = -DB=2 -DC=2 -DD=2' \
    'app.c.CFLAGS = -DC=3 -DD=3'
  succeeds make CFLAGS=-DD=4
  prints 1234 ./app
}

@test "a typographic dash is named" {
  printer app.c 1
  makefile 'PROGRAMS = app'
  fails make CXXFLAGS='-O2 –fopenmp'
  says '–fopenmp' CXXFLAGS dash
}

@test "OpenMP in a .cu runs several threads on the compiler's own runtime" {
  needs clang++-19
  printer app.cu 'threads()' 'int threads() { int n = 0;' '#pragma omp parallel reduction(+ : n) num_threads(3)' \
    'n++; return n; }'
  makefile 'PROGRAMS = app' 'app.USES = openmp'
  succeeds make
  prints 3 ./app
  succeeds ldd app
  says libgomp
  succeeds make HOST_COMPILER=clang++-19
  prints 3 ./app
  succeeds ldd app
  says libomp
  never_says libgomp
}

@test "an MPI wrapper's -flto does not break the link of two .cu files" {
  needs mpicxx.mpich
  # shellcheck disable=SC2016 # a stand-in for a wrapper that a distribution built with LTO
  write lto-mpicxx '#!/bin/sh' 'exec mpicxx.mpich -flto=auto -ffat-lto-objects "$@"'
  chmod +x lto-mpicxx
  printer app.cu MPI_VERSION '#include <mpi.h>' '__global__ void one() {}'
  write two.cu '__global__ void two() {}'
  makefile 'PROGRAMS = app' 'app.SRCS = *.cu' 'app.USES = mpi'
  succeeds make MPICXX=./lto-mpicxx
  prints 4 ./app
}

@test "a target's own CXX compiles its .cpp files and no other's" {
  needs clang++-19
  printer which.cpp CLANG '#ifdef __clang__' '#define CLANG 1' '#else' '#define CLANG 0' '#endif'
  makefile 'PROGRAMS = one two' 'all.SRCS = which.cpp' 'two.CXX = clang++-19'
  succeeds make
  prints 0 ./one
  prints 1 ./two
  fails make two.CXX=nowhere++
  says 'two.CXX = nowhere++ is not installed'
}

@test "an OPTIONAL file is compiled for its own architectures, and left out when the build has none of them" {
  printer app.cpp 'HOPPER' '#ifdef HAVE_FOR_HOPPER' 'extern int hopper;' '#define HOPPER hopper' '#else' \
    '#define HOPPER 0' '#endif'
  write for-hopper.cu 'int hopper = __CUDA_ARCH_LIST__;' \
    '__global__ void kernel() { asm volatile("wgmma.fence.sync.aligned;"); }'
  makefile 'PROGRAMS = app' 'app.SRCS = *.cpp *.cu' 'for-hopper.cu.SMS = 90a' 'for-hopper.cu.OPTIONAL = 1'
  succeeds make SMS=80
  prints 0 ./app
  succeeds make SMS='80 90'
  prints 900 ./app
}

@test "SMS=90a builds a source that plain PTX cannot hold, and says so" {
  printer app.cu 1 '__global__ void kernel() { asm volatile("wgmma.fence.sync.aligned;"); }'
  makefile 'PROGRAMS = app'
  succeeds make SMS=90a
  says 'no PTX for later GPUs'
  never_says error
  is_up_to_date SMS=90a
}

@test "an -O in NVCCFLAGS replaces the default for host code, unless it is for ptxas" {
  printer app.cu OPTIMISED '#ifdef __OPTIMIZE__' '#define OPTIMISED 1' '#else' '#define OPTIMISED 0' '#endif'
  makefile 'PROGRAMS = app'
  succeeds make NVCCFLAGS=-O0
  prints 0 ./app
  succeeds make NVCCFLAGS='-Xptxas -O0'
  prints 1 ./app
}

@test "a -std in the environment gives way to the project's, and a typed one does not" {
  printer app.cpp '__cplusplus / 100'
  makefile 'PROGRAMS = app' 'app.STD = c++20'
  succeeds env CXXFLAGS=-std=c++14 make
  prints 2020 ./app
  succeeds make CXXFLAGS=-std=c++14
  prints 2014 ./app
}

@test "-x cu makes nvcc compile a .cpp, also with RDC" {
  printer app.cpp __CUDA_ARCH_LIST__ '__global__ void kernel() {}'
  makefile 'PROGRAMS = app' 'app.NVCCFLAGS = -x cu' 'app.RDC = 1'
  succeeds make CXXFLAGS='--std=c++2a -Werror=pedantic'
  prints 800 ./app
}

@test "CFLAGS that need a runtime reach the link" {
  printer app.c 1
  makefile 'PROGRAMS = app'
  succeeds make CFLAGS=--coverage
  prints 1 ./app
  [[ -s build/release/obj/app/app.c.gcda ]]
}
