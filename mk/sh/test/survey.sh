#!/usr/bin/env bash
# Describes the host that it runs on, in one line: survey RANK GPUS HIDDEN HOSTNAME ARCHITECTURES...
# HIDDEN counts GPUs that are installed but not shown to this process: another job's, or lost by the driver.
#
# Usage: survey.sh
shopt -s nullglob
mapfile -t gpus < <(bash "${0%/*}/../gpus.sh" | sed 's/^/sm_/')

# A GPU whose driver is broken is still a GPU: its tests must run and fail, not be skipped.
# A job that was given no GPU sees these files too, but may not open them.
if ((${#gpus[@]} == 0)); then
  for device in /dev/nvidia[0-9]*; do
    if (: <"$device") 2>/dev/null; then gpus+=(unreadable); fi
  done
fi
files=(/proc/driver/nvidia/gpus/*)
installed=$((${#files[@]} > ${#gpus[@]} ? ${#files[@]} : ${#gpus[@]}))

# nvidia-smi ignores this list. CUDA reads it up to the first entry that names no GPU.
if [[ -v CUDA_VISIBLE_DEVICES ]]; then
  visible=()
  for entry in ${CUDA_VISIBLE_DEVICES//,/ }; do
    case $entry in
      GPU-* | MIG-*) entry=${#visible[@]} ;; # A UUID is taken for the next GPU.
      *[!0-9]*) break ;;
    esac
    [[ ${gpus[10#$entry]} ]] || break
    visible+=("${gpus[10#$entry]}")
  done
  gpus=("${visible[@]}")
fi

kinds=$(printf '%s\n' "${gpus[@]}" | sort -u | paste -s -d ' ' -)
echo "survey ${CUDA_MK_RANK:-0} ${#gpus[@]} $((installed - ${#gpus[@]})) $HOSTNAME $kinds"
