// The tensor rung for double. These tensor cores multiply doubles as they are and round as an ordinary
// multiply-add does, so there is nothing to split and nothing to guard.
//
// The pipeline is that of tensor-mma.cu, but fed from the matrices themselves, and a warp reads its next
// operands before it multiplies the last. The tensor cores and the power limit set the speed.
#include "ampere-ptx.cuh"
#include "kernels.h"
#include "quads.cuh"

namespace gemm {
namespace {

constexpr int kColumns = kDoubleMmaTiles[0].columns;
constexpr int kDepth = kDoubleMmaTiles[0].depth;
constexpr int kFragmentsDown = 4;  // A warp has 64 x 32 of C.
constexpr int kFragmentsAcross = 4;
constexpr int kWarpsAcross = kColumns / (8 * kFragmentsAcross);
constexpr int kPadding = 4;  // Spreads a fragment's four rows over all the banks.

template <int kRows>
struct Ring {
  static constexpr int kThreads = kRows / (16 * kFragmentsDown) * kWarpsAcross * kWarpSize;
  static constexpr int kBlocksAtOnce = 128 / kRows;  // On one multiprocessor.
  static constexpr int kStages = kBlocksAtOnce == 1 ? 4 : 3;

  double a[kStages][kRows][kDepth + kPadding];
  double b[kStages][kDepth][kColumns + kPadding];
};

// Starts copying a window of a matrix: by pairs of values if it is whole and aligned, and else one by one.
template <int kThreads, int kHeight, int kPitch>
__device__ void copyWindow(double (&to)[kHeight][kPitch], const Matrix<const double>& from, int64_t top,
                           int64_t left) {
  constexpr int kWidth = kPitch - kPadding;
  if (hasAlignedQuads(from) && from.holds(top + kHeight - 1, left + kWidth - 1)) {
    constexpr int kPairsInRow = kWidth / 2;
    constexpr int kRowsAtOnce = kThreads / kPairsInRow;
    const int row = threadIdx.x / kPairsInRow;
    const int column = threadIdx.x % kPairsInRow * 2;
    const double* source = &from.at(top + row, left + column);
#pragma unroll
    for (int down = 0; down < kHeight; down += kRowsAtOnce) {
      copyAsync(&to[row + down][column], source);
      source += kRowsAtOnce * from.stride;
    }
    return;
  }
  constexpr int kRowsAtOnce = kThreads / kWidth;
  const int row = threadIdx.x / kWidth;
  const int column = threadIdx.x % kWidth;
  const int rowsLeft = left + column < from.columns ? countUpTo(kHeight, from.rows - top) - row : 0;
  const double* source = &from.at(top + row, left + column);
#pragma unroll
  for (int down = 0; down < kHeight; down += kRowsAtOnce) {
    copyAsyncOrZero(&to[row + down][column], source, down < rowsLeft);
    source += kRowsAtOnce * from.stride;
  }
}

__device__ void storePair(const Matrix<double>& c, int64_t row, int64_t column, const double* pair) {
  if (hasAlignedQuads(c) && c.holds(row, column + 1)) {
    reinterpret_cast<double2&>(c.at(row, column)) = {pair[0], pair[1]};
    return;
  }
  if (c.holds(row, column)) c.at(row, column) = pair[0];
  if (c.holds(row, column + 1)) c.at(row, column + 1) = pair[1];
}

// A warp's operands for 4 values of k. Lane 4 r + q has rows r and r + 8 of A and column r of B, at k = q.
struct Fragments {
  double a[kFragmentsDown][2];
  double b[kFragmentsAcross];
};

template <int kRows>
__global__ void __launch_bounds__(Ring<kRows>::kThreads, Ring<kRows>::kBlocksAtOnce)
    doubleMmaKernel(Product<double> product) {
  constexpr int kThreads = Ring<kRows>::kThreads;
  constexpr int kStages = Ring<kRows>::kStages;
  extern __shared__ __align__(16) char sharedBytes[];
  auto& ring = *reinterpret_cast<Ring<kRows>*>(sharedBytes);
  const Slice<double> slice = product.slice(blockIdx.y);
  const Corner corner = cornerOf(blockIdx.x, product.shape, kRows, kColumns);
  const int steps = static_cast<int>(ceilDiv(slice.depth(), kDepth));
  const int warp = warpIndex();
  const int warpRow = warp / kWarpsAcross * 16 * kFragmentsDown;
  const int warpColumn = warp % kWarpsAcross * 8 * kFragmentsAcross;
  const int r = laneIndex() / 4;
  const int q = laneIndex() % 4;

  const auto fetch = [&](int step) {
    const int k = step * kDepth;
    if (step < steps) {
      copyWindow<kThreads>(ring.a[step % kStages], slice.a, corner.row, k);
      copyWindow<kThreads>(ring.b[step % kStages], slice.b, k, corner.column);
    }
    commitCopies();
  };
  const auto read = [&](int step, int k) {
    if (k == 0) {  // A new step, which must have arrived for the whole block.
      awaitCopies<kStages - 2>();
      __syncthreads();
    }
    Fragments fragments;
#pragma unroll
    for (int i = 0; i < 2 * kFragmentsDown; ++i) {
      fragments.a[i / 2][i % 2] = ring.a[step % kStages][warpRow + 8 * i + r][k + q];
    }
#pragma unroll
    for (int j = 0; j < kFragmentsAcross; ++j) {
      fragments.b[j] = ring.b[step % kStages][k + q][warpColumn + 8 * j + r];
    }
    return fragments;
  };

  awaitEarlierKernels();
  for (int step = 0; step < kStages - 1; ++step) fetch(step);
  double sums[kFragmentsDown][kFragmentsAcross][4] = {};
  Fragments next = read(0, 0);
  for (int step = 0; step < steps; ++step) {
#pragma unroll
    for (int k = 0; k < kDepth; k += 4) {
      const Fragments now = next;
      next = read(step + (k + 4) / kDepth, (k + 4) % kDepth);
#pragma unroll
      for (int i = 0; i < kFragmentsDown; ++i) {
#pragma unroll
        for (int j = 0; j < kFragmentsAcross; ++j) mma(sums[i][j], now.a[i], now.b[j]);
      }
      if (k == 0) fetch(step + kStages - 1);  // Now, while the tensor cores have work in hand.
    }
  }

#pragma unroll
  for (int i = 0; i < 2 * kFragmentsDown; ++i) {
    const int64_t row = corner.row + warpRow + (8 * i + r);
#pragma unroll
    for (int j = 0; j < kFragmentsAcross; ++j) {
      storePair(slice.c, row, corner.column + warpColumn + (8 * j + 2 * q),
                &sums[i / 2][j][i % 2 == 0 ? 0 : 2]);
    }
  }
}

template <int kRows>
cudaError_t launchTile(const Product<double>& product, const Queue& queue) {
  const Grid grid = {blockPerTile(product, kRows, kColumns), Ring<kRows>::kThreads, sizeof(Ring<kRows>)};
  return launch(doubleMmaKernel<kRows>, grid, queue, product);
}

}  // namespace

// Compute capabilities 8.6, 8.9 and 12.0 have too little shared memory for this, and slow doubles anyway.
bool doubleMmaIsLoadable() {
  constexpr int kRows = kDoubleMmaTiles[0].rows;
  return isLoadable(doubleMmaKernel<kRows>, sizeof(Ring<kRows>));
}

cudaError_t multiplyDoubleMma(const Product<double>& product, int tile, const Queue& queue) {
  return tile == 0 ? launchTile<kDoubleMmaTiles[0].rows>(product, queue)
                   : launchTile<kDoubleMmaTiles[1].rows>(product, queue);
}

}  // namespace gemm
