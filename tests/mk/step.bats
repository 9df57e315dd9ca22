#!/usr/bin/env bats
# After any change, make gives what a clean build would, and rebuilds nothing else: mk/step.mk and mk/depend.mk.
# shellcheck disable=SC2016 # the dollars are for the scripts that the tests write
# shellcheck disable=SC2030,SC2031 # each test has its own environment

load ../helpers

setup() {
  new_project
  write value.h '#define VALUE 1'
  printer app.c 'VALUE + other()' '#include "value.h"' 'int other(void);'
  write other.c 'int other(void) { return 10; }'
  makefile 'PROGRAMS = app' 'app.SRCS = *.c *.cu'
}

# A stand-in for gcc that runs ./hook, if there is one, after a compile.
hooked_compiler() {
  write hooked-cc '#!/bin/bash' 'gcc "$@" || exit' '[[ $* != *" -c app.c"* || ! -f hook ]] || source ./hook'
  chmod +x hooked-cc
  export CC=$PWD/hooked-cc
}

@test "changing SMS recompiles device code and nothing else" {
  write other.cu 'extern "C" int other() { return __CUDA_ARCH_LIST__; }'
  rm other.c
  compiles 'app.c other.cu' SMS=80
  compiles other.cu SMS=90
  prints 901 ./app
  is_up_to_date SMS=9.0
}

@test "a header rebuilds its users, and a flag what it reaches" {
  succeeds make
  write value.h '#define VALUE 2'
  compiles app.c
  prints 12 ./app
  compiles other.c other.c.CFLAGS=-Wall
  compiles '' other.c.CFLAGS=-Wall LDFLAGS=-s
  says LINK
}

@test "a header that one architecture alone sees, or host code alone, rebuilds its user" {
  local depgen header
  touch for80.h for90.h host.h
  write kernel.cu '#if __CUDA_ARCH__ == 800' '#include "for80.h"' '#elif __CUDA_ARCH__ == 900' '#include "for90.h"' \
    '#else' '#include "host.h"' '#endif'
  for depgen in auto separate; do
    succeeds make SMS='80 90' DEPGEN=$depgen
    is_up_to_date SMS='80 90' DEPGEN=$depgen
    for header in for80.h for90.h host.h; do
      succeeds make -n -W $header SMS='80 90' DEPGEN=$depgen
      says kernel.cu
    done
  done
}

@test "with DEPGEN=separate, device code's headers are found when -arch names the architecture" {
  unset SMS
  touch device.h
  write kernel.cu '#if __CUDA_ARCH__ == 800' '#include "device.h"' '#endif'
  succeeds make DEPGEN=separate GENCODE_FLAGS=-arch=sm_80
  touch device.h
  compiles kernel.cu DEPGEN=separate GENCODE_FLAGS=-arch=sm_80
}

@test "a file replaced by an older one rebuilds its users" {
  write old/value.h '#define VALUE 2'
  write older.h '#define VALUE 3'
  touch -d 2001-01-01 old/value.h older.h
  succeeds make
  cp -p old/value.h value.h
  fails make -q
  compiles app.c
  prints 12 ./app
  mv older.h value.h
  compiles app.c
  prints 13 ./app
}

@test "a system header is watched too, when its folder is swapped for an older one" {
  local system=$BATS_TEST_TMPDIR/system
  write "$system-1/value.h" '#define VALUE 4'
  write "$system-2/value.h" '#define VALUE 5'
  touch -d 2001-01-01 "$system-2/value.h"
  rm value.h
  ln -s "$system-1" "$system"
  export CFLAGS="-isystem $system -MMD -MP"
  succeeds make
  ln -sfn "$system-2" "$system"
  succeeds make
  prints 15 ./app
}

@test "a compiler upgraded in place rebuilds what it compiled" {
  hooked_compiler
  succeeds make
  sed -i 's/^gcc /gcc -Dother=renamed /' hooked-cc
  compiles 'app.c other.c'
  is_up_to_date
}

@test "CPATH is part of the command" {
  write one/value.h '#define VALUE 1'
  write two/value.h '#define VALUE 2'
  rm value.h
  succeeds env CPATH=one make
  succeeds env CPATH=two make
  prints 12 ./app
}

@test "changing MPI rebuilds what uses it" {
  needs mpicxx.openmpi mpicxx.mpich
  printer ranks.c MPI_VERSION '#include <mpi.h>'
  makefile 'PROGRAMS = app ranks' 'app.SRCS = app.c other.c' 'ranks.USES = mpi'
  succeeds make MPI=openmpi
  compiles ranks.c MPI=mpich
  prints 4 ./ranks
}

@test "what the build remembers does not grow with edits" {
  local before value
  succeeds make && succeeds make
  before=$(wc -l <build/release/inputs)
  for value in 2 3; do
    write value.h "#define VALUE $value"
    succeeds make && succeeds make
  done
  prints "$before" grep -c '' build/release/inputs
}

@test "a header that is gone does not stop the build of its former user" {
  succeeds make
  mv value.h renamed.h
  sed -i s/value.h/renamed.h/ app.c
  compiles app.c
  prints 11 ./app
}

@test "an archive and its program lose the object of a deleted source" {
  write lib/gone.c 'int gone;'
  mv other.c lib/
  makefile 'STATIC_LIBS = parts' 'PROGRAMS = app' 'parts.SRCS = lib/*.c' 'app.USES = parts'
  succeeds make
  rm lib/gone.c
  compiles ''
  prints other.c.o ar t build/release/lib/libparts.a
  mv lib/other.c lib/unused.txt && touch lib/empty.c
  fails make
  says 'undefined reference'
}

