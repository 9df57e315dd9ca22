// The job: which values there are, which rank gets each and when, and what their square roots must add up to.
//
// Each rank has one share of the values. Shares are worked through in rounds, a slice of each in a round, so
// that memory does not grow with the count. A slice travels in chunks.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>

#include "common/random.h"

struct Range {
  uint64_t first;
  uint64_t count;

  // Number `index` of its pieces of `size` values. The last is short, and any after it are empty.
  Range piece(uint64_t index, uint64_t size) const {
    const uint64_t skipped = std::min(count, index * size);
    return {first + skipped, std::min(size, count - skipped)};
  }

  uint64_t pieces(uint64_t size) const { return (count + size - 1) / size; }
};

struct Job {
  uint64_t total = 0;
  uint64_t ranks = 1;
  uint64_t batch = uint64_t{1} << 26;  // The most values that a rank makes in one round.
  uint64_t chunk = uint64_t{1} << 21;
  uint64_t seed = 1;
  bool scatter = true;  // Rank 0 makes every value; otherwise each rank makes its own.

  // Shares differ by one value at most, and rank 0's is among the largest.
  Range share(uint64_t rank) const {
    const uint64_t spare = total % ranks;
    return {rank * (total / ranks) + std::min(rank, spare), total / ranks + (rank < spare ? 1 : 0)};
  }

  uint64_t sliceSize() const {
    const uint64_t room = scatter ? batch / ranks : batch;  // The root's batch holds a slice for every rank.
    return std::min(share(0).count, std::max<uint64_t>(1, room));
  }
  uint64_t rounds() const { return share(0).pieces(sliceSize()); }
  Range slice(uint64_t rank, uint64_t round) const { return share(rank).piece(round, sliceSize()); }

  // How many ranks' slices this rank makes, and so holds in its batch.
  uint64_t slicesMadeBy(uint64_t rank) const {
    if (!scatter) return 1;
    return rank == 0 ? ranks : 0;
  }
};

inline void makeValues(uint64_t seed, Range range, float* values) {
  for (uint64_t i = 0; i < range.count; ++i) values[i] = common::randomUniform<float>(seed, range.first + i);
}

constexpr uint64_t kLargestBatch = uint64_t{1} << 28;

// The reference sum has no rounding error. A value is a multiple of 2^-24 below 1, so its square root as a
// float is a multiple of 2^-35, and kLargestBatch of those add up exactly in a 64-bit integer. It makes the
// values anew from the seed, so it also catches data that was spoilt on its way.
inline double exactSum(uint64_t seed, Range range) {
  constexpr double kUnits = 1ULL << 35;
  uint64_t sum = 0;
  for (uint64_t i = 0; i < range.count; ++i) {
    const double value = common::randomUniform<float>(seed, range.first + i);
    sum += static_cast<int64_t>(static_cast<float>(std::sqrt(value)) * kUnits);
  }
  return static_cast<double>(sum) / kUnits;
}

// The CPU adds up this many values at a time, and then the blocks.
constexpr uint64_t kSumBlock = 4096;

// Every addition may round by half an epsilon of the sum. On either path a value passes through no more than
// one addition for each chunk, one for each block, and those of one block. For the default batch this allows
// less than the smallest square root above zero, so one lost value among 67 million shows.
inline double tolerance(double sum, Range range, uint64_t chunk) {
  const uint64_t additions = range.pieces(chunk) + range.pieces(kSumBlock) + kSumBlock;
  return static_cast<double>(additions) * (DBL_EPSILON / 2) * sum;
}
