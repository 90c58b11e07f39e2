#include "nav/service/commands/world3d_values.h"

#include "nav/service/commands/group_values.h"
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/world3d_shapes.h"

namespace flownav::service {

absl::StatusOr<Collider> ReadColliderChanges(const Argument& object, Collider collider) {
  if (object["position"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(collider.position, ReadVec3(object["position"]));
  }
  if (object["shape"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(collider.shape, ReadColliderShape(object["shape"]));
  }
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["offset"], collider.offset, ReadVec3));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["rotation"], collider.rotation, ReadTurn));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["ground"], collider.ground, false));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["blocks_sight"], collider.blocks_sight, true));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["blocks_bullets"], collider.blocks_bullets, true));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["active"], collider.active, true));
  FLOWNAV_ASSIGN_OR_RETURN(collider.groups, ReadGroups(object["groups"], collider.groups));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["scene"], collider.scene));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["user"], collider.user));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["tag"], collider.tag));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["sensor"], collider.sensor, false));
  return collider;
}

absl::StatusOr<Collider> ReadCollider(const Argument& object) {
  if (!object["position"].present()) return ReadVec3(object["position"]).status();
  if (!object["shape"].present()) return ReadColliderShape(object["shape"]).status();
  return ReadColliderChanges(object, {});
}

std::vector<std::string_view> WithColliderKeys(std::vector<std::string_view> keys) {
  for (const char* key : {"position", "shape", "offset", "rotation", "ground", "blocks_sight",
                          "blocks_bullets", "active", "groups", "scene", "user", "tag", "sensor"}) {
    keys.emplace_back(key);
  }
  return keys;
}

void to_json(Reply& json, const Collider& collider) {
  json = {{"position", collider.position},
          {"shape", collider.shape},
          {"offset", collider.offset},
          {"rotation", collider.rotation},
          {"ground", collider.ground},
          {"blocks_sight", collider.blocks_sight},
          {"blocks_bullets", collider.blocks_bullets},
          {"active", collider.active},
          {"groups", collider.groups},
          {"scene", collider.scene},
          {"user", collider.user},
          {"tag", collider.tag},
          {"sensor", collider.sensor}};
}

absl::StatusOr<Walker> ReadWalkerChanges(const Argument& object, Walker walker) {
  const auto change = [&](std::string_view key, float Walker::*member) {
    return ChangeOrClear(object[key], walker.*member, ReadFloat, Walker{}.*member);
  };
  FLOWNAV_RETURN_IF_ERROR(change("step_height", &Walker::step_height));
  FLOWNAV_RETURN_IF_ERROR(change("head_height", &Walker::head_height));
  FLOWNAV_RETURN_IF_ERROR(change("max_slope", &Walker::max_slope));
  FLOWNAV_RETURN_IF_ERROR(change("slope_cost", &Walker::slope_cost));
  return walker;
}

void to_json(Reply& json, const Walker& walker) {
  json = {{"step_height", walker.step_height},
          {"head_height", walker.head_height},
          {"max_slope", walker.max_slope},
          {"slope_cost", walker.slope_cost}};
}

absl::StatusOr<KinematicBody> ReadBody(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"position", "half_extents", "velocity", "step_height",
                                           "max_slope", "groups", "user", "grounded"}));
  const KinematicBody usual;
  KinematicBody body;
  FLOWNAV_ASSIGN_OR_RETURN(body.position, ReadVec3(value["position"]));
  FLOWNAV_RETURN_IF_ERROR(
      ChangeOrClear(value["half_extents"], body.half_extents, ReadVec3, usual.half_extents));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["velocity"], body.velocity, ReadVec3));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["step_height"], body.step_height));
  FLOWNAV_RETURN_IF_ERROR(
      ChangeOrClear(value["max_slope"], body.max_slope, ReadFloat, usual.max_slope));
  FLOWNAV_ASSIGN_OR_RETURN(body.groups, ReadGroups(value["groups"]));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["user"], body.user));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["grounded"], body.grounded, false));
  return body;
}

void to_json(Reply& json, const KinematicBody& body) {
  json = {{"position", body.position},   {"half_extents", body.half_extents},
          {"velocity", body.velocity},   {"step_height", body.step_height},
          {"max_slope", body.max_slope}, {"groups", body.groups},
          {"user", body.user},           {"grounded", body.grounded}};
}

}  // namespace flownav::service
