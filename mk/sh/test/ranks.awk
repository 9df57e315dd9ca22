# Judges a launch from what rank.sh reported. Prints why it failed, and exits 0, 1 or 77 as a test does.
#
# Usage: awk -v status=LAUNCHER_STATUS -v limit=SECONDS -f ranks.awk PLACES EVENTS
#
# PLACES has the host of each rank, and EVENTS has lines of "RANK HOST EVENT [DETAIL]".

# Adds a rank to the group of those with the same fate. The first four are named.
function blame(rank, fate) {
  if (!(fate in size)) fates[++groups] = fate
  if (++size[fate] <= 4) names[fate] = names[fate] (size[fate] > 1 ? ", " : "") "rank " rank " on " host[rank]
}

function describe(fate) {
  return names[fate] (size[fate] > 4 ? " and " size[fate] - 4 " more" : "") " " fate
}

# The smallest group comes first: the culprit is more likely one rank than all the others.
function describe_all(    i, least, others) {
  for (least = i = 1; i <= groups; i++) if (size[fates[i]] < size[fates[least]]) least = i
  for (i = 1; i <= groups; i++) if (i != least) others = others "; " describe(fates[i])
  return describe(fates[least]) others
}

# Where no rank owned up to a failure, or time ran out: those that left early, fell silent or skipped alone.
function blame_the_odd(    rank, left_early) {
  # A launcher ends the job when a rank leaves early, and then it is that rank's fault.
  left_early = !late && status != 0 && passes && passes <= ranks - passes - skips
  for (rank = 0; left_early && rank < ranks; rank++)
    if (rank in passed) blame(rank, "exited 0 while others still ran (no MPI_Finalize?)")
  for (rank = 0; rank < ranks; rank++) {
    if (passes + skips < ranks && !(rank in ended)) blame(rank, "did not report")
    if (skips < ranks && rank in skipped) blame(rank, "skipped, though others did not")
  }
}

function fail(why) {
  print why
  exit 1
}

NR == FNR { host[ranks++] = $1; next }

{
  event = $3
  detail = $0
  sub(/^[^ ]+ [^ ]+ [^ ]+ ?/, "", detail)
}

event == "start" { started++; host[$1] = $2; next }
event == "blind" { if (!blind[$2]++) blind_hosts = blind_hosts (blind_hosts ? ", " : "") $2; next }
event == "abort" { if (aborter == "") aborter = $1; next }

{ ended[$1] = 1 }
event == "pass" { passed[$1] = 1; passes++ }
event == "skip" { skipped[$1] = 1; skips++ }
event == "timeout" { late = 1; blame($1, "still " detail) }
# Once one rank has failed, the launcher kills the rest: they are not to blame.
event == "fail" && detail ~ /SIG(KILL|TERM)$/ && (groups || aborter != "") { next }
event == "fail" { blame($1, detail) }

END {
  if (blind_hosts) fail(blind_hosts " cannot see the build folder or mk/. Put the project on a shared file system.")
  if (groups && !late) fail(describe_all())
  if (aborter != "") fail("rank " aborter " on " host[aborter] " aborted the job")
  if (started > ranks) fail("the launcher started " started " ranks, not " ranks)

  late = late || status == 124 # The launcher itself ran out of time.
  if (!started) fail(late ? "no rank started within " limit " s" : "the launcher started no rank (status " status ")")
  if (!late && status == 0 && started < ranks) fail("the launcher started only " started " of " ranks " ranks")

  blame_the_odd()
  if (late) fail("timed out after " limit " s" (groups ? ": " describe_all() : ""))
  if (groups) fail(describe_all())
  if (status != 0) fail("every rank ended, but the launcher exited with status " status)
  exit skips ? 77 : 0
}
