// Three ways to do a job. The two for GPUs allocate when they are made, so that a run allocates nothing.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "common/device.h"
#include "common/resources.h"
#include "conveyor.h"
#include "job.h"
#include "shares.h"

// The right way, for a job in pinned memory: each thread sends its shares through their GPUs, chunk by chunk.
class Pipeline {
 public:
  Pipeline(const Division& division, const std::vector<common::Device>& gpus);

  void run(const Job& job);

 private:
  // One share, with its thread's own stream on that GPU.
  struct Lane {
    Share share;
    int device;
    common::Stream stream;
  };

  void sendChunk(const Lane& lane, uint64_t offset, const Job& job);
  void drive(const std::vector<Lane>& lanes, const Job& job);

  std::deque<Conveyor> conveyors_;  // One a GPU. A vector would need to move them, and a mutex cannot move.
  std::vector<std::vector<Lane>> lanesOf_;
  uint64_t chunk_;
};

// The plain way, for comparison: one thread a GPU, and blocking copies of its whole share on the default
// stream.
class PlainWay {
 public:
  PlainWay(uint64_t count, const std::vector<common::Device>& gpus);

  void run(const Job& job) const;

 private:
  std::vector<common::Device> gpus_;
  std::vector<Share> shares_;
  std::vector<common::DeviceBuffer<uint32_t>> buffers_;
};

// The CPU version: each thread computes its own shares.
void runOnCpu(const Division& division, const Job& job);
