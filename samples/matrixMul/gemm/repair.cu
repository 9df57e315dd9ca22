// The safe path: computes again, in plain FP32, the elements that the guard stored as NaN (see guard.cuh).
//
// The GPU decides, so the host never waits. With nothing to repair, as is usual, each block reads one number.
#include <algorithm>

#include "halves.h"
#include "kernels.h"
#include "split-k.cuh"

namespace gemm {
namespace {

constexpr int kSide = kPanelLines / 2;  // A block takes a quarter of a square at a time.
constexpr int kWarps = kSplitKThreads / kWarpSize;
constexpr unsigned kMostDots = 32;  // With more doubts than this, it is quicker to redo the whole quarter.
using Tile = SplitKTile<float, kSide, kSide, 32, 8>;

struct Found {
  unsigned count;
  Corner places[kMostDots];
};

__device__ void findDoubts(const Matrix<float>& c, Corner corner, Found& found) {
  if (threadIdx.x == 0) found.count = 0;
  __syncthreads();
  for (unsigned i = threadIdx.x; i < kSide * kSide; i += kSplitKThreads) {
    const Corner place = {corner.row + i / kSide, corner.column + i % kSide};
    if (isnan(c.atOrZero(place.row, place.column))) {
      const unsigned slot = atomicAdd(&found.count, 1);
      if (slot < kMostDots) found.places[slot] = place;
    }
  }
  __syncthreads();
}

// One element, by a whole warp.
__device__ void redoDot(const Slice<float>& slice, Corner place) {
  const int lane = laneIndex();
  float sum = 0;
#pragma unroll 16
  for (int k = lane; k < slice.depth(); k += kWarpSize) {
    sum += slice.a.at(place.row, k) * slice.b.at(k, place.column);
  }
  for (int distance = kWarpSize / 2; distance > 0; distance /= 2) sum += __shfl_xor_sync(~0U, sum, distance);
  if (lane == 0) slice.c.at(place.row, place.column) = sum;
}

__global__ void __launch_bounds__(kSplitKThreads, 2) repairKernel(Product<float> product, Doubts doubts) {
  __shared__ Tile::Shared shared;
  __shared__ Found found;
  awaitEarlierKernels();

  const int64_t quarters = int64_t{4} * *doubts.count;
  for (int64_t quarter = blockIdx.x; quarter < quarters; quarter += gridDim.x) {
    const int64_t square = doubts.list[quarter / 4];
    const Slice<float> slice = product.slice(square / doubts.across / doubts.down);
    const int64_t top = square / doubts.across % doubts.down * kPanelLines;
    const int64_t left = square % doubts.across * kPanelLines;
    const Corner corner = {top + quarter / 2 % 2 * kSide, left + quarter % 2 * kSide};
    findDoubts(slice.c, corner, found);
    if (found.count > kMostDots) {
      Tile::multiply(slice, corner, shared);
    } else {
      for (unsigned i = warpIndex(); i < found.count; i += kWarps) redoDot(slice, found.places[i]);
    }
    __syncthreads();
  }
}

}  // namespace

cudaError_t repairDoubts(const Product<float>& product, const Halves& halves, const Queue& queue) {
  const int64_t blocks = std::min<int64_t>(4 * halves.doubts.squares, int64_t{2} * queue.gpu.multiprocessors);
  return launch(repairKernel, {static_cast<unsigned>(blocks), kSplitKThreads, 0}, queue, product,
                halves.doubts);
}

}  // namespace gemm
