// thrust-with-icc: sorts keys, drops the repeats and adds up the rest, in a program whose host code Intel's
// compiler builds. This file knows the sorter only through the C functions of sorter.h. Try -help.
#include <cerrno>
#include <cinttypes>
#include <cmath>
#include <memory>
#include <string>

#include "boundary.h"
#include "common/memory.h"
#include "common/options.h"
#include "common/report.h"
#include "common/timer.h"
#include "compiler.h"
#include "keys.h"

using common::HostBuffer;
using common::Report;
using common::secondsOnHost;

namespace {

struct Settings {
  uint64_t count = uint64_t{1} << 20;
  uint64_t runs = 5;
  uint64_t seed = 1;
  bool compare = false;
  bool intel = false;
  bool corrupt = false;
  bool exhaust = false;
};

void declare(common::Options& options, Settings& settings) {
  options.size("n", &settings.count, "32-bit keys", INT32_MAX);  // Older Thrusts count in an int.
  options.size("runs", &settings.runs, "timed calls, of which the median is reported", 1000000);
  options.number("seed", &settings.seed, "seed of the keys");
  options.flag("compare", &settings.compare, "on a GPU, also time plain Thrust");
  options.flag("intel", &settings.intel, "skip unless Intel's compiler built the program");
  options.flag("corrupt", &settings.corrupt, "spoil one result, to see the verifier reject it");
  options.flag("exhaust", &settings.exhaust,
               "ask for too much GPU memory, to see an error cross the C boundary");
}

using OwnedSorter = std::unique_ptr<Sorter, void (*)(Sorter*)>;

OwnedSorter makeSorter(SorterMethod method, uint64_t capacity) {
  Sorter* sorter = nullptr;
  throwIfFailed(sorterCreate(method, capacity, &sorter));
  return {sorter, sorterDestroy};
}

// Everything that one method keeps from call to call.
struct Workspace {
  Workspace(SorterMethod method, uint64_t count)
      : sorter(makeSorter(method, count)),
        keys(count, method == kSorterGpu),
        sorted(count, method == kSorterGpu) {}

  OwnedSorter sorter;
  HostBuffer<uint32_t> keys;
  HostBuffer<uint32_t> sorted;
};

struct Trial {
  SorterTotals totals;
  double seconds;      // A call, host to host.
  double onceSeconds;  // Allocating and pinning, and what the first call takes beyond a later one.
  std::string fault;   // Empty when the answer is right.
};

Trial tryMethod(SorterMethod method, const Settings& settings, const std::vector<uint32_t>& keys,
                const Reference& reference) {
  Trial trial{};
  std::unique_ptr<Workspace> space;
  const double setUp = secondsOnHost([&] { space.reset(new Workspace(method, keys.size())); });
  std::copy(keys.begin(), keys.end(), space->keys.data());
  uint32_t* sorted = space->sorted.data();

  const auto call = [&] {
    throwIfFailed(sorterRun(space->sorter.get(), space->keys.data(), keys.size(), sorted, &trial.totals));
  };
  const double first = secondsOnHost(call);
  uint64_t left = settings.runs;
  trial.seconds = common::medianOf(settings.runs, [&] {
    if (--left == 0) {  // The last call is the one that is checked.
      common::poison(sorted, keys.size());
      common::poison(&trial.totals, 1);
    }
    return secondsOnHost(call);
  });
  trial.onceSeconds = setUp + std::fmax(first - trial.seconds, 0);

  if (settings.corrupt) sorted[0] ^= 1;
  trial.fault = reference.faultIn(sorted, trial.totals);
  return trial;
}

void describeBuild(bool needIntel, Report& report) {
  const std::string compiler = thisCompiler();
  const bool byIntel = compiler.compare(0, 5, "Intel") == 0;
  if (needIntel && !byIntel) {
    throw common::Exit(common::kSkipped, "no Intel compiler (icpx or icc) was found, so " + compiler +
                                             " built this. Put one on PATH, or name it: make INTEL_CXX=FILE");
  }
  report.say("main built by:    %s%s", compiler.c_str(), byIntel ? "" : " (no Intel compiler was found)");
  report.say("sorter built by:  %s", sorterHostCompiler());
  report.say("kernels built by: %s", sorterKernelCompiler());
  report.add("compilers", common::Json()
                              .add("main", compiler)
                              .add("sorter", sorterHostCompiler())
                              .add("kernels", sorterKernelCompiler()));
}

void describeGain(const Trial& ours, const Trial& plain, Report& report) {
  const double gain = std::floor(100 * plain.seconds / ours.seconds) / 100;  // Never rounded in our favour.
  report.say("Plain Thrust: %.3f ms a call, which we beat %.2f times", 1e3 * plain.seconds, gain);
  report.add("plainMs", 1e3 * plain.seconds).add("gain", gain);
  if (plain.seconds <= ours.seconds) return;
  const double calls = std::ceil(ours.onceSeconds / (plain.seconds - ours.seconds));
  report.say("The one-time cost is repaid after %.0f calls", calls);
  report.add("callsToRepay", calls);
}

common::ExitCode run(int argc, char** argv) {
  Settings settings;
  common::Options options(program_invocation_short_name,
                          "Sorts keys, drops the repeats and adds up the rest.");
  declare(options, settings);
  options.parse(argc, argv);
  // The keys, the reference, a workspace's two arrays, and the scratch of Thrust's host back end.
  common::requireHostMemory(common::bytesOf<uint32_t>(settings.count, 5), "-n");
  if (settings.compare) makeSorter(kSorterPlain, 0);  // So that a sorter without it refuses at once.

  Report report(program_invocation_short_name, options.json());
  describeBuild(settings.intel, report);
  const common::Device device = common::chooseDevice(options.device());
  report.say("Running on %s", device.label().c_str());
  if (device.isGpu()) common::requireDeviceMemory(sorterDeviceBytes(settings.count), "-n");
  if (settings.exhaust) makeSorter(kSorterGpu, uint64_t{1} << 48);

  std::vector<uint32_t> keys(settings.count);
  makeKeys(settings.seed, keys.data(), keys.size());
  const Reference reference(keys.data(), keys.size());

  const Trial trial = tryMethod(device.isGpu() ? kSorterGpu : kSorterCpu, settings, keys, reference);
  report.say("%zu keys, %" PRIu64 " distinct, with sum %" PRIu64, keys.size(), trial.totals.distinct,
             trial.totals.sum);
  report.say("%.3f ms a call, host to host, after a one-time cost of %.1f ms", 1e3 * trial.seconds,
             1e3 * trial.onceSeconds);
  report.add("device", device).add("keys", keys.size());
  report.add("distinct", trial.totals.distinct).add("sum", trial.totals.sum);
  report.add("ms", 1e3 * trial.seconds).add("oneTimeMs", 1e3 * trial.onceSeconds);

  const bool passed = trial.fault.empty();
  if (passed && settings.compare && device.isGpu()) {
    const Trial plain = tryMethod(kSorterPlain, settings, keys, reference);
    if (!plain.fault.empty()) throw common::Exit(common::kFailed, "plain Thrust: " + plain.fault);
    describeGain(trial, plain, report);
  }

  report.say("Checked against the standard library: %s", passed ? "the same" : trial.fault.c_str());
  report.say("Result = %s", passed ? "PASS" : "FAIL");
  if (!passed) report.add("fault", trial.fault);
  return report.finish(passed);
}

}  // namespace

int main(int argc, char** argv) {
  return common::runMain(program_invocation_short_name, [&] { return run(argc, argv); });
}
