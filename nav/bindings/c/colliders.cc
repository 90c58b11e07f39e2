// Colliders, and the walkers that meet them.
#include <utility>

#include "nav/bindings/c/collider_shapes.h"
#include "nav/bindings/c/level.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

// All the members that need no pointer.
flownav_collider ColliderNumbers(const Collider& collider) {
  flownav_collider numbers = {};
  numbers.position = ToC(collider.position);
  numbers.offset = ToC(collider.offset);
  numbers.rotation = ToC(collider.rotation);
  numbers.ground = collider.ground;
  numbers.sensor = collider.sensor;
  numbers.blocks_sight = collider.blocks_sight;
  numbers.blocks_bullets = collider.blocks_bullets;
  numbers.active = collider.active;
  numbers.groups = ToC(collider.groups);
  numbers.user = collider.user;
  return numbers;
}

absl::StatusOr<Collider> ReadCollider(const flownav_collider* given) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_collider collider,
                           ReadStruct("collider", given, ColliderNumbers({})));
  FLOWNAV_ASSIGN_OR_RETURN(ColliderShape shape, ReadColliderShape(collider.shape));
  return Collider{.position = FromC(collider.position),
                  .shape = std::move(shape),
                  .offset = FromC(collider.offset),
                  .rotation = FromC(collider.rotation),
                  .ground = collider.ground != 0,
                  .blocks_sight = collider.blocks_sight != 0,
                  .blocks_bullets = collider.blocks_bullets != 0,
                  .active = collider.active != 0,
                  .groups = FromC(collider.groups),
                  .scene = TextOrEmpty(collider.scene),
                  .user = collider.user,
                  .tag = TextOrEmpty(collider.tag),
                  .sensor = collider.sensor != 0};
}

flownav_walker WalkerToC(const Walker& walker) {
  return {0, walker.step_height, walker.head_height, walker.max_slope, walker.slope_cost};
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_collider_init(flownav_collider* collider, uint32_t size) {
  return Initialise(__func__, collider, size, ColliderNumbers({}));
}

FLOWNAV_API flownav_result flownav_collider_add(flownav_world world,
                                                const flownav_collider* collider,
                                                flownav_collider_id* id) {
  return Call3d(__func__, world, [&](auto& self) {
    FLOWNAV_REQUIRE(id);
    FLOWNAV_ASSIGN_OR_RETURN(const Collider wanted, ReadCollider(collider));
    FLOWNAV_ASSIGN_OR_RETURN(const ColliderId added, LevelOf(self).AddCollider(wanted));
    *id = ToC(added);
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_collider_update(flownav_world world, flownav_collider_id id,
                                                   const flownav_collider* collider) {
  return Call3d(__func__, world, [&](auto& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const Collider wanted, ReadCollider(collider));
    return LevelOf(self).UpdateCollider({id}, wanted);
  });
}

FLOWNAV_API flownav_result flownav_collider_remove(flownav_world world, flownav_collider_id id) {
  return Call3d(__func__, world, [&](auto& self) { return LevelOf(self).RemoveCollider({id}); });
}

FLOWNAV_API flownav_result flownav_collider_get(flownav_world world, flownav_collider_id id,
                                                flownav_collider* collider) {
  return Call3d(__func__, world, [&](auto& self) {
    FLOWNAV_RETURN_IF_ERROR(CheckStruct("collider", collider));
    FLOWNAV_ASSIGN_OR_RETURN(const Collider found, LevelOf(self).GetCollider({id}));
    Loan& loan = self.lent_collider = {};
    flownav_collider lent = ColliderNumbers(found);
    lent.shape = LendColliderShape(found.shape, loan);
    lent.scene = loan.Text(found.scene);
    lent.tag = loan.Text(found.tag);
    WriteStruct(lent, collider, SizeOf(collider));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_colliders_list(flownav_world world, flownav_collider_id* ids,
                                                  uint32_t capacity, uint32_t* count) {
  return Call3d(__func__, world, [&](auto& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<ColliderId> all, LevelOf(self).ListColliders());
    return WriteList("ids", all, ids, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_collider_obstacles(flownav_world world, flownav_collider_id id,
                                                      uint32_t profile, flownav_obstacle_id* ids,
                                                      uint32_t capacity, uint32_t* count) {
  return Call3d(__func__, world, [&](auto& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const uint8_t index, ReadByte("profile", profile));
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<ObstacleId> marks,
                             LevelOf(self).ObstaclesOf({id}, index));
    return WriteList("ids", marks, ids, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_collider_sensors(flownav_world world, flownav_collider_id id,
                                                    flownav_sensor_id* ids, uint32_t capacity,
                                                    uint32_t* count) {
  return Call3d(__func__, world, [&](auto& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<SensorId> sensors, LevelOf(self).SensorsOf({id}));
    return WriteList("ids", sensors, ids, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_obstacle_collider(flownav_world world, flownav_obstacle_id id,
                                                     flownav_collider_id* collider) {
  return Call3d(__func__, world, [&](auto& self) {
    FLOWNAV_REQUIRE(collider);
    FLOWNAV_ASSIGN_OR_RETURN(const ColliderId owner, LevelOf(self).ColliderOf({id}));
    *collider = ToC(owner);
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_walker_init(flownav_walker* walker, uint32_t size) {
  return Initialise(__func__, walker, size, WalkerToC({}));
}

FLOWNAV_API flownav_result flownav_profile_set_walker(flownav_world world, uint32_t profile,
                                                      const flownav_walker* walker) {
  return Call3d(__func__, world, [&](auto& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const uint8_t index, ReadByte("profile", profile));
    if (walker == nullptr) return LevelOf(self).SetWalker(index, std::nullopt);
    FLOWNAV_ASSIGN_OR_RETURN(const flownav_walker given,
                             ReadStruct("walker", walker, WalkerToC({})));
    return LevelOf(self).SetWalker(
        index, Walker{given.step_height, given.head_height, given.max_slope, given.slope_cost});
  });
}

FLOWNAV_API flownav_result flownav_profile_get_walker(flownav_world world, uint32_t profile,
                                                      flownav_walker* walker, flownav_bool* found) {
  return Call3d(__func__, world, [&](auto& self) {
    FLOWNAV_RETURN_IF_ERROR(CheckStruct("walker", walker));
    FLOWNAV_REQUIRE(found);
    FLOWNAV_ASSIGN_OR_RETURN(const uint8_t index, ReadByte("profile", profile));
    FLOWNAV_ASSIGN_OR_RETURN(const std::optional<Walker> present, LevelOf(self).GetWalker(index));
    WriteStruct(WalkerToC(present.value_or(Walker{})), walker, SizeOf(walker));
    *found = present.has_value();
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_query_ground_heights(flownav_world world,
                                                        const flownav_vec2* points, uint32_t count,
                                                        float* heights) {
  return Call3d(__func__, world, [&](auto& self) {
    FLOWNAV_REQUIRE_ARRAY(heights, count);
    const auto ask = [&](flownav_vec2 point) { return LevelOf(self).GroundHeight(FromC(point)); };
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<float> found,
                             ReadArray<float>("points", points, count, ask));
    std::ranges::copy(found, heights);
    return absl::OkStatus();
  });
}

}  // extern "C"
}  // namespace flownav::c_api
