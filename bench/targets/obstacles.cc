// Moving a building, and a sight ray, should cost the same among many obstacles as among few.
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bench/maps/dice.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

constexpr float kPlotSide = 12;  // There is one building to this much ground.
constexpr float kSightLength = 32;
// Each call is at a new place, anywhere on the map, so the larger town gains nothing from caches.
// A round is long enough for the smaller one to win them back.
constexpr int kCallsPerRound = 10'000;

class Town {
 public:
  Town(int buildings, bool turned)
      : side_(kPlotSide * std::sqrt(static_cast<float>(buildings))),
        world_(NavigationManager::Create({.width = side_, .height = side_}).value()) {
    for (int i = 0; i < buildings; ++i) {
      const float half = dice_.Real(1.5f, 2.5f);
      Obstacle building = {.position = AnyPlace(4), .shape = Rectangle{2 * half, 3}};
      if (turned) {
        building.shape = Polygon{{{-2, -2}, {half, -2}, {half, 1}, {1, 1}, {1, half}, {-2, half}}};
        building.rotation = dice_.Real(0, 6);
      }
      buildings_.emplace_back(world_.AddObstacle(building).value(), building);
    }
  }

  // These give the seconds of one round, or nothing if an answer is wrong.
  std::optional<double> MoveBuildings() {
    std::vector<std::pair<ObstacleId, Obstacle>> moves;
    for (int i = 0; i < kCallsPerRound; ++i) {
      moves.push_back(buildings_[dice_.Below(static_cast<int>(buildings_.size()))]);
      Vec2& position = moves.back().second.position;
      position = position + Vec2{dice_.Real(-3, 3), dice_.Real(-3, 3)};
    }
    const double seconds = Seconds([&] {
      for (const auto& [id, building] : moves) Require(world_.UpdateObstacle(id, building));
    });
    const Cell last = world_.grid().CellAt(moves.back().second.position).value_or(Cell{});
    return world_.GetProfile(0).IsBlocked(last) ? std::optional(seconds) : std::nullopt;
  }

  std::optional<double> CastRays() {
    std::vector<Ray> rays(kCallsPerRound);
    for (Ray& ray : rays) {
      ray.from = AnyPlace(kSightLength);
      ray.to = ray.from + Rotated({kSightLength, 0}, dice_.Real(0, 6.2832f));
    }
    std::vector<std::optional<RayHit>> hits(rays.size());
    const double seconds = Seconds([&] {
      for (size_t i = 0; i < rays.size(); ++i) hits[i] = world_.queries().Raycast(rays[i]).value();
    });
    const std::vector<ObstacleSummary> all = world_.queries().LiveObstacles();
    for (size_t i = 0; i < 8; ++i) {
      if (DistanceOf(hits[i]) != DistanceOf(CastAtEach(all, rays[i]))) return std::nullopt;
    }
    return seconds;
  }

 private:
  static float DistanceOf(const std::optional<RayHit>& hit) { return hit ? hit->distance : -1; }

  // The answer without this world's index.
  std::optional<RayHit> CastAtEach(const std::vector<ObstacleSummary>& all, const Ray& ray) const {
    NavigationManager few = NavigationManager::Create({.width = 1, .height = 1}).value();
    for (const ObstacleSummary& each : all) {
      if (!SegmentHitsBox(ray.from, ray.to, each.bounds)) continue;
      Require(few.AddObstacle(world_.GetObstacle(each.id).value()).status());
    }
    return few.queries().Raycast(ray).value();
  }

  Vec2 AnyPlace(float margin) {
    return {dice_.Real(margin, side_ - margin), dice_.Real(margin, side_ - margin)};
  }

  Dice dice_{1};
  float side_;
  NavigationManager world_;
  std::vector<std::pair<ObstacleId, Obstacle>> buildings_;
};

void AmongObstacles(SceneRun& scene, bool rays, bool turned) {
  Town few(1000, turned);
  Town many(100'000, turned);
  std::vector<double> ratios;
  std::vector<double> microseconds;
  while (scene.NextRound()) {
    const std::optional<double> among_few = rays ? few.CastRays() : few.MoveBuildings();
    const std::optional<double> among_many = rays ? many.CastRays() : many.MoveBuildings();
    Check(among_few && among_many,
          rays ? "a ray misses its first hit" : "a moved building is open");
    ratios.push_back(*among_many / *among_few);
    microseconds.push_back(*among_many / kCallsPerRound * 1e6);
    scene.SetTime(*among_many);
  }
  scene.Note({{"of_1000", Median(ratios)}, {"us_each", Median(microseconds)}});
  const std::string what = rays ? "A sight ray of 32 cells" : "Moving a building";
  const std::string where = turned ? "turned polygons" : "rectangles";
  scene.Record({what + ": among 100,000 / among 1,000", Figure::kLower, Figure::kByWorst, 2}, where,
               Median(ratios));
  scene.Record({what + ": microseconds among 100,000", Figure::kLower}, where,
               Median(microseconds));
}

}  // namespace

void AddObstacleScenes(std::vector<Job>& jobs) {
  for (const bool rays : {false, true}) {
    for (const bool turned : {false, true}) {
      const std::string name = std::string("obstacles/") + (rays ? "sight" : "move") +
                               (turned ? "/polygons" : "/rectangles");
      jobs.push_back(SceneRun::MakeJob(
          name, 15, [rays, turned](SceneRun& scene) { AmongObstacles(scene, rays, turned); }));
    }
  }
}

}  // namespace flownav::bench
