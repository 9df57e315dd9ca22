// matrixMul: multiplies two random matrices, times it, and checks every element of the result.
//
//   ./matrixMul                                         the fastest kernel, at NVIDIA's default size
//   ./matrixMul -kernel=all -hA=4096 -wA=4096 -wB=4096  the whole ladder, as a table
#include <algorithm>
#include <cinttypes>

#include "common/memory.h"
#include "common/options.h"
#include "common/report.h"
#include "contest.h"
#include "scoreboard.h"

namespace {

using common::Exit;

constexpr const char* kSizeOptions = "-hA, -wA or -wB";
constexpr int64_t kLongestRandomSide = 8192;
constexpr uint64_t kDefaultDepth = 320;

struct Settings {
  uint64_t hA = 320;
  uint64_t wA = 0;  // These two are one side, K. Each is 0 until it is given.
  uint64_t hB = 0;
  uint64_t wB = 640;
  std::string kernel = "auto";
  std::string type = "float";
  std::string data = "signed";
  bool compare = false;
  uint64_t shapes = 0;
  uint64_t seed = 1;
  uint64_t warmUpMilliseconds = 50;
};

void declare(common::Options& options, Settings& settings) {
  std::vector<std::string> kernels = kernelNames();
  kernels.emplace_back("all");
  options.size("hA", &settings.hA, "height of A", INT64_MAX);
  options.number("wA", &settings.wA, "width of A (default: -hB, or 320)", 1, INT64_MAX);
  options.number("hB", &settings.hB, "height of B (default: -wA)", 1, INT64_MAX);
  options.size("wB", &settings.wB, "width of B", INT64_MAX);
  options.choice("kernel", &settings.kernel, kernels,
                 "the GPU kernel; auto takes the fastest, all prints a table");
  options.choice("type", &settings.type, {"float", "double"}, "the type of the elements");
  options.choice("data", &settings.data, dataKinds(), "the kind of random input");
  options.flag("compare", &settings.compare, "run cuBLAS too, and print a table");
  options.number("shapes", &settings.shapes,
                 "run this many random shapes with sides up to 8192, instead of one size", 1, 10000);
  options.number("seed", &settings.seed, "the seed of the inputs and of -shapes");
  options.number("warmup", &settings.warmUpMilliseconds, "milliseconds of load before each timing", 0, 60000);
}

std::vector<gemm::Shape> shapesOf(const Settings& settings) {
  if (settings.wA != 0 && settings.hB != 0 && settings.wA != settings.hB) {
    throw Exit(common::kBadUsage,
               common::format("the width of A (-wA=%" PRIu64 ") must equal the height of B (-hB=%" PRIu64
                              "). Give one of them, and the other follows.",
                              settings.wA, settings.hB));
  }
  std::vector<gemm::Shape> shapes(settings.shapes);
  for (uint64_t i = 0; i < settings.shapes; ++i) {
    shapes[i] = randomShape(settings.seed, i, kLongestRandomSide);
  }
  if (shapes.empty()) {
    const uint64_t k = std::max(settings.wA, settings.hB);
    shapes.push_back({static_cast<int64_t>(settings.hA), static_cast<int64_t>(settings.wB),
                      static_cast<int64_t>(k == 0 ? kDefaultDepth : k)});
  }
  return shapes;
}

// A kernel that was asked for by name needs a GPU: the CPU never runs in its place.
common::Device deviceFor(const std::string& kernel, const common::DeviceRequest& request) {
  const bool byName = kernel != "auto" && kernel != "all";
  if (byName && request.kind == common::DeviceRequest::kCpu) {
    throw Exit(common::kBadUsage, "-kernel=" + kernel + " runs on a GPU. Leave out -kernel or -device=cpu.");
  }
  common::Device device = common::chooseDevice(request);
  if (byName && !device.isGpu()) {
    throw Exit(common::kSkipped, "-kernel=" + kernel + " needs a GPU: " + device.whyCpu);
  }
  return device;
}

// A kernel that was asked for by name has to be there. Of the others, the report says what is missing.
template <typename T>
std::vector<std::string> kernelsToRun(const Settings& settings, const common::Report& report) {
  std::vector<std::string> names;
  for (const std::string& name : kernelNames()) {
    const bool byName = name == settings.kernel;
    const bool wanted = byName || settings.kernel == "all" || (name == "cublas" && settings.compare);
    if (!wanted) continue;
    const std::string why = whyUnavailable<T>(name);
    if (why.empty()) {
      names.push_back(name);
    } else if (byName) {
      throw Exit(common::kSkipped, common::format("-kernel=%s cannot run: %s", name.c_str(), why.c_str()));
    } else {
      report.say("Leaving out %s: %s", name.c_str(), why.c_str());
    }
  }
  return names;
}

template <typename T>
common::ExitCode multiplyAndCheck(const common::Options& options, const Settings& settings) {
  const std::vector<gemm::Shape> shapes = shapesOf(settings);
  for (const gemm::Shape& shape : shapes) common::requireHostMemory(bytesOfMatrices<T>(shape), kSizeOptions);
  const common::Device device = deviceFor(settings.kernel, options.device());

  common::Report report("matrixMul", options.json());
  report.add("device", device)
      .add("type", settings.type)
      .add("data", settings.data)
      .add("seed", settings.seed);
  report.say("[Matrix Multiply Using CUDA] - Starting...");
  report.say("Running on %s", device.label().c_str());
  std::vector<std::string> kernels;
  if (device.isGpu()) {
    kernels = kernelsToRun<T>(settings, report);
    for (const gemm::Shape& shape : shapes) requireRoomOnGpu<T>(shape, kernels, kSizeOptions);
  }
  if (settings.shapes == 0) {
    report.say("MatrixA(%" PRId64 ",%" PRId64 "), MatrixB(%" PRId64 ",%" PRId64 ")", shapes[0].k, shapes[0].m,
               shapes[0].n, shapes[0].k);
  }

  const bool asTable = settings.kernel == "all" || settings.compare || settings.shapes > 0;
  Scoreboard scoreboard(report, asTable);
  const double warmUp = static_cast<double>(settings.warmUpMilliseconds) / 1e3;
  for (const gemm::Shape& shape : shapes) {
    const Inputs<T> inputs(shape, settings.data, settings.seed);
    scoreboard.add(shape, device.isGpu() ? runOnGpu(inputs, kernels, warmUp) : runOnCpu(inputs, warmUp));
  }
  return scoreboard.finish();
}

}  // namespace

int main(int argc, char** argv) {
  return common::runMain("matrixMul", [&] {
    Settings settings;
    common::Options options("matrixMul",
                            "Multiplies two random matrices, times it, and checks every element.");
    declare(options, settings);
    options.parse(argc, argv);
    return settings.type == "float" ? multiplyAndCheck<float>(options, settings)
                                    : multiplyAndCheck<double>(options, settings);
  });
}
