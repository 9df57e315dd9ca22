#include "setup.h"

#include <algorithm>
#include <cstdlib>

#include "bench.h"
#include "common/memory.h"
#include "common/options.h"

namespace {

constexpr uint64_t kMostValues = uint64_t{1} << 40;

// Under `make test`, a rank that hangs must be named before the test's own time runs out.
uint64_t defaultPatience() {
  const char* limit = std::getenv("TEST_TIMEOUT");
  const uint64_t half = limit == nullptr ? 0 : std::strtoull(limit, nullptr, 10) / 2;
  return half > 0 ? std::min(half, kPatienceSeconds) : kPatienceSeconds;
}

}  // namespace

void readOptions(World& world, int argc, char** argv, Setup& setup) {
  Job& job = setup.job;
  uint64_t perRank = 2560000;
  uint64_t patience = defaultPatience();
  std::string data = "scatter";
  common::Options options("simpleMPI",
                          "Averages the square roots of random values over MPI ranks, and checks it.");
  options.size("n", &perRank, "values for each rank", kMostValues);
  options.number("total", &job.total, "values in all, in place of -n; need not divide evenly", 1,
                 kMostValues);
  options.choice("data", &data, {"scatter", "local"}, "rank 0 makes the values, or each rank its own");
  options.size("batch", &job.batch, "most values that a rank holds at once", kLargestBatch);
  options.size("chunk", &job.chunk, "values in one message, copy and kernel", kLargestBatch);
  options.number("seed", &job.seed, "seed of the values");
  options.size("timeout", &patience, "seconds to wait for another rank");
  options.flag("stage", &setup.stage, "receive into host memory even where MPI takes GPU memory");
  options.flag("bench", &setup.bench, "time the data phase against the plain way");
  options.parse(argc, argv);

  job.ranks = world.size();
  job.scatter = data == "scatter";
  if (job.total == 0) job.total = perRank * job.ranks;
  job.chunk = std::min(job.chunk, job.sliceSize());
  world.setPatience(static_cast<double>(patience));
  setup.request = options.device();
  setup.json = options.json();
}

void openDevice(const World& world, Setup& setup) {
  const Job& job = setup.job;
  const uint64_t batch = job.sliceSize() * job.slicesMadeBy(world.rank());
  // The ranks of a host share its memory. In a scatter each has its slots, and only the root has a batch.
  const uint64_t slots = kSlots * job.chunk;
  const uint64_t onHost = job.scatter ? batch + slots * world.localSize() : batch * world.localSize();
  common::requireHostMemory(common::bytesOf<float>(onHost), "-batch or -chunk");

  // By rank within the host. Where a scheduler shows each rank one GPU, that one is taken.
  setup.device = common::chooseDevice(setup.request, world.localRank());
  if (setup.bench) requireBenchable(world, job, setup.device);
  const bool receives = batch == 0;
  const bool direct = setup.device.isGpu() && receives && !setup.stage && mpiTakesGpuMemory();
  setup.buffers = {batch, job.chunk, direct};
  setup.summer = setup.device.isGpu() ? makeGpuSummer(setup.buffers) : makeCpuSummer(setup.buffers);
}
