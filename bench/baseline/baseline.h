// Today's code against 0.1.0, by turns on the same scenes. Ratios to peers swing with
// the processor; these swing much less.
#pragma once

#include <vector>

#include "bench/baseline/drivers.h"
#include "bench/measures/plan.h"
#include "bench/measures/recorder.h"

namespace flownav::bench {

// Of the plan, only the seed and the match's length count.
std::vector<Job> BaselineJobs(const Plan& plan, const Drivers& drivers);

}  // namespace flownav::bench
