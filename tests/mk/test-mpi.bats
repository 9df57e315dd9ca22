#!/usr/bin/env bats
# `make test` and `make run` with ranks on one machine, under Open MPI and under MPICH.
# shellcheck disable=SC2016 # The dollars are make's.

load ../cluster/helpers

setup_file() { share_project; }

setup() {
  needs mpiexec.openmpi mpiexec.mpich pgrep
  enter_project
}

# cpu_ranks LINE...
cpu_ranks() {
  mpi_project 'all.GPUS = 0' 'all.RANKS = 3' 'all.TIMEOUT = 30' "$@"
}

# on_rank_1 COMMAND OTHERWISE
on_rank_1() {
  echo "if [ \$\$CUDA_MK_RANK = 1 ]; then $1; else $2; fi"
}

@test "ranks form one world though they outnumber the cores and the other MPI's launcher is first on PATH" {
  ranks=$(($(nproc) + 1))
  cpu_ranks 'TESTS = hello' "hello.EXPECT = ^rank 0/$ranks "
  for pair in openmpi:mpich mpich:openmpi; do
    ln -sf "$(command -v "mpiexec.${pair#*:}")" "$BATS_TEST_TMPDIR/mpiexec"
    PATH=$BATS_TEST_TMPDIR:$PATH succeeds make test MPI="${pair%:*}" NP="$ranks"
    says "mpiexec.${pair%:*} gives one world" '1 passed'
  done
}

@test "the wrong launcher fails with the cause, and never passes once for each rank" {
  cpu_ranks 'TESTS = hello'
  fails make test MPI=mpich MPIEXEC=mpiexec.openmpi
  says 'each is a world of its own' '0 passed, 1 failed'
  fails make test MPI=openmpi MPIEXEC=mpiexec.mpich
  says 'mpiexec.mpich cannot join 2 ranks' '0 passed, 1 failed'
  fails make run MPI=mpich MPIEXEC=mpiexec.openmpi
  says 'each is a world of its own'
}

@test "a launcher that is missing, or that starts nothing and exits 0, fails" {
  cpu_ranks 'TESTS = hello'
  for launcher in no-such-launcher true; do
    fails make test MPI=mpich MPIEXEC=$launcher
    says 'the launcher started no rank'
  done
}

@test "it is a skip only when every rank skips, and the rank that fails, dies or aborts is named" {
  cpu_ranks 'TESTS = skips mixed half dies aborts' 'skips.RUN = echo nothing to do; exit 77' \
    "mixed.RUN = $(on_rank_1 'sleep 0.2; exit 1' 'exit 77')" "half.RUN = $(on_rank_1 'exit 77' true)" \
    "dies.RUN = $(on_rank_1 'kill -KILL $$$$' "$HANG")" 'aborts.RUN = hello abort'
  for mpi in openmpi mpich; do
    fails make -j5 test MPI=$mpi
    says 'SKIP  skips: nothing to do' '0 passed, 4 failed, 1 skipped' "rank 1 on $HOSTNAME exited with status 1" \
      "rank 1 on $HOSTNAME skipped, though others did not" "rank 1 on $HOSTNAME died of SIGKILL"
    never_says 'timed out'
    [[ $mpi == mpich ]] || grep -q "^FAIL  aborts .*: rank 1 on $HOSTNAME" <<<"$output" # Hydra may drop the message.
    hanging 0
  done
}

@test "a rank that hangs is named at the time limit, and no process is left" {
  cpu_ranks 'TESTS = t' "t.RUN = $(on_rank_1 "setsid $HANG & kill -STOP \$\$\$\$" "$HANG")" 't.TIMEOUT = 1'
  for mpi in openmpi mpich; do
    fails make test MPI=$mpi
    says "timed out after 1 s: rank 1 on $HOSTNAME still stopped;"
    hanging 0
  done
}

@test "ranks that print without end fail, and no process is left" {
  new_project
  # A launcher would take long over the real limit.
  sed -i 's/^readonly LOG_LIMIT=.*/readonly LOG_LIMIT=100000/' mk/sh/test/work.sh
  makefile 'TESTS = t' 't.GPUS = 0' 't.RANKS = 2' 't.TIMEOUT = 2' "t.RUN = $HANG & while seq 9999; do sleep 0.01; done"
  for mpi in openmpi mpich; do
    fails make test MPI=$mpi
    says 'FAIL  t' 'its output reached the limit'
    eventually hanging 0
  done
}

@test "Ctrl-C leaves no rank behind" {
  cpu_ranks 'TESTS = t' "t.RUN = $HANG"
  for mpi in openmpi mpich; do
    interrupt 3 make test MPI=$mpi
    hanging 0
  done
}

@test "threads get every core though the site binds ranks, EXEC wraps each rank, and MPIEXEC_FLAGS has the last word" {
  cpu_ranks 'TESTS = t' 't.RANKS = 2' 't.THREADS = 2' \
    "t.RUN = sh -c 'echo rank \$\$WRAPPED \$\$OMP_NUM_THREADS \$\$(env -u OMP_NUM_THREADS nproc)'"
  export OMPI_MCA_hwloc_base_binding_policy=hwthread HYDRA_BINDING=hwthread
  for mpi in openmpi mpich; do
    succeeds make test MPI=$mpi EXEC='env WRAPPED=yes'
    prints "rank yes 2 $(nproc),rank yes 2 $(nproc)" logs t
    succeeds make test MPI=$mpi MPIEXEC_FLAGS='--bind-to hwthread'
    prints 'rank 2 1,rank 2 1' logs t
  done
}

@test "a rank gets the person's variables, whatever their names" {
  cpu_ranks 'TESTS = t' 't.RUN = echo $$limit $$output $$command $$seconds $$WORK' 't.EXPECT = ^l o c s w$$'
  succeeds make test MPI=mpich limit=l output=o command=c seconds=s WORK=w
}

@test "EXPECT sees the test's own output, whole, and none of the runner's" {
  cpu_ranks 'TESTS = own runners' 'own.RUN = printf x >&2' 'own.EXPECT = ^xxx$$' 'runners.RUN = true' \
    'runners.EXPECT = .'
  fails make test MPI=mpich
  says 'PASS  own' 'FAIL  runners'
}

@test "RANKS = gpus gives one rank to each GPU, and an MPI program with no RANKS gets one" {
  give_gpus "$HOSTNAME" 3
  mpi_project 'TESTS = hello each' 'hello.EXPECT = 0/1' 'each.RUN = hello' 'each.RANKS = gpus' 'each.EXPECT = 2/3'
  succeeds make test MPI=mpich
  says '2 passed'
}

@test "a HOSTFILE that the shell exports is ignored" {
  cpu_ranks 'TESTS = hello'
  write completions 'not a list of hosts'
  HOSTFILE=completions succeeds make test MPI=mpich
  fails make test MPI=mpich HOSTFILE=completions
  says 'cannot read "not a list of hosts"'
}

@test "make run starts an MPI program on NP ranks" {
  mpi_project
  for mpi in openmpi mpich; do
    succeeds make run MPI=$mpi NP=3
    says 'rank 0/3' 'rank 2/3'
  done
  fails make run MPI=mpich NP=2 ARGS=abort
}

@test "a Cray-style wrapper, which has no -show, does the link, also of a .cu that includes mpi.h" {
  needs nvcc
  write CC '#!/bin/sh' 'case " $* " in *" -show "*) exit 1 ;; esac' 'exec mpicxx.mpich "$@"'
  chmod +x CC
  cp hello.c greet.cu
  makefile 'PROGRAMS = greet' 'greet.USES = mpi' 'TESTS = greet' 'greet.RANKS = 2' 'greet.GPUS = 0' 'greet.EXPECT = 1/2'
  succeeds make test SMS=80 MPICXX=./CC MPIEXEC=mpiexec.mpich
  says '1 passed'
}

@test "with no MPI, an OPTIONAL program's tests are skipped with the reason and the rest run" {
  mkdir "$BATS_TEST_TMPDIR/bin"
  ln -s /usr/bin/* "$BATS_TEST_TMPDIR/bin"
  rm "$BATS_TEST_TMPDIR"/bin/mpi*
  mpi_project 'hello.OPTIONAL = 1' 'TESTS = hello plain' 'plain.RUN = true' 'all.GPUS = 0'
  PATH=$BATS_TEST_TMPDIR/bin succeeds make test
  says 'SKIP  hello: hello is not built: no MPI is installed' '1 passed, 0 failed, 1 skipped'
}

@test "a hostfile may call this machine localhost, and the program need not be the first word" {
  write hosts localhost 127.0.0.1
  mpi_project 'TESTS = hello' 'hello.GPUS = 0' 'hello.RUN = A=b hello' 'hello.EXPECT = ^rank 1/2 '
  succeeds make test MPI=openmpi HOSTFILE=hosts NP=2
}

@test "a program from elsewhere that has the other MPI fails, and the environment's wrong launcher gives way" {
  mpicc.mpich hello.c -o outsider
  cpu_ranks 'TESTS = outside' 'outside.RUN = ./outsider'
  fails make test MPI=openmpi
  says 'Choose the other with MPI='
  succeeds env MPIEXEC=mpiexec.openmpi make test MPI=mpich
  says 'from the environment does not work' '1 passed'
}
