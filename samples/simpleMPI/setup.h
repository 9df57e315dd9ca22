// What one rank does to start: it reads the options, and opens its device. Either step may throw Exit, and on
// some ranks only, so neither waits for another rank.
#pragma once

#include <memory>

#include "common/device.h"
#include "job.h"
#include "simpleMPI.h"
#include "world.h"

struct Setup {
  Job job;
  common::DeviceRequest request;
  bool json = false;
  bool bench = false;
  bool stage = false;
  common::Device device;
  Buffers buffers{};
  std::unique_ptr<Summer> summer;  // Null until the rank has started.
};

void readOptions(World& world, int argc, char** argv, Setup& setup);
void openDevice(const World& world, Setup& setup);
