#!/usr/bin/env bats
# Goals, the build folder, and living beside a project's own rules: mk/goals.mk, clean.mk and folder.mk.
# shellcheck disable=SC2016 # the dollars are make's

load ../helpers

setup() {
  new_project
  printer app.c 1
  makefile 'PROGRAMS = app'
}

@test "clean removes what the build made, and nothing else" {
  local folder before
  write kept/notes.txt mine
  mkdir empty
  before=$(find . | sort)
  for folder in build . kept empty new/deep/folder "$PWD/absolute"; do
    succeeds make BUILD_DIR="$folder"
    succeeds make BUILD_DIR="$folder" dbg=1
    succeeds make BUILD_DIR="$folder" clean
    prints '' diff <(find . | sort) - <<<"$before"
  done
}

@test "a folder called release that holds the user's files is neither used nor cleaned" {
  write release/notes.txt mine
  fails make BUILD_DIR=.
  says 'release holds files that this build did not make'
  succeeds make BUILD_DIR=. clean
  prints mine cat release/notes.txt
}

@test "make -j clean all cleans and then builds, and make -j all clean the reverse" {
  succeeds make
  touch build/release/leftover
  compiles app.c -j4 clean all
  [[ ! -e build/release/leftover ]]
  is_up_to_date
  touch app.c
  succeeds make -j4 all clean
  [[ ! -e build && ! -L app ]]
}

@test "./NAME follows the latest build, and never replaces a file of the user's" {
  succeeds make dbg=1
  succeeds make
  compiles '' dbg=1
  prints build/debug/bin/app readlink app
  rm app && echo mine >app
  succeeds make
  says 'left alone' 'Remove ./app'
  succeeds make clean
  prints mine cat app
}

@test "a project keeps its own rules and the built-in ones, and adds to all and clean" {
  printer tool.c 2
  write Makefile 'MAKEFLAGS += --no-print-directory' 'first: ; false' 'PROGRAMS = app' 'include mk/cuda.mk' \
    'all: tool size.txt' 'size.txt: $(app.FILE) ; wc -c <$< >$@' 'clean: ; rm -f tool size.txt'
  succeeds make TARGET_ARCH="$(uname -m)"
  prints 2 ./tool
  [[ -s size.txt ]]
  succeeds make clean
  [[ ! -e tool && ! -e build ]]
}

@test "a source and a header can be generated, by a program of the project's" {
  write generator.c '#include <stdio.h>' 'int main(int n, char** word) { return puts(word[1]) < 0; }'
  printer app.c 'VALUE + table' '#include "value.h"' 'extern int table;'
  write Makefile 'PROGRAMS = app generator' 'app.SRCS = app.c $(GEN_DIR)/table.c' 'app.INCLUDES = $(GEN_DIR)' \
    'app.c.DEPS = $(GEN_DIR)/value.h' 'include mk/cuda.mk' '-include local.mk' \
    '$(GEN_DIR)/%.c: $(generator.FILE) ; mkdir -p $(@D) && $< "int $* = 20;" >$@' \
    '$(GEN_DIR)/value.h: $(generator.FILE) value.txt ; mkdir -p $(@D) && $< "#define VALUE $$(cat value.txt)" >$@'
  echo 1 >value.txt
  succeeds make -j4
  prints 21 ./app
  is_up_to_date
  echo 2 >value.txt
  compiles app.c -j4
  prints 22 ./app
  succeeds make -j4 clean all
  prints 22 ./app
}

@test "a header with a rule of its own is brought up to date, even without DEPS" {
  printer app.c VALUE '#include "value.h"'
  write value.h '#define VALUE 1'
  echo 'value.h: value.in ; cp $< $@' >>Makefile
  cp -p value.h value.in
  succeeds make
  write value.in '#define VALUE 2'
  succeeds make
  prints 2 ./app
}

@test "read-only sources build with BUILD_DIR elsewhere" {
  unshare -m true 2>/dev/null || skip 'a read-only mount needs root'
  local read_only='mount -o bind,ro . "$PWD" && cd "$PWD" && exec "$@"'
  fails unshare -m bash -c "$read_only" - make
  says 'cannot write' BUILD_DIR=
  succeeds unshare -m bash -c "$read_only" - make BUILD_DIR=../elsewhere
  prints 1 ../elsewhere/release/bin/app
}

@test "NVIDIA's goals build and clobber work" {
  compiles app.c build
  succeeds make clobber
  [[ ! -e build ]]
}

@test "an option with no meaning is refused" {
  fails make dbg=yes
  says 'dbg=yes has no meaning'
  fails make BUILD_DIR='my build'
  says 'without spaces'
}

@test "a rule of the project's that cleans and then builds leaves a tree that works" {
  printf '%s\n' 'rebuild: clean all' 'wipe: ; rm -rf build' >>Makefile
  succeeds make
  compiles app.c rebuild
  compiles app.c wipe all
  is_up_to_date
  succeeds make clean
  [[ ! -e build ]]
}

@test "clean keeps results that were left beside a program" {
  succeeds make
  echo mine >build/release/bin/results.csv
  succeeds make clean
  says results.csv
  prints results.csv ls -A build/release/bin
  compiles app.c clean all
}

@test "two Makefiles in one folder leave each other's programs alone" {
  printer tool.c 2
  write tools.mk '.RECIPEPREFIX = >' 'PROGRAMS = tool' 'include mk/cuda.mk' 'all:' '>@echo finished'
  succeeds make
  succeeds make -f tools.mk
  says finished
  prints 1 ./app
}

@test "half of a generated header does not pass for the whole" {
  makefile 'PROGRAMS = app' 'app.DEPS = value.h' 'value.h: ; echo >$@; false'
  fails make
  [[ ! -e value.h ]]
  fails make
}

@test "the folders are free for another make while make run runs its program, and not while make test does" {
  write one/one.c '#include <stdlib.h>' \
    'int main(void) { return system("env -i PATH=\"$PATH\" make -s -C .. CPPFLAGS=-DOTHER") != 0; }'
  write one/Makefile 'PROGRAMS = one' 'TESTS = one' 'one.GPUS = 0' 'include ../mk/cuda.mk'
  printer two/two.c 2
  write two/Makefile 'PROGRAMS = two' 'include ../mk/cuda.mk'
  makefile 'SUBDIRS = one two'
  succeeds make run
  never_says 'another make'
  fails make test
  says 'another make'
}

@test "make -t is refused for the build, leaves no empty program, and serves the project's own rules" {
  echo 'notes.txt: ; false' >>Makefile
  fails make -t
  says 'Leave out -t'
  succeeds make
  rm build/release/bin/app
  fails make -t
  succeeds make
  prints 1 ./app
  succeeds make -t notes.txt
  [[ -e notes.txt ]]
}
