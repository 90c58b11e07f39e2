// What a match asks of fields, each as a ratio to a whole solve on the same 1024x1024 map.
#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "bench/maps/areas.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"
#include "flownav/tbb_executor.h"

namespace flownav::bench {
namespace {

std::string MetricName(Metric metric) { return metric == Metric::kOctile ? "octile" : "any_angle"; }

struct LiveRun {
  MapSource source;
  Metric metric;

  // Targets are set for the StarCraft maps. The others get a line of their own, without one.
  void Report(SceneRun& scene, const std::string& counter, Figure figure, double value) const {
    scene.Note({{counter, value}});
    figure.label = (source.starcraft ? "StarCraft 1024: " : "Other 1024: ") + figure.label;
    if (!source.starcraft) figure.target.reset();
    scene.Record(figure, source.name, value);
  }
  std::string Label(const std::string& text) const { return text + ", " + MetricName(metric); }
};

// With no room in the cache, every solve reuses tiles, so neither side pays for new memory.
NavigationManager MakeRecyclingWorld(const Map& map) {
  return MakeWorld(map, {.field_cache_bytes = 0});
}

void AnyAngle(SceneRun& scene, const LiveRun& run) {
  const Map map = run.source.make();
  NavigationManager world = MakeRecyclingWorld(map);
  const std::vector<Cell> goals = PickCells(map, scene.rounds(), 2);
  std::vector<double> ratios;
  while (scene.NextRound()) {
    const Cell goal = goals[ratios.size()];
    const double octile = Seconds([&] { FieldTo(world, goal, Metric::kOctile).SolveAll(); });
    const double any_angle = Seconds([&] { FieldTo(world, goal, Metric::kAnyAngle).SolveAll(); });
    ratios.push_back(any_angle / octile);
    scene.SetTime(any_angle);
  }
  run.Report(scene, "of_octile", {"any-angle / octile", Figure::kLower, Figure::kByWorst, 1.7},
             Median(ratios));
}

void Samples(SceneRun& scene, const LiveRun& run) {
  const Map map = run.source.make();
  NavigationManager lazy = MakeRecyclingWorld(map);
  NavigationManager solved = MakeRecyclingWorld(map);
  const std::vector<Cell> goals = PickCells(map, scene.rounds(), 3);
  const std::vector<Cell> points = PickCells(map, 5000, 4);
  std::vector<double> first_shares;
  std::vector<double> samples_per_solve;
  while (scene.NextRound()) {
    const Cell goal = goals[first_shares.size()];
    const Vec2 point = Center(points[first_shares.size()]);
    FlowSample answer;
    const double first = Seconds([&] { answer = FieldTo(lazy, goal, run.metric).Sample(point); });
    const double whole = Seconds([&] { FieldTo(solved, goal, run.metric).SolveAll(); });
    FlowField field = FieldTo(solved, goal, run.metric);
    float farthest = 0;
    const double all = Seconds([&] {
      for (const Cell cell : points) farthest = std::max(farthest, field.Sample(Center(cell)).cost);
    });
    Check(farthest != kWall, "a cell of the goal's area has no route");
    Check(answer == field.Sample(point), "a lazy sample differs");
    first_shares.push_back(first / whole);
    samples_per_solve.push_back(whole / all * static_cast<double>(points.size()));
    scene.SetTime(first);
  }
  run.Report(scene, "first_of_whole",
             {run.Label("first sample / whole"), Figure::kLower, Figure::kByWorst, 0.3},
             Median(first_shares));
  run.Report(scene, "samples_per_solve",
             {run.Label("whole / solved sample"), Figure::kHigher, Figure::kByWorst, 10'000},
             Median(samples_per_solve));
}

struct RepairTimes {
  double place = std::numeric_limits<double>::infinity();
  double remove = std::numeric_limits<double>::infinity();
  double fresh = std::numeric_limits<double>::infinity();
  bool exact = true;
};

// Times include the edit. Each is the least of three, or the worst case would only show when the
// process last lost its core.
RepairTimes TimeRepairs(NavigationManager& live, NavigationManager& fresh,
                        const FieldRequest& request, Cell site) {
  const Obstacle building = {.position = Center(site) + Vec2{0.5f, 0.5f}, .shape = Rectangle{4, 4}};
  FlowField field = live.GetField(request).value();
  field.SolveAll();
  const ObstacleId twin = fresh.AddObstacle(building).value();
  RepairTimes times;
  for (int round = 0; round < 3; ++round) {
    fresh.fields().EvictAll();
    times.fresh = std::min(times.fresh, Seconds([&] { fresh.GetField(request)->SolveAll(); }));
    ObstacleId id;
    const auto place = [&] {
      id = live.AddObstacle(building).value();
      field.SolveAll();
    };
    const auto remove = [&] {
      times.exact &= live.RemoveObstacle(id).ok();
      field.SolveAll();
    };
    times.place = std::min(times.place, Seconds(place));
    if (round == 2)
      times.exact &= field.ReadDistances() == fresh.GetField(request)->ReadDistances();
    times.remove = std::min(times.remove, Seconds(remove));
  }
  times.exact &= fresh.RemoveObstacle(twin).ok();
  return times;
}

void Repair(SceneRun& scene, const LiveRun& run) {
  constexpr size_t kSitesPerGoal = 8;
  const Map map = run.source.make();
  NavigationManager live = MakeWorld(map);
  NavigationManager fresh = MakeWorld(map);
  const std::vector<Cell> goals = PickCells(map, scene.rounds(), 5);
  const std::vector<Cell> sites = PickCells(map, scene.rounds(), 6);
  std::vector<double> shares;
  double beside_goal = 0;
  for (size_t i = 0; scene.NextRound(); ++i) {
    const Cell goal = goals[i / kSitesPerGoal];
    const FieldRequest request = {.goal = Goal::At(Center(goal)), .metric = run.metric};
    const RepairTimes times = TimeRepairs(live, fresh, request, sites[i]);
    Check(times.exact, "a repaired field differs from a fresh one");
    shares.push_back(times.place / times.fresh);
    shares.push_back(times.remove / times.fresh);
    scene.SetTime((times.place + times.remove) / 2);
    if (i % kSitesPerGoal != 0) continue;
    // Chance seldom finds the sites that shadow most of the map.
    const RepairTimes close = TimeRepairs(live, fresh, request, goal + Cell{3, 0});
    Check(close.exact, "a repaired field differs from a fresh one");
    beside_goal = std::max(beside_goal, std::max(close.place, close.remove) / close.fresh);
  }
  run.Report(scene, "median_speedup",
             {run.Label("fresh / median repair"), Figure::kHigher, Figure::kByWorst, 20},
             1 / Median(shares));
  run.Report(scene, "worst_of_fresh",
             {run.Label("worst repair / fresh"), Figure::kLower, Figure::kByWorst, 1.5},
             *std::max_element(shares.begin(), shares.end()));
  run.Report(scene, "beside_goal_of_fresh",
             {run.Label("repair beside the goal / fresh"), Figure::kLower, Figure::kByWorst, 1.5},
             beside_goal);
}

void Threads(SceneRun& scene, const LiveRun& run) {
  const Map map = run.source.make();
  TbbExecutor executor(2);
  NavigationManager serial = MakeWorld(map);
  NavigationManager parallel = MakeWorld(map, {.executor = &executor});
  const std::vector<Cell> goals = PickCells(map, 32, 7);
  const auto solve = [&](NavigationManager& world, absl::Span<const Cell> cells) {
    std::vector<FlowField> fields;
    fields.reserve(cells.size());
    for (const Cell goal : cells) fields.push_back(FieldTo(world, goal, run.metric));
    Require(world.fields().SolveAll(fields));
  };
  // The same batch, split between two worlds that share nothing.
  NavigationManager left = MakeWorld(map);
  NavigationManager right = MakeWorld(map);
  const absl::Span<const Cell> all = goals;
  std::vector<double> ratios;
  std::vector<double> ceilings;
  while (scene.NextRound()) {
    for (NavigationManager* world : {&serial, &parallel, &left, &right}) world->fields().EvictAll();
    const double one = Seconds([&] { solve(serial, all); });
    const double two = Seconds([&] { solve(parallel, all); });
    const double both = SecondsSideBySide([&] { solve(left, all.first(all.size() / 2)); },
                                          [&] { solve(right, all.subspan(all.size() / 2)); });
    ratios.push_back(one / two);
    ceilings.push_back(one / both);
    scene.SetTime(two);
  }
  bool exact = true;
  for (const Cell goal : goals) {
    exact &= FieldTo(serial, goal, run.metric).ReadDistances() ==
             FieldTo(parallel, goal, run.metric).ReadDistances();
  }
  Check(exact, "two threads give other fields than one");
  run.Report(scene, "vs_one_thread",
             {"32 fields, speed-up on 2 threads", Figure::kHigher, Figure::kByWorst, 1.7},
             Median(ratios));
  run.Report(scene, "two_worlds", {.label = "  beside it, two separate worlds on 2 plain threads"},
             Median(ceilings));
}

}  // namespace

void AddLiveFieldScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs) {
  const auto add = [&](const std::string& family, int rounds, Metric metric, auto body) {
    for (const MapSource& source : maps) {
      if (!source.full_size) continue;
      const LiveRun run = {source, metric};
      jobs.push_back(SceneRun::MakeJob(family + "/" + source.name, rounds,
                                       [run, body](SceneRun& scene) { body(scene, run); }));
    }
  };
  add("any_angle", 21, Metric::kAnyAngle, AnyAngle);
  for (const Metric metric : {Metric::kAnyAngle, Metric::kOctile}) {
    add("sample/" + MetricName(metric), 401, metric, Samples);
  }
  for (const Metric metric : {Metric::kAnyAngle, Metric::kOctile}) {
    add("repair/" + MetricName(metric), 40, metric, Repair);
  }
  add("threads", 5, Metric::kAnyAngle, Threads);
}

}  // namespace flownav::bench
