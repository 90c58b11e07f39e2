// How well armies move. These figures are in ticks and cells, so they are the same on any machine.
#include "bench/scenes/traffic.h"

#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"
#include "flownav/formats/moving_ai.h"

namespace flownav::bench {
namespace {

struct Row {
  const char* name;
  int count;
  double most_time;
};
constexpr Row kRows[] = {
    {"open", 1600, 1.25},      {"corner", 400, 1.17},  {"corner", 1600, 1.27},
    {"zigzag", 1600, 1.37},    {"hairpin", 300, 1.29}, {"doors", 1600, 1.44},
    {"door", 400, 1.46},       {"plug", 100, 1.47},    {"clash", 900, 1.44},
    {"counterflow", 200, 1.6},
};

TrafficResult PlayAndNote(SceneRun& scene, const TrafficScene& traffic) {
  TrafficResult result;
  scene.SetTime(Seconds([&] { result = PlayTraffic(traffic); }));
  Check(result.missing == 0, absl::StrCat(result.missing, " units do not arrive"));
  scene.Note({{"time_over_lone", result.time},
              {"longest_walk", result.longest_walk},
              {"length", result.length},
              {"stuck_share", result.stuck_share},
              {"wobble", result.wobble}});
  return result;
}

void PlayRow(SceneRun& scene, const Row& row) {
  const TrafficScene traffic = TrafficScene::Named(row.name, row.count);
  const TrafficResult result = PlayAndNote(scene, traffic);
  const std::string where = absl::StrCat(row.name, ":", row.count);
  scene.Record({"Traffic: last arrival / its bound", Figure::kLower, Figure::kByWorst, 1}, where,
               result.time / row.most_time);
  if (!traffic.holders.empty()) return;
  scene.Record({"Traffic: longest walk / lone route", Figure::kLower, Figure::kByWorst, 1.5}, where,
               result.longest_walk);
}

void CrossMap(SceneRun& scene, const MapSource& source) {
  // The last problem of a scenario is among its longest.
  const formats::MovingAiProblem problem =
      formats::ReadMovingAiScenario(source.scenario).value().back();
  const TrafficResult result =
      PlayAndNote(scene, TrafficScene::OnMap(source.make(), problem.start, problem.goal, 1000));
  scene.Record({"StarCraft: last of 1,000 / lone time", Figure::kLower, Figure::kByMean, 1.2},
               source.name, result.time);
  scene.Record({"StarCraft: share of 1,000 stuck at once", Figure::kLower, Figure::kByWorst, 0.01},
               source.name, result.stuck_share);
}

}  // namespace

void AddTrafficScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs) {
  for (const Row& row : kRows) {
    jobs.push_back(SceneRun::MakeJob(absl::StrCat("traffic/", row.name, ":", row.count), 1,
                                     [row](SceneRun& scene) { PlayRow(scene, row); }));
  }
  for (const MapSource& source : maps) {
    if (!source.starcraft || !std::filesystem::exists(source.scenario)) continue;
    jobs.push_back(SceneRun::MakeJob("traffic/" + source.name, 1,
                                     [source](SceneRun& scene) { CrossMap(scene, source); }));
  }
}

}  // namespace flownav::bench
