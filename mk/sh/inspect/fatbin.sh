# shellcheck shell=bash
# fatbin.sh: reads the tables of contents of the device code in any file. Sourced.
#
# cuobjdump is missing from small toolkits, and does not say which images belong together. The driver chooses
# among the images of each fat binary apart, and nvcc makes one for each source. Its layout, in 32-bit words:
#
#   header  0: 0xba55ed50   1: version and size (16 bytes)   2, 3: the size of what follows
#   image   0: kind         1: size of this header           2, 3: size of the code      7: architecture   10: flags

# words_at FILE OFFSET BYTES: sets `words`. Fails if the file ends before that.
words_at() {
  read -ra words < <(od -An -v "-w$3" -t u4 -j "$2" -N "$3" "$1" 2>/dev/null) && ((${#words[@]} * 4 == $3))
}

# images_at FILE OFFSET: the names of one fat binary's images. Nothing, if the bytes only look like its start.
images_at() {
  local words at end kind variant names=()
  local header=16 image_header=44 version_and_size=0x100001
  local kinds=([1]=compute [2]=sm [8]=lto) variants=('' a f)
  words_at "$1" "$2" "$header" && ((words[1] == version_and_size)) || return 0

  at=$(($2 + header))
  end=$((at + words[2]))
  while ((at < end)); do
    words_at "$1" "$at" "$image_header" && ((words[1] >= image_header)) || return 0
    kind=${kinds[words[0] & 0xffff]:-}
    variant=${variants[words[10] >> 20 & 3]:-}
    [[ -z $kind ]] || names+=("${kind}_${words[7]}$variant")
    at=$((at + words[1] + words[2]))
  done
  [[ -z ${names[*]:-} ]] || printf '%s\n' "${names[@]}" | sort -uV | paste -sd ' '
}

# fatbins FILE: a line for each, such as "compute_90 sm_80 sm_90".
fatbins() {
  local offset
  LC_ALL=C grep -obUaF $'\x50\xed\x55\xba' "$1" | cut -d : -f 1 |
    while read -r offset; do images_at "$1" "$offset"; done
}
