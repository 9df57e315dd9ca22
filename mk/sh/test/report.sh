# shellcheck shell=bash disable=SC2153
# Tells the results: a line as each test ends, then a summary.
source "$HERE/junit.sh"

# repeat_command: the make command that runs the loaded test again, with the settings of this command line.
repeat_command() {
  local all=" ${MAKEFLAGS:-}" settings=() setting
  # shellcheck disable=SC2162 # make puts a backslash before each space in a value.
  [[ $all != *' -- '* ]] || read -a settings <<<"${all#* -- }"
  printf 'make test'
  for setting in ${settings[@]+"${settings[@]}"}; do
    [[ $setting == ONLY=* ]] || printf ' %q' "${setting//\$\$/\$}"
  done
  printf ' ONLY=%q\n' "$T_ID"
}

show_warnings() {
  if read_if_short "$LOG" && [[ $LOG_TEXT != *WARNING* ]]; then return; fi
  grep -a -m 10 '^WARNING' "$LOG" | excerpt -
}

describe_failure() {
  echo "FAIL  $T_ID ($TOOK s): $REASON"
  excerpt "$LOG"
  echo "    log:    $LOG"
  echo "    repeat: $(repeat_command)"
}

# report_case: tells of the test that just ran.
report_case() {
  case $VERDICT in
    SKIP) echo "SKIP  $T_ID: $REASON" ;;
    PASS)
      echo "PASS  $T_ID ($TOOK s)"
      show_warnings
      ;;
    FAIL) cat <<<"$(describe_failure)" ;; # In one write, so that tests which fail together do not mix their lines.
  esac
}

# untested_gpus: a line for each host with GPUs on which no rank ran, and for each with GPUs that were hidden.
untested_gpus() {
  awk 'FILENAME == ARGV[1] { if ($2 > used[$1]) used[$1] = $2; next }
    { host = $1; first = used[host] + 0; last = $3 - 1; hidden = $4 }
    first <= last { print "Not tested: " host " GPU " first (first < last ? "-" last : "") ", where no rank ran." }
    hidden > 0 { print "Not tested: " hidden " more on " host ", installed but not shown to this job." }' \
    "$WORK/gpus-used" "$WORK/nodes"
}

# summarize: fails if any test has. So has a test that left no verdict, as on a full disk.
summarize() {
  local index verdict passed=0 skipped=0 failed=() cases=()
  for index in "${SELECTED[@]}"; do
    verdict=''
    read -r verdict <"$WORK/$index.verdict" && cases+=("$WORK/$index.xml")
    case $verdict in
      PASS) passed=$((passed + 1)) ;;
      SKIP) skipped=$((skipped + 1)) ;;
      *) load_test "$index" && failed+=("$T_ID") ;;
    esac
  done
  junit_suite "${#SELECTED[@]}" "${#failed[@]}" "$skipped" ${cases[@]+"${cases[@]}"} >"$RESULTS/junit.xml" || exit 2

  echo
  echo "Logs and junit.xml are in $RESULTS"
  : >>"$WORK/gpus-used"
  [[ -z $ON_CLUSTER ]] || untested_gpus
  if [[ ! -s $WORK/gpus-used ]]; then
    echo 'No GPU code ran.'
    if [[ $OPT_REQUIRE_GPU == 1 && -e $WORK/gpu-test-unbuilt && ${#failed[@]} == 0 ]]; then
      failed=('REQUIRE_GPU, since no GPU test was built')
    fi
  fi
  ((${#failed[@]} == 0)) || echo "Failed: ${failed[*]}"
  echo "$passed passed, ${#failed[@]} failed, $skipped skipped"
  ((${#failed[@]} == 0))
}
