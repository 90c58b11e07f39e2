// From a plan to its jobs, and from jobs to results.
#pragma once

#include <string>
#include <vector>

#include "bench/measures/plan.h"
#include "bench/measures/recorder.h"
#include "nav/service/program/console.h"

namespace flownav::bench {

// What is measured on each map, and the fixed scenes that a default run adds.
inline const std::vector<std::string> kMapMeasures = {"whole",  "sample", "repair",
                                                      "raster", "crowd",  "memory"};
inline const std::vector<std::string> kSceneMeasures = {"match", "armies", "quality", "catalogue"};

std::vector<Job> PlannedJobs(const Plan& plan);
// Every scene that has a target. Of the plan, only the seed, the peers and the match's length
// count.
std::vector<Job> TargetJobs(const Plan& plan);

// A job that throws is put down as wrong, and the rest still run.
Results RunJobs(const std::vector<Job>& jobs, uint32_t seed, const service::Console& console);

}  // namespace flownav::bench
