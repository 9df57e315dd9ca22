#!/usr/bin/env bash
# matrix.sh: installs other toolkits, compilers and makes, and runs tests/matrix with them.
#
# They are kept in MATRIX_CACHE, by default ~/.cache/cuda-mk, where they take about 7 GB. Delete it at will.
#
# Usage: matrix.sh [PATTERN]      only the tests whose names match
set -euo pipefail
cd "$(dirname "$0")/.."
goal=matrix
source scripts/lib.sh

export MATRIX_CACHE=${MATRIX_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/cuda-mk}
readonly toolkit=(cuda-nvcc-impl cuda-nvcc-tools cuda-cudart-dev cuda-cudart-static cuda-cccl)

# keep NAME COMMAND...: runs the command unless it has already filled that folder. Its own record says what it was.
keep() {
  local folder=$MATRIX_CACHE/$1 started=$SECONDS
  [[ ! -f $folder/installed-by || $(<"$folder/installed-by") != "${*:2}" ]] || return 0
  rm -rf "$folder"
  "${@:2}" >"$folder.log" 2>&1 || fail "could not install $1:"$'\n'"$(tail "$folder.log")"
  echo "${*:2}" >"$folder/installed-by"
  echo "installed $1 in $((SECONDS - started)) s"
}

# from_conda NAME PACKAGE...
from_conda() {
  keep "$1" micromamba create --yes --prefix "$MATRIX_CACHE/$1" --override-channels --channel conda-forge "${@:2}"
}

# from_pip NAME ARGUMENT...
from_pip() {
  keep "$1" python3 -m pip install --no-compile --only-binary :all: --target "$MATRIX_CACHE/$1" "${@:2}"
}

install_all() {
  mkdir -p "$MATRIX_CACHE"
  from_conda cuda-12.0 "${toolkit[@]}" cuda-version=12.0 libcublas-dev
  from_conda cuda-12.9 "${toolkit[@]}" cuda-version=12.9 cuda-driver-dev
  from_conda cuda-newest "${toolkit[@]}" 'cuda-version>=13.2' cuda-cuobjdump cuda-nvdisasm
  from_conda gcc-7 gxx_impl_linux-64=7.5
  from_conda icpx dpcpp_linux-64 'gxx_impl_linux-64>=16'
  from_conda make-4.2.1 make=4.2.1
  from_conda make-4.4.1 make=4.4.1
  from_pip wheels 'cuda-toolkit[nvcc,crt,nvvm,cudart,cccl,cublas]==13.0.*'
  from_pip wheels-arm --no-deps --platform manylinux2014_aarch64 'nvidia-cuda-runtime==13.0.*'
}

# run_tests PATTERN: every result, then a count. A run in which nothing passed has failed.
run_tests() {
  local log=$MATRIX_CACHE/results.$$ status=0 passed failed skipped
  bats --tap --timing ${1:+--filter "$1"} tests/matrix | tee "$log" || status=1
  read -r passed failed skipped < <(count_tap "$log")
  rm "$log"
  echo "$passed passed, $failed failed, $skipped skipped"
  ((status == 0 && failed == 0 && passed > 0))
}

has micromamba || fail "micromamba is not installed, and it fetches the toolchains from conda-forge.
See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
require bats
[[ $HOSTTYPE == x86_64 ]] || fail "these toolchains are for x86_64, and this machine is $HOSTTYPE."

install_all
unset MAKE
run_tests "${1:-}"
