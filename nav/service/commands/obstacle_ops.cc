// The ops that add, change, remove and list obstacles.
#include <string>
#include <utility>

#include "nav/service/commands/group_values.h"
#include "nav/service/commands/obstacle_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/world3d_ops.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::Status AddObstacleOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Obstacle obstacle, ReadObstacle(command));
  FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId id, context.world->AddObstacle(obstacle));
  reply["id"] = id;
  return absl::OkStatus();
}

absl::Status UpdateObstacleOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId id, ReadObstacleId(command["id"]));
  FLOWNAV_ASSIGN_OR_RETURN(Obstacle before, context.world->GetObstacle(id));
  FLOWNAV_ASSIGN_OR_RETURN(const Obstacle after, ReadObstacleChanges(command, std::move(before)));
  return context.world->UpdateObstacle(id, after);
}

absl::Status RemoveObstacleOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId id, ReadObstacleId(command["id"]));
  return context.world->RemoveObstacle(id);
}

absl::Status RemoveSceneOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string scene, command["scene"].String());
  FLOWNAV_ASSIGN_OR_RETURN(const int removed, World3dOf(context).RemoveScene(scene));
  reply["removed"] = removed;
  return absl::OkStatus();
}

absl::Status ObstaclesOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<ObstacleId> ids,
                           ReadObstacleIds(*context.world, command["ids"]));
  Reply& list = reply["obstacles"] = Reply::array();
  for (const ObstacleId id : ids) {
    FLOWNAV_ASSIGN_OR_RETURN(const Obstacle obstacle, context.world->GetObstacle(id));
    list.push_back(Joined({{"id", id}}, obstacle));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<ObstacleSummary>> FindLiveObstacles(const Queries& queries,
                                                               const Argument& command) {
  if (!command["box"].present()) {
    if (command["groups"].present()) return command["groups"].Error("this needs a box");
    return queries.LiveObstacles();
  }
  FLOWNAV_ASSIGN_OR_RETURN(const Box box, ReadBox(command["box"]));
  FLOWNAV_ASSIGN_OR_RETURN(const CollisionGroups groups, ReadGroups(command["groups"]));
  return queries.ObstaclesIn(box, groups);
}

absl::Status LiveObstaclesOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const auto live, FindLiveObstacles(context.world->queries(), command));
  Reply& list = reply["obstacles"] = Reply::array();
  for (const ObstacleSummary& obstacle : live) {
    list.push_back({{"id", obstacle.id},
                    {"bounds", obstacle.bounds},
                    {"solid", obstacle.solid},
                    {"deck", obstacle.deck},
                    {"blocks_sight", obstacle.blocks_sight},
                    {"blocks_bullets", obstacle.blocks_bullets},
                    {"groups", obstacle.groups},
                    {"user", obstacle.user}});
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> ObstacleOps() {
  using enum Changes;
  return {
      {"add_obstacle", WithObstacleKeys({}), AddObstacleOp, kObstacles},
      {"update_obstacle", WithObstacleKeys({"id"}), UpdateObstacleOp, kObstacles},
      {"remove_obstacle", {"id"}, RemoveObstacleOp, kObstacles},
      {"remove_scene", {"scene"}, RemoveSceneOp, kObstacles},
      {"obstacles", {"ids"}, ObstaclesOp, kNothing},
      {"live_obstacles", {"box", "groups"}, LiveObstaclesOp, kNothing},
  };
}

}  // namespace flownav::service
