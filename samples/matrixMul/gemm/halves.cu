// The pass before the tensor cores: scales each line of A and B, and splits it into halves (see halves.h).
//
// A block takes 8 lines. It has to see a whole line before it can scale any of it, so it keeps what it reads
// in registers, and only a long line is read twice. The speed is that of memory.
#include <cuda_fp16.h>

#include <algorithm>

#include "halves.h"
#include "kernels.h"
#include "quads.cuh"

namespace gemm {
namespace {

constexpr int kMostWarps = 16;
constexpr int kMostThreads = kMostWarps * kWarpSize;
constexpr int kHeld = 8;  // Strips that a warp keeps in registers: lines of up to 4096 are read once.
constexpr float kLean = 1.0F / (1 << 20);  // Enough to decide a tie, and nothing else.

// Below this a scaled value's lo half runs out of fp16's range, and is rounded to a multiple of 2^-35.
constexpr float kSmallestWhole = 1.0F / 8192;

// What one lane gives to a core: 8 neighbouring values of one line.
struct Octet {
  Quad<float> quads[2];

  __device__ float& operator[](int i) { return quads[i / 4].values[i % 4]; }
};

// A row of A, whose stride is 1, or a column of B. Lines of the padding have no length.
struct Line {
  const float* data;
  int64_t stride;
  int length;

