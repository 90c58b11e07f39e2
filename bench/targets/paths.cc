// One path or one order, by the portal graph and by a field over the whole way.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "bench/maps/areas.h"
#include "bench/maps/generators.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

constexpr float kPathTick = 0.05f;

double SecondsOfFirstSample(NavigationManager& world, Cell start, Cell goal, float& cost) {
  world.fields().EvictAll();
  return Seconds(
      [&] { cost = FieldTo(world, goal, Metric::kAnyAngle).Sample(Center(start)).cost; });
}

std::string Family(const MapSource& source) {
  return source.starcraft ? "StarCraft: " : source.with_costs ? "With terrain: " : "Generated: ";
}

void FindPaths(SceneRun& scene, const MapSource& source) {
  constexpr size_t kColdRounds = 16;
  const Map map = source.make();
  NavigationManager world = MakeWorld(map);
  Require(world.queries().PrepareRoutes());
  const std::vector<Cell> ends = PickCells(map, 2 * static_cast<size_t>(scene.rounds()), 16);
  FieldTo(world, ends[0], Metric::kAnyAngle).SolveAll();
  // A warm graph has served other paths.
  const std::vector<Cell> others = PickCells(map, 2000, 15);
  for (size_t i = 0; i < others.size(); i += 2)
    Require(world.queries().FindPath(Center(others[i]), Center(others[i + 1])).status());
  double by_field = 0;
  double by_graph = 0;
  double cold_field = 0;
  double cold_graph = 0;
  double excess = 0;
  double worst = 0;
  for (size_t i = 0; scene.NextRound(); i += 2) {
    float exact = 0;
    Path path;
    const auto find = [&](NavigationManager& in) {
      return Seconds(
          [&] { path = in.queries().FindPath(Center(ends[i]), Center(ends[i + 1])).value(); });
    };
    by_field += SecondsOfFirstSample(world, ends[i], ends[i + 1], exact);
    const double seconds = find(world);
    by_graph += seconds;
    scene.SetTime(seconds);
    Check(path.cost > 0.9f * exact && path.cost < 1.2f * exact + 2, "a path has the wrong cost");
    excess += (path.cost / exact - 1) / scene.rounds();
    worst = std::max<double>(worst, path.cost / exact - 1);
    if (i >= 2 * kColdRounds) continue;
    NavigationManager fresh = MakeWorld(map);
    cold_field += SecondsOfFirstSample(fresh, ends[i], ends[i + 1], exact);
    fresh = MakeWorld(map);
    cold_graph += find(fresh);
  }
  scene.Note({{"excess_pct", 100 * excess},
              {"worst_excess_pct", 100 * worst},
              {"graph_mb", static_cast<double>(world.fields().stats().route_bytes) / 1e6}});
  Figure warm = {Family(source) + "FindPath, speed-up over a first sample"};
  Figure cold = {Family(source) + "FindPath / a first sample, each in a new world", Figure::kLower};
  if (source.starcraft) std::tie(warm.target, cold.target) = std::pair(8, 1);
  scene.Record(warm, source.name, by_field / by_graph);
  scene.Record(cold, source.name, cold_graph / cold_field);
}

// The seconds that a lone unit takes, which go by the cost of the ground that it walks.
double SecondsOfTrip(NavigationManager& world, Cell start, const Goal& goal) {
  constexpr float kLongestTrip = 10000;
  const AgentId unit = world.agents().Add({.position = Center(start), .speed = 4}).value();
  Require(world.agents().Move({unit}, goal));
  double seconds = 0;
  for (; world.agents().events().empty() || seconds == 0; seconds += kLongestSubstep) {
    Require(world.Step(kLongestSubstep));
    Check(seconds < kLongestTrip, "a unit does not arrive");
  }
  Check(world.agents().events()[0].type == AgentEventType::kArrived, "a unit stops short");
  Require(world.agents().Remove(unit));
  return seconds;
}

