#!/usr/bin/env bats
# The library's own tests, where another make could change their outcome.

load matrix

# suite_passes FILE...: of tests/mk, side by side.
suite_passes() {
  cd "$ROOT/tests/mk" && succeeds xargs -n 1 -P "$(nproc)" "$BATS_ROOT/bin/bats" --tap <<<"$*"
}

@test "goals, declarations and SUBDIRS, with make 4.2.1" {
  use_make 4.2.1
  suite_passes subdirs.bats goals.bats targets.bats
}

@test "goals, declarations and SUBDIRS, with make 4.4.1" {
  use_make 4.4.1
  suite_passes subdirs.bats goals.bats targets.bats
}
