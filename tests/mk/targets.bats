#!/usr/bin/env bats
# Declarations and sources: mk/targets.mk and sources.mk, and their checks: check-*.mk and late.mk.

load ../helpers

setup() {
  new_project
  printer app.c 1
}

@test "a copy of mk/, one .cu file and a two-line Makefile build" {
  printer saxpy.cu 7 '__global__ void kernel() {}'
  makefile 'PROGRAMS = saxpy'
  compiles saxpy.cu
  prints 7 ./saxpy
  is_up_to_date
}

@test "a project with no .cu needs no toolkit" {
  makefile 'PROGRAMS = app'
  succeeds make CUDA_PATH=/nowhere
  prints 1 ./app
}

@test "without a toolkit, the project's own goals, help and clean still work" {
  printer saxpy.cu 7
  makefile 'PROGRAMS = saxpy' 'docs: ; @echo written'
  prints written make docs CUDA_PATH=/nowhere
  succeeds make help clean CUDA_PATH=/nowhere
  says 'PROGRAMS: saxpy' SMS=
  fails make CUDA_PATH=/nowhere
  says_once 'has no nvcc'
}

@test "a misspelt key, scope, library or source is an error that gives the nearest word" {
  makefile 'PROGRAMS = app' 'app.SRC = app.c'
  fails make
  says 'app.SRC is not a setting' 'Did you mean SRCS?'
  makefile 'PROGRAMS = app' 'apq.CFLAGS = -Wall'
  fails make
  says 'Did you mean app?'
  makefile 'PROGRAMS = app' 'app.USES = cublass'
  fails make
  says 'Did you mean cublas?'
  makefile 'PROGRAMS = app' 'app.SRCS = ap.c'
  fails make
  says 'ap.c does not exist' 'Did you mean app.c?'
  makefile 'PROGRAMS = apq'
  fails make
  says 'apq has no sources' 'Did you mean app?'
}

@test "a value or a key that cannot apply is refused" {
  makefile 'PROGRAMS = app' 'app.RDC = yes'
  fails make
  says 'app.RDC=yes has no meaning'
  makefile 'PROGRAMS = app' 'app.RANKS = 2'
  fails make
  says 'Add app to TESTS'
  makefile 'TESTS = app' 'app.USES = openmp'
  fails make
  says 'Add app to PROGRAMS'
  makefile 'TESTS = tests/smoke.sh'
  fails make
  says 'NAME.RUN'
  makefile 'PROGRAMS = app' 'STATIC_LIBS = app'
  fails make
  says 'declared twice'
  makefile 'PROGRAM = app'
  fails make
  says 'nothing is declared'
}

@test "a setting made after the include is an error" {
  local late
  for late in 'app.CFLAGS = -Wall' 'PROGRAMS += other' 'CXXFLAGS += -Wall' 'CC = clang' 'dbg = 1' 'PREFIX = /opt'; do
    makefile 'PROGRAMS = app'
    echo "$late" >>Makefile
    fails make
    says "${late%% *} is set after the include"
  done
}

@test "a glob may match nothing, and a source named twice is compiled once" {
  makefile 'PROGRAMS = app' 'app.SRCS = ./app.c *.c nowhere/*.cu'
  compiles app.c
}

@test "CRLF, a byte-order mark, and a space or comment after a value give the same build" {
  write lib.cpp 'static_assert(__cplusplus == 201402L, "STD");'
  printf '\xef\xbb\xbf' >Makefile
  printf '%s\r\n' 'PROGRAMS = app # the program' 'app.SRCS = app.c lib.cpp ' 'app.STD = c++14  # old' \
    'app.CXX = g++ ' 'BUILD_DIR = build # default' 'include mk/cuda.mk' >>Makefile
  compiles 'app.c lib.cpp'
  prints 1 ./app
}

@test "a project builds in a folder with a space in its name" {
  printer saxpy.cu VALUE '#include "my value.h"'
  write 'my value.h' '#define VALUE 3'
  makefile 'PROGRAMS = saxpy'
  mv "$PWD" "../my project" && cd "../my project"
  succeeds make
  is_up_to_date
  write 'my value.h' '#define VALUE 4'
  succeeds make
  prints 4 ./saxpy
}

@test "a source whose name make cannot handle is named" {
  local name
  makefile 'PROGRAMS = app' 'app.SRCS = *.c'
  for name in 'my file.c' 'app.c copy.c' 'app(1).c'; do
    touch "$name"
    fails make
    says "$name" 'Rename the file'
    rm "$name"
  done
  touch 'my file.c'
  makefile 'PROGRAMS = app' 'app.SRCS = app.c my file.c'
  fails make
  says 'my file.c'
}

@test "lists and common words in the environment are not the project's" {
  makefile 'PROGRAMS += app'
  succeeds env PROGRAMS=vim SUBDIRS=nowhere TESTS=all BUILD_DIR=elsewhere V=1 TARGET_ARCH=mips make
  never_says ' -O3 '
  [[ ! -e elsewhere ]]
  prints 1 ./app
}

@test "a program may be called test" {
  mv app.c test.c
  makefile 'PROGRAMS = test'
  succeeds make
  prints 1 ./test
}

@test "a variable set for one goal is an error, since it would have no effect" {
  makefile 'PROGRAMS = app' 'debug: CFLAGS += -g' 'debug: all'
  fails make debug
  says 'CFLAGS is set for one goal'
  never_says ' CC '
  succeeds make
  makefile 'PROGRAMS = app' 'app: CFLAGS += -g'
  fails make
  says 'CFLAGS is set for one goal' 'Set app.CFLAGS'
  makefile 'PROGRAMS = app' 'debug: dbg = 1' 'debug: all'
  fails make debug
  says 'Set it above the include'
}

@test "a source outside the folder has settings too" {
  printer ../outside/app.c VALUE
  makefile 'PROGRAMS = app' 'app.SRCS = ../outside/app.c' '../outside/app.c.DEFINES = VALUE=5'
  succeeds make
  prints 5 ./app
}

@test "a declaration that would reach nothing is an error" {
  local wrong
  for wrong in 'USES = openmp|has no scope' 'app.STD = c89|is no C++ standard' 'app.SRCS = **/*.c|have no **' \
    'app.SRCS = scr/*.c|nothing matches' '%.c.CFLAGS = -w|has a pattern for its scope'; do
    makefile 'STATIC_LIBS = app' "${wrong%|*}"
    fails make
    says "${wrong#*|}"
  done
}

@test "an MPI program that is no test may have RANKS, for make run" {
  needs mpicxx
  makefile 'PROGRAMS = app' 'app.USES = mpi' 'app.RANKS = 2'
  succeeds make run
  [[ $(grep -cx 1 <<<"$output") == 2 ]]
}
