// What the root makes of all ranks' results: the table, the slow ranks, and one outcome from many.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/report.h"
#include "common/verify.h"

// Sent to the root as bytes.
struct RankResult {
  char device[64];  // The GPU's model, or "CPU".
  char busId[16];   // Empty for the CPU.
  bool direct;      // MPI wrote to its GPU's memory.
  bool crowded;     // Its host has more CPU ranks than cores.
  uint64_t values;
  double busySeconds;
  common::Validator validator;

  bool onGpu() const { return busId[0] != '\0'; }
  double gigabytesPerSecond() const {
    return values > 0 ? static_cast<double>(values) * sizeof(float) / busySeconds / 1e9 : 0;
  }
};

// For each rank that is far slower than its peers, their GB/s; 0 for the others. Peers have the same kind of
// device to themselves: the speed of a rank that shares one says nothing about the hardware.
std::vector<double> peerSpeedsOfSlowRanks(const std::vector<RankResult>& ranks,
                                          const std::vector<std::string>& hosts);

// A row for each rank or, in a large job, for each host. Then a line for each rank that is wrong or slow.
void reportRanks(const std::vector<RankResult>& ranks, const std::vector<std::string>& hosts,
                 common::Report& report);

// One message for ranks that could not start: as it is if all say the same, and otherwise with who said what.
// A rank that did start has an empty message.
std::string mergeMessages(const std::vector<std::string>& messages, const std::vector<std::string>& hosts);
