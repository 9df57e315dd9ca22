// gemm-check: holds gemm/ to the promises in gemm.h, on a GPU. Every kernel runs with every tile size, sliced
// and not, on awkward shapes, on each kind of data, misaligned, with a dirty workspace, in a CUDA graph.
#include <algorithm>
#include <cinttypes>
#include <cstring>
#include <memory>

#include "common/options.h"
#include "common/report.h"
#include "common/resources.h"
#include "common/verify.h"
#include "contest.h"
#include "gemm/kernels.h"

namespace {

using common::check;
using gemm::Kernel;

// An array between two margins of NaN. Reading a margin spoils the result, and writing one shows afterwards.
template <typename T>
class Fenced {
 public:
  Fenced(size_t size, size_t misalignment, cudaStream_t stream)
      : size_(size), start_(kMargin + misalignment), buffer_(start_ + size + kMargin), stream_(stream) {
    common::poisonOnDevice(buffer_.data(), buffer_.size(), stream);
  }

  T* data() const { return buffer_.data() + start_; }

  bool marginsIntact() const {
    std::vector<T> margins(2 * kMargin);
    common::copyAsync(margins.data(), data() - kMargin, kMargin, stream_);
    common::copyAsync(margins.data() + kMargin, data() + size_, kMargin, stream_);
    check(cudaStreamSynchronize(stream_), "work on the GPU");
    std::vector<T> untouched(margins.size());
    common::poison(untouched.data(), untouched.size());
    return std::memcmp(margins.data(), untouched.data(), margins.size() * sizeof(T)) == 0;
  }

 private:
  static constexpr size_t kMargin = 4096;
  size_t size_, start_;
  common::DeviceBuffer<T> buffer_;
  cudaStream_t stream_;
};

// Capturing fails if the work allocates, waits, or strays to another stream.
template <typename Work>
void runAsGraph(cudaStream_t stream, Work work) {
#if CUDART_VERSION >= 11040
  cudaGraph_t graph = nullptr;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), "starting a capture");
  work();
  check(cudaStreamEndCapture(stream, &graph), "capturing the product");
  const std::shared_ptr<CUgraph_st> graphOwner(graph, cudaGraphDestroy);
  cudaGraphExec_t executable = nullptr;
  check(cudaGraphInstantiateWithFlags(&executable, graph, 0), "instantiating the graph");
  const std::shared_ptr<CUgraphExec_st> executableOwner(executable, cudaGraphExecDestroy);
  check(cudaGraphLaunch(executable, stream), "launching the graph");
#else
  work();
#endif
  check(cudaStreamSynchronize(stream), "work on the GPU");
}

template <typename T>
std::vector<gemm::Plan<T>> everyPlan(const gemm::Gpu& gpu, gemm::Shape shape) {
  std::vector<gemm::Plan<T>> plans = {gemm::makePlan<T>(gpu, shape)};
  for (int number = 0; number < static_cast<int>(Kernel::kAuto); ++number) {
    const auto kernel = static_cast<Kernel>(number);
    if (!gemm::canRun<T>(gpu, kernel)) continue;
    if (gemm::makePlan<T>(gpu, shape, kernel).kernel != kernel) continue;  // Without wgmma, tensor is mma.
    for (int tile = 0; tile < gemm::tileCount<T>(kernel); ++tile) {
      for (const int slices : {1, 3}) plans.push_back(gemm::planWith<T>(gpu, shape, kernel, tile, slices));
    }
  }
  return plans;
}

struct Tally {
  uint64_t products = 0;
  std::vector<std::string> faults;
};

