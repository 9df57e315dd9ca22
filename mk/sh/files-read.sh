# shellcheck shell=bash
# files-read.sh: lists the files that a step has read, from what its tool says and what its command names.
# Sourced by step.sh, whose variables it uses.
# shellcheck disable=SC2154 # step.sh sets them

# The files in a make rule as -M writes it, one a line. The first is the source. The project's own headers also go in
# the record, since make may have a rule to generate them.
headers_read() {
  awk -v record="$hidden.new" -v folder="$folder/" '
    function is_own(file) { return file !~ /^\// || index(file, folder) == 1 || index(file, ENVIRON["PWD"] "/") == 1 }
    function make_can_name(file) { return file !~ /[^-A-Za-z0-9_.\/+]/ }
    {
      sub(/\\$/, "")                        # a continuation
      sub(/^[^ ]+ ?:( |$)/, "")             # the target
      gsub(/\\ /, "\001")                   # a space in a name, which must not part the fields
      gsub(/\\#/, "#"); gsub(/\$\$/, "$")   # the other escapes
      for (i = 1; i <= NF; i++) {
        file = $i
        if (seen[file]++) continue
        if (listed++ && is_own(file) && make_can_name(file)) printf " %s", file >>record
        gsub(/\001/, " ", file)
        print file
      }
    }' "$output.d"
}

# The files in the linker's trace, which some linkers write in brackets. Make looks after the build's own.
libraries_read() {
  awk -F '[()]' -v own="$folder/" '{
    for (i = 1; i <= NF; i++) if ($i != "" && index($i, own) != 1 && !seen[$i]++) print $i
  }' "$hidden.trace"
}

# The words on standard input that name files. Make looks after the build's own outputs.
named_files() {
  local word words
  IFS=$' \n,=@()\'' read -rd '' -a words || true
  for word in ${words[@]+"${words[@]}"}; do
    case $word in
      "$folder"/obj/* | "$folder"/lib/* | "$folder"/bin/*) ;;
      *) [[ ! -f $word ]] || echo "$word" ;;
    esac
  done
}

# A compile also reads its DEPS and any file of options. A link reads what it traced, and any script that it names.
files_read() {
  local options_file="[ '](@|-optf|--options-file)[= ]?([^ ]+)"
  case $verb in
    NVCC | CXX | CC)
      headers_read
      [[ ! $command =~ $options_file ]] || named_files <<<"${BASH_REMATCH[2]}"
      named_files <<<"${script##* # }"
      ;;
    LINK)
      named_files <<<"$script"
      libraries_read
      ;;
    DLINK) named_files <<<"$script" ;;
  esac
}
