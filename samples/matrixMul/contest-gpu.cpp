// The contest on the GPU: the kernels of gemm/, and cuBLAS.
#include <algorithm>
#include <functional>

#include "common/memory.h"
#include "common/resources.h"
#include "common/timer.h"
#include "common/verify.h"
#include "contest.h"
#include "sustained.h"
#include "yardstick.h"

namespace {

using common::check;
using gemm::Kernel;

Kernel kernelNamed(const std::string& name) {
  const auto& names = kernelNames();
  return static_cast<Kernel>(std::find(names.begin(), names.end(), name) - names.begin());
}

gemm::Gpu currentGpu() {
  gemm::Gpu gpu;
  check(gemm::describeGpu(&gpu), "loading the kernels");
  return gpu;
}

// What a workspace may take. The rest is for the verifier, and for the allocator's rounding.
size_t spareBytes() {
  constexpr size_t kKeptBack = size_t{32} << 20;
  size_t free = 0;
  size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "asking for the GPU's free memory");
  return free - std::min(free, kKeptBack);
}

template <typename T>
std::string methodOf(const gemm::Plan<T>& plan) {
  const std::string kernel = plan.kernel == Kernel::kTensor ? "wgmma" : nameOf(plan.kernel);
  return plan.slices == 1 ? kernel : common::format("%s/%d", kernel.c_str(), plan.slices);
}

}  // namespace

const std::vector<std::string>& kernelNames() {
  static const std::vector<std::string> names = {"naive", "tiled",  "register", "split-k", "shallow",
                                                 "mma",   "tensor", "auto",     "cublas"};
  return names;
}

template <typename T>
std::string whyUnavailable(const std::string& name) {
  if (name == "cublas") {
    return kHaveCublas ? "" : "cuBLAS was not found. Install it beside the toolkit, and run make again.";
  }
  if (gemm::canRun<T>(currentGpu(), kernelNamed(name))) return "";
  return std::string("it needs compute capability 8.0 or later") +
         (sizeof(T) == sizeof(double) ? " with fast doubles" : "") +
         ", and code for it. On such a GPU, rebuild with: make SMS=native";
}

template <typename T>
void requireRoomOnGpu(gemm::Shape shape, const std::vector<std::string>& names, const char* options) {
  const double matrices = bytesOfMatrices<T>(shape);
  common::requireDeviceMemory(matrices, options);  // First, since a plan's sizes could wrap around.
  for (const std::string& name : names) {
    if (name == "cublas") continue;
    const size_t least = gemm::makePlan<T>(currentGpu(), shape, kernelNamed(name), 0).workspaceBytes;
    common::requireDeviceMemory(matrices + static_cast<double>(least), options);
  }
}

template <typename T>
std::vector<Result> runOnGpu(const Inputs<T>& inputs, const std::vector<std::string>& names, double warmUp) {
  const gemm::Shape shape = inputs.shape;
  const common::Stream stream;
  const common::DeviceBuffer<T> a(inputs.a.size());
  const common::DeviceBuffer<T> b(inputs.b.size());
  const common::DeviceBuffer<T> c(shape.m * shape.n);
  common::copyAsync(a.data(), inputs.a.data(), a.size(), stream);
  common::copyAsync(b.data(), inputs.b.data(), b.size(), stream);

  std::vector<Result> results;
  const auto timeAndVerify = [&](const std::string& name, const std::string& method,
                                 const common::DeviceBuffer<char>& workspace,
                                 const std::function<void()>& queueProduct) {
    const double seconds = sustainedSeconds(warmUp, [&](int count) {
      return common::secondsOnStream(stream, [&] {
        for (int i = 0; i < count; ++i) queueProduct();
      });
    });
    common::poisonOnDevice(c.data(), c.size(), stream);
    // What the timed runs left there is right, and would hide a kernel that reads it too early.
    if (workspace.size() > 0) common::poisonOnDevice(workspace.data(), workspace.size(), stream);
    queueProduct();
    const Accuracy accuracy = measureOnGpu(shape, a.data(), b.data(), c.data(), stream);
    results.push_back({name, method, seconds, accuracy, faultIn<T>(accuracy, shape)});
  };

  for (const std::string& name : names) {
    if (name == "cublas") {
      timeAndVerify(name, name, common::DeviceBuffer<char>(0),
                    cublasProduct(shape, a.data(), b.data(), c.data(), stream));
      continue;
    }
    const gemm::Plan<T> plan = gemm::makePlan<T>(currentGpu(), shape, kernelNamed(name), spareBytes());
    const common::DeviceBuffer<char> workspace(plan.workspaceBytes);
    timeAndVerify(name, methodOf(plan), workspace, [&] {
      check(gemm::multiply(plan, a.data(), b.data(), c.data(), workspace.data(), stream),
            "launching the product");
    });
  }
  return results;
}

template std::string whyUnavailable<float>(const std::string&);
template std::string whyUnavailable<double>(const std::string&);
template void requireRoomOnGpu<float>(gemm::Shape, const std::vector<std::string>&, const char*);
template void requireRoomOnGpu<double>(gemm::Shape, const std::vector<std::string>&, const char*);
template std::vector<Result> runOnGpu(const Inputs<float>&, const std::vector<std::string>&, double);
template std::vector<Result> runOnGpu(const Inputs<double>&, const std::vector<std::string>&, double);
