# shellcheck shell=bash disable=SC2154 # the question sets these
# described-library.sh: tells whether an external library is where the project says.
# Reads name, includes, libs, CXX and LDFLAGS.

# missing WHY
missing() {
  do_not_keep
  answer "mk.missing.$name" "$name is not installed: $1. Install it, or correct $name.INCLUDES and $name.LDLIBS."
}

for folder in $includes; do
  [[ -d $folder ]] || { missing "there is no folder $folder" && return; }
  watch "$(realpath "$folder")"
done

# As a shared library, the link needs no main and tolerates what the library itself leaves undefined.
if linked=$(eval "$CXX -shared $LDFLAGS $libs -o /dev/null -Wl,--trace" 2>/dev/null); then
  while IFS= read -r file; do [[ ! -f $file ]] || watch "$(realpath -s "$file")"; done <<<"$linked"
else
  missing "the linker cannot use$(tr -s ' ' <<<" $libs")"
fi
