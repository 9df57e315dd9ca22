# shellcheck shell=bash
# Turns the loaded test into a bash command that any host can run: its folder, its environment, EXEC and RUN.

# exec_prefix: EXEC, as it goes before a program.
exec_prefix() {
  local prefix=$OPT_EXEC
  # Left alone, the sanitizer passes a program that has errors and fails one that makes no CUDA call.
  if [[ $prefix =~ ^([^ ]*compute-sanitizer)( .*)?$ ]]; then
    prefix=${BASH_REMATCH[1]}
    [[ $OPT_EXEC == *--error-exitcode* ]] || prefix+=' --error-exitcode 1'
    [[ $OPT_EXEC == *--require-cuda-init* ]] || prefix+=' --require-cuda-init no'
    prefix+=${BASH_REMATCH[2]}
  fi
  printf '%s ' "$prefix"
}

# plain_run: RUN, with a leading program named by its path, or a builtin such as `hash` would stand in for it.
plain_run() {
  [[ -z $T_LEADING_PROGRAM ]] || printf %q/ "$T_BIN"
  echo "$T_RUN"
}

# wrapped_run: RUN under EXEC. A function wraps each of the project's programs, wherever it stands in the command.
# A command that has none, or that starts one through env, which sees no functions, is wrapped whole.
wrapped_run() {
  local program through_env='(^|[;&|]) *env +[^ ;&|]' needs_a_shell='[;&|]|^[A-Za-z_0-9]+='
  if [[ $T_PROGRAMS && ! $T_RUN =~ $through_env ]]; then
    for program in $T_PROGRAMS; do
      printf 'function %s { %s%q "$@"; }; ' "$program" "$(exec_prefix)" "$T_BIN/${program##*/}"
    done
    echo "$T_RUN"
  elif [[ $T_RUN =~ $needs_a_shell ]]; then
    exec_prefix
    printf 'bash -eo pipefail -c %q\n' "$T_RUN"
  else
    exec_prefix
    plain_run
  fi
}

# test_command SECONDS: the whole command, which is told its time limit unless that is empty.
# A failure anywhere in a pipeline or a list fails it.
test_command() {
  restore_environment
  # shellcheck disable=SC2016 # PATH is that of the test's host.
  printf 'set -eo pipefail; cd %q; export PATH=%q:"$PATH"' "$T_DIR" "$T_BIN"
  echo "${T_THREADS:+ OMP_NUM_THREADS=$T_THREADS}${1:+ TEST_TIMEOUT=$1}"
  if [[ $OPT_EXEC ]]; then wrapped_run; else plain_run; fi
}
