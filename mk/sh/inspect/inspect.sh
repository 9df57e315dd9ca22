#!/usr/bin/env bash
# inspect.sh: says what device code a binary holds, and how each generation of GPU would run it.
# Usage: inspect.sh PROJECT BINARY [OBJECT]...      the objects only lend their names to what is found
set -u
scripts=${0%/*}/..
source "$scripts/probe/architectures.sh"
source "$scripts/inspect/fatbin.sh"

project=$1 binary=$2
shift 2

# 990 stands for whatever comes next.
generations=("Kepler 30 35 37" "Maxwell 50 52" "Pascal 60 61" "Volta 70" "Turing 75" "Ampere 80 86" "Ada 89"
  "Hopper 90" "Blackwell 100 103 120 121" "Jetson 53 62 72 87 110" "later 990")

# serves IMAGE GPU. Machine code serves the rest of its generation and PTX all later GPUs, but a variant is narrower.
serves() {
  local variant=${1##*[0-9]} sm=${1//[!0-9]/}
  case ${1%_*}/$variant in
    sm/a | compute/a) (($2 == sm)) ;;
    sm/ | sm/f | compute/f) (($2 == sm)) || { (($2 > sm && $2 / 10 == sm / 10)) && ! is_embedded "$sm"; } ;;
    compute/) (($2 >= sm)) ;;
    *) false ;;
  esac
}

# verdict IMAGES GPU
verdict() {
  local image best='not at all'
  for image in $1; do
    serves "$image" "$2" || continue
    [[ $image == sm_* ]] && best=natively && break
    best='by JIT'
  done
  echo "$best"
}

# row TITLE TEXT
row() {
  printf '    %-14s%s\n' "$1" "${2:-none}"
}

# gpus_that_run IMAGES HOW: as in "Ampere (8.0 8.6), Ada (8.9)".
gpus_that_run() {
  local generation gpu numbers text=''
  for generation in "${generations[@]}"; do
    numbers=''
    for gpu in ${generation#* }; do
      [[ $(verdict "$1" "$gpu") != "$2" ]] || numbers+=" ${gpu%?}.${gpu: -1}"
    done
    [[ -z $numbers ]] || text+=", ${generation%% *} (${numbers# })"
  done
  text=${text/later (99.0)/later GPUs}
  echo "${text#, }"
}

# describe IMAGES
describe() {
  local how gpu
  row "machine code" "$(grep -oE 'sm_[0-9af]+' <<<"$1" | paste -sd ' ')"
  row PTX "$(grep -oE 'compute_[0-9af]+' <<<"$1" | paste -sd ' ')"
  for how in natively 'by JIT' 'not at all'; do row "$how" "$(gpus_that_run "$1" "$how")"; done
  for gpu in $present; do row "this machine" "sm_$gpu runs it $(verdict "$1" "$gpu")"; done
}

# name_sources OBJECT...: fills `sources`, which gives for each set of images the files that hold it.
name_sources() {
  local object images source
  for object; do
    images=$(fatbins "$object")
    source=${object#*/obj/*/}
    if [[ $source == device-link.o ]]; then
      # It repeats the machine code of the relocatable parts. The driver can link their PTX again, so they decide.
      found=$(awk -v linked="$images" '$0 != linked || dropped++' <<<"$found")
    elif [[ $images ]]; then
      source=${source//+up/..} # as mk.inside had it
      sources[$images]+=" ${source%.o}"
    fi
  done
}

# report [OBJECT]...: each set of images once.
report() {
  local images
  echo "$title"
  while IFS= read -r images; do
    (($# == 0)) || echo " ${sources[$images]:- from a library}"
    describe "$images"
  done < <(awk 'NF && !seen[$0]++' <<<"$found")
}

title=${project:+$project/}$binary
found=$(fatbins "$binary")
if [[ -z $found ]]; then
  echo "$title holds no device code."
  exit
fi

declare -A sources=()
name_sources "$@"
present=$(sorted "$(bash "$scripts/gpus.sh")")

# In one piece, since SUBDIRS are inspected side by side.
printf '%s\n' "$(report "$@")"
