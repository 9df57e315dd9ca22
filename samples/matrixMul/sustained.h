// The time of one product among many, back to back. A GPU under load soon lowers its clock to stay within its
// power limit, so a single product on an idle GPU would look faster than it is.
//
// `timeBatch(count)` queues that many products, waits for them, and returns their seconds.
#pragma once

#include <algorithm>

// Runs products for `seconds`, and at least one. Returns their mean time.
template <typename TimeBatch>
double keepBusy(double seconds, TimeBatch timeBatch) {
  constexpr double kMostGrowth = 8;  // The mean of a few products is a poor guide to the time of many.
  double spent = timeBatch(1);
  double products = 1;
  while (spent < seconds) {
    // The GPU idles between batches, so they are long. The last ones are cut to the time that is left.
    const double length = std::min(seconds / 4, seconds - spent);
    const double mean = spent / products;
    const int batch = static_cast<int>(std::min(1 + length / mean, kMostGrowth * products));
    spent += timeBatch(batch);
    products += batch;
  }
  return spent / products;
}

// The clock takes a while to settle, so the measuring goes on for half as long as the warm-up.
template <typename TimeBatch>
double sustainedSeconds(double warmUp, TimeBatch timeBatch) {
  timeBatch(1);  // The first launch loads the code.
  keepBusy(warmUp, timeBatch);
  return keepBusy(warmUp / 2, timeBatch);
}
