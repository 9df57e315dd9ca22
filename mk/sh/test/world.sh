# shellcheck shell=bash disable=SC2034
# The probe's second half: which launcher joins the hosts into one world of the loaded test's MPI.
#
# Sets  FOUND_LAUNCHER and FOUND_PROGRAM, or else FOUND_PROBLEM, under the key T_MPI

# launchers: those worth trying for the loaded test, best first. srun must speak the library's kind of PMI.
launchers() {
  if [[ -z ${SLURM_JOB_NODELIST:-} || $OPT_HOSTFILE || $T_MPIEXEC ]]; then
    echo "${T_MPIEXEC:-${T_OWN_MPIEXEC:-mpiexec}}"
    [[ -z $T_MPIEXEC_INHERITED || -z $T_OWN_MPIEXEC ]] || echo "$T_OWN_MPIEXEC"
    return
  fi
  case ${SLURM_MPI_TYPE:+chosen}$T_MPI_FAMILY in
    openmpi) printf '%s\n' 'srun --mpi=pmix' srun ;;
    mpich) printf '%s\n' 'srun --mpi=pmi2' srun 'srun --mpi=pmix' ;;
    *) echo srun ;; # With the PMI that the site or SLURM_MPI_TYPE has chosen.
  esac
  [[ -z $T_OWN_MPIEXEC ]] || echo "$T_OWN_MPIEXEC"
}

# build_world PROGRAM LOG: compiles world.cpp as the loaded test's project would.
build_world() {
  local command
  printf -v command 'cd %q && set -- %q -o %q && %s' "$T_DIR" "$HERE/world.cpp" "$1" "$T_MPI_BUILD"
  limited "$DEFAULT_TIMEOUT" "$2" bash -c "$command"
}

# joins_world PROGRAM LOG RANKS: with the present launcher. On failure, sets REASON.
joins_world() {
  launch "$1" "$2" "$PROBE_TIMEOUT" "$(printf %q "$1") $3" && return
  if grep -q 'in a world of' "$2"; then
    REASON="each is a world of its own. The tests are built with $T_MPI_FAMILY: name its launcher in MPIEXEC"
  fi
  return 1
}

# prove_world INDEX: finds a launcher that joins a rank on every host, and at least two, into one world.
prove_world() {
  local program=$WORK/world-$1 log=$RESULTS/probe-world-$1.log candidates candidate ranks
  [[ -z ${FOUND_LAUNCHER[$T_MPI]:-}${FOUND_PROBLEM[$T_MPI]:-} ]] || return 0
  if ! build_world "$program" "$log"; then
    keep_problem "$T_MPI" "$log" 'a small MPI program does not compile'
    return
  fi

  awk '{ print $1 } END { if (NR == 1) print $1 }' "$WORK/hosts" >"$program.places"
  ranks=$(wc -l <"$program.places")
  mapfile -t candidates < <(launchers)
  for candidate in "${candidates[@]}"; do
    use_launcher "$candidate"
    if joins_world "$program" "$log" "$ranks"; then
      keep_launcher "$T_MPI"
      FOUND_PROGRAM["$T_MPI"]=$program
      if [[ $T_MPIEXEC && $T_MPIEXEC != "$LAUNCHER" ]]; then
        echo "MPI   MPIEXEC=$T_MPIEXEC from the environment does not work"
      fi
      echo "MPI   $LAUNCHER gives one world of $ranks ranks"
      return
    fi
    # If none works, it is the first that should have, so its problem and its log are the ones kept.
    [[ ${FOUND_PROBLEM[$T_MPI]:-} ]] || keep_problem "$T_MPI" "$log" "$LAUNCHER cannot join $ranks ranks: $REASON"
    log=$program.log
  done
}

# mpi_library_of PROGRAM: such as libmpi.so.40, or nothing. Debian's libmpich is everyone else's libmpi.
mpi_library_of() {
  ldd "$1" 2>/dev/null | grep -oE 'libmpi(ch)?\.so[.0-9]*' | sed 's/libmpich/libmpi/; q'
}

# check_outside_programs: sets PROBLEM if the loaded test runs a program from elsewhere that has another MPI.
# Its ranks would each be a world of their own, and pass.
check_outside_programs() {
  local callee theirs ours
  for callee in $T_CALLEES; do
    [[ " $T_PROGRAMS " != *" $callee "* ]] || continue
    theirs=$(cd "$T_DIR" && mpi_library_of "$(type -P "$callee")")
    [[ $theirs ]] || continue
    ours=$(mpi_library_of "${FOUND_PROGRAM[$T_MPI]}")
    [[ $ours && $ours != "$theirs" ]] || continue
    PROBLEM="$callee needs $theirs, and this build's MPI is $T_MPI_FAMILY with $ours."
    PROBLEM+=' Choose the other with MPI= or MPICXX='
  done
}
