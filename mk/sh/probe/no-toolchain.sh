# shellcheck shell=bash disable=SC2034,SC2154 # the scripts of a probe share their variables
# no-toolchain.sh: the one message for when nothing installed can do what was asked.
# It says what is wrong with the architectures and with the compiler, and gives the nearest command that works.
# Each blame_ function adds to `lines` if its part is at fault.

toolkit_is_bound() {
  is_bound NVCC || is_bound CUDA_PATH
}

blame_missing_toolkit() {
  if toolkit_is_bound; then
    lines+=("$toolkit_note." "Name a folder that holds bin/nvcc and the rest of a toolkit with CUDA_PATH=DIR.")
  else
    lines+=("no CUDA toolkit was found: not in CUDA_HOME, on PATH or in the usual places."
      "Load your site's cuda module, name a toolkit's folder with CUDA_PATH=DIR, or install one:"
      "from https://developer.nvidia.com/cuda-downloads,"
      "or with: pip install 'cuda-toolkit[nvcc,crt,nvvm,cudart,cccl]'")
  fi
}

# blame_architectures: also sets `nearest_sms`.
blame_architectures() {
  local needed
  fit_sms "$wanted" "$gpus" && return
  lines+=("$(cannot_build "$version" "$unfit")")
  if ! needed=$(toolkits_for "$unfit"); then
    lines+=("It may be mistyped, or need a newer toolkit. SMS=native stands for the GPUs of this machine.")
  elif toolkit_is_bound; then
    lines+=("sm_$unfit needs $needed. Name such a toolkit with CUDA_PATH=DIR.")
  elif (wanted=$unfit find_pair); then
    lines+=("Another toolkit here builds sm_$unfit, but none builds all of these. Use a BUILD_DIR for each part.")
  else
    lines+=("sm_$unfit needs $needed, and none was found. Name one with CUDA_PATH=DIR.")
  fi
  ! has "$known" "${unfit}0" || lines+=("For compute capability $unfit.0, write SMS=$unfit.0 or SMS=${unfit}0.")
  ! has "$present" "$unfit" || lines+=("This machine's GPU is an sm_$unfit, and no newer code runs on it.")
  nearest_sms=$(nearest_architectures)
}

# Each one that is too new or too old becomes the closest that the toolkit has.
nearest_architectures() {
  local word list=''
  for word in ${wanted/native/$gpus}; do
    ! has "$known" "${word}0" || word+=0 # 12 for 12.0
    if [[ $word != all* ]] && ! has "$known" "$word"; then
      word=$(best_for "${word%[af+]}" "$known") || word=${known%% *}
    fi
    list+=" $word"
  done
  sorted "$list"
}

# blame_target: fails when the target is at fault, since no compiler can then be tried.
blame_target() {
  choose_target && return
  lines+=("CUDA $version in $root has no targets/$TARGET_ARCH-linux."
    "Install its cross package (cuda-cross-$TARGET_ARCH), or name another toolkit with CUDA_PATH=DIR.")
  return 1
}

# What the toolkit's own header says that it takes.
supported_compilers() {
  local header gcc='' clang=''
  header=$(cat "$root"/{.,targets/*}/include/{crt/,}host_config.h 2>/dev/null)
  [[ ! $header =~ gcc\ versions\ later\ than\ ([0-9]+) ]] || gcc=${BASH_REMATCH[1]}
  [[ ! $header =~ clang\ version\ must\ be\ less\ than\ ([0-9]+) ]] || clang=$((BASH_REMATCH[1] - 1))
  [[ -z $gcc ]] || echo "CUDA $version takes gcc up to $gcc${clang:+ and clang up to $clang}. "
}

# blame_compiler: also sets `compiler_cure`, for when no command works.
blame_compiler() {
  local installed
  choose_compiler && return
  if [[ $toolkit_fault ]]; then
    lines+=("$nvcc $toolkit_fault." "Mend that, or name another toolkit with CUDA_PATH=DIR.")
    return
  fi
  lines+=("$compiler_note.")
  if [[ $compiler_note == *"C library"* ]]; then
    lines+=("Use a newer toolkit, or a compiler that brings an older C library, such as conda-forge's gxx_linux-64.")
    return
  fi
  installed=$(installed_compilers | awk -F / '$NF != "c++" && !seen[$NF]++ { print $NF }' | paste -sd ' ')
  lines+=("$(supported_compilers)Installed: ${installed:-none}.")
  if [[ $compiler_note == *unsupported* && $help == *allow-unsupported-compiler* ]]; then
    lines+=("NVCCFLAGS=-allow-unsupported-compiler tries it anyway, without NVIDIA's support.")
  fi
  compiler_cure="Install a $compiler_package that it takes, or name one with HOST_COMPILER=PROGRAM."
}

# `ccbin` by its name alone, if PATH leads to the same.
short_ccbin() {
  local program
  if find_program "${ccbin##*/}" && [[ $program == "$ccbin" ]]; then quoted "${ccbin##*/}"; else quoted "$ccbin"; fi
}

# command_without VARIABLES: the command that works when the search is free to choose those anew.
# The search sees the changed question through the local variables.
command_without() {
  local freed=$1 named=$bound command=make variable
  local bound='' wanted=$wanted
  for variable in $named; do has "$freed" "$variable" || bound+=" $variable"; done
  for variable in $freed; do local "$variable="; done
  ! has "$freed" SMS || wanted=$nearest_sms
  find_pair || return

  # Each choice that was named gets a value that works, which also outranks a configured one.
  has "$named" NVCC && command+=" NVCC=$(quoted "$nvcc")"
  has "$named" CUDA_PATH && command+=" CUDA_PATH=$(quoted "$root")"
  [[ $TARGET_ARCH ]] && command+=" TARGET_ARCH=$TARGET_ARCH"
  if [[ $sms_origin == GENCODE_FLAGS ]] && ! has "$freed" SMS; then
    has "$named" GENCODE_FLAGS && command+=" GENCODE_FLAGS=$(quoted "$GENCODE_FLAGS")"
  else
    has "$named $freed" SMS && command+=" SMS=$(quoted "$wanted")"
  fi
  has "$named" HOST_COMPILER && command+=" HOST_COMPILER=$(short_ccbin)"
  has "$freed" CXX && command+=" CXX=$(short_ccbin)"
  echo "$command"
}

# Frees as few choices as will do. The architectures change last, since they decide where the program runs.
nearest_command() {
  local toolkit='NVCC CUDA_PATH' compiler='' architectures
  ! is_bound CXX || compiler=CXX
  ! is_bound HOST_COMPILER || compiler=HOST_COMPILER
  for architectures in '' ${nearest_sms:+'SMS GENCODE_FLAGS'}; do
    [[ $architectures ]] && command_without "$architectures" && return
    [[ $compiler ]] && command_without "$architectures $compiler" && return
    toolkit_is_bound || continue
    command_without "$architectures $toolkit" && return
    [[ $compiler ]] && command_without "$architectures $toolkit $compiler" && return
  done
  return 1
}

explain_failure() {
  local lines=() nearest_sms='' compiler_cure='' command
  if ((furthest == not_there)); then
    blame_missing_toolkit
  else
    nvcc=$closest toolkit_note=''
    load_toolkit
    blame_architectures
    blame_target && blame_compiler
  fi
  if command=$(nearest_command); then
    lines+=("The nearest command that works here: $command")
  elif [[ $compiler_cure ]]; then
    lines+=("$compiler_cure")
  fi
  problem "$(printf '%s\n' "${lines[@]}")"
}
