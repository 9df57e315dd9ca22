#!/usr/bin/env bats
# `make test` on one machine, without MPI: verdicts, limits, reports and SUBDIRS.
# shellcheck disable=SC2016 # The dollars are make's.

load ../cluster/helpers

setup_file() { share_project; }
setup() { enter_project; }

# cpu_tests LINE...
cpu_tests() {
  makefile 'all.GPUS = 0' "$@"
}

@test "exit statuses 0, 77 and the rest pass, skip and fail, and the count closes the run" {
  cpu_tests 'TESTS = good absent bad crash' 'good.RUN = true' 'absent.RUN = echo no widget here; exit 77' \
    'bad.RUN = seq 100; exit 3' 'crash.RUN = kill -SEGV $$$$'
  run --separate-stderr make test
  ((status != 0))
  says 'PASS  good' 'SKIP  absent: no widget here' 'exited with status 3' 'died of SIGSEGV' 'No GPU code ran.'
  says '| 100' 'build/release/test/bad.log'
  never_says '| 50'
  [[ ${lines[-1]} == '1 passed, 2 failed, 1 skipped' ]]
  prints "$(seq 100)" cat build/release/test/bad.log
}

@test "the command that a failure prints repeats that test alone, with the same settings" {
  cpu_tests 'TESTS = bad bad-too' 'all.RUN = echo "[$$WORD]"; false'
  fails make test 'WORD=a b;c'
  fails bash -c "$(sed -n 's/^ *repeat: //p' <<<"$output" | head -n 1)"
  says '[a b;c]' '0 passed, 1 failed, 0 skipped'
}

@test "EXPECT must match the output, keeps its spaces, and does not excuse a failure" {
  cpu_tests 'TESTS = match miss late' 'all.EXPECT = ^a  [0-9]+$$  # a comment' \
    'match.RUN = echo "a  42"' 'miss.RUN = echo "a 42"' 'late.RUN = echo "a  42"; false'
  fails make test
  says 'PASS  match' 'no line of its output matches' 'FAIL  late' '1 passed, 2 failed'
}

@test "a test runs the program of its name, not a shell builtin, and later words find programs too" {
  write hash.c 'int main(int argc, char** argv) { return argv[argc - 1][0] == 0x30 ? 0 : 9; }'
  cpu_tests 'PROGRAMS = hash' 'TESTS = hash later' 'later.RUN = env X=1 hash 0'
  fails make test
  says 'exited with status 9' 'PASS  later'
}

@test "THREADS, the time limit and EXEC reach the test" {
  cpu_tests 'TESTS = t' 't.RUN = printenv OMP_NUM_THREADS TEST_TIMEOUT WRAPPED' 't.THREADS = 3' 't.TIMEOUT = 9'
  succeeds make test EXEC='env WRAPPED=yes'
  prints $'3\n9\nyes' cat build/release/test/t.log
}

@test "under compute-sanitizer an error fails the test" {
  # A stand-in with the real one's habit: it reports an error, and exits 0 unless told otherwise.
  write compute-sanitizer '#!/bin/sh' 'echo "ERROR SUMMARY: 1 error"' '[ "$1" != --error-exitcode ] || exit "$2"'
  chmod +x compute-sanitizer
  cpu_tests 'TESTS = t' 't.RUN = true'
  fails make test EXEC='./compute-sanitizer --tool memcheck'
  says '0 passed, 1 failed'
}

@test "a bad setting stops the run before any test, and is named" {
  for setting in t.RANKS=0 t.RANKS=many t.GPUS=-1 t.TIMEOUT=5s t.THREADS=1.5 't.EXPECT=(' NP=x REQUIRE_GPU=maybe; do
    cpu_tests 'TESTS = first t' 'all.RUN = true'
    fails make test "$setting"
    says "cuda.mk: ${setting%=*} is"
    never_says PASS
  done
  cpu_tests 'TESTS = orphan'
  fails make test
  says 'orphan.RUN = '
  cpu_tests 'TESTS = t' 't.RUN = mpirun -np 4 true' 't.RANKS = 4'
  fails make test
  says 'Take mpirun and its options out of t.RUN'
}

