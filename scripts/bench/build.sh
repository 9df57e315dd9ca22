#!/usr/bin/env bash
# build.sh: times cuda.mk beside CMake + Ninja and the bare compiler, with the same tools, flags and architectures.
# A missed target is a word in the table; only a build that fails is an error.
#
# Usage: build.sh PART...      fresh, edit, architectures, idle or cache
# shellcheck disable=SC2016 # `race` expands the commands
set -euo pipefail
source "$(dirname "$0")/timing.sh"
source "$root/scripts/bench/projects.sh"

cores=$(nproc) cmake=${CMAKE:-cmake}

# ours [ARGUMENT]...: builds with cuda.mk.
ours() {
  "$make" -j"$cores" "$@"
}

# peers [CMAKE OPTION]...: builds with CMake and Ninja.
# NVIDIA's wheels keep their libraries where CMake does not look.
peers() {
  [[ -f peer/build.ninja ]] || LIBRARY_PATH=$toolkit/lib CUDACXX=$nvcc CUDAHOSTCXX=$host CXX=$host \
    "$cmake" -G Ninja -B peer "$@" || return
  LIBRARY_PATH=$toolkit/lib ninja -j"$cores" -C peer
}

# race_from_nothing RUNS [PREPARE COMMAND]...: the probes and the configure step are part of it.
race_from_nothing() {
  race "$1" 'rm -rf build app' ours 'rm -rf peer' peers "${@:2}"
  quietly './app && peer/app'
}

bench_fresh() {
  project small
  race_from_nothing 9 : '"$nvcc" -ccbin "$host" -std=c++17 -Xcompiler=-O3,-fPIC -arch=sm_90 src/main.cu -o bare'
  row 'From nothing: one small .cu' "${medians[@]}" "$(ratio "${medians[1]}" "${medians[0]}")x as fast" \
    "$(target 2.5x "10 * ${medians[1]} >= 25 * ${medians[0]}")"
  project fifty
  race_from_nothing 3
  row 'From nothing: 50 files' "${medians[@]}" '' "$(ratio "${medians[1]}" "${medians[0]}")x as fast" \
    "$(target faster "${medians[1]} > ${medians[0]}")"
}

# after_an_edit PROJECT WORK: the bare commands are the two that make would run, writing to a copy of its folder.
after_an_edit() {
  local edit='echo "// An edit." >>src/main.cu'
  project "$1"
  quietly "ours && peers && $edit"
  rm -rf floor && cp -r build floor
  ours -n | grep -E 'main\.cu' | sed 's|build/release|floor/release|g' >floor.sh
  race 15 "$edit" ours "$edit" peers "$edit" 'sh -e floor.sh'
  row "$2" "${medians[@]}" "$(ratio "${medians[0]}" "${medians[2]}")x the bare time" \
    "$(target 1.05x "100 * ${medians[0]} <= 105 * ${medians[2]}")"
}

bench_edit() {
  after_an_edit small 'After an edit: one small .cu'
  after_an_edit fifty 'After an edit: one .cu of 50 files'
}

# most_compilers PID: the most that are seen at work in this folder at once, while that process lives.
most_compilers() {
  local most=0 count process name
  while [[ -e /proc/$1 ]]; do
    count=0
    for process in /proc/[0-9]*; do
      [[ $process/cwd -ef . ]] && read -r name <"$process/comm" && [[ $name == @(cicc|ptxas|cudafe++|cc1plus) ]] &&
        count=$((count + 1))
    done 2>/dev/null
    ((count <= most)) || most=$count
    sleep 0.02
  done
  echo "$most"
}

