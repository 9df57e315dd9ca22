#include "ranks.h"

#include <algorithm>
#include <cinttypes>
#include <map>
#include <set>

namespace {

using common::format;

constexpr size_t kMostRankRows = 16;
constexpr double kSlowShare = 0.6;      // A PCIe link at half its width or rate falls below this.
constexpr double kNoiseSeconds = 0.01;  // Less lost time than this proves nothing.

std::string deviceOf(const RankResult& rank) {
  return rank.onGpu() ? format("%s at %s", rank.device, rank.busId) : rank.device;
}

const char* verdictOf(bool right, bool slow) {
  if (!right) return "WRONG";
  return slow ? "SLOW" : "ok";
}

void sayRankRows(const std::vector<RankResult>& ranks, const std::vector<std::string>& hosts,
                 const std::vector<double>& peerSpeeds, const common::Report& report) {
  report.say("%5s  %-16s %-40s %12s %7s  %s", "rank", "host", "device", "values", "GB/s", "verdict");
  for (size_t i = 0; i < ranks.size(); ++i) {
    report.say("%5zu  %-16s %-40s %12" PRIu64 " %7.1f  %s", i, hosts[i].c_str(), deviceOf(ranks[i]).c_str(),
               ranks[i].values, ranks[i].gigabytesPerSecond(),
               verdictOf(ranks[i].validator.passed(), peerSpeeds[i] > 0));
  }
}

void sayHostRows(const std::vector<RankResult>& ranks, const std::vector<std::string>& hosts,
                 const std::vector<double>& peerSpeeds, const common::Report& report) {
  struct Host {
    std::vector<double> speeds;
    std::set<std::string> gpus;
    bool right = true;
    bool slow = false;
  };
  std::map<std::string, Host> rows;
  for (size_t i = 0; i < ranks.size(); ++i) {
    Host& row = rows[hosts[i]];
    row.speeds.push_back(ranks[i].gigabytesPerSecond());
    if (ranks[i].onGpu()) row.gpus.insert(ranks[i].busId);
    row.right = row.right && ranks[i].validator.passed();
    row.slow = row.slow || peerSpeeds[i] > 0;
  }
  report.say("%-16s %5s %5s %12s %12s  %s", "host", "ranks", "GPUs", "lowest GB/s", "highest GB/s",
             "verdict");
  for (const auto& entry : rows) {
    const Host& row = entry.second;
    const auto extremes = std::minmax_element(row.speeds.begin(), row.speeds.end());
    report.say("%-16s %5zu %5zu %12.1f %12.1f  %s", entry.first.c_str(), row.speeds.size(), row.gpus.size(),
               *extremes.first, *extremes.second, verdictOf(row.right, row.slow));
  }
}

// The ranks that have a device to themselves, by its model and by the way that values reach it.
std::map<std::string, std::vector<size_t>> groupPeers(const std::vector<RankResult>& ranks,
                                                      const std::vector<std::string>& hosts) {
  const auto gpuOf = [&](size_t i) { return hosts[i] + " " + ranks[i].busId; };
  std::map<std::string, int> ranksOnGpu;
  for (size_t i = 0; i < ranks.size(); ++i) ++ranksOnGpu[gpuOf(i)];

  std::map<std::string, std::vector<size_t>> groups;
  for (size_t i = 0; i < ranks.size(); ++i) {
    const RankResult& rank = ranks[i];
    const bool shares = rank.onGpu() ? ranksOnGpu[gpuOf(i)] > 1 : rank.crowded;
    if (!shares && rank.values > 0) groups[format("%s %d", rank.device, rank.direct)].push_back(i);
  }
  return groups;
}

}  // namespace

std::vector<double> peerSpeedsOfSlowRanks(const std::vector<RankResult>& ranks,
                                          const std::vector<std::string>& hosts) {
  std::vector<double> peerSpeeds(ranks.size(), 0);
  for (auto& entry : groupPeers(ranks, hosts)) {
    std::vector<size_t>& peers = entry.second;
    std::sort(peers.begin(), peers.end(), [&](size_t a, size_t b) {
      return ranks[a].gigabytesPerSecond() < ranks[b].gigabytesPerSecond();
    });
    const double usual = ranks[peers[peers.size() / 2]].gigabytesPerSecond();  // Of two, the faster.
    for (const size_t i : peers) {
      const double share = ranks[i].gigabytesPerSecond() / usual;
      const double lostSeconds = ranks[i].busySeconds * (1 - share);
      if (share < kSlowShare && lostSeconds > kNoiseSeconds) peerSpeeds[i] = usual;
    }
  }
  return peerSpeeds;
}

void reportRanks(const std::vector<RankResult>& ranks, const std::vector<std::string>& hosts,
                 common::Report& report) {
  const std::vector<double> peerSpeeds = peerSpeedsOfSlowRanks(ranks, hosts);
  if (ranks.size() > kMostRankRows) {
    sayHostRows(ranks, hosts, peerSpeeds, report);
  } else {
    sayRankRows(ranks, hosts, peerSpeeds, report);
  }

  std::vector<common::Json> objects;
  for (size_t i = 0; i < ranks.size(); ++i) {
    const RankResult& rank = ranks[i];
    const std::string who = format("rank %zu on %s (%s)", i, hosts[i].c_str(), deviceOf(rank).c_str());
    if (peerSpeeds[i] > 0) {
      report.say("WARNING: %s ran at %.1f GB/s, and its peers at %.1f", who.c_str(),
                 rank.gigabytesPerSecond(), peerSpeeds[i]);
    }
    if (!rank.validator.passed()) {
      report.say("WRONG: %s. Of its sums, %s", who.c_str(), rank.validator.summary().c_str());
    }
    common::Json object;
    object.add("rank", i).add("host", hosts[i]).add("device", rank.device).add("busId", rank.busId);
    object.add("direct", rank.direct).add("values", rank.values).add("GBps", rank.gigabytesPerSecond());
    objects.push_back(object.add("slow", peerSpeeds[i] > 0).add("passed", rank.validator.passed()));
  }
  report.add("ranks", objects);
}

std::string mergeMessages(const std::vector<std::string>& messages, const std::vector<std::string>& hosts) {
  std::map<std::string, std::string> speakers;
  for (size_t i = 0; i < messages.size(); ++i) {
    std::string& who = speakers[messages[i]];
    who += format("%srank %zu on %s", who.empty() ? "" : ", ", i, hosts[i].c_str());
  }
  if (speakers.size() == 1) return messages[0];

  speakers.erase("");
  std::string merged = "not every rank could start.";
  for (const auto& entry : speakers) merged += "\n" + entry.second + ": " + entry.first;
  return merged;
}
