# shellcheck shell=bash
# checkout.bash: a small copy of this repository, with its real Makefile, scripts and mk/, and samples of a few lines.

# new_checkout: moves into one, in a folder with a space in its name.
new_checkout() {
  local sample samples=(matrixMul simpleMPI cudaOpenMP thrust-with-icc)
  mkdir "$BATS_TEST_TMPDIR/my checkout" && cd "$BATS_TEST_TMPDIR/my checkout" || return
  cp -r "$ROOT"/{Makefile,mk,scripts,.gitignore,.shellcheckrc,.clang-format,.clang-tidy} .
  # The tests count these four, however many the repository has.
  sed -i "s|^SUBDIRS *=.*|SUBDIRS = ${samples[*]/#/samples/}|" Makefile
  for sample in "${samples[@]}"; do
    write "samples/$sample/Makefile" 'PROGRAMS = app' "TESTS = $sample" "$sample.RUN = app" "$sample.GPUS = 0" \
      'include ../../mk/cuda.mk'
    write "samples/$sample/app.c" '#include <stdio.h>' '' "int main(void) { return puts(\"$sample ran\") < 0; }"
  done
  write tests/Makefile 'PROGRAMS = unit' 'TESTS = unit' 'unit.GPUS = 0' 'include ../mk/cuda.mk'
  write tests/unit.c 'int main(void) { return 0; }'
  export SMS=80
}
