// Rung 4, for small and skinny products: when C has too few big tiles to fill the GPU, share out K as well.
//
// K is split twice: among the threads of a block (split-k.cuh), and among blocks as slices, which a second
// kernel sums. Small products are bound by latency, and skinny ones by reading their one large matrix.
#include "split-k.cuh"

#include "kernels.h"

namespace gemm {
namespace {

// Tile size number kTile, as it is for T.
template <typename T, int kTile>
struct Sized {
  static constexpr int kRows = kSplitKTiles[kTile].rows;
  static constexpr int kColumns = kSplitKTiles[kTile].columns;
  static constexpr int kDepth = kSplitKTiles[kTile].depth * sizeof(float) / sizeof(T);
  // The large tiles of floats have 8 rows a thread, which eases the load on shared memory.
  static constexpr int kThreadRows = sizeof(T) == sizeof(float) && kRows * kColumns >= 2048 ? 8 : 4;
  using Tile = SplitKTile<T, kRows, kColumns, kDepth, kThreadRows>;
};

template <typename T, typename Tile, int kBlocksAtOnce>
__global__ void __launch_bounds__(kSplitKThreads, kBlocksAtOnce) splitKKernel(Product<T> product) {
  __shared__ typename Tile::Shared shared;
  const Corner corner = cornerOf(blockIdx.x, product.shape, Tile::kTileRows, Tile::kTileColumns);
  awaitEarlierKernels();
  Tile::multiply(product.slice(blockIdx.y), corner, shared);
}

template <typename T, int kTile>
cudaError_t launchTile(const Product<T>& product, const Queue& queue) {
  using Tile = typename Sized<T, kTile>::Tile;
  const Grid grid = {blockPerTile(product, Tile::kTileRows, Tile::kTileColumns), kSplitKThreads, 0};
  // The first tile needs more than half of a multiprocessor's registers.
  constexpr int kBlocksAtOnce = kTile == 0 ? 1 : 2;
  return launch(splitKKernel<T, Tile, kBlocksAtOnce>, grid, queue, product);
}

}  // namespace

cudaError_t multiplySplitK(const Product<float>& product, int tile, const Queue& queue) {
  const Launcher<float> launchers[] = {launchTile<float, 0>, launchTile<float, 1>, launchTile<float, 2>,
                                       launchTile<float, 3>, launchTile<float, 4>, launchTile<float, 5>,
                                       launchTile<float, 6>};
  return launchers[tile](product, queue);
}

cudaError_t multiplySplitK(const Product<double>& product, int tile, const Queue& queue) {
  const Launcher<double> launchers[] = {launchTile<double, 0>, launchTile<double, 1>, launchTile<double, 2>};
  return launchers[tile](product, queue);
}

}  // namespace gemm
