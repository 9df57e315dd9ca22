// Launching kernels, and giving each block its tile of C.
//
// From compute capability 9.0 a kernel may start while the one before it in the stream is still running,
// which hides a microsecond or two. So each kernel calls awaitEarlierKernels() before it uses global memory.
#pragma once

#include <cuda_runtime.h>

#include "product.h"

namespace gemm {

constexpr int kWarpSize = 32;

// A thread's place along x.
__device__ inline int warpIndex() { return static_cast<int>(threadIdx.x / kWarpSize); }
__device__ inline int laneIndex() { return static_cast<int>(threadIdx.x % kWarpSize); }

__device__ inline void awaitEarlierKernels() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// Lets the next kernel's blocks take their places now, instead of when this one's have left. It suits only a
// next kernel that cannot be placed badly: small blocks would crowd into the multiprocessors that had room.
__device__ inline void admitNextKernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

struct Grid {
  dim3 blocks, threads;
  size_t sharedBytes;
};

// More than 48 KB of shared memory has to be asked for. Only the tensor kernels do, and they need CUDA 11.
template <typename Function>
cudaError_t allowSharedBytes(Function kernel, size_t bytes) {
#if CUDART_VERSION >= 11000
  return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes));
#else
  return cudaErrorNotSupported;
#endif
}

template <typename... Arguments>
cudaError_t launch(void (*kernel)(Arguments...), Grid grid, const Queue& queue, Arguments... arguments) {
  const cudaError_t status = grid.sharedBytes > 0 ? allowSharedBytes(kernel, grid.sharedBytes) : cudaSuccess;
  if (status != cudaSuccess) return status;
#if CUDART_VERSION >= 11080
  cudaLaunchAttribute overlap = {};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = queue.gpu.overlapsLaunches ? 1 : 0;
  const cudaLaunchConfig_t config = {grid.blocks, grid.threads, grid.sharedBytes, queue.stream, &overlap, 1};
  return cudaLaunchKernelEx(&config, kernel, arguments...);
#else
  void* addresses[] = {&arguments...};
  return cudaLaunchKernel(reinterpret_cast<const void*>(kernel), grid.blocks, grid.threads, addresses,
                          grid.sharedBytes, queue.stream);
#endif
}

// Launches a kernel with one of its tile sizes.
template <typename T>
using Launcher = cudaError_t (*)(const Product<T>&, const Queue&);

// Whether the program holds code for this kernel that the current GPU can run.
template <typename Function>
bool isLoadable(Function kernel, size_t sharedBytes) {
  cudaFuncAttributes attributes;
  if (cudaFuncGetAttributes(&attributes, kernel) == cudaSuccess &&
      allowSharedBytes(kernel, sharedBytes) == cudaSuccess) {
    return true;
  }
  cudaGetLastError();  // That was an answer, not a fault for the caller to find later.
  return false;
}

// One block for each tile of each slice. Tiles go along x, the only axis with room for more than 65,535.
template <typename T>
dim3 blockPerTile(const Product<T>& product, int rows, int columns) {
  const int64_t tiles = ceilDiv(product.shape.m, rows) * ceilDiv(product.shape.n, columns);
  return {static_cast<unsigned>(tiles), static_cast<unsigned>(product.slices)};
}

struct Corner {
  int64_t row, column;
};

// Where tile number `tile` starts. The numbers run down bands of 16 tiles, so that the blocks at work
// together cover a patch of C that is nearly square, and find most of A and B in the L2 cache.
__device__ inline Corner cornerOf(unsigned tile, const Shape& shape, int rows, int columns) {
  constexpr unsigned kBand = 16;
  const auto down = static_cast<unsigned>(ceilDiv(shape.m, rows));
  const auto across = static_cast<unsigned>(ceilDiv(shape.n, columns));
  const unsigned top = tile / across / kBand * kBand;
  const unsigned height = min(kBand, down - top);
  const unsigned inBand = tile - top * across;
  return {static_cast<int64_t>(top + inBand % height) * rows,
          static_cast<int64_t>(inBand / height) * columns};
}

}  // namespace gemm
