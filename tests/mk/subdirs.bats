#!/usr/bin/env bats
# Folders that are projects of their own, and remembered settings: mk/subdirs.mk, mk/options.mk and mk/config.mk.
# shellcheck disable=SC2030,SC2031 # each test has its own environment

load ../helpers

setup() {
  new_project
  write include/value.h '#define VALUE 3'
  printer one/one.c VALUE '#include <value.h>'
  printer deep/two/two.c 'VALUE + 1' '#include <value.h>'
  write one/Makefile 'PROGRAMS = one' 'include ../mk/cuda.mk'
  write deep/Makefile 'SUBDIRS = two' 'include ../mk/cuda.mk'
  write deep/two/Makefile 'PROGRAMS = two' 'include ../../mk/cuda.mk'
  makefile 'SUBDIRS = one/ deep'
}

@test "goals go down, and typed paths mean the same there" {
  local before
  write tools/cc '#!/bin/sh' 'exec gcc "$@"'
  chmod +x tools/cc
  before=$(find . | sort)
  local typed=(BUILD_DIR=out CC=tools/cc 'CPPFLAGS=-I include -include include/value.h -include stddef.h' PREFIX=/here)
  export DESTDIR=staged
  compiles 'one.c two.c' -j2 "${typed[@]}" install
  prints 3 out/one/release/bin/one
  prints 4 staged/here/bin/two
  is_up_to_date "${typed[@]}"
  succeeds make -j2 "${typed[@]}" clean
  rm -r staged
  prints '' diff <(find . | sort) - <<<"$before"
}

@test "a folder builds alone, with nothing to do after the top has built it" {
  export CPPFLAGS=-I$PWD/include
  succeeds make -j2 clean all
  is_up_to_date -C deep/two
}

@test "a parent's own CPPFLAGS reach its folders only if it exports them, whatever the shell exports" {
  printer one/one.c 'PARENT + SHELL' '#ifndef PARENT' '#define PARENT 0' '#endif' '#ifndef SHELL' '#define SHELL 0' \
    '#endif'
  makefile 'SUBDIRS = one' 'CPPFLAGS += -DPARENT=10'
  succeeds make
  prints 0 one/one
  succeeds env CPPFLAGS="-DSHELL='0 + 1'" make
  prints 1 one/one
  makefile 'SUBDIRS = one' 'export CPPFLAGS += -DPARENT=10'
  succeeds make
  prints 10 one/one
  succeeds env CPPFLAGS=-DSHELL=1 make
  prints 11 one/one
}

@test "the toolchain is probed once, and a problem with it reported once" {
  export CPPFLAGS=-I$PWD/include
  mv one/one.c one/one.cu && mv deep/two/two.c deep/two/two.cu
  fails make -j2 -k SMS=30
  says_once 'cannot build for sm_30'
  succeeds env CXX=nowhere++ make -j2
  says_once 'nowhere++'
}

@test "a folder without a Makefile is an error" {
  makefile 'SUBDIRS = oen'
  fails make
  says 'oen, which has no Makefile' 'Did you mean one?'
}

@test "make config remembers settings for every folder, under the command line and over the environment" {
  write other/value.h '#define VALUE 7'
  succeeds make config CPPFLAGS='-Iinclude -DUNUSED="#1"'
  succeeds make config BUILD_DIR=out
  succeeds env CPPFLAGS=-Inowhere make
  prints 3 out/one/release/bin/one
  is_up_to_date -C deep/two
  succeeds make CPPFLAGS=-Iother
  prints 8 out/deep/two/release/bin/two
  succeeds make config BUILD_DIR=
  succeeds make
  prints 3 one/one
}

@test "make config remembers nothing that does not work" {
  fails make config CC=nowhere-cc
  says 'CC=nowhere-cc is not installed'
  fails make config SMZ=80
  says 'Did you mean SMS?'
  fails make config CCACHE=nowhere
  says 'CCACHE=nowhere is not installed'
  # shellcheck disable=SC2016 # the dollar is make's
  makefile 'ifeq ($(dbg),1)' 'SUBDIRS = one' 'endif'
  fails make config dbg=1
  says '-include cuda.config.mk'
  [[ ! -e cuda.config.mk ]]
}

@test "a folder two levels down is visited by one make" {
  # shellcheck disable=SC2016 # the dollar is make's
  echo '$(info reading two)' >>deep/two/Makefile
  succeeds make -j2 CPPFLAGS=-Iinclude
  says_once 'reading two'
}

@test "what a parent exports reaches its folders: a compiler that it uses itself, or everything" {
  printer app.c 0
  printer one/one.c PARENT
  makefile 'PROGRAMS = app' 'SUBDIRS = one' 'export CC = gcc -DPARENT=1'
  succeeds make
  prints 1 one/one
  makefile '.EXPORT_ALL_VARIABLES:' 'SUBDIRS = one' 'CPPFLAGS += -DPARENT=2'
  succeeds env CPPFLAGS=-DNDEBUG make
  prints 2 one/one
}

@test "make run goes on through a hand-written folder, and after another make has cleaned" {
  # shellcheck disable=SC2016 # the dollars are make's
  write hand/Makefile 'all clean: ; @:' 'run: ; @env -i PATH="$$PATH" make -s -C .. clean'
  makefile 'SUBDIRS = hand one'
  succeeds make run CPPFLAGS=-Iinclude
  says 'RUN   one'
  never_says probes
}
