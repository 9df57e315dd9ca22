// The verifier: computes every element of C again in higher precision, and judges each by itself.
//
// An element's error is |C - reference| / (|A||B|): what it is off by, over the sum of its terms' magnitudes.
// A norm of the whole matrix would let a large element hide a small one that is entirely wrong.
#pragma once

#include <cstdint>
#include <string>

#include "gemm/gemm.h"

struct Accuracy {
  uint64_t checked = 0;
  double worst = 0;  // The largest error. It is infinite when an Inf or a NaN is out of place.
  uint64_t worstIndex = 0;
  double squaredErrors = 0;
  double squaredValues = 0;
  double squaredScaledErrors = 0;  // The same two sums, with each element divided by its own |A||B|.
  double squaredScaledValues = 0;

  __host__ __device__ void merge(const Accuracy& other) {
    if (other.worst > worst) {
      worst = other.worst;
      worstIndex = other.worstIndex;
    }
    checked += other.checked;
    squaredErrors += other.squaredErrors;
    squaredValues += other.squaredValues;
    squaredScaledErrors += other.squaredScaledErrors;
    squaredScaledValues += other.squaredScaledValues;
  }

  // The relative error in the Frobenius norm, over the finite elements.
  double normwise() const;
  // The same with the elements scaled, so that a few large ones cannot decide it.
  double typical() const;
};

// Empty when C is right; otherwise what is wrong with it.
template <typename T>
std::string faultIn(const Accuracy& accuracy, gemm::Shape shape);

// For matrices in the host's memory.
template <typename T>
Accuracy measureOnCpu(gemm::Shape shape, const T* a, const T* b, const T* c);

// For matrices in the GPU's memory. It shares no code with the kernels that it judges.
template <typename T>
Accuracy measureOnGpu(gemm::Shape shape, const T* a, const T* b, const T* c, cudaStream_t stream);
