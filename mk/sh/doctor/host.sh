# shellcheck shell=bash disable=SC2153,SC2154 # doctor.mk sets these
# host.sh: the doctor's rows about the compilers, MPI and OpenMP. Sourced by doctor.sh.

# version_of COMMAND: as in "/usr/bin/g++, version 12.2.0".
version_of() {
  local about
  about=$(eval "$1 --version" 2>/dev/null | head -n 1 | sed 's/([^)]*)//g')
  if [[ $about =~ [0-9]+\.[0-9]+\.[0-9]+ ]]; then echo "$1, version ${BASH_REMATCH[0]}"; else echo "$1"; fi
}

# default_origin VARIABLE...: that of the first one that was set.
default_origin() {
  local variable
  for variable; do [[ $(asked "$variable") ]] && origin_of "$variable" && return; done
  origin_of PATH
}

show_compilers() {
  if [[ $ccbin ]]; then
    row "Host compiler" "$(version_of "$(quoted "$ccbin")"), $std ($(origin_of "$ccbin_origin"))"
    [[ -z $compiler_note ]] || row '' "passed over: $compiler_note"
  fi
  if [[ -z $CXX ]]; then
    row "C++ compiler" "none will do; see below"
  elif [[ $CXX != "$(quoted "$ccbin")" ]]; then
    row "C++ compiler" "$(version_of "$CXX"), $std ($(default_origin CXX HOST_COMPILER))"
  fi
}

# failed TITLE NEEDED TEXT CURE: a problem only if NEEDED is not empty, or if one of SUBDIRS may need it.
failed() {
  if [[ $2$has_subdirs ]]; then
    row "$1" "failed"
    trouble "$3"$'\n'"$4"
  else
    row "$1" "$3"$'\n'"$4 This project does not need it."
  fi
}

# Two ranks on this host, started as `make test` would start them.
# shellcheck disable=SC2034 # launch.sh reads them
try_launcher() {
  local ON_CLUSTER='' T_MPIEXEC_FLAGS=$MPIEXEC_FLAGS launcher=${mpiexec_given:-$mpiexec} origin="beside the wrapper"
  [[ -z $mpiexec_given ]] || origin=$(origin_of MPIEXEC)
  if [[ -z $launcher || $cross ]]; then
    row Launcher "${launcher:-none beside the wrapper}, so no ranks ran"
    return
  fi
  # shellcheck source=/dev/null
  source "$scripts/test/launch.sh"
  use_launcher "$launcher"
  printf '%s\n' "$HOSTNAME" "$HOSTNAME" >"$folder/places"
  launcher_command "$folder/places"
  if attempt "$(quoted "${LAUNCH[@]}" "$(realpath "$folder/world")" 2)"; then
    row Launcher "$launcher ($origin): 2 ranks ran as one world"
  else
    failed Launcher "$needs_mpi$mpiexec_given" "$launcher cannot run 2 ranks of this MPI: $(gist)" \
      "Name the launcher that belongs to $mpicxx with MPIEXEC=PROGRAM."
  fi
}

try_mpi() {
  if [[ $mpi_problem ]]; then
    row MPI "none will do; see below"
    [[ $mpi_problem == "$problem" ]] || trouble "${mpi_problem//\\n/$'\n'}"
  elif [[ $MPI_MISSING ]]; then
    row MPI "${MPI_MISSING//\\n/$'\n'}"
  else
    row MPI "$MPI_FAMILY $MPI_VERSION, $mpicxx ($(default_origin MPICXX MPI))"
    [[ $CXX ]] || return 0
    if attempt "${MPI_LINKER:-$CXX} $MPI_CPPFLAGS $scripts/test/world.cpp -o $folder/world \
      $cxx_rpath $MPI_LDFLAGS $MPI_LDLIBS"; then
      try_launcher
    else
      failed '' "$needs_mpi" "a tiny MPI program does not build: $(gist)" \
        "Name an MPI that was built for this compiler with MPICXX=PROGRAM."
    fi
  fi
}

try_openmp() {
  if [[ -z $OPENMP_FLAGS ]]; then
    row OpenMP "${OPENMP_MISSING:-not tried}"
  elif [[ $cross ]]; then
    row OpenMP "$openmp_runtime: linked"
  elif attempt "$CXX $OPENMP_FLAGS $here/threads.cpp -o $folder/threads $cxx_rpath $OPENMP_LDFLAGS &&
    $folder/threads"; then
    row OpenMP "$openmp_runtime (that compiler's own): 2 threads ran"
  else
    failed OpenMP "$needs_openmp" "an OpenMP region did not get 2 threads: $(gist)" \
      "Look at OMP_THREAD_LIMIT and OMP_DYNAMIC in the environment."
  fi
}

try_intel() {
  if [[ -z $intel_cxx ]]; then
    row Intel "no icpx or icpc on PATH or in oneAPI's folder; INTEL_CXX is empty"
  elif attempt "echo 'int main() {}' | $intel_cxx -x c++ - -o $folder/intel && $folder/intel"; then
    row Intel "$(version_of "$intel_cxx"): a program built and ran"
  else
    failed Intel '' "$intel_cxx does not work: $(gist)" "Source oneAPI's setvars.sh, or type INTEL_CXX= to do without."
  fi
}
