#!/usr/bin/env bash
# bench.sh: times cuda.mk beside CMake + Ninja, then the test runner, then runs each sample's own benchmark.
#
# Usage: bench.sh [PART]...      build (or its fresh, edit, architectures, idle, cache), runner, samples (or one's name)
#
# RUNS=N changes the number of runs behind each median, and CMAKE names the cmake to compare with.
set -euo pipefail
cd "$(dirname "$0")/.."
goal=bench
source scripts/lib.sh

readonly build_parts=(fresh edit architectures idle cache)
mapfile -t samples < <(printf '%s\n' samples/*/Makefile | cut -d / -f 2)

chosen_builds=() chosen_samples=() runner=''
(($#)) || set -- build runner samples
for part; do
  if [[ $part == build ]]; then
    chosen_builds+=("${build_parts[@]}")
  elif [[ $part == runner ]]; then
    runner=yes
  elif [[ $part == samples ]]; then
    chosen_samples+=("${samples[@]}")
  elif [[ " ${build_parts[*]} " == *" $part "* ]]; then
    chosen_builds+=("$part")
  elif [[ " ${samples[*]} " == *" $part "* ]]; then
    chosen_samples+=("$part")
  else
    fail "there is no part \`$part\`. The parts are: build ${build_parts[*]} runner samples ${samples[*]}"
  fi
done

status=0
((${#chosen_builds[@]} == 0)) || bash scripts/bench/build.sh "${chosen_builds[@]}" || status=1

if [[ $runner ]]; then
  printf '\n== The test runner\n'
  bash scripts/bench/runner.sh || status=1
fi

# All are built first, side by side; then each has the machine to itself.
((${#chosen_samples[@]} == 0)) || "${MAKE:-make}" -s "${chosen_samples[@]/#/samples/}"
for sample in "${chosen_samples[@]}"; do
  printf '\n== %s\n' "$sample"
  "${MAKE:-make}" -s -C "samples/$sample" bench || status=1
done
exit "$status"
