// Rung 5, for a short K: there is so little to add up that writing C is most of the work.
//
// So each lane has every 32nd column, and a warp stores 32 neighbours at once whatever the alignment. A block
// is over quickly, and hides nothing by fetching ahead: others cover its waits. Memory sets the speed.
#include "kernels.h"
#include "quads.cuh"

namespace gemm {
namespace {

constexpr int kRows = kShallowTile.rows;
constexpr int kColumns = kShallowTile.columns;
constexpr int kDepth = kShallowTile.depth;
constexpr int kWarpRows = 16;
constexpr int kLaneColumns = kColumns / kWarpSize;
constexpr int kThreads = kRows / kWarpRows * kWarpSize;

// A multiprocessor holds four blocks of floats at once, or two of doubles.
template <typename T>
__global__ void __launch_bounds__(kThreads, 16 / sizeof(T)) shallowKernel(Product<T> product) {
  __shared__ Quad<T> sharedA[kRows][kDepth / 4];
  __shared__ Quad<T> sharedB[kDepth][kColumns / 4];
  const Slice<T> slice = product.slice(blockIdx.y);
  const Corner corner = cornerOf(blockIdx.x, product.shape, kRows, kColumns);
  const int lane = laneIndex();
  const int warpRow = warpIndex() * kWarpRows;
  Window<T, kRows, kDepth, kThreads, Along::kRows> windowA(slice.a, corner.row, 0);
  Window<T, kDepth, kColumns, kThreads, Along::kColumns> windowB(slice.b, 0, corner.column);
  awaitEarlierKernels();

  T sums[kWarpRows][kLaneColumns] = {};
  for (int left = slice.depth(); left > 0; left -= kDepth) {
    windowA.fetch();
    windowB.fetch();
    __syncthreads();
    windowA.stash(sharedA);
    windowB.stash(sharedB);
    __syncthreads();
#pragma unroll 1
    for (int first = 0; first < min(left, kDepth); first += 4) {
#pragma unroll
      for (int i = 0; i < kWarpRows; ++i) {
        const Quad<T> a = sharedA[warpRow + i][first / 4];
#pragma unroll
        for (int k = 0; k < 4; ++k) {
          const T* const b = reinterpret_cast<const T*>(sharedB[first + k]);
#pragma unroll
          for (int j = 0; j < kLaneColumns; ++j) sums[i][j] += a.values[k] * b[lane + j * kWarpSize];
        }
      }
    }
  }

  const int rows = countUpTo(kRows, slice.c.rows - corner.row) - warpRow;
  const int columns = countUpTo(kColumns, slice.c.columns - corner.column) - lane;
  T* const c = &slice.c.at(corner.row + warpRow, corner.column + lane);
#pragma unroll
  for (int i = 0; i < kWarpRows; ++i) {
#pragma unroll
    for (int j = 0; j < kLaneColumns; ++j) {
      const int column = j * kWarpSize;
      if (i < rows && column < columns) c[i * slice.c.stride + column] = sums[i][j];
    }
  }
}

}  // namespace

template <typename T>
cudaError_t multiplyShallow(const Product<T>& product, const Queue& queue) {
  const Grid grid = {blockPerTile(product, kRows, kColumns), kThreads, 0};
  return launch(shallowKernel<T>, grid, queue, product);
}

template cudaError_t multiplyShallow(const Product<float>&, const Queue&);
template cudaError_t multiplyShallow(const Product<double>&, const Queue&);

}  // namespace gemm
