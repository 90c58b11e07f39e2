// How far a point walks when it follows a field, beside the route of Theta*.
#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "bench/benchmarks.h"
#include "bench/measure.h"
#include "bench/theta_star.h"

namespace flownav::bench {
namespace {

double Norm(Vec2 v) { return std::hypot(static_cast<double>(v.x), static_cast<double>(v.y)); }

// Nothing if the point enters a wall or never arrives.
std::optional<double> WalkedLength(FlowField field, const Map& map, Cell start, Cell goal) {
  constexpr float kStride = 0.25f;
  Vec2 at = Center(start);
  double length = 0;
  for (size_t step = 0; step < map.size(); ++step) {
    const FlowSample sample = field.Sample(at);
    if (sample.state == SampleState::kArrived) return length + Norm(Center(goal) - at);
    if (sample.state != SampleState::kMoving) break;
    const Vec2 next = at + sample.direction * kStride;
    length += Norm(next - at);
    at = next;
  }
  return std::nullopt;
}

void Routes(benchmark::State& state, const MapSource& source, Summary& summary) {
  const Map map = source.make();
  NavigationManager world = MakeWorld(map);
  const std::vector<Cell> ends = PickCells(map, 2 * state.max_iterations, 8);
  const auto rounds = static_cast<double>(state.max_iterations);
  double any_angle = 0;
  double octile = 0;
  double traced = 0;
  double worst = 0;
  for (size_t i = 0; state.KeepRunning(); i += 2) {
    const Cell start = ends[i];
    const Cell goal = ends[i + 1];
    FlowField field = FieldTo(world, goal, Metric::kAnyAngle);
    std::optional<double> walked;
    state.SetIterationTime(Seconds([&] { walked = WalkedLength(field, map, start, goal); }));
    const std::optional<double> stepped =
        WalkedLength(FieldTo(world, goal, Metric::kOctile), map, start, goal);
    if (!walked || !stepped) return summary.Fail(state, source.name + ": a walk does not arrive");
    const double theta = ThetaStarLength(map, start, goal);
    any_angle += *walked / theta / rounds;
    octile += *stepped / theta / rounds;
    worst = std::max(worst, *walked / theta);
    const std::vector<Vec2> path = field.TracePath(Center(start));
    for (size_t k = 1; k < path.size(); ++k) traced += Norm(path[k] - path[k - 1]) / theta / rounds;
  }
  // As percentages, since the console shows too few digits of a ratio near 1.
  state.counters = {{"any_angle_excess_pct", 100 * (any_angle - 1)},
                    {"worst_excess_pct", 100 * (worst - 1)},
                    {"octile_excess_pct", 100 * (octile - 1)},
                    {"traced_excess_pct", 100 * (traced - 1)}};
  const std::string maps = source.starcraft ? "StarCraft: " : "Generated: ";
  Figure figure = {maps + "walked length / Theta*, any_angle", Figure::kLower};
  if (source.starcraft) figure.target = 1.005;
  summary.Record(figure, source.name, any_angle);
  summary.Record({maps + "walked length / Theta*, octile", Figure::kLower}, source.name, octile);
  summary.Record({maps + "TracePath length / Theta*", Figure::kLower}, source.name, traced);
}

}  // namespace

void AddRouteBenchmarks(const std::vector<MapSource>& maps, Summary& summary) {
  for (const MapSource& source : maps) {
    if (!source.game_like || source.with_costs) continue;
    AddBenchmark("route/" + source.name, 24,
                 [&](benchmark::State& state) { Routes(state, source, summary); });
  }
}

}  // namespace flownav::bench
