# shellcheck shell=bash disable=SC2034
# Starts a command's ranks on their hosts, each under rank.sh, and gathers what became of them.
#
# Reads  $WORK/nodes  "HOST SLOTS GPUS ..." for each host, from the probe
#        LAUNCHER     as launchers.sh sets it
source "${BASH_SOURCE[0]%/*}/launchers.sh"

# Begins each of rank.sh's reports. They travel in the ranks' output, the one channel that every launcher has.
readonly REPORT_MARK='@cuda.mk-rank '

# A host that lacks the build folder cannot read rank.sh either, so this much travels with the command.
# Usage: bash -c "$ENTER_RANK" WORK RANK.SH MARK SECONDS COMMAND
# shellcheck disable=SC2016 # The rank's shell expands these.
readonly ENTER_RANK='[[ -d $0 && -r $1 ]] && exec bash "$@"; echo "$2- $HOSTNAME blind" >&2; exit 1'

# place RANKS GPUS: prints the host of each rank, among those that have so many GPUs.
place() {
  awk -v ranks="$1" -v least_gpus="$2" -f "$HERE/place.awk" "$WORK/nodes"
}

# events_in LOG: prints "RANK HOST EVENT" for each report, and for Open MPI's and MPICH's own word of an MPI_Abort.
events_in() {
  LC_ALL=C sed -n \
    -e "s/.*$REPORT_MARK//p" \
    -e 's/.*MPI_ABORT was invoked on rank \([0-9]*\).*/\1 - abort/p' \
    -e 's/^Abort([0-9]*) on node \([0-9]*\).*/\1 - abort/p' "$1"
}

# remove_reports LOG: so that EXPECT cannot match them. A line that one of them cut is joined again.
remove_reports() {
  LC_ALL=C sed -i "
    :again
    /$REPORT_MARK/ {
      # Take the next line, and drop the report with the line end between them.
      \$!N
      s/${REPORT_MARK}[ -~]*\n//
      t again
      # Here the report is the last thing in the log.
      /^$REPORT_MARK/d
      s/$REPORT_MARK.*//
    }" "$1"
}

# launch STEM LOG SECONDS COMMAND: runs a bash command on each host in STEM.places, and leaves STEM.events.
# Sets REASON, and returns 0, 1 or 77 as a test does.
launch() {
  # With +x the ranks still inherit the person's own variables of these names.
  local +x places=$1.places events=$1.events log=$2 seconds=$3 command=$4 status whole=yes
  launcher_command "$places"
  # Hydra would stop at a host that lacks this folder, before the host could say so.
  [[ $LAUNCHER_KIND != hydra ]] || LAUNCH+=(-wdir /)
  LAUNCH+=(bash -c "$ENTER_RANK" "$WORK" "$HERE/rank.sh" "$REPORT_MARK" "$seconds" "$command")

  # Each rank keeps its own time. The launcher gets longer, so that their reports arrive.
  limited $((seconds + 5)) "$log" "${LAUNCH[@]}"
  status=$?
  if overflowed "$log"; then whole=''; fi
  events_in "$log" >"$events"
  remove_reports "$log"
  [[ $whole ]] && REASON=$(awk -v status="$status" -v limit="$seconds" -f "$HERE/ranks.awk" "$places" "$events")
}
