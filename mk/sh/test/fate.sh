# shellcheck shell=bash
# Puts an exit status into words, alike for a whole test and for one rank.

# fate STATUS: such as "exited with status 3" or "died of SIGSEGV".
fate() {
  local signal
  if (($1 > 128)) && signal=$(kill -l "$1" 2>/dev/null); then
    echo "died of SIG$signal"
  else
    echo "exited with status $1"
  fi
}
