// The guard: the last step of a tensor kernel, which stores only the results that it can vouch for.
//
// A value 2^27 times smaller than the largest of its line loses bits in the split. Mostly that does not
// matter, but it may meet a huge value of the other matrix, or be all that a zero leaves. What a lossy line
// loses is at most 2^-35 a value, so an element of C is off by at most 2^-35 times the mass of the line that
// it meets. If that is under one rounding of the element, 2^-24 of it, the element is right. If not, it is
// stored as NaN for repair.cu to find. An Inf or NaN in the input goes the same way: its lo half is NaN.
#pragma once

#include "halves.h"
#include "launch.cuh"

namespace gemm {

// From mma and wgmma alike, a row of 16 x 8 fragments comes spread over a warp: lane 4 r + q has, of each
// fragment, columns 2 q and 2 q + 1 of rows r and r + 8. Stored like that, it would reach memory in pieces.
// This takes 8 rows of 4 fragments and transposes r with the register number, so that a lane has one column.
__device__ inline void gatherColumn(float (&values)[8]) {
#pragma unroll
  for (int bit = 1; bit < 8; bit *= 2) {
    const bool upper = (threadIdx.x / 4 & bit) != 0;
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      if ((i & bit) != 0) continue;
      const float received = __shfl_xor_sync(~0U, upper ? values[i] : values[i + bit], 4 * bit);
      values[i] = upper ? received : values[i];
      values[i + bit] = upper ? values[i + bit] : received;
    }
  }
}

// Which of the 32 columns that is.
__device__ inline unsigned gatheredColumn() {
  const unsigned lane = laneIndex();
  return lane / 8 * 8 + lane % 4 * 2 + lane / 4 % 2;
}

// A warp's part of C, which lies within one square.
class GuardedOutput {
 public:
  __device__ GuardedOutput(const Product<float>& product, const Halves& halves, int slice, Corner corner)
      : c_(product.slice(slice).c),
        row_(corner.row),
        column_(corner.column + gatheredColumn()),
        rowFacts_(halves.a.factsOf(slice) + row_),
        columnFacts_(halves.b.factsOf(slice) + column_),
        square_((slice * halves.doubts.down + row_ / kPanelLines) * halves.doubts.across +
                column_ / kPanelLines) {}

  // Stores a row of fragments that starts `down` rows below the corner, from their two sums.
  template <int kValues>
  __device__ void store(int down, float (&sums)[kValues], const float (&cross)[kValues]) {
    constexpr int64_t kGroupWidth = kWarpSize;
    constexpr int kGroups = kValues / 16;  // A group is 4 fragments, and a lane has 4 values of each.
#pragma unroll
    for (int i = 0; i < kValues; ++i) sums[i] += cross[i] / kLoScale;
    LineFacts columns[kGroups];
    LineFacts rows[16];
#pragma unroll
    for (int group = 0; group < kGroups; ++group) columns[group] = columnFacts_[kGroupWidth * group];
#pragma unroll
    for (int i = 0; i < 16; ++i) rows[i] = rowFacts_[down + i];
    const int rowsLeft = countUpTo(kPanelLines, c_.rows - row_) - down;

#pragma unroll
    for (int top = 0; top < 16; top += 8) {
#pragma unroll
      for (int group = 0; group < kGroups; ++group) {
        float values[8];
#pragma unroll
        for (int i = 0; i < 8; ++i) {
          const int fragment = 4 * group + i / 2;
          const int inFragment = top / 4 + i % 2;  // Values 0 and 1 lie in the upper 8 rows, 2 and 3 below.
          values[i] = sums[4 * fragment + inFragment];
        }
        gatherColumn(values);
        const int valid = column_ + kGroupWidth * group < c_.columns ? rowsLeft - top : 0;
#pragma unroll
        for (int i = 0; i < 8; ++i) {
          const float result = checked(values[i], rows[top + i], columns[group]);
          float* const row = &c_.at(row_ + down + top + i, column_);
          if (i < valid) row[kGroupWidth * group] = result;
        }
      }
    }
  }

  // Lists the square for repair, once, if any lane had a doubt.
  __device__ void report(const Doubts& doubts) const {
    if (__any_sync(~0U, doubtful_) && laneIndex() == 0 && atomicExch(&doubts.listed[square_], 1) == 0) {
      doubts.list[atomicAdd(doubts.count, 1)] = static_cast<unsigned>(square_);
    }
  }

 private:
  // The result at its true scale, or NaN if the split may have lost too much of it.
  __device__ float checked(float scaled, LineFacts row, LineFacts column) {
    constexpr float kRoundingOverLoss = 1 << (35 - 24);
    const bool sure = fabsf(scaled) * kRoundingOverLoss >= row.lossy * column.mass + column.lossy * row.mass;
    doubtful_ |= !sure;
    const float root = row.root * column.root;
    return sure ? scaled * root * root : NAN;
  }

  Matrix<float> c_;
  int64_t row_, column_;
  const LineFacts* rowFacts_;
  const LineFacts* columnFacts_;
  int64_t square_;
  bool doubtful_ = false;
};

}  // namespace gemm
