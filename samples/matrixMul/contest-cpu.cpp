// The contest on the CPU: the two builds of one source.
#include <algorithm>
#include <cmath>

#include "common/timer.h"
#include "common/verify.h"
#include "contest.h"
#include "cpu.h"

template <typename T>
std::vector<Result> runOnCpu(const Inputs<T>& inputs, double warmUp) {
  const gemm::Shape shape = inputs.shape;
  const decltype(&multiplyInCpp<T>) builds[] = {multiplyInCpp<T>, multiplyInCu<T>};
  std::vector<Result> results = {{"cpu.cpp", "CPU", HUGE_VAL, {}, ""}, {"cpu.cu", "CPU", HUGE_VAL, {}, ""}};
  std::vector<T> c(shape.m * shape.n);
  const auto run = [&](size_t build) {
    const double seconds =
        common::secondsOnHost([&] { builds[build](shape, inputs.a.data(), inputs.b.data(), c.data()); });
    results[build].seconds = std::min(results[build].seconds, seconds);
    return seconds;
  };

  for (const size_t build : {0, 1}) {
    common::poison(c.data(), c.size());
    run(build);
    results[build].accuracy = measureOnCpu(shape, inputs.a.data(), inputs.b.data(), c.data());
    results[build].fault = faultIn<T>(results[build].accuracy, shape);
  }
  // Other work on the machine can only slow a run down. So the two take turns, and each keeps its best time.
  for (double spent = 0; spent < 2 * warmUp;) spent += run(0) + run(1);
  return results;
}

template std::vector<Result> runOnCpu(const Inputs<float>&, double);
template std::vector<Result> runOnCpu(const Inputs<double>&, double);
