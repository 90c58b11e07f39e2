// JSON scenes of entities.
#include <utility>

#include "absl/strings/str_join.h"
#include "flownav/formats/scene.h"
#include "flownav/limits.h"
#include "nav/bindings/c/features.h"
#include "nav/bindings/c/values.h"
#include "nav/inspection.h"

namespace flownav::c_api {
namespace {

[[maybe_unused]] flownav_scene_report LendSceneReport(World& world, const formats::SceneText& scene,
                                                      const std::vector<ObstacleId>& added) {
  Loan& loan = world.lent_scene = {};
  return {.text = loan.Text(scene.text),
          .warnings = loan.Text(absl::StrJoin(scene.warnings, "\n")),
          .obstacles = loan.List(added, kToC),
          .obstacle_count = CountOf(added)};
}

// Adds all of them, or none.
[[maybe_unused]] absl::StatusOr<std::vector<ObstacleId>> AddObstacles(
    NavigationManager& nav, const std::vector<Obstacle>& obstacles) {
  if (nav.obstacle_count() + obstacles.size() > kMaxObstacles) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "the scene's ", obstacles.size(), " obstacles would pass the limit of ", kMaxObstacles));
  }
  for (const Obstacle& obstacle : obstacles) {
    FLOWNAV_RETURN_IF_ERROR(internal::CheckObstacle(nav, obstacle));
  }
  return ReadArray<ObstacleId>("obstacles", obstacles.data(), CountOf(obstacles),
                               [&](const Obstacle& obstacle) { return nav.AddObstacle(obstacle); });
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_world_add_scene(flownav_world world, const char* text,
                                                   const char* scene,
                                                   flownav_scene_report* report) {
  return CallWith<FLOWNAV_FEATURE_FORMATS>(__func__, world, [&](auto& self) {
    FLOWNAV_REQUIRE(text);
    FLOWNAV_REQUIRE(report);
    FLOWNAV_ASSIGN_OR_RETURN(formats::EntityScene found, formats::ParseScene(text, "the scene"));
    for (Obstacle& obstacle : found.obstacles) obstacle.scene = TextOrEmpty(scene);
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<ObstacleId> added,
                             AddObstacles(self.nav, found.obstacles));
    *report = LendSceneReport(self, {.warnings = std::move(found.warnings)}, added);
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_world_format_scene(flownav_world world, const char* scene,
                                                      flownav_scene_report* report) {
  return CallWith<FLOWNAV_FEATURE_FORMATS>(__func__, world, [&](auto& self) {
    FLOWNAV_REQUIRE(report);
    std::vector<Obstacle> obstacles;
    for (const ObstacleId id : self.nav.ListObstacles()) {
      FLOWNAV_ASSIGN_OR_RETURN(Obstacle obstacle, self.nav.GetObstacle(id));
      if (scene == nullptr || obstacle.scene == scene) obstacles.push_back(std::move(obstacle));
    }
    FLOWNAV_ASSIGN_OR_RETURN(const formats::SceneText written, formats::FormatScene(obstacles));
    *report = LendSceneReport(self, written, {});
    return absl::OkStatus();
  });
}

}  // extern "C"
}  // namespace flownav::c_api
