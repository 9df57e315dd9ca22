# shellcheck shell=bash disable=SC2154 # the question sets these
# pkg-config.sh: asks pkg-config for an external library. Reads name, PKG_CONFIG and PKG_CONFIG_PATH.

export PKG_CONFIG_PATH
tool=${PKG_CONFIG:-pkg-config}

# watch_folders LIST: each of them, and the library's file in it. Fails if one of them does not exist.
watch_folders() {
  local folder folders status=0
  IFS=: read -ra folders <<<"$1"
  for folder in ${folders[@]+"${folders[@]}"}; do
    [[ $folder ]] || continue
    [[ $folder == /* ]] || folder=$PWD/$folder
    if [[ -d $folder ]]; then watch "$folder" "$folder/$name.pc"; else status=1; fi
  done
  return "$status"
}

watch_path
watch_folders "$("$tool" --variable=pc_path pkg-config 2>/dev/null)"
watch_folders "$PKG_CONFIG_PATH" || do_not_keep # something may be about to be installed there

if flags=$("$tool" --cflags "$name" 2>/dev/null) && libs=$("$tool" --libs "$name"); then
  answer "mk.cflags.$name" "$flags"
  answer "mk.libs.$name" "$libs"
else
  do_not_keep
  answer "mk.missing.$name" "$tool does not know $name. \
Install it, add its folder to PKG_CONFIG_PATH, or set $name.INCLUDES and $name.LDLIBS."
fi
