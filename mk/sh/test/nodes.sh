# shellcheck shell=bash disable=SC2034
# The probe's first half: which hosts answer, and which GPUs they have.
#
# Reads  $WORK/hosts  "HOST SLOTS" for each host
# Sets   $WORK/nodes  the same lines, each followed by survey.sh's "GPUS HIDDEN HOSTNAME ARCHITECTURES..."

# name_if_silent HOST: prints it, unless the launcher can start a process there.
name_if_silent() {
  local stem=$WORK/host-$1
  stop_on_signal
  echo "$1" >"$stem.places"
  launch "$stem" "$stem.log" $((PROBE_TIMEOUT / 4)) true || echo "$1"
}

# Some launchers start nothing while one host is down, and do not say which. Tries each alone, 32 at a time.
silent_hosts() {
  local host _ count=0
  stop_on_signal
  while read -r host _; do
    (name_if_silent "$host") &
    ((++count % 32)) || wait
  done <"$WORK/hosts"
  wait
}

# Open MPI 4 places ranks in order only if this machine is listed under its own name, not an address or an alias.
use_own_name() {
  local host slots address own_addresses
  own_addresses=" $(hostname -I 2>/dev/null) "
  while read -r host slots; do
    read -r address _ < <(getent ahostsv4 "$host")
    [[ $address && ($address == 127.* || $own_addresses == *" $address "*) ]] && host=$HOSTNAME
    echo "$host:$slots"
  done <"$WORK/hosts" >"$WORK/renamed"
  bash "$HERE/hosts.sh" "$WORK/renamed" >"$WORK/hosts" # Adds up the slots of what are now one host.
}

# One rank a host will do, but where Slurm gives GPUs to tasks, only a step with all of a node's tasks sees them all.
survey_places() {
  awk -v every_slot="${SLURM_GPUS_PER_TASK:-}" '{ for (n = every_slot ? $2 : 1; n > 0; n--) print $1 }' "$WORK/hosts"
}

# survey_cluster LOG
survey_cluster() {
  [[ $LAUNCHER_KIND != openmpi ]] || use_own_name
  survey_places >"$WORK/survey.places"
  launch "$WORK/survey" "$1" "$PROBE_TIMEOUT" "bash $(printf %q "$HERE/survey.sh")" && return
  grep -q ' blind$' "$WORK/survey.events" && return 1 # REASON already names the host.
  silent_hosts >"$WORK/silent" &
  wait $!
  [[ ! -s $WORK/silent ]] || REASON="$LAUNCHER can start nothing on $(sort -V "$WORK/silent" | paste -s -d ' ' -)"
  return 1
}

# survey_here LOG
survey_here() {
  echo "$HOSTNAME" >"$WORK/survey.places"
  REASON="the GPU driver of $HOSTNAME does not answer"
  limited "$PROBE_TIMEOUT" "$1" env -u CUDA_MK_RANK bash "$HERE/survey.sh"
}

# match_answers LOG: prints each line of $WORK/hosts with that host's answer, and fails if one has none.
# A host may not call itself what the list calls it, so the answers are matched by rank.
match_answers() {
  awk 'FILENAME == ARGV[1] { host_of[FNR - 1] = $1 }
    FILENAME == ARGV[2] && sub(/.*survey /, "") { rank = $1; sub(/[^ ]* /, ""); answer[host_of[rank]] = $0 }
    FILENAME == ARGV[3] { if (!($1 in answer)) exit 1; print $0, answer[$1] }' \
    "$WORK/survey.places" "$1" "$WORK/hosts"
}

# Hosts that are alike share a line, so the odd one stands out among a thousand.
list_nodes() {
  awk '{
      what = $3 ? $3 " GPU" ($3 > 1 ? "s" : "") "," : "no GPU"
      for (i = 6; i <= NF; i++) what = what " " $i
      if (!(what in hosts)) order[++kinds] = what
      same_name = index($1 ".", $5 ".") == 1 || index($5, $1 ".") == 1
      hosts[what] = hosts[what] " " $1 (same_name ? "" : " (" $5 ")")
    }
    END { for (i = 1; i <= kinds; i++) print "HOST " hosts[order[i]] ": " order[i] }' "$WORK/nodes" | fold -s -w 120
}

# survey LOG: on failure, sets REASON.
survey() {
  if [[ $ON_CLUSTER ]]; then survey_cluster "$1"; else survey_here "$1"; fi || return
  if ! match_answers "$1" >"$WORK/nodes"; then
    REASON="$LAUNCHER does not tell its ranks their numbers. Name Open MPI's, MPICH's or Slurm's in MPIEXEC"
    return 1
  fi
  list_nodes
}
