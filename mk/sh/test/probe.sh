# shellcheck shell=bash disable=SC2034
# Learns, before any test runs, which hosts there are, and which launcher joins them into one MPI world.
#
# Sets  ON_CLUSTER       not empty with a hostfile, or in a scheduler's job
#       OPT_REQUIRE_GPU  its default, which is on for a cluster
source "$HERE/nodes.sh"
source "$HERE/world.sh"

# What was found for the key "hosts", and for each MPI: a launcher, or a problem and the log that shows it.
declare -A FOUND_LAUNCHER=() FOUND_PROBLEM=() FOUND_LOG=() FOUND_PROGRAM=()

# keep_launcher KEY: the present one.
keep_launcher() {
  FOUND_LAUNCHER[$1]="${LAUNCHER_KIND:-} ${LAUNCHER:-}" FOUND_PROBLEM[$1]=''
}

# keep_problem KEY LOG TEXT
keep_problem() {
  FOUND_LOG[$1]=$2 FOUND_PROBLEM[$1]=$3
}

find_hosts() {
  bash "$HERE/hosts.sh" "$OPT_HOSTFILE" >"$WORK/hosts" || exit 2
  ON_CLUSTER=1
  if [[ ! -s $WORK/hosts ]]; then
    ON_CLUSTER=''
    echo "$HOSTNAME 1" >"$WORK/hosts"
  fi
  OPT_REQUIRE_GPU=${OPT_REQUIRE_GPU:-${ON_CLUSTER:-0}}
}

# The survey needs no MPI, so any launcher serves, even that of another project in SUBDIRS.
survey_with_any_launcher() {
  local index log=$RESULTS/probe-hosts.log
  if [[ $ON_CLUSTER ]]; then
    for index in "${!PLAN[@]}"; do
      load_test "$index"
      [[ -z $T_OWN_MPIEXEC ]] || break
    done
    use_launcher "$(T_MPI_FAMILY='' launchers | sed -n 1p)"
  fi
  keep_launcher hosts
  T_THREADS='' survey "$log" && return
  keep_problem hosts "$log" "$REASON"
  : >"$WORK/nodes"
  return 1
}

# choose_probe_timeout SECONDS: as long as a test with that limit would wait, within bounds that grow with the cluster.
choose_probe_timeout() {
  local shortest=10 longest=$((30 + $(wc -l <"$WORK/hosts") / 10))
  PROBE_TIMEOUT=$1
  ((PROBE_TIMEOUT >= shortest)) || PROBE_TIMEOUT=$shortest
  ((PROBE_TIMEOUT <= longest)) || PROBE_TIMEOUT=$longest
}

# probe INDEX...: whatever these tests need to know.
probe() {
  local index wanted=() patience=0
  find_hosts
  : >"$WORK/nodes"
  for index; do
    load_test "$index"
    if [[ $T_SKIP ]] || ! needs_hosts; then continue; fi
    wanted+=("$index")
    ((patience >= T_TIMEOUT)) || patience=$T_TIMEOUT
  done
  ((${#wanted[@]} > 0)) || return 0

  choose_probe_timeout "$patience"
  survey_with_any_launcher || return 0
  for index in "${wanted[@]}"; do
    load_test "$index"
    [[ -z $T_RANKS || $T_MPI_MISSING ]] || T_THREADS='' prove_world "$index"
  done
}

# choose_launcher: sets LAUNCHER for the loaded test, or else fails and sets PROBLEM and PROBLEM_LOG.
choose_launcher() {
  local key=hosts
  [[ -z $T_RANKS || ${FOUND_PROBLEM[hosts]:-} ]] || key=$T_MPI
  PROBLEM=${FOUND_PROBLEM[$key]:-} PROBLEM_LOG=${FOUND_LOG[$key]:-/dev/null}
  if [[ $T_RANKS && -z $PROBLEM ]]; then
    if [[ $T_MPI_MISSING ]]; then PROBLEM=$T_MPI_MISSING; else check_outside_programs; fi
  fi
  [[ -z $PROBLEM ]] && read -r LAUNCHER_KIND LAUNCHER <<<"${FOUND_LAUNCHER[$key]}"
}
