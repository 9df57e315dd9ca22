// Where a sample runs. No GPU on this machine is a skip; a GPU that is there but unusable is a failure.
#pragma once

#include <string>
#include <vector>

#include "common/errors.h"

namespace common {

// What -device asked for.
struct DeviceRequest {
  enum Kind { kAnyGpu, kOneGpu, kCpu, kAuto };
  Kind kind = kAnyGpu;
  int index = 0;  // For kOneGpu.
};

struct Device {
  int index = -1;  // CUDA's number for the GPU, or -1 for the CPU.
  std::string name = "CPU";
  int sm = 0;          // Compute capability, as in SMS: 90 for 9.0.
  std::string busId;   // Tells GPUs apart even where a scheduler shows each process its own as number 0.
  std::string whyCpu;  // Why no GPU is used.

  bool isGpu() const { return index >= 0; }
  const char* kind() const { return isGpu() ? "gpu" : "cpu"; }
  // "GPU 0: NVIDIA H100 (sm_90)", or "CPU (no GPU code runs: ...)".
  std::string label() const;
};

// Every usable GPU that the request allows, or else the CPU alone: never empty. Throws Exit(kSkipped) when a
// GPU is wanted and there is none. -device=cpu makes no CUDA call.
std::vector<Device> findDevices(const DeviceRequest& request);

// Makes a GPU current. That holds for the calling host thread alone.
inline void selectGpu(int index) { check(cudaSetDevice(index), "selecting the GPU"); }

// One of findDevices(), made current for the calling thread. Processes that share a machine pass their rank
// within it, and so take its GPUs in turn.
Device chooseDevice(const DeviceRequest& request, int localRank = 0);

// What a machine says when asked for its GPUs.
struct DriverFacts {
  cudaError_t status;  // Of cudaGetDeviceCount.
  int driverVersion;   // Such as 12040; 0 when no driver library was found.
  bool hasDeviceFile;  // Whether the kernel's driver offers this process a GPU, as /dev/nvidiaN.
};

// Why no GPU could be listed: kSkipped when there is none, kFailed with the cure when there is one.
Outcome diagnose(const DriverFacts& facts);

}  // namespace common
