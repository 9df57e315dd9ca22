# shellcheck shell=bash
# nvcc.sh: runs one nvcc compile on as many cores as make can spare. Sourced by step.sh and inspect/explain.sh.

# borrow_slots WANTED: sets `threads`, and `slots` to the tokens that it took from make's job server.
borrow_slots() {
  local flags=" ${MAKEFLAGS:-} "
  flags="${flags%% -- *} " # the rest is variables
  threads=1
  # The server is a named pipe from make 4.4 on, and a pair of descriptors before.
  if [[ $flags =~ --jobserver-(auth|fds)=(fifo:([^ ]+)|([0-9]+),[0-9]+) ]]; then
    jobserver=${BASH_REMATCH[3]:-/dev/fd/${BASH_REMATCH[4]}}
    [[ -p $jobserver ]] || return 0
    sleep 0.02 # whole jobs use a slot better, so let make start those that are waiting
    slots=$(dd if="$jobserver" iflag=nonblock bs=$(($1 - 1)) count=1 2>/dev/null) || true
    threads=$((1 + ${#slots}))
  elif [[ $flags != *" -j1 "* ]]; then
    # No limit was given. nproc would take OpenMP's for one.
    threads=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)
    ((threads < $1)) || threads=$1
  fi
}

return_slots() {
  [[ -z $slots ]] || printf %s "$slots" >"$jobserver"
}

# without_plain_ptx SCRIPT: the command less the PTX that stands beside an architecture such as 90a, if it has that.
without_plain_ptx() {
  sed -nE 's/(code=sm_([0-9]+)[af]) -gencode=arch=compute_\2,code=compute_\2 /\1 /p' "$1" | grep .
}

# run_nvcc SCRIPT LOG: a source that cannot be compiled to plain PTX gets a second try without that.
run_nvcc() {
  local threads=1 narrower architectures=0 word words
  read -ra words <"$1"
  for word in "${words[@]}"; do [[ $word != *arch=compute_*code=*sm_* ]] || architectures=$((architectures + 1)); done
  slots='' jobserver=''
  trap return_slots EXIT
  ((architectures < 2)) || borrow_slots "$architectures"
  # Given in the environment, the number changes neither the record nor ccache's key, and an old nvcc never sees it.
  ((threads < 2)) || export NVCC_APPEND_FLAGS="--threads $threads"

  bash "$1" 2>"$2" && return
  narrower=$(without_plain_ptx "$1") && bash -c "$narrower" 2>"$2" || return 1
  say "this source needs the features of its own architecture, so it has no PTX for later GPUs." 2>>"$2"
}
