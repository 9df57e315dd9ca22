// Streams an array through the GPUs from several host threads; conveyor.h shows how the steps overlap.
// The link bounds the speed: the GPU's own memory is dozens of times faster.
#include "pipeline.h"
#include "team.h"

using common::check;
using common::selectGpu;

namespace {

__global__ void addConstant(uint32_t* values, uint64_t count, uint32_t addend) {
  const uint64_t i = uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) values[i] += addend;
}

void launchAdd(uint32_t* values, uint64_t count, cudaStream_t stream) {
  constexpr unsigned kBlock = 256;
  const auto blocks = static_cast<unsigned>((count + kBlock - 1) / kBlock);
  addConstant<<<blocks, kBlock, 0, stream>>>(values, count, kAddend);
  check(cudaGetLastError(), "launching addConstant");
}

}  // namespace

Pipeline::Pipeline(const Division& division, const std::vector<common::Device>& gpus)
    : lanesOf_(division.threads), chunk_(division.chunk) {
  for (const common::Device& gpu : gpus) {
    selectGpu(gpu.index);
    conveyors_.emplace_back(chunk_);
  }
  for (const Share& share : division.shares) {
    const int device = gpus[share.gpu].index;
    selectGpu(device);
    lanesOf_[share.thread].push_back({share, device, common::Stream()});
  }
}

void Pipeline::sendChunk(const Lane& lane, uint64_t offset, const Job& job) {
  const uint64_t begin = lane.share.begin + offset;
  const uint64_t count = std::min(chunk_, lane.share.count - offset);
  selectGpu(lane.device);  // OpenMP does not promise each region the same host threads.
  conveyors_[lane.share.gpu].send(job.input.data() + begin, job.output.data() + begin, count, lane.stream,
                                  [&](uint32_t* values) { launchAdd(values, count, lane.stream); });
}

// One thread's work. With several GPUs it feeds them in turn, so that none waits on another's queue.
void Pipeline::drive(const std::vector<Lane>& lanes, const Job& job) {
  uint64_t longest = 0;
  for (const Lane& lane : lanes) longest = std::max(longest, lane.share.count);
  for (uint64_t offset = 0; offset < longest; offset += chunk_) {
    for (const Lane& lane : lanes) {
      if (offset < lane.share.count) sendChunk(lane, offset, job);
    }
  }
  for (const Lane& lane : lanes) {
    selectGpu(lane.device);
    conveyors_[lane.share.gpu].drain();
  }
}

void Pipeline::run(const Job& job) {
  onEachThread(static_cast<int>(lanesOf_.size()), [&](int thread) { drive(lanesOf_[thread], job); });
}

PlainWay::PlainWay(uint64_t count, const std::vector<common::Device>& gpus)
    : gpus_(gpus), shares_(Division(count, 1, static_cast<int>(gpus.size())).shares) {
  for (const Share& share : shares_) {
    selectGpu(gpus[share.gpu].index);
    buffers_.emplace_back(share.count);
  }
}

void PlainWay::run(const Job& job) const {
  onEachThread(static_cast<int>(gpus_.size()), [&](int gpu) {
    const Share& share = shares_[gpu];
    if (share.count == 0) return;
    uint32_t* values = buffers_[gpu].data();
    const size_t bytes = buffers_[gpu].bytes();
    selectGpu(gpus_[gpu].index);
    check(cudaMemcpy(values, job.input.data() + share.begin, bytes, cudaMemcpyHostToDevice), "copying in");
    launchAdd(values, share.count, nullptr);
    check(cudaMemcpy(job.output.data() + share.begin, values, bytes, cudaMemcpyDeviceToHost), "copying out");
  });
}

void runOnCpu(const Division& division, const Job& job) {
  const uint32_t* input = job.input.data();
  uint32_t* output = job.output.data();
  onEachThread(division.threads, [&](int thread) {
    for (const Share& share : division.shares) {
      if (share.thread != thread) continue;
      for (uint64_t i = share.begin; i < share.begin + share.count; ++i) output[i] = input[i] + kAddend;
    }
  });
}
