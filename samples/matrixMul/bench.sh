#!/usr/bin/env bash
# Measures matrixMul against cuBLAS, and prints the tables of the README. All of it takes about six minutes.
# Each speed stands beside its target for an H100, as "met" or "MISSED". The script fails when a result is wrong,
# or less accurate than promised; never for being slow.
#
# Usage: bench.sh PROGRAM [PART...]
#   ladder    every kernel at 4096^3; chart.sh draws this part's output
#   sizes     auto at the sizes that people cite
#   shapes    auto on 40 random shapes
#   accuracy  auto's error beside cuBLAS's, on every kind of data
#   cpu       host code in a .cpp and in a .cu
set -euo pipefail
export LC_ALL=C # Some awks read numbers by the locale's decimal point.

readonly WARM_UP=-warmup=1500
# An awk function, for the parts that have a target.
readonly VERDICT='function verdict(ratio, target) { return target (ratio >= target ? " met" : " MISSED") }'

# multiply OPTION...: runs the program. A shape, written MxNxK as in its tables, may stand among the options.
multiply() {
  local option options=()
  for option; do
    if [[ $option =~ ^([0-9]+)x([0-9]+)x([0-9]+)$ ]]; then
      options+=("-hA=${BASH_REMATCH[1]}" "-wB=${BASH_REMATCH[2]}" "-wA=${BASH_REMATCH[3]}")
    else
      options+=("$option")
    fi
  done
  "$program" "${options[@]}"
}

# pairs OPTION...: runs a kernel and cuBLAS, and prints a line for each shape:
#   shape method ms TFLOP/s ratio error cuBLAS's-TFLOP/s cuBLAS's-error
pairs() {
  multiply -compare "$@" | awk '
    /^Wrong/ { print > "/dev/stderr" }
    !/^[0-9]+x/ { next }
    { shape = $1; kernel = $2; method = $3; ms = $4; speed = $5; ratio = $6; error = $7 }
    kernel == "cublas" { print ours, speed, error; next }
    { ours = shape " " method " " ms " " speed " " ratio " " error }'
}

# row LABEL FIELD... VERDICT...: the eight fields are those of `pairs`.
row() { printf '%-9s %-16s %-12s %9s %8s %9s %9s %12s %10s  %s\n' "${@:1:9}" "${*:10}"; }
heading() { row data MxNxK method ms TFLOP/s 'x cuBLAS' error 'its TFLOP/s' 'its error' target; }

# timed LABEL TARGET OPTION...: the target is the least ratio to cuBLAS, or - for none.
timed() {
  local -a fields
  pairs "$WARM_UP" "${@:3}" |
    awk -v target="$2" "$VERDICT"'{ ratio = $5; print $0, (target == "-" ? "-" : verdict(ratio, target)) }' |
    while read -ra fields; do row "$1" "${fields[@]}"; done
}

part_ladder() {
  multiply -kernel=all "$WARM_UP" 4096x4096x4096 | awk "$VERDICT"'
    { print }
    $2 == "register" { ratio = $6 }
    END { if (ratio) print "The register rung: " ratio " of cuBLAS, target " verdict(ratio, 0.85) }'
}

part_sizes() {
  local shape data
  heading
  for shape in 8192x8192x8192 4096x4096x4096; do
    for data in signed positive normal; do timed "$data" 3.3 -data="$data" "$shape"; done
  done
  timed wide 0.8 -data=wide 4096x4096x4096
  timed skewed - -data=skewed 4096x4096x4096
  timed signed 2.8 4097x3001x2053
  timed signed 2.8 2048x2048x2048
  timed signed 2.2 1024x1024x1024
  timed signed 0.7 8192x64x8192
  timed signed 1.3 # The default size.
  timed double 0.7 -type=double 4096x4096x4096
}

part_shapes() {
  heading
  timed signed 0.7 -shapes=40 | awk "$VERDICT"'
    { print; ratio = $6; logs += log(ratio) }
    NR == 1 || ratio < worst { worst = ratio }
    END {
      if (NR == 0) exit 1
      mean = exp(logs / NR)
      printf "%d shapes: geometric mean %.2f, target %s; worst %.2f\n", NR, mean, verdict(mean, 1.5), worst
    }'
}

# The promise: on each shape, an error within twice that of cuBLAS, or under 5e-7.
part_accuracy() {
  local data broken=0
  for data in signed positive normal wide scaled skewed identity special; do
    {
      pairs -warmup=0 -data="$data" -shapes=200 &&
        pairs -warmup=0 -data="$data" 2048x2048x2048 &&
        pairs -warmup=0 -data="$data" 100x100x1000000
    } | awk -v data="$data" '
      { shape = $1; method = $2; ours = $6; theirs = $8 }
      { allowed = 2 * theirs > 5e-7 ? 2 * theirs : 5e-7; share = ours / allowed }
      share > 1 { printf "%-9s %s by %s: error %s, and cuBLAS has %s\n", data, shape, method, ours, theirs; broken = 1 }
      share > most { most = share }
      END { printf "%-9s %d shapes: at most %.2f of the error allowed\n", data, NR, most; exit broken }' || broken=1
  done
  return "$broken"
}

part_cpu() {
  multiply -device=cpu -warmup=1000 1024x1024x1024 | awk "$VERDICT"'
    { print }
    /^Performance=/ { speed[++builds] = $2 }
    END {
      if (builds != 2) exit 1
      ratio = speed[1] < speed[2] ? speed[1] / speed[2] : speed[2] / speed[1]
      printf "The slower build: %.3f of the faster, target %s\n", ratio, verdict(ratio, 0.95)
    }'
}

program=${1:?usage: bench.sh PROGRAM [ladder|sizes|shapes|accuracy|cpu]...}
parts=("${@:2}")
((${#parts[@]})) || parts=(ladder sizes shapes accuracy cpu)
for part in "${parts[@]}"; do
  declare -F "part_$part" >/dev/null && continue
  echo "bench.sh: there is no part '$part'. The parts are: ladder sizes shapes accuracy cpu" >&2
  exit 2
done

# Without a GPU, or without cuBLAS, there is nothing to compare.
if [[ ${parts[*]} != cpu ]]; then
  reason=$("$program" -kernel=cublas -warmup=0 2>&1) || {
    status=$?
    echo "${reason##*$'\n'}"
    ((status == 77)) || exit "$status"
    echo "The benchmark of matrixMul is skipped."
    exit 0
  }
fi

for part in "${parts[@]}"; do
  printf '\n== %s\n' "$part"
  "part_$part"
done
