#!/usr/bin/env bash
# open.sh: starts a build. Claims its folders, and finds the outputs whose inputs have changed.
# Usage: open.sh MAKE_PID claim|look|reclaim FOLDER...      `look` writes nothing; `reclaim` takes back a removed folder
set -u
export LC_ALL=C
source "${0%/*}/lib.sh"
source "${0%/*}/inputs.sh"
source "${0%/*}/folder.sh"

owner=$1 mode=$2
shift 2

# forget_users FOLDER SIGNATURES: names each output that was made from one of them, with that file. Its record is
# emptied, so that it stays out of date until it is made.
forget_users() {
  local match hidden described
  while IFS= read -r match; do # HIDDEN.inputs:SIGNATURE
    hidden=${match%%.inputs:*}
    described_by "$hidden"
    answer "mk.changed.$described" "${match#* * * }"
    [[ $mode == look ]] || : >"$hidden.cmd" || return
  done < <(grep -r --include='.*.inputs' -H -m 1 -xFf - "$1" <<<"$2")
}

# review FOLDER: finds what has changed, and keeps the list of signatures short.
review() {
  local changed
  [[ -s $1/inputs ]] || return 0
  changed=$(changed_inputs "$1")
  [[ -z $changed ]] || forget_users "$1" "$changed" || return
  [[ $mode != look ]] || return 0
  # A make that a running one has started must leave the list alone: the other's steps may be appending to it.
  [[ $holder_before && $holder_before == "$(<"$1/lock")" ]] && return
  [[ -z $changed && ! $1/inputs -nt $1/compacted ]] || compact_inputs "$1" "$changed"
}

# enter FOLDER: probes are shared between makes, so only the outputs are locked.
enter() {
  claim_folder "$1" && { [[ $1 == */probes ]] || lock_folder "$1" "$owner"; }
}

# The folders are reviewed side by side.
for folder; do
  holder_before=
  [[ ! -f $folder/lock ]] || read -r holder_before <"$folder/lock"
  [[ $mode != reclaim ]] || mark_folder "$folder"
  if [[ $mode != look ]] && ! refusal=$(enter "$folder"); then
    answer mk.refusal "${refusal:-cannot write to $folder. Is the disk full?}"
    exit
  fi
  review "$folder" || answer mk.refusal "cannot write to $folder. Is the disk full?" &
done
wait
