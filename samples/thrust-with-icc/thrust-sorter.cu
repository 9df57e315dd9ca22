// sorter.h by Thrust. This is the only file of its program that nvcc sees.
//
// Host to host, the copies bound the speed: the GPU sorts several times faster than the link brings keys.
// So the gain over plain Thrust comes from pinned transfers, and from allocating only in the first call.
#include <thrust/device_vector.h>
#include <thrust/system/cuda/execution_policy.h>
#include <thrust/system_error.h>
#include <thrust/version.h>

#include <cmath>
#include <memory>
#include <string>

#include "boundary.h"
#include "compiler.h"
#include "kept-storage.h"
#include "work.h"

namespace {

// The keys, the radix sort's second copy of them, and its counters.
constexpr double kDeviceBytesPerKey = 8.5;

SorterTotals sortPlainly(const uint32_t* keys, uint64_t count, uint32_t* sorted) {
  thrust::device_vector<uint32_t> onGpu(keys, keys + count);
  return sortUniqueReduce(thrust::device, onGpu.data().get(), count,
                          [&](uint64_t distinct) { thrust::copy_n(onGpu.begin(), distinct, sorted); });
}

class KeptSorter {
 public:
  explicit KeptSorter(uint64_t capacity) : onGpu_(capacity) {
    // The vector is zeroed on the default stream, for which ours does not wait.
    common::check(cudaStreamSynchronize(nullptr), "clearing the keys");
  }

  SorterTotals sort(const uint32_t* keys, uint64_t count, uint32_t* sorted) {
    uint32_t* onGpu = onGpu_.data().get();
    common::copyAsync(onGpu, keys, count, stream_);
#if THRUST_VERSION >= 101600  // Has a policy that waits only where it must return a value.
    const auto policy = thrust::cuda::par_nosync(storage_).on(stream_);
#else
    const auto policy = thrust::cuda::par(storage_).on(stream_);
#endif
    const SorterTotals totals = sortUniqueReduce(policy, onGpu, count, [&](uint64_t distinct) {
      distinctReady_.record(stream_);
      distinctReady_.holdBack(download_);
      common::copyAsync(sorted, onGpu, distinct, download_);
    });
    download_.synchronize();
    return totals;
  }

 private:
  thrust::device_vector<uint32_t> onGpu_;
  KeptStorage storage_;
  common::Stream stream_;
  common::Stream download_;
  common::Event distinctReady_;
};

std::string keysThatFit() {
  size_t freeBytes = 0;
  size_t totalBytes = 0;
  if (cudaMemGetInfo(&freeBytes, &totalBytes) != cudaSuccess) return "";
  const double keys = std::floor(static_cast<double>(freeBytes) / kDeviceBytesPerKey);
  return common::format("The GPU has room for %.0f keys now.", keys);
}

common::Exit thrustThrew(const std::exception& error, const std::string& cure) {
  return {common::kFailed, std::string("Thrust threw \"") + error.what() + "\". " + cure};
}

// statusOf, with Thrust's own words kept and the cure added.
template <typename Body>
SorterStatus statusOfThrust(Body body) {
  return statusOf([&] {
    try {
      body();
    } catch (const thrust::system_error& error) {
      throw thrustThrew(error, common::cureFor(static_cast<cudaError_t>(error.code().value())));
    } catch (const thrust::system::detail::bad_alloc& error) {
      throw thrustThrew(error, keysThatFit());
    }
  });
}

}  // namespace

struct Sorter {
  SorterMethod method;
  uint64_t capacity;
  std::unique_ptr<KeptSorter> kept;
};

SorterStatus sorterCreate(SorterMethod method, uint64_t capacity, Sorter** sorter) {
  return statusOfThrust([&] {
    std::unique_ptr<KeptSorter> kept(method == kSorterGpu ? new KeptSorter(capacity) : nullptr);
    *sorter = new Sorter{method, capacity, std::move(kept)};
  });
}

void sorterDestroy(Sorter* sorter) { delete sorter; }

SorterStatus sorterRun(Sorter* sorter, const uint32_t* keys, uint64_t count, uint32_t* sorted,
                       SorterTotals* totals) {
  return statusOfThrust([&] {
    requireCapacity(sorter->capacity, count);
    if (sorter->method == kSorterCpu) *totals = sortOnCpu(keys, count, sorted);
    if (sorter->method == kSorterGpu) *totals = sorter->kept->sort(keys, count, sorted);
    if (sorter->method == kSorterPlain) *totals = sortPlainly(keys, count, sorted);
  });
}

double sorterDeviceBytes(uint64_t count) {
  return std::ceil(static_cast<double>(count) * kDeviceBytesPerKey);
}

const char* sorterHostCompiler() {
  static const std::string name = thisCompiler() + ", through nvcc";
  return name.c_str();
}

const char* sorterKernelCompiler() {
  static const std::string name = toolkitCompiler();
  return name.c_str();
}
