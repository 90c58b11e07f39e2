// Adding, changing and listing obstacles.
#include "nav/bindings/c/obstacles.h"

#include <utility>

#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

// All the members that need no pointer.
flownav_obstacle NumbersOf(const Obstacle& obstacle) {
  flownav_obstacle numbers = {};
  numbers.rotation = obstacle.rotation;
  numbers.position = ToC(obstacle.position);
  numbers.offset = ToC(obstacle.offset);
  numbers.terrain_cost = obstacle.terrain_cost.value_or(0);
  numbers.deck = obstacle.deck;
  numbers.blocks_sight = obstacle.blocks_sight;
  numbers.blocks_bullets = obstacle.blocks_bullets;
  numbers.groups = ToC(obstacle.groups);
  numbers.user = obstacle.user;
  numbers.active = obstacle.active;
  numbers.has_breach_cost = obstacle.breach_cost.has_value();
  numbers.breach_cost = obstacle.breach_cost.value_or(0);
  return numbers;
}

// The world's `lent_obstacle`, pointing into it.
flownav_obstacle LendObstacle(World& world) {
  const Obstacle& obstacle = world.lent_obstacle;
  world.lent_properties.clear();
  for (const auto& [name, value] : obstacle.properties) {
    world.lent_properties.push_back({name.c_str(), value.c_str()});
  }
  flownav_obstacle lent = NumbersOf(obstacle);
  lent.shape = world.lent_obstacle_shape.Lend(obstacle.shape);
  lent.scene = obstacle.scene.c_str();
  lent.name = obstacle.name.c_str();
  lent.class_name = obstacle.class_name.c_str();
  lent.profiles = obstacle.profiles.data();
  lent.profile_count = obstacle.profiles.size();
  lent.properties = world.lent_properties.data();
  lent.property_count = world.lent_properties.size();
  return lent;
}

absl::Status AddProperty(const flownav_property& property, Obstacle& obstacle) {
  const auto& [name, value] = property;
  FLOWNAV_REQUIRE(name);
  FLOWNAV_REQUIRE(value);
  if (obstacle.properties.emplace(name, value).second) return absl::OkStatus();
  return GivenTwice(name);
}

flownav_obstacle_summary SummaryToC(const ObstacleSummary& summary) {
  return {.id = summary.id.value,
          .user = summary.user,
          .bounds = ToC(summary.bounds),
          .groups = ToC(summary.groups),
          .solid = summary.solid,
          .deck = summary.deck,
          .blocks_sight = summary.blocks_sight,
          .blocks_bullets = summary.blocks_bullets};
}

}  // namespace

absl::StatusOr<Obstacle> ReadObstacle(const flownav_obstacle* given) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_obstacle obstacle,
                           ReadStruct("obstacle", given, NumbersOf({})));
  FLOWNAV_REQUIRE_ARRAY(obstacle.profiles, obstacle.profile_count);
  FLOWNAV_REQUIRE_ARRAY(obstacle.properties, obstacle.property_count);
  FLOWNAV_ASSIGN_OR_RETURN(Shape shape, ReadShape(obstacle.shape));
  Obstacle result = {.position = FromC(obstacle.position),
                     .shape = std::move(shape),
                     .terrain_cost = UnlessZero(obstacle.terrain_cost),
                     .scene = TextOrEmpty(obstacle.scene),
                     .profiles = {obstacle.profiles, obstacle.profiles + obstacle.profile_count},
                     .user = obstacle.user,
                     .rotation = obstacle.rotation,
                     .offset = FromC(obstacle.offset),
                     .blocks_sight = obstacle.blocks_sight != 0,
                     .blocks_bullets = obstacle.blocks_bullets != 0,
                     .deck = obstacle.deck != 0,
                     .active = obstacle.active != 0,
                     .groups = FromC(obstacle.groups),
                     .name = TextOrEmpty(obstacle.name),
                     .class_name = TextOrEmpty(obstacle.class_name)};
  FLOWNAV_ASSIGN_OR_RETURN(result.breach_cost, ReadFlagged("breach_cost", obstacle.has_breach_cost,
                                                           obstacle.breach_cost));
  for (uint32_t i = 0; i < obstacle.property_count; ++i) {
    FLOWNAV_RETURN_IF_ERROR(AtIndex("properties", i, AddProperty(obstacle.properties[i], result)));
  }
  return result;
}

extern "C" {

FLOWNAV_API flownav_result flownav_obstacle_init(flownav_obstacle* obstacle, uint32_t size) {
  return Initialise(__func__, obstacle, size, NumbersOf({}));
}

FLOWNAV_API flownav_result flownav_obstacle_add(flownav_world world,
                                                const flownav_obstacle* obstacle,
                                                flownav_obstacle_id* id) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(id);
    FLOWNAV_ASSIGN_OR_RETURN(const Obstacle wanted, ReadObstacle(obstacle));
    FLOWNAV_ASSIGN_OR_RETURN(const ObstacleId added, self.nav.AddObstacle(wanted));
    *id = added.value;
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_obstacle_update(flownav_world world, flownav_obstacle_id id,
                                                   const flownav_obstacle* obstacle) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const Obstacle wanted, ReadObstacle(obstacle));
    return self.nav.UpdateObstacle({id}, wanted);
  });
}

FLOWNAV_API flownav_result flownav_obstacle_remove(flownav_world world, flownav_obstacle_id id) {
  return Call(__func__, world, [&](World& self) { return self.nav.RemoveObstacle({id}); });
}

FLOWNAV_API flownav_result flownav_obstacle_get(flownav_world world, flownav_obstacle_id id,
                                                flownav_obstacle* obstacle) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_RETURN_IF_ERROR(CheckStruct("obstacle", obstacle));
    FLOWNAV_ASSIGN_OR_RETURN(self.lent_obstacle, self.nav.GetObstacle({id}));
    WriteStruct(LendObstacle(self), obstacle, SizeOf(obstacle));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_obstacles_list(flownav_world world, flownav_obstacle_id* ids,
                                                  uint32_t capacity, uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    return WriteList("ids", self.nav.ListObstacles(), ids, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_obstacles_live(flownav_world world,
                                                  flownav_obstacle_summary* summaries,
                                                  uint32_t capacity, uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    return WriteList("summaries", self.nav.queries().LiveObstacles(), summaries, capacity, count,
                     SummaryToC);
  });
}

FLOWNAV_API flownav_result flownav_obstacles_in_box(flownav_world world, flownav_box box,
                                                    flownav_groups groups,
                                                    flownav_obstacle_summary* summaries,
                                                    uint32_t capacity, uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<ObstacleSummary> found,
                             self.nav.queries().ObstaclesIn(FromC(box), FromC(groups)));
    return WriteList("summaries", found, summaries, capacity, count, SummaryToC);
  });
}

}  // extern "C"
}  // namespace flownav::c_api
