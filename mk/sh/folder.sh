# shellcheck shell=bash
# folder.sh: which folders are the build's own, and which make is using them. Sourced.

readonly own_mark=.cuda.mk          # in a folder that holds only what the build made
readonly created_mark=.made-by-make # in one that the build created, and that may hold other files too

# create_parents FOLDER: mkdir -p, which leaves a mark in each folder that it creates.
create_parents() {
  [[ -d $1 ]] && return
  create_parents "$(dirname "$1")" && mkdir -p "$1" && : >"$1/$created_mark"
}

# mark_folder FOLDER: creates it, as the build's own.
mark_folder() {
  create_parents "$(dirname "$1")" && mkdir -p "$1" && : >>"$1/$own_mark"
}

# claim_folder FOLDER: makes it the build's own, or prints why not.
claim_folder() {
  [[ -f $1/$own_mark && -w $1 ]] && return
  if [[ -e $1 && ! -f $1/$own_mark && -n $(ls -A "$1") ]]; then
    echo "$1 holds files that this build did not make. Move them, or choose another BUILD_DIR"
    return 1
  fi
  mark_folder "$1" 2>/dev/null && [[ -w $1 ]] && return
  echo "cannot write to $1. Name a folder that you can write to with BUILD_DIR=DIR"
  return 1
}

# identify PID: sets `process` to a name that no later process will have; fails when it has ended.
identify() {
  local stat fields
  { read -r stat <"/proc/$1/stat"; } 2>/dev/null || return
  read -ra fields <<<"${stat##*) }" # those after its name, which may hold anything
  local state=${fields[0]} started=${fields[19]}
  [[ $state != Z ]] && process="$HOSTNAME $1 $started"
}

# lock_folder FOLDER PID: takes it for as long as that make lives, or prints who has it. Nothing needs unlocking.
# A make on another host cannot be seen from here, so it loses the lock, and stops at its next step.
lock_folder() {
  local host='' pid='' started='' process=''
  [[ ! -f $1/lock ]] || read -r host pid started <"$1/lock" || true
  if [[ $pid && $pid != "$2" ]] && identify "$pid" && [[ $process == "$host $pid $started" ]]; then
    echo "another make (process $pid) is using $1. Wait for it, or give this one its own BUILD_DIR"
    return 1
  fi
  identify "$2" || process="$HOSTNAME $2 0"
  [[ $process == "$host $pid $started" ]] || echo "$process" >"$1/lock"
}

# holds_lock FOLDER PID
holds_lock() {
  local host pid
  { read -r host pid _ <"$1/lock"; } 2>/dev/null && [[ "$host $pid" == "$HOSTNAME $2" ]]
}
