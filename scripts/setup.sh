#!/usr/bin/env bash
# setup.sh: installs what the given goals of the top Makefile need and this machine lacks, and says so first.
#
# Debian's packages come through apt-get. With no CUDA toolkit, NVIDIA's wheels go into .toolkit, where mk/ looks.
# Where packages cannot be installed, it lists them, and fails unless the goals can do without them.
#
# Usage: setup.sh [GOAL]...      with none, what building and running the samples needs
set -euo pipefail
cd "$(dirname "$0")/.."
goal=setup
source scripts/lib.sh

# NVIDIA's cuda-toolkit pins each part, so nvcc, nvvm and crt come from one release.
readonly cuda_release=13.0.2 oldest_driver=580 oldest_gpu=75
# For `make FILE.sass`. PyPI has none for 13.0, and later ones read its binaries.
readonly disassembler=nvidia-cuda-nvdisasm==13.2.86
readonly toolkit=.toolkit

goals=" $* "
# The plan: packages to install, a line on each, whether a goal depends on one, and the parts of the toolkit to fetch.
packages='' listing='' essential='' wheels=''

# has_header NAME
has_header() {
  c++ -E -x c++ - <<<"#include <$1>" &>/dev/null
}

has_mpi() {
  [[ $(bash scripts/ask.sh mpi.mk MPI_MISSING) != 'no MPI'* ]]
}

# wish PACKAGE PURPOSE TEST...: plans to install the package when the test fails.
wish() {
  "${@:3}" &>/dev/null || packages+=" $1" listing+=$(printf '\n  %-16s %s' "$1" "$2")
}

# need PACKAGE PURPOSE TEST...: the same, for one that a goal cannot do without.
need() {
  "${@:3}" &>/dev/null || { essential=yes && wish "$1" "$2" false; }
}

# for_goal GOAL: it is among those given.
for_goal() {
  [[ $goals == *" $1 "* ]]
}

plan_toolkit() {
  local parts=nvcc,nvvm,crt,cudart,cccl found
  found=$(bash scripts/ask.sh toolkit.mk CUDA_PATH 2>&1) || true
  if for_goal bench; then
    parts+=,cublas
    # Wheels that an earlier setup fetched may lack it.
    [[ $found != *"/$toolkit/nvidia/"* || $(compgen -G "$toolkit/nvidia/*/lib/libcublas.so*") ]] || wheels=$parts
  fi
  [[ $found != *'no CUDA toolkit was found'* ]] || wheels=$parts
  if [[ $wheels ]] || for_goal matrix; then
    need python3-pip "fetches NVIDIA's wheels" python3 -m pip --version
  fi
}

plan() {
  need g++ 'the C++ compiler' has c++
  wish libopenmpi-dev 'MPI; without it, simpleMPI is skipped' has_mpi
  plan_toolkit
  if for_goal check || for_goal lint || for_goal matrix; then
    need pkg-config 'finds GoogleTest' has pkg-config
    need libgtest-dev 'GoogleTest, for the tests of the C++ code' has_header gtest/gtest.h
    need git 'for the tests and the linter' has git
    need jq 'reads JSON' has jq
  fi
  if for_goal check || for_goal matrix; then
    need bats 'runs the tests of mk/' has bats
    need procps 'shows the tests which processes are left' has ps
    need libxml2-utils 'checks JUnit XML' has xmllint
  fi
  if for_goal lint; then
    need shellcheck 'lints the scripts' has shellcheck
    need clang-format-19 'checks the layout of the code' has clang-format-19
    need clang-tidy-19 'lints the code' has clang-tidy-19
    need libomp-19-dev 'omp.h for clang-tidy' test -f /usr/lib/llvm-19/lib/clang/19/include/omp.h
  fi
  if for_goal bench; then
    need cmake 'what builds are timed against' has cmake
    need ninja-build 'what builds are timed against' has ninja
    wish ccache 'without it, the cache is not timed' has ccache
  fi
}

install_packages() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive) obstacle=''
  (($(id -u) == 0)) || as_root=(sudo "${as_root[@]}")
  if ! has apt-get; then
    obstacle='this is not Debian or Ubuntu, so packages cannot be installed from here'
  elif ! has "${as_root[0]}"; then
    obstacle='only root can install packages, and there is no sudo'
  else
    say "will install Debian's packages:$listing"
    "${as_root[@]}" true || obstacle='only root can install them, and sudo is not open to you'
  fi
  if [[ -z $obstacle ]]; then
    # One broken third-party source fails the update, and need not fail the install.
    "${as_root[@]}" apt-get update -qq || true
    # shellcheck disable=SC2086 # one word a package
    "${as_root[@]}" apt-get install -qq --yes --no-install-recommends $packages >/dev/null && return
    obstacle='apt-get failed; its message is above'
  fi
  say "$obstacle. Ask for these, or your system's equivalents:$listing" >&2
  [[ -z $essential ]] || exit 1
}

# The folder gets its name last, so that an interrupted download is never taken for a toolkit.
install_toolkit() {
  say "will install NVIDIA's CUDA $cuda_release from PyPI into $toolkit: ${wheels//,/ } nvdisasm"
  rm -rf "$toolkit.partial"
  if ! PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --target "$toolkit.partial" \
    --only-binary :all: "cuda-toolkit[$wheels]==$cuda_release" "$disassembler"; then
    rm -rf "$toolkit.partial"
    fail "pip could not install the toolkit; its message is above.
Ask for a CUDA toolkit, or name an installed one with CUDA_PATH=DIR."
  fi
  rm -rf "$toolkit"
  mv "$toolkit.partial" "$toolkit"
}

warn_of_old_hardware() {
  local driver gpu
  driver=$(nvidia-smi --query-gpu=driver_version --format=csv,noheader 2>/dev/null | head -n 1) || true
  if [[ $driver =~ ^([0-9]+)\. ]] && ((BASH_REMATCH[1] < oldest_driver)); then
    say "the NVIDIA driver, $driver, is too old for CUDA $cuda_release: the samples will build, but not run on the GPU.
Update it to $oldest_driver or later, or install a toolkit that suits it and name that with CUDA_PATH=DIR." >&2
  fi
  for gpu in $(bash mk/sh/gpus.sh | sort -u); do
    ((gpu >= oldest_gpu)) || say "CUDA $cuda_release cannot build for this machine's sm_$gpu GPU.
Install an older toolkit, and name it with CUDA_PATH=DIR." >&2
  done
}

plan
[[ $packages$wheels ]] || say 'nothing is missing.'
[[ -z $packages ]] || install_packages
if [[ $wheels ]]; then
  install_toolkit
  warn_of_old_hardware
fi
