// Sums square roots on the GPU, as a pipeline over a ring of slots. While MPI fills one slot, another crosses
// the PCIe link on one stream, and the kernel reads a third on a second stream. Only sums come back.
//
// The kernel is some fifty times faster than the link, so the link bounds the speed and is kept busy.
#include <array>
#include <numeric>

#include "common/memory.h"
#include "common/resources.h"
#include "common/verify.h"
#include "simpleMPI.h"

namespace {

using common::check;

constexpr int kBlocks = 512;
constexpr int kThreads = 256;

// Each block adds to a sum of its own, so there are no atomics and the result is the same on every run.
__global__ void addSquareRoots(const float* values, size_t count, double* blockSums) {
  __shared__ double sums[kThreads];
  double sum = 0;
  for (size_t i = size_t{blockIdx.x} * kThreads + threadIdx.x; i < count; i += size_t{kBlocks} * kThreads) {
    sum += __fsqrt_rn(values[i]);  // Rounded as IEEE 754 says, even under --use_fast_math.
  }
  sums[threadIdx.x] = sum;
  for (unsigned half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0) blockSums[blockIdx.x] += sums[0];
}

struct Slot {
  common::PinnedBuffer<float> host;
  common::DeviceBuffer<float> device;
  common::Event started{cudaEventDefault};
  common::Event copied;
  common::Event done{cudaEventDefault};
  bool inFlight = false;
};

class GpuSummer final : public Summer {
 public:
  explicit GpuSummer(const Buffers& buffers) : batch_(buffers.batch) {
    const bool staged = buffers.batch == 0 && !buffers.mpiUsesGpu;
    for (Slot& slot : slots_) {
      slot.host = common::PinnedBuffer<float>(staged ? buffers.chunk : 0);
      slot.device = common::DeviceBuffer<float>(buffers.chunk);
      common::poison(slot.host.data(), slot.host.size());
      common::poisonOnDevice(slot.device.data(), slot.device.size(), compute_);
    }
    clearSums();
    // An empty launch loads the kernel, so loading is not timed, and a GPU that cannot run it fails at once.
    launch(nullptr, 0);
    compute_.synchronize();
  }

  float* batch() override { return batch_.data(); }

  float* inbox() override {
    const Slot& slot = retire(slots_[next_]);
    return slot.host.size() > 0 ? slot.host.data() : slot.device.data();
  }

  void add(const float* values, size_t count) override {
    Slot& slot = retire(slots_[next_]);
    next_ = (next_ + 1) % kSlots;
    slot.started.record(copy_);
    if (values != slot.device.data()) common::copyAsync(slot.device.data(), values, count, copy_);
    slot.copied.record(copy_);
    slot.copied.holdBack(compute_);
    launch(slot.device.data(), count);
    slot.done.record(compute_);
    slot.inFlight = true;
  }

  double finish() override {
    common::copyAsync(hostSums_.data(), blockSums_.data(), kBlocks, compute_);
    clearSums();
    compute_.synchronize();
    for (Slot& slot : slots_) retire(slot);
    return std::accumulate(hostSums_.data(), hostSums_.data() + kBlocks, 0.0);
  }

  double busySeconds() const override { return busySeconds_; }

 private:
  void launch(const float* values, size_t count) {
    addSquareRoots<<<kBlocks, kThreads, 0, compute_>>>(values, count, blockSums_.data());
    check(cudaGetLastError(), "launching addSquareRoots");
  }

  void clearSums() {
    check(cudaMemsetAsync(blockSums_.data(), 0, blockSums_.bytes(), compute_), "clearing sums");
  }

  // Waits until the slot's memory may be written again.
  Slot& retire(Slot& slot) {
    if (slot.inFlight) {
      slot.done.synchronize();
      float milliseconds = 0;
      check(cudaEventElapsedTime(&milliseconds, slot.started, slot.done), "reading the GPU's clock");
      busySeconds_ += milliseconds / 1e3;
      slot.inFlight = false;
    }
    return slot;
  }

  common::Stream copy_;
  common::Stream compute_;
  common::PinnedBuffer<float> batch_;
  common::DeviceBuffer<double> blockSums_{kBlocks};
  common::PinnedBuffer<double> hostSums_{kBlocks};
  std::array<Slot, kSlots> slots_;
  size_t next_ = 0;
  double busySeconds_ = 0;
};

}  // namespace

std::unique_ptr<Summer> makeGpuSummer(const Buffers& buffers) {
  common::requireDeviceMemory(common::bytesOf<float>(buffers.chunk, kSlots), "-chunk");
  return std::unique_ptr<Summer>(new GpuSummer(buffers));
}
