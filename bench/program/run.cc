#include "bench/program/run.h"

#include <algorithm>
#include <array>
#include <ctime>
#include <exception>
#include <new>
#include <thread>

#include "bench/machine.h"
#include "bench/maps/generators.h"
#include "bench/measures/trial.h"
#include "bench/program/progress.h"
#include "bench/targets/targets.h"
#include "flownav/version.h"

namespace flownav::bench {
namespace {

void AddCatalogue(const std::vector<MapSource>& maps, std::vector<Job>& jobs) {
  if (std::ranges::none_of(maps, &MapSource::starcraft)) {
    jobs.push_back(LeaveOutStarCraft("whole/sc1"));
  }
  AddWholeFieldScenes(maps, jobs);
}

// Whole fields at the two sizes that the target compares, as a default run measures them.
void AddScaling(uint32_t seed, std::vector<Job>& jobs) {
  for (const MapKind& kind : kMapKinds) {
    const std::string name(kind.name);
    const Plan plan = {.seed = seed, .kinds = {name}, .sizes = {1024, 8192}, .measures = {"whole"}};
    jobs.push_back({"scaling/" + name, [plan](Recorder& recorder) {
                      for (const Job& job : MapJobs(plan)) job.run(recorder);
                    }});
  }
}

RunInfo DescribeRun(uint32_t seed) {
  std::array<char, 32> date = {};
  const std::time_t now = std::time(nullptr);
  std::strftime(date.data(), date.size(), "%Y-%m-%dT%H:%M:%SZ", std::gmtime(&now));
  return {.version = std::string(kVersion),
          .simulation_version = kSimulationVersion,
          .date = date.data(),
          .processor = ProcessorName(),
          .cores = static_cast<int>(std::thread::hardware_concurrency()),
          .memory_gb = InstalledBytes() / 1e9,
          .system = SystemName(),
          .compiler = FLOWNAV_COMPILER,
          .build = FLOWNAV_BUILD_TYPE,
          .instruction_set = InstructionSet(),
          .seed = seed};
}

}  // namespace

std::vector<Job> PlannedJobs(const Plan& plan) {
  std::vector<Job> jobs;
  if (plan.Measures("match")) AddMatch(plan, jobs);
  if (std::ranges::find_first_of(plan.measures, kMapMeasures) != plan.measures.end()) {
    std::ranges::move(MapJobs(plan), std::back_inserter(jobs));
  }
  if (plan.Measures("armies")) AddArmiesScenes(plan, jobs);
  if (plan.Measures("quality")) AddQualityScenes(plan, jobs);
  if (plan.Measures("catalogue")) AddCatalogue(ListMaps(), jobs);
  return jobs;
}

std::vector<Job> TargetJobs(const Plan& plan) {
  const std::vector<MapSource> maps = ListMaps();
  std::vector<Job> jobs;
  AddLargeWorldScenes(jobs);
  AddMatch(plan, jobs);
  AddOtherMatches(plan, jobs);
  AddCatalogue(maps, jobs);
  AddScaling(plan.seed, jobs);
  AddLiveFieldScenes(maps, jobs);
  AddRouteScenes(maps, jobs);
  AddPathScenes(maps, jobs);
  AddLinkScenes(maps, jobs);
  AddFloodScenes(maps, jobs);
  AddArmiesScenes(plan, jobs);
  AddCrowdScenes(jobs);
  AddNearestScenes(jobs);
  AddFogScenes(plan, jobs);
  AddTrafficScenes(maps, jobs);
  AddQualityScenes(plan, jobs);
  AddRollbackScenes(jobs);
  AddObstacleScenes(jobs);
  AddCountScenes(jobs);
  AddStreamingScenes(jobs);
  return jobs;
}

Results RunJobs(const std::vector<Job>& jobs, uint32_t seed, const service::Console& console) {
  Results results = {.run = DescribeRun(seed)};
  Progress progress(console, jobs.size());
  Recorder recorder(results, [&](std::string_view stage) { progress.ShowStage(stage); });
  for (const Job& job : jobs) {
    progress.StartJob(job.name);
    const auto fail = [&](const std::string& cause) {
      progress.Say("WRONG: " + results.wrong.emplace_back(job.name + ": " + cause));
    };
    try {
      job.run(recorder);
    } catch (const std::bad_alloc&) {
      fail("there was not enough memory");
    } catch (const std::exception& error) {
      fail(error.what());
    }
    ReleaseFreeMemory();
  }
  results.run.seconds = progress.seconds();
  results.run.peak_mb = PeakResidentBytes() / 1e6;
  return results;
}

}  // namespace flownav::bench
