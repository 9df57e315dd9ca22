// Sort, unique and reduce as bare kernels. A fatbin has no host code, so Thrust cannot launch them.
//
// Each key sets its own bit in a bitmap of all possible keys. Repeats set the same bit, and reading the bits
// from left to right gives the keys in order. Passes over the bitmap bound the speed until the keys are many.
// extern "C" keeps the names as the host asks for them.
#include "bitmap.h"

namespace {

__device__ uint64_t threadNumber() { return uint64_t{blockIdx.x} * blockDim.x + threadIdx.x; }

}  // namespace

// One thread a key.
extern "C" __global__ void markKeys(const uint32_t* keys, uint64_t count, uint32_t* bitmap) {
  const uint64_t i = threadNumber();
  if (i < count) atomicOr(&bitmap[keys[i] / 32], 1U << (keys[i] % 32));
}

// One thread a segment: how many keys it holds.
extern "C" __global__ void countKeys(const uint32_t* bitmap, uint32_t* counts) {
  const uint64_t segment = threadNumber();
  uint32_t count = 0;
  for (uint32_t word = 0; word < kSegmentWords; ++word) {
    count += __popc(bitmap[segment * kSegmentWords + word]);
  }
  counts[segment] = count;
}

// One thread a segment: writes its keys from its own start, and adds them to the sum.
extern "C" __global__ void listKeys(const uint32_t* bitmap, const uint32_t* starts, uint32_t* sorted,
                                    unsigned long long* sum) {
  const auto segment = static_cast<uint32_t>(threadNumber());
  uint32_t* next = sorted + starts[segment];
  unsigned long long subtotal = 0;
  for (uint32_t word = segment * kSegmentWords; word < (segment + 1) * kSegmentWords; ++word) {
    for (uint32_t bits = bitmap[word]; bits != 0; bits &= bits - 1) {  // Each step clears the lowest bit.
      const uint32_t key = 32 * word + __ffs(static_cast<int>(bits)) - 1;
      *next++ = key;
      subtotal += key;
    }
  }
  if (subtotal != 0) atomicAdd(sum, subtotal);
}