@test "ONLY takes names, globs and parts of names, and matching nothing is an error" {
  cpu_tests 'TESTS = sort sort-big scan' 'all.RUN = true'
  for case in sort:1 'sort*:2' 's%:3' big:1 sort,scan:2; do
    succeeds make test "ONLY=${case%:*}"
    says "${case#*:} passed"
  done
  fails make test ONLY='sort srot'
  says 'ONLY=srot matches no test' 'sort sort-big scan'
}

@test "with no GPU a GPU test is skipped with the reason, or fails under REQUIRE_GPU" {
  makefile 'TESTS = t' 't.RUN = touch ran'
  succeeds make test
  says 'SKIP  t: no GPU on this machine' 'No GPU code ran.' '0 passed, 0 failed, 1 skipped'
  fails make test REQUIRE_GPU=1
  says '0 passed, 1 failed, 0 skipped'
  [[ ! -e ran ]]
}

@test "a skip for want of a GPU tells how to declare a CPU test, if its program has no CUDA" {
  printer unit.c 1
  makefile 'PROGRAMS = unit' 'TESTS = unit meant' 'meant.RUN = unit' 'meant.GPUS = 1'
  succeeds make test
  says 'set unit.GPUS = 0' 'SKIP  meant'
  never_says meant.GPUS
}

@test "GPUS is held against the GPUs that CUDA would show" {
  give_gpus "$HOSTNAME" 2
  makefile 'TESTS = one two three' 'all.RUN = true' 'two.GPUS = 2' 'three.GPUS = 3'
  succeeds make test
  says '2 GPUs, sm_90' 'SKIP  three: fewer than 3 GPUs' '2 passed'
  never_says 'No GPU code ran'
  for case in 1:1 0,-1,1:1 :0 GPU-a,GPU-b:2; do
    CUDA_VISIBLE_DEVICES=${case%:*} succeeds make test
    says "${case#*:} passed"
  done
}

@test "under REQUIRE_GPU a GPU test may not skip itself, but a CPU test may" {
  give_gpus "$HOSTNAME" 1
  makefile 'TESTS = gpu cpu' 'all.RUN = exit 77' 'cpu.GPUS = 0'
  fails make test REQUIRE_GPU=1
  says 'FAIL  gpu' 'SKIP  cpu' 'No GPU code ran.'
}

@test "the tests of an OPTIONAL program that is not built are skipped with the reason" {
  write extra.c 'int main(void) { return 0; }'
  cpu_tests 'EXTERNAL_LIBS = no-such-library' 'PROGRAMS = extra' 'TESTS = extra' 'extra.USES = no-such-library' \
    'extra.OPTIONAL = 1'
  succeeds make test run
  says 'SKIP  extra: extra is not built' '0 passed, 0 failed, 1 skipped' 'skipped: extra is not built'
}

@test "a timeout ends the test and all that it started, even what ignores SIGTERM or left its session" {
  cpu_tests 'TESTS = t' "t.RUN = setsid $HANG & env -i $HANG & trap '' TERM; $HANG" 't.TIMEOUT = 1'
  fails make test
  says 'timed out after 1 s'
  hanging 0
}

@test "a test that passes leaves nothing running either" {
  cpu_tests 'TESTS = t' "t.RUN = setsid $HANG & sleep 0.2"
  succeeds make test
  hanging 0
}

@test "a process that escapes does not hold up the verdict, though it keeps the test's output open" {
  cpu_tests 'TESTS = t' "t.RUN = setsid env -i $HANG & echo \$\$! >escaped; sleep 0.2; echo done" 't.EXPECT = done'
  succeeds timeout 60 make test 3>&-
  kill "$(<escaped)"
}

