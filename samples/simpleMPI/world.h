// The owner of MPI. Every wait has a deadline, after which the rank that holds the others up is named.
#pragma once

#include <mpi.h>

#include <cstdint>
#include <string>
#include <vector>

#include "common/errors.h"

// How long a rank waits for another, unless setPatience() says otherwise.
constexpr uint64_t kPatienceSeconds = 60;

// Throws Exit(kFailed) unless an MPI call succeeded. `doing` completes "... failed".
void checkMpi(int status, const char* doing);

// Whether this MPI takes pointers to GPU memory. One that was built to do so may have it turned off.
bool mpiTakesGpuMemory();

class World {
 public:
  World(int* argc, char*** argv);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() { MPI_Finalize(); }

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool isRoot() const { return rank_ == 0; }
  int localRank() const { return localRank_; }  // Among the ranks of this host.
  int localSize() const { return localSize_; }
  const std::vector<std::string>& hosts() const { return hosts_; }  // By rank; on the root only.
  void setPatience(double seconds) { patience_ = seconds; }

  // Throws where the launcher of another MPI has started each rank as a world of its own.
  void requireOneWorld() const;

  void wait(MPI_Request* requests, size_t count) const;
  void barrier() const;

  // The root gets every rank's value, and the others get nothing. T holds no pointer.
  template <typename T>
  std::vector<T> gather(const T& mine) const {
    std::vector<T> all(isRoot() ? size_ : 0);
    gatherBytes(&mine, all.data(), sizeof(T));
    return all;
  }

  // Every rank gets the result.
  double reduce(double mine, MPI_Op operation) const;
  bool onEveryRank(bool mine) const { return reduce(mine ? 1 : 0, MPI_MIN) == 1; }

  // For an error that the other ranks know nothing of: prints it, and ends them all.
  [[noreturn]] void abort(const std::string& message) const;

 private:
  void gatherBytes(const void* mine, void* all, int size) const;
  void answerRollCall() const;
  std::string callRoll() const;

  int rank_ = 0;
  int size_ = 1;
  int localRank_ = 0;
  int localSize_ = 1;
  double patience_ = kPatienceSeconds;
  std::string host_;
  std::string rootHost_;
  std::vector<std::string> hosts_;
};
