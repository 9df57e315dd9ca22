// Rung 3: each thread keeps a whole tile of C in registers.
//
// For each k a thread reads a few values of a column of A and of a row of B, and adds their outer product to
// its tile: 128 multiply-adds for six loads. Everything is fetched one step before it is needed, so the speed
// is set by how many of the instructions issued are multiply-adds.
#include "kernels.h"
#include "quads.cuh"

namespace gemm {
namespace {

// A warp is 4 lanes down and 8 across. A thread's quads are a warp's width apart, so that one load by the
// warp reads neighbouring addresses of shared memory, and no two in the same bank.
constexpr int kLanesDown = 4;
constexpr int kLanesAcross = 8;

constexpr int kQuadsAcross = 2;

// The tiles differ only in how the block's warps lie: in a square, or in a line for a narrow or a flat C.
constexpr int kTileElements = kRegisterTiles[0].rows * kRegisterTiles[0].columns;
constexpr int kDepth = kRegisterTiles[0].depth;

// A thread's sums take 128 registers: 16 x 8 floats, or 8 x 8 doubles.
template <typename T>
struct Share {
  static constexpr int kQuadsDown = 16 / sizeof(T);
  static constexpr int kThreads = kTileElements / (16 * kQuadsDown * kQuadsAcross);
  static constexpr int kBlocksAtOnce = 256 / kThreads;  // So a thread may have 255 registers.
};

// Adds the outer product of a and b. Going back and forth along the rows lets each multiply-add keep an
// operand of the one before, which spares the register file.
template <typename T, int kQuadsDown>
__device__ void addOuterProduct(Quad<T> (&sums)[4 * kQuadsDown][kQuadsAcross], const Quad<T> (&a)[kQuadsDown],
                                const Quad<T> (&b)[kQuadsAcross]) {
#pragma unroll
  for (int i = 0; i < 4 * kQuadsDown; ++i) {
#pragma unroll
    for (int step = 0; step < 4 * kQuadsAcross; ++step) {
      const int j = i % 2 == 0 ? step : 4 * kQuadsAcross - 1 - step;
      sums[i][j / 4].values[j % 4] += a[i / 4].values[i % 4] * b[j / 4].values[j % 4];
    }
  }
}

template <typename T, int kRows, int kColumns>
__global__ void __launch_bounds__(Share<T>::kThreads, Share<T>::kBlocksAtOnce)
    registerKernel(Product<T> product) {
  constexpr int kQuadsDown = Share<T>::kQuadsDown;
  constexpr int kThreads = Share<T>::kThreads;
  constexpr int kWarpsAcross = kColumns / (4 * kQuadsAcross * kLanesAcross);
  // Two buffers: one is filled while the other is read. A is transposed, so that a column's quad is one load.
  __shared__ Quad<T> sharedA[2][kDepth][kRows / 4 + 1];
  __shared__ Quad<T> sharedB[2][kDepth][kColumns / 4];

  const Slice<T> slice = product.slice(blockIdx.y);
  const Corner corner = cornerOf(blockIdx.x, product.shape, kRows, kColumns);
  const int warp = warpIndex();
  const int lane = laneIndex();
  const int quadRow = warp / kWarpsAcross * kQuadsDown * kLanesDown + lane / kLanesAcross;
  const int quadColumn = warp % kWarpsAcross * kQuadsAcross * kLanesAcross + lane % kLanesAcross;

  using WindowA = Window<T, kRows, kDepth, kThreads, Along::kRows>;
  WindowA windowA(slice.a, corner.row, 0);
  Window<T, kDepth, kColumns, kThreads, Along::kColumns> windowB(slice.b, 0, corner.column);
  Quad<T> a[2][kQuadsDown];  // The operands of this k, and of the next.
  Quad<T> b[2][kQuadsAcross];
  Quad<T> sums[4 * kQuadsDown][kQuadsAcross] = {};

  // From the windows into shared memory, for the whole block to see.
  const auto stash = [&](int buffer) {
#pragma unroll
    for (int i = 0; i < WindowA::kQuads; ++i) {
#pragma unroll
      for (int j = 0; j < 4; ++j) {
        reinterpret_cast<T*>(sharedA[buffer][WindowA::column() + j])[WindowA::row(i)] =
            windowA.quads[i].values[j];
      }
    }
    windowB.stash(sharedB[buffer]);
    __syncthreads();
  };
  // From shared memory into this thread's operands.
  const auto read = [&](int buffer, int k) {
#pragma unroll
    for (int i = 0; i < kQuadsDown; ++i) a[k % 2][i] = sharedA[buffer][k][quadRow + i * kLanesDown];
#pragma unroll
    for (int j = 0; j < kQuadsAcross; ++j) b[k % 2][j] = sharedB[buffer][k][quadColumn + j * kLanesAcross];
  };

  awaitEarlierKernels();
  windowA.fetch();
  windowB.fetch();
  int buffer = 0;
  stash(buffer);
  read(buffer, 0);
  for (int left = slice.depth(); left > 0; left -= kDepth) {
    windowA.fetch();
    windowB.fetch();
#pragma unroll
    for (int k = 0; k < kDepth; ++k) {
      if (k == kDepth - 1) {  // The next k is the first of the next window.
        buffer ^= 1;
        stash(buffer);
      }
      read(buffer, (k + 1) % kDepth);
      addOuterProduct<T, kQuadsDown>(sums, a[k % 2], b[k % 2]);
    }
  }

#pragma unroll
  for (int i = 0; i < 4 * kQuadsDown; ++i) {
#pragma unroll
    for (int j = 0; j < kQuadsAcross; ++j) {
      const int row = 4 * (quadRow + i / 4 * kLanesDown) + i % 4;
      const int column = 4 * (quadColumn + j * kLanesAcross);
      storeQuad(slice.c, corner.row + row, corner.column + column, sums[i][j]);
    }
  }
}

template <typename T, int kTile>
cudaError_t launchTile(const Product<T>& product, const Queue& queue) {
  constexpr TileSize kSize = kRegisterTiles[kTile];
  const Grid grid = {blockPerTile(product, kSize.rows, kSize.columns), Share<T>::kThreads, 0};
  return launch(registerKernel<T, kSize.rows, kSize.columns>, grid, queue, product);
}

}  // namespace

cudaError_t multiplyRegister(const Product<float>& product, int tile, const Queue& queue) {
  const Launcher<float> launchers[] = {launchTile<float, 0>, launchTile<float, 1>, launchTile<float, 2>};
  return launchers[tile](product, queue);
}

cudaError_t multiplyRegister(const Product<double>& product, int /*tile*/, const Queue& queue) {
  return launchTile<double, 0>(product, queue);
}

}  // namespace gemm
