// cudaOpenMP: any number of host threads stream an array through any number of GPUs. Try ./cudaOpenMP -help.
#include <omp.h>

#include <algorithm>
#include <cinttypes>
#include <cstdlib>
#include <sstream>

#include "common/memory.h"
#include "common/options.h"
#include "common/pcie.h"
#include "common/report.h"
#include "common/timer.h"
#include "pipeline.h"
#include "runtime.h"

using common::bytesOf;
using common::Device;
using common::PcieProbe;
using common::Report;
using common::selectGpu;

namespace {

constexpr int kMostThreads = 1024;
constexpr int kThreadsPerGpu = 4;

struct Settings {
  uint64_t count = uint64_t{1} << 24;
  uint64_t threads = 0;
  uint64_t chunk = 0;
  uint64_t runs = 5;
  uint64_t seed = 1;
  bool compare = false;
  bool corrupt = false;
};

void declare(common::Options& options, Settings& settings) {
  options.size("n", &settings.count, "32-bit elements in the array");
  options.size("threads", &settings.threads, "host threads (default OMP_NUM_THREADS, or 4 a GPU)",
               kMostThreads);
  options.size("chunk", &settings.chunk, "most elements in one copy (default: grows with -n)",
               uint64_t{1} << 32);
  options.size("runs", &settings.runs, "timed runs, of which the median is reported", 1000000);
  options.number("seed", &settings.seed, "seed of the input");
  options.flag("compare", &settings.compare, "on a GPU, also time the bare link and the plain way");
  options.flag("corrupt", &settings.corrupt, "spoil one result, to see the verifier reject it");
}

// OMP_NUM_THREADS is read here, because a runtime makes what it likes of a bad value. It may be a list.
int chooseThreads(const Settings& settings, int gpus) {
  if (settings.threads > 0) return static_cast<int>(settings.threads);
  const char* wish = std::getenv("OMP_NUM_THREADS");
  if (wish == nullptr || *wish == '\0') return kThreadsPerGpu * gpus;
  std::istringstream list(wish);
  int threads = 0;
  char next = ',';
  list >> threads >> next;
  if (threads >= 1 && threads <= kMostThreads && next == ',') return threads;
  throw common::Exit(
      common::kBadUsage,
      common::format("bad OMP_NUM_THREADS=%s: set it to a number from 1 to %d.", wish, kMostThreads));
}

// Small enough that each thread and each GPU gets one, if there are elements enough.
uint64_t chooseChunk(const Settings& settings, int threads, int gpus) {
  const uint64_t wish = settings.chunk > 0 ? settings.chunk : chunkFor(piecesIn(settings.count, gpus));
  return std::max<uint64_t>(1, std::min(wish, settings.count / std::max(threads, gpus)));
}

// What -compare and the GPUs need, beyond the job's own two arrays.
void requireMemory(const Settings& settings, const std::vector<Device>& gpus, uint64_t chunk) {
  const char* const cure = "-n, or leave out -compare";
  const double slots = bytesOf<uint32_t>(chunk, Conveyor::kSlots);
  const double share = bytesOf<uint32_t>(piecesIn(settings.count, gpus.size()));
  const double probes = PcieProbe::kBytesHeld * static_cast<double>(gpus.size());
  if (settings.compare) common::requireHostMemory(bytesOf<uint32_t>(settings.count, 2) + probes, cure);
  for (const Device& gpu : gpus) {
    selectGpu(gpu.index);
    common::requireDeviceMemory(slots, "-chunk");
    if (settings.compare) common::requireDeviceMemory(std::max(slots + PcieProbe::kBytesHeld, share), cure);
  }
}

void describe(const std::vector<Device>& devices, const Division& division, Report& report) {
  const std::string runtime = openmpRuntime();
  const int threads = division.threads;
  report.say("OpenMP runtime: %s", runtime.c_str());
  for (const Device& device : devices) report.say("Running on %s", device.label().c_str());
  std::vector<common::Json> rows;
  for (const Share& share : division.shares) {
    const Device& device = devices[share.gpu];
    rows.push_back(common::Json().add("thread", share.thread).add("elements", share.count));
    if (device.isGpu()) {
      report.say("CPU thread %d (of %d) uses CUDA device %d", share.thread, threads, device.index);
      rows.back().add("gpu", device.index);
    } else {
      report.say("CPU thread %d (of %d) computes its share itself", share.thread, threads);
    }
  }
  report.add("runtime", runtime).add("devices", devices).add("threads", threads).add("shares", rows);
  if (!devices[0].isGpu()) return;
  report.say("Each copy moves up to %" PRIu64 " elements", division.chunk);
  report.add("chunk", division.chunk);
}

// Rates are in GB/s, counting the bytes in and the bytes out.
struct Trial {
  double rate;
  double linkRate;
  common::Validator validator;
};

// Warms up, times the runs with the links (if any) between them, and checks what the last run left.
template <typename Way>
Trial measure(const Settings& settings, const Job& job, const std::vector<PcieProbe>& links, Way way) {
  way();
  std::vector<double> rates(settings.runs);
  std::vector<double> linkRates(settings.runs);
  for (uint64_t run = 0; run < settings.runs; ++run) {
    if (run + 1 == settings.runs) common::poison(job.output.data(), job.count);
    if (!links.empty()) linkRates[run] = PcieProbe::bothWays(links);
    rates[run] = bytesOf<uint32_t>(job.count, 2) / common::secondsOnHost(way) / 1e9;
  }
  if (settings.corrupt) job.output.data()[job.count - 1] ^= 1;
  const common::Validator validator = verify(job);
  return {common::median(rates), common::median(linkRates), validator};
}

Trial tryPipeline(const Settings& settings, const std::vector<Device>& gpus, const Division& division) {
  const Job job(settings.count, settings.seed, /*pinned=*/true);
  Pipeline pipeline(division, gpus);
  std::vector<PcieProbe> links;
  for (const Device& gpu : gpus) {
    selectGpu(gpu.index);
    if (settings.compare) links.emplace_back();
  }
  return measure(settings, job, links, [&] { pipeline.run(job); });
}

Trial tryPlainWay(const Settings& settings, const std::vector<Device>& gpus) {
  const Job job(settings.count, settings.seed, /*pinned=*/false);
  const PlainWay plain(settings.count, gpus);
  return measure(settings, job, {}, [&] { plain.run(job); });
}

Trial tryCpu(const Settings& settings, const Division& division) {
  const Job job(settings.count, settings.seed, /*pinned=*/false);
  return measure(settings, job, {}, [&] { runOnCpu(division, job); });
}

void describeGain(const Trial& ours, const Trial& plain, Report& report) {
  if (!plain.validator.passed()) {
    throw common::Exit(common::kFailed, "the plain way: " + plain.validator.summary());
  }
  const double percent = 100 * ours.rate / ours.linkRate;
  const double gain = ours.rate / plain.rate;
  report.say("The link alone, both ways at once: %.1f GB/s, of which we reach %.1f%%", ours.linkRate,
             percent);
  report.say("The plain way: %.1f GB/s, which we beat %.2f times", plain.rate, gain);
  report.add("linkGBps", ours.linkRate).add("percentOfLink", percent);
  report.add("plainGBps", plain.rate).add("gain", gain);
}

common::ExitCode run(int argc, char** argv) {
  Settings settings;
  common::Options options("cudaOpenMP",
                          "Host threads stream an array through the GPUs, which add a constant.");
  declare(options, settings);
  options.parse(argc, argv);
  common::requireHostMemory(bytesOf<uint32_t>(settings.count, 2), "-n");

  const std::vector<Device> devices = common::findDevices(options.device());
  const bool onGpu = devices[0].isGpu();
  const int gpus = static_cast<int>(devices.size());
  const int threads = chooseThreads(settings, gpus);
  omp_set_num_threads(std::min(threads, omp_get_num_procs()));  // For the input and the check.
  const Division division(settings.count, threads, gpus, onGpu ? chooseChunk(settings, threads, gpus) : 1);
  if (onGpu) requireMemory(settings, devices, division.chunk);

  Report report("cudaOpenMP", options.json());
  describe(devices, division, report);

  const Trial trial = onGpu ? tryPipeline(settings, devices, division) : tryCpu(settings, division);
  const bool passed = trial.validator.passed();
  report.say("%" PRIu64 " elements in and out at %.1f GB/s", settings.count, trial.rate);
  report.add("elements", settings.count).add("GBps", trial.rate);
  if (passed && onGpu && settings.compare) describeGain(trial, tryPlainWay(settings, devices), report);

  report.say("Checked: %s", trial.validator.summary().c_str());
  report.say("Result = %s", passed ? "PASS" : "FAIL");
  report.add("checked", trial.validator.checked()).add("wrong", trial.validator.wrong());
  return report.finish(passed);
}

}  // namespace

int main(int argc, char** argv) {
  return common::runMain("cudaOpenMP", [&] { return run(argc, argv); });
}
