# shellcheck shell=bash disable=SC2016,SC2154 # the backquotes are Markdown's; bats sets output and status
# pages.bash: follows a page of docs/ as a reader would.
#
# A block after a paragraph that starts with a file's `name` is that file. In a console block, each line after a
# command must be in its output, in that order. `...` stands for any text; versions, times and folders may differ.

# save_files PAGE
save_files() {
  awk '/^```/ { if (inside) { close(name); name = "" } inside = !inside; next }
    inside { if (name) print >name; next }
    NF { name = /^`[^` ]+`(,.*)?:$/ ? substr($1, 2, length($1) - 3) : "" }' "$ROOT/docs/$1.md"
}

# section PAGE [HEADING]: its text from that heading to the next, or all of it.
section() {
  sed -n "${2:+/^## $2/,/^## /}p" "$ROOT/docs/$1.md"
}

# save_makefile PAGE HEADING: the make block of that section.
save_makefile() {
  section "$@" | sed -n '/^```make/,/^```$/{/^```/!p}' >Makefile
}

# loosely: standard input without what differs between machines: versions, times, folders, spacing and quotes.
loosely() {
  sed -E 's/(CUDA|version) [0-9.]*[0-9]/\1 N/g; s/[0-9]+ ms/N ms/; s# in /[^ ]+# in DIR#
    s#(^| )\x27?(/[^/ ]+)+/#\1#g; s/[[:space:]]+/ /g; s/^ //; s/ $//' | tr -d "'"
}

# as_pattern: standard input for grep, with every character plain but `...`.
as_pattern() {
  sed 's/\.\.\./\x01/g; s/[][\\.*^$]/\\&/g; s/\x01/.*/g'
}

# shows COMMAND LINE...: it prints them in that order, and fails just when one of them is make's error.
shows() {
  local line pattern rest found ends=succeeds
  [[ ${*:2} != *'make: ***'* ]] || ends=fails
  "$ends" bash -c "$1" || return
  rest=$(loosely <<<"${output//"$TOOLKIT"//cuda}")
  for line in "${@:2}"; do
    pattern=$(loosely <<<"$line" | as_pattern)
    found=$(grep -n -m 1 -x -- "$pattern" <<<"$rest") || complain "expected from \`$1\`: $line" || return
    rest=$(sed "1,${found%%:*}d" <<<"$rest")
  done
}

# follow PAGE [HEADING]: the whole page, or one section.
follow() {
  local line command=() count=0
  [[ $TOOLKIT_VERSION == 13.* ]] || skip "the pages show CUDA 13"
  unset SMS
  PATH=$TOOLKIT/bin:$PATH
  save_files stages && save_files "$1"
  while IFS= read -r line <&4; do
    if [[ $line == @('$ '*|'```') && ${command[*]} ]]; then
      shows "${command[@]}" || return
      command=() count=$((count + 1))
    fi
    [[ $line == @(''|'```'*) ]] || command+=("${line#'$ '}")
  done 4< <(section "$@" | sed -n '/^```console/,/^```$/p')
  ((count > 0))
}

# anchors FILE: those of its headings, as GitHub spells them.
anchors() {
  sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}' "$1"
}

# broken_links FILE...: their relative links that lead to no file, or to no heading in it.
broken_links() {
  local page link target
  for page; do
    while read -r link; do
      target=${page%/*}/${link%%#*}
      [[ $link != '#'* ]] || target=$page
      [[ -e $target ]] && { [[ $link != *'#'* ]] || grep -qxF -- "${link#*#}" <(anchors "$target"); } ||
        echo "$page: $link"
    done < <(grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))' "$page")
  done
}

# unmentioned VARIABLE PAGE...: the words in a variable of cuda.mk's that none of the pages has as code.
unmentioned() {
  local word words
  words=$(make -s --eval "words: ; @echo \$($1)" words) && [[ $words ]] || return
  for word in $words; do
    (cd "$ROOT/docs" && grep -qE "\`${word}[\`=]" "${@:2}") || echo "$word"
  done
}
