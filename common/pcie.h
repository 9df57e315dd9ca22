// The speed of the link between the host and the current GPU: the ceiling for work that streams through it.
// Rates are in GB/s, where a GB is 10^9 bytes.
#pragma once

#include <cstddef>

#include "common/resources.h"
#include "common/timer.h"
#include "common/verify.h"

namespace common {

// Each call times one whole copy between pinned memory and the GPU, by the host's clock. On a busy host the
// speed drifts, so a fair comparison calls this between the runs that it is compared with.
class PcieProbe {
 public:
  PcieProbe() {
    poison(source_.data(), kBytes);
    poisonOnDevice(outgoing_.data(), kBytes, down_);
    bothWays();  // Warms up.
  }

  double toDevice() const { return rate(/*alsoToHost=*/false); }
  double bothWays() const { return 2 * rate(/*alsoToHost=*/true); }  // The sum of the two directions.

 private:
  static constexpr size_t kBytes = size_t{256} << 20;

  double rate(bool alsoToHost) const {
    const double seconds = secondsOnHost([&] {
      copyAsync(incoming_.data(), source_.data(), kBytes, up_);
      if (alsoToHost) copyAsync(sink_.data(), outgoing_.data(), kBytes, down_);
      up_.synchronize();
      down_.synchronize();
    });
    return static_cast<double>(kBytes) / seconds / 1e9;
  }

  PinnedBuffer<char> source_{kBytes};
  PinnedBuffer<char> sink_{kBytes};
  DeviceBuffer<char> incoming_{kBytes};
  DeviceBuffer<char> outgoing_{kBytes};
  Stream up_;
  Stream down_;
};

}  // namespace common
