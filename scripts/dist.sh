#!/usr/bin/env bash
# dist.sh: hands out the library alone: mk/, which holds its version and its licence.
#
# Usage: dist.sh pack       writes cuda.mk-VERSION.tar.gz, the same bytes for the same files
#        dist.sh install    copies it to $DESTDIR$PREFIX/include/cuda-mk, where make looks for includes
set -euo pipefail
cd "$(dirname "$0")/.."
source mk/sh/lib.sh

version=$(<mk/VERSION)

# archive FOLDER: mk/ under that name, with nothing of who packed it, when, or with which umask.
archive() {
  find mk -type f ! -name '.*' ! -name '*~' ! -name '*.orig' -print0 | LC_ALL=C sort -z |
    tar --create --null --files-from - --transform "s|^mk|$1|" --format=ustar \
      --owner=0 --group=0 --numeric-owner --mode=a=rX,u+w --mtime="@${SOURCE_DATE_EPOCH:-946684800}"
}

pack() {
  local tarball=cuda.mk-$version.tar.gz
  archive "cuda.mk-$version/mk" | gzip --best --no-name >"$tarball.partial"
  mv "$tarball.partial" "$tarball"
  echo "Wrote $tarball"
}

install_library() {
  local prefix=${PREFIX:-/usr/local} include
  prefix=${prefix/#\~\//$HOME/}
  include=${DESTDIR:-}${prefix%/}/include
  [[ $prefix != *[[:space:]]* ]] || fail "make cannot include from \`$prefix\`. Choose a PREFIX without spaces."
  umask 022
  [[ ! -e $include/cuda-mk || -f $include/cuda-mk/cuda.mk ]] ||
    fail "$include/cuda-mk holds something other than cuda.mk. Move it, or choose another PREFIX."
  { mkdir -p "$include" && [[ -w $include ]]; } 2>/dev/null ||
    fail "cannot write to $include. Use sudo, or a folder of your own, as in PREFIX=~/.local"

  # An earlier version goes whole, or its fragments would linger.
  rm -rf "$include/cuda-mk"
  archive cuda-mk | tar --extract --touch --no-same-owner --directory "$include"
  echo "Installed cuda.mk $version in $include/cuda-mk. End a Makefile with: include cuda-mk/cuda.mk"
  [[ ${prefix%/} == /usr || ${prefix%/} == /usr/local ]] ||
    echo "Make does not look there by itself: type make -I ${prefix%/}/include, or export that option in MAKEFLAGS."
}

case ${1:-} in
  pack) pack ;;
  install) install_library ;;
  *) fail 'usage: dist.sh pack|install' ;;
esac
