#!/usr/bin/env bash
# step.sh: runs the command that step.mk wrote for one output, and records it with its inputs.
# The record is removed first and put back last, so a step that is killed at any moment is done again.
# Usage: step.sh FOLDER OUTPUT VERB SUBJECT PROJECT VERBOSITY CHANGED_INPUT
set -euo pipefail
source "${0%/*}/lib.sh"
source "${0%/*}/inputs.sh"
source "${0%/*}/files-read.sh"
source "${0%/*}/folder.sh"
source "${0%/*}/nvcc.sh"

folder=$1 output=$2 verb=$3 subject=$4 project=$5 verbosity=$6 changed=$7
beside "$output"
script=$(<"$hidden.run")
command=${script% # *}

announce() {
  case $verbosity in
    0) printf '  %-5s %s\n' "$verb" "${project:+$project: }$subject" ;;
    1) echo "$command" ;;
    2) printf '# %s: %s\n%s\n' "$output" "$(bash "${0%/*}/why.sh" "$output" "$changed")" "$command" ;;
  esac
}

require_lock() {
  holds_lock "$folder" "$CUDA_MK_OWNER" && return
  rm -f "$hidden.cmd"
  fail "another make has started to use $folder. Run one at a time, or give each its own BUILD_DIR."
}

# Compilers write to the terminal, in colour. The messages of nvcc and the linker are read first, for advice.
run_command() {
  case $verb in
    CXX | CC | AR) bash "$hidden.run" ;;
    NVCC) run_nvcc "$hidden.run" "$hidden.log" ;;
    *) bash "$hidden.run" 2>"$hidden.log" ;;
  esac
}

# Make takes a file that it has found through VPATH, or whose rule made nothing, for present.
require_source() {
  [[ $verb != @(NVCC|CXX|CC) || -e $subject ]] ||
    fail "$subject does not exist. VPATH is not searched for sources, so give each its folder in SRCS.
If a rule of yours is to generate it, that rule must write this very file."
}

require_lock
require_source
announce
rm -f "$hidden".{cmd,log} "$output" "$output.d"

# These are in the command already, where they are recorded and where ccache can see them.
unset NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS

status=0
run_command || status=$?
if ((status != 0)); then
  rm -f "$output"
  bash "${0%/*}/advise.sh" "$hidden.log" "$project"
  exit "$status"
fi
[[ ! -s $hidden.log ]] || cat "$hidden.log" >&2

require_lock
printf '%s\n##' "$script" >"$hidden.new"
files_read | record_inputs "$folder" "$output" "$hidden.run"
mv -f "$hidden.new" "$hidden.cmd"
