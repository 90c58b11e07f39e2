// The ops on level files: what the loaded map holds, its projection, and JSON scenes.
#include <string>
#include <utility>
#include <vector>
#include "absl/strings/str_format.h"
#include "flownav/formats/scene.h"
#include "flownav/limits.h"
#include "nav/inspection.h"
#include "nav/service/commands/map_values.h"
#include "nav/service/commands/obstacle_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_file.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::Status MapInfoOp(Context& context, const Argument& /*command*/, Reply& reply) {
  if (!context.map_info)
    return absl::FailedPreconditionError("the world did not come from a map file");
  reply.update(*context.map_info);
  reply["warnings"] = context.map_warnings;
  return absl::OkStatus();
}

absl::StatusOr<formats::IsometricProjection> FindProjection(const Context& context,
                                                            const Argument& value) {
  if (!value.given()) {
    if (context.map_info && context.map_info->isometric) return *context.map_info->isometric;
    return value.Error("this is needed unless an isometric map is loaded");
  }
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"tile_size", "origin"}));
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 size, ReadPoint(value["tile_size"]));
  if (size.x <= 0 || size.y <= 0) return value["tile_size"].Error("both sides must be above 0");
  formats::IsometricProjection projection = {.tile_width = size.x, .tile_height = size.y};
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["origin"], projection.origin));
  return projection;
}

template <auto kConvert>
absl::Status ProjectOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(std::vector<Vec2> points, ReadPoints(command["positions"]));
  FLOWNAV_ASSIGN_OR_RETURN(const auto projection, FindProjection(context, command["projection"]));
  for (Vec2& point : points) point = (projection.*kConvert)(point);
  reply["positions"] = points;
  return absl::OkStatus();
}

absl::Status LoadSceneOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::filesystem::path path, ReadPath(context, command["path"]));
  FLOWNAV_ASSIGN_OR_RETURN(const Obstacle shared, ReadObstacleChanges(command, {}));
  FLOWNAV_ASSIGN_OR_RETURN(formats::EntityScene scene, formats::ReadScene(path, context.root));
  // The limit is all that could stop it halfway, since the reader has checked each obstacle.
  if (context.world->ListObstacles().size() + scene.obstacles.size() > kMaxObstacles) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("%s: its %d obstacles would pass the limit of %d", path.string(),
                        scene.obstacles.size(), kMaxObstacles));
  }
  for (Obstacle& obstacle : scene.obstacles) {
    obstacle.scene = shared.scene;
    obstacle.profiles = shared.profiles;
    obstacle.groups = shared.groups;
    FLOWNAV_RETURN_IF_ERROR(internal::CheckObstacle(*context.world, obstacle));
  }
  Reply& ids = reply["ids"] = Reply::array();
  for (const Obstacle& obstacle : scene.obstacles) {
    FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId id, context.world->AddObstacle(obstacle));
    ids.push_back(id);
  }
  reply["warnings"] = scene.warnings;
  return absl::OkStatus();
}

absl::Status SaveSceneOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::filesystem::path path, ReadPath(context, command["path"]));
  FLOWNAV_ASSIGN_OR_RETURN(const std::string name, command["scene"].StringOr(""));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<ObstacleId> ids,
                           ReadObstacleIds(*context.world, command["ids"]));
  std::vector<Obstacle> obstacles;
  for (const ObstacleId id : ids) {
    FLOWNAV_ASSIGN_OR_RETURN(Obstacle obstacle, context.world->GetObstacle(id));
    if (!command["scene"].present() || obstacle.scene == name)
      obstacles.push_back(std::move(obstacle));
  }
  // A mistyped name must not replace a level with an empty one.
  if (command["scene"].present() && obstacles.empty())
    return command["scene"].Error("no obstacle is in this scene");
  FLOWNAV_ASSIGN_OR_RETURN(const formats::SceneText scene, formats::FormatScene(obstacles));
  FLOWNAV_RETURN_IF_ERROR(WriteFileAtomically(path, scene.text));
  reply["warnings"] = scene.warnings;
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> MapOps() {
  using enum Changes;
  using formats::IsometricProjection;
  return {
      {"map_info", {}, MapInfoOp, kNothing},
      {"to_screen",
       {"positions", "projection"},
       ProjectOp<&IsometricProjection::ToScreen>,
       kNothing,
       kNeedsNoWorld},
      {"to_logical",
       {"positions", "projection"},
       ProjectOp<&IsometricProjection::ToLogical>,
       kNothing,
       kNeedsNoWorld},
      {"load_scene", {"path", "scene", "profiles", "groups"}, LoadSceneOp, kObstacles},
      {"save_scene", {"path", "scene", "ids"}, SaveSceneOp, kNothing},
  };
}

}  // namespace flownav::service
