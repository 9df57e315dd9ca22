# shellcheck shell=bash disable=SC2034,SC2154 # the scripts of a probe share their variables
# request.sh: works out which architectures are wanted, from SMS, GENCODE_FLAGS or the GPUs present.

# outranks A B: of two variables that choose one thing, A is set, and in a firmer place than B.
outranks() {
  local place
  [[ ${!1} ]] || return
  for place in "$typed" "$configured" "$bound"; do
    has "$place" "$2" && return 1
    has "$place" "$1" && return 0
  done
  return 1
}

# architectures_in FLAGS: as in "80 90a native".
architectures_in() {
  grep -oE '(sm|compute|lto)_[0-9]+[af]?|\<(native|all-major|all)\>' <<<"$1" | sed 's/.*_//' | paste -sd ' '
}

# SMS and GENCODE_FLAGS are both set, in equally firm places. Then they must mean the same.
require_agreement() {
  local clash="SMS=$SMS and GENCODE_FLAGS=$GENCODE_FLAGS name different architectures"
  [[ $(parse_sms "$SMS") != "$(parse_sms "$(architectures_in "$GENCODE_FLAGS")")" ]] || return 0
  if has "$typed" SMS; then
    problem "$clash.
Both are on the command line. Leave one out."
  elif has "$configured" SMS; then
    problem "$clash.
Both are in cuda.config.mk. Forget one, as in: make config GENCODE_FLAGS="
  elif is_bound SMS; then
    problem "$clash.
Both are in the Makefile. Take one out, or type the one that you mean."
  fi
  say "$clash in the environment; SMS is ignored."
}

# choose_origin: sets `sms_origin` to the variable that decides.
choose_origin() {
  if [[ -z $GENCODE_FLAGS ]] || outranks SMS GENCODE_FLAGS; then
    sms_origin=SMS
  else
    sms_origin=GENCODE_FLAGS
    [[ -z $SMS ]] || outranks GENCODE_FLAGS SMS || require_agreement
  fi
}

# read_request: sets `wanted`, a list in which `native` stands for `gpus`, and `sms_origin`, which is empty when
# nobody chose. `present` is the GPUs of this machine, if they had to be looked for.
read_request() {
  local text=$SMS
  wanted='' gpus='' present=''
  choose_origin
  if [[ $sms_origin == GENCODE_FLAGS ]]; then
    text=$(architectures_in "$GENCODE_FLAGS")
    [[ $text ]] || reject_request "names no architecture" "Write -gencode=arch=compute_80,code=sm_80, or use SMS."
  fi

  if ! wanted=$(parse_sms "$text"); then
    reject_request "is no list of architectures (see \`$wanted\`)" \
      'Write SMS="80 90", 8.6, 90a, native, all or all-major.'
  fi

  if [[ -z $wanted || $wanted == *native* ]]; then
    [[ $cross ]] || present=$(sorted "$(bash "$scripts/gpus.sh")")
    gpus=$present
    if [[ $wanted && -z $gpus ]]; then
      reject_request "needs a GPU, and none was found${cross:+ for a cross build}" \
        'Name the architectures, as in SMS="80 90".'
    fi
  fi
  [[ $wanted ]] || choose_automatically
}

# reject_request WHY CURE: an error if the choice is bound. If it was inherited, a line, and the default instead.
reject_request() {
  is_bound "$sms_origin" && problem "$sms_origin=${!sms_origin} $1."$'\n'"$2"
  say "$sms_origin=${!sms_origin} from the environment $1; it is ignored."
  wanted=''
}

# The GPUs seen earlier count too, so that moving between a login node and compute nodes rebuilds nothing.
# The file holds what was seen and what was built for it, as in "86 90:86 90". A machine with no GPU is `all-major`.
choose_automatically() {
  local built=''
  sms_origin='' seen=''
  [[ $forget_seen || $cross || ! -f $probes/detected ]] || IFS=: read -r seen built <"$probes/detected"
  if [[ -z $built ]] || ! covers "$built" "$present"; then
    seen=$(sorted "$seen ${present:-all-major}")
  fi

  gpus=${seen/all-major/}
  [[ $seen != *[0-9]* ]] || wanted=native
  [[ $seen != *all-major* ]] || wanted+=" all-major"
}

remember_what_was_seen() {
  local file=$probes/detected
  [[ $probes && -z $sms_origin && -z $cross ]] || return 0
  [[ -f $file && $(<"$file") == "$seen:$sms" ]] || echo "$seen:$sms" >"$file"
  watch "$(realpath "$file")"
}
