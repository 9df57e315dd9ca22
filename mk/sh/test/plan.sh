# shellcheck shell=bash disable=SC2034
# Reads and checks a plan: the bash file in which plan.mk lists the user's options and every project's tests.
#
# Sets  OPT_*     the options: OPT_NP for NP, and so on
#       T_*       the settings of the test last loaded: T_RUN for its RUN, and so on
#       SELECTED  the indices of the tests to run

readonly DEFAULT_TIMEOUT=300

# refuse MESSAGE: ends a run that cannot begin.
refuse() {
  echo "cuda.mk: $1" >&2
  exit 2
}

# require_count NAME VALUE LEAST [OTHER]: an empty value, the word OTHER, or a whole number from LEAST up.
require_count() {
  [[ -z $2 || $2 == "${4:-}" ]] && return
  [[ $2 =~ ^(0|[1-9][0-9]{0,6})$ ]] && (($2 >= $3)) && return
  refuse "$1 is '$2'. It takes a whole number from $3 to 9999999${4:+, or the word $4}."
}

# load_test INDEX
load_test() {
  eval "${PLAN[$1]}"
  T_ID=${T_PATH:+$T_PATH/}$T_NAME
  T_EXPECT=${T_EXPECT%"${T_EXPECT##*[![:space:]]}"} # Make keeps the spaces before a comment.
  T_MPI=$T_MPI_BUILD$T_MPIEXEC$T_MPIEXEC_FLAGS # Tests that agree in this share one probe.
  T_GPUS_GIVEN=$T_GPUS T_GPUS=${T_GPUS:-1}
  T_TIMEOUT=${T_TIMEOUT:-$DEFAULT_TIMEOUT}
  T_RANKS=${T_RANKS:+${OPT_NP:-$T_RANKS}}
}

# needs_hosts: the loaded test has ranks or wants a GPU, so where it runs must be chosen.
needs_hosts() {
  [[ $T_RANKS || $T_GPUS != 0 ]]
}

# A launcher inside each rank fails, or starts as many ranks again.
refuse_own_launcher() {
  local callee
  for callee in $T_CALLEES; do
    [[ ${callee##*/} =~ ^(mpirun|mpiexec|srun)($|\.) ]] || continue
    refuse "$T_ID has RANKS, so a launcher is started for it. Take $callee and its options out of $T_NAME.RUN."
  done
}

check_test() {
  require_count "$T_ID.RANKS" "$T_RANKS" 1 gpus
  require_count "$T_ID.THREADS" "$T_THREADS" 1
  require_count "$T_ID.GPUS" "$T_GPUS" 0
  require_count "$T_ID.TIMEOUT" "$T_TIMEOUT" 1
  [[ $T_RUN ]] || refuse "the test $T_ID has no program of its name. Give it a command: $T_NAME.RUN = ..."
  [[ -z $T_RANKS ]] || refuse_own_launcher
  [[ -z $T_MPIEXEC_FLAGS ]] || bash -nc "words=($T_MPIEXEC_FLAGS)" 2>/dev/null ||
    refuse "MPIEXEC_FLAGS is not a list of shell words. Put quotes around its brackets and the like: $T_MPIEXEC_FLAGS"
  if [[ $T_EXPECT ]]; then
    grep -E -e "$T_EXPECT" /dev/null # Its status is 1 for no match, and 2 for a bad expression.
    (($? == 1)) || refuse "$T_ID.EXPECT is not an extended regular expression: $T_EXPECT"
  fi
}

# read_plan FILE: reads it, removes it, and refuses any setting that cannot work.
read_plan() {
  local index
  PLAN=()
  # shellcheck source=/dev/null
  source "$1" && rm "$1" || exit 2
  require_count NP "$OPT_NP" 1 gpus
  case ${OPT_REQUIRE_GPU,,} in
    1 | yes | true | on) OPT_REQUIRE_GPU=1 ;;
    0 | no | false | off) OPT_REQUIRE_GPU=0 ;;
    ?*) refuse "REQUIRE_GPU is '$OPT_REQUIRE_GPU'. It takes 1 or 0." ;;
  esac
  for index in "${!PLAN[@]}"; do
    load_test "$index"
    check_test
  done
}

# matching_tests WORD ID...: the indices of the tests that it names, as it is or as a glob; failing that, of those
# whose names contain it.
matching_tests() {
  local word=$1 ids=("${@:2}") index exact='' partial=''
  for index in "${!ids[@]}"; do
    # shellcheck disable=SC2053 # The word is a glob.
    if [[ ${ids[index]} == $word || ${ids[index]##*/} == $word ]]; then exact+=" $index"; fi
    if [[ ${ids[index]} == *"$word"* ]]; then partial+=" $index"; fi
  done
  echo "${exact:-$partial}"
}

# select_tests: all of them, or those that a word of ONLY matches. Make's % is a * too.
select_tests() {
  local words word index matches ids=() chosen=()
  SELECTED=("${!PLAN[@]}")
  read -ra words <<<"${OPT_ONLY//[,|]/ }"
  ((${#words[@]} > 0)) || return 0

  for index in "${!PLAN[@]}"; do
    load_test "$index"
    ids+=("$T_ID")
  done
  for word in "${words[@]//%/*}"; do
    matches=$(matching_tests "$word" ${ids[@]+"${ids[@]}"})
    [[ $matches ]] || refuse "ONLY=$word matches no test. The tests are: ${ids[*]:-none}"
    for index in $matches; do chosen[index]=1; done
  done
  SELECTED=("${!chosen[@]}")
}
