// The speed of the link between the host and a GPU: the ceiling for work that streams through it.
//
// Rates are in GB/s, where a GB is 10^9 bytes, and each is one large copy timed by the host's clock. On a
// busy host the speed drifts, so a fair comparison takes a rate between the runs that it is compared with.
#pragma once

#include <cstddef>
#include <vector>

#include "common/resources.h"
#include "common/timer.h"
#include "common/verify.h"

namespace common {

// Belongs to the GPU that is current when it is made.
class PcieProbe {
 public:
  static constexpr size_t kBytes = size_t{256} << 20;  // Of one copy.
  static constexpr double kBytesHeld = 2 * kBytes;     // On the host, and again on the GPU.

  PcieProbe() {
    poison(source_.data(), kBytes);
    poisonOnDevice(outgoing_.data(), kBytes, down_);
    startUpload();  // These warm up.
    startDownload();
    wait();
  }

  double toDevice() const {
    const double seconds = secondsOnHost([&] {
      startUpload();
      wait();
    });
    return kBytes / seconds / 1e9;
  }

  // The sum over both directions of all the GPUs at once, since several may share a PCIe switch.
  static double bothWays(const std::vector<PcieProbe>& probes) {
    const double seconds = secondsOnHost([&] {
      for (const PcieProbe& probe : probes) {
        probe.startUpload();
        probe.startDownload();
      }
      for (const PcieProbe& probe : probes) probe.wait();
    });
    return static_cast<double>(probes.size() * 2 * kBytes) / seconds / 1e9;
  }

 private:
  void startUpload() const { copyAsync(incoming_.data(), source_.data(), kBytes, up_); }
  void startDownload() const { copyAsync(sink_.data(), outgoing_.data(), kBytes, down_); }
  void wait() const {
    up_.synchronize();
    down_.synchronize();
  }

  PinnedBuffer<char> source_{kBytes};
  PinnedBuffer<char> sink_{kBytes};
  DeviceBuffer<char> incoming_{kBytes};
  DeviceBuffer<char> outgoing_{kBytes};
  Stream up_;
  Stream down_;
};

}  // namespace common
