#include "bench/baseline/baseline.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/str_cat.h"
#include "bench/baseline/digest.h"
#include "bench/baseline/driver_process.h"
#include "bench/maps/areas.h"
#include "bench/maps/catalogue.h"
#include "bench/maps/generators.h"
#include "bench/measures/field_check.h"
#include "bench/scenes/armies.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

// Both versions, in one scene.
struct Rivals {
  Rivals(const Drivers& drivers, const std::vector<std::string>& scene)
      : today(drivers.today, scene), baseline(drivers.baseline, scene) {}

  // They swap places each turn, since the second may gain or lose by the first.
  void TakeTurns(const std::string& line = "") {
    const bool swapped = ++turns % 2 == 0;
    (swapped ? today : baseline).TakeTurn(line);
    (swapped ? baseline : today).TakeTurn(line);
  }
  double SpeedUp(const std::string& time) const {
    return baseline.Number(time) / today.Number(time);
  }

  DriverProcess today;
  DriverProcess baseline;
  int turns = 0;
};

// A map and its goals, with the digests of fields that have been checked at every cell.
struct FieldCourse {
  FieldCourse(const Map& map, Metric field_metric, uint32_t seed)
      : metric(field_metric), goals(PickCells(map, 8, seed)) {
    std::vector<float> costs(map.size());
    for (size_t i = 0; i < costs.size(); ++i) costs[i] = map.palette()[map.shades()[i]];
    message = absl::StrCat(map.columns(), " ", map.rows(), "\n").append(BytesOf(costs));
    NavigationManager world = MakeWorld(map);
    for (const Cell goal : goals) {
      const std::vector<float> distances = FieldTo(world, goal, metric).ReadDistances();
      CheckField(map, goal, metric, distances);
      digests.push_back(DigestOf(distances));
    }
  }

  Metric metric;
  std::vector<Cell> goals;
  std::string message;
  std::vector<std::string> digests;
};

struct FieldTimes {
  std::vector<double> today;
  std::vector<double> baseline;

  double SpeedUp() const {
    std::vector<double> ratios(today.size());
    for (size_t i = 0; i < ratios.size(); ++i) ratios[i] = baseline[i] / today[i];
    return Median(ratios);
  }
};

// In new processes, so that a first field finds no page that an earlier world has paid for.
void RunCourse(const Drivers& drivers, const FieldCourse& course, size_t cache_bytes,
               FieldTimes& first, FieldTimes& later) {
  Rivals rivals(drivers, {"fields", course.metric == Metric::kOctile ? "octile" : "any-angle",
                          absl::StrCat(cache_bytes)});
  rivals.today.Send(course.message);
  rivals.baseline.Send(course.message);
  for (size_t i = 0; i < course.goals.size(); ++i) {
    const std::string goal = absl::StrCat(course.goals[i].x, " ", course.goals[i].y);
    rivals.TakeTurns(goal);
    Check(rivals.today.Text("digest") == course.digests[i], "today's field is wrong for " + goal);
    Check(rivals.baseline.Text("digest") == course.digests[i],
          "the baseline's field has other bits for " + goal);
    FieldTimes& times = i == 0 ? first : later;
    times.today.push_back(rivals.today.Number("seconds"));
    times.baseline.push_back(rivals.baseline.Number("seconds"));
  }
}

void RaceFields(SceneRun& scene, const Drivers& drivers, const MapSource& source, Metric metric,
                uint32_t seed) {
  FieldCourse course(source.make(), metric, seed);
  FieldTimes first;
  FieldTimes growing;
  FieldTimes warm;
  while (scene.NextRound()) {
    RunCourse(drivers, course, WorldOptions().field_cache_bytes, first, growing);
    RunCourse(drivers, course, 0, first, warm);
    // So that the first field is not always that of one goal.
    std::rotate(course.goals.begin(), course.goals.begin() + 1, course.goals.end());
    std::rotate(course.digests.begin(), course.digests.begin() + 1, course.digests.end());
  }
  scene.Note({{"first_ms", 1e3 * Median(first.today)},
              {"later_ms", 1e3 * Median(growing.today)},
              {"warm_ms", 1e3 * Median(warm.today)},
              {"baseline_first_ms", 1e3 * Median(first.baseline)},
              {"baseline_later_ms", 1e3 * Median(growing.baseline)},
              {"baseline_warm_ms", 1e3 * Median(warm.baseline)}});
  const std::string where = source.name + (metric == Metric::kOctile ? ", octile" : "");
  if (source.starcraft) {
    scene.Record({.label = "StarCraft, any-angle: speed-up of a whole field", .target = 1.3}, where,
                 growing.SpeedUp());
    scene.Record({"  the same in warm memory"}, where, warm.SpeedUp());
  } else {
    scene.Record({"Generated maps: speed-up of a whole field"}, where, growing.SpeedUp());
  }
  scene.Record({"A world's first field: speed-up"}, where, first.SpeedUp());
  scene.Record(
      {"A world's first field / a later one in warm memory", Figure::kLower, Figure::kByWorst, 2},
      where, Median(first.today) / Median(warm.today));
  scene.Record({"  the baseline's", Figure::kLower}, where,
               Median(first.baseline) / Median(warm.baseline));
  scene.Record({"A world's first field / a later one that takes new pages", Figure::kLower}, where,
               Median(first.today) / Median(growing.today));
}

