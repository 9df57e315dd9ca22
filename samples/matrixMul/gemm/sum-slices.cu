// Adds up the slices' results. It works in double and in a fixed order, so it adds one rounding error however
// many slices there are, and gives the same bits on every run, which atomic additions would not.
#include "kernels.h"
#include "launch.cuh"

namespace gemm {
namespace {

constexpr int kThreads = 256;

// Along x a block has elements of C; along y, threads that share the slices of one element.
template <typename T>
__global__ void __launch_bounds__(kThreads)
    sumSlicesKernel(const T* slices, unsigned count, int64_t size, T* c) {
  __shared__ double shares[kThreads];
  const int64_t element = static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  awaitEarlierKernels();

  double sum = 0;
  if (element < size) {
#pragma unroll 8
    for (unsigned slice = threadIdx.y; slice < count; slice += blockDim.y) {
      sum += slices[slice * size + element];
    }
  }
  shares[threadIdx.y * blockDim.x + threadIdx.x] = sum;
  __syncthreads();
  if (element >= size || threadIdx.y > 0) return;
  for (unsigned y = 1; y < blockDim.y; ++y) sum += shares[y * blockDim.x + threadIdx.x];
  c[element] = static_cast<T>(sum);
}

}  // namespace

template <typename T>
cudaError_t sumSlices(const Product<T>& product, T* c, const Queue& queue) {
  constexpr int kMostSharers = 32;
  constexpr int kSlicesPerSharer = 8;
  int sharers = 1;
  while (sharers < kMostSharers && kSlicesPerSharer * sharers < product.slices) sharers *= 2;
  const int64_t size = product.shape.m * product.shape.n;
  const dim3 threads(kThreads / sharers, sharers);
  const Grid grid = {static_cast<unsigned>(ceilDiv(size, threads.x)), threads, 0};
  return launch(sumSlicesKernel<T>, grid, queue, static_cast<const T*>(product.c),
                static_cast<unsigned>(product.slices), size, c);
}

template cudaError_t sumSlices(const Product<float>&, float*, const Queue&);
template cudaError_t sumSlices(const Product<double>&, double*, const Queue&);

}  // namespace gemm
