#!/usr/bin/env bats
# mk/mpi.mk: a program has one MPI. test-mpi.bats has the launchers.
# shellcheck disable=SC2016 # the dollars are for the script that a test writes

load toolchain

setup() {
  needs mpicxx.mpich mpicxx.openmpi
  new_project
  makefile 'PROGRAMS = app' 'app.USES = mpi'
  write app.cpp '#include <mpi.h>' 'int main() { MPI_Init(nullptr, nullptr); return MPI_Finalize(); }'
}

# links_only LIBRARY OTHER
links_only() {
  succeeds readelf -d app && says "[$1" && never_says "[$2"
}

@test "a wrapper that is named as the compiler decides which MPI the program has" {
  succeeds make run CXX=mpicxx.mpich NP=2
  links_only libmpich libmpi.so
  succeeds make app.CXX=mpicxx.openmpi
  links_only libmpi.so libmpich
}

@test "a compiler that is the wrapper of another MPI than the one chosen is refused" {
  refuses CXX=mpicxx.mpich MPI=openmpi
  says 'mpicxx.mpich brings mpich' "the build's MPI is openmpi"
  refuses CC=mpicc.openmpi MPICXX=mpicxx.mpich
  says 'mpicc.openmpi brings openmpi'
}

@test "make run keeps the folder while it looks for a launcher, and lets go when it launches" {
  script launcher 'env -i PATH="$PATH" make -s MPI=mpich >/dev/null 2>&1 && s=free || s=held' \
    'echo $s >>states' 'exec mpiexec.mpich "$@"'
  succeeds make run MPI=mpich MPIEXEC="$PWD/launcher"
  prints held head -n 1 states
  prints free tail -n 1 states
}

@test "an inherited CC with nothing to compile has no say, and a typed one decides" {
  CC=mpicc.openmpi succeeds make MPI=mpich
  links_only libmpich libmpi.so
  succeeds make CC=mpicc.mpich
  links_only libmpich libmpi.so
}
