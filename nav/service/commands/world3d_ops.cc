#include "nav/service/commands/world3d_ops.h"

#include <optional>
#include <string>
#include <utility>

#include "flownav/limits.h"
#include "nav/service/commands/group_values.h"
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/world3d_shapes.h"
#include "nav/service/commands/world3d_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::StatusOr<ColliderId> ReadColliderId(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t id, value.Integer(0, kMaxJsonInteger));
  return ColliderId{static_cast<uint64_t>(id)};
}

absl::Status SetWalkerOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(command["profile"]));
  FLOWNAV_ASSIGN_OR_RETURN(const std::optional<Walker> before,
                           World3dOf(context).GetWalker(profile));
  FLOWNAV_ASSIGN_OR_RETURN(const Walker after,
                           ReadWalkerChanges(command, before.value_or(Walker{})));
  return World3dOf(context).SetWalker(profile, after);
}

absl::Status RemoveWalkerOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(command["profile"]));
  return World3dOf(context).SetWalker(profile, std::nullopt);
}

absl::Status WalkersOp(Context& context, const Argument& /*command*/, Reply& reply) {
  Reply& walkers = reply["walkers"] = Reply::array();
  for (int profile = 0; profile < kMaxProfiles; ++profile) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::optional<Walker> walker,
                             World3dOf(context).GetWalker(profile));
    if (walker) walkers.push_back(Joined({{"profile", profile}}, *walker));
  }
  return absl::OkStatus();
}

absl::Status AddColliderOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const Collider collider, ReadCollider(command));
  FLOWNAV_ASSIGN_OR_RETURN(const ColliderId id, World3dOf(context).AddCollider(collider));
  reply["id"] = id;
  return absl::OkStatus();
}

absl::Status UpdateColliderOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const ColliderId id, ReadColliderId(command["id"]));
  FLOWNAV_ASSIGN_OR_RETURN(Collider before, World3dOf(context).GetCollider(id));
  FLOWNAV_ASSIGN_OR_RETURN(const Collider after, ReadColliderChanges(command, std::move(before)));
  return World3dOf(context).UpdateCollider(id, after);
}

absl::Status RemoveColliderOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const ColliderId id, ReadColliderId(command["id"]));
  return World3dOf(context).RemoveCollider(id);
}

absl::Status CollidersOp(Context& context, const Argument& command, Reply& reply) {
  World3d& world = World3dOf(context);
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<ColliderId> ids,
                           command["ids"].present() ? command["ids"].List("ids", ReadColliderId)
                                                    : world.ListColliders());
  Reply& colliders = reply["colliders"] = Reply::array();
  for (const ColliderId id : ids) {
    FLOWNAV_ASSIGN_OR_RETURN(const Collider collider, world.GetCollider(id));
    colliders.push_back(Joined({{"id", id}}, collider));
  }
  return absl::OkStatus();
}

absl::Status ObstaclesOfOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const ColliderId id, ReadColliderId(command["collider"]));
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(command["profile"]));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<ObstacleId> obstacles,
                           World3dOf(context).ObstaclesOf(id, profile));
  reply["ids"] = obstacles;
  return absl::OkStatus();
}

absl::Status SensorsOfOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const ColliderId id, ReadColliderId(command["collider"]));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<SensorId> sensors, World3dOf(context).SensorsOf(id));
  reply["ids"] = sensors;
  return absl::OkStatus();
}

absl::Status ColliderOfOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId obstacle, ReadObstacleId(command["obstacle"]));
  FLOWNAV_ASSIGN_OR_RETURN(const ColliderId id, World3dOf(context).ColliderOf(obstacle));
  reply["id"] = id;
  return absl::OkStatus();
}

absl::Status GroundHeightOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> points, ReadPoints(command["points"]));
  Reply& heights = reply["heights"] = Reply::array();
  for (const Vec2 point : points) {
    FLOWNAV_ASSIGN_OR_RETURN(const float height, World3dOf(context).GroundHeight(point));
    heights.push_back(height);
  }
  return absl::OkStatus();
}

struct GivenCandidate {
  BodyCandidate candidate;
  std::string tag;
};