@test "Ctrl-C ends every running test, starts no more, and earlier results were already shown" {
  cpu_tests 'TESTS = quick a b never' "all.RUN = setsid $HANG & $HANG" 'quick.RUN = true' 'never.RUN = touch started'
  interrupt 4 make -j2 test
  hanging 0
  [[ ! -e started ]]
  grep -q 'PASS  quick' "$BATS_TEST_TMPDIR/output"
}

@test "under -j CPU tests run side by side, and a GPU test has the machine to itself" {
  give_gpus "$HOSTNAME" 1
  makefile 'TESTS = g1 a g2 b' 'all.TIMEOUT = 20' 'a.GPUS = 0' 'b.GPUS = 0' \
    'a.RUN = touch a.up; until [ -e b.up ]; do sleep 0.05; done; touch a.done' \
    'b.RUN = touch b.up; until [ -e a.up ]; do sleep 0.05; done; touch b.done' \
    'all.RUN = [ -e a.done -a -e b.done ] && mkdir gpu && sleep 0.2 && rmdir gpu'
  succeeds make -j4 test
  says '4 passed'
}

@test "a warning is shown even when the test passes, and an error joins the reason of one that fails" {
  cpu_tests 'TESTS = t u' 't.RUN = echo chatter; echo WARNING: slow' 'u.RUN = echo ERROR: bad mesh; false'
  fails make test
  says 'PASS  t' 'WARNING: slow' 'exited with status 1. ERROR: bad mesh'
  never_says chatter
}

