#!/usr/bin/env bash
# clean.sh: removes the folders that bear the build's mark, the links into them, and nothing else.
# Usage: clean.sh MAKE_PID BUILD_DIR
set -euo pipefail
shopt -s nullglob
source "${0%/*}/lib.sh"
source "${0%/*}/folder.sh"

owner=$1 build=$2

# remove_products FOLDER: people run programs in bin/ and leave results there, so only what is signed goes.
remove_products() {
  local signature described products=()
  for signature in "$1"/{bin,lib}/.*.author; do
    described_by "${signature%.author}"
    products+=("$described")
  done
  bash "${0%/*}/prune.sh" ${products[@]+"${products[@]}"}
  rmdir "$1"/{bin,lib} 2>/dev/null || true
}

for folder in "$build"/{release,debug}; do
  [[ ! -f $folder/$own_mark ]] || refusal=$(lock_folder "$folder" "$owner") || fail "$refusal."
done

for folder in "$build"/{release,debug,probes}; do
  [[ -f $folder/$own_mark ]] || continue
  remove_products "$folder"
  # The mark goes last, so that a clean that is killed can be run again.
  find "$folder/" -mindepth 1 -maxdepth 1 ! -name "$own_mark" ! -name bin ! -name lib -exec rm -rf {} +
  if [[ $(ls -A "$folder") != "$own_mark" ]]; then
    say "kept what the build did not make: $(find "$folder/" -mindepth 2 -maxdepth 2 | head -n 3 | paste -sd ' ')"
    continue
  fi
  rm "$folder/$own_mark"
  [[ -L $folder ]] || rmdir "$folder"
done

# SUBDIRS may share these parents, and the last one out removes them.
while [[ $(ls -A "$build" 2>/dev/null) == "$created_mark" && $build != . ]]; do
  { rm "$build/$created_mark" && rmdir "$build"; } 2>/dev/null || break
  build=$(dirname "$build")
done
