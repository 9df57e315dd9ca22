// How a sample ends: its exit codes, the one check for CUDA calls, and the wrapper for main.
#pragma once

#include <cuda_runtime_api.h>

#include <exception>
#include <new>
#include <stdexcept>
#include <string>

namespace common {

enum ExitCode { kPassed = 0, kFailed = 1, kBadUsage = 2, kSkipped = 77 };

// Thrown to end the program. The message gives the cause, then the cure.
struct Exit : std::runtime_error {
  Exit(ExitCode code, const std::string& message) : std::runtime_error(message), code(code) {}
  ExitCode code;
};

// printf into a string.
std::string format(const char* pattern, ...) __attribute__((format(printf, 1, 2)));

// Throws Exit(kFailed) unless the call succeeded. `doing` completes "... failed", as in "copying A".
// After a kernel launch: check(cudaGetLastError(), "launching scale").
void check(cudaError_t status, const char* doing);

// What to do about a CUDA error, as a sentence; empty when there is no known cure.
std::string cureFor(cudaError_t status);

// How a piece of work ended, as a value that can leave an OpenMP region or be sent to another MPI rank.
struct Outcome {
  ExitCode code;
  std::string message;
};

// Runs `work`, which returns an ExitCode, and turns whatever it throws into an Outcome.
template <typename Work>
Outcome attempt(Work work) {
  try {
    return {work(), ""};
  } catch (const Exit& stop) {
    return {stop.code, stop.what()};
  } catch (const std::bad_alloc&) {
    return {kFailed, "the host is out of memory. Choose a smaller size."};
  } catch (const std::exception& error) {
    return {kFailed, error.what()};
  } catch (...) {
    return {kFailed, "something was thrown that is not a std::exception."};
  }
}

// Prints an outcome's message, if it has one, and returns the code for main to return.
int conclude(const char* program, const Outcome& outcome);

// The whole of main: return runMain("name", [&] { return run(argc, argv); });
template <typename Work>
int runMain(const char* program, Work work) {
  return conclude(program, attempt(work));
}

}  // namespace common
