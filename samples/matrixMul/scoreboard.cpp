#include "scoreboard.h"

#include <algorithm>
#include <cinttypes>

using common::format;

namespace {

common::Json asJson(gemm::Shape shape, const Result& result, double flops) {
  return common::Json()
      .add("m", shape.m)
      .add("n", shape.n)
      .add("k", shape.k)
      .add("kernel", result.name)
      .add("method", result.method)
      .add("seconds", result.seconds)
      .add("gflops", flops / 1e9)
      .add("checked", result.accuracy.checked)
      .add("error", result.accuracy.worst)
      .add("normwiseError", result.accuracy.normwise())
      .add("passed", result.fault.empty());
}

}  // namespace

void Scoreboard::add(gemm::Shape shape, const std::vector<Result>& results) {
  const std::string size = format("%" PRId64 "x%" PRId64 "x%" PRId64, shape.m, shape.n, shape.k);
  const double operations =
      2 * static_cast<double>(shape.m) * static_cast<double>(shape.n) * static_cast<double>(shape.k);
  const auto cublas = std::find_if(results.begin(), results.end(),
                                   [](const Result& result) { return result.name == "cublas"; });
  if (asTable_ && rows_.empty()) {
    report_.say("%-16s %-9s %-12s %10s %8s %8s %9s %9s", "MxNxK", "kernel", "method", "ms", "TFLOP/s",
                "x cuBLAS", "error", "normwise");
  }

  for (const Result& result : results) {
    const double flops = operations / result.seconds;
    const Accuracy& accuracy = result.accuracy;
    if (asTable_) {
      const std::string ratio =
          cublas == results.end() ? "-" : format("%.2f", cublas->seconds / result.seconds);
      report_.say("%-16s %-9s %-12s %10.4f %8.2f %8s %9.2e %9.2e", size.c_str(), result.name.c_str(),
                  result.method.c_str(), result.seconds * 1e3, flops / 1e12, ratio.c_str(), accuracy.worst,
                  accuracy.normwise());
    } else {
      report_.say("Performance= %.2f GFlop/s, Time= %.4f msec, Size= %.0f Ops, Kernel= %s (%s), Error= %.2e",
                  flops / 1e9, result.seconds * 1e3, operations, result.name.c_str(), result.method.c_str(),
                  accuracy.worst);
    }
    if (!result.fault.empty()) faults_.push_back(result.name + " at " + size + ": " + result.fault);
    rows_.push_back(asJson(shape, result, flops));
  }
}

common::ExitCode Scoreboard::finish() {
  const bool passed = !rows_.empty() && faults_.empty();
  for (const std::string& fault : faults_) report_.say("Wrong: %s", fault.c_str());
  report_.say("Checking computed result for correctness: Result = %s", passed ? "PASS" : "FAIL");
  report_.add("results", rows_).add("faults", faults_);
  return report_.finish(passed);
}