void Walks(SceneRun& scene, const MapSource& source) {
  const Map map = source.make();
  NavigationManager world = MakeWorld(map);
  const std::vector<Cell> ends = PickCells(map, 2 * static_cast<size_t>(scene.rounds()), 17);
  double mean = 0;
  double worst = 0;
  for (size_t i = 0; scene.NextRound(); i += 2) {
    const Goal goal = Goal::At(Center(ends[i + 1]));
    // A goal of many parts is followed by its exact field.
    const double exact = SecondsOfTrip(world, ends[i], Goal::AnyOf(std::vector(16, goal)));
    double walked = 0;
    scene.SetTime(Seconds([&] { walked = SecondsOfTrip(world, ends[i], goal); }));
    mean += walked / exact / scene.rounds();
    worst = std::max(worst, walked / exact);
  }
  scene.Note({{"excess_pct", 100 * (mean - 1)}, {"worst_excess_pct", 100 * (worst - 1)}});
  scene.Record({"A unit's trip / by the exact field", Figure::kLower, Figure::kByWorst, 1.005},
               source.name, mean);
  scene.Record({"The same, for the worst trip", Figure::kLower, Figure::kByWorst, 1.04},
               source.name, worst);
}

void LongOrders(SceneRun& scene, const MapKind& kind) {
  constexpr int kSide = 8192;
  const Map map = kind.generate(kSide, 1);
  // From near one edge to near the other.
  std::vector<Cell> spots = PickSpots(map, 10 * scene.rounds(), 18);
  std::ranges::sort(spots, {}, &Cell::x);
  const auto order = [&](NavigationManager& world, Cell start, Cell goal) {
    const AgentId unit = world.agents().Add({.position = Center(start)}).value();
    const double seconds = Seconds([&] {
      Require(world.agents().Move({unit}, Goal::At(Center(goal))));
      Require(world.Step(kPathTick));
    });
    Check(world.agents().Get(unit)->velocity != Vec2{}, "a unit does not start at once");
    Require(world.agents().Remove(unit));
    return seconds;
  };
  NavigationManager by_field = MakeWorld(map, {.field_cache_bytes = size_t{1} << 30});
  NavigationManager by_graph = MakeWorld(map);
  double field_seconds = 0;
  double graph_seconds = 0;
  for (size_t i = 0; scene.NextRound(); ++i) {
    const Cell start = spots[i];
    const Cell goal = spots[spots.size() - 1 - i];
    float cost = 0;
    if (i == 0) {
      const double cold_field = SecondsOfFirstSample(by_field, start, goal, cost);
      NavigationManager fresh = MakeWorld(map);
      const double cold = order(fresh, start, goal);
      const double preparing = Seconds([&] { Require(by_graph.queries().PrepareRoutes()); });
      scene.Note({{"cold_ms", 1e3 * cold},
                  {"cold_field_ms", 1e3 * cold_field},
                  {"prepare_ms", 1e3 * preparing}});
      scene.Record({"Order across 8192 / a first sample, each in a new world", Figure::kLower,
                    Figure::kByWorst, 1},
                   std::string(kind.name), cold / cold_field);
    }
    field_seconds += SecondsOfFirstSample(by_field, start, goal, cost);
    const double seconds = order(by_graph, start, goal);
    graph_seconds += seconds;
    scene.SetTime(seconds);
  }
  scene.Note({{"graph_mb", static_cast<double>(by_graph.fields().stats().route_bytes) / 1e6}});
  scene.Record(
      {"Order across 8192, speed-up over a first sample", Figure::kHigher, Figure::kByWorst, 50},
      std::string(kind.name), field_seconds / graph_seconds);
}

}  // namespace

void AddPathScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs) {
  for (const MapSource& source : maps) {
    if (source.full_size) {
      jobs.push_back(SceneRun::MakeJob("find_path/" + source.name, 200,
                                       [source](SceneRun& scene) { FindPaths(scene, source); }));
    }
    if (source.game_like) {
      jobs.push_back(SceneRun::MakeJob("walk/" + source.name, 60,
                                       [source](SceneRun& scene) { Walks(scene, source); }));
    }
  }
  for (const MapKind& kind : kMapKinds) {
    if (kind.name != "open" && kind.name != "rts") continue;
    jobs.push_back(SceneRun::MakeJob("long_order/" + std::string(kind.name), 8,
                                     [kind](SceneRun& scene) { LongOrders(scene, kind); }));
  }
}

}  // namespace flownav::bench
