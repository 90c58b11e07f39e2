// The ops that ask what is reachable, and what would be.
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

struct Journey {
  Vec2 from;
  Vec2 to;
  Mover mover;
};

absl::StatusOr<Journey> ReadJourney(const Argument& command) {
  Journey journey;
  FLOWNAV_ASSIGN_OR_RETURN(journey.from, ReadPoint(command["from"]));
  FLOWNAV_ASSIGN_OR_RETURN(journey.to, ReadPoint(command["to"]));
  FLOWNAV_ASSIGN_OR_RETURN(journey.mover, ReadMover(command));
  return journey;
}

absl::Status IsReachableOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Journey journey, ReadJourney(command));
  FLOWNAV_ASSIGN_OR_RETURN(const bool reachable, context.world->queries().IsReachable(
                                                     journey.from, journey.to, journey.mover));
  reply.Key("reachable").Bool(reachable);
  return absl::OkStatus();
}

absl::Status NearestReachableOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Journey journey, ReadJourney(command));
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 position, context.world->queries().NearestReachable(
                                                    journey.from, journey.to, journey.mover));
  reply.Key("position").Point(position);
  return absl::OkStatus();
}

absl::Status PreviewObstacleOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_RETURN_IF_ERROR(command["obstacle"].AllowKeys(WithObstacleKeys({})));
  FLOWNAV_ASSIGN_OR_RETURN(const Obstacle obstacle, ReadObstacle(command["obstacle"]));
  FLOWNAV_ASSIGN_OR_RETURN(const FieldRequest request, ReadFieldRequest(*context.world, command));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> points, ReadPoints(command["from"]));
  FLOWNAV_ASSIGN_OR_RETURN(const PlacementPreview preview,
                           context.world->queries().PreviewObstacle(obstacle, request, points));
  WritePreviewKeys(preview, reply);
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> QueryOps() {
  return {
      {"is_reachable", WithMoverKeys({"from", "to"}), IsReachableOp},
      {"nearest_reachable", WithMoverKeys({"from", "to"}), NearestReachableOp},
      {"preview_obstacle", WithFieldKeys({"obstacle", "from"}), PreviewObstacleOp},
  };
}

}  // namespace flownav::service
