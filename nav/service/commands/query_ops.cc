// The ops that ask what is reachable, what would be, and what lies along a line.
#include <array>
#include <optional>

#include "nav/service/commands/field_values.h"
#include "nav/service/commands/group_values.h"
#include "nav/service/commands/obstacle_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/optional_keys.h"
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

absl::Status IsReachableOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Journey journey, ReadJourney(command));
  FLOWNAV_ASSIGN_OR_RETURN(const bool reachable, context.world->queries().IsReachable(
                                                     journey.from, journey.to, journey.mover));
  reply["reachable"] = reachable;
  return absl::OkStatus();
}

absl::Status NearestReachableOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Journey journey, ReadJourney(command));
  FLOWNAV_ASSIGN_OR_RETURN(const Vec2 position, context.world->queries().NearestReachable(
                                                    journey.from, journey.to, journey.mover));
  reply["position"] = position;
  return absl::OkStatus();
}

absl::Status FindPathOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Journey journey, ReadJourney(command));
  FLOWNAV_ASSIGN_OR_RETURN(
      const Path path, context.world->queries().FindPath(journey.from, journey.to, journey.mover));
  reply["path"] = path.points;
  reply["cost"] = path.cost;
  for (const auto& [index, link] : path.links)
    reply["links"].push_back({{"index", index}, {"link", link}});
  return absl::OkStatus();
}

absl::Status PrepareRoutesOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const Mover mover, ReadMover(command));
  return context.world->queries().PrepareRoutes(mover);
}

absl::Status PreviewObstacleOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_RETURN_IF_ERROR(command["obstacle"].AllowKeys(WithObstacleKeys({})));
  FLOWNAV_ASSIGN_OR_RETURN(const Obstacle obstacle, ReadObstacle(command["obstacle"]));
  FLOWNAV_ASSIGN_OR_RETURN(const FieldRequest request, ReadFieldRequest(*context.world, command));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> points, ReadPoints(command["from"]));
  FLOWNAV_ASSIGN_OR_RETURN(const PlacementPreview preview,
                           context.world->queries().PreviewObstacle(obstacle, request, points));
  reply.update(preview);
  return absl::OkStatus();
}

absl::StatusOr<Ray> ReadRay(const Argument& command) {
  FLOWNAV_ASSIGN_OR_RETURN(const Journey journey, ReadJourney(command));
  Ray ray = {.from = journey.from, .to = journey.to, .mover = journey.mover};
  constexpr std::array kPurposes = {LinePurpose::kSight, LinePurpose::kBullets,
                                    LinePurpose::kMovement};
  FLOWNAV_ASSIGN_OR_RETURN(const size_t purpose,
                           command["for"].Choice({"sight", "bullets", "movement"}));
  ray.purpose = kPurposes[purpose];
  // The library would pass over these, and the caller would think that a gate had let them through.
  for (const std::string_view key : {"groups", "ignore"}) {
    if (ray.purpose == LinePurpose::kMovement && command[key].given()) {
      return command[key].Error("this is for sight and bullets; movement goes by a profile");
    }
  }
  FLOWNAV_ASSIGN_OR_RETURN(ray.groups, ReadGroups(command["groups"]));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(command["ignore"], ray.ignore, ReadObstacleId));
  return ray;
}

absl::Status LineClearOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Ray ray, ReadRay(command));
  FLOWNAV_ASSIGN_OR_RETURN(const bool clear, context.world->queries().IsLineClear(ray));
  reply["clear"] = clear;
  return absl::OkStatus();
}

absl::Status RaycastOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Ray ray, ReadRay(command));
  FLOWNAV_ASSIGN_OR_RETURN(const std::optional<RayHit> hit, context.world->queries().Raycast(ray));
  reply["hit"] = hit.has_value();
  if (!hit) return absl::OkStatus();
  reply["point"] = hit->point;
  reply["normal"] = hit->normal;
  reply["distance"] = hit->distance;
  reply["id"] = hit->obstacle == ObstacleId{} ? Reply() : Reply(hit->obstacle);
  reply["user"] = hit->user;
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> QueryOps() {
  using enum Changes;
  return {
      {"is_reachable", WithMoverKeys({"from", "to"}), IsReachableOp, kNothing},
      {"nearest_reachable", WithMoverKeys({"from", "to"}), NearestReachableOp, kNothing},
      {"find_path", WithMoverKeys({"from", "to"}), FindPathOp, kNothing},
      {"prepare_routes", WithMoverKeys({}), PrepareRoutesOp, kNothing},
      {"preview_obstacle", WithFieldKeys({"obstacle", "from"}), PreviewObstacleOp, kNothing},
      {"line_clear", WithMoverKeys({"from", "to", "for", "groups", "ignore"}), LineClearOp,
       kNothing},
      {"raycast", WithMoverKeys({"from", "to", "for", "groups", "ignore"}), RaycastOp, kNothing},
  };
}

}  // namespace flownav::service
