// The plain way is what most first programs do: one scatter, a pageable copy in, a kernel, a pageable copy
// out, and a sum on the host, each step waiting for the last. Its buffers are made before the clock starts.
#include <climits>
#include <cstdio>
#include <numeric>

#include "bench.h"
#include "common/memory.h"
#include "common/pcie.h"

namespace {

using common::check;

constexpr size_t kRuns = 5;
constexpr unsigned kThreads = 256;

__global__ void takeSquareRoots(float* values, size_t count) {
  const size_t i = size_t{blockIdx.x} * kThreads + threadIdx.x;
  if (i < count) values[i] = __fsqrt_rn(values[i]);
}

class PlainWay {
 public:
  PlainWay(const World& world, const Job& job)
      : all_(world.isRoot() ? job.total : 0), mine_(job.share(0).count), device_(mine_.size()) {
    makeValues(job.seed, {0, all_.size()}, all_.data());
  }

  double sum() {
    const int count = static_cast<int>(mine_.size());
    checkMpi(MPI_Scatter(all_.data(), count, MPI_FLOAT, mine_.data(), count, MPI_FLOAT, 0, MPI_COMM_WORLD),
             "MPI_Scatter");
    check(cudaMemcpy(device_.data(), mine_.data(), device_.bytes(), cudaMemcpyDefault), "copying in");
    takeSquareRoots<<<(count + kThreads - 1) / kThreads, kThreads>>>(device_.data(), mine_.size());
    check(cudaGetLastError(), "launching takeSquareRoots");
    check(cudaMemcpy(mine_.data(), device_.data(), device_.bytes(), cudaMemcpyDefault), "copying out");
    return std::accumulate(mine_.begin(), mine_.end(), 0.0);
  }

 private:
  std::vector<float> all_;
  std::vector<float> mine_;
  common::DeviceBuffer<float> device_;
};

// In GB/s, from the host to the current GPU.
double linkSpeed() {
  constexpr size_t kCopies = 9;
  const common::PcieProbe probe;
  return common::medianOf(kCopies, [&] { return probe.toDevice(); });
}

}  // namespace

void requireBenchable(const World& world, const Job& job, const common::Device& device) {
  if (!device.isGpu() || job.total % job.ranks != 0 || job.share(0).count > INT_MAX) {
    throw common::Exit(common::kBadUsage, "-bench needs a GPU, and equal shares of fewer than 2^31 values.");
  }
  const uint64_t shares = world.localSize() + (world.isRoot() ? job.ranks : 0);
  common::requireHostMemory(common::bytesOf<float>(job.share(0).count, shares), "-n");
  common::requireDeviceMemory(common::bytesOf<float>(job.share(0).count), "-n");
}

bool benchmark(const World& world, const Job& job, Summer& summer, double sum, common::Report& report) {
  common::Validator validator;
  const double seconds = common::medianOf(kRuns, [&] {
    const Tally tally = runRounds(world, job, summer);
    validator.merge(tally.validator);
    return tally.seconds;
  });

  PlainWay plain(world, job);
  plain.sum();
  const double plainSeconds = common::medianOf(kRuns, [&] {
    world.barrier();
    return common::secondsOnHost([&] {
      validator.near(0, plain.sum(), sum, tolerance(sum, job.share(0), 1));  // One addition for each value.
      world.barrier();
    });
  });

  if (world.isRoot()) {
    const double link = linkSpeed();
    const double speed = common::bytesOf<float>(job.total) / seconds / 1e9;
    report.say("Median of %zu runs: %.2f ms, and the plain way %.2f ms: %.1f times as fast", kRuns,
               seconds * 1e3, plainSeconds * 1e3, plainSeconds / seconds);
    report.say("%.1f GB/s in all: %.0f%% of one pinned copy to rank 0's GPU (%.1f GB/s)", speed,
               100 * speed / link, link);
    report.add(
        "bench",
        common::Json().add("seconds", seconds).add("plainSeconds", plainSeconds).add("linkGBps", link));
  }
  if (!validator.passed()) {
    std::fprintf(stderr, "WRONG: rank %d, in the benchmark. Of its sums, %s\n", world.rank(),
                 validator.summary().c_str());
  }
  return validator.passed();
}
