// Buildings go up one by one in a solved field, and then come down.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "bench/measures/trial.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

constexpr int kBuildingSide = 4;

struct Building {
  ObstacleId id;
  std::vector<std::pair<Cell, Map::Shade>> beneath;
};

// Marks the map as the building will mark the world.
Building ClearSite(Map& map, Cell corner) {
  Building building;
  for (int i = 0; i < kBuildingSide * kBuildingSide; ++i) {
    const Cell cell = corner + Cell{i % kBuildingSide, i / kBuildingSide};
    if (map.Contains(cell)) building.beneath.emplace_back(cell, map.ShadeAt(cell));
  }
  map.Fill({corner.x, corner.y, kBuildingSide, kBuildingSide}, Map::kWallShade);
  return building;
}

}  // namespace

void MeasureRepairs(Trial& trial) {
  trial.recorder.Stage("repairs");
  // A building on the goal would move it.
  std::vector<Cell> sites = trial.spots;
  std::erase_if(sites, [&](Cell site) {
    return std::abs(site.x - trial.goal.x) < kBuildingSide &&
           std::abs(site.y - trial.goal.y) < kBuildingSide;
  });
  if (sites.empty()) return trial.recorder.LeaveOut("Repair", "there is no room", trial.Place());
  sites.resize(std::min(sites.size(), trial.Rounds(9, 3, 3)));

  FlowField field = FieldTo(trial.world, trial.goal, Metric::kOctile);
  std::vector<double> seconds;
  // A check costs more than a fresh field. So a large map is checked when all the buildings stand
  // and when none does, each time with all that the repairs before have left in it.
  const auto repair = [&](const auto& edit) {
    seconds.push_back(Seconds([&] {
      edit();
      field.SolveAll();
    }));
    if (trial.record.size > 1024 && seconds.size() % sites.size() != 0) return;
    CheckField(trial.map, trial.goal, Metric::kOctile, field.ReadDistances());
  };
  std::vector<Building> buildings;
  for (const Cell site : sites) {
    Building& building = buildings.emplace_back(ClearSite(trial.map, site));
    const Obstacle obstacle = {Center(site) + Vec2{1.5f, 1.5f},
                               Rectangle{kBuildingSide, kBuildingSide}};
    repair([&] { building.id = trial.world.AddObstacle(obstacle).value(); });
  }
  for (; !buildings.empty(); buildings.pop_back()) {
    for (const auto& [cell, shade] : buildings.back().beneath) trial.map.Set(cell, shade);
    repair([&] { Require(trial.world.RemoveObstacle(buildings.back().id)); });
  }
  trial.Measure(kRepair, kFlownav, 1e3 * Median(seconds), seconds.size());
  trial.Measure(kRepair, "flownav, slowest", 1e3 * std::ranges::max(seconds), seconds.size());
}

}  // namespace flownav::bench
