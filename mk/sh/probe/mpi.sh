# shellcheck shell=bash disable=SC2154 # the question sets these
# mpi.sh: finds an MPI wrapper, its flags and the launcher that belongs to it.
# Reads MPI, MPICXX, TARGET_ARCH, and wrappers_used: those of the build's compilers that are named like a wrapper.
source "$scripts/probe/compiler.sh"
watch_path

# candidates: wrappers, best first. Debian installs MPIs side by side with a suffix, Red Hat in folders of their own.
candidates() {
  local compiler name
  is_bound MPICXX && echo "$MPICXX" && return
  for compiler in $wrappers_used; do # A wrapper for C stands for the C++ one beside it.
    name=${compiler##*/}
    echo "${compiler%"$name"}${name/#mpicc/mpicxx}"
  done
  [[ -z $MPICXX ]] || echo "$MPICXX"
  [[ -z $MPI ]] || type -aP "mpicxx.$MPI"
  type -aP mpicxx mpic++ mpiCC mpicxx.openmpi mpicxx.mpich
  printf '%s\n' /usr/lib64/{openmpi,mpich}*/bin/mpicxx
  [[ -z ${CRAYPE_VERSION:-} ]] || type -P CC
}

# identify WRAPPER: sets `family`, `release` and `header` from the mpi.h that it really uses.
identify() {
  local text ompi_release='OMPI_MAJOR_VERSION ([0-9]+).*MINOR_VERSION ([0-9]+).*RELEASE_VERSION ([0-9]+)'
  # conda's wrappers name a compiler that need not be installed, so these two name one that is.
  text=$(OMPI_CXX=c++ MPICH_CXX=c++ "$1" -E -x c -dD - <<<'#include <mpi.h>' 2>/dev/null |
    grep -E "mpi\.h\"|define (OMPI_(MAJOR|MINOR|RELEASE)_VERSION|MPICH_VERSION) ") || return
  [[ $text =~ \"([^\"]*)/mpi\.h\" ]] && header=${BASH_REMATCH[1]} || return
  family=other release=
  if [[ $text =~ $ompi_release ]]; then
    family=openmpi release=${BASH_REMATCH[1]}.${BASH_REMATCH[2]}.${BASH_REMATCH[3]}
  elif [[ $text =~ MPICH_VERSION\ \"([^\"]*) ]]; then
    family=mpich release=${BASH_REMATCH[1]}
  fi
}

# take_flags WRAPPER: sorts what it would add into `compile`, `link` and `libraries`. Fails if it does not show that.
# Its own optimisation flags, -flto among them, are not the project's.
take_flags() {
  local shown words i word
  shown=$("$1" -show 2>/dev/null) && eval "words=($shown)" || return
  for ((i = 1; i < ${#words[@]}; i++)); do
    word=${words[i]}
    [[ $word != @(-I|-L|-isystem) ]] || word=${word/-isystem/-I}${words[++i]} # -I DIR as one word
    case $word in
      -I*) is_system_folder "${word#-I}" || compile+=(-isystem "${word#-I}") ;;
      -D*) compile+=("$word") ;;
      -pthread) compile+=("$word") link+=("$word") ;;
      -L*)
        link+=("$word")
        is_system_folder "${word#-L}" || link+=("-Wl,-rpath,${word#-L}")
        ;;
      -Wl,*) link+=("$word") ;;
      -Xlinker) link+=("$word" "${words[++i]}") ;;
      -l* | *.so | *.a) libraries+=("$word") ;;
    esac
  done
  ((${#libraries[@]}))
}

# launcher_of WRAPPER: the mpiexec beside it, following links such as Debian's alternatives until the name tells.
launcher_of() {
  local path=$1 name suffix launcher=''
  while :; do
    name=${path##*/}
    suffix=${name#"${name%%.*}"} # as in mpicxx.mpich
    for name in "mpiexec.$family" "mpiexec$suffix" mpirun; do
      [[ -x ${path%/*}/$name ]] && launcher=${path%/*}/$name && break
    done
    [[ $launcher != *.$family && -L $path && $(readlink "$path") == /* ]] || break
    path=$(readlink "$path")
  done
  echo "$launcher"
}

# find_wrapper: sets `wrapper` to the first that is of the MPI asked for.
find_wrapper() {
  local name
  while IFS= read -r name; do
    wrapper=$(type -P "$name") && identify "$wrapper" && [[ -z $MPI || $family == "$MPI" ]] && return
  done < <(candidates)
  return 1
}

# refuse_other_mpis: a program that mixes two links, and then crashes.
refuse_other_mpis() {
  local compiler chosen="$family $release" chosen_header=$header family release header
  for compiler in $wrappers_used; do
    identify "$compiler" || continue
    [[ ! $header -ef $chosen_header ]] || continue
    problem "the compiler $compiler brings $family $release, but the build's MPI is $chosen, from $wrapper.
Name a plain compiler such as g++ in its place, and choose the MPI with MPI=NAME or MPICXX=PROGRAM."
  done
}

[[ $MPI == @(|openmpi|mpich) ]] ||
  problem "MPI=$MPI is not known. Use openmpi or mpich, or name the wrapper with MPICXX=PROGRAM."

if [[ $cross ]] && ! is_bound MPICXX; then
  answer MPI_MISSING "this machine's MPI cannot serve TARGET_ARCH=$TARGET_ARCH. Name one that does with MPICXX=WRAPPER."
  return
fi

if ! find_wrapper; then
  is_bound MPICXX &&
    problem "MPICXX=$MPICXX is not installed, or has no mpi.h${MPI:+ of $MPI}. Name another, or leave MPICXX out."
  [[ -z $MPI ]] ||
    problem "MPI=$MPI is not installed. Install lib$MPI-dev, load its module, or name its wrapper with MPICXX=PROGRAM."
  watch /usr/include /usr/lib64
  answer MPI_MISSING "no MPI is installed. Install libopenmpi-dev or libmpich-dev, load an MPI module, or set MPICXX."
  return
fi
refuse_other_mpis
[[ -z $MPICXX || $wrapper == "$(type -P "$MPICXX")" ]] ||
  say "MPICXX=$MPICXX from the environment cannot be used; using $wrapper."

compile=() link=() libraries=()
if ! take_flags "$wrapper"; then
  compile=() link=()
  is_system_folder "$header" || compile=(-isystem "$header")
  answer MPI_LINKER "$(quoted "$wrapper")"
fi
launcher=$(launcher_of "$wrapper")
watch "$wrapper" "$header/mpi.h" "$launcher"

answer mk.mpicxx "$(quoted "$wrapper")"
answer mk.mpiexec "${launcher:+$(quoted "$launcher")}"
answer MPI_FAMILY "$family"
answer MPI_VERSION "$release"
answer MPI_CPPFLAGS "$(quoted "${compile[@]}")"
answer MPI_LDFLAGS "$(quoted "${link[@]}")"
answer MPI_LDLIBS "$(quoted "${libraries[@]}")"
answer MPI_MISSING ''
