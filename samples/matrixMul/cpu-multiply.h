// The CPU's product, threaded and vectorised. cpu.cpp and cpu.cu both include it.
//
// It is the register rung over again. A thread takes a block of C; for each run of K it packs B into strips
// that stay in the cache, and keeps 6 rows of two vectors of sums in registers.
#pragma once

#include <algorithm>
#include <cstring>

#include "cpu.h"
#include "vectorised.h"

// Without a name, so that the linker cannot merge the two copies.
namespace {

template <typename T>
class CpuProduct {
 public:
  CpuProduct(gemm::Shape shape, const T* a, const T* b, T* c) : shape_(shape), a_(a), b_(b), c_(c) {}

  void compute() const {
    const int64_t across = (shape_.n + kBlockColumns - 1) / kBlockColumns;
    const int64_t blocks = (shape_.m + kBlockRows - 1) / kBlockRows * across;
#pragma omp parallel for schedule(dynamic) if (blocks > 1)
    for (int64_t block = 0; block < blocks; ++block) {
      runVectorised([=] { computeBlock(block / across * kBlockRows, block % across * kBlockColumns); });
    }
  }

 private:
  typedef T Vector __attribute__((vector_size(32)));
  enum : int {
    kLanes = sizeof(Vector) / sizeof(T),
    kRows = 6,  // So the sums take 12 of AVX2's 16 registers.
    kColumns = 2 * kLanes,
    kStrips = 4,
    kRun = 256,  // How much of K is packed at a time.
    kBlockRows = 28 * kRows,
    kBlockColumns = kStrips * kColumns,
  };
  using Strip = Vector[kRun][2];

  static int upTo(int most, int64_t left) { return static_cast<int>(std::min<int64_t>(most, left)); }

  void computeBlock(int64_t top, int64_t left) const {
    const int64_t bottom = top + upTo(kBlockRows, shape_.m - top);
    const int strips = (upTo(kBlockColumns, shape_.n - left) + kColumns - 1) / kColumns;
    Strip packed[kStrips];
    for (int64_t first = 0; first < shape_.k; first += kRun) {
      for (int s = 0; s < strips; ++s) pack(first, left + int64_t{s} * kColumns, packed[s]);
      for (int64_t row = top; row < bottom; row += kRows) {
        for (int s = 0; s < strips; ++s) addRun(row, left + int64_t{s} * kColumns, first, packed[s]);
      }
    }
  }

  // Copies one run of kColumns columns of B, with zeros past its right edge.
  void pack(int64_t first, int64_t column, Strip& strip) const {
    const int columns = upTo(kColumns, shape_.n - column);
    for (int k = 0; k < upTo(kRun, shape_.k - first); ++k) {
      const T* const from = &b_[(first + k) * shape_.n + column];
      if (columns == kColumns) {
        std::memcpy(strip[k], from, sizeof strip[k]);
      } else {
        std::memset(strip[k], 0, sizeof strip[k]);
        std::memcpy(strip[k], from, columns * sizeof(T));
      }
    }
  }

  // Adds one run of K to kRows x kColumns of C. The first run overwrites them.
  void addRun(int64_t row, int64_t column, int64_t first, const Strip& strip) const {
    const int rows = upTo(kRows, shape_.m - row);
    const int columns = upTo(kColumns, shape_.n - column);
    const int depth = upTo(kRun, shape_.k - first);
    const T* a[kRows];  // Past the bottom, the last row stands in, and its sums are dropped.
    for (int i = 0; i < kRows; ++i) a[i] = &a_[(row + std::min(i, rows - 1)) * shape_.k + first];

    Vector sums[kRows][2] = {};
    for (int k = 0; k < depth; ++k) {
      for (int i = 0; i < kRows; ++i) {
        sums[i][0] += a[i][k] * strip[k][0];
        sums[i][1] += a[i][k] * strip[k][1];
      }
    }

    T results[kRows][kColumns];
    std::memcpy(results, sums, sizeof results);
    for (int i = 0; i < rows; ++i) {
      T* const c = &c_[(row + i) * shape_.n + column];
      for (int j = 0; j < columns; ++j) c[j] = first == 0 ? results[i][j] : c[j] + results[i][j];
    }
  }

  gemm::Shape shape_;
  const T* a_;
  const T* b_;
  T* c_;
};

}  // namespace
