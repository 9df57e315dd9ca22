#include "common/device.h"

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

#include <cstdlib>

namespace common {
namespace {

constexpr int kStubLibrary = 34;  // cudaErrorStubLibrary, which has that name from CUDA 11.1.

// A job that was given no GPU sees the files, but may not open them.
bool canOpenDeviceFile() {
  glob_t files{};
  glob("/dev/nvidia[0-9]*", 0, nullptr, &files);
  int file = -1;
  for (size_t i = 0; i < files.gl_pathc && file < 0; ++i) file = open(files.gl_pathv[i], O_RDONLY);
  globfree(&files);
  if (file >= 0) close(file);
  return file >= 0;
}

std::string versionText(int version) { return format("%d.%d", version / 1000, version % 1000 / 10); }

Device cpuBecause(const std::string& reason) {
  Device cpu;
  cpu.whyCpu = reason;
  return cpu;
}

Device describeGpu(int index) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, index), "reading a GPU's properties");
  Device gpu;
  gpu.index = index;
  gpu.name = properties.name;
  gpu.sm = 10 * properties.major + properties.minor;
  gpu.busId = format("%04x:%02x:%02x.0", properties.pciDomainID, properties.pciBusID, properties.pciDeviceID);
  return gpu;
}

bool allowsCompute(int index) {
  int mode = 0;
  check(cudaDeviceGetAttribute(&mode, cudaDevAttrComputeMode, index), "reading a GPU's compute mode");
  return mode != cudaComputeModeProhibited;
}

std::vector<Device> usableGpus(const DeviceRequest& request, int count) {
  const bool onlyOne = request.kind == DeviceRequest::kOneGpu;
  if (onlyOne && request.index >= count) {
    throw Exit(kBadUsage, format("there is no GPU %d. This process sees %d: choose from -device=0 to %d.",
                                 request.index, count, count - 1));
  }
  std::vector<Device> gpus;
  for (int index = 0; index < count; ++index) {
    if ((!onlyOne || index == request.index) && allowsCompute(index)) gpus.push_back(describeGpu(index));
  }
  if (gpus.empty()) {
    throw Exit(kFailed, "the GPU's compute mode is Prohibited. Root can allow work: nvidia-smi -c DEFAULT");
  }
  return gpus;
}

}  // namespace

std::string Device::label() const {
  if (isGpu()) return format("GPU %d: %s (sm_%d)", index, name.c_str(), sm);
  return "CPU (no GPU code runs: " + whyCpu + ")";
}

Outcome diagnose(const DriverFacts& facts) {
  if (facts.status == cudaSuccess || facts.status == cudaErrorNoDevice) {
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    if (visible != nullptr) {
      return {kSkipped, format("no GPU is visible with CUDA_VISIBLE_DEVICES=\"%s\"", visible)};
    }
    if (!facts.hasDeviceFile) return {kSkipped, "no GPU on this machine"};
    return {kFailed, "this machine has a GPU, but the driver lists none.\nSee nvidia-smi, and: make doctor"};
  }

  // The runtime has one code for a missing driver and for an old one. The version tells them apart.
  const bool insufficient = facts.status == cudaErrorInsufficientDriver;
  const bool noLibrary = insufficient && facts.driverVersion == 0;
  const bool stubLibrary = CUDART_VERSION >= 11010 && static_cast<int>(facts.status) == kStubLibrary;
  if ((noLibrary || stubLibrary) && !facts.hasDeviceFile) {
    return {kSkipped, "no GPU on this machine, which has no NVIDIA driver"};
  }
  if (noLibrary) {
    return {kFailed,
            "this machine has a GPU, but the driver's libcuda.so.1 was not found.\n"
            "Install the driver's libraries, or name their folder in LD_LIBRARY_PATH."};
  }
  if (stubLibrary) {
    return {kFailed,
            "this machine has a GPU, but the toolkit's stub libcuda hides the driver's.\n"
            "Take the stubs folder out of LD_LIBRARY_PATH."};
  }
  if (insufficient) {
    const std::string driver = versionText(facts.driverVersion);
    return {kFailed, format("the driver runs CUDA %s at most, and this program was built with CUDA %s.\n"
                            "Update the driver, or rebuild with CUDA %s or older: make CUDA_PATH=DIR",
                            driver.c_str(), versionText(CUDART_VERSION).c_str(), driver.c_str())};
  }
  return {kFailed, format("the driver could not list the GPUs: %s (%s).\nSee nvidia-smi, and: make doctor",
                          cudaGetErrorString(facts.status), cudaGetErrorName(facts.status))};
}

std::vector<Device> findDevices(const DeviceRequest& request) {
  if (request.kind == DeviceRequest::kCpu) return {cpuBecause("-device=cpu")};

  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count > 0) return usableGpus(request, count);

  int driverVersion = 0;
  cudaDriverGetVersion(&driverVersion);  // Leaves 0 where it fails, which is the answer wanted.
  const Outcome none = diagnose({status, driverVersion, canOpenDeviceFile()});
  if (none.code == kFailed) throw Exit(kFailed, none.message);
  if (request.kind == DeviceRequest::kAuto) return {cpuBecause(none.message)};
  throw Exit(kSkipped, none.message + ". -device=cpu runs the CPU version.");
}

Device chooseDevice(const DeviceRequest& request, int localRank) {
  const std::vector<Device> devices = findDevices(request);
  const Device& device = devices[localRank % devices.size()];
  if (device.isGpu()) selectGpu(device.index);
  return device;
}

}  // namespace common
