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
  return collider;
}

absl::StatusOr<Collider> ReadCollider(const Argument& object) {
  if (!object["position"].present()) return ReadVec3(object["position"]).status();
  if (!object["shape"].present()) return ReadColliderShape(object["shape"]).status();
  return ReadColliderChanges(object, {});
}

std::vector<std::string_view> WithColliderKeys(std::vector<std::string_view> keys) {
  for (const char* key : {"position", "shape", "offset", "rotation", "ground", "blocks_sight",
                          "blocks_bullets", "active", "groups", "scene", "user", "tag"}) {
    keys.emplace_back(key);
  }
  return keys;
}

void WriteColliderKeys(const Collider& collider, JsonWriter& json) {
  WriteVec3(collider.position, json.Key("position"));
  WriteColliderShape(collider.shape, json.Key("shape"));
  WriteVec3(collider.offset, json.Key("offset"));
  WriteTurn(collider.rotation, json.Key("rotation"));
  json.Key("ground").Bool(collider.ground).Key("blocks_sight").Bool(collider.blocks_sight);
  json.Key("blocks_bullets").Bool(collider.blocks_bullets).Key("active").Bool(collider.active);
  WriteGroups(collider.groups, json.Key("groups"));
  json.Key("scene").String(collider.scene).Key("user").Unsigned(collider.user);
  json.Key("tag").String(collider.tag);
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

void WriteWalkerKeys(const Walker& walker, JsonWriter& json) {
  json.Key("step_height").Float(walker.step_height).Key("head_height").Float(walker.head_height);
  json.Key("max_slope").Float(walker.max_slope).Key("slope_cost").Float(walker.slope_cost);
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

void WriteBody(const KinematicBody& body, JsonWriter& json) {
  WriteVec3(body.position, json.BeginObject().Key("position"));
  WriteVec3(body.half_extents, json.Key("half_extents"));
  WriteVec3(body.velocity, json.Key("velocity"));
  json.Key("step_height").Float(body.step_height).Key("max_slope").Float(body.max_slope);
  WriteGroups(body.groups, json.Key("groups"));
  json.Key("user").Unsigned(body.user).Key("grounded").Bool(body.grounded).EndObject();
}

}  // namespace flownav::service
