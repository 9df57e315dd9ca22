# shellcheck shell=bash
# inputs.sh: remembers the state of the files that an output was made from. Sourced.
#
# Make compares times, and so misses a file that is replaced by an older one. It is also slow to read the thousand
# headers of a Thrust file for each object. So each output has a list of signatures, and FOLDER/inputs holds
# everybody's: one look at each distinct file in that tells whether anything at all has changed.

# signatures [FILE]: for FILE and each path on standard input that exists, "ctime mtime size path".
signatures() {
  LC_ALL=C xargs -r -d '\n' stat -L -c '%.9Z %.9Y %s %n' -- "$@" 2>/dev/null || true
}

# record_inputs FOLDER OUTPUT [STARTED]: notes the files on standard input.
# One that changed after the file STARTED was written gets a signature that nothing will match.
record_inputs() {
  local hidden
  beside "$2"
  signatures "${@:3}" | LC_ALL=C awk -v timed="${3:+yes}" -v own="$hidden.inputs" -v all="$1/inputs" '
    # Other steps append too. One write a line keeps the lines whole, and the blank one ends any torn by a full disk.
    function append(line) { print line >>all; fflush(all) }
    BEGIN { printf "" >own; append("") }
    timed && NR == 1 { started = $1; next }
    timed && $1 "" > started "" { sub(/^[^ ]*/, "changing") }
    { print >own; append($0) }'
}

# changed_inputs FOLDER: the recorded signatures that no longer hold.
# shellcheck disable=SC2016 # the dollars are awk's
changed_inputs() {
  local paths='NF && !seen[$0]++ { sub(/^[^ ]* [^ ]* [^ ]* /, ""); print }'
  local outdated='{ now[$0] } END { while ((getline <all) > 0) if (NF && !($0 in now) && !seen[$0]++) print }'
  awk "$paths" "$1/inputs" | signatures | awk -v all="$1/inputs" "$outdated"
}

# compact_inputs FOLDER CHANGED: drops those signatures, and the repeats that the last build appended.
compact_inputs() {
  awk 'NR == FNR { seen[$0] = 1; next } NF && !seen[$0]++' - "$1/inputs" <<<"$2" >"$1/inputs.$$" &&
    mv -f "$1/inputs.$$" "$1/inputs" && : >"$1/compacted"
}
