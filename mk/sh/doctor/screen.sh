# shellcheck shell=bash disable=SC2154 # doctor.mk sets these
# screen.sh: how the doctor speaks, and tries things. Sourced by doctor.sh.

troubles=()

# row TITLE TEXT: further lines of TEXT stand under the first.
row() {
  printf '%-15s%s\n' "$1" "${2//$'\n'/$'\n'               }"
}

# trouble TEXT: a problem, which is shown below the rows.
trouble() {
  troubles+=("$1")
}

# Fails if there was any.
conclude() {
  local text
  for text in "${troubles[@]}"; do echo && row PROBLEM "$text"; done
  ((${#troubles[@]} == 0)) && printf '\nNo problem found.\n'
}

# asked VARIABLE: its value before the probes replaced it with their choice.
asked() (
  unset "$1"
  eval "$mpi_question $compilers_question $toolkit_question"
  echo "${!1}"
)

# is_inherited VARIABLE: it came from the environment, and no setting of the project's, such as all.SMS, replaced it.
is_inherited() {
  case $1 in
    CUDA_HOME | CUDAHOSTCXX | NVCC_CCBIN) true ;;
    MPIEXEC) [[ $mpiexec_inherited ]] ;;
    *) [[ " $inherited" == *" $1="* && " $(asked bound) " != *" $1 "* ]] ;;
  esac
}

# origin_of VARIABLE|PLACE
origin_of() {
  if [[ $1 == PATH ]]; then
    echo "found on PATH"
  elif [[ $1 == "the "* ]]; then
    echo "found in $1"
  elif [[ " $MAKEOVERRIDES" == *" $1="* ]]; then
    echo "$1 on the command line"
  elif is_inherited "$1"; then
    echo "$1 in the environment"
  else
    echo "$1 in the Makefile or cuda.config.mk"
  fi
}

# attempt COMMAND: runs it with a time limit, and sets `said` to what it printed.
attempt() {
  said=$(timeout -k 5 120 bash -c "$1" 2>&1 </dev/null)
}

# gist: the first error in `said`, or its start.
gist() {
  grep -m 1 -iE 'error|fatal|cannot|undefined' <<<"$said" || grep -m 1 '[[:alpha:]]' <<<"$said" || echo "no message"
}
