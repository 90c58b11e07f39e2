// The members of each record of simulation state, listed once for the hash, the writer and the
// reader. Their order is the save format: a new member goes at the end, and so does a new
// alternative of a variant.
//
// Each list is a structured binding, which stops compiling when its struct gains a member.
#pragma once

#include <concepts>
#include <type_traits>

#include "flownav/geometry.h"
#include "flownav/goal.h"
#include "flownav/grid_profile.h"
#include "flownav/obstacle.h"
#include "flownav/sensors.h"
#include "flownav/shape.h"
#include "nav/agents/crowd_state.h"

namespace flownav::internal {

// Writers pass a const record, and the reader one to fill.
template <class T, class Record>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Record>;

void VisitMembers(MaybeConst<GridGeometry> auto& grid, auto visit) {
  auto& [columns, rows, cell_size, origin] = grid;
  visit(columns, rows, cell_size, origin);
}

void VisitMembers(MaybeConst<Rectangle> auto& rectangle, auto visit) {
  auto& [width, height] = rectangle;
  visit(width, height);
}

void VisitMembers(MaybeConst<Circle> auto& circle, auto visit) {
  auto& [radius] = circle;
  visit(radius);
}

void VisitMembers(MaybeConst<Capsule> auto& capsule, auto visit) {
  auto& [radius, length] = capsule;
  visit(radius, length);
}

void VisitMembers(MaybeConst<Ellipse> auto& ellipse, auto visit) {
  auto& [width, height] = ellipse;
  visit(width, height);
}

void VisitMembers(MaybeConst<Polygon> auto& polygon, auto visit) {
  auto& [points] = polygon;
  visit(points);
}

void VisitMembers(MaybeConst<Polyline> auto& line, auto visit) {
  auto& [points, closed] = line;
  visit(points, closed);
}

void VisitMembers(MaybeConst<PointShape> auto& point, auto visit) {
  static_assert(std::is_empty_v<std::remove_reference_t<decltype(point)>>);
  visit();
}

void VisitMembers(MaybeConst<ShapePart> auto& part, auto visit) {
  auto& [shape, offset, rotation] = part;
  visit(shape, offset, rotation);
}

void VisitMembers(MaybeConst<Compound> auto& compound, auto visit) {
  auto& [parts] = compound;
  visit(parts);
}

void VisitMembers(MaybeConst<CollisionGroups> auto& groups, auto visit) {
  auto& [membership, filter] = groups;
  visit(membership, filter);
}

void VisitMembers(MaybeConst<ProfileView> auto& view, auto visit) {
  auto& [base, without] = view;
  visit(base, without);
}

void VisitMembers(MaybeConst<Obstacle> auto& obstacle, auto visit) {
  auto& [position, shape, terrain_cost, scene, profiles, user, rotation, offset, blocks_sight,
         blocks_bullets, deck, active, groups, name, class_name, properties] = obstacle;
  visit(position, shape, terrain_cost, scene, profiles, user, rotation, offset, blocks_sight,
        blocks_bullets, deck, active, groups, name, class_name, properties);
}

void VisitMembers(MaybeConst<Sensor> auto& sensor, auto visit) {
  auto& [position, shape, scene, user, rotation, offset, groups, name] = sensor;
  visit(position, shape, rotation, offset, groups, scene, name, user);
}

void VisitMembers(MaybeConst<SensorEvent> auto& event, auto visit) {
  auto& [entered, sensor, agent, sensor_user, agent_user] = event;
  visit(entered, sensor.value, agent.value, sensor_user, agent_user);
}

void VisitMembers(MaybeConst<GoalPoint> auto& point, auto visit) {
  auto& [position] = point;
  visit(position);
}

void VisitMembers(MaybeConst<GoalArea> auto& area, auto visit) {
  auto& [position, shape] = area;
  visit(position, shape);
}

void VisitMembers(MaybeConst<GoalRim> auto& rim, auto visit) {
  auto& [obstacle] = rim;
  visit(obstacle.value);
}

void VisitMembers(MaybeConst<GoalRetreat> auto& retreat, auto visit) {
  auto& [from, distance] = retreat;
  visit(from, distance);
}

void VisitMembers(MaybeConst<GoalPart> auto& part, auto visit) {
  auto& [place, start_cost] = part;
  visit(place, start_cost);
}

void VisitMembers(MaybeConst<Assignment> auto& task, auto visit) { VisitAssignment(task, visit); }
void VisitMembers(MaybeConst<Agent> auto& agent, auto visit) { VisitAgent(agent, visit); }
void VisitMembers(MaybeConst<Order> auto& order, auto visit) { VisitOrder(order, visit); }

void VisitMembers(MaybeConst<AgentGroups> auto& groups, auto visit) {
  auto& [seen, pushed] = groups;
  visit(seen.membership, seen.filter, pushed.membership, pushed.filter);
}

void VisitMembers(MaybeConst<CrowdState> auto& crowd, auto visit) {
  auto& [tick, agents, free_agents, orders, free_orders, queues, groups] = crowd;
  visit(tick, agents, free_agents, orders, free_orders, queues, groups);
}

}  // namespace flownav::internal
