#!/usr/bin/env bats
# What make install copies, and where to: mk/install.mk.

load ../helpers

setup() {
  new_project
  write include/parts/parts.h 'int parts(void);'
  write parts.c 'int parts(void) { return 9; }'
  write helper.c 'int helper;'
  printer app.c 'parts()' '#include "parts/parts.h"'
  makefile 'PROGRAMS = app private' 'SHARED_LIBS = parts' 'STATIC_LIBS = helper' 'parts.INCLUDES = include' \
    'private.SRCS = app.c' 'private.USES = parts' 'private.INSTALL = 0' 'app.USES = parts'
}

@test "an installed program runs from there, with the project gone" {
  local stage="$BATS_TEST_TMPDIR/my stage"
  succeeds make install DESTDIR="$stage" PREFIX=/opt/app
  cd "$stage/opt/app"
  rm -r "$BATS_TEST_TMPDIR/project"
  prints 9 bin/app
  prints $'./bin/app\n./include/parts/parts.h\n./lib/libhelper.a\n./lib/libparts.so' bash -c 'find . -type f | sort'
}

@test "installing twice below an include folder does not install the installed headers" {
  succeeds make install PREFIX=staged helper.INCLUDES=.
  succeeds make install PREFIX=staged helper.INCLUDES=.
  [[ ! -e staged/include/staged ]]
}

# shellcheck disable=SC2016 # the dollars are make's
@test "the project's settings and recipes see the PREFIX that is installed to" {
  printer where.c 'puts(WHERE) < 0'
  makefile 'PROGRAMS = where' 'where.DEFINES = WHERE=\"$(PREFIX)\"' 'install: ; touch $(DESTDIR)$(PREFIX)/bin/mine'
  echo 'PREFIX ?= /usr/local # as it is anyway' >>Makefile
  succeeds make install DESTDIR=stage
  prints $'mine\nwhere' ls stage/usr/local/bin
  prints $'/usr/local\n0' stage/usr/local/bin/where
  is_up_to_date PREFIX=
}

@test "a place that cannot be written is named" {
  fails make install PREFIX=/proc/nowhere
  says 'cannot write to /proc/nowhere'
}
