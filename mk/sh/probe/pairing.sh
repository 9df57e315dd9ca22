# shellcheck shell=bash disable=SC2034,SC2154 # the scripts of a probe share their variables
# pairing.sh: tries a toolkit with a host compiler. Sourced by toolchain.sh, and by advise.sh after a failed compile.
#
# Preprocessing one header shows whether the toolkit accepts the compiler, in 0.03 s. Only a real compile shows
# whether it can read the system's headers. That takes 0.5 s, and so is kept for the pairs that are in doubt.

trial_source=$scripts/probe/accepts.cu

# accepts: sets `std`, `glibc`, `trial` to the start of an nvcc command, and `report` to what nvcc -v said.
accepts() {
  for std in c++17 c++14 c++11; do
    [[ $help == *"'$std'"* || $std == c++11 ]] || continue
    trial=("$nvcc" -ccbin "$ccbin" ${allow_unsupported:+"$allow_unsupported"} "${target_flags[@]}" "-std=$std")
    # The macro skips cuda_runtime.h, which nvcc always includes and which takes five times as long.
    report=$("${trial[@]}" -v -D__CUDA_RUNTIME_H__ -E "$trial_source" 2>&1 </dev/null) || return
    [[ $report == *"-std=$std flag is not supported"* ]] || break
  done
  glibc=''
  [[ ! $report =~ glibc_([0-9]+)_([0-9]+) ]] || glibc=${BASH_REMATCH[1]}.${BASH_REMATCH[2]}
}

# has_standard STD: nvcc merely warns when the host compiler lacks it.
has_standard() {
  local said
  [[ $1 != "$std" ]] || return 0
  said=$("${trial[@]/#-std=*/-std=$1}" --dryrun -E "$trial_source" 2>&1 </dev/null) &&
    [[ $said != *"flag is not supported"* ]]
}

# A toolkit cannot have been tested with a later C library. glibc has two releases a year, and 2.41 opened 2025.
glibc_may_be_newer() {
  local first_of_that_year=$((41 + 2 * (year - 2025)))
  [[ $glibc ]] && ((${glibc#*.} >= first_of_that_year))
}

# compiles [FLAG]: sets `report` when it does not.
compiles() {
  local errors output status=0
  output=$(mktemp) || return
  errors=$("${trial[@]}" "$@" -w -cubin -o "$output" "$trial_source" 2>&1 </dev/null) || status=1 report=$errors
  rm -f "$output"
  return "$status"
}

# first_error: the line of `report` that tells most.
first_error() {
  grep -v '^#\$' <<<"$report" | grep -m 1 -iE '(error|fatal)[ #0-9D-]*:|no such file|not found'
}

# refusal: why the compiler was not accepted, in the toolkit's words.
refusal() {
  local place='.*(#error|error:|fatal +:) *(-- )?' advice='[.!]? The nvcc flag.*' full_stop='[ .!]+$'
  first_error | sed -E "s/$place//; s/$advice//; s/$full_stop//" | grep . || echo "nvcc failed with it"
}

# clash: why the real compile failed, as words that follow the toolkit's name.
clash() {
  local error
  error=$(first_error)
  case $error in
    */c++/*) echo "cannot read the headers of that compiler's C++ library" ;;
    */bits/* | */math.h* | */math_functions.h*) echo "has headers that clash with the C library's (glibc $glibc)" ;;
    *) echo "cannot compile an empty file (${error##*/})" ;;
  esac
}
