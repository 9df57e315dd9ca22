# shellcheck shell=bash
# What the tests of launching share: a small MPI project, stand-in GPUs, and a check for stray processes.
source "${BASH_SOURCE[0]%/*}/../helpers.bash"

# Makes one project for all the tests of a file, so that the toolchain is probed once. Call it in setup_file.
share_project() {
  mkdir -p "$BATS_FILE_TMPDIR/my project" "$BATS_FILE_TMPDIR/stand-ins"
  cp -r "$ROOT/mk" "$ROOT/tests/cluster/hello.c" "$BATS_FILE_TMPDIR/my project"
  cp "$ROOT/tests/cluster/nvidia-smi.sh" "$BATS_FILE_TMPDIR/stand-ins/nvidia-smi"
  export PATH=$BATS_FILE_TMPDIR/stand-ins:$PATH
  unset CUDA_VISIBLE_DEVICES MPIEXEC MPIEXEC_FLAGS PBS_NODEFILE "${!SLURM_@}" "${!LSB_@}"
}

# Moves into it, with no GPU on any host. Call it in setup.
enter_project() {
  rm -f "$BATS_FILE_TMPDIR"/stand-ins/gpus.*
  cd "$BATS_FILE_TMPDIR/my project" || return
}

# give_gpus HOST COUNT: the stand-in for nvidia-smi then lists that many there.
give_gpus() {
  echo "$2" >"$BATS_FILE_TMPDIR/stand-ins/gpus.$1"
}

# mpi_project LINE...: the program hello, and these declarations.
mpi_project() {
  makefile 'PROGRAMS = hello' 'hello.SRCS = hello.c' 'hello.USES = mpi' "$@"
}

# logs TEST: the lines of its latest log that start with "rank", in order, joined by commas.
logs() {
  local log newest=
  for log in build/*/test*/"$1".log; do [[ $newest -nt $log ]] || newest=$log; done
  grep -a '^rank' "$newest" | sort -V | paste -sd ,
}

# A command that hangs, and that no other test's processes can be mistaken for.
HANG="sleep 600.$$"

# eventually COMMAND...: it succeeds within ten seconds.
eventually() {
  local _
  for _ in {1..100}; do
    "$@" && return
    sleep 0.1
  done
  complain "never came true: $*"
}

# hanging COUNT: so many of those run, on whichever of the tests' hosts.
hanging() {
  [[ $(pgrep --count --full --exact "$HANG") == "$1" ]]
}

# interrupt COUNT COMMAND...: presses Ctrl-C once so many hang, as a terminal does: on the whole process group.
interrupt() {
  set -m
  env --default-signal=INT "${@:2}" >"$BATS_TEST_TMPDIR/output" 2>&1 3>&- &
  set +m
  eventually hanging "$1"
  kill -INT -- "-$!"
  if wait $!; then complain 'expected an interrupted make to fail' || return; fi
  if pgrep --pgroup $! --exact make; then complain 'expected make to have ended with the command'; fi
}

# lacking PROGRAM...: prints why namespaces with these programs cannot be made here; nothing if they can.
lacking() {
  local program
  unshare --net --pid --mount-proc --fork true 2>/dev/null || { echo 'making namespaces needs root' && return; }
  for program in ip nsenter pgrep "$@"; do
    command -v "$program" >/dev/null || { echo "$program is not installed" && return; }
  done
}
