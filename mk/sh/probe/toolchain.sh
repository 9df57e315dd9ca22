# shellcheck shell=bash disable=SC2034,SC2154 # the scripts of a probe share their variables
# toolchain.sh: finds the first toolkit and host compiler that together can build the architectures asked for.
#
# The question, from toolkit.mk, has the person's variables under their own names, and:
#   bound, typed, configured    the names of those that must hold, and of these the ones from each of two places
#   flags_ccbin, ccbin_holder   a -ccbin that stood among nvcc's flags, and the variable that had it
#   allow_unsupported           nvcc's option of that name, if it was given
#   scoped_sms, standards       what single targets and files have for SMS and STD
#
# The parts below work on one pair at a time, which they keep in shared variables:
#   wanted, gpus, sms_origin    the architectures asked for, and by which variable         request.sh
#   nvcc, version, root, known  the toolkit at hand, and the architectures that it has     toolkit.sh
#   sms                         what it would build for `wanted`                           architectures.sh
#   ccbin                       the host compiler at hand                                  compiler-search.sh
#   trial, std, report          the pair's command, its C++ standard, and what nvcc said   pairing.sh
source "$scripts/probe/architectures.sh"
source "$scripts/probe/compiler.sh"
source "$scripts/probe/request.sh"
source "$scripts/probe/driver.sh"
source "$scripts/probe/toolkit.sh"
source "$scripts/probe/pairing.sh"
source "$scripts/probe/compiler-search.sh"
source "$scripts/probe/toolkit-search.sh"
source "$scripts/probe/no-toolchain.sh"

# A toolkit that suits the driver is better, but any will do: the program may be meant for another machine.
# Likewise for a target's own SMS, which is then checked, and reported, apart.
find_pair() {
  choosy=yes choose_toolkit && return
  await_driver
  [[ $driver || $scoped_sms ]] && choosy='' choose_toolkit
}

# lower_request: what nobody typed may give way. Fails when nothing is left that can.
lower_request() {
  if [[ -z $sms_origin && $gpus && -z $forget_seen ]]; then
    forget_seen=yes # a GPU that was seen earlier may be gone
  elif [[ $sms_origin ]] && ! is_bound "$sms_origin" && ((furthest == lacks_architecture)); then
    say "$sms_origin=${!sms_origin} from the environment cannot be built here; it is ignored."
    unset "$sms_origin"
  else
    return 1
  fi
  read_request
}

check_question() {
  [[ -d ${TMPDIR:-/tmp} && -w ${TMPDIR:-/tmp} ]] ||
    problem "nvcc cannot write its temporary files to ${TMPDIR:-/tmp}. Name a folder for them with TMPDIR=DIR."
  ! outranks CUDA_PATH NVCC || NVCC='' bound=${bound/NVCC/}
  refuse_options NVCC NVCCFLAGS
  refuse_options HOST_COMPILER CXXFLAGS
}

say_what_was_chosen() {
  local gpu only_for=''
  ! is_bound CXX || only_for=' for .cu files'
  [[ -z $toolkit_note ]] || say "$toolkit_note; using CUDA $version in $root."
  [[ -z $compiler_note ]] || say "$compiler_note; using $ccbin$only_for."
  if is_bound NVCC && is_bound CUDA_PATH && [[ ! $CUDA_PATH -ef $root ]]; then
    say "NVCC outranks CUDA_PATH=$CUDA_PATH; using CUDA $version in $root."
  fi
  driver_can_run || say "this machine's driver knows CUDA $driver, and cannot run what CUDA $version builds.
Update the driver, or install CUDA ${driver%.*} and name it with CUDA_PATH=DIR."

  if [[ -z $sms_origin && -z $present && $wanted == *all-major* ]]; then
    say "no GPU here, so building for all from sm_${sms%% *} on. Naming one, as in SMS=${sms%% *}, is quicker."
  fi
  for gpu in $present; do
    covers "$sms" "$gpu" ||
      say "the sm_$gpu GPU is newer than CUDA $version, so its driver will compile PTX for it when a program starts."
  done
}

watch_path
watch /usr/local /opt # where a new toolkit would appear
forget_seen='' choosy=''

check_question
ask_driver
read_request
until find_pair; do lower_request || explain_failure; done
say_what_was_chosen
remember_what_was_seen

describe_toolkit
watch "$ccbin"
answer mk.nvcc-origin "$nvcc_origin"
answer mk.toolkit-note "$toolkit_note"
answer mk.ccbin "$ccbin"
answer mk.cuda-nvccflags "$(quoted -ccbin "$ccbin" "${target_flags[@]}" "${layout_flags[@]}")"
answer mk.ccbin-origin "$ccbin_origin"
answer mk.compiler-note "$compiler_note"
answer mk.cxx-refused "$cxx_refused"
answer mk.cuda-std "$std"
answer mk.sms "$sms"
answer mk.sms-origin "$sms_origin"
answer mk.trial "version=$version glibc=$glibc trial=($(quoted "${trial[@]}"))"
