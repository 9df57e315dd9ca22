# shellcheck shell=bash disable=SC2034
# What every step of the runner works with: a scratch folder, commands that are kept within limits, and their logs.
#
# Sets  WORK  the scratch folder

# In bytes: the most that a log may hold, and how much of it junit.xml takes.
readonly LOG_LIMIT=$((2 << 30))
readonly SHORT_LOG=$((16 << 10))

# stop_on_signal: this shell then ends its jobs, and waits for them, before it goes.
# Whatever is slow must run in the background and be waited for: only then does bash act on a signal at once.
stop_on_signal() {
  trap 'trap "" INT QUIT TERM HUP; kill $(jobs -p) 2>/dev/null; wait; exit 130' INT QUIT TERM HUP
}

# open_work: the folder's name is new, so a host that sees it sees this very build.
open_work() {
  WORK=$(mktemp -d "$(realpath -s "$OPT_OUT")/work-XXXXXX") || exit 2
  trap 'rm -rf "$WORK"' EXIT
  stop_on_signal
}

# limited SECONDS LOG COMMAND...: returns as timeout does.
limited() {
  bash "$HERE/limit.sh" "$1" "$LOG_LIMIT" "${@:3}" >"$2" 2>&1 &
  wait $!
}

# read_if_short LOG: sets LOG_TEXT, and fails if the log has more, or a NUL.
# Most logs are short, and bash reads one sooner than any program starts.
read_if_short() {
  ! IFS='' LC_ALL=C read -r -d '' -n "$SHORT_LOG" LOG_TEXT <"$1"
}

# overflowed LOG: true if output was lost, which no verdict but FAIL can rest on. Sets REASON, and frees the disk.
overflowed() {
  if read_if_short "$1" || (($(stat -c %s "$1") < LOG_LIMIT)); then return 1; fi
  truncate --size='<1M' "$1"
  REASON="its output reached the limit of $((LOG_LIMIT >> 30)) GiB. The log keeps the first MiB"
}

# last_lines LOG: without blank ones, rules or control characters.
last_lines() {
  tail -c 4000 "$1" | tr -d '\000-\010\013-\037\177' | LC_ALL=C sed '/^[-= ]*$/d' | tail -n 25
}

# excerpt LOG: its last lines, set off as a quotation.
excerpt() {
  last_lines "$1" | LC_ALL=C sed 's/^/    | /'
}
