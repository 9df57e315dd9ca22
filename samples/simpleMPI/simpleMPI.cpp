// simpleMPI: rank 0 scatters random values, each rank sums their square roots on its own GPU, and the sums
// are reduced to an average. Every rank's answer is checked, so it also serves to test a cluster.
//
//   make run NP=4          or          mpiexec -n 4 ./simpleMPI -help
#include <array>
#include <cinttypes>
#include <set>
#include <thread>

#include "bench.h"
#include "common/memory.h"
#include "ranks.h"
#include "rounds.h"
#include "setup.h"

namespace {

// When not every rank could start, the root says why, once. It is a skip only if every rank skipped.
common::ExitCode declineTogether(const World& world, const common::Outcome& mine) {
  std::array<char, 512> text{};
  mine.message.copy(text.data(), text.size() - 1);
  std::vector<std::string> messages;
  for (const auto& each : world.gather(text)) messages.emplace_back(each.data());

  const double highest = world.reduce(mine.code, MPI_MAX);
  const bool alike = world.reduce(mine.code, MPI_MIN) == highest;
  const common::ExitCode code = alike ? mine.code : common::kFailed;
  if (world.isRoot()) {
    const bool help = code == common::kPassed;
    common::conclude("simpleMPI", {code, help ? mine.message : mergeMessages(messages, world.hosts())});
  }
  const bool started = mine.message.empty();
  return started ? common::kPassed : code;  // So the launcher names only the ranks at fault.
}

RankResult describe(const World& world, const Setup& setup, const Tally& tally) {
  RankResult result{};
  setup.device.name.copy(result.device, sizeof result.device - 1);
  setup.device.busId.copy(result.busId, sizeof result.busId - 1);
  result.direct = setup.buffers.mpiUsesGpu;
  result.crowded = static_cast<unsigned>(world.localSize()) > std::thread::hardware_concurrency();
  result.values = setup.job.share(world.rank()).count;
  result.busySeconds = setup.summer->busySeconds();
  result.validator = tally.validator;
  return result;
}

void sayJob(const World& world, const Setup& setup, const common::Report& report) {
  const size_t hosts = std::set<std::string>(world.hosts().begin(), world.hosts().end()).size();
  report.say("Running on %d nodes", world.size());  // NVIDIA's sample calls its ranks nodes.
  report.say("%" PRIu64 " values, %s, on %zu host%s. Rank 0 uses %s", setup.job.total,
             setup.job.scatter ? "scattered by rank 0" : "made where they are used", hosts,
             hosts == 1 ? "" : "s", setup.device.label().c_str());
}

void reportAverage(const Setup& setup, double average, double seconds, common::Report& report) {
  const double speed = common::bytesOf<float>(setup.job.total) / seconds / 1e9;
  report.say("Data phase: %.2f ms, %.1f GB/s in all", seconds * 1e3, speed);
  report.say("Average of square roots is: %.6f", average);
  report.add("device", setup.device)
      .add("values", setup.job.total)
      .add("seconds", seconds)
      .add("average", average);
}

common::ExitCode run(const World& world, const Setup& setup) {
  const Job& job = setup.job;
  common::Report report("simpleMPI", setup.json);
  if (world.isRoot()) sayJob(world, setup, report);

  const Tally tally = runRounds(world, job, *setup.summer);
  const double average = world.reduce(tally.sum, MPI_SUM) / static_cast<double>(job.total);
  const std::vector<RankResult> ranks = world.gather(describe(world, setup, tally));
  if (world.isRoot()) {
    reportRanks(ranks, world.hosts(), report);
    reportAverage(setup, average, tally.seconds, report);
  }

  bool right = tally.validator.passed();
  if (setup.bench) right = benchmark(world, job, *setup.summer, tally.sum, report) && right;
  const bool allRight = world.onEveryRank(right);
  if (world.isRoot()) {
    report.say(allRight ? "PASSED" : "FAILED");
    report.finish(allRight);
  }
  // Only the ranks at fault fail. That fails the job, and the launcher then names them.
  return right ? common::kPassed : common::kFailed;
}

}  // namespace

int main(int argc, char** argv) {
  World world(&argc, &argv);
  Setup setup;
  const common::Outcome start = common::attempt([&] {
    world.requireOneWorld();
    readOptions(world, argc, argv, setup);
    openDevice(world, setup);
    return common::kPassed;
  });

  const common::Outcome end = common::attempt([&] {
    const bool allStarted = world.onEveryRank(setup.summer != nullptr);
    return allStarted ? run(world, setup) : declineTogether(world, start);
  });
  if (!end.message.empty()) world.abort(end.message);  // It threw, and other ranks may be waiting for it.
  return common::conclude("simpleMPI", end);
}
