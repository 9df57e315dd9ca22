#include "verify.h"

#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <limits>

#include "common/errors.h"
#include "reference.h"
#include "vectorised.h"

namespace {

// In a narrower C every element may happen to cancel or to underflow, and then none is typical.
constexpr int64_t kNarrowestForTypical = 16;

double rootOfRatio(double errors, double values) { return errors == 0 ? 0 : std::sqrt(errors / values); }

std::string describeWorst(const Accuracy& accuracy, gemm::Shape shape, double tolerance) {
  const std::string element = common::format("C[%" PRIu64 "][%" PRIu64 "]", accuracy.worstIndex / shape.n,
                                             accuracy.worstIndex % shape.n);
  if (std::isinf(accuracy.worst)) return element + " was never written, or an Inf or a NaN is out of place";
  return element +
         common::format(" has an error of %.3g, and rounding explains only %.3g", accuracy.worst, tolerance);
}

// A plain sum rounds k times, each time by up to u of the running total, and those errors add up as a random
// walk does. The worst of many millions of elements reaches about 1.5 sqrt(k) u. The strict bound, k u, would
// be useless: with a long k it accepts a matrix of zeros. The 12 u are for splitting into halves.
template <typename T>
double toleranceFor(int64_t k) {
  const double unitRoundoff = std::numeric_limits<T>::epsilon() / 2;
  return (12 + 3 * std::sqrt(static_cast<double>(k))) * unitRoundoff;
}

}  // namespace

double Accuracy::normwise() const { return rootOfRatio(squaredErrors, squaredValues); }
double Accuracy::typical() const { return rootOfRatio(squaredScaledErrors, squaredScaledValues); }

template <typename T>
std::string faultIn(const Accuracy& accuracy, gemm::Shape shape) {
  const uint64_t elements = shape.m * shape.n;
  if (accuracy.checked != elements) {
    return common::format("%" PRIu64 " of %" PRIu64 " elements were checked", accuracy.checked, elements);
  }
  const double tolerance = toleranceFor<T>(shape.k);
  const bool eachIsRight = accuracy.worst <= tolerance;
  if (!eachIsRight) return describeWorst(accuracy, shape, tolerance);

  // Terms of both signs cancel, so with a long k a result is far smaller than its |A||B|. Beside that, even a
  // product of inputs rounded to fp16 looks right. Beside the results themselves, it does not.
  if (std::min(shape.m, shape.n) < kNarrowestForTypical || accuracy.typical() <= tolerance) return "";
  return common::format("a typical element is off by %.3g of its value, and rounding explains only %.3g",
                        accuracy.typical(), tolerance);
}

template <typename T>
Accuracy measureOnCpu(gemm::Shape shape, const T* a, const T* b, const T* c) {
  using Patch = Reference<T, 16, 32>;
  const int64_t patches = Patch::patches(shape);
  Accuracy accuracy;
#pragma omp parallel if (patches > 1)
  {
    Accuracy own;
#pragma omp for nowait
    for (int64_t patch = 0; patch < patches; ++patch) {
      runVectorised([&] { own.merge(Patch::measure(patch, shape, a, b, c)); });
    }
#pragma omp critical
    accuracy.merge(own);
  }
  return accuracy;
}

template std::string faultIn<float>(const Accuracy&, gemm::Shape);
template std::string faultIn<double>(const Accuracy&, gemm::Shape);
template Accuracy measureOnCpu(gemm::Shape, const float*, const float*, const float*);
template Accuracy measureOnCpu(gemm::Shape, const double*, const double*, const double*);
