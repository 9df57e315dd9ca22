#!/usr/bin/env bats
# mk/doctor.mk: what the doctor shows, and what it counts as a problem.

load toolchain

setup_file() {
  find_toolkit
}

setup() {
  cuda_project
}

@test "the doctor says where each choice came from, and what it passed over" {
  stage_toolkit "$BATS_TEST_TMPDIR/staged"
  write cuda.config.mk 'HOST_COMPILER = g++'
  script "$TOOLS/nvcc" 'echo another'
  CUDA_PATH=/nowhere CUDA_HOME=$BATS_TEST_TMPDIR/staged succeeds make doctor
  says 'staged (CUDA_HOME in the environment)' 'passed over: CUDA_PATH=/nowhere has no nvcc' \
    "the nvcc on PATH is another, which the build does not use: $TOOLS/nvcc" \
    '(HOST_COMPILER in the Makefile or cuda.config.mk)' '80 (SMS in the environment)' 'no kernel ran' 'No problem found'
  ((${#lines[@]} <= 24))
}

@test "with a toolchain that cannot work it gives the cure, still shows the rest, and fails" {
  machine_has 8.6 12020
  fails make doctor SMS=30
  says_once 'cannot build for sm_30'
  says 'make SMS=' 'for CUDA up to 12.2' sm_86 '2 threads ran'
  never_says 'No problem'
}

@test "it really builds with the flags that were given" {
  fails make doctor LDFLAGS=-lno-such-library
  says 'a tiny CUDA program does not build' no-such-library
}

@test "a GPU that cannot run the kernel is a problem" {
  machine_has 8.0
  fails make doctor
  says 'a GPU is here, and cannot run what this build makes'
}

@test "a project with no .cu needs no toolkit, and a missing library of the project's is a problem" {
  mv app.cu app.cpp
  succeeds make doctor CUDA_PATH=/nowhere
  says 'not needed'
  makefile 'PROGRAMS = app' 'EXTERNAL_LIBS = absent' 'app.USES = absent'
  fails make doctor
  says 'app uses absent'
}

@test "it runs two ranks, and finds out the other MPI's launcher" {
  needs mpicxx.mpich mpiexec.openmpi
  mv app.cu app.cpp
  succeeds make doctor MPI=mpich
  says '(MPI on the command line)' 'mpiexec.mpich (beside the wrapper): 2 ranks ran as one world'
  fails make doctor MPI=mpich MPIEXEC=mpiexec.openmpi
  says 'cannot run 2 ranks of this MPI' MPIEXEC=PROGRAM
  MPIEXEC=mpiexec.mpich succeeds make doctor MPI=mpich
  says '(MPIEXEC in the environment)'
}

@test "threads that do not start are a problem only for a project that uses them" {
  mv app.cu app.cpp
  OMP_THREAD_LIMIT=1 succeeds make doctor
  says 'did not get 2 threads' 'does not need it'
  makefile 'PROGRAMS = app' 'app.USES = openmp'
  OMP_THREAD_LIMIT=1 fails make doctor
}

@test "above SUBDIRS it shows the toolchain once, and names the folder that lacks something" {
  makefile 'SUBDIRS = good bad'
  write good/Makefile 'PROGRAMS = app' 'app.SRCS = ../app.cu' 'include ../mk/cuda.mk'
  write bad/Makefile 'PROGRAMS = app' 'app.SRCS = ../app.cu' 'EXTERNAL_LIBS = absent' 'app.USES = absent' \
    'include ../mk/cuda.mk'
  fails make doctor
  says_once "CUDA $TOOLKIT_VERSION in"
  says 'have what they need: good' 'bad cannot be built' 'app uses absent'
}

@test "above SUBDIRS its kernel is built for the architectures that it shows" {
  makefile 'SUBDIRS = good'
  write good/Makefile 'PROGRAMS = app' 'app.SRCS = ../app.cu' 'include ../mk/cuda.mk'
  write only-90.h '#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ != 900' '#error another architecture' '#endif'
  succeeds make doctor SMS=90 NVCCFLAGS="-include $PWD/only-90.h"
  fails make doctor SMS=86 NVCCFLAGS="-include $PWD/only-90.h"
  says 'another architecture'
}

@test "a goal of the project's can depend on it" {
  mv app.cu app.cpp
  echo 'checkup: doctor' >>Makefile
  succeeds make checkup
  says 'No problem found'
}

@test "a project with relocatable device code is healthy" {
  succeeds make doctor all.RDC=1
}
