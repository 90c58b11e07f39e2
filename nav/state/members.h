// The members of each record of simulation state, but for those of agents, orders and viewers,
// which are beside their records. Their order is the save format: a new member goes at the end, and
// so does a new alternative of a variant.
#pragma once

#include <type_traits>

#include "flownav/geometry.h"
#include "flownav/goal.h"
#include "flownav/grid_profile.h"
#include "flownav/links.h"
#include "flownav/obstacle.h"
#include "flownav/sensors.h"
#include "flownav/shape.h"
#include "nav/crowd/crowd_state.h"
#include "nav/orders/order_state.h"
#include "nav/orders/ride_state.h"
#include "nav/vision/vision_state.h"
#include "profiles/member_list.h"

namespace flownav::internal {

FLOWNAV_MEMBERS(GridGeometry, columns, rows, cell_size, origin)
FLOWNAV_MEMBERS(CollisionGroups, membership, filter)
FLOWNAV_MEMBERS(ProfileView, base, without)

FLOWNAV_MEMBERS(Rectangle, width, height)
FLOWNAV_MEMBERS(Circle, radius)
FLOWNAV_MEMBERS(Capsule, radius, length)
FLOWNAV_MEMBERS(Ellipse, width, height)
FLOWNAV_MEMBERS(Polygon, points)
FLOWNAV_MEMBERS(Polyline, points, closed)
FLOWNAV_MEMBERS(ShapePart, shape, offset, rotation)
FLOWNAV_MEMBERS(Compound, parts)

// A structured binding cannot be empty.
void VisitMembers(MaybeConst<PointShape> auto& point, auto&& visit) {
  static_assert(std::is_empty_v<std::remove_reference_t<decltype(point)>>);
  visit();
}

FLOWNAV_MEMBERS(GoalPoint, position)
FLOWNAV_MEMBERS(GoalArea, position, shape)
FLOWNAV_MEMBERS(GoalRim, obstacle)
FLOWNAV_MEMBERS(GoalRetreat, from, distance)
FLOWNAV_MEMBERS(GoalPart, place, start_cost)

FLOWNAV_MEMBERS(Obstacle, position, shape, terrain_cost, scene, profiles, user, rotation, offset,
                blocks_sight, blocks_bullets, deck, active, groups, name, class_name, properties,
                breach_cost)
FLOWNAV_MEMBERS(Link, from, to, cost, two_way, profiles, max_radius, user)
FLOWNAV_MEMBERS(SensorEvent, entered, sensor, agent, sensor_user, agent_user)

// Saves hold these in another order than that of their declaration.
void VisitMembers(MaybeConst<Sensor> auto& sensor, auto&& visit) {
  auto& [position, shape, scene, user, rotation, offset, groups, name] = sensor;
  visit(position, shape, rotation, offset, groups, scene, name, user);
}

}  // namespace flownav::internal
