#!/usr/bin/env bash
# explain.sh: shows the commands that build one source, then compiles it and shows each of nvcc's phases.
# Usage: explain.sh FOLDER FACTS      FOLDER is for what the phases leave; FACTS is explain.mk's shell assignments
set -uo pipefail
source "${0%/*}/../nvcc.sh"

folder=$1
source='' kind='' project='' compiler='' gencode='' virtual=''
object='' compile='' archive='' device_link='' link=''
eval "$2"
unset NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS # they are in the commands already

# stage TITLE TEXT [COMMAND]
stage() {
  printf '\n%s: %s\n' "$1" "$2"
  [[ -z ${3:-} ]] || printf '    %s\n' "$3"
}

# A separate -M step stands at the start of `compile`, and is taken off it here.
explain_dependencies() {
  local list="a list of the headers that it reads, so that a change to one compiles it again."
  if [[ $compile == *" -MD -MF "* ]]; then
    stage "1. Dependencies" "$list
   The compile writes it on the way (-MD -MF), to $object.d. As a step of its own it is:" \
      "$compiler ${virtual:+${virtual##* } }-M $source"
  else
    stage "1. Dependencies" "$list
   nvcc runs with -M once for each architecture, and once for the host:" "${compile%% >"$object.d" &&*} >$object.d"
    compile=${compile#*>"$object.d" && }
  fi
}

# timed_compile COMMAND: each line that nvcc -v prints as it starts a phase, after the time in milliseconds.
# Those lines start with `#$ `, as do the assignments that it also shows. Any other is a message for the person.
timed_compile() {
  local line mode=-c
  [[ $object != *.fatbin ]] || mode=-fatbin
  bash -c "$1 -v --keep --keep-dir $folder $mode $source -o $folder/${object##*/}" 2>&1 |
    while IFS= read -r line; do
      if [[ $line != '#$ '* ]]; then
        echo "$line" >&2
      elif [[ ! ${line:3} =~ ^[A-Za-z_]+= ]]; then
        echo "$(date +%s%3N) ${line:3}"
      fi
    done || return
  echo "$(date +%s%3N) end"
}

# Sets `phases`. They run one at a time, and like the build they do without plain PTX if the source needs that.
run_phases() {
  local command narrower
  command=$(sed -E 's/ (-t|--threads)[= ]?[0-9]+\>//' <<<"$compiler $gencode ")
  rm -rf "$folder" && mkdir -p "$folder" || return
  if narrower=$(without_plain_ptx <(echo "$command")); then
    phases=$(timed_compile "$command" 2>/dev/null) && return
    command=$narrower
  fi
  phases=$(timed_compile "$command")
}

# tool_of COMMAND: its first word, which may be in quotes, without the folder.
tool_of() {
  local first_word='^("[^"]*"|[^ "])+' tool
  [[ $1 =~ $first_word ]] && tool=${BASH_REMATCH[0]//\"/}
  echo "${tool##*/}"
}

# architecture_of COMMAND: as in compute_80 or sm_80. Nothing, for host code.
architecture_of() {
  local macro='__CUDA_ARCH__=([0-9]+)0' option='-arch[ =]([a-z]+_[0-9af]+)'
  [[ ! $1 =~ $macro|$option ]] || echo "${BASH_REMATCH[2]:-compute_${BASH_REMATCH[1]}}"
}

# file_of COMMAND: the one that it writes. Each tool has its own way to name it.
file_of() {
  local usual='( -o | > |--embedded-fatbin=)"([^"]*)' otherwise='(--gen_c_file_name |--create=)"([^"]*)'
  if [[ $1 =~ $usual || $1 =~ $otherwise ]]; then echo "${BASH_REMATCH[2]##*/}"; fi
}

# job_of COMMAND
job_of() {
  local arch
  arch=$(architecture_of "$1")
  case "$(tool_of "$1") $1" in
    cudafe*) echo "splits off the host code; <<<...>>> becomes calls" ;;
    cicc*) echo "compiles device code to PTX for $arch" ;;
    ptxas*) echo "turns PTX into machine code for $arch" ;;
    fatbinary*) echo "packs the machine code and the PTX together" ;;
    *" -E "*) echo "preprocesses it as ${arch:+device code for }${arch:-host code}" ;;
    *" -c "*) echo "compiles the host code, with that pack inside" ;;
  esac
}

# show_phase COMMAND MILLISECONDS
show_phase() {
  printf '    %-10s %6d ms  %-49s %s\n' "$(tool_of "$1")" "$2" "$(job_of "$1")" "$(file_of "$1")"
}

# A phase ends when the next one starts, so each is printed one line late.
explain_phases() {
  local time command started=0 running=''
  printf '\n   Inside it, nvcc ran these just now. What they left is in %s/\n' "$folder"
  while read -r time command; do
    [[ -z $running || $running == "rm "* ]] || show_phase "$running" $((time - started))
    running=$command started=$time
  done <<<"$phases"
}

# last_level COMMAND: the -O that counts, however it is spelt or quoted.
last_level() {
  local word words level=''
  read -ra words <<<"${1//--opt-level[ =]/-O}"
  for word in "${words[@]//\"/}"; do [[ ! $word =~ ^-O([0-9sgz]|fast)?$ ]] || level=$word; done
  echo "$level"
}

# Read from the commands that nvcc really ran.
explain_optimisation() {
  local host assembler level
  host=$(grep -F ' -c -x c++ ' <<<"$phases" | tail -n 1)
  assembler=$(grep -m 1 -E '^[0-9]+ [^ ]*ptxas' <<<"$phases")
  echo
  if [[ $host ]]; then
    level=$(last_level "$host")
    echo "   Host code is compiled with ${level:-no -O}: the last of the default, CXXFLAGS and dbg=1's."
  fi
  if [[ $assembler == *" -g "* ]]; then
    echo "   Device code is not optimised, because of -G."
  else
    level=$(last_level "$assembler")
    echo "   Device code is optimised by cicc, and by ptxas at ${level:-its own -O3}. The host's -O reaches neither."
  fi
}

echo "How $source is built${project:+, in $project}."
explain_dependencies
stage "2. Compile" "one object, from one source." "$compile"

if [[ $kind == cu ]]; then
  run_phases || exit
  explain_phases
  explain_optimisation
fi

[[ -z $archive ]] || stage "   Archive" "the object goes into a static library." "$archive"
if [[ $device_link ]]; then
  stage "3. Device link" "joins relocatable device code, which may call across files, into one object." "$device_link"
else
  stage "3. Device link" "none. Each file's device code is whole; RDC = 1 would let it call across files."
fi
if [[ $link ]]; then
  [[ $link != *cudart* ]] || runtime=", which adds the CUDA runtime"
  stage "4. Link" "an ordinary one by the C++ compiler${runtime:-}." "${link% -Wl,--trace *}"
else
  stage "4. Link" "none in this project."
fi
