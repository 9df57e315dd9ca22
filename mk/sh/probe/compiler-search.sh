# shellcheck shell=bash disable=SC2034,SC2154 # the scripts of a probe share their variables
# compiler-search.sh: goes through the host compilers, until one works with the toolkit at hand.
#
# `compiler_note` keeps the reason why the first choice was passed over, for one line at the end.

# Why each real compile failed, by toolkit and compiler; empty if it passed. A clash with the C library holds for
# every compiler that has it, and so is also kept by toolkit and glibc.
declare -A clashes=()

# called ORIGIN NAME: a choice as the person would know it.
called() {
  case $1 in
    PATH | "the "*) echo "$2" ;;
    *FLAGS) echo "-ccbin=$2 in $1" ;;
    *) echo "$1=$2" ;;
  esac
}

# Whether the pair is worth a real compile. advise.sh leaves the file `doubt` when a build has failed in the
# system's headers.
in_doubt() {
  [[ $toolkit_note || $compiler_note || $allow_unsupported || -f $probes/doubt ]] || glibc_may_be_newer
}

# passes_real_compile: sets `why` when not.
passes_real_compile() {
  local pair="$nvcc $ccbin" with_libc="$nvcc $glibc" flags=()
  [[ ! -f $probes/doubt ]] || flags=(-DWITH_CXX_LIBRARY)
  if [[ ${clashes[$with_libc]} ]]; then
    clashes[$pair]=${clashes[$with_libc]}
  elif [[ ! ${clashes[$pair]+tried} ]]; then
    clashes[$pair]=$(compiles "${flags[@]}" || clash)
    [[ ${clashes[$pair]} != *"C library"* ]] || clashes[$with_libc]=${clashes[$pair]}
  fi
  why="does not work with CUDA $version, which ${clashes[$pair]}"
  [[ -z ${clashes[$pair]} ]]
}

# work_together: sets `why` when not, and `toolkit_fault` when no other compiler could help.
work_together() {
  local accepted=yes standard
  accepts || accepted=''
  if read_layout && ! is_whole; then
    toolkit_fault=$why
    return 1
  elif [[ -z $accepted ]]; then
    why="is refused by CUDA $version ($(refusal))"
    return 1
  fi
  for standard in $standards; do
    has_standard "$standard" && continue
    why="does not have $standard with CUDA $version, and STD asks for it"
    [[ $help == *"'$standard'"* ]] || toolkit_fault="is CUDA $version, which lacks the $standard that STD asks for"
    return 1
  done
  guard_tools
  ! in_doubt || passes_real_compile
}

# try_compiler ORIGIN NAME: sets `cxx_refused` when it is CXX that will not do.
try_compiler() {
  local why program
  [[ -z $toolkit_fault ]] || return
  ccbin_origin=$1
  if ! find_cxx "$2"; then
    why="is not installed"
  elif ccbin=$program && was_tried "$ccbin"; then
    why="was tried already"
  elif [[ ${ccbin##*/} == nvcc ]]; then
    why="is no host compiler"
  elif ! builds_for_target "$ccbin"; then
    why="does not build for $TARGET_ARCH"
  elif work_together; then
    return 0
  fi
  tried_compilers+=("$program")
  [[ $1 != CXX ]] || cxx_refused=yes
  [[ $compiler_note ]] || compiler_note="$(called "$1" "$2") $why"
  return 1
}

# was_tried COMPILER: under this name or another. ccache, though, stands behind many names.
was_tried() {
  local other
  for other in "${tried_compilers[@]}"; do
    [[ $1 == "$other" ]] && return
    [[ $1 -ef $other && $1 != */ccache/* ]] && return
  done
  return 1
}

# choose_compiler: sets `ccbin`, `ccbin_origin` and `compiler_note` for this `nvcc`.
choose_compiler() {
  local variable name tried_compilers=()
  compiler_note='' cxx_refused='' toolkit_fault=''
  if is_bound HOST_COMPILER; then
    try_compiler HOST_COMPILER "$HOST_COMPILER"
    return
  fi
  if is_bound CXX; then
    try_compiler CXX "$CXX" && return
    # One that nvcc refuses can still compile the .cpp files.
    [[ $compiler_note != *@("is not installed"|"is no host compiler") ]] || return
  fi
  for variable in HOST_COMPILER NVCC_CCBIN CUDAHOSTCXX; do
    [[ ${!variable} ]] && try_compiler "$variable" "${!variable}" && return
  done
  [[ $flags_ccbin ]] && try_compiler "$ccbin_holder" "$flags_ccbin" && return
  [[ $CXX ]] && try_compiler CXX "$CXX" && return
  try_compiler PATH "$default_compiler" && return
  while IFS= read -r name; do try_compiler PATH "$name" && return; done < <(installed_compilers)
  return 1
}
