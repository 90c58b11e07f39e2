// The ops that add, change, remove and list obstacles.
#include <string>
#include <utility>

#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

// In the keys of update_obstacle, so that an entry can be edited and sent back.
void WriteObstacle(ObstacleId id, const Obstacle& obstacle, JsonWriter& reply) {
  reply.BeginObject().Key("id").Unsigned(id.value).Key("position").Point(obstacle.position);
  WriteShape(obstacle.shape, reply.Key("shape"));
  reply.Key("terrain_cost");
  if (obstacle.terrain_cost) {
    reply.Float(*obstacle.terrain_cost);
  } else {
    reply.Null();
  }
  reply.Key("scene").String(obstacle.scene).Key("profiles").BeginArray();
  if (obstacle.profiles.empty()) reply.Integer(0);
  for (const uint8_t profile : obstacle.profiles) reply.Integer(profile);
  reply.EndArray().Key("user").Unsigned(obstacle.user).EndObject();
}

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
  FLOWNAV_ASSIGN_OR_RETURN(const int removed, context.world->RemoveScene(scene));
  reply.Key("removed").Integer(removed);
  return absl::OkStatus();
}

absl::Status ObstaclesOp(Context& context, const Argument& command, JsonWriter& reply) {
  std::vector<ObstacleId> ids;
  if (command["ids"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(ids, command["ids"].List("ids", ReadObstacleId));
  } else {
    ids = context.world->ListObstacles();
  }
  reply.Key("obstacles").BeginArray();
  for (const ObstacleId id : ids) {
    FLOWNAV_ASSIGN_OR_RETURN(const Obstacle obstacle, context.world->GetObstacle(id));
    WriteObstacle(id, obstacle, reply);
  }
  reply.EndArray();
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> ObstacleOps() {
  return {
      {"add_obstacle", WithObstacleKeys({}), AddObstacleOp},
      {"update_obstacle", WithObstacleKeys({"id"}), UpdateObstacleOp},
      {"remove_obstacle", {"id"}, RemoveObstacleOp},
      {"remove_scene", {"scene"}, RemoveSceneOp},
      {"obstacles", {"ids"}, ObstaclesOp},
  };
}

}  // namespace flownav::service
