// Carries out a plan. The HAVE_ macros say which of the optional files are in this build.
#include "halves.h"
#include "kernels.h"
#include "launch.cuh"

namespace gemm {
namespace {

// Compiled like the real kernels, so it tells which of their versions this GPU is given.
__global__ void probeKernel() {}

cudaError_t multiplyOnTensorCores(const Plan<float>& plan, const Product<float>& product, void* workspace,
                                  const Queue& queue) {
  cudaError_t status = cudaErrorNotSupported;
#ifdef HAVE_TENSOR_MMA
  const Halves halves(workspace, plan.shape, plan.slices);
  status = splitIntoHalves(product, halves, queue);
  if (status == cudaSuccess && plan.kernel == Kernel::kMma) status = multiplyMma(product, halves, queue);
#ifdef HAVE_TENSOR_HOPPER
  if (status == cudaSuccess && plan.kernel == Kernel::kTensor) {
    status = multiplyWgmma(product, halves, plan.tile, queue);
  }
#endif
  if (status == cudaSuccess) status = repairDoubts(product, halves, queue);
#else
  (void)plan, (void)product, (void)workspace, (void)queue;
#endif
  return status;
}

cudaError_t multiplyOnTensorCores(const Plan<double>& plan, const Product<double>& product,
                                  void* /*workspace*/, const Queue& queue) {
#ifdef HAVE_TENSOR_DOUBLE
  return multiplyDoubleMma(product, plan.tile, queue);
#else
  (void)plan, (void)product, (void)queue;
  return cudaErrorNotSupported;
#endif
}

template <typename T>
cudaError_t multiplySlices(const Plan<T>& plan, const Product<T>& product, void* workspace,
                           const Queue& queue) {
  switch (plan.kernel) {
    case Kernel::kNaive:
      return multiplyNaive(product, queue);
    case Kernel::kTiled:
      return multiplyTiled(product, queue);
    case Kernel::kRegister:
      return multiplyRegister(product, plan.tile, queue);
    case Kernel::kSplitK:
      return multiplySplitK(product, plan.tile, queue);
    case Kernel::kShallow:
      return multiplyShallow(product, queue);
    default:
      return multiplyOnTensorCores(plan, product, workspace, queue);
  }
}

}  // namespace

cudaError_t describeGpu(Gpu* gpu) {
  *gpu = Gpu();
  int device = 0;
  cudaFuncAttributes code = {};
  cudaError_t status = cudaGetDevice(&device);
  if (status == cudaSuccess) {
    status = cudaDeviceGetAttribute(&gpu->multiprocessors, cudaDevAttrMultiProcessorCount, device);
  }
  if (status == cudaSuccess) status = cudaFuncGetAttributes(&code, probeKernel);
  if (status != cudaSuccess) return status;

  // Code compiled for less than 9.0 lacks awaitEarlierKernels(), even when it runs on a newer GPU.
  gpu->overlapsLaunches = code.ptxVersion >= 90;
#ifdef HAVE_TENSOR_MMA
  gpu->mma = mmaIsLoadable();
#endif
#ifdef HAVE_TENSOR_HOPPER
  gpu->wgmma = gpu->mma && wgmmaIsLoadable();
#endif
#ifdef HAVE_TENSOR_DOUBLE
  gpu->doubleMma = doubleMmaIsLoadable();
#endif
  return cudaSuccess;
}

template <typename T>
cudaError_t multiply(const Plan<T>& plan, const T* a, const T* b, T* c, void* workspace,
                     cudaStream_t stream) {
  if (plan.slices < 1 || (plan.workspaceBytes > 0 && workspace == nullptr)) return cudaErrorInvalidValue;
  if (!canRun<T>(plan.gpu, plan.kernel)) return cudaErrorNotSupported;

  // The workspace holds the slices' results, if there are several, and then whatever the kernel needs.
  const bool sliced = plan.slices > 1;
  const Product<T> product = {a,          b,           sliced ? static_cast<T*>(workspace) : c,
                              plan.shape, plan.slices, plan.sliceDepth};
  const Queue queue = {stream, plan.gpu};
  const cudaError_t status =
      multiplySlices(plan, product, static_cast<char*>(workspace) + bytesOfSlices(plan), queue);
  return status == cudaSuccess && sliced ? sumSlices(product, c, queue) : status;
}

template cudaError_t multiply(const Plan<float>&, const float*, const float*, float*, void*, cudaStream_t);
template cudaError_t multiply(const Plan<double>&, const double*, const double*, double*, void*,
                              cudaStream_t);

}  // namespace gemm
