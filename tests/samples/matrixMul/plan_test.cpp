// The planner needs no GPU, only a description of one.
#include <gtest/gtest.h>

#include "samples/matrixMul/data.h"
#include "samples/matrixMul/gemm/kernels.h"

namespace {

using gemm::Kernel;
using gemm::makePlan;

gemm::Gpu gpuWith(bool mma, bool wgmma) {
  gemm::Gpu gpu;
  gpu.multiprocessors = 132;
  gpu.mma = gpu.doubleMma = mma;
  gpu.wgmma = wgmma;
  return gpu;
}

constexpr gemm::Shape kLarge = {4096, 4096, 4096};

TEST(Plan, TakesTheBestRungThatTheBuildHolds) {
  EXPECT_EQ(makePlan<float>(gpuWith(true, true), kLarge).kernel, Kernel::kTensor);
  EXPECT_EQ(makePlan<float>(gpuWith(true, false), kLarge).kernel, Kernel::kMma);
  EXPECT_EQ(makePlan<float>(gpuWith(true, false), kLarge, Kernel::kTensor).kernel, Kernel::kMma);
  EXPECT_EQ(makePlan<float>(gpuWith(false, false), kLarge).kernel, Kernel::kRegister);
  EXPECT_EQ(makePlan<double>(gpuWith(true, true), kLarge).kernel, Kernel::kMma);
  EXPECT_EQ(makePlan<double>(gpuWith(false, false), kLarge).kernel, Kernel::kRegister);
}

TEST(Plan, DoesWithoutAWorkspaceWhenMemoryIsShort) {
  const auto plan = makePlan<float>(gpuWith(true, true), kLarge, Kernel::kAuto, 1000);
  EXPECT_EQ(plan.kernel, Kernel::kRegister);
  EXPECT_EQ(plan.workspaceBytes, 0U);
}

TEST(Plan, SharesALongKAmongAllTheMultiprocessors) {
  EXPECT_GE(makePlan<float>(gpuWith(true, true), {4, 4, 1000000}).slices, 128);
}

TEST(Plan, GivesAHugeSkinnyProductATileOfItsOwnShape) {
  const auto narrow = makePlan<float>(gpuWith(true, true), {8192, 64, 8192});
  const auto flat = makePlan<float>(gpuWith(true, true), {64, 8192, 8192});
  ASSERT_TRUE(narrow.kernel == Kernel::kRegister && flat.kernel == Kernel::kRegister);
  EXPECT_EQ(gemm::kRegisterTiles[narrow.tile].columns, 64);
  EXPECT_EQ(gemm::kRegisterTiles[flat.tile].rows, 64);
}

TEST(Plan, KeepsAnOuterProductInPlainArithmetic) {
  EXPECT_EQ(makePlan<float>(gpuWith(true, true), {8192, 8192, 1}).kernel, Kernel::kShallow);
}

TEST(Plan, HasNoSlicesForAnEmptyShape) {
  EXPECT_EQ(makePlan<float>(gpuWith(true, true), {4, 0, 4}).slices, 0);
}

TEST(Plan, CoversKExactlyWithAKernelThatIsThere) {
  for (uint64_t i = 0; i < 3000; ++i) {
    const gemm::Gpu gpu = gpuWith(i % 3 > 0, i % 3 > 1);
    gemm::Shape shape = randomShape(5, i, 20000);
    if (i % 7 == 0) shape = {1, 2, shape.k * shape.m * 16};
    const auto plan = makePlan<float>(gpu, shape);
    ASSERT_TRUE(gemm::canRun<float>(gpu, plan.kernel)) << i;
    ASSERT_TRUE(plan.kernel != Kernel::kTensor || gpu.wgmma) << i;
    ASSERT_LE(plan.slices, 65535) << i;
    ASSERT_GE(int64_t{plan.slices} * plan.sliceDepth, shape.k) << i;
    ASSERT_LT(int64_t{plan.slices - 1} * plan.sliceDepth, shape.k) << i;
  }
}

}  // namespace
