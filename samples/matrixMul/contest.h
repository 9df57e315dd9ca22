// Runs kernels against each other on one set of inputs: each is timed, then run on a poisoned C and verified.
#pragma once

#include <string>
#include <vector>

#include "data.h"
#include "verify.h"

struct Result {
  std::string name;    // As asked for, such as "auto".
  std::string method;  // What ran, such as "wgmma/4" for wgmma with K in 4 slices.
  double seconds;
  Accuracy accuracy;
  std::string fault;  // Empty when C is right.
};

// What -kernel can name, in the order of gemm::Kernel, and then "cublas".
const std::vector<std::string>& kernelNames();

inline const std::string& nameOf(gemm::Kernel kernel) { return kernelNames()[static_cast<size_t>(kernel)]; }

// Why this build cannot run a kernel on the current GPU; empty when it can.
template <typename T>
std::string whyUnavailable(const std::string& name);

// Throws Exit unless the current GPU has room for the matrices and for each kernel's workspace.
template <typename T>
void requireRoomOnGpu(gemm::Shape shape, const std::vector<std::string>& names, const char* options);

// Each is timed after `warmUp` seconds of its own load.
template <typename T>
std::vector<Result> runOnGpu(const Inputs<T>& inputs, const std::vector<std::string>& names, double warmUp);

// The two builds of the CPU's product: "cpu.cpp" and "cpu.cu".
template <typename T>
std::vector<Result> runOnCpu(const Inputs<T>& inputs, double warmUp);