absl::StatusOr<GivenCandidate> ReadCandidate(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"low", "high", "tag", "groups", "user"}));
  GivenCandidate given;
  FLOWNAV_ASSIGN_OR_RETURN(given.candidate.box.low, ReadVec3(value["low"]));
  FLOWNAV_ASSIGN_OR_RETURN(given.candidate.box.high, ReadVec3(value["high"]));
  FLOWNAV_ASSIGN_OR_RETURN(given.candidate.groups, ReadGroups(value["groups"]));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["user"], given.candidate.user));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["tag"], given.tag));
  return given;
}

absl::Status StepBodiesOp(Context& context, const Argument& command, Reply& reply) {
  constexpr int kMostTicks = 100'000;
  FLOWNAV_ASSIGN_OR_RETURN(std::vector<KinematicBody> bodies,
                           command["bodies"].List("bodies", ReadBody));
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t ticks, command["ticks"].present()
                                                    ? command["ticks"].Integer(0, kMostTicks)
                                                    : 1);
  FLOWNAV_ASSIGN_OR_RETURN(const float dt, command["dt"].FloatOr(0.05f));
  FLOWNAV_ASSIGN_OR_RETURN(const std::string tag, command["tag"].StringOr(""));
  BodyOptions options = {.tag = tag};
  FLOWNAV_ASSIGN_OR_RETURN(options.gravity, command["gravity"].FloatOr(options.gravity));
  FLOWNAV_ASSIGN_OR_RETURN(options.terminal_velocity,
                           command["terminal_velocity"].FloatOr(options.terminal_velocity));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(command["floor"], options.floor));

  const bool own_boxes = command["candidates"].given();
  std::vector<GivenCandidate> given;
  if (own_boxes) {
    FLOWNAV_ASSIGN_OR_RETURN(given, command["candidates"].List("boxes", ReadCandidate));
  } else if (!context.world) {
    return absl::FailedPreconditionError(
        "there is no world yet; start with create, load_map or load, or give candidates");
  }
  const auto yield_all = [&](const Box3& /*region*/, std::vector<BodyCandidate>& found) {
    for (const GivenCandidate& box : given) found.emplace_back(box.candidate).tag = box.tag;
  };
  const auto step = [&](std::vector<KinematicBody>& moved) {
    return own_boxes ? StepBodies(absl::MakeSpan(moved), dt, yield_all, options)
                     : World3dOf(context).StepBodies(absl::MakeSpan(moved), dt, options);
  };
  if (ticks == 0) {  // Bad numbers are refused all the same, as by `step`.
    std::vector<KinematicBody> trial = bodies;
    FLOWNAV_RETURN_IF_ERROR(step(trial));
  }
  for (int64_t tick = 0; tick < ticks; ++tick) FLOWNAV_RETURN_IF_ERROR(step(bodies));
  reply["bodies"] = bodies;
  return absl::OkStatus();
}

}  // namespace

World3d& World3dOf(Context& context) {
  if (!context.world3d) context.world3d.emplace(*context.world);
  return *context.world3d;
}

std::vector<Op> World3dOps() {
  using enum Changes;
  return {
      {"set_walker",
       {"profile", "step_height", "head_height", "max_slope", "slope_cost"},
       SetWalkerOp,
       kObstacles},
      {"remove_walker", {"profile"}, RemoveWalkerOp, kObstacles},
      {"walkers", {}, WalkersOp, kNothing},
      {"add_collider", WithColliderKeys({}), AddColliderOp, kObstacles},
      {"update_collider", WithColliderKeys({"id"}), UpdateColliderOp, kObstacles},
      {"remove_collider", {"id"}, RemoveColliderOp, kObstacles},
      {"colliders", {"ids"}, CollidersOp, kNothing},
      {"obstacles_of", {"collider", "profile"}, ObstaclesOfOp, kNothing},
      {"sensors_of", {"collider"}, SensorsOfOp, kNothing},
      {"collider_of", {"obstacle"}, ColliderOfOp, kNothing},
      {"ground_height", {"points"}, GroundHeightOp, kNothing},
      {"step_bodies",
       {"bodies", "ticks", "dt", "gravity", "terminal_velocity", "tag", "floor", "candidates"},
       StepBodiesOp,
       kNothing,
       kNeedsNoWorld},
  };
}

}  // namespace flownav::service
