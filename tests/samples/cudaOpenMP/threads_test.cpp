// The division of work, errors in a parallel region, and the verifier.
#include <set>

#include "samples/cudaOpenMP/job.h"
#include "samples/cudaOpenMP/shares.h"
#include "samples/cudaOpenMP/team.h"
#include "tests/common/expect-exit.h"

namespace {

void expectFair(uint64_t count, int threads, int gpus, uint64_t chunk = 1) {
  SCOPED_TRACE(testing::Message() << count << " elements, " << threads << " threads, " << gpus
                                  << " GPUs, chunks of " << chunk);
  uint64_t end = 0;
  std::set<int> busyThreads;
  std::vector<uint64_t> load(gpus);
  for (const Share& share : Division(count, threads, gpus, chunk).shares) {
    ASSERT_TRUE(share.begin % chunk == 0 || share.count == 0);
    ASSERT_EQ(share.begin, end);
    ASSERT_LT(share.thread, threads);
    end += share.count;
    busyThreads.insert(share.thread);
    load.at(share.gpu) += share.count;
  }
  EXPECT_EQ(end, count);
  EXPECT_EQ(busyThreads.size(), static_cast<size_t>(threads));
  const auto range = std::minmax_element(load.begin(), load.end());
  EXPECT_LE(piecesIn(*range.second, chunk) - piecesIn(*range.first, chunk), 1U);
}

TEST(Shares, CoverTheArrayOnceUseEveryThreadAndLoadOneToEightGpusEqually) {
  for (int gpus = 1; gpus <= 8; ++gpus) {
    for (int threads = 1; threads <= 33; ++threads) {
      for (const uint64_t count : {uint64_t{1}, uint64_t{7}, uint64_t{1000003}, uint64_t{UINT64_MAX}}) {
        expectFair(count, threads, gpus);
      }
    }
  }
}

TEST(Shares, AreWholeChunksButForTheLastAndLoadTheGpusWithinAChunk) {
  for (uint64_t trial = 0; trial < 2000; ++trial) {
    const uint64_t count = 1 + common::randomBits(1, trial) % (uint64_t{1} << (trial % 40));
    const int threads = static_cast<int>(1 + common::randomBits(2, trial) % 33);
    const int gpus = static_cast<int>(1 + common::randomBits(3, trial) % 8);
    expectFair(count, threads, gpus, chunkFor(piecesIn(count, gpus)));
    expectFair(count, threads, gpus, 1 + common::randomBits(4, trial) % count);
  }
}

TEST(Shares, ThreadsOfOneGpuGetEqualParts) {
  const std::vector<Share> shares = Division(101, 3, 2).shares;
  ASSERT_EQ(shares.size(), 3U);
  EXPECT_EQ(shares[0].count, 26U);
  EXPECT_EQ(shares[1].count, 50U);
  EXPECT_EQ(shares[2].count, 25U);
}

TEST(Team, AnErrorInOneThreadComesOutAndTheOthersFinish) {
  std::vector<int> finished(4);
  EXPECT_TRUE(exitsWith(common::kFailed, "CPU thread 2 (of 4): copying failed", [&] {
    onEachThread(4, [&](int thread) {
      common::check(thread == 2 ? cudaErrorInvalidValue : cudaSuccess, "copying");
      finished[thread] = 1;
    });
  }));
  EXPECT_EQ(finished, (std::vector<int>{1, 1, 0, 1}));
}

TEST(Team, ErrorsInEveryThreadAreOneMessage) {
  EXPECT_TRUE(exitsWith(common::kFailed, "CPU thread 0 (of 4) and 3 more: odd",
                        [] { onEachThread(4, [](int) { throw std::runtime_error("odd"); }); }));
}

TEST(Team, FailsAndDoesNoWorkWhenOpenMpGivesOneThread) {
  const int levels = omp_get_max_active_levels();
  omp_set_max_active_levels(0);
  EXPECT_TRUE(exitsWith(common::kFailed, "4 threads were asked for, and OpenMP gave 1",
                        [] { onEachThread(4, [](int) { FAIL() << "a short team must do no work"; }); }));
  omp_set_max_active_levels(levels);
}

class Verifier : public testing::Test {
 protected:
  Verifier() {
    for (uint64_t i = 0; i < job.count; ++i) output[i] = job.input.data()[i] + kAddend;
  }

  Job job{101, 5, /*pinned=*/false};
  uint32_t* output = job.output.data();
};

TEST_F(Verifier, AcceptsTheRightAnswerAndRejectsOneWrongBitAnywhere) {
  EXPECT_TRUE(verify(job).passed());
  for (uint64_t i = 0; i < job.count; ++i) {
    output[i] ^= 1U << (i % 32);
    EXPECT_EQ(verify(job).wrong(), 1U) << i;
    output[i] ^= 1U << (i % 32);
  }
}

TEST_F(Verifier, RejectsElementsThatAreMisplacedOrCopiedWithoutTheKernel) {
  std::swap(output[3], output[4]);
  output[9] = job.input.data()[9];
  EXPECT_EQ(verify(job).wrong(), 3U);
}

TEST_F(Verifier, RejectsAnOutputThatWasNeverWritten) { EXPECT_EQ(verify(Job(101, 5, false)).wrong(), 101U); }

}  // namespace
