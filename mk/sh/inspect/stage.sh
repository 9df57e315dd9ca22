#!/usr/bin/env bash
# stage.sh: stops a source's compile at one stage, and says where the result is.
# Usage: stage.sh OUTPUT FACTS      OUTPUT ends in .d, .ii, .ptx, .cubin or .sass; FACTS is from stages.mk
set -euo pipefail
source "${0%/*}/../lib.sh"

output=$1 stage=${1##*.}
source='' kind='' project='' compiler='' virtual='' depend='' CUDA_PATH='' SMS='' V=''
eval "$2"
unset NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS # they are in the command already

# run COMMAND
run() {
  [[ $V != [12] ]] || echo "$1"
  bash -c "$1"
}

disassemble() {
  local tool
  tool=$(PATH=$CUDA_PATH/bin:$PATH type -P nvdisasm) ||
    fail "showing machine code needs nvdisasm, which is neither in $CUDA_PATH/bin nor on PATH.
Install NVIDIA's or conda's cuda-nvdisasm, or pip's nvidia-cuda-nvdisasm."
  run "$compiler $real -cubin $source -o $output.cubin && $(quoted "$tool") -c $output.cubin >$output"
}

[[ $kind == cu || $stage == @(d|ii) ]] || fail "only a .cu file has device code, so $source has no .$stage."

# These stages are for one architecture: the highest. Any others among NVCCFLAGS must go.
highest='' real=''
if [[ $kind == cu ]]; then
  highest=$(tr ' ' '\n' <<<"${virtual:--arch=compute_${SMS##* }}" | sort -V | tail -n 1)
  real=${highest/compute/sm}
  compiler=$(sed -E 's/ -(arch|code|gencode)[= ][^ ]+//g' <<<"$compiler")
fi

mkdir -p "${output%/*}"
rm -f "$output"
case $stage in
  d) run "${depend:-$compiler -M $source >$output}" ;;
  ii) run "$compiler $highest -E $source -o $output" ;;
  ptx) run "$compiler $highest -ptx $source -o $output" ;;
  cubin) run "$compiler $real -cubin $source -o $output" ;;
  sass) disassemble ;;
esac

[[ $stage != d ]] || highest='' # the headers are those of every architecture
[[ $output == /* ]] || output=${project:+$project/}$output
echo "$source${highest:+, for sm_${highest#*_}}: $output"
