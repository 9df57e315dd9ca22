// FP32 products on 16-bit tensor cores: the method, and the workspace that its kernels share.
//
// A "line" is a row of A or a column of B, within one slice of K. Each line is scaled by a power of two to
// suit fp16, and each value is then split into two halves of 11 bits each:
//
//   x = hi + lo / 2048        a b = hi_a hi_b + (hi_a lo_b + lo_a hi_b) / 2048, to about one FP32 rounding
//
// So three fp16 products replace one in FP32, on units that are 15 times as fast. halves.cu splits,
// tensor-mma.cu or tensor-hopper.cu multiplies, guard.cuh checks, and repair.cu redoes what is in doubt.
#pragma once

#include <initializer_list>

#include "product.h"

namespace gemm {

constexpr float kLoScale = 2048;

// Halves are stored in the order that the tensor cores read them, so a kernel fetches them by plain copies.
// A core is the 8 x 8 matrix that both ldmatrix and wgmma deal in: 16 bytes from each of 8 lines.
constexpr int kCoreSide = 8;
constexpr int kStepDepth = 32;
constexpr int kPanelLines = 128;
// What the kernels take at a time, so K is padded to it.
constexpr int64_t kTwoSteps = int64_t{2} * kStepDepth;

struct Core {
  uint4 lines[kCoreSide];
};

// 8 lines, for one step along K.
struct Strip {
  Core hi[kStepDepth / kCoreSide];
  Core lo[kStepDepth / kCoreSide];
};

// 128 lines, for one step along K.
struct Panel {
  Strip strips[kPanelLines / kCoreSide];
};

struct alignas(16) LineFacts {
  float root;   // The line was divided by root squared. The square itself might not fit in a float.
  float mass;   // The sum of the scaled magnitudes.
  float lossy;  // 1 if some value was too small, beside the largest, to keep all its bits; else 0.
};

// A or B, padded with zeros to whole panels.
struct SplitMatrix {
  Panel* panels;
  LineFacts* facts;
  int64_t lines, steps;

  // The next step of the same lines is one Panel further on.
  __host__ __device__ Panel* panel(int64_t line, int64_t step) const {
    return panels + line / kPanelLines * steps + step;
  }
  __host__ __device__ LineFacts* factsOf(int64_t slice) const { return facts + slice * lines; }
};

// The squares of C, a panel each way, that hold a doubtful element. Their numbers run along each row of
// squares, then down, then through the slices.
struct Doubts {
  unsigned* count;
  unsigned* list;
  unsigned* listed;  // A flag for each square of each slice.
  int64_t down, across, squares;
};

struct Halves {
  SplitMatrix a = {};
  SplitMatrix b = {};
  Doubts doubts = {};
  size_t bytes = 0;

  // With a null workspace, only `bytes` is of use.
  Halves(void* workspace, Shape shape, int slices) {
    const int64_t steps = 2 * ceilDiv(shape.k, kTwoSteps);
    a.lines = roundUp(shape.m, kPanelLines);
    b.lines = roundUp(shape.n, int64_t{2} * kPanelLines);  // On Hopper, blocks work in pairs, side by side.
    for (SplitMatrix* matrix : {&a, &b}) {
      matrix->steps = steps;
      matrix->panels = take<Panel>(workspace, matrix->lines / kPanelLines * steps);
      matrix->facts = take<LineFacts>(workspace, matrix->lines * slices);
    }
    doubts.down = a.lines / kPanelLines;
    doubts.across = b.lines / kPanelLines;
    doubts.squares = doubts.down * doubts.across * slices;
    doubts.count = take<unsigned>(workspace, 1);
    doubts.list = take<unsigned>(workspace, doubts.squares);
    doubts.listed = take<unsigned>(workspace, doubts.squares);
  }

 private:
  template <typename T>
  T* take(void* workspace, int64_t count) {
    T* const start = workspace ? reinterpret_cast<T*>(static_cast<char*>(workspace) + bytes) : nullptr;
    bytes += count * sizeof(T);
    return start;
  }
};

__host__ __device__ inline int64_t firstStepOf(const Product<float>& product, int64_t slice) {
  return slice * (product.sliceDepth / kStepDepth);
}

__host__ __device__ inline int stepsIn(const Slice<float>& slice) {
  return 2 * static_cast<int>(ceilDiv(slice.depth(), kTwoSteps));
}

}  // namespace gemm
