// A parallel region that lets errors out. No exception may leave an OpenMP region, so each thread keeps its
// outcome as a value, and one exception is thrown afterwards.
#pragma once

#include <omp.h>

#include <algorithm>
#include <string>
#include <vector>

#include "common/errors.h"

inline void requireWholeTeam(int asked, int given) {
  if (given == asked) return;
  throw common::Exit(common::kFailed,
                     common::format("%d threads were asked for, and OpenMP gave %d.\n"
                                    "Unset OMP_THREAD_LIMIT and OMP_MAX_ACTIVE_LEVELS, or lower -threads. "
                                    "If neither is set, the Makefile lacks USES = openmp.",
                                    asked, given));
}

// One message, however many threads failed.
inline void throwFirstFailure(const std::vector<common::Outcome>& outcomes) {
  const auto failed = [](const common::Outcome& outcome) { return outcome.code != common::kPassed; };
  const auto first = std::find_if(outcomes.begin(), outcomes.end(), failed);
  if (first == outcomes.end()) return;
  const auto more = std::count_if(first + 1, outcomes.end(), failed);
  const std::string others = more > 0 ? common::format(" and %td more", more) : "";
  throw common::Exit(first->code, common::format("CPU thread %td (of %zu)%s: %s", first - outcomes.begin(),
                                                 outcomes.size(), others.c_str(), first->message.c_str()));
}

// Calls work(thread) on each of `threads` threads. A short team does no work at all.
template <typename Work>
void onEachThread(int threads, Work work) {
  std::vector<common::Outcome> outcomes(threads);  // Each thread writes only its own, so no lock is needed.
  int given = 0;
  omp_set_dynamic(0);
#pragma omp parallel num_threads(threads)
  {
    const int thread = omp_get_thread_num();
    if (thread == 0) given = omp_get_num_threads();
    if (omp_get_num_threads() == threads) {
      outcomes[thread] = common::attempt([&] {
        work(thread);
        return common::kPassed;
      });
    }
  }
  requireWholeTeam(threads, given);
  throwFirstFailure(outcomes);
}
