// The division of an array among any number of threads and GPUs.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

// The elements that one thread sends through one GPU.
struct Share {
  int thread;
  int gpu;  // A place in the list of GPUs in use, not CUDA's number.
  uint64_t begin;
  uint64_t count;
};

// The size of one of `parts` nearly equal parts. The first few take the remainder.
inline uint64_t partOf(uint64_t total, uint64_t parts, uint64_t part) {
  return total / parts + (part < total % parts ? 1 : 0);
}

// The last piece may be short.
inline uint64_t piecesIn(uint64_t total, uint64_t piece) {
  return total / piece + (total % piece > 0 ? 1 : 0);
}

// Deals threads and GPUs to each other in turn until all have work: threads share a GPU when they are more,
// and a thread drives several GPUs when they are fewer. Each GPU has its own link to the host, so the chunks
// are divided equally among the GPUs first, and then among each one's threads.
struct Division {
  Division(uint64_t count, int threads, int gpus, uint64_t chunk = 1) : threads(threads), chunk(chunk) {
    const int total = std::max(threads, gpus);
    const uint64_t chunks = piecesIn(count, chunk);
    uint64_t begin = 0;
    for (int each = 0; each < total; ++each) {
      const int gpu = each % gpus;
      const uint64_t mine = partOf(partOf(chunks, gpus, gpu), partOf(total, gpus, gpu), each / gpus);
      const uint64_t size = std::min(mine * chunk, count - begin);
      shares.push_back({each % threads, gpu, begin, size});
      begin += size;
    }
  }

  int threads;
  uint64_t chunk;
  std::vector<Share> shares;
};

// The elements in one copy, for a GPU that gets `count` in all. Each chunk takes microseconds to start, and
// the first and last overlap with nothing. The two losses add up to least near 256 times the square root.
inline uint64_t chunkFor(uint64_t count) {
  constexpr uint64_t kPage = 1024;  // Copies are quickest from the start of a page.
  const auto chunks = static_cast<uint64_t>(std::ceil(std::sqrt(static_cast<double>(count)) / 256));
  return kPage * piecesIn(count, kPage * chunks);
}
