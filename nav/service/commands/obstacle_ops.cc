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

absl::Status AddObstacleOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Obstacle obstacle, ReadObstacle(command));
  FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId id, context.world->AddObstacle(obstacle));
  reply.Key("id").Unsigned(id.value);
  return absl::OkStatus();
}

absl::Status UpdateObstacleOp(Context& context, const Argument& command, JsonWriter& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId id, ReadObstacleId(command["id"]));
  FLOWNAV_ASSIGN_OR_RETURN(Obstacle before, context.world->GetObstacle(id));
  FLOWNAV_ASSIGN_OR_RETURN(const Obstacle after, ReadObstacleChanges(command, std::move(before)));
  return context.world->UpdateObstacle(id, after);
}

absl::Status RemoveObstacleOp(Context& context, const Argument& command, JsonWriter& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId id, ReadObstacleId(command["id"]));
  return context.world->RemoveObstacle(id);
}

absl::Status RemoveSceneOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string scene, command["scene"].String());
  FLOWNAV_ASSIGN_OR_RETURN(const int removed, World3dOf(context).RemoveScene(scene));
  reply.Key("removed").Integer(removed);
  return absl::OkStatus();
}

absl::Status ObstaclesOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<ObstacleId> ids,
                           ReadObstacleIds(*context.world, command["ids"]));
  reply.Key("obstacles").BeginArray();
  for (const ObstacleId id : ids) {
    FLOWNAV_ASSIGN_OR_RETURN(const Obstacle obstacle, context.world->GetObstacle(id));
    WriteObstacleKeys(obstacle, reply.BeginObject().Key("id").Unsigned(id.value));
    reply.EndObject();
  }
  reply.EndArray();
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

absl::Status LiveObstaclesOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const auto live, FindLiveObstacles(context.world->queries(), command));
  reply.Key("obstacles").BeginArray();
  for (const ObstacleSummary& obstacle : live) {
    WriteBox(obstacle.bounds,
             reply.BeginObject().Key("id").Unsigned(obstacle.id.value).Key("bounds"));
    reply.Key("solid").Bool(obstacle.solid).Key("deck").Bool(obstacle.deck);
    reply.Key("blocks_sight").Bool(obstacle.blocks_sight);
    reply.Key("blocks_bullets").Bool(obstacle.blocks_bullets);
    WriteGroups(obstacle.groups, reply.Key("groups"));
    reply.Key("user").Unsigned(obstacle.user).EndObject();
  }
  reply.EndArray();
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
