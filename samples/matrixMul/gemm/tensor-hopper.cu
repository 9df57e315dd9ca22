// The top rung: the three fp16 products of halves.h on Hopper, where nothing has to wait.
//
// One thread, the producer, has the copy engine (TMA) fill a ring of stages in shared memory. Two consumer
// warpgroups have the tensor cores multiply straight from there (wgmma), and are themselves free to add up
// the results. A block stays for many tiles, so the next tile arrives while the last is stored. Blocks work
// in pairs on neighbouring tiles, and each fetches half of A for both. The power limit sets the speed.
#include <algorithm>

#include "guard.cuh"
#include "hopper-ptx.cuh"
#include "kernels.h"

namespace gemm {
namespace {

constexpr int kWarpgroupSize = 128;
constexpr int kWarpsInGroup = kWarpgroupSize / kWarpSize;
constexpr int kConsumerWarps = 2 * kWarpsInGroup;
constexpr int kThreads = 3 * kWarpgroupSize;  // The consumers, and then the producer's warpgroup.
constexpr int kStripsInHalf = kPanelLines / kCoreSide / 2;
constexpr size_t kBytesOfStages = size_t{224} * 1024;  // Of the 227 KB that a block may have.

template <int kColumns>
struct Ring {
  struct Stage {
    Panel a;
    Strip b[kColumns / kCoreSide];
  };
  static constexpr int kStages = kBytesOfStages / sizeof(Stage);

  Stage stages[kStages];
  Barrier full[kStages];   // The stage's bytes have landed.
  Barrier empty[kStages];  // Every consumer warp of both blocks has finished with the stage.
};

// A place in the ring. A barrier is used once a lap, so the lap's parity names its phase.
template <int kStages>
struct Cursor {
  int stage = 0;
  unsigned lap = 0;

  __device__ void advance() {
    if (++stage == kStages) {
      stage = 0;
      lap ^= 1;
    }
  }
};

template <int kColumns>
__host__ __device__ int64_t pairsInSlice(const Shape& shape) {
  return ceilDiv(shape.m, kPanelLines) * ceilDiv(shape.n, int64_t{2} * kColumns);
}

// Calls work(slice, corner, steps) for each of this block's tiles.
template <int kColumns, typename Work>
__device__ void forEachTile(const Product<float>& product, Work work) {
  const auto pairs = static_cast<unsigned>(pairsInSlice<kColumns>(product.shape));
  for (unsigned pair = blockIdx.x / 2; pair < pairs * product.slices; pair += gridDim.x / 2) {
    const int slice = static_cast<int>(pair / pairs);
    Corner corner = cornerOf(pair % pairs, product.shape, kPanelLines, 2 * kColumns);
    if (blockIdx.x % 2 == 1) corner.column += kColumns;
    work(slice, corner, stepsIn(product.slice(slice)));
  }
}

template <int kColumns>
__device__ void produce(const Product<float>& product, const Halves& halves, Ring<kColumns>& ring) {
  const unsigned ownHalf = blockIdx.x % 2 * kStripsInHalf;
  Cursor<Ring<kColumns>::kStages> at;
  forEachTile<kColumns>(product, [&](int slice, Corner corner, int steps) {
    const int64_t firstStep = firstStepOf(product, slice);
    const Panel* const a = halves.a.panel(corner.row, firstStep);
    const Panel* const b = halves.b.panel(corner.column, firstStep);
    const auto firstStripOfB = static_cast<unsigned>(corner.column) % kPanelLines / kCoreSide;
    for (int step = 0; step < steps; ++step, at.advance()) {
      auto& stage = ring.stages[at.stage];
      Barrier& full = ring.full[at.stage];
      ring.empty[at.stage].await(at.lap ^ 1);  // For the lap before, so the first lap does not wait.
      full.arriveAndExpect(sizeof stage);
      bulkCopyToPair(&stage.a.strips[ownHalf], &a[step].strips[ownHalf], sizeof(Panel) / 2, full);
      bulkCopy(stage.b, &b[step].strips[firstStripOfB], sizeof stage.b, full);
    }
  });
}

// A full stage, as a warpgroup sees it. A wgmma takes two of a step's four cores.
struct Step {
  Operand a, b;
  Barrier& empty;

  template <typename Sums>
  __device__ void startHiTerms(Sums& sums, bool add) const {
    wgmma(sums, a.hi(0), b.hi(0), add);
    wgmma(sums, a.hi(2), b.hi(2), true);
  }