  __device__ Octet read(int first) const {
    const float* const from = data + first * stride;
    if (stride == 1 && first + kCoreSide <= length && reinterpret_cast<uintptr_t>(from) % 16 == 0) {
      return *reinterpret_cast<const Octet*>(from);
    }
    Octet octet;
#pragma unroll
    for (int i = 0; i < kCoreSide; ++i) octet[i] = first + i < length ? from[i * stride] : 0;
    return octet;
  }
};

// Combines a value over all the threads of the block that have the same line: every eighth.
template <typename Combine>
__device__ float overLine(float value, Combine combine) {
  __shared__ float ofWarp[kMostWarps][kCoreSide];  // Each lambda gets an array of its own.
  const auto overWarp = [&](float own) {
    own = combine(own, __shfl_xor_sync(~0U, own, 8));
    return combine(own, __shfl_xor_sync(~0U, own, 16));
  };
  const unsigned lane = threadIdx.x;
  value = overWarp(value);
  if (lane < kCoreSide) ofWarp[threadIdx.y][lane] = value;
  __syncthreads();
  value = 0;
  for (unsigned warp = lane / kCoreSide; warp < blockDim.y; warp += kWarpSize / kCoreSide) {
    value = combine(value, ofWarp[warp][lane % kCoreSide]);
  }
  return overWarp(value);
}

// The r for which largest / 4^r lies in [2^13, 2^15), just under the top of fp16.
__device__ int rootExponent(float largest) {
  return largest > 0 && isfinite(largest) ? (ilogbf(largest) - 13) >> 1 : 0;
}

// Built from its bits, so it is exact. The exponent is that of a normal float.
__device__ float powerOfTwo(int exponent) { return __int_as_float((exponent + 127) << 23); }

// What hi leaves of a value, scaled for lo. It has 12 bits and lo has room for 11, so rounding meets a tie.
// A's values lean up and B's lean down, so that in a product the two errors never add.
__device__ float remainderOf(float value, float hi, float lean) {
  const float rest = (value - hi) * kLoScale;
  return rest + copysignf(rest, value) * lean;
}

// Scales and splits 8 values, and adds what it learns of them to `facts`.
__device__ void splitOctet(Octet octet, float inverseRoot, float lean, uint4& hi, uint4& lo,
                           LineFacts& facts) {
  alignas(16) __half2 his[kCoreSide / 2];
  alignas(16) __half2 los[kCoreSide / 2];
#pragma unroll
  for (int i = 0; i < kCoreSide; ++i) {
    const float scaled = octet[i] * inverseRoot * inverseRoot;
    if (octet[i] != 0 && fabsf(scaled) < kSmallestWhole) facts.lossy = 1;
    facts.mass += fabsf(scaled);
    octet[i] = scaled;
  }
#pragma unroll
  for (int i = 0; i < kCoreSide / 2; ++i) {
    his[i] = __floats2half2_rn(octet[2 * i], octet[2 * i + 1]);
    los[i] = __floats2half2_rn(remainderOf(octet[2 * i], __low2float(his[i]), lean),
                               remainderOf(octet[2 * i + 1], __high2float(his[i]), lean));
  }
  hi = *reinterpret_cast<const uint4*>(his);
  lo = *reinterpret_cast<const uint4*>(los);
}

// Empties the list for the guard, which spares the stream a memset.
__device__ void forgetDoubts(const Doubts& doubts) {
  const int64_t threads = int64_t{kWarpSize} * blockDim.y;
  const int64_t block = static_cast<int64_t>(blockIdx.y) * gridDim.x + blockIdx.x;
  const int64_t first = block * threads + (threadIdx.y * kWarpSize + threadIdx.x);
  for (int64_t i = first; i < doubts.squares; i += threads * gridDim.x * gridDim.y) doubts.listed[i] = 0;
  if (first == 0) *doubts.count = 0;
}

// A warp makes one strip at a time. The first blocks take B, and the rest A.
__global__ void __launch_bounds__(kMostThreads) splitKernel(Product<float> product, Halves halves) {
  const Slice<float> slice = product.slice(blockIdx.y);
  const int inCore = laneIndex() % kCoreSide;
  const int core = laneIndex() / kCoreSide;
  int64_t index = static_cast<int64_t>(blockIdx.x) * kCoreSide + inCore;
  const bool ofB = index < halves.b.lines;
  if (!ofB) index -= halves.b.lines;
  const SplitMatrix out = ofB ? halves.b : halves.a;
  const Line line =
      ofB ? Line{&slice.b.at(0, index), slice.b.stride, index < slice.b.columns ? slice.depth() : 0}
          : Line{&slice.a.at(index, 0), 1, index < slice.a.rows ? slice.depth() : 0};
  Panel* const panels = out.panel(index, firstStepOf(product, blockIdx.y));
  const int steps = stepsIn(slice);
  const int warps = static_cast<int>(blockDim.y);
  awaitEarlierKernels();
  admitNextKernel();

  Octet held[kHeld];
  const auto hold = [&](int step) {
#pragma unroll
    for (int i = 0; i < kHeld; ++i) {
      const int own = step + i * warps;
      held[i] = own < steps ? line.read(own * kStepDepth + core * kCoreSide) : Octet{};
    }
  };

  // Along the line, for its largest value.
  float largest = 0;
  int step = static_cast<int>(threadIdx.y);
  for (;; step += kHeld * warps) {
    hold(step);
#pragma unroll
    for (int i = 0; i < kHeld * kCoreSide; ++i) {
      largest = fmaxf(largest, fabsf(held[i / kCoreSide][i % kCoreSide]));
    }
    if (step + kHeld * warps >= steps) break;
  }
  const int exponent = rootExponent(overLine(largest, [](float x, float y) { return fmaxf(x, y); }));

  // Back the way we came: the end of the line is in registers, and what came before is still cached.
  LineFacts facts = {powerOfTwo(exponent), 0, 0};
  for (;;) {
#pragma unroll
    for (int i = 0; i < kHeld; ++i) {
      if (step + i * warps >= steps) break;
      Strip& strip = panels[step + i * warps].strips[index % kPanelLines / kCoreSide];
      splitOctet(held[i], powerOfTwo(-exponent), ofB ? -kLean : kLean, strip.hi[core].lines[inCore],
                 strip.lo[core].lines[inCore], facts);
    }
    step -= kHeld * warps;
    if (step < 0) break;
    hold(step);
  }
  facts.mass = overLine(facts.mass, [](float x, float y) { return x + y; });
  facts.lossy = overLine(facts.lossy, [](float x, float y) { return fmaxf(x, y); });
  if (threadIdx.y == 0 && core == 0) out.factsOf(blockIdx.y)[index] = facts;
  forgetDoubts(halves.doubts);
}

}  // namespace

cudaError_t splitIntoHalves(const Product<float>& product, const Halves& halves, const Queue& queue) {
  const auto warps = std::min<int64_t>(kMostWarps, ceilDiv(product.sliceDepth / kStepDepth, kHeld));
  const dim3 blocks(static_cast<unsigned>((halves.a.lines + halves.b.lines) / kCoreSide), product.slices);
  return launch(splitKernel, {blocks, dim3(kWarpSize, static_cast<unsigned>(warps)), 0}, queue, product,
                halves);
}

}  // namespace gemm
