# shellcheck shell=bash disable=SC2154 # doctor.mk sets these
# cuda.sh: the doctor's rows about the toolkit, the architectures, the driver and the GPUs. Sourced by doctor.sh.

present=$(bash "$scripts/gpus.sh" | sort -un | paste -sd ' ')

show_toolkit() {
  local on_path
  if [[ -z $toolkit_question ]]; then
    row Toolkit "not needed, with no .cu file"
  elif [[ -z $nvcc ]]; then
    row Toolkit "none will do; see below"
  else
    row Toolkit "CUDA $CUDA_VERSION in $CUDA_PATH ($(origin_of "$nvcc_origin"))"
    [[ -z $toolkit_note ]] || row '' "passed over: $toolkit_note"
    if on_path=$(type -P nvcc) && [[ $("$on_path" --version) != "$(eval "$nvcc --version")" ]]; then
      row '' "the nvcc on PATH is another, which the build does not use: $on_path"
    fi
  fi
}

show_architectures() {
  local origin
  [[ $sms ]] || return 0
  if [[ $sms_origin ]]; then
    origin=$(origin_of "$sms_origin")
  elif [[ $present ]]; then
    origin="the GPUs found; make clean forgets earlier ones"
  else
    origin="the default with no GPU here"
  fi
  row Architectures "$sms ($origin)"
}

# Also sets `driver`, for cure_for_gpu.
show_driver() {
  local release
  driver=$(bash "$scripts/gpus.sh" --driver)
  release=$(timeout 60 nvidia-smi --query-gpu=driver_version --format=csv,noheader 2>/dev/null |
    grep -m 1 -xE '[0-9.]+')
  [[ -z $driver ]] || release+="${release:+, }for CUDA up to $driver"
  row Driver "${release:-none}"
}

# cure_for_gpu MESSAGE
cure_for_gpu() {
  case $1 in
    *"no kernel image"* | *"invalid device function"* | *"unsupported toolchain"*)
      echo "Build for this machine: make SMS=native"
      ;;
    *"driver version is insufficient"*)
      echo "Update the driver, or install CUDA ${driver%.*} and name it with CUDA_PATH=DIR."
      ;;
    *"stub library"*) echo "Take the toolkit's stubs folder out of LD_LIBRARY_PATH." ;;
    *"unsupported display driver"* | *"forward compatibility"*)
      echo "The driver's library and its kernel module differ. After an update, restart the machine."
      ;;
    *) echo "See what nvidia-smi says of the GPU and of who is using it." ;;
  esac
}

run_kernel() {
  local status=0 no_gpu=77
  attempt "$folder/kernel" || status=$?
  if ((status == 0)); then
    row GPUs "$(uniq -c <<<"$said" | sed -E 's/^ *([0-9]+)/\1 x/')"
  elif ((status == no_gpu)) && [[ -z $present ]]; then
    row GPUs "none, so no kernel ran; programs built here can run elsewhere"
  elif [[ $said == *"no CUDA-capable"* && ${CUDA_VISIBLE_DEVICES+set} ]]; then
    row GPUs "all hidden by CUDA_VISIBLE_DEVICES, so no kernel ran"
  else
    row GPUs "$said"
    trouble "a GPU is here, and cannot run what this build makes."$'\n'"$(cure_for_gpu "$said")"
  fi
}

# With the build's own commands, and so with a device link if they make relocatable code.
build_kernel() {
  local inputs=$folder/kernel.o
  attempt "$nvcc_command -c $here/kernel.cu -o $inputs" || return
  if [[ $nvcc_command =~ \ (-rdc|-dc\ |--relocatable) ]]; then
    attempt "${nvcc_command/ -dc / } -dlink $inputs -o $folder/device-link.o" || return
    inputs+=" $folder/device-link.o -lcudadevrt"
  fi
  attempt "$link_command $cxx_rpath $inputs $CUDA_LDFLAGS $CUDA_LDLIBS -o $folder/kernel"
}

try_kernel() {
  local listed=${present:+sm_${present// / sm_}}
  if [[ -z $nvcc || -z $CXX ]]; then
    row GPUs "${listed:-none}"
  elif ! build_kernel; then
    row Build "failed"
    row GPUs "${listed:-none}"
    trouble "a tiny CUDA program does not build: $(gist)
Check the flags that you gave. If there are none, name another HOST_COMPILER or CUDA_PATH."
  else
    row Build "a kernel compiled and linked"
    if [[ $cross ]]; then row GPUs "not tried in a build for $TARGET_ARCH"; else run_kernel; fi
  fi
}