@test "JUnit XML is valid and small whatever a test prints" {
  needs xmllint
  write noise.sh 'printf "<a b=\"&\">]]> é€😀 \001\033\0 \377\300\200 "' \
    'printf "\355\240\200 \357\277\276 \364\220\200\200\n"'
  cpu_tests 'TESTS = noisy skips flood' 'noisy.RUN = sh noise.sh; false' 'skips.RUN = sh noise.sh; exit 77' \
    'flood.RUN = head -c 1000000000 /dev/zero | tr "\0" "<"; false'
  fails make test
  ((${#output} < 10000))
  junit=build/release/test/junit.xml
  (($(wc -c <$junit) < 100000))
  prints '3 2 1' xmllint --xpath 'concat(count(//testcase), " ", count(//failure), " ", count(//skipped))' $junit
  succeeds xmllint --xpath 'string(//testcase[@name="noisy"]/system-out)' $junit
  says '<a b="&">]]> é€😀'
  rm build/release/test/flood.log
}

@test "a test that prints without end is stopped and fails, whatever its status, and gives the disk back" {
  cpu_tests 'TESTS = endless next' 'endless.RUN = yes || true' 'endless.EXPECT = y' 'next.RUN = true'
  fails make test
  says 'FAIL  endless' 'its output reached the limit of 2 GiB' 'PASS  next' '1 passed, 1 failed'
  (($(wc -c <build/release/test/endless.log) == 1 << 20))
}

@test "a test that opens /dev/stderr loses none of its log" {
  cpu_tests 'TESTS = t' 't.RUN = echo first; echo second >/dev/stderr; echo third' 't.EXPECT = first'
  succeeds make test
  prints $'first\nsecond\nthird' cat build/release/test/t.log
}

@test "SUBDIRS have one run and one summary; each test runs in its own folder, and their own rules run too" {
  project="$BATS_TEST_TMPDIR/a project"
  mkdir "$project" && cp -r mk "$project" && cd "$project"
  makefile 'SUBDIRS = a'
  write a/Makefile 'SUBDIRS = b' 'TESTS = t' 't.RUN = test -d b' 't.GPUS = 0' 'include ../mk/cuda.mk'
  write a/b/Makefile 'TESTS = t' 't.RUN = false' 't.GPUS = 0' 'include ../../mk/cuda.mk' \
    'test: own' 'own: ; @echo own check'
  fails make -j2 test
  says 'PASS  a/t' 'FAIL  a/b/t' 'own check' '1 passed, 1 failed, 0 skipped'
  says_once ' passed, '
  succeeds make test ONLY=a/t BUILD_DIR="$BATS_TEST_TMPDIR/out"
  [[ -f $BATS_TEST_TMPDIR/out/release/test/junit.xml ]]
}

@test "read-only sources are built and tested with BUILD_DIR elsewhere" {
  [[ -z $(lacking) ]] || skip "$(lacking)"
  write ok.c 'int main(void) { return 0; }'
  cpu_tests 'PROGRAMS = ok' 'TESTS = ok'
  succeeds unshare --mount bash -c 'mount --bind -o ro "$PWD" "$PWD" && cd "$PWD" && make test BUILD_DIR="$0"' \
    "$BATS_TEST_TMPDIR/out"
  says '1 passed'
}

@test "make -n runs no test" {
  cpu_tests 'TESTS = t' 't.RUN = touch dry'
  succeeds make -n test
  [[ ! -e dry ]]
}

@test "make run gives the first program its own ARGS, then the user's, and the terminal's input" {
  write echoes.c '#include <stdio.h>' \
    'int main(int argc, char** argv) { for (int i = 1; i < argc; i++) printf("[%s]", argv[i]); return getchar() - 48; }'
  makefile 'PROGRAMS = echoes' 'echoes.ARGS = -a'
  succeeds make run ARGS="'b c'" <<<0
  says '[-a][b c]'
  fails make run <<<1
  makefile 'PROGRAMS = echoes' 'all.ARGS = -d'
  succeeds make run <<<0
  says '[-d]'
}

@test "a test gets the person's variables, though the runner has its own of the same names" {
  cpu_tests 'TESTS = show' 'show.RUN = echo "$$WORK,$$TAG,$$LOG,$$RESULTS,$$PLAN"' 'show.EXPECT = ^my work,t,l,r,p$$'
  succeeds env WORK='my work' TAG=t LOG=l RESULTS=r PLAN=p CDPATH=.:/tmp make test
}

@test "a failure early in a pipeline or a list fails the test, and colours and CRs do not hide a match" {
  cpu_tests 'TESTS = piped listed dressed' 'piped.RUN = false | cat' 'listed.RUN = false; true' \
    "dressed.RUN = printf '\\033[32mPASSED\\033[0m\\r\\n'" 'dressed.EXPECT = ^PASSED$$'
  fails make test
  says 'FAIL  piped' 'FAIL  listed' 'PASS  dressed'
}

@test "EXEC wraps the project's program wherever it stands in the command" {
  printer wrapped.c '!!getenv("WRAPPED")' '#include <stdlib.h>'
  cpu_tests 'PROGRAMS = wrapped' 'TESTS = late path env none' 'all.EXPECT = ^1$$' 'path.RUN = true; ./wrapped' \
    'late.RUN = cd / && A=b wrapped | cat' 'env.RUN = true; env A=b wrapped' \
    'none.RUN = true && printenv WRAPPED'
  succeeds make test EXEC='env WRAPPED=1'
  says '4 passed'
}

@test "only a test that runs an unbuilt program is skipped for it, and REQUIRE_GPU wants some GPU code to run" {
  printer extra.c 1
  makefile 'PROGRAMS = extra' 'EXTERNAL_LIBS = nowhere' 'extra.USES = nowhere' 'extra.OPTIONAL = 1' \
    'TESTS = extra word' 'word.RUN = false -mode extra' 'word.GPUS = 0'
  fails make test
  says 'SKIP  extra' 'FAIL  word'
  fails make test ONLY=extra REQUIRE_GPU=1
  says 'no GPU test was built'
}

@test "a build that fails leaves no verdict of an earlier run, in a scheduler's job too" {
  cpu_tests 'PROGRAMS = fragile' 'TESTS = fragile'
  for job in '' '7[1].server'; do
    junit=build/release/test${job:+-$job}/junit.xml
    printer fragile.c 1
    PBS_JOBID=$job succeeds make test
    [[ -e $junit ]]
    echo broken >>fragile.c
    PBS_JOBID=$job fails make test
    [[ ! -e $junit ]]
  done
}
