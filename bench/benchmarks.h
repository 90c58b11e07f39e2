// The families of benchmarks, one a file. `maps` and `summary` must outlive the run.
#pragma once

#include <vector>

#include "bench/maps/areas.h"
#include "bench/maps/catalogue.h"
#include "bench/summary.h"

namespace flownav::bench {

void AddLargeWorldBenchmarks(Summary& summary);
void AddWholeFieldBenchmarks(const std::vector<MapSource>& maps, Summary& summary);
void AddLiveFieldBenchmarks(const std::vector<MapSource>& maps, Summary& summary);
void AddRouteBenchmarks(const std::vector<MapSource>& maps, Summary& summary);
void AddCrowdBenchmarks(Summary& summary);
void AddRollbackBenchmarks(Summary& summary);
void AddObstacleBenchmarks(Summary& summary);
void AddStreamingBenchmarks(Summary& summary);

}  // namespace flownav::bench
