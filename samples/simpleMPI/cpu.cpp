// The CPU path, for a machine with no GPU: the same sum, with nothing to overlap.
#include <algorithm>
#include <cmath>
#include <vector>

#include "common/timer.h"
#include "job.h"
#include "simpleMPI.h"

namespace {

class CpuSummer final : public Summer {
 public:
  explicit CpuSummer(const Buffers& buffers)
      : memory_(buffers.batch > 0 ? buffers.batch : buffers.chunk, NAN) {}

  float* batch() override { return memory_.data(); }
  float* inbox() override { return memory_.data(); }

  // Summing in blocks keeps the rounding error within what the verifier allows.
  void add(const float* values, size_t count) override {
    busySeconds_ += common::secondsOnHost([&] {
      for (size_t first = 0; first < count; first += kSumBlock) {
        const size_t end = std::min<size_t>(count, first + kSumBlock);
        double block = 0;
        for (size_t i = first; i < end; ++i) block += std::sqrt(values[i]);
        sum_ += block;
      }
    });
  }

  double finish() override {
    const double sum = sum_;
    sum_ = 0;
    return sum;
  }

  double busySeconds() const override { return busySeconds_; }

 private:
  std::vector<float> memory_;
  double sum_ = 0;
  double busySeconds_ = 0;
};

}  // namespace

std::unique_ptr<Summer> makeCpuSummer(const Buffers& buffers) {
  return std::unique_ptr<Summer>(new CpuSummer(buffers));
}
