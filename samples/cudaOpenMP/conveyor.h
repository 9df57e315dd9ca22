// Carries chunks through one GPU, for all the threads that share it.
//
// A GPU has one copy engine for each direction, so all uploads go in one stream and all downloads in another:
// an engine gets from one copy to the next soonest within a stream. Kernels go in the caller's own stream.
// Events hand each chunk on, and the host never waits until the end:
//
//   uploads     | A0 | B0 | A1 | B1 |
//   thread A         A0        A1
//   thread B              B0        B1
//   downloads          | A0 | B0 | A1 | B1 |
#pragma once

#include <array>
#include <cstdint>
#include <mutex>

#include "common/resources.h"

// Belongs to the GPU that is current when it is made, which must be current when it is used.
class Conveyor {
 public:
  // One chunk going up, one in a kernel, one coming down, and one to spare.
  static constexpr int kSlots = 4;

  explicit Conveyor(uint64_t chunk) {
    for (Slot& slot : slots_) slot.buffer = common::DeviceBuffer<uint32_t>(chunk);
  }

  // Queues one chunk between pinned arrays. `launch(values)` must queue its kernel on `stream`.
  template <typename Launch>
  void send(const uint32_t* input, uint32_t* output, uint64_t count, cudaStream_t stream, Launch launch) {
    const std::lock_guard<std::mutex> turn(queueing_);  // Both shared streams must see the same order.
    const Slot& slot = slots_[sent_++ % kSlots];

    slot.downloaded.holdBack(uploads_);  // An event that was never recorded holds nothing back.
    common::copyAsync(slot.buffer.data(), input, count, uploads_);
    slot.uploaded.record(uploads_);

    slot.uploaded.holdBack(stream);
    launch(slot.buffer.data());
    slot.computed.record(stream);

    slot.computed.holdBack(downloads_);
    common::copyAsync(output, slot.buffer.data(), count, downloads_);
    slot.downloaded.record(downloads_);
  }

  // Waits until every chunk sent so far is back on the host.
  void drain() const { downloads_.synchronize(); }

 private:
  struct Slot {
    common::DeviceBuffer<uint32_t> buffer;
    common::Event uploaded;
    common::Event computed;
    common::Event downloaded;
  };

  common::Stream uploads_;
  common::Stream downloads_;
  std::array<Slot, kSlots> slots_;
  uint64_t sent_ = 0;
  std::mutex queueing_;
};
