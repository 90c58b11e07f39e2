// The fixed scenes that hold flownav to its targets, a family to a file. Each function adds jobs.
#pragma once

#include <string>
#include <vector>

#include "bench/maps/catalogue.h"
#include "bench/measures/plan.h"
#include "bench/measures/recorder.h"

namespace flownav::bench {

// A job that only says why the StarCraft maps are missing.
Job LeaveOutStarCraft(const std::string& name);

// These three read the memory of the process, so they go before any that would raise it.
void AddLargeWorldScenes(std::vector<Job>& jobs);
void AddMatch(const Plan& plan, std::vector<Job>& jobs);
// The skirmish, and the great match at two sizes.
void AddOtherMatches(const Plan& plan, std::vector<Job>& jobs);

void AddWholeFieldScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs);
void AddLiveFieldScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs);
void AddRouteScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs);
void AddPathScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs);
void AddLinkScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs);
void AddFloodScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs);
// Two armies of several sizes, beside DetourCrowd.
void AddArmiesScenes(const Plan& plan, std::vector<Job>& jobs);
void AddCrowdScenes(std::vector<Job>& jobs);
void AddFogScenes(const Plan& plan, std::vector<Job>& jobs);
void AddNearestScenes(std::vector<Job>& jobs);
// How well armies move, and not how fast the tick is.
void AddTrafficScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs);
void AddQualityScenes(const Plan& plan, std::vector<Job>& jobs);
void AddRollbackScenes(std::vector<Job>& jobs);
void AddObstacleScenes(std::vector<Job>& jobs);
void AddCountScenes(std::vector<Job>& jobs);
void AddStreamingScenes(std::vector<Job>& jobs);

}  // namespace flownav::bench
