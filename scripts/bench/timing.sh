# shellcheck shell=bash disable=SC2034 # the benchmarks read these
# timing.sh: races commands against each other, and prints the table. Sourced. Times are in microseconds.
#
# Sets  root, scratch  the checkout, and a folder that goes when the benchmark ends
#       make           the one to time

root=$(realpath "${BASH_SOURCE[0]%/*}/../..")
goal=bench
source "$root/scripts/lib.sh"
[[ ${RUNS:-1} =~ ^[1-9][0-9]*$ ]] || fail "RUNS=$RUNS is not a positive number."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# What is timed is a make that a person typed, not a part of the one that started this.
make=${MAKE:-make}
unset MAKE MAKEFLAGS MFLAGS MAKELEVEL CUDA_MK_OWNER

# quietly COMMAND: its output is shown only when it fails, which ends the benchmark.
quietly() {
  { eval "$1"; } >"$scratch/log" 2>&1 && return
  tail -n 20 "$scratch/log" >&2
  fail "this failed in $PWD: $1"
}

# race RUNS {PREPARE COMMAND}...: sets `medians`, one for each COMMAND. They take turns, so noise falls on all alike.
# The variable RUNS overrules any number but 1.
race() {
  local runs=$(($1 > 1 ? ${RUNS:-$1} : 1)) entries=("${@:2}") times=() run i start
  for ((run = 0; run < runs; run++)); do
    for ((i = 0; 2 * i < ${#entries[@]}; i++)); do
      quietly "${entries[2 * i]}"
      start=${EPOCHREALTIME/[.,]/}
      quietly "${entries[2 * i + 1]}"
      times[i]+="$((${EPOCHREALTIME/[.,]/} - start))"$'\n'
    done
  done
  medians=()
  for i in "${!times[@]}"; do medians[i]=$(printf %s "${times[i]}" | sort -n | sed -n "$((runs / 2 + 1))p"); done
}

# duration TIME: in ms or s, or nothing for nothing.
duration() {
  [[ -z $1 ]] || awk -v t="$1" 'BEGIN { if (t < 1e6) printf "%.0f ms", t / 1e3; else printf "%.2f s", t / 1e6 }'
}

# ratio A B
ratio() {
  awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'
}

# target TEXT CONDITION: the text, and whether the arithmetic condition holds.
target() {
  if (($2)); then echo "$1: met"; else echo "$1: MISSED"; fi
}

# cells TEXT...: one line of the table.
cells() {
  printf '| %-44s | %8s | %13s | %8s | %-26s | %-26s |\n' "$@"
}

heading() {
  cells Work cuda.mk 'CMake + Ninja' Bare Result Target
  cells - -: -: -: - -
}

# row WORK OURS PEERS BARE RESULT TARGET
row() {
  cells "$1" "$(duration "$2")" "$(duration "$3")" "$(duration "$4")" "${5:-}" "${6:-}"
}
