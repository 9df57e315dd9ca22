# shellcheck shell=bash disable=SC2154 # the question sets these
# nvidia-library.sh: finds one of NVIDIA's libraries. Reads name, CXX, CUDA_VERSION and cuda_folders.
source "$scripts/probe/compiler.sh"
IFS=: read -ra toolkit_folders <<<"$cuda_folders"

is_the_drivers() {
  [[ $name == @(cuda|nvidia-ml) ]]
}

# look_in FOLDER: sets `file`. NVIDIA's wheels have libcublas.so.13 and no libcublas.so.
look_in() {
  watch "$1"
  for file in "$1/lib$name".so "$1/lib$name".so.+([0-9]); do [[ -f $file ]] && return; done
  return 1
}

# A stub serves for the driver's libraries alone, which are always there when the program runs.
in_toolkit() {
  local folder
  for folder in "${toolkit_folders[@]}"; do
    if [[ $folder != */stubs ]] || is_the_drivers; then look_in "$folder" && return; fi
  done
  return 1
}

# With headers of its own, as CUPTI and NCCL may be.
beside_toolkit() {
  local folder home in_extras in_own_wheel in_hpc_sdk
  for folder in "${toolkit_folders[@]}"; do
    in_extras=${folder%/@(targets/*|lib64)}/extras/${name^^}
    in_own_wheel=${folder%/*/*}/${name,,}
    in_hpc_sdk=${folder%/cuda/*}/comm_libs/$CUDA_VERSION/$name
    for home in "$in_extras" "$in_own_wheel" "$in_hpc_sdk"; do
      [[ -d $home/include ]] || continue
      look_in "$home/lib64" || look_in "$home/lib" || continue
      answer "mk.cflags.$name" "$(quoted -isystem "$home/include")"
      return
    done
  done
  return 1
}

# Only those that come with no toolkit, so that the system's copy cannot belong to another one.
in_system() {
  local suffix
  is_the_drivers || [[ $name == @(nccl|cudnn|cutensor|cusparseLt) ]] || return
  watch /etc/ld.so.cache
  split_command "$CXX"
  for suffix in so $(is_the_drivers && echo so.1); do
    file=$("${words[@]}" "-print-file-name=lib$name.$suffix")
    [[ $file == /* ]] && file=$(realpath "${file%/*}")/${file##*/} && return
  done
  return 1
}

# stub_source HEADER: C that defines each function in it, also under the two names for a default stream per thread.
stub_source() {
  echo 'static void nothing(void) {}'
  grep -oE '\<cu[A-Z]\w+' "$1" | sed -E 's/_pt(ds|sz)$//; s/.*/&\n&_ptds\n&_ptsz/' | sort -u |
    sed 's/.*/void &(void) __attribute__((alias("nothing")));/'
}

# NVIDIA's wheels have no stub of the driver, so on a machine without one it is made from the names in cuda.h.
make_stub() {
  local header=${toolkit_folders[0]%/stubs}/../include/cuda.h
  [[ $name == cuda && -f $header ]] || return
  file=/stubs/libcuda.so
  [[ $probes ]] || return 0 # under make -n, nothing is written or linked
  watch "$header"
  split_command "$CXX"
  mkdir -p "$probes/stubs" && file=$(realpath "$probes")/stubs/libcuda-$CUDA_VERSION.so || return
  stub_source "$header" | "${words[@]}" -shared -fPIC -Wl,-soname,libcuda.so.1 -x c - -o "$file.$$" &&
    mv "$file.$$" "$file"
}

if in_toolkit || beside_toolkit || in_system || make_stub; then
  answer "mk.libs.$name" "$(quoted "$file") $(rpath "${file%/*}")"
else
  answer "mk.missing.$name" "lib$name was not found with CUDA $CUDA_VERSION. \
Install it there, or name a toolkit that has it with CUDA_PATH=DIR."
fi
