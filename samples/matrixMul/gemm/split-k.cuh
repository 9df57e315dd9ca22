// A block's work on one small tile of C, with K shared out among groups of its threads.
//
// No sum grows long: a thread adds short runs, then adds up the runs, and the groups meet in a tree. That
// makes this the most accurate of the kernels in plain arithmetic, so the tensor rungs' repair uses it too.
#pragma once

#include "quads.cuh"

namespace gemm {

constexpr int kSplitKThreads = 256;

template <typename T, int kRows, int kColumns, int kDepth, int kThreadRows>
struct SplitKTile {
  static constexpr int kTileRows = kRows;
  static constexpr int kTileColumns = kColumns;
  // A thread has kThreadRows quads of C. A group covers the tile once, and takes every kGroups-th quad of K.
  static constexpr int kDown = kRows / kThreadRows;
  static constexpr int kAcross = kColumns / 4;
  static constexpr int kGroups = kSplitKThreads / (kDown * kAcross);
  static constexpr int kRunDepth = 32 * kGroups;  // So a run has 32 terms.

  // The groups' sums take the place of the inputs, once those are used up.
  union Shared {
    struct {
      Quad<T> a[kRows][kDepth / 4 + 1];  // The padding moves each row to other banks.
      Quad<T> b[kDepth][kAcross];
    } inputs;
    Quad<T> sums[kGroups][kRows][kAcross];
  };

  __device__ static void multiply(const Slice<T>& slice, Corner corner, Shared& shared) {
    const int x = threadIdx.x % kAcross;
    const int y = threadIdx.x / kAcross % kDown;
    const int group = threadIdx.x / (kAcross * kDown);
    Window<T, kRows, kDepth, kSplitKThreads, Along::kRows> windowA(slice.a, corner.row, 0);
    Window<T, kDepth, kColumns, kSplitKThreads, Along::kColumns> windowB(slice.b, 0, corner.column);
    windowA.fetch();
    windowB.fetch();

    Quad<T> sums[kThreadRows] = {};
    for (int left = slice.depth(); left > 0;) {
      Quad<T> run[kThreadRows] = {};
#pragma unroll 1
      for (const int end = max(left - kRunDepth, 0); left > end; left -= kDepth) {
        windowA.stash(shared.inputs.a);
        windowB.stash(shared.inputs.b);
        __syncthreads();
        if (left > kDepth) {
          windowA.fetch();
          windowB.fetch();
        }
        // A whole window gives every group the same number of quads, so its loop can be unrolled.
        if (left >= kDepth && kDepth / 4 >= kGroups) {
#pragma unroll
          for (int first = 0; first < kDepth / 4; first += kGroups) {
            addQuadOfK(shared, first + group, y, x, run);
          }
        } else {
#pragma unroll 1
          for (int quad = group; 4 * quad < min(left, kDepth); quad += kGroups) {
            addQuadOfK(shared, quad, y, x, run);
          }
        }
        __syncthreads();
      }
#pragma unroll
      for (int i = 0; i < kThreadRows; ++i) addScaled(sums[i], 1, run[i]);
    }

#pragma unroll
    for (int i = 0; i < kThreadRows; ++i) shared.sums[group][y + i * kDown][x] = sums[i];
    __syncthreads();
    storeSumOfGroups(shared, slice.c, corner);
  }

 private:
  __device__ static void addScaled(Quad<T>& sum, T factor, const Quad<T>& quad) {
#pragma unroll
    for (int j = 0; j < 4; ++j) sum.values[j] += factor * quad.values[j];
  }

  __device__ static void addQuadOfK(const Shared& shared, int quad, int y, int x,
                                    Quad<T> (&run)[kThreadRows]) {
    Quad<T> b[4];
#pragma unroll
    for (int k = 0; k < 4; ++k) b[k] = shared.inputs.b[4 * quad + k][x];
#pragma unroll
    for (int i = 0; i < kThreadRows; ++i) {
      const Quad<T> a = shared.inputs.a[y + i * kDown][quad];
#pragma unroll
      for (int k = 0; k < 4; ++k) addScaled(run[i], a.values[k], b[k]);
    }
  }

  __device__ static T sumInPairs(const Shared& shared, int row, int column) {
    T sums[kGroups];
#pragma unroll
    for (int i = 0; i < kGroups; ++i) sums[i] = shared.sums[i][row][column / 4].values[column % 4];
#pragma unroll
    for (int apart = 1; apart < kGroups; apart *= 2) {
#pragma unroll
      for (int i = 0; i < kGroups; i += 2 * apart) sums[i] += sums[i + apart];
    }
    return sums[0];
  }

  __device__ static void storeSumOfGroups(const Shared& shared, const Matrix<T>& c, Corner corner) {
    const int column = threadIdx.x % kColumns;
    if (corner.column + column >= c.columns) return;
    const int rows = countUpTo(kRows, c.rows - corner.row);
    T* const top = &c.at(corner.row, corner.column + column);
#pragma unroll 4
    for (int row = threadIdx.x / kColumns; row < rows; row += kSplitKThreads / kColumns) {
      top[row * c.stride] = sumInPairs(shared, row, column);
    }
  }
};

}  // namespace gemm
