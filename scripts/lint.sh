#!/usr/bin/env bash
# lint.sh: checks every script and source that git does not ignore. All parts run, and each prints its time.
#
#   shell     shellcheck
#   format    clang-format
#   warnings  a real build, with the compilers' warnings as errors
#   tidy      clang-tidy, with the commands from `make compile_commands.json`
#
# Usage: lint.sh [PART [FILE]...]      FILEs or folders, named from the top one, narrow any part but warnings
set -euo pipefail
cd "$(dirname "$0")/.."
goal=lint
source scripts/lib.sh

readonly strict='-Wall -Wextra -Werror' sources='\.(c|cpp|cu)$'
parts=${1:-shell format warnings tidy}
chosen=("${@:2}")
(($# > 1)) || chosen=(.)

# matching PATTERN [PLACE]...: the files there whose names match.
matching() {
  find "${@:2}" -name build -prune -o -type f -print | sed 's|^\./||' | { grep -E "$1" || true; } | sort
}

on_all_cores() {
  xargs -r -d '\n' -P "$(nproc)" "$@"
}

# build FOLDER [ARGUMENT]...: one architecture is enough, if it is one that every optional file is built for.
build() {
  MAKEFLAGS='' "${MAKE:-make}" -s -k -j"$(nproc)" -I "$PWD" -C "$@" SMS=90 BUILD_DIR=build \
    CFLAGS="$strict" CXXFLAGS="$strict" NVCCFLAGS='-Werror all-warnings'
}

# gather_commands: one compile_commands.json for `projects`, with whole paths, and common/ once rather than for each.
gather_commands() {
  mkdir -p database
  jq --slurp '
    def without_dots: until(test("/[.][.]/") | not; sub("/[^/]+/[.][.]/"; "/"));
    def without_last_word: sub("[^ ]+$"; "");
    add
    | map(.file = (.directory + "/" + .file | without_dots) | .command = (.command | without_last_word) + .file)
    | unique_by(.file)' "${projects[@]/%//compile_commands.json}" >database/compile_commands.json
}

# unbuilt_sources: those that the gathered commands do not compile.
unbuilt_sources() {
  jq -r '.[].file' database/compile_commands.json | sed "s|^$PWD/||" | sort | comm -13 - <(matching "$sources" .)
}

# write_rest_project: makes a library of them, in rest/.
write_rest_project() {
  mkdir rest
  cat >rest/Makefile <<EOF
STATIC_LIBS   = rest
rest.SRCS     = \$(addprefix ../,$(unbuilt_sources | paste -sd ' '))
rest.INCLUDES = ..
rest.USES     = mpi? openmp cudart_static
# A probe includes one of the toolkit's internal headers on purpose, and that header has a #warning.
rest.CPPFLAGS = -Wno-cpp
include mk/cuda.mk
EOF
}

# find_projects: sets `projects`, which between them build every source, and gathers their commands. It does so once.
find_projects() {
  local project
  [[ ! -d rest ]] || return 0
  require jq
  mapfile -t projects < <(echo . && grep -lsE '^include .*\.mk' tests/{,fixtures/*/}Makefile | xargs -r dirname)
  for project in "${projects[@]}"; do build "$project" compile_commands.json || return; done
  gather_commands

  write_rest_project
  projects+=(rest)
  build rest compile_commands.json && gather_commands
}

lint_shell() {
  local status=0
  require shellcheck
  # Each bats test is a subshell on purpose, so a variable that it sets is meant to be lost.
  matching '\.bats$' "${chosen[@]}" | on_all_cores -n 12 shellcheck --format=gcc --exclude=SC2030,SC2031 || status=1
  matching '\.(sh|bash)$|^\.ci/run$' "${chosen[@]}" | on_all_cores -n 12 shellcheck --format=gcc || status=1
  return "$status"
}

lint_format() {
  require clang-format-19
  matching "$sources|\.(h|cuh)$" "${chosen[@]}" | on_all_cores clang-format-19 --dry-run --Werror
}

lint_warnings() {
  local project status=0
  find_projects || return
  for project in "${projects[@]}"; do build "$project" all || status=1; done
  return "$status"
}

lint_tidy() {
  local project
  require clang-tidy-19
  find_projects || return
  # A fixture's sources may include headers that its build generates.
  for project in "${projects[@]}"; do
    [[ $project != tests/fixtures/* ]] || build "$project" all || return
  done
  matching "$sources" "${chosen[@]}" | on_all_cores -n 1 clang-tidy-19 --quiet -p database 2>&1 |
    sed -E "/^[0-9]+ warnings? generated/d; s|$PWD/||"
}

for part in $parts; do
  declare -F "lint_$part" >/dev/null || fail "there is no part \`$part\`. The parts are: shell format warnings tidy"
done
for file in "${chosen[@]}"; do [[ -e $file ]] || fail "there is no $file in $PWD"; done

# A copy keeps these flags out of the person's own build and editor.
copy=$(realpath "$(mktemp -d)")
trap 'rm -rf "$copy"' EXIT
git ls-files -z --cached --others --exclude-standard |
  tar --create --null --ignore-failed-read --warning=no-failed-read --files-from - | tar --extract --directory "$copy"
[[ ! -d .toolkit ]] || ln -s "$PWD/.toolkit" "$copy"
cd "$copy"

failed=''
for part in $parts; do
  started=$SECONDS verdict=clean
  "lint_$part" || verdict=FAILED failed+=" $part"
  printf 'lint: %-9s %-7s %4d s\n' "$part" "$verdict" $((SECONDS - started))
done
[[ -z $failed ]] || fail "findings in:$failed"
