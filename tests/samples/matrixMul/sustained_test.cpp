// How long the timer keeps a GPU busy, and what it reports.
#include "samples/matrixMul/sustained.h"

#include <gtest/gtest.h>

namespace {

constexpr double kWarmUp = 1.5;

// A stand-in for a GPU, which halves its speed after a second of load.
struct StandInGpu {
  explicit StandInGpu(double coolSeconds) : coolSeconds(coolSeconds) {}

  double timeBatch(int count) {
    constexpr double kPerBatch = 10e-6;
    const double start = busy;
    busy += kPerBatch;
    for (int i = 0; i < count; ++i) busy += busy < 1 ? coolSeconds : 2 * coolSeconds;
    return busy - start;
  }

  double measure(double warmUp) {
    return sustainedSeconds(warmUp, [this](int count) { return timeBatch(count); });
  }

  double coolSeconds;
  double busy = 0;
};

TEST(Sustained, GivesTheSpeedUnderLoad) {
  for (const double seconds : {2e-6, 3e-5, 4e-3, 0.3}) {
    EXPECT_NEAR(StandInGpu(seconds).measure(kWarmUp) / (2 * seconds), 1, 1e-3) << seconds;
  }
}

TEST(Sustained, LastsAsLongAsAskedAndHardlyLonger) {
  for (const double seconds : {2e-6, 3e-6, 3e-5, 7e-4}) {
    double busy = 0;
    sustainedSeconds(kWarmUp, [&](int count) {
      const double batch = 10e-6 + count * seconds;
      busy += batch;
      return batch;
    });
    EXPECT_GE(busy, 1.5 * kWarmUp) << seconds;
    EXPECT_LE(busy, 1.5 * kWarmUp + 0.01) << seconds;
  }
}

TEST(Sustained, StillTimesAProductWithNoWarmUp) { EXPECT_NEAR(StandInGpu(0.1).measure(0), 0.1, 1e-3); }

}  // namespace
