// What each kernel's file offers to the planner and to multiply().
#pragma once

#include "product.h"

namespace gemm {

// The part of C that a block computes, and how much of K it takes at a step.
struct TileSize {
  int rows, columns, depth;
};

constexpr TileSize kRegisterTiles[] = {{128, 128, 8}, {256, 64, 8}, {64, 256, 8}};
constexpr TileSize kShallowTile = {64, 128, 16};
constexpr TileSize kMmaTile = {128, 128, 32};
constexpr TileSize kWgmmaTiles[] = {{128, 128, 64}, {128, 64, 64}};
constexpr TileSize kDoubleMmaTiles[] = {{128, 128, 16}, {64, 128, 16}};
constexpr TileSize kSplitKTiles[] = {{32, 64, 64},  {32, 8, 128}, {4, 32, 128}, {64, 64, 32},
                                     {16, 32, 128}, {8, 8, 256},  {64, 32, 64}};
constexpr int kRegisterTilesOfFloat = sizeof kRegisterTiles / sizeof(TileSize);  // Doubles have the first.
constexpr int kSplitKTilesOfFloat = sizeof kSplitKTiles / sizeof(TileSize);
constexpr int kSplitKTilesOfDouble = 3;  // The first ones, at half the depth.

// How many tile sizes a kernel has.
template <typename T>
int tileCount(Kernel kernel) {
  const bool isFloat = sizeof(T) == sizeof(float);
  if (kernel == Kernel::kSplitK) return isFloat ? kSplitKTilesOfFloat : kSplitKTilesOfDouble;
  if (kernel == Kernel::kRegister) return isFloat ? kRegisterTilesOfFloat : 1;
  const Kernel topRung = isFloat ? Kernel::kTensor : Kernel::kMma;
  return kernel == topRung ? 2 : 1;
}

// The plan for a given kernel and tile, with about `slices` slices.
template <typename T>
Plan<T> planWith(const Gpu& gpu, Shape shape, Kernel kernel, int tile, int64_t slices);

// The room for the slices' results, at the start of the workspace.
template <typename T>
size_t bytesOfSlices(const Plan<T>& plan) {
  return plan.slices > 1 ? roundUp(plan.slices * plan.shape.m * plan.shape.n * sizeof(T), 256) : 0;
}

template <typename T>
cudaError_t multiplyNaive(const Product<T>& product, const Queue& queue);
template <typename T>
cudaError_t multiplyTiled(const Product<T>& product, const Queue& queue);
cudaError_t multiplyRegister(const Product<float>& product, int tile, const Queue& queue);
cudaError_t multiplyRegister(const Product<double>& product, int tile, const Queue& queue);
cudaError_t multiplySplitK(const Product<float>& product, int tile, const Queue& queue);
cudaError_t multiplySplitK(const Product<double>& product, int tile, const Queue& queue);
template <typename T>
cudaError_t multiplyShallow(const Product<T>& product, const Queue& queue);
template <typename T>
cudaError_t sumSlices(const Product<T>& product, T* c, const Queue& queue);

// The rest is in the build only when it targets an architecture that has the instructions.
struct Halves;
cudaError_t splitIntoHalves(const Product<float>& product, const Halves& halves, const Queue& queue);
cudaError_t multiplyMma(const Product<float>& product, const Halves& halves, const Queue& queue);
cudaError_t multiplyWgmma(const Product<float>& product, const Halves& halves, int tile, const Queue& queue);
cudaError_t repairDoubts(const Product<float>& product, const Halves& halves, const Queue& queue);
cudaError_t multiplyDoubleMma(const Product<double>& product, int tile, const Queue& queue);
bool mmaIsLoadable();
bool wgmmaIsLoadable();
bool doubleMmaIsLoadable();

}  // namespace gemm
