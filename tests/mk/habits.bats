#!/usr/bin/env bats
# What a hand-written Makefile brings with it, and would not work here: mk/habits.mk.
# shellcheck disable=SC2016 # the dollars are make's

load ../helpers

setup() {
  new_project
  printer src/app.c 1
}

# with LINE...: a Makefile for the program, with these lines below the include.
with() {
  write Makefile 'PROGRAMS = app' 'app.SRCS = src/app.c' 'include mk/cuda.mk' "$@"
}

@test "a rule with two colons for one of cuda.mk's goals is refused with the cure, and one for another goal works" {
  with 'clean :: ; rm -f notes'
  fails make clean
  says 'Write `clean:`'
  with '# clean:: is gone' 'distclean:: ; @echo test::done'
  prints test::done make distclean
}

@test "flags for an object are refused, and the setting that gives them is named" {
  local object
  for object in src/app.o app.o '$(OBJ)/app.c.o' %.o src/%.o; do
    with "$object: CFLAGS += -w"
    fails make
    says 'no effect on src/app.c' 'src/app.c.CPPFLAGS ='
  done
}

@test "flags for an object of the project's own rules are left to them" {
  printer tools/app.c VALUE
  with 'tools/app.o: CFLAGS += -DVALUE=2' 'tools/app: tools/app.o' 'all: tools/app' \
    'obj/%.o: CFLAGS += -DVALUE=3' 'obj/%.o: tools/%.c ; mkdir -p obj && $(CC) $(CFLAGS) -c $< -o $@' 'all: obj/app.o'
  succeeds make
  prints 2 tools/app
  [[ -s obj/app.o ]]
}

@test "a setting that takes GEN_DIR before it is set is refused" {
  makefile 'PROGRAMS = app' 'app.SRCS := src/app.c' 'app.INCLUDES := src $(GEN_DIR)'
  fails make
  says 'app.INCLUDES names GEN_DIR' 'Write = for :='
}

@test "a default for PREFIX is refused below the include, and counts above it" {
  with 'PREFIX ?= /opt'
  fails make
  says 'Move it above the include'
  makefile 'PREFIX ?= /opt' 'PROGRAMS = app' 'app.SRCS = src/app.c'
  succeeds make install DESTDIR=stage
  prints 1 stage/opt/bin/app
}

@test "automake's spelling of a setting is refused, unless the Makefile uses that variable itself" {
  makefile 'PROGRAMS = app' 'app_SRCS := src/app.c'
  fails make
  says 'Write it with a dot: app.SRCS'
  makefile 'PROGRAMS = app' 'app_SRCS := src/app.c' 'app.SRCS = $(app_SRCS)'
  compiles src/app.c
}

@test "a source that make finds only through VPATH or vpath is refused with the cure" {
  local search
  for search in 'VPATH = src' 'vpath %.c src'; do
    makefile "$search" 'PROGRAMS = app' 'app.SRCS = app.c'
    fails make
    says 'app.c does not exist' 'give each its folder in SRCS'
  done
}

@test "comments are not refused, nor is a variable that an included file uses" {
  write app.mk 'app_SRCS = src/app.c' 'app.SRCS = $(app_SRCS)'
  makefile 'PROGRAMS = app' 'include app.mk' '# src/app.o: CFLAGS += -O0' 'app.INCLUDES := src # and not $(GEN_DIR)'
  compiles src/app.c
}

@test "a late default for PREFIX is refused however it is written, and one above the include never is" {
  local late
  write install.mk 'PREFIX ?= /opt'
  for late in 'include install.mk' $'PREFIX\t?= /opt' 'export PREFIX ?= /opt' \
    $'ifndef PREFIX\nPREFIX := /opt\nendif'; do
    with "$late"
    fails make install DESTDIR=stage
    says 'Move it above the include'
  done
  with 'PREFIX ?= /usr/local # as it is'
  succeeds make
  makefile 'ifdef SITE' 'PREFIX ?= $(SITE)' 'endif' 'PROGRAMS = app' 'app.SRCS = src/app.c'
  succeeds make
}
