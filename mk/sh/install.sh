#!/usr/bin/env bash
# install.sh: copies products into bin/ and lib/, and the headers of the given folders into include/.
# Usage: install.sh PREFIX FILE... -- FOLDER...
set -euo pipefail
source "${0%/*}/lib.sh"

prefix=$1
shift

# put MODE FILE PLACE
put() {
  echo "  INSTALL $prefix/$3"
  install -D -m "$1" "$2" "$prefix/$3" || fail "cannot write to $prefix. Use sudo, or choose another PREFIX=DIR."
}

# headers FOLDER: not those in hidden folders, in build folders, or installed below it earlier.
headers() {
  local installed=(-false) build_folder=(-type d -exec test -e '{}/.cuda.mk' ';')
  [[ ! -d $prefix/include ]] || installed=(-samefile "$prefix/include")
  find -L "$1" -mindepth 1 \( -name '.*' -o "${installed[@]}" -o "${build_folder[@]}" \) -prune -o \
    -type f -regextype posix-extended -regex '.*\.(h|hh|hpp|hxx|cuh|inl|inc|ipp|tpp|tcc)' -printf '%P\n' | sort
}

while (($#)); do
  file=$1
  shift
  case $file in
    --) break ;;
    */bin/"${file##*/}") put 755 "$file" "bin/${file##*/}" ;;
    *.so) put 755 "$file" "lib/${file##*/}" ;;
    *) put 644 "$file" "lib/${file##*/}" ;;
  esac
done

for folder; do
  headers "$folder" | while IFS= read -r header; do put 644 "$folder/$header" "include/$header"; done
done
