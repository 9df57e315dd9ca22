# shellcheck shell=bash disable=SC2154 # the question sets these
# host-compiler.sh: chooses CXX and CC. They follow the host compiler unless they were chosen apart.
# Reads HOST_COMPILER, CXX, CC, TARGET_ARCH, ONEAPI_ROOT, and what toolchain.sh found, if there is a toolkit:
# ccbin, ccbin_origin, cxx_refused, cuda_std.
source "$scripts/probe/compiler.sh"
watch_path

# works LANGUAGE COMMAND...: it is a host compiler. -fPIC is there to tell nvcc from one.
works() {
  "${@:2}" -fPIC -E -x "$1" /dev/null &>/dev/null && builds_for_target "${@:2}"
}

# find_host: sets `host` and `host_origin`, for a project that has no toolkit to choose one.
find_host() {
  refuse_options HOST_COMPILER CXXFLAGS
  if [[ $HOST_COMPILER ]]; then
    if find_cxx "$HOST_COMPILER" && works c++ "$program"; then
      host=$program host_origin=HOST_COMPILER
      return
    fi
    is_bound HOST_COMPILER && problem "HOST_COMPILER=$HOST_COMPILER $(cannot_work). Name another, or leave it out."
    say "HOST_COMPILER=$HOST_COMPILER from the environment $(cannot_work); it is ignored."
  fi
  host_origin=PATH
  if find_cxx "$default_compiler"; then host=$program; else IFS= read -r host < <(installed_compilers); fi
}

cannot_work() {
  echo "is not installed, or is no host compiler${cross:+ for $TARGET_ARCH}"
}

# choose VARIABLE LANGUAGE DEFAULT: sets `words` to the command.
choose() {
  local variable=$1 language=$2 default=$3 choice=${!1}
  split_command "$choice"
  if is_bound "$variable"; then
    works "$language" "${words[@]}" && return
    [[ ${words[0]##*/} != nvcc ]] ||
      problem "$variable=$choice is no host compiler. In a rule for .cu files, use \$(NVCC)."
    problem "$variable=$choice $(cannot_work). Name another, or leave $variable out${default:+ to use $default}."
  elif [[ -z $choice || $cxx_refused ]]; then
    : # the toolkit's probe has said why
  elif [[ $leader ]]; then
    find_program "$choice" && [[ $program -ef $default ]] && return
    say "$variable=$choice from the environment gives way to $leader; using $default."
  else
    works "$language" "${words[@]}" && return
    say "$variable=$choice from the environment $(cannot_work); using $default."
  fi
  words=("$default")
}

# choose_cxx: sets `cxx` to the command, and `driver` to the compiler in it, which may stand behind a launcher.
choose_cxx() {
  local i
  choose CXX c++ "$host"
  cxx=("${words[@]}")
  for i in "${!cxx[@]}"; do
    find_cxx "${cxx[i]}" && cxx[i]=$program driver=$program && return
  done
  problem "no C++ compiler was found. Install $compiler_package, or name one with CXX=PROGRAM."
}

# choose_cc: sets `cc`. By default it is the C driver of CXX, or else of the host compiler.
choose_cc() {
  program=$driver
  to_c_driver || { program=$host && to_c_driver; } || program=cc
  choose CC c "$program"
  cc=("${words[@]}")
}

# choose_std: sets `std` to the newest standard that both the toolkit and CXX have.
choose_std() {
  std=$cuda_std
  [[ $driver != "$ccbin" ]] || return 0
  for std in "${cuda_std:-c++17}" c++14 c++11; do works c++ "${cxx[@]}" "-std=$std" && return; done
}

# find_intel: sets `intel`.
find_intel() {
  local name oneapi=${ONEAPI_ROOT:-/opt/intel/oneapi}/compiler/latest
  local PATH=$PATH:$oneapi/bin:$oneapi/linux/bin:$oneapi/linux/bin/intel64
  watch /opt "$oneapi"
  [[ -z $cross ]] || return 0
  for name in icpx icpc; do
    find_program "$name" && intel=$(quoted "$program") && return
  done
}

host=$ccbin host_origin='' intel=''
[[ $host ]] || find_host

# Two compilers' C++ libraries may not link, so an inherited CXX gives way to a host compiler that was named.
leader=${ccbin_origin:-$host_origin}
[[ $leader != @(PATH|CXX) ]] || leader=''

choose_cxx
choose_cc
choose_std
find_intel

# With no toolkit and no name given, the host compiler is simply CXX.
[[ $ccbin || $host_origin == HOST_COMPILER ]] || host=$driver

identify_compiler "${cxx[@]}"
answer mk.cxx-id "$id"
[[ ${cxx[*]} == "$host" ]] || identify_compiler "$host"
answer mk.host-id "$id"
identify_compiler "${cc[@]}"
answer mk.cc-id "$id"

answer mk.host-compiler "$(quoted "$host")"
answer mk.cxx "$(quoted "${cxx[@]}")"
answer mk.cc "$(quoted "${cc[@]}")"
answer mk.cross "$cross"
answer mk.std "$std"
answer mk.cxx-rpath "$(own_link_flags "${cxx[@]}")"
archiver=$("${cxx[@]}" -print-prog-name=ar 2>/dev/null)
answer mk.found-ar "$(quoted "${archiver:-ar}")"
answer mk.intel-cxx "$intel"