  template <typename Sums>
  __device__ void startCrossTerms(Sums& sums) const {
#pragma unroll
    for (int core = 0; core < 4; core += 2) {
      wgmma(sums, a.hi(core), b.lo(core), true);
      wgmma(sums, a.lo(core), b.hi(core), true);
    }
  }

  // Tells the producers of both blocks.
  __device__ void release() const {
    const unsigned lane = laneIndex();
    if (lane < 2) empty.arriveIn(lane);
  }
};

// A warpgroup has 64 rows of the tile, and each of its warps 16.
template <int kColumns>
__device__ void consume(const Product<float>& product, const Halves& halves, Ring<kColumns>& ring) {
  // The shuffle shows the compiler that all lanes agree, so that it works out operands once for the warp.
  const int warp = __shfl_sync(~0U, warpIndex(), 0);
  Cursor<Ring<kColumns>::kStages> at;
  const auto awaitStep = [&] {
    const auto& stage = ring.stages[at.stage];
    const Step step = {Operand(stage.a.strips[warp / kWarpsInGroup * kStripsInHalf]), Operand(stage.b[0]),
                       ring.empty[at.stage]};
    ring.full[at.stage].await(at.lap);
    at.advance();
    return step;
  };

  forEachTile<kColumns>(product, [&](int slice, Corner corner, int steps) {
    // The tensor cores round their sums towards zero, and over a long sum that bias would add up. So the
    // hi-hi terms start from nothing every two steps. The cross terms count 2048 times less, and can run on.
    float sums[kColumns / 2] = {};
    float fresh[kColumns / 2] = {};
    float cross[kColumns / 2] = {};
    for (int done = 0; done < steps; done += 2) {
      const Step first = awaitStep();
      const Step second = awaitStep();
      beginWgmmas();
      first.startHiTerms(fresh, false);
      second.startHiTerms(fresh, true);
      commitWgmmas();
      first.startCrossTerms(cross);
      commitWgmmas();
      second.startCrossTerms(cross);
      commitWgmmas();

      awaitWgmmas<2>();  // These additions are free: the tensor cores are busy with the cross terms.
      nowReadable(fresh);
#pragma unroll
      for (int i = 0; i < kColumns / 2; ++i) sums[i] += fresh[i];
      awaitWgmmas<1>();
      first.release();
      awaitWgmmas<0>();
      nowReadable(cross);
      second.release();
    }
    GuardedOutput output(product, halves, slice, {corner.row + int64_t{16} * warp, corner.column});
    output.store(0, sums, cross);
    output.report(halves.doubts);
  });
}

template <int kColumns>
__global__ void __cluster_dims__(2) __launch_bounds__(kThreads, 1)
    wgmmaKernel(Product<float> product, Halves halves) {
  extern __shared__ __align__(128) char sharedBytes[];
  auto& ring = *reinterpret_cast<Ring<kColumns>*>(sharedBytes);
  if (threadIdx.x < Ring<kColumns>::kStages) {
    ring.full[threadIdx.x].init(1);
    ring.empty[threadIdx.x].init(2 * kConsumerWarps);
  }
  syncCluster();
  awaitEarlierKernels();
  admitNextKernel();

  // Each warpgroup starts with 168 registers a thread. The producer's hands most of them over.
  if (threadIdx.x < kConsumerWarps * kWarpSize) {
    growRegistersTo<232>();
    consume(product, halves, ring);
  } else {
    shrinkRegistersTo<40>();
    if (threadIdx.x == kConsumerWarps * kWarpSize) produce(product, halves, ring);
  }
  syncCluster();  // Neither block may leave while the other can still signal its barriers.
}

template <int kColumns>
cudaError_t launchTile(const Product<float>& product, const Halves& halves, const Queue& queue) {
  const int64_t pairs = pairsInSlice<kColumns>(product.shape) * product.slices;
  const int64_t blocks = 2 * std::min<int64_t>(pairs, queue.gpu.multiprocessors / 2);
  const Grid grid = {static_cast<unsigned>(blocks), kThreads, sizeof(Ring<kColumns>)};
  return launch(wgmmaKernel<kColumns>, grid, queue, product, halves);
}

}  // namespace

bool wgmmaIsLoadable() {
  constexpr int kColumns = kWgmmaTiles[0].columns;
  return isLoadable(wgmmaKernel<kColumns>, sizeof(Ring<kColumns>));
}

cudaError_t multiplyWgmma(const Product<float>& product, const Halves& halves, int tile, const Queue& queue) {
  return tile == 0 ? launchTile<kWgmmaTiles[0].columns>(product, halves, queue)
                   : launchTile<kWgmmaTiles[1].columns>(product, halves, queue);
}

}  // namespace gemm