bench_architectures() {
  local edit='echo "// An edit." >>src/product0.cu' tenths=$((cores < 16 ? 17 : 30)) most
  project kernels 1
  quietly 'ours && peers'
  race 5 "$edit" ours "$edit" peers "$edit" '"$make" -j1'
  row 'Six architectures, one file (Bare: make -j1)' "${medians[@]}" \
    "$(ratio "${medians[2]}" "${medians[0]}")x as fast" \
    "$(target "$((tenths / 10)).$((tenths % 10))x on $cores cores" "10 * ${medians[2]} >= $tenths * ${medians[0]}")"
  project kernels 2
  (quietly '"$make" -j3') &
  most=$(most_compilers $!)
  wait $!
  row 'Six architectures, two files, -j3' '' '' '' "$most compilers at once" "$(target 'at most 3' "$most <= 3")"
}

# race_idle KIND [ARGUMENT]: builds the project with both, and times the builds that then have nothing to do.
race_idle() {
  project "$@"
  race_from_nothing 1
  first_builds=("${medians[@]}")
  quietly 'ours -q'
  race 21 : ours : peers
}

bench_idle() {
  local thousand built
  cd "$root"
  quietly '"$make"'
  race 21 : '"$make"'
  row 'Nothing to do: this repository' "${medians[0]}" '' '' '' "$(target '100 ms' "${medians[0]} < 100000")"
  race_idle real_headers
  row 'Nothing to do: 100 with std and Thrust' "${medians[@]}" '' '' "$(target '100 ms' "${medians[0]} < 100000")"
  race_idle many 1000
  thousand=${medians[0]} built=${first_builds[0]}
  row 'Nothing to do: 1,000 sources' "${medians[@]}" '' '' "$(target '100 ms' "$thousand < 100000")"
  row '  their first build (one run)' "${first_builds[@]}" ''
  race_idle many 10000
  row 'Nothing to do: 10,000 sources' "${medians[@]}" '' "$(ratio "${medians[0]}" "$thousand")x that of 1,000" \
    "$(target 'linear, 10x' "${medians[0]} <= 10 * $thousand")"
  row '  their first build (one run)' "${first_builds[@]}" '' "$(ratio "${first_builds[0]}" "$built")x that of 1,000"
}

bench_cache() {
  local cached='ours CCACHE=ccache' hits
  if ! has ccache; then
    row 'After make clean, with ccache: 50 files' '' '' '' 'skipped: no ccache'
    return
  fi
  local -x CCACHE_DIR=$scratch/ccache
  project fifty
  quietly "rm -rf build peer && $cached && peers -DCMAKE_{CXX,CUDA}_COMPILER_LAUNCHER=ccache"
  race 5 'ours clean' "$cached" 'ninja -C peer clean' peers
  quietly "ours clean && ccache --zero-stats && $cached && ./app && rm -r peer"
  hits=$(ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { hits += $2 } END { print hits + 0 }')
  row 'After make clean, with ccache: 50 files' "${medians[@]}" '' "$hits hits" "$(target 'all 50' "$hits == 50")"
}

# Sets nvcc, host and toolkit to those that cuda.mk chooses, so that CMake can be given the same.
choose_tools() {
  project small
  echo 'tools: ; $(file >tools,$(NVCC))$(file >>tools,$(HOST_COMPILER))' >tools.mk
  quietly 'ours -f Makefile -f tools.mk tools'
  { read -r nvcc && read -r host; } <tools
  toolkit=${nvcc%/*/*}
}

describe_machine() {
  local cpu load
  cpu=$(sed -n '/^model name/ { s/.*: //p; q }' /proc/cpuinfo)
  load=$(cut -d ' ' -f 1 /proc/loadavg)
  echo "$cores cores of $cpu, load $load."
  echo "$("$make" --version | head -n 1), $("$cmake" --version | head -n 1), ninja $(ninja --version)," \
    "nvcc $("$nvcc" --version | grep -oP 'release \K[0-9.]+'), ${host##*/} $("$host" -dumpversion)."
}

require "$cmake"
require ninja
# Neither gets any flags of the person's.
unset CPPFLAGS CFLAGS CXXFLAGS NVCCFLAGS CUDAFLAGS LDFLAGS LDLIBS CCACHE dbg
choose_tools
describe_machine
echo
heading
for part; do "bench_$part"; done
