#!/usr/bin/env bash
# doctor.sh: one screen about the toolchain, proved by tiny builds and runs. Fails when it finds a problem.
# Usage: doctor.sh FOLDER FACTS [SUBDIR COMMAND]...      FACTS is doctor.mk's shell assignments
# shellcheck disable=SC2154 # FACTS sets them
shopt -s nullglob extglob
here=${0%/*} scripts=${0%/*}/.. folder=$1
eval "$2"
shift 2
source "$scripts/lib.sh"
source "$scripts/doctor/screen.sh"
source "$scripts/doctor/cuda.sh"
source "$scripts/doctor/host.sh"
unset NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS # they are in the commands already

# without_ceremony TEXT: cuda.mk's message, less its prefix, its indent and make's closing lines.
without_ceremony() {
  sed '/^make.*\*\*\*/d; s/^cuda.mk: / /; s/^  */ /' <<<"$1"
}

# check_subdirs [SUBDIR COMMAND]...: each has needs of its own, such as a library.
check_subdirs() {
  local ready=() said
  while (($# > 0)); do
    if said=$(bash -c "$2" 2>&1); then
      ready+=("$1")
    else
      trouble "$1 cannot be built.$(without_ceremony "$said")"
    fi
    shift 2
  done
  row SUBDIRS "have what they need: ${ready[*]:-none}"
}

rm -rf "$folder" && mkdir -p "$folder" || exit
has_subdirs=${1:+yes}
[[ -z $problem ]] || trouble "${problem//\\n/$'\n'}"

show_toolkit
show_compilers
show_architectures
show_driver
try_kernel
try_mpi
try_openmp
try_intel
[[ -z $has_subdirs || $problem ]] || check_subdirs "$@"
conclude
