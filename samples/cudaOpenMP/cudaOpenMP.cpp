// cudaOpenMP: any number of host threads stream an array through any number of GPUs. Try ./cudaOpenMP -help.
#include <omp.h>

#include <algorithm>
#include <cinttypes>
#include <cstdlib>

#include "common/memory.h"
#include "common/options.h"
#include "common/pcie.h"
#include "common/report.h"
#include "common/timer.h"
#include "pipeline.h"
#include "runtime.h"

using common::bytesOf;
using common::Device;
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
  options.size("chunk", &settings.chunk, "elements in one copy (default: grows with -n)", uint64_t{1} << 32);
  options.size("runs", &settings.runs, "timed runs, of which the median is reported", 1000000);
  options.number("seed", &settings.seed, "seed of the input");
  options.flag("compare", &settings.compare, "on a GPU, also time the bare link and the plain way");
  options.flag("corrupt", &settings.corrupt, "spoil one result, to see the verifier reject it");
}

int chooseThreads(const Settings& settings, int gpus) {
  if (settings.threads > 0) return static_cast<int>(settings.threads);
  const char* wish = std::getenv("OMP_NUM_THREADS");
  if (wish == nullptr || *wish == '\0') return kThreadsPerGpu * gpus;
  if (omp_get_max_threads() <= kMostThreads) return omp_get_max_threads();
  throw common::Exit(
      common::kBadUsage,
      common::format("OMP_NUM_THREADS=%s is too many. Set it to %d at most.", wish, kMostThreads));
}

// Small enough that each thread and each GPU gets one, if there are elements enough.
uint64_t chooseChunk(const Settings& settings, int threads, int gpus) {
  const uint64_t wish = settings.chunk > 0 ? settings.chunk : chunkFor(piecesIn(settings.count, gpus));
  return std::max<uint64_t>(1, std::min(wish, settings.count / std::max(threads, gpus)));
}

void requireGpuMemory(const Settings& settings, const std::vector<Device>& gpus, uint64_t chunk) {
  const double plainBytes = bytesOf<uint32_t>(piecesIn(settings.count, gpus.size()));
  for (const Device& gpu : gpus) {
    selectGpu(gpu.index);
    common::requireDeviceMemory(bytesOf<uint32_t>(chunk, Conveyor::kSlots), "-chunk");
    if (settings.compare) common::requireDeviceMemory(plainBytes, "-n, or leave out -compare");
  }
}

void describe(const std::vector<Device>& devices, const std::vector<Share>& shares, int threads,
              Report& report) {
  for (const Device& device : devices) report.say("Running on %s", device.label().c_str());
  std::vector<common::Json> rows;
  for (const Share& share : shares) {
    const Device& device = devices[share.gpu];
    rows.push_back(common::Json().add("thread", share.thread).add("elements", share.count));
    if (device.isGpu()) {
      report.say("CPU thread %d (of %d) uses CUDA device %d", share.thread, threads, device.index);
      rows.back().add("gpu", device.index);
    } else {
      report.say("CPU thread %d (of %d) computes its share itself", share.thread, threads);
    }
  }
  report.add("devices", devices).add("threads", threads).add("shares", rows);
}

// In GB/s, counting the bytes in and the bytes out.
struct Rates {
  double job;
  double links;
};

// Times the links, if any are given, between the runs. The output is poisoned again after the warm-up.
template <typename Way>
Rates measure(const Job& job, uint64_t runs, const std::vector<common::PcieProbe>& links, Way way) {
  way();
  common::poison(job.output.data(), job.count);
  std::vector<double> jobRates(runs);
  std::vector<double> linkRates(runs);
  for (uint64_t run = 0; run < runs; ++run) {
    for (const common::PcieProbe& link : links) linkRates[run] += link.bothWays();
    jobRates[run] = bytesOf<uint32_t>(job.count, 2) / common::secondsOnHost(way) / 1e9;
  }
  return {common::median(jobRates), common::median(linkRates)};
}

std::vector<common::PcieProbe> linksOf(const std::vector<Device>& gpus) {
  std::vector<common::PcieProbe> links;
  for (const Device& gpu : gpus) {
    selectGpu(gpu.index);
    links.emplace_back();
  }
  return links;
}

// From pageable memory. Its answer has to be right too.
double plainRate(const Settings& settings, const std::vector<Device>& gpus) {
  const PlainWay plain(settings.count, gpus);
  const Job job(settings.count, settings.seed, /*pinned=*/false);
  const double rate = measure(job, settings.runs, {}, [&] { plain.run(job); }).job;
  const common::Validator validator = verify(job);
  if (!validator.passed()) throw common::Exit(common::kFailed, "the plain way: " + validator.summary());
  return rate;
}

void describeGain(const Rates& rates, double plain, Report& report) {
  const double percent = 100 * rates.job / rates.links;
  report.say("The link alone, both ways at once: %.1f GB/s, of which we reach %.1f%%", rates.links, percent);
  report.say("The plain way: %.1f GB/s, which we beat %.2f times", plain, rates.job / plain);
  report.add("linkGBps", rates.links).add("percentOfLink", percent);
  report.add("plainGBps", plain).add("gain", rates.job / plain);
}

common::ExitCode run(int argc, char** argv) {
  Settings settings;
  common::Options options("cudaOpenMP",
                          "Host threads stream an array through the GPUs, which add a constant.");
  declare(options, settings);
  options.parse(argc, argv);
  common::requireHostMemory(bytesOf<uint32_t>(settings.count, settings.compare ? 4 : 2), "-n");

  const std::vector<Device> devices = common::findDevices(options.device());
  const bool onGpu = devices[0].isGpu();
  const int gpus = static_cast<int>(devices.size());
  const int threads = chooseThreads(settings, gpus);
  omp_set_num_threads(std::min(omp_get_max_threads(), omp_get_num_procs()));  // For the input and the check.
  const uint64_t chunk = onGpu ? chooseChunk(settings, threads, gpus) : 1;
  const std::vector<Share> shares = divide(settings.count, threads, gpus, chunk);
  if (onGpu) requireGpuMemory(settings, devices, chunk);

  Report report("cudaOpenMP", options.json());
  const std::string runtime = openmpRuntime();
  report.say("OpenMP runtime: %s", runtime.c_str());
  report.add("runtime", runtime);
  describe(devices, shares, threads, report);

  const Job job(settings.count, settings.seed, /*pinned=*/onGpu);
  Rates rates{};
  if (onGpu) {
    Pipeline pipeline(shares, threads, devices, chunk);
    const auto links = linksOf(settings.compare ? devices : std::vector<Device>());
    rates = measure(job, settings.runs, links, [&] { pipeline.run(job); });
  } else {
    rates = measure(job, settings.runs, {}, [&] { runOnCpu(shares, threads, job); });
  }
  report.say("%" PRIu64 " elements in and out at %.1f GB/s", job.count, rates.job);
  report.add("elements", job.count).add("GBps", rates.job);
  if (onGpu && settings.compare) describeGain(rates, plainRate(settings, devices), report);

  if (settings.corrupt) job.output.data()[job.count - 1] ^= 1;
  const common::Validator validator = verify(job);
  report.say("Checked: %s", validator.summary().c_str());
  report.say("Result = %s", validator.passed() ? "PASS" : "FAIL");
  report.add("checked", validator.checked()).add("wrong", validator.wrong());
  return report.finish(validator.passed());
}

}  // namespace

int main(int argc, char** argv) {
  return common::runMain("cudaOpenMP", [&] { return run(argc, argv); });
}
