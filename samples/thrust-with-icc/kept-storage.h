// Scratch memory for Thrust that outlives a call. Left to itself, each algorithm calls cudaMalloc and
// cudaFree, which on a million keys takes longer than the sort.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "common/resources.h"

// For one stream only: a block is lent again as soon as it is returned, which stream order makes safe.
class KeptStorage {
 public:
  using value_type = char;

  char* allocate(std::ptrdiff_t bytes) {
    for (Block& block : blocks_) {
      if (block.lent || block.memory.size() < static_cast<size_t>(bytes)) continue;
      block.lent = true;
      return block.memory.data();
    }
    // Those not lent have been outgrown. Freeing one waits for the GPU to finish with it.
    const auto isFree = [](const Block& block) { return !block.lent; };
    blocks_.erase(std::remove_if(blocks_.begin(), blocks_.end(), isFree), blocks_.end());
    blocks_.push_back({common::DeviceBuffer<char>(roomFor(bytes)), true});
    return blocks_.back().memory.data();
  }

  void deallocate(const char* data, size_t /*bytes*/) {
    for (Block& block : blocks_) {
      if (block.memory.data() == data) block.lent = false;
    }
  }

 private:
  struct Block {
    common::DeviceBuffer<char> memory;
    bool lent;
  };

  // Whole pages of the GPU, so that a slightly larger request finds a block too.
  static size_t roomFor(std::ptrdiff_t bytes) {
    constexpr size_t kPage = size_t{2} << 20;
    return (bytes + kPage - 1) / kPage * kPage;
  }

  std::vector<Block> blocks_;
};
