# shellcheck shell=bash disable=SC2154 # the question sets these
# scope-sms.sh: checks the architectures of one target or file.
# Reads scope, list, optional, and the build's: SMS, CUDA_VERSION, known_sms.
source "$scripts/probe/architectures.sh"
known=$known_sms

wanted=$(parse_sms "$list") ||
  problem "$scope.SMS has \`$wanted\`, which is no architecture. Write 80, 8.6, 90a, or 80+ for 80 and newer."
[[ $wanted != *native* ]] || problem "$scope.SMS cannot be native. Leave it out, and type: make SMS=native"

# 80+ stands for the build's own architectures from 80 up. An optional file takes only what the build has.
chosen=''
for word in $wanted; do
  if [[ $word == *+ ]]; then
    for sm in $SMS; do ((${sm%[af]} < ${word%+})) || chosen+=" $sm"; done
  elif [[ -z $optional || $word == all* ]]; then
    chosen+=" $word"
  elif has "$known" "$word" && has "${SMS//[af]/}" "${word%[af]}"; then
    chosen+=" $word"
  fi
done

[[ $chosen || $optional ]] || problem "$scope needs SMS=$list, and the build is for $SMS. Add one of those to SMS."
fit_sms "$chosen" '' || problem "$(cannot_build "$CUDA_VERSION" "$unfit")
$scope.SMS asks for it. Name another toolkit with CUDA_PATH=DIR, or set $scope.OPTIONAL = 1 if it is a file."
answer "mk.sms.$scope" "$sms"