void RaceArmies(SceneRun& scene, const Drivers& drivers, const std::string& units, double target) {
  std::vector<double> speed_ups;
  while (scene.NextRound()) {
    Rivals rivals(drivers, {"armies", units});
    double today = 0;
    double baseline = 0;
    for (int turn = 0; turn < kCrowdRounds; ++turn) {
      rivals.TakeTurns();
      today += rivals.today.Number("seconds");
      baseline += rivals.baseline.Number("seconds");
    }
    Check(rivals.today.Text("met") == "1", "today's armies never met");
    Check(rivals.baseline.Text("met") == "1", "the baseline's armies never met");
    speed_ups.push_back(baseline / today);
    scene.SetTime(today / (kCrowdRounds * kRoundTicks));
    scene.Note({{"advance", rivals.today.Number("advance")},
                {"baseline_advance", rivals.baseline.Number("advance")}});
  }
  scene.Record({.label = "Two armies of " + units + ": speed-up of a tick", .target = target},
               "armies", Median(speed_ups));
}

void RaceMatch(SceneRun& scene, const Drivers& drivers, uint32_t seed, int seconds) {
  Rivals rivals(drivers, {"match", absl::StrCat(seconds), absl::StrCat(seed)});
  const DriverProcess& today = rivals.today;
  const DriverProcess& baseline = rivals.baseline;
  do {
    rivals.TakeTurns();
    scene.recorder().Stage(absl::StrCat("second ", today.Text("second"), " of ", seconds));
  } while (today.Number("second") < seconds);
  for (const DriverProcess* const driver : {&today, &baseline}) {
    const std::string whose = driver == &today ? "" : "baseline_";
    scene.Note({{whose + "median_ms", 1e3 * driver->Number("median")},
                {whose + "p99_ms", 1e3 * driver->Number("p99")},
                {whose + "worst_ms", 1e3 * driver->Number("worst")},
                {whose + "peak_mb", driver->Number("bytes") / 1e6},
                {whose + "completed", driver->Number("completed")}});
  }
  const std::string where = absl::StrCat(seconds, " s");
  scene.Record({.label = "Match: speed-up of the median tick", .target = 1.5}, where,
               rivals.SpeedUp("median"));
  scene.Record({"Match: speed-up of the worst tick"}, where, rivals.SpeedUp("worst"));
  scene.Record({"Match: worst tick / median", Figure::kLower, Figure::kByWorst, 3}, where,
               today.Number("worst") / today.Number("median"));
  scene.Record({"  the same of the baseline", Figure::kLower}, where,
               baseline.Number("worst") / baseline.Number("median"));
  if (baseline.Number("bytes") == 0) return;  // The system does not tell.
  scene.Record({"Match: peak memory / the baseline's", Figure::kLower, Figure::kByWorst, 0.5},
               where, today.Number("bytes") / baseline.Number("bytes"));
}

}  // namespace

std::vector<Job> BaselineJobs(const Plan& plan, const Drivers& drivers) {
  constexpr int kRounds = 3;
  const uint32_t seed = plan.seed;
  std::vector<Job> jobs;
  const auto add_fields = [&](const MapSource& source, Metric metric) {
    jobs.push_back(SceneRun::MakeJob(
        absl::StrCat("fields/", source.name, metric == Metric::kOctile ? "/octile" : "/any_angle"),
        kRounds, [=](SceneRun& scene) { RaceFields(scene, drivers, source, metric, seed); }));
  };
  for (const MapSource& source : ListMaps()) {
    if (source.starcraft) add_fields(source, Metric::kAnyAngle);
  }
  if (jobs.empty()) jobs.push_back(LeaveOutStarCraft("fields/sc1"));
  for (const MapKind& kind : kMapKinds) {
    const MapSource source = {.name = std::string(kind.name),
                              .make = [kind, seed] { return kind.generate(1024, seed); }};
    for (const Metric metric : {Metric::kAnyAngle, Metric::kOctile}) add_fields(source, metric);
  }
  jobs.push_back(SceneRun::MakeJob("armies/walkers", kRounds, [=](SceneRun& scene) {
    RaceArmies(scene, drivers, "walkers", 1);
  }));
  jobs.push_back(SceneRun::MakeJob("armies/vehicles", kRounds, [=](SceneRun& scene) {
    RaceArmies(scene, drivers, "vehicles", 1.5);
  }));
  const int seconds = plan.match_seconds;
  jobs.push_back(SceneRun::MakeJob(absl::StrCat("match/", seconds), 1, [=](SceneRun& scene) {
    RaceMatch(scene, drivers, seed, seconds);
  }));
  return jobs;
}

}  // namespace flownav::bench
