// How far a point walks when it follows a field, beside the route of Theta*.
#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "bench/maps/areas.h"
#include "bench/peers/theta_star.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"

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

void Routes(SceneRun& scene, const MapSource& source) {
  const Map map = source.make();
  NavigationManager world = MakeWorld(map);
  const std::vector<Cell> ends = PickCells(map, 2 * static_cast<size_t>(scene.rounds()), 8);
  const auto rounds = static_cast<double>(scene.rounds());
  double any_angle = 0;
  double octile = 0;
  double traced = 0;
  double worst = 0;
  for (size_t i = 0; scene.NextRound(); i += 2) {
    const Cell start = ends[i];
    const Cell goal = ends[i + 1];
    FlowField field = FieldTo(world, goal, Metric::kAnyAngle);
    std::optional<double> walked;
    scene.SetTime(Seconds([&] { walked = WalkedLength(field, map, start, goal); }));
    const std::optional<double> stepped =
        WalkedLength(FieldTo(world, goal, Metric::kOctile), map, start, goal);
    Check(walked && stepped, "a walk does not arrive");
    const double theta = ThetaStarLength(map, start, goal);
    any_angle += *walked / theta / rounds;
    octile += *stepped / theta / rounds;
    worst = std::max(worst, *walked / theta);
    const std::vector<Vec2> path = field.TracePath(Center(start));
    for (size_t k = 1; k < path.size(); ++k) traced += Norm(path[k] - path[k - 1]) / theta / rounds;
  }
  // As percentages, since the console shows too few digits of a ratio near 1.
  scene.Note({{"any_angle_excess_pct", 100 * (any_angle - 1)},
              {"worst_excess_pct", 100 * (worst - 1)},
              {"octile_excess_pct", 100 * (octile - 1)},
              {"traced_excess_pct", 100 * (traced - 1)}});
  const std::string maps = source.starcraft ? "StarCraft: " : "Generated: ";
  Figure figure = {maps + "walked length / Theta*, any_angle", Figure::kLower};
  if (source.starcraft) figure.target = 1.005;
  scene.Record(figure, source.name, any_angle);
  scene.Record({maps + "walked length / Theta*, octile", Figure::kLower}, source.name, octile);
  scene.Record({maps + "TracePath length / Theta*", Figure::kLower}, source.name, traced);
}

}  // namespace

void AddRouteScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs) {
  for (const MapSource& source : maps) {
    if (!source.game_like || source.with_costs) continue;
    jobs.push_back(SceneRun::MakeJob("route/" + source.name, 24,
                                     [source](SceneRun& scene) { Routes(scene, source); }));
  }
}

}  // namespace flownav::bench
