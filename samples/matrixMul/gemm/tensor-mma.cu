// Rung 6: the three fp16 products of halves.h, by mma.sync, on any GPU from compute capability 8.0.
//
// Panels flow through a ring of buffers in shared memory, two steps ahead of their use. Each warp loads its
// operands into registers and multiplies them there; those loads, and the additions, compete with the tensor
// cores for issue slots.
#include "ampere-ptx.cuh"
#include "guard.cuh"
#include "kernels.h"

namespace gemm {
namespace {

static_assert(kMmaTile.rows == kPanelLines && kMmaTile.columns == kPanelLines, "a tile is a panel each way");

constexpr int kFragmentsDown = 4;  // A fragment is 16 x 8, so a warp has 64 x 32 of C.
constexpr int kFragmentsAcross = 4;
constexpr int kWarpsDown = kPanelLines / (16 * kFragmentsDown);
constexpr int kWarpsAcross = kPanelLines / (8 * kFragmentsAcross);
constexpr int kThreads = kWarpsDown * kWarpsAcross * kWarpSize;
constexpr int kStages = 3;  // 96 KB, which is what the smallest of these GPUs allows a block.

struct Stage {
  Panel a, b;
};

using Sums = float[kFragmentsDown][4 * kFragmentsAcross];

__device__ void copyPanel(Panel& to, const Panel& from) {
#pragma unroll
  for (unsigned first = 0; first < sizeof(Panel) / sizeof(uint4); first += kThreads) {
    const unsigned i = first + threadIdx.x;
    copyAsync(reinterpret_cast<uint4*>(&to) + i, reinterpret_cast<const uint4*>(&from) + i);
  }
}

// One step of a warp, whose lines start at strips `a` and `b`.
__device__ void multiplyStep(const Strip* a, const Strip* b, Sums& sums, Sums& cross) {
  const unsigned row = threadIdx.x % kCoreSide;
  const unsigned core = laneIndex() / kCoreSide;
  uint32_t bHi[kFragmentsAcross][4];
  uint32_t bLo[kFragmentsAcross][4];
#pragma unroll
  for (int j = 0; j < kFragmentsAcross; ++j) {
    loadFourCores(bHi[j], &b[j].hi[core].lines[row]);
    loadFourCores(bLo[j], &b[j].lo[core].lines[row]);
  }
#pragma unroll
  for (int i = 0; i < kFragmentsDown; ++i) {
    // The tensor cores round their sums towards zero, and over a long sum that bias would add up. So the
    // hi-hi terms start from nothing at each step. The cross terms count 2048 times less, and can run on.
    float fresh[4 * kFragmentsAcross] = {};
#pragma unroll
    for (int k = 0; k < 4; k += 2) {
      uint32_t aHi[4];
      uint32_t aLo[4];
      const Strip& strip = a[2 * i + core % 2];  // An mma takes two cores from each of two strips of A.
      loadFourCores(aHi, &strip.hi[k + core / 2].lines[row]);
      loadFourCores(aLo, &strip.lo[k + core / 2].lines[row]);
#pragma unroll
      for (size_t j = 0; j < kFragmentsAcross; ++j) {
        mma(&fresh[4 * j], aHi, &bHi[j][k]);
        mma(&cross[i][4 * j], aHi, &bLo[j][k]);
        mma(&cross[i][4 * j], aLo, &bHi[j][k]);
      }
    }
#pragma unroll
    for (int j = 0; j < 4 * kFragmentsAcross; ++j) sums[i][j] += fresh[j];
  }
}

__global__ void __launch_bounds__(kThreads, 1) mmaKernel(Product<float> product, Halves halves) {
  extern __shared__ Stage stages[];
  const Corner corner = cornerOf(blockIdx.x, product.shape, kPanelLines, kPanelLines);
  const int64_t firstStep = firstStepOf(product, blockIdx.y);
  const Panel* const a = halves.a.panel(corner.row, firstStep);
  const Panel* const b = halves.b.panel(corner.column, firstStep);
  const int steps = stepsIn(product.slice(blockIdx.y));
  const int warp = warpIndex();
  const int warpRow = warp / kWarpsAcross * 16 * kFragmentsDown;
  const int warpColumn = warp % kWarpsAcross * 8 * kFragmentsAcross;

  const auto fetch = [&](int step) {
    if (step < steps) {
      copyPanel(stages[step % kStages].a, a[step]);
      copyPanel(stages[step % kStages].b, b[step]);
    }
    commitCopies();
  };

  awaitEarlierKernels();
  admitNextKernel();
  for (int step = 0; step < kStages - 1; ++step) fetch(step);
  Sums sums = {};
  Sums cross = {};
  for (int step = 0; step < steps; ++step) {
    awaitCopies<kStages - 2>();
    __syncthreads();  // This step has arrived for all, and all have left the buffer that is refilled next.
    fetch(step + kStages - 1);
    const Stage& stage = stages[step % kStages];
    multiplyStep(&stage.a.strips[warpRow / kCoreSide], &stage.b.strips[warpColumn / kCoreSide], sums, cross);
  }

  GuardedOutput output(product, halves, static_cast<int>(blockIdx.y),
                       {corner.row + warpRow, corner.column + warpColumn});
#pragma unroll
  for (int i = 0; i < kFragmentsDown; ++i) output.store(16 * i, sums[i], cross[i]);
  output.report(halves.doubts);
}

}  // namespace

bool mmaIsLoadable() { return isLoadable(mmaKernel, kStages * sizeof(Stage)); }

cudaError_t multiplyMma(const Product<float>& product, const Halves& halves, const Queue& queue) {
  const Grid grid = {blockPerTile(product, kPanelLines, kPanelLines), kThreads, kStages * sizeof(Stage)};
  return launch(mmaKernel, grid, queue, product, halves);
}

}  // namespace gemm
