#!/usr/bin/env bash
# report-once.sh: fails with a message, which only the first of several SUBDIRS prints.
# Usage: report-once.sh PROBES_FOLDER MESSAGE      with \n between its lines
set -u
source "${0%/*}/lib.sh"
source "${0%/*}/folder.sh"

# Only one mkdir of a name can succeed.
if [[ -d $1 ]] && identify "$CUDA_MK_OWNER"; then
  said=$(cksum <<<"$process $2")
  mkdir "$1/.said.${said%% *}" 2>/dev/null || exit 1
fi
fail "${2//\\n/$'\n'}"
