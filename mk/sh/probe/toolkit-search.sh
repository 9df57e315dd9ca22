# shellcheck shell=bash disable=SC2034,SC2154 # the scripts of a probe share their variables
# toolkit-search.sh: goes through the toolkits, until one can do what is wanted with some host compiler.
#
# `toolkit_note` keeps the reason why the first choice was passed over, for one line at the end.

# How far a toolkit came before it failed. A message is about the one that came furthest.
readonly not_there=0 lacks_architecture=1 lacks_part=2 lacks_compiler=3

# suits_project: what is wished for beyond SMS, unless `choosy` is empty. Sets `why` when not.
suits_project() {
  local sms unfit wishes
  [[ $choosy ]] || return 0
  if [[ $scoped_sms ]] && wishes=$(parse_sms "$scoped_sms") && ! fit_sms "$wishes" ''; then
    why="is CUDA $version, which cannot build for sm_$unfit"
  elif ! driver_can_run; then
    why="is CUDA $version, which is too new for this driver (CUDA $driver)"
  else
    return 0
  fi
  return 1
}

# examine_toolkit: of this `nvcc`. Sets `progress` and `why` when it will not do.
examine_toolkit() {
  if ! load_toolkit; then
    why="has no nvcc that runs"
  elif ! fit_sms "$wanted" "$gpus"; then
    progress=$lacks_architecture why="is CUDA $version, which cannot build for sm_$unfit"
  elif ! choose_target; then
    progress=$lacks_part why="is CUDA $version, which has no libraries for $TARGET_ARCH"
  elif choose_compiler; then
    progress=$lacks_part
    suits_project && return
  elif [[ $toolkit_fault ]]; then
    progress=$lacks_part why=$toolkit_fault
  else
    progress=$lacks_compiler why="is CUDA $version, which ${clashes[$nvcc $ccbin]:-does not suit the host compiler}"
  fi
  return 1
}

# try_toolkit ORIGIN PLACE: a failure that came further than any before sets `furthest`, and `closest` to its nvcc.
try_toolkit() {
  local why="has no nvcc" progress=$not_there
  nvcc_origin=$1
  [[ $2 != /* ]] || watch "$2"
  if find_nvcc "$2"; then
    [[ -z ${tried_toolkits[$nvcc]} ]] || return
    tried_toolkits[$nvcc]=yes
    examine_toolkit && return
  fi

  ((progress <= furthest)) || furthest=$progress closest=$nvcc
  # Most of the usual places are empty, which is no news.
  [[ $progress == "$not_there" && $1 == @(PATH|the *) ]] && return 1
  [[ $toolkit_note ]] || toolkit_note="$(called "$1" "$2") $why"
  return 1
}

# choose_toolkit: sets `nvcc`, `nvcc_origin`, `toolkit_note` and `sms`, besides what choose_compiler sets.
choose_toolkit() {
  local variable place
  local -A tried_toolkits=()
  toolkit_note='' closest='' furthest=$not_there
  for variable in NVCC CUDA_PATH; do
    is_bound "$variable" || continue
    try_toolkit "$variable" "${!variable}"
    return
  done
  for variable in NVCC CUDA_PATH CUDA_HOME; do
    [[ ${!variable} ]] && try_toolkit "$variable" "${!variable}" && return
  done
  while IFS= read -r place; do try_toolkit PATH "$place" && return; done < <(type -aP nvcc)
  for place in "$scripts"/../../.toolkit/nvidia/cu[0-9]*; do try_toolkit "the .toolkit folder" "$place" && return; done
  while IFS= read -r place; do
    [[ $place ]] && try_toolkit "the usual places" "$place" && return
  done < <(usual_places)
  return 1
}
