#!/usr/bin/env bats
# The manual: its examples work and print what they show, its links lead somewhere, and it leaves no setting out.

load toolchain
load pages

setup_file() {
  find_toolkit
}

setup() {
  cuda_project
}

@test "the commands of docs/toolchain.md print what it shows" {
  ! command -v g++-5 || skip "g++-5 is installed"
  follow toolchain
}

@test "the commands of docs/stages.md print what it shows" {
  follow stages
}

@test "the commands of docs/architectures.md print what it shows" {
  follow architectures
}

@test "the commands of docs/host-compilers.md print what it shows" {
  needs gcc-11 g++-11
  follow host-compilers
}

@test "the commands of docs/troubleshooting.md print what it shows" {
  follow troubleshooting
}

@test "the switch in docs/projects.md holds for one command, or for good in cuda.config.mk" {
  save_makefile projects Switches
  rm app.cu
  printer app.c 'sizeof(real)' '#ifdef USE_DOUBLE' 'typedef double real;' '#else' 'typedef float real;' '#endif'
  succeeds make DOUBLE=1
  prints 8 ./app
  succeeds make
  prints 4 ./app
  write cuda.config.mk 'DOUBLE = 1'
  succeeds make
  prints 8 ./app
}

@test "the rules in docs/projects.md generate, install and clean" {
  save_makefile projects Generated
  write generator.c '#include <stdio.h>' 'int main(void) { return puts("int table[] = {40};") < 0; }'
  printer app.c 'table[0] + sizeof(VERSION)' '#include "version.h"' 'extern int table[];'
  write VERSION 1.0
  write app.1.in 'app @VERSION@'
  succeeds make install DESTDIR=stage
  prints 44 stage/usr/local/bin/app
  prints app ls stage/usr/local/bin
  prints 'app 1.0' cat stage/usr/local/share/man/man1/app.1
  succeeds make clean
  [[ ! -e app.1 && ! -e build ]]
}

@test "the manual names every list, key and variable" {
  prints '' unmentioned mk.lists projects.md
  prints '' unmentioned mk.keys projects.md testing.md
  prints '' unmentioned mk.controls variables.md
  succeeds unmentioned mk.keys projects.md
  says TIMEOUT
}

@test "every link in the manual leads to a file, and to a heading in it" {
  prints '' broken_links "$ROOT"/{.,docs,samples/*}/*.md
  write page.md '# A heading' '[1](#a-heading) [2](page.md#other) [3](lost.md)'
  prints $'./page.md: page.md#other\n./page.md: lost.md' broken_links ./page.md
}

@test "a line that a command does not print fails the page" {
  shows 'echo one two' 'one ...'
  run ! shows 'echo one two' 'one three'
  run ! shows 'echo one; echo two' two one
  run ! shows 'echo one; false' one
}
