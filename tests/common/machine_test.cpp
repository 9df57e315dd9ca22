// What common/ makes of the machine: its driver, its errors and its memory.
#include <sys/stat.h>

#include <cstdlib>
#include <fstream>

#include "common/device.h"
#include "common/memory.h"
#include "expect-exit.h"

using common::kFailed;
using common::kSkipped;

namespace {

testing::AssertionResult isDiagnosed(const common::DriverFacts& facts, common::ExitCode code,
                                     const char* text) {
  const common::Outcome outcome = common::diagnose(facts);
  return exitsWith(code, text, [&] { throw common::Exit(outcome.code, outcome.message); });
}

TEST(Device, NoGpuIsASkip) {
  EXPECT_TRUE(isDiagnosed({cudaErrorNoDevice, 13000, false}, kSkipped, "no GPU"));
  EXPECT_TRUE(isDiagnosed({cudaErrorInsufficientDriver, 0, false}, kSkipped, "no NVIDIA driver"));
  EXPECT_TRUE(isDiagnosed({cudaErrorStubLibrary, 0, false}, kSkipped, "no NVIDIA driver"));
}

TEST(Device, AGpuThatCannotBeUsedIsAFailureWithItsCure) {
  EXPECT_TRUE(
      isDiagnosed({cudaErrorInsufficientDriver, 11040, true}, kFailed, "11.4 or older: make CUDA_PATH="));
  EXPECT_TRUE(isDiagnosed({cudaErrorInsufficientDriver, 0, true}, kFailed, "libcuda.so.1 was not found"));
  EXPECT_TRUE(isDiagnosed({cudaErrorStubLibrary, 0, true}, kFailed, "out of LD_LIBRARY_PATH"));
  EXPECT_TRUE(isDiagnosed({cudaErrorSystemDriverMismatch, 13000, true}, kFailed, "make doctor"));
}

TEST(Device, AGpuThatTheDriverDoesNotListIsAFailureUnlessItWasHidden) {
  setenv("CUDA_VISIBLE_DEVICES", "", 1);
  EXPECT_TRUE(isDiagnosed({cudaErrorNoDevice, 13000, true}, kSkipped, "CUDA_VISIBLE_DEVICES"));
  unsetenv("CUDA_VISIBLE_DEVICES");
  EXPECT_TRUE(isDiagnosed({cudaErrorNoDevice, 13000, true}, kFailed, "the driver lists none"));
}

TEST(Device, EveryRankGetsTheCpuWhenAskedAndSaysSo) {
  common::DeviceRequest request;
  request.kind = common::DeviceRequest::kCpu;
  EXPECT_EQ(common::chooseDevice(request, 5).label(), "CPU (no GPU code runs: -device=cpu)");
}

TEST(Errors, AFailedCallSaysWhatWasBeingDoneAndTheCure) {
  EXPECT_NO_THROW(common::check(cudaSuccess, "nothing"));
  EXPECT_TRUE(
      exitsWith(kFailed, "copying A failed", [] { common::check(cudaErrorInvalidValue, "copying A"); }));
  EXPECT_TRUE(
      exitsWith(kFailed, "make SMS=", [] { common::check(cudaErrorNoKernelImageForDevice, "launch"); }));
}

TEST(Errors, AnyExceptionIsAFailure) {
  EXPECT_TRUE(exitsWith(kFailed, "odd", [] { throw std::logic_error("odd"); }));
  EXPECT_TRUE(exitsWith(kFailed, "not a std::exception", [] { throw 1; }));
  EXPECT_TRUE(exitsWith(kFailed, "out of memory", [] { throw std::bad_alloc(); }));
}

TEST(Memory, ASizeThatWouldWrapAroundIsTooLarge) {
  const double bytes = common::bytesOf<float>(1ULL << 32, 1ULL << 32);
  EXPECT_TRUE(exitsWith(common::kBadUsage, "Lower -n.", [&] { common::requireHostMemory(bytes, "-n"); }));
  EXPECT_NO_THROW(common::requireHostMemory(common::bytesOf<float>(1000), "-n"));
}

// A folder stands in for /proc and /sys.
class AvailableMemory : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_NE(mkdtemp(&root[0]), nullptr);
    write("/proc/meminfo", "MemTotal: 9000 kB\nMemFree: 10 kB\nMemAvailable:    8000 kB\n");
  }

  void TearDown() override {
    for (auto path = made_.rbegin(); path != made_.rend(); ++path) std::remove(path->c_str());
    std::remove(root.c_str());
  }

  void write(const std::string& path, const char* text) {
    for (size_t slash = path.find('/', 1); slash != std::string::npos; slash = path.find('/', slash + 1)) {
      const std::string folder = root + path.substr(0, slash);
      if (mkdir(folder.c_str(), 0700) == 0) made_.push_back(folder);
    }
    made_.push_back(root + path);
    std::ofstream(root + path) << text;
  }

  std::string root = testing::TempDir() + "machine-XXXXXX";

 private:
  std::vector<std::string> made_;
};

TEST_F(AvailableMemory, CountsWhatTheKernelCanReclaim) {
  EXPECT_EQ(common::availableHostBytes(root), 8000 * 1024);
}

TEST_F(AvailableMemory, IsBoundByTheJobAboveTheStep) {
  write("/proc/self/cgroup", "0::/job/step\n");
  write("/sys/fs/cgroup/job/step/memory.max", "max\n");
  write("/sys/fs/cgroup/job/memory.max", "5000\n");
  EXPECT_EQ(common::availableHostBytes(root), 5000);
}

TEST_F(AvailableMemory, IsBoundByAVersionOneContainer) {
  write("/proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc\n");
  write("/sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n");
  EXPECT_EQ(common::availableHostBytes(root), 7000);
}

}  // namespace
