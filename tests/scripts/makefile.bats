#!/usr/bin/env bats
# The top Makefile.
# shellcheck disable=SC2016 # make expands these

load ../helpers
load checkout

setup() {
  new_checkout
}

# jobs_are OPTION COMMAND...: that is the -j with which a sample's recipes run, and make has no complaint.
jobs_are() {
  succeeds "${@:2}"
  never_says warning jobserver
  prints "$1" cat samples/matrixMul/jobs
}

@test "the build uses every core, unless -j is typed or inherited" {
  printf '%s\n' 'all: note' 'note: ; @echo $(filter-out -j1,$(filter -j%,$(MAKEFLAGS))) >jobs' \
    >>samples/matrixMul/Makefile
  write ../outer.mk 'outer: ; @$(MAKE) all'
  # nproc takes its answer from here.
  export OMP_NUM_THREADS=5
  jobs_are -j5 make
  jobs_are -j3 make -j3
  jobs_are -j3 make --jobs=3
  jobs_are '' make -sj1
  jobs_are -j3 env MAKEFLAGS=-j3 make
  jobs_are -j3 make -j3 -f ../outer.mk
  jobs_are -j5 make dist all
  jobs_are -j3 make -j3 dist all
}

@test "help lists the goals of the repository after those of any project, with no toolkit" {
  succeeds make help CUDA_PATH=/nowhere
  [[ $output == *samples/simpleMPI*'  run '*'  setup '*'  check '*'  lint '*'  matrix '*'  bench '*'  install-mk '* ]]
}

@test "make -n runs none of the scripts" {
  succeeds make -n check lint bench dist
  says scripts/check.sh
  prints '' find . -name build -o -name '*.gz'
}
