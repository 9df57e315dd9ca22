// Injects a fault into one rank of an unchanged simpleMPI, through MPI's profiling interface.
//
//   mpicxx -shared -fPIC faults.cpp -o faults.so
//   LD_PRELOAD=./faults.so FAULT=kill|hang|corrupt|corrupt-later|slow FAULT_RANK=2 simpleMPI
//
// corrupt-later spares the first chunk. FAULT=aware is no fault but a stand-in for a CUDA-aware MPI: it says
// that it is one, and receives into GPU memory.
#include <dlfcn.h>
#include <mpi.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

bool isSet(const char* variable, const std::string& value) {
  const char* text = std::getenv(variable);
  return text != nullptr && text == value;
}

bool strikes(const char* fault) {
  int rank = 0;
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return isSet("FAULT", fault) && isSet("FAULT_RANK", std::to_string(rank));
}

bool corruptsThisChunk() {
  static int chunks = 0;
  ++chunks;
  return strikes("corrupt") || (strikes("corrupt-later") && chunks > 1);
}

// Makes the process sleep 100 ms for every 2 ms that it computes, however busy the machine is.
void slowDown() {
  std::signal(SIGPROF, [](int) { usleep(100000); });
  const itimerval timer = {{0, 2000}, {0, 2000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

// The driver's own copy to a GPU address. It fails for a host address.
void copyToGpu(void* to, const std::vector<float>& from) {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  const auto copy = reinterpret_cast<int (*)(void*, const void*, size_t)>(dlsym(driver, "cuMemcpyHtoD_v2"));
  const auto finish = reinterpret_cast<int (*)()>(dlsym(driver, "cuCtxSynchronize"));
  if (copy(to, from.data(), from.size() * sizeof(float)) != 0 || finish() != 0) std::abort();
}

}  // namespace

extern "C" int MPIX_Query_cuda_support() { return isSet("FAULT", "aware") ? 1 : 0; }

// Every rank comes here before its first values move.
int MPI_Ibarrier(MPI_Comm comm, MPI_Request* request) {
  if (strikes("kill")) std::raise(SIGKILL);
  if (strikes("slow")) slowDown();
  // It spins, like a rank that waits for a hung GPU, and like one that waits in MPI.
  while (strikes("hang")) continue;
  return PMPI_Ibarrier(comm, request);
}

int MPI_Irecv(void* buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
              MPI_Request* request) {
  const bool aware = isSet("FAULT", "aware");
  if (datatype != MPI_FLOAT || !(aware || corruptsThisChunk())) {
    return PMPI_Irecv(buf, count, datatype, source, tag, comm, request);
  }
  std::vector<float> staged(aware ? count : 0);
  *request = MPI_REQUEST_NULL;
  const int status =
      PMPI_Recv(aware ? staged.data() : buf, count, datatype, source, tag, comm, MPI_STATUS_IGNORE);
  if (aware) {
    copyToGpu(buf, staged);
  } else {
    static_cast<float*>(buf)[count / 2] += 1e-3F;
  }
  return status;
}
