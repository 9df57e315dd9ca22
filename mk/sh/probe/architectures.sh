# shellcheck shell=bash disable=SC2034,SC2154 # the scripts of a probe share their variables
# architectures.sh: reads lists of GPU architectures, and fits them to what a toolkit can build.
# A list is words such as "80 90 90a", sorted by number. `known` is the list that the toolkit at hand can build.

# sorted WORDS: each once. Words such as `native` come first.
sorted() {
  local word names='' by_rank=()
  for word in $1; do
    # An array keeps its indexes in order, which saves starting sort. Each number has four of them.
    case $word in
      [!0-9]*) has "$names" "$word" || names+="$word " ;;
      *a) by_rank[${word%a} * 4 + 1]=$word ;;
      *f) by_rank[${word%f} * 4 + 2]=$word ;;
      *+) by_rank[${word%+} * 4 + 3]=$word ;;
      *) by_rank[word * 4]=$word ;;
    esac
  done
  names+=${by_rank[*]:-}
  echo "${names% }"
}

# has LIST WORD
has() {
  [[ " $1 " == *" $2 "* ]]
}

# parse_sms TEXT: the plain words for 8.6, sm_86, "75,86" and their like. Prints the first bad word and fails.
parse_sms() {
  local word words list=''
  local prefix='(sm_?|compute_?)?' major='([1-9][0-9]?)' minor='([0-9][af+]?)'
  local suffix='(\+ptx|-real|-virtual)?' # PyTorch's and CMake's
  local number="^$prefix$major\\.?$minor$suffix\$"
  read -ra words <<<"${1//[,;\"\'$'\r']/ }"
  for word in ${words[@]+"${words[@]}"}; do
    if [[ ${word,,} =~ $number ]]; then
      list+=" ${BASH_REMATCH[2]}${BASH_REMATCH[3]}"
    elif [[ ${word,,} == @(native|all|all-major) ]]; then
      list+=" ${word,,}"
    else
      echo "$word"
      return 1
    fi
  done
  sorted "$list"
}

# plain_sms LIST: without the variants such as 90a.
plain_sms() {
  local sm list=''
  for sm in $1; do [[ $sm == *[af] ]] || list+=" $sm"; done
  echo "${list# }"
}

# major_sms LIST: the oldest of each generation, whose machine code runs on the rest of it.
major_sms() {
  local sm list='' generation=0
  for sm in $(plain_sms "$1"); do
    ((sm / 10 == generation)) || list+=" $sm"
    generation=$((sm / 10))
  done
  echo "${list# }"
}

# is_embedded SM: a system on a chip, such as a Jetson. Its machine code is promised to no other GPU.
is_embedded() {
  has "32 53 62 72 87 88 101 110" "$1"
}

# best_for GPU LIST: the newest in LIST that the GPU can run, as machine code or through PTX.
best_for() {
  local sm best=''
  for sm in $(plain_sms "$2"); do
    if ((sm == $1)) || { ((sm < $1)) && ! is_embedded "$sm"; }; then best=$sm; fi
  done
  [[ $best ]] && echo "$best"
}

# covers LIST GPUS: every GPU has machine code in LIST.
covers() {
  local gpu best
  for gpu in $2; do
    best=$(best_for "$gpu" "$1") && ((best / 10 == gpu / 10)) || return
  done
}

# from_up SM: what 80+ stands for: that one, and each later generation.
from_up() {
  local sm list=''
  has "$known" "$1" && list=$1
  for sm in $(major_sms "$known"); do ((sm < $1)) || list+=" $sm"; done
  [[ $list ]] && echo "$list"
}

# fit_sms LIST GPUS: sets `sms` to what this toolkit should build for LIST, or `unfit` to the one that it cannot.
fit_sms() {
  local word list=''
  for word in $1; do
    unfit=${word%+}
    case $word in
      all) list+=" $(plain_sms "$known")" ;;
      all-major) list+=" $(major_sms "$known")" ;;
      native) for unfit in $2; do list+=" $(best_for "$unfit" "$known")" || return; done ;;
      *+) list+=" $(from_up "$unfit")" || return ;;
      *) has "$known" "$word" && list+=" $word" || return ;;
    esac
  done
  # 100f gives the same kind of machine code as 100, and nvcc refuses to make both.
  sms=''
  for word in $list; do has "$list" "${word}f" || sms+=" $word"; done
  sms=$(sorted "$sms")
}

# toolkits_for SM: which releases can build it. This table only words advice.
toolkits_for() {
  case $1 in
    1[0-3]) echo "CUDA 6.5 or older, which cuda.mk does not support" ;;
    20 | 21) echo "CUDA 8.0 or older" ;;
    30 | 32) echo "CUDA 10.2 or older" ;;
    35 | 37) echo "CUDA 11.8 or older" ;;
    50 | 52 | 53) echo "CUDA 12.9 or older" ;;
    60 | 61 | 62) echo "CUDA 8.0 to 12.9" ;;
    70 | 72) echo "CUDA 9.1 to 12.9" ;;
    75) echo "CUDA 10.0 or newer" ;;
    80) echo "CUDA 11.0 or newer" ;;
    86) echo "CUDA 11.1 or newer" ;;
    87) echo "CUDA 11.4 or newer" ;;
    89 | 90) echo "CUDA 11.8 or newer" ;;
    90a) echo "CUDA 12.0 or newer" ;;
    100 | 100a | 120 | 120a) echo "CUDA 12.8 or newer" ;;
    101*) echo "CUDA 12.9" ;;
    100f | 120f | 103* | 121*) echo "CUDA 12.9 or newer" ;;
    88 | 110*) echo "CUDA 13.0 or newer" ;;
    *) return 1 ;;
  esac
}

# cannot_build VERSION SM: the first line of the message.
cannot_build() {
  echo "CUDA $1 cannot build for sm_$2. It builds: $(plain_sms "$known")"
}
