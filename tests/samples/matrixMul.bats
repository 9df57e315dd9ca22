#!/usr/bin/env bats
# matrixMul as a user meets it. Its kernels are checked by its own `make test`, which needs a GPU.

load ../helpers

setup() {
  SAMPLE=$ROOT/samples/matrixMul
  PATH=$SAMPLE:$PATH
  export CUDA_VISIBLE_DEVICES= # The same outcome on a machine that has a GPU.
}

# refuses TEXT OPTION...: exits 2, and says that.
refuses() {
  run -2 timeout 10 matrixMul "${@:2}"
  says "$1"
  never_says PASS
}

# Sets `stand_in` to a matrixMul that needs no GPU: three times as fast as cuBLAS, with an error of $ERROR beside
# cuBLAS's 4e-7. It fails when its options hold $WRONG_WITH.
make_stand_in() {
  stand_in=$BATS_TEST_TMPDIR/matrixMul
  cat >"$stand_in" <<'END'
#!/usr/bin/env bash
echo "8x8x8 auto wgmma 1 3 3.00 ${ERROR:-1e-7} 1e-7"
echo '8x8x8 cublas cublas 3 1 1.00 4e-7 1e-7'
[[ $* != *"${WRONG_WITH-nothing}"* ]]
END
  chmod +x "$stand_in"
}

@test "the CPU path prints NVIDIA's lines, and says that no GPU code ran" {
  succeeds matrixMul -device=cpu -warmup=0
  says 'MatrixA(320,320), MatrixB(640,320)' 'no GPU code runs' 'Size= 131072000 Ops' 'Result = PASS'
  [[ $output =~ Performance=\ [0-9.]+\ GFlop/s ]]
}

@test "both builds of the CPU source have every element checked, and pass" {
  succeeds matrixMul -device=cpu -warmup=0 -hA=171 -wA=263 -wB=67 -type=double -json
  prints '[["cpu.cpp",11457,true],["cpu.cu",11457,true]]' jq -c '.results | map([.kernel, .checked, .passed])' <<<"$output"
}

@test "every kind of data passes" {
  for data in signed positive normal wide scaled skewed identity special; do
    succeeds matrixMul -device=cpu -warmup=0 -data="$data" -hA=50 -wA=300 -wB=70
    says 'Result = PASS'
  done
}

@test "-shapes prints a table of seeded shapes" {
  succeeds matrixMul -device=cpu -warmup=0 -shapes=1 -seed=5
  says MxNxK 42x125x1162 'Result = PASS'
}

@test "one of -wA and -hB sets both" {
  succeeds matrixMul -device=cpu -warmup=0 -hB=7
  says 'MatrixA(7,320), MatrixB(640,7)'
}

@test "with no GPU it skips, and -device=auto takes the CPU" {
  run -77 matrixMul
  never_says PASS
  run -77 gemm-check -device=auto
  never_says PASS
  run -77 matrixMul -device=auto -kernel=tensor
  never_says PASS
  succeeds matrixMul -device=auto -warmup=0
  says 'Running on CPU'
}

@test "bad options exit 2 and name the cause" {
  refuses -wA -wA=0
  refuses -hA -hA=-3
  refuses -wB -wB=many
  refuses tensor -kernel=fastest
  refuses -width -width=3
  refuses 'must equal the height of B' -wA=3 -hB=4
  refuses 'runs on a GPU' -device=cpu -kernel=tensor
}

@test "a size too large for memory exits 2 at once, even one whose bytes wrap around" {
  refuses '-hA, -wA or -wB' -hA=3000000 -wB=3000000
  refuses '-hA, -wA or -wB' -hA=4294967296 -wA=4294967296 -wB=4294967296
}

@test "with no GPU the benchmark says so and succeeds" {
  succeeds "$SAMPLE/bench.sh" matrixMul
  says skipped
}

@test "the benchmark refuses a part that it does not have" {
  run -2 "$SAMPLE/bench.sh" matrixMul everything
  says "no part 'everything'"
}

@test "the benchmark says which targets were missed, and fails only for a wrong result" {
  make_stand_in
  succeeds "$SAMPLE/bench.sh" "$stand_in" sizes shapes
  says '3.3 MISSED' '2.8 met' 'geometric mean 3.00, target 1.5 met'
  WRONG_WITH=-data=wide run -1 "$SAMPLE/bench.sh" "$stand_in" sizes
  WRONG_WITH=-data=wide run -1 "$SAMPLE/bench.sh" "$stand_in" accuracy
}

@test "the benchmark fails for an error above twice that of cuBLAS" {
  make_stand_in
  ERROR=7.2e-7 succeeds "$SAMPLE/bench.sh" "$stand_in" accuracy
  says 'at most 0.90 of the error allowed'
  ERROR=9e-7 run -1 "$SAMPLE/bench.sh" "$stand_in" accuracy
  says '8x8x8 by wgmma: error 9e-7, and cuBLAS has 4e-7'
}

@test "the chart has a bar for each kernel, and is drawn only from a table that passed" {
  table=$(matrixMul -device=cpu -warmup=0 -kernel=all | awk '/^[0-9]+x/ { $5 = ++n } 1')
  succeeds "$SAMPLE/chart.sh" <<<"$table"
  says '>cpu.cpp<' 'width="251"' '>cpu.cu<' 'width="501"'
  run -2 "$SAMPLE/chart.sh" <<<"${table/PASS/FAIL}"
}
