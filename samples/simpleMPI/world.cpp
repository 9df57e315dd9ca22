#include "world.h"

#include <sched.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

// Open MPI and MPICH 4 have this query. Weak, so that it is null in a library that lacks it.
extern "C" int MPIX_Query_cuda_support() __attribute__((weak));  // NOLINT(readability-redundant-declaration)

namespace {

using common::format;

constexpr int kRollCallTag = 1;
constexpr double kRollCallSeconds = 1;
constexpr double kSecondsBetweenRanks = 0.1;

}  // namespace

void checkMpi(int status, const char* doing) {
  if (status == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(status, text.data(), &length);
  throw common::Exit(common::kFailed, format("%s failed: %s", doing, text.data()));
}

bool mpiTakesGpuMemory() { return MPIX_Query_cuda_support != nullptr && MPIX_Query_cuda_support() == 1; }

// Until the last line, MPI itself ends the job on an error.
World::World(int* argc, char*** argv) {
  MPI_Init(argc, argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);

  MPI_Comm local = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &local);
  MPI_Comm_rank(local, &localRank_);
  MPI_Comm_size(local, &localSize_);
  MPI_Comm_free(&local);

  std::array<char, MPI_MAX_PROCESSOR_NAME> name{};
  int length = 0;
  MPI_Get_processor_name(name.data(), &length);
  host_ = name.data();
  std::vector<decltype(name)> names(isRoot() ? size_ : 0);
  MPI_Gather(name.data(), sizeof name, MPI_CHAR, names.data(), sizeof name, MPI_CHAR, 0, MPI_COMM_WORLD);
  for (const auto& each : names) hosts_.emplace_back(each.data());
  MPI_Bcast(name.data(), sizeof name, MPI_CHAR, 0, MPI_COMM_WORLD);
  rootHost_ = name.data();

  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
}

void World::requireOneWorld() const {
  // What the launchers of Open MPI, MPICH and Slurm say that they started. The innermost one counts.
  for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    const char* started = std::getenv(variable);
    if (started == nullptr) continue;
    if (size_ > 1 || std::strtol(started, nullptr, 10) <= 1) return;
    throw common::Exit(common::kFailed,
                       format("%s ranks were started, but each is alone: the launcher is not this MPI's.\n"
                              "Use the one that `make run` picks, or give srun the right --mpi.",
                              started));
  }
}

void World::wait(MPI_Request* requests, size_t count) const {
  // The root speaks first. If it is the one that hangs, the others give up one after another.
  const double afterRoot = patience_ + kRollCallSeconds + kSecondsBetweenRanks * rank_;
  const double deadline = MPI_Wtime() + patience_ + (isRoot() ? 0 : afterRoot);
  for (;;) {
    int done = 0;
    checkMpi(MPI_Testall(static_cast<int>(count), requests, &done, MPI_STATUSES_IGNORE), "a transfer");
    if (done != 0) return;
    if (!isRoot()) answerRollCall();
    if (MPI_Wtime() > deadline) break;
    sched_yield();  // Ranks may outnumber cores.
  }
  const std::string culprit = isRoot() ? callRoll() : "no answer from rank 0 on " + rootHost_;
  abort(format("%s. Waited %g s; -timeout allows longer.", culprit.c_str(), patience_));
}

void World::answerRollCall() const {
  int called = 0;
  checkMpi(MPI_Iprobe(0, kRollCallTag, MPI_COMM_WORLD, &called, MPI_STATUS_IGNORE), "MPI_Iprobe");
  if (called == 0) return;
  checkMpi(MPI_Sendrecv(nullptr, 0, MPI_BYTE, 0, kRollCallTag, nullptr, 0, MPI_BYTE, 0, kRollCallTag,
                        MPI_COMM_WORLD, MPI_STATUS_IGNORE),
           "answering the roll call");
}

// A rank that is only waiting for others answers. One that hangs, or whose GPU does, cannot.
std::string World::callRoll() const {
  std::vector<MPI_Request> calls(size_);
  std::vector<MPI_Request> answers(size_, MPI_REQUEST_NULL);
  for (int rank = 1; rank < size_; ++rank) {
    checkMpi(MPI_Irecv(nullptr, 0, MPI_BYTE, rank, kRollCallTag, MPI_COMM_WORLD, &answers[rank]),
             "MPI_Irecv");
    checkMpi(MPI_Isend(nullptr, 0, MPI_BYTE, rank, kRollCallTag, MPI_COMM_WORLD, &calls[rank]), "MPI_Isend");
  }
  std::string silent;
  const double end = MPI_Wtime() + kRollCallSeconds;
  while (MPI_Wtime() < end) {
    silent.clear();
    for (int rank = 1; rank < size_; ++rank) {
      int answered = 0;
      checkMpi(MPI_Test(&answers[rank], &answered, MPI_STATUS_IGNORE), "the roll call");
      if (answered == 0) silent += format(", rank %d on %s", rank, hosts_[rank].c_str());
    }
    sched_yield();
  }
  return silent.empty() ? "every rank answers, but a transfer does not end"
                        : "no answer from" + silent.substr(1);
}

void World::barrier() const {
  MPI_Request request = MPI_REQUEST_NULL;
  checkMpi(MPI_Ibarrier(MPI_COMM_WORLD, &request), "MPI_Ibarrier");
  wait(&request, 1);
}

void World::gatherBytes(const void* mine, void* all, int size) const {
  MPI_Request request = MPI_REQUEST_NULL;
  checkMpi(MPI_Igather(mine, size, MPI_BYTE, all, size, MPI_BYTE, 0, MPI_COMM_WORLD, &request),
           "MPI_Igather");
  wait(&request, 1);
}

double World::reduce(double mine, MPI_Op operation) const {
  double result = 0;
  MPI_Request request = MPI_REQUEST_NULL;
  checkMpi(MPI_Iallreduce(&mine, &result, 1, MPI_DOUBLE, operation, MPI_COMM_WORLD, &request),
           "MPI_Iallreduce");
  wait(&request, 1);
  return result;
}

void World::abort(const std::string& message) const {
  std::fflush(stdout);
  std::fprintf(stderr, "ERROR: rank %d on %s: %s\n", rank_, host_.c_str(), message.c_str());
  // With MPI_Abort, Hydra may drop the line above. Every launcher ends a job whose rank exits unfinalised.
  std::_Exit(common::kFailed);
}
