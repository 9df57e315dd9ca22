# shellcheck shell=bash disable=SC2034,SC2154 # the scripts of a probe share their variables
# toolkit.sh: where CUDA toolkits are installed, and what one of them holds.

# usual_places: one folder a line: conda's, the installers' with the newest first, and pip's.
usual_places() {
  local folder
  if [[ $CUDA_SEARCH_PATH ]]; then
    tr : '\n' <<<"$CUDA_SEARCH_PATH"
    return
  fi
  printf '%s\n' "$CONDA_PREFIX" /usr/local/cuda /opt/cuda
  printf '%s\n' /usr/local/cuda-* /opt/cuda-* /opt/nvidia/hpc_sdk/*/*/cuda/[0-9]* | sort -Vr
  python3 -c 'import sys; print("\n".join(sys.path[1:]))' 2>/dev/null |
    while IFS= read -r folder; do printf '%s\n' "$folder"/nvidia/cu[0-9]*; done
}

# find_nvcc PLACE: sets `nvcc` from a folder, a file or a name. Links are followed: nvcc finds its files beside itself.
find_nvcc() {
  local program
  if [[ $1 == */* && -d $1 ]]; then
    find_program "$1/bin/nvcc" || find_program "$1/nvcc" || find_program "$1/compilers/bin/nvcc" || return
  else
    find_program "$1" || return
  fi
  nvcc=$(realpath "$program") && [[ ${nvcc##*/} != ccache ]]
}

# load_toolkit: sets `version`, `year`, `help`, a first guess at `root`, and `known`: what this `nvcc` can build.
load_toolkit() {
  local about sm="'sm_[0-9]+[af]?'"
  about=$("$nvcc" --version 2>/dev/null)
  [[ $about =~ 2005-([0-9]{4}).*release\ ([0-9]+\.[0-9]+) ]] || return
  year=${BASH_REMATCH[1]} version=${BASH_REMATCH[2]} root=${nvcc%/*/*}

  # Unlike --list-gpu-code, the help is in every release, and has 90a.
  help=$("$nvcc" --help)
  [[ $help =~ ($sm,[[:space:]]*)+$sm\. ]] || return
  known=${BASH_REMATCH[0]//sm_/}
  known=$(sorted "${known//[\',.]/ }")
}

# choose_target: sets `target_flags`. A cross build takes its headers and libraries from another folder of targets/.
# CUDA 13 has sbsa for all of Arm.
choose_target() {
  local name
  target_flags=()
  [[ $cross ]] || return 0
  watch "$root/targets"
  for name in "$TARGET_ARCH" "${TARGET_ARCH/aarch64/sbsa}"; do
    [[ -d $root/targets/$name-linux ]] && target_flags=(-target-dir "$name-linux") && return
  done
  return 1
}

# profile_folders NAME...: the existing folders that nvcc's profile gave those variables, as `report` shows them.
profile_folders() {
  local name word words folders=()
  for name; do
    [[ $report =~ \#\$\ $name=([^$'\n']*) ]] || continue
    eval "words=(${BASH_REMATCH[1]})"
    for word in "${words[@]}"; do [[ ! -d ${word#-[IL]} ]] || folders+=("${word#-[IL]}"); done
  done
  ((${#folders[@]} == 0)) || realpath "${folders[@]}"
}

# read_layout: sets `root`, `includes`, `libraries`, `layout_flags`, and `home` to the real nvcc's folder. Only nvcc
# knows them for every layout, and the nvcc that was found may be a script that runs the real one.
read_layout() {
  local math
  [[ $report =~ \#\$\ _HERE_=([^$'\n']*) ]] || return
  home=${BASH_REMATCH[1]} layout_flags=()
  mapfile -t includes < <(profile_folders INCLUDES SYSTEM_INCLUDES)
  mapfile -t libraries < <(profile_folders LIBRARIES)

  if [[ $report == *'#$ INCLUDES='* ]]; then
    [[ $home == "$root/bin" ]] || root=$(realpath "$home/..")
  else
    # Debian's toolkit is spread over the system's folders, and its profile names few of them.
    root=${home%/lib/*}
    includes=("$root/include") libraries=("$root/lib/$HOSTTYPE-linux-gnu"{/stubs,})
  fi
  # NVIDIA's wheels have lib where the profile says lib64.
  [[ ${libraries[*]} ]] || libraries=("$root/lib")
  # The HPC SDK keeps cuBLAS and its like apart.
  math=${root%/*/*}/math_libs/$version
  if [[ -d $math ]]; then
    includes+=("$math/include") libraries+=("$math/lib64") layout_flags=(-isystem "$math/include")
  fi
}

