// Chooses a kernel, a tile size and a number of slices, by estimating the time of each. The choice depends on
// the shape and the GPU alone, so the same inputs always give the same bits.
#include <algorithm>
#include <cmath>
#include <vector>

#include "halves.h"
#include "kernels.h"

namespace gemm {
namespace {

constexpr int64_t kDeepestSlice = 16384;  // Bounds the length of any one sum, and so its error.
constexpr int64_t kMostSlices = 65535;    // A grid's limit along y.

// Below this K an FP32 sum has too few roundings to make up for those of splitting into halves.
constexpr int64_t kShallowestForHalves = 16;
// Above this K one plain sum is less accurate than the split sums that a small or skinny product can have.
constexpr int64_t kDeepestForShallow = 32;

// A kernel with one of its tile sizes, and what it costs in microseconds. The costs are fitted to timings of
// a few hundred shapes on an H100; on another GPU, any choice is right but may not be the fastest.
struct Option {
  Kernel kernel;
  int tile;
  TileSize size;
  double start;
  double perStep;      // The latency of a step along K.
  double perTile;      // For each tile that the busiest multiprocessor has...
  double perTileStep;  // ...and for each step of each of them.
};

const std::vector<Option>& optionsFor(float /*type*/) {
  static const std::vector<Option> options = {
      // kernel, tile, size, start, perStep, perTile, perTileStep
      {Kernel::kRegister, 0, kRegisterTiles[0], 0.9, 0.21, 4.7, 0.67},
      {Kernel::kRegister, 1, kRegisterTiles[1], 0.9, 0.21, 12, 0.69},
      {Kernel::kRegister, 2, kRegisterTiles[2], 0.9, 0.21, 12, 0.69},
      {Kernel::kSplitK, 0, kSplitKTiles[0], 1.6, 0.01, 0.58, 1.27},
      {Kernel::kSplitK, 1, kSplitKTiles[1], 2.4, 0.02, 0.26, 0.50},
      {Kernel::kSplitK, 2, kSplitKTiles[2], 2.6, 0.02, 0.23, 0.40},
      {Kernel::kSplitK, 3, kSplitKTiles[3], 1.9, 0.25, 0.21, 1.03},
      {Kernel::kSplitK, 4, kSplitKTiles[4], 2.3, 0.11, 0.11, 0.81},
      {Kernel::kSplitK, 5, kSplitKTiles[5], 2.5, 0.03, 0.28, 0.48},
      {Kernel::kSplitK, 6, kSplitKTiles[6], 1.7, 0.28, 0.41, 1.13},
      {Kernel::kShallow, 0, kShallowTile, 1.7, 0.26, 0.58, 0.76},
      {Kernel::kMma, 0, kMmaTile, 4.3, 0, 5.6, 1.0},
      {Kernel::kTensor, 0, kWgmmaTiles[0], 5.9, 0, 3.9, 0.91},
      {Kernel::kTensor, 1, kWgmmaTiles[1], 6.3, 0, 2.2, 0.49},
  };
  return options;
}

const std::vector<Option>& optionsFor(double /*type*/) {
  static const std::vector<Option> options = {
      {Kernel::kRegister, 0, kRegisterTiles[0], 1, 0, 4.1, 1.81},
      {Kernel::kSplitK, 0, kSplitKTiles[0], 0.5, 1.5, 0, 2.56},
      {Kernel::kSplitK, 1, kSplitKTiles[1], 1.4, 0.25, 0.18, 1.3},
      {Kernel::kSplitK, 2, kSplitKTiles[2], 1.6, 0.35, 0.45, 1.07},
      {Kernel::kShallow, 0, kShallowTile, 1, 0, 1, 1.78},
      {Kernel::kMma, 0, kDoubleMmaTiles[0], 3, 0, 9, 1.2},
      {Kernel::kMma, 1, kDoubleMmaTiles[1], 3, 0.25, 4, 0.64},
  };
  return options;
}

template <typename T>
bool usesHalves(Kernel kernel) {
  return sizeof(T) == sizeof(float) && (kernel == Kernel::kMma || kernel == Kernel::kTensor);
}

int64_t tilesOf(const Shape& shape, const Option& option) {
  const int together = option.kernel == Kernel::kTensor ? 2 : 1;  // Hopper's blocks come in pairs.
  return ceilDiv(shape.m, option.size.rows) * roundUp(ceilDiv(shape.n, option.size.columns), together);
}

template <typename T>
double microseconds(const Option& option, const Plan<T>& plan) {
  constexpr double kPerLaunch = 3;
  constexpr double kToSumSlices = 1.5;
  constexpr double kBytesOfSlicesPerMicrosecond = 3e6;
  constexpr double kBytesSplitPerMicrosecond = 1.2e6;
  const Shape& shape = plan.shape;
  const double tiles =
      std::ceil(static_cast<double>(tilesOf(shape, option)) * plan.slices / plan.gpu.multiprocessors);
  const auto steps =
      static_cast<double>(ceilDiv(std::min<int64_t>(plan.sliceDepth, shape.k), option.size.depth));

  double time = option.start + steps * option.perStep + tiles * (option.perTile + steps * option.perTileStep);
  int launches = 1;
  if (usesHalves<T>(plan.kernel)) {
    time += static_cast<double>(plan.workspaceBytes - bytesOfSlices(plan)) / kBytesSplitPerMicrosecond;
    launches += 2;  // The split and the repair.
  }
  if (plan.slices > 1) {
    time += kToSumSlices + static_cast<double>(bytesOfSlices(plan)) / kBytesOfSlicesPerMicrosecond;
    launches += 1;
  }
  // The host can launch no faster than this, but less work for the GPU should still win a tie.
  return std::max(time, launches * kPerLaunch + time / 8);
}

// Whether kAuto may take a kernel: only where it is as accurate as the best of the others.
template <typename T>
bool suits(const Option& option, const Plan<T>& plan) {
  const Gpu& gpu = plan.gpu;
  const Shape& shape = plan.shape;
  const Kernel kernel = option.kernel;
  if (!canRun<T>(gpu, kernel) || (kernel == Kernel::kTensor && !gpu.wgmma)) return false;
  if (usesHalves<T>(kernel)) return shape.k >= kShallowestForHalves;
  if (kernel == Kernel::kShallow) return shape.k <= kDeepestForShallow;
  if (kernel == Kernel::kRegister) return tilesOf(shape, option) * plan.slices >= gpu.multiprocessors;
  return true;
}

}  // namespace

template <typename T>
bool canRun(const Gpu& gpu, Kernel kernel) {
  if (kernel != Kernel::kMma && kernel != Kernel::kTensor) return true;
  return sizeof(T) == sizeof(float) ? gpu.mma : gpu.doubleMma;
}

template <typename T>
Plan<T> planWith(const Gpu& gpu, Shape shape, Kernel kernel, int tile, int64_t slices) {
  Plan<T> plan = {gpu, shape, kernel, tile, 0, 0, 0};
  if (std::min({shape.m, shape.n, shape.k}) < 1) return plan;  // multiply() refuses a plan with no slices.
  slices = std::min(std::max(slices, ceilDiv(shape.k, kDeepestSlice)), kMostSlices);
  plan.sliceDepth = static_cast<int>(roundUp(ceilDiv(shape.k, slices), kTwoSteps));
  plan.slices = static_cast<int>(ceilDiv(shape.k, plan.sliceDepth));
  plan.workspaceBytes =
      bytesOfSlices(plan) + (usesHalves<T>(kernel) ? Halves(nullptr, shape, plan.slices).bytes : 0);
  return plan;
}

template <typename T>
Plan<T> makePlan(const Gpu& gpu, Shape shape, Kernel kernel, size_t spareBytes) {
  if (kernel == Kernel::kTensor && !(gpu.wgmma && usesHalves<T>(kernel))) kernel = Kernel::kMma;
  // When nothing fits, this is the plan that needs least.
  Plan<T> best = planWith<T>(gpu, shape, kernel == Kernel::kAuto ? Kernel::kSplitK : kernel, 0, 1);
  if (best.slices == 0) return best;

  double bestTime = HUGE_VAL;
  for (const Option& option : optionsFor(T())) {
    if (kernel != Kernel::kAuto && option.kernel != kernel) continue;
    // Unsliced, then with enough slices for half the multiprocessors, for all, and for 2 and 4 blocks each.
    for (const int halfWaves : {0, 1, 2, 4, 8}) {
      const int64_t blocks = int64_t{halfWaves} * gpu.multiprocessors / 2;
      const int64_t slices = blocks / tilesOf(shape, option);
      const Plan<T> plan = planWith<T>(gpu, shape, option.kernel, option.tile, slices);
      if (kernel == Kernel::kAuto && !suits(option, plan)) continue;
      const double time = microseconds(option, plan);
      if (time < bestTime && plan.workspaceBytes <= spareBytes) {
        best = plan;
        bestTime = time;
      }
    }
  }
  return best;
}

template bool canRun<float>(const Gpu&, Kernel);
template bool canRun<double>(const Gpu&, Kernel);
template Plan<float> planWith(const Gpu&, Shape, Kernel, int, int64_t);
template Plan<double> planWith(const Gpu&, Shape, Kernel, int, int64_t);
template Plan<float> makePlan(const Gpu&, Shape, Kernel, size_t);
template Plan<double> makePlan(const Gpu&, Shape, Kernel, size_t);

}  // namespace gemm
