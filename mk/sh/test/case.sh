# shellcheck shell=bash disable=SC2034
# Runs one test and decides its verdict.
#
# Sets  VERDICT, REASON  PASS, FAIL or SKIP, and why
#       LOG, TOOK        the file of its output, and its seconds
#       $WORK/gpus-used  "HOST GPUS" for each host of each test that ran GPU code

# read_clock: sets NOW, in hundredths of a second. bash 4.2 has no finer clock of its own than seconds.
read_clock() {
  local _
  read -r NOW _ </proc/uptime
  NOW=$((10#${NOW/./}))
}

# verdict WORD [REASON]
verdict() {
  VERDICT=$1 REASON=${2:-}
}

# hosts_lacking_gpus: those that have too few for the loaded test.
hosts_lacking_gpus() {
  awk -v least="$T_GPUS" '$3 < least { print $1 }' "$WORK/nodes" | paste -s -d ' ' -
}

# gpu_shortage: such as "no GPU on node1 node2".
gpu_shortage() {
  local what='no GPU' where='this machine'
  ((T_GPUS < 2)) || what="fewer than $T_GPUS GPUs"
  [[ -z $ON_CLUSTER ]] || where=$(hosts_lacking_gpus)
  echo "$what on $where"
}

# prepare STEM: finds the loaded test its hosts and its launcher. Fails, with a verdict, where it cannot run.
prepare() {
  if [[ $T_SKIP ]]; then
    verdict SKIP "$T_SKIP"
    ((T_GPUS == 0)) || : >"$WORK/gpu-test-unbuilt"
    return 1
  fi
  needs_hosts || return 0

  place "${T_RANKS:-1}" "$T_GPUS" >"$1.places"
  if [[ ! -s $1.places && -z ${FOUND_PROBLEM[hosts]:-} ]]; then
    verdict SKIP "$(gpu_shortage)"
    if ((OPT_REQUIRE_GPU)); then verdict FAIL "$REASON, and REQUIRE_GPU is on (REQUIRE_GPU=0 skips instead)"; fi
    # Only a hint, since a program may reach a GPU in ways that make cannot see, such as dlopen.
    if [[ $T_LACKS_CUDA && -z $T_GPUS_GIVEN ]]; then
      REASON+=". It links no CUDA: if it needs no GPU, set $T_NAME.GPUS = 0"
    fi
    return 1
  elif ! choose_launcher; then
    cp "$PROBLEM_LOG" "$LOG"
    verdict FAIL "not run: $PROBLEM"
    return 1
  fi
}

# run_here COMMAND: sets REASON and returns 0, 1 or 77, as launch does.
run_here() {
  local status
  limited "$T_TIMEOUT" "$LOG" bash -c "$1"
  status=$?
  if overflowed "$LOG"; then return 1; fi
  if ((status == 0 || status == 77)); then return "$status"; fi

  # The status cannot tell a timeout, since a test may exit with the same one.
  read_clock
  if ((NOW - START >= T_TIMEOUT * 100)); then REASON="timed out after $T_TIMEOUT s"; else REASON=$(fate "$status"); fi
  return 1
}

# execute STEM: runs the loaded test, through the launcher if it has ranks or needs another host's GPU.
execute() {
  local command
  command=$(test_command "$T_TIMEOUT")
  [[ ${OPT_V:-0} == 0 ]] || echo "$command" >&2
  if [[ $T_RANKS || ($ON_CLUSTER && $T_GPUS != 0) ]]; then
    launch "$1" "$LOG" "$T_TIMEOUT" "$command"
  else
    run_here "$command"
  fi
}

# plain_text LOG: as it looks on a terminal, and without the tags that a launcher may put before each rank's lines.
plain_text() {
  local colour='\x1b\[[0-9;]*m' rank_tag='\[[0-9,]+\](<std(out|err)>:)? ?'
  LC_ALL=C sed -E "s/\r$//; s/$colour//g; s/^($rank_tag)+//" "$1"
}

has_expected_line() {
  grep -aqE -e "$T_EXPECT" "$LOG" || plain_text "$LOG" | grep -aqE -e "$T_EXPECT"
}

# judge STATUS: an exit status of 0 is not yet a pass, nor 77 a skip.
judge() {
  local line
  if (($1 == 77)); then
    line=$(last_lines "$LOG" | tail -n 1 | cut -c -300)
    verdict SKIP "${line:-it exited with status 77}"
    if ((T_GPUS > 0 && OPT_REQUIRE_GPU)); then verdict FAIL "REQUIRE_GPU is on, and it skipped itself: $REASON"; fi
  elif (($1 != 0)); then
    line=$(last_lines "$LOG" | grep -a -m 1 '^ERROR' | cut -c -300)
    verdict FAIL "$REASON${line:+. $line}"
  elif [[ $T_EXPECT ]] && ! has_expected_line; then
    verdict FAIL "no line of its output matches: $T_EXPECT"
  elif [[ $T_RANKS == gpus && $OPT_REQUIRE_GPU == 1 && $(hosts_lacking_gpus) ]]; then
    verdict FAIL "it passed elsewhere, but there is $(gpu_shortage), and REQUIRE_GPU is on"
  else
    verdict PASS
  fi
}

# note_gpus_used PLACES: each rank is taken to use another of its host's GPUs.
note_gpus_used() {
  uniq -c "$1" | awk -v least="$T_GPUS" '{ print $2, ($1 > least ? $1 : least) }' >>"$WORK/gpus-used"
}

# run_case INDEX: leaves $WORK/INDEX.xml and .verdict for the summary, since it may run in a subshell.
run_case() {
  local stem=$WORK/$1 status
  load_test "$1"
  LOG=$RESULTS/${T_ID//\//+}.log
  : >"$LOG"
  read_clock
  START=$NOW
  if prepare "$stem"; then
    execute "$stem"
    status=$?
    judge "$status"
    if ((T_GPUS > 0 && status != 77)); then note_gpus_used "$stem.places"; fi
  fi
  read_clock
  printf -v TOOK %d.%02d $(((NOW - START) / 100)) $(((NOW - START) % 100))
  junit_case >"$stem.xml" && echo "$VERDICT" >"$stem.verdict"
  report_case
}