template <typename T>
void checkEveryPlan(const gemm::Gpu& gpu, gemm::Shape shape, const std::string& kind, size_t misalignment,
                    Tally& tally) {
  const Inputs<T> inputs(shape, kind, 1);
  const common::Stream stream;
  const Fenced<T> a(inputs.a.size(), misalignment, stream);
  const Fenced<T> b(inputs.b.size(), misalignment, stream);
  common::copyAsync(a.data(), inputs.a.data(), inputs.a.size(), stream);
  common::copyAsync(b.data(), inputs.b.data(), inputs.b.size(), stream);

  for (const gemm::Plan<T>& plan : everyPlan<T>(gpu, shape)) {
    const Fenced<T> c(shape.m * shape.n, misalignment, stream);
    const Fenced<char> workspace(plan.workspaceBytes, 0, stream);
    runAsGraph(stream, [&] {
      check(gemm::multiply(plan, a.data(), b.data(), c.data(), workspace.data(), stream),
            "launching the product");
    });
    std::string fault = faultIn<T>(measureOnGpu(shape, a.data(), b.data(), c.data(), stream), shape);
    if (!c.marginsIntact() || !workspace.marginsIntact()) fault = "it wrote outside C or the workspace";
    ++tally.products;
    if (fault.empty()) continue;
    tally.faults.push_back(common::format(
        "%s, tile %d, %d slices, on %" PRId64 "x%" PRId64 "x%" PRId64 " %s %s, misaligned by %zu: %s",
        nameOf(plan.kernel).c_str(), plan.tile, plan.slices, shape.m, shape.n, shape.k, kind.c_str(),
        sizeof(T) == sizeof(float) ? "floats" : "doubles", misalignment, fault.c_str()));
  }
}

Tally checkEveryCase(const gemm::Gpu& gpu, bool quick) {
  Tally tally;
  // Whole tiles and partial ones, rows that can be aligned, and enough of K to go round every ring.
  const gemm::Shape ragged = quick ? gemm::Shape{20, 68, 324} : gemm::Shape{132, 260, 516};
  for (const size_t misalignment : {0, 1}) {
    checkEveryPlan<float>(gpu, ragged, misalignment == 0 ? "wide" : "special", misalignment, tally);
    checkEveryPlan<double>(gpu, ragged, "signed", misalignment, tally);
  }
  if (quick) return tally;

  for (const std::string& kind : dataKinds()) checkEveryPlan<float>(gpu, {259, 131, 1001}, kind, 3, tally);
  // One element, one row, one column, a K that has to be sliced, and more tiles than multiprocessors.
  const gemm::Shape extremes[] = {{1, 1, 1}, {1, 777, 65}, {777, 1, 63}, {3, 5, 40000}, {2300, 2200, 200}};
  for (const gemm::Shape shape : extremes) {
    checkEveryPlan<float>(gpu, shape, "normal", 0, tally);
    checkEveryPlan<double>(gpu, shape, "special", 0, tally);
  }
  return tally;
}

common::ExitCode checkAll(int argc, char** argv) {
  bool quick = false;
  common::Options options("gemm-check", "Checks every kernel of matrixMul on awkward shapes and data.");
  options.flag("quick", &quick, "one small shape only, as suits compute-sanitizer");
  options.parse(argc, argv);
  const common::Device device = common::chooseDevice(options.device());
  if (!device.isGpu()) {
    throw common::Exit(common::kSkipped, "only GPU kernels are checked here: " + device.whyCpu);
  }
  gemm::Gpu gpu;
  check(gemm::describeGpu(&gpu), "loading the kernels");

  const Tally tally = checkEveryCase(gpu, quick);

  common::Report report("gemm-check", options.json());
  report.add("device", device).add("products", tally.products).add("faults", tally.faults);
  const auto mention = [&](bool ran, const char* kernel) {
    if (!ran) report.say("Not checked: %s, which this build cannot run on this GPU", kernel);
  };
  mention(gpu.mma, "mma for floats");
  mention(gpu.wgmma, "wgmma");
  mention(gpu.doubleMma, "mma for doubles");
  for (const std::string& fault : tally.faults) report.say("Wrong: %s", fault.c_str());
  report.say("%" PRIu64 " products on %s: Result = %s", tally.products, device.label().c_str(),
             tally.faults.empty() ? "PASS" : "FAIL");
  return report.finish(tally.faults.empty());
}

}  // namespace

int main(int argc, char** argv) {
  return common::runMain("gemm-check", [&] { return checkAll(argc, argv); });
}
