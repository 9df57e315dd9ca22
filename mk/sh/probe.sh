#!/usr/bin/env bash
# probe.sh: runs one script of probe/, prints its answer for probe.mk, and keeps it until a watched file changes.
# Usage: probe.sh FOLDER SCRIPT QUESTION      QUESTION is shell assignments; with an empty FOLDER nothing is kept
#
# A probe reads the question's variables, and speaks through: answer, say, problem, watch and do_not_keep.
set -u
shopt -s nullglob extglob
scripts=${0%/*}
# shellcheck source-path=SCRIPTDIR
source "$scripts/lib.sh"
source "$scripts/inputs.sh"

probes=$1 script=$2 question=$3
bound='' watched=() keep=yes
readonly not_kept=3 # the status of an answer that holds for this run alone

# problem TEXT: the build cannot work. This is never kept, since the person is about to change something.
problem() {
  answer mk.problem "$1"
  exit "$not_kept"
}

# do_not_keep: for an answer that no file's change would show to be out of date.
do_not_keep() {
  keep=no
}

# watch FILE...: the answer holds until one of them changes.
watch() {
  watched+=("$@")
}

# A folder changes when a program is installed in it. The project's own changes with every build, and so is left out.
watch_path() {
  local folder folders
  IFS=: read -ra folders <<<"$PATH"
  for folder in "${folders[@]}"; do [[ $folder != /* || $folder == "$PWD" ]] || watch "$folder"; done
}

# is_bound VARIABLE: it was typed or configured, not merely inherited, so it must work or be an error.
is_bound() {
  [[ " $bound " == *" $1 "* ]]
}

# is_system_folder FOLDER: the loader and the compiler look there anyway.
is_system_folder() {
  [[ ${1%/} == ?(/usr)/@(lib|lib64|include)?(/*-linux-gnu) ]]
}

# rpath FOLDER: the flag that lets a program find libraries there, unless it needs none or must not have one.
rpath() {
  is_system_folder "$1" || [[ $1 == */stubs ]] || quoted "-Wl,-rpath,$1"
}

# Runs the probe, and notes the state of what it watched, and of the probes themselves.
ask() {
  eval "$question"
  unset NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS
  export LC_ALL=C
  # shellcheck source=/dev/null
  source "$scripts/probe/$script.sh"
  [[ $probes && $keep == yes ]] || exit "$not_kept"
  [[ $scripts == /* ]] || scripts=$PWD/$scripts
  printf '%s\n' "$scripts"/probe/*.sh ${watched[@]+"${watched[@]}"} | record_inputs "$probes" "$kept" ||
    exit "$not_kept"
}

# Of several SUBDIRS with the same question, one asks and the others wait for its answer.
wait_for_turn() {
  local asker
  until (set -C && echo $$ >"$hidden.turn") 2>/dev/null; do
    sleep 0.02
    { read -r asker <"$hidden.turn" && kill -0 "$asker"; } 2>/dev/null || break
  done
  trap 'rm -f "$hidden.turn"' EXIT
}

if [[ $probes ]]; then
  key=$(cksum <<<"$question")
  kept=$probes/$script.${key%% *}
  beside "$kept"
  wait_for_turn
  if [[ -f $hidden.cmd && $(<"$hidden.cmd") == "$question" ]]; then
    cat "$kept" && exit
  fi
fi

reply=$(ask)
case $? in
  0) echo "$reply" >"$kept" && printf '%s\n' "$question" >"$hidden.cmd" ;;
  "$not_kept") ;;
  *) answer mk.problem "the probe $scripts/probe/$script.sh failed; its message is above." ;;
esac
echo "$reply"
