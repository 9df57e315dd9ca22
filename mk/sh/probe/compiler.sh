# shellcheck shell=bash disable=SC2034,SC2154 # the scripts of a probe share their variables
# compiler.sh: what the probes need to know about any C or C++ compiler.

set +u # before bash 4.4, an empty array counts as unset

# `cross` is the processor that a cross compiler's name starts with, and empty in a build for this machine.
case $TARGET_ARCH in
  '' | x86_64 | aarch64) cross=$TARGET_ARCH ;;
  sbsa) cross=aarch64 ;;
  ppc64le) cross=powerpc64le ;;
  *) problem "TARGET_ARCH=$TARGET_ARCH is not known. Use x86_64, aarch64, sbsa or ppc64le." ;;
esac
[[ $cross != "$HOSTTYPE" ]] || cross=''
default_compiler=${cross:+$cross-linux-gnu-}g++
compiler_package=g++${cross:+-${cross/_/-}-linux-gnu}

# refuse_options VARIABLE PLACE: it names a program, and options after that would be lost.
refuse_options() {
  [[ ${!1} == *" -"* && ! -e ${!1} ]] || return 0
  is_bound "$1" && problem "$1=${!1} can only name a program. Put its options in $2."
  say "$1=${!1} from the environment can only name a program, so its options are ignored."
}

# split_command TEXT: sets `words`. "ccache g++" is two of them, and a path with a space in it is one.
split_command() {
  words=("$1")
  [[ -e $1 || $1 != *[\ \'\"]* ]] || mapfile -t words < <(xargs printf '%s\n' <<<"$1" 2>/dev/null)
}

# find_program TEXT: sets `program` to the full path of what a command runs, behind any launcher such as ccache.
find_program() {
  local words
  split_command "$1"
  for program in "${words[@]}"; do
    [[ ${program##*/} == @(ccache|sccache|distcc|icecc) ]] && continue
    if [[ $program != */* ]]; then
      hash -- "$program" 2>/dev/null || return # unlike $(type -P), this starts no process
      program=${BASH_CMDS[$program]}
    fi
    [[ $program == /* ]] || program=$PWD/$program
    [[ -f $program && -x $program ]]
    return
  done
  return 1
}

# Each compiler's C driver and C++ driver.
drivers=(gcc:g++ clang:clang++ icx:icpx icc:icpc nvc:nvc++ cc:c++ cc:CC mpicc:mpicxx)

# to_sibling FROM TO: turns `program` into the other driver of the same compiler, such as gcc-12 into g++-12.
to_sibling() {
  [[ ${program##*/} =~ ^(.*-)?"$1"(-[0-9.]+)?$ ]] || return
  local sibling=${program%/*}/${BASH_REMATCH[1]}$2${BASH_REMATCH[2]}
  [[ -x $sibling ]] && program=$sibling
}

# to_c_driver: fails when `program` has none beside it.
to_c_driver() {
  local pair
  for pair in "${drivers[@]}"; do to_sibling "${pair#*:}" "${pair%:*}" && return; done
  return 1
}

# to_cxx_driver: leaves any other `program` as it is. A C driver would not link the C++ library.
to_cxx_driver() {
  local pair
  for pair in "${drivers[@]}"; do to_sibling "${pair%:*}" "${pair#*:}" && return; done
  return 0
}

# find_cxx TEXT: sets `program` to the C++ compiler that a name, a command, a C driver or a folder stands for.
find_cxx() {
  local candidate candidates=("$1")
  [[ $1 != */* || ! -d $1 ]] || candidates=("${1%/}"/{"$default_compiler",*-g++,clang++})
  for candidate in "${candidates[@]}"; do find_program "$candidate" && to_cxx_driver && return; done
  return 1
}

# builds_for_target COMMAND...
builds_for_target() {
  [[ -z $cross || $("$@" -dumpmachine 2>/dev/null) == "$cross"-* ]]
}

# installed_compilers: one path a line, GNU before clang, and the newest first.
installed_compilers() {
  local pattern patterns folder folders file
  patterns=(g++ "$HOSTTYPE-conda-linux-gnu-g++" clang++ c++)
  [[ -z $cross ]] || patterns=("$cross-*linux*-g++")
  IFS=: read -ra folders <<<"$PATH"
  for pattern in "${patterns[@]}"; do
    for folder in "${folders[@]}" /opt/rh/*/root/usr/bin; do
      # shellcheck disable=SC2231 # it is meant to be a pattern
      for file in "$folder"/$pattern?(-+([0-9.])); do
        [[ ! -x $file ]] || printf '%s\t%s\n' "${file##*/}" "$file"
      done
    done | sort -s -t $'\t' -k1,1Vr | cut -f 2
  done
}

# fingerprint FILE...: sets `id` to a number that changes when one of them does, and watches them.
fingerprint() {
  watch "$@"
  id=$(stat -L -c '%n %s %.9Y' "$@" 2>/dev/null | cksum)
  id=${id%% *}
}

# identify_compiler COMMAND...: sets `id` from its driver and the programs behind it.
identify_compiler() {
  local word program files=()
  for word in "$@" "$("$@" -print-prog-name=cc1plus 2>/dev/null)" "$("$@" -print-prog-name=ld 2>/dev/null)"; do
    find_program "$word" && files+=("$program")
  done
  fingerprint "${files[@]}"
}

# rpath_to LIBRARY_FILE: the flag that finds one of a compiler's own libraries at run time, if it needs one.
rpath_to() {
  local library
  [[ $1 == /* && -z $cross ]] || return 0
  library=$(realpath "$1") || return 0
  [[ $library == /usr/lib/gcc/* ]] || rpath "${library%/*}"
}

# own_link_flags COMMAND...: for a compiler that is not the system's. One with its own C library, as conda's are,
# cannot see what the system's libraries need in turn; the loader will.
own_link_flags() {
  local flags
  flags=$(rpath_to "$("$@" -print-file-name=libstdc++.so 2>/dev/null)")
  [[ $flags && $("$@" -print-sysroot 2>/dev/null) == /?* ]] && flags+=' -Wl,--allow-shlib-undefined'
  echo "$flags"
}