# is_whole: it has its runtime, and no other toolkit's headers stand in front of its own. Sets `why` when not.
is_whole() {
  local folder runtime=''
  for folder in "${libraries[@]}"; do [[ ! -f $folder/libcudart_static.a ]] || runtime=yes; done
  if [[ -z $runtime || ! -f ${includes[0]}/cuda_runtime.h ]]; then
    why="is CUDA $version without its runtime (cuda_runtime.h and libcudart_static.a)"
  elif [[ $report =~ \"([^\"]*)/host_config\.h\" && ! ${BASH_REMATCH[1]%/crt} -ef ${includes[0]} ]]; then
    why="is CUDA $version, but another toolkit's headers in ${BASH_REMATCH[1]%/crt} would hide its own"
  else
    return 0
  fi
  return 1
}

# Debian's nvcc takes ptxas and its like from PATH, where another toolkit's may come first. A script then guards it.
guard_tools() {
  local program guard
  [[ $probes && ! -x $home/ptxas ]] || return 0
  find_program ptxas || return 0
  [[ ! $program -ef $root/bin/ptxas ]] || return 0
  guard=$(realpath "$probes")/nvcc
  if [[ ! -x $guard ]]; then
    # shellcheck disable=SC2016 # the expansions are that script's
    printf '#!/bin/sh\nPATH=%q:$PATH exec %q "$@"\n' "$root/bin" "$nvcc" >"$guard.$$"
    chmod +x "$guard.$$" && mv "$guard.$$" "$guard"
  fi
  trial[0]=$guard
}

# include_flags: as system headers, which draw no warnings, unless those of a toolkit in CPATH would then come first.
include_flags() {
  local folder folders option=-isystem flags=()
  IFS=: read -ra folders <<<"$CPATH"
  for folder in "${folders[@]}"; do [[ ! -f $folder/cuda_runtime.h ]] || option=-I; done
  for folder in "${includes[@]}"; do is_system_folder "$folder" || flags+=("$option" "$folder"); done
  quoted "${flags[@]}"
}

# The answers about the toolkit that was chosen.
describe_toolkit() {
  local folder search=() rpaths=() has_md=''
  for folder in "${libraries[@]}"; do
    [[ $folder == */stubs ]] || search+=("-L$folder") rpaths+=("$(rpath "$folder")")
  done
  [[ $help != *--generate-dependencies-with-compile* ]] || has_md=yes
  fingerprint "$nvcc" "$home"/{nvcc,ptxas,cicc,../nvvm/bin/cicc}
  watch "${libraries[@]}"

  answer mk.nvcc "$(quoted "${trial[0]}")"
  answer mk.nvcc-id "$id"
  answer mk.nvcc-target "$(quoted "${target_flags[@]}" "${layout_flags[@]}")"
  answer mk.nvcc-has-md "$has_md"
  answer mk.cuda-path "$root"
  answer mk.cuda-version "$version"
  answer mk.known-sms "$known"
  answer mk.cuda-includes "$(include_flags)"
  answer mk.cuda-folders "$(IFS=: && echo "${libraries[*]}")"
  answer mk.cuda-search "$(quoted "${search[@]}")"
  answer mk.cuda-rpath "${rpaths[*]}"
}
