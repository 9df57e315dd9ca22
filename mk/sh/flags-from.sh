#!/usr/bin/env bash
# flags-from.sh: prints compiler or linker flags with FOLDER/ before each relative path among them.
# Usage: flags-from.sh FOLDER "FLAGS"
set -eu

folder=$1 rest=$2

# `make config` gives a variable for FOLDER, which stands for this one.
base=$folder
[[ -d $base ]] || base=.

takes_path='(-I|-L|-isystem|-iquote|-include|-optf|--options-file|-Wl,--version-script|-Wl,-T|@)'
relative="[^-/~=,\$ '\"][^ ]*"
option_and_path="^( *${takes_path}[ =,]?['\"]?)($relative)"
library_file="^( *)($relative\\.(a|o|so[.0-9]*))( |\$)"
other_word='^ *[^ ]*'

# take_flag: sets `lead` and `path`, which may be empty, to the two parts of the first flag in `rest`.
take_flag() {
  if [[ $rest =~ $option_and_path ]]; then
    lead=${BASH_REMATCH[1]} path=${BASH_REMATCH[3]}
    # A forced include that is no file there is found on the include path.
    [[ ${BASH_REMATCH[2]} != -include || -e $base/${path%[\'\"]} ]] || lead+=$path path=''
  elif [[ $rest =~ $library_file ]]; then
    lead=${BASH_REMATCH[1]} path=${BASH_REMATCH[2]}
  elif [[ $rest =~ $other_word ]]; then
    lead=${BASH_REMATCH[0]} path=''
  fi
  rest=${rest#"$lead$path"}
}

while [[ $rest ]]; do
  take_flag
  printf '%s' "$lead${path:+$folder/$path}"
done
echo