@test "a program that is no longer declared is removed" {
  succeeds make
  makefile 'PROGRAMS = renamed' 'renamed.SRCS = *.c'
  succeeds make
  [[ ! -L app && ! -e build/release/bin/app ]]
  is_up_to_date
}

@test "a library from elsewhere, or a linker script, relinks its user" {
  mkdir elsewhere && mv other.c elsewhere
  archive() { (cd elsewhere && gcc -c other.c && ar rcs libother.a other.o && touch -d 2001-01-01 libother.a); }
  archive
  write exports '{ global: main; };'
  export LDFLAGS='-Lelsewhere -Wl,--version-script=exports' LDLIBS=-lother
  succeeds make
  write elsewhere/other.c 'int other(void) { return 20; }'
  archive
  compiles ''
  prints 21 ./app
  write exports '{ local: *; };'
  fails make -q
}

@test "DEPS and a file of options are inputs like any other" {
  write options -DEXTRA=1
  write data 1
  printer app.c 'EXTRA * 100 + data' '__asm__(".data; data: .incbin \"data\"; .text");' 'extern char data;'
  makefile 'PROGRAMS = app' 'app.c.DEPS = dat*' 'app.c.CFLAGS = @options'
  ! command -v ccache || export CCACHE=ccache CCACHE_DIR=$PWD/cache \
    CCACHE_SLOPPINESS=include_file_ctime,include_file_mtime
  succeeds make
  write options -DEXTRA=2
  succeeds make
  prints 249 ./app
  write data 2 && touch -d 2001-01-01 data
  succeeds make
  prints 250 ./app
}

@test "a header edited during the compile is not lost" {
  hooked_compiler
  write hook 'sleep 0.05' 'echo "#define VALUE 2" >value.h' 'touch -d 2001-01-01 value.h' 'rm hook'
  succeeds make
  succeeds make
  prints 12 ./app
  is_up_to_date
}

@test "a build that is killed with half an object written is mended by the next" {
  hooked_compiler
  write hook 'truncate -s 100 "${@: -1}"' 'rm hook' 'kill -9 0'
  fails setsid -w make
  succeeds make
  prints 11 ./app
}

@test "a full disk fails the build, and the next one is right" {
  unshare -m true 2>/dev/null || skip 'mounting a small disk needs root'
  mkdir disk
  succeeds unshare -m bash -ec 'for kb in 4 12 24 36 48 60 72 84 96; do
    mount -t tmpfs -o size=${kb}k none disk
    make BUILD_DIR=disk >/dev/null 2>&1 || echo full
    mount -o remount,size=9m disk
    make -s BUILD_DIR=disk && [[ $(disk/release/bin/app) == 11 ]] || exit 1
    echo "#define VALUE 2" >value.h && touch -d 2001-01-01 value.h
    make -s BUILD_DIR=disk && [[ $(disk/release/bin/app) == 12 ]] || exit 1
    echo "#define VALUE 1" >value.h && umount disk
  done'
  says full
}

@test "a second make in the same tree is refused, and the first is unharmed" {
  hooked_compiler
  write hook 'rm hook' 'env -u CUDA_MK_OWNER -u MAKEFLAGS make CFLAGS=-DVALUE=9 >second.log 2>&1' \
    'env -u CUDA_MK_OWNER -u MAKEFLAGS make clean >>second.log 2>&1 || true'
  succeeds make
  prints 11 ./app
  prints 2 grep -c 'another make' second.log
}

@test "a make that loses its folder to one on another host stops, and records nothing" {
  hooked_compiler
  write hook 'rm hook' 'echo "another-host 1 1" >build/release/lock'
  fails make
  says 'another make'
  compiles 'app.c other.c'
}

@test "make -n and make -q tell the truth and write nothing" {
  succeeds make -n
  says app.c other.c
  fails make -q
  [[ ! -e build ]]
  succeeds make
  touch value.h
  local before
  before=$(find . -printf '%p %C@\n')
  succeeds make -n
  says app.c
  never_says ' other.c'
  [[ $(find . -printf '%p %C@\n') == "$before" ]]
}

@test "V=1 prints a command that can be run again, and V=2 the reason" {
  succeeds make V=1
  rm build/release/bin/app
  bash -ec "$output"
  prints 11 ./app
  touch value.h
  succeeds make V=2
  says 'value.h changed'
  succeeds make V=2 CFLAGS=-Wall
  says 'its command changed: with -Wall'
}

@test "with CCACHE, a rebuild after clean hits the cache for every object and is never stale" {
  needs ccache
  export CCACHE=ccache CCACHE_DIR=$BATS_TEST_TMPDIR/cache SMS='80 90'
  rm other.c
  other() {
    write other.cu '#include "device.h"' '__global__ void kernel(int* x) {' '#if __CUDA_ARCH__ >= 900' "*x = $1;" \
      '#endif' '}' '#ifndef __CUDA_ARCH__' "extern \"C\" int other() { return $2; }" '#endif'
    touch -d '-1 min' ./*.[ch] other.cu # ccache distrusts files as young as the compile
  }
  touch device.h
  other 1 10
  sleep 1
  succeeds make
  ccache -z
  succeeds make -j1 clean all
  succeeds ccache --print-stats
  says $'direct_cache_hit\t2' $'cache_miss\t0'
  touch device.h
  fails make -q

  cp build/release/obj/app/other.cu.o before.o
  other 2 10
  succeeds make
  fails cmp -s before.o build/release/obj/app/other.cu.o
  other 2 20
  succeeds make
  prints 21 ./app
}
