#include "samples/cudaOpenMP/pipeline.h"

#include <chrono>
#include <thread>

#include "samples/cudaOpenMP/team.h"
#include "tests/common/expect-exit.h"

namespace {

// Where there are fewer GPUs, each stands in for several.
std::vector<common::Device> gpuList(size_t count) {
  const std::vector<common::Device> real = common::findDevices(common::DeviceRequest());
  std::vector<common::Device> list(count);
  for (size_t i = 0; i < count; ++i) list[i] = real[i % real.size()];
  return list;
}

TEST(Pipeline, IsRightForAnyThreadsOverOneToEightGpus) {
  constexpr uint64_t kChunk = 1021;
  for (int gpus = 1; gpus <= 8; ++gpus) {
    for (const int threads : {1, 3, 11}) {
      for (const uint64_t count : {5, 100003}) {
        const Job job(count, gpus, /*pinned=*/true);
        Pipeline pipeline(Division(count, threads, gpus, kChunk), gpuList(gpus));
        pipeline.run(job);  // It stays alive: freeing its buffers would wait for what run() had left undone.
        EXPECT_TRUE(verify(job).passed())
            << count << " elements, " << threads << " threads, " << gpus << " GPUs";
      }
    }
  }
}

TEST(PlainWay, IsRightOverOneToEightGpus) {
  for (int gpus = 1; gpus <= 8; ++gpus) {
    for (const uint64_t count : {5, 100003}) {
      const Job job(count, gpus, /*pinned=*/false);
      PlainWay(count, gpuList(gpus)).run(job);
      EXPECT_TRUE(verify(job).passed()) << count << " elements, " << gpus << " GPUs";
    }
  }
}

// A kernel that is slower than the copies would show a buffer lent again too soon, or copied out too soon.
TEST(Conveyor, AChunkWaitsForASlowKernelAndKeepsItsBuffer) {
  constexpr uint64_t kChunk = 1000;
  constexpr uint64_t kChunks = uint64_t{3} * Conveyor::kSlots;
  common::selectGpu(gpuList(1)[0].index);
  const Job job(kChunks * kChunk, 1, /*pinned=*/true);
  const common::Stream stream;
  Conveyor conveyor(kChunk);
  for (uint64_t begin = 0; begin < job.count; begin += kChunk) {
    conveyor.send(job.input.data() + begin, job.output.data() + begin, kChunk, stream, [&](uint32_t* values) {
      const auto dawdle = [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(2)); };
      common::check(cudaLaunchHostFunc(stream, dawdle, nullptr), "queueing a delay");
      common::check(cudaMemsetAsync(values, 0, sizeof *values, stream), "clearing an element");
    });
  }
  conveyor.drain();
  for (uint64_t i = 0; i < job.count; ++i) {
    ASSERT_EQ(job.output.data()[i], i % kChunk == 0 ? 0 : job.input.data()[i]) << i;
  }
}

TEST(Team, ACudaErrorInOneThreadComesOutAsOneMessage) {
  const int real = gpuList(1)[0].index;
  EXPECT_TRUE(exitsWith(common::kFailed, "CPU thread 1 (of 3): selecting the GPU failed", [&] {
    onEachThread(3, [&](int thread) { common::selectGpu(thread == 1 ? 1000 : real); });
  }));
  // OpenMP keeps its threads, and CUDA each thread's last error, which a later launch would report.
  onEachThread(3, [](int) { cudaGetLastError(); });
}

}  // namespace
