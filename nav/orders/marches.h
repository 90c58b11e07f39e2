// A march is the members of a squad who share a route. They follow an exact field, or a straight
// line, to a waypoint that moves on ahead of them, and at last to the goal.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "nav/orders/kind.h"
#include "nav/routes/itinerary.h"

namespace flownav::internal {

// A route from one place, in the terms of a March.
struct Chart {
  std::vector<Waypoint> waypoints;
  Vec2 end;
  float cost = 0;
};

Chart ChartOf(const Itinerary& route, Cell start);
// Along a clear line over ground that costs `weight`, with `rest` still to pay at its end.
Chart ChartOfLine(Vec2 from, Vec2 to, float weight, float rest);

// Where the member stands, in the coordinates of Ground::ToNodes.
inline Vec2 PlaceOfMember(Member member) {
  return MiddleOfNode(CellOf(member.footing().node)) + member.footing().local;
}
inline Cell NodeOfPlace(Vec2 place) {
  return {static_cast<int>(place.x), static_cast<int>(place.y)};
}

// What is left of the route after the present leg.
inline float RestOf(const March& march) {
  return march.waypoints.empty() ? 0 : march.waypoints.back().rest;
}

// Whether a member on `node` has come so near to the waypoint that it must move on.
inline bool IsNearWaypoint(const March& march, Cell node) {
  if (march.waypoints.empty()) return false;
  const Vec2 offset = march.waypoints.back().at - ToVec(node);
  return Dot(offset, offset) < march.lead * march.lead;
}

// Drops the waypoints that are not well ahead of a member, whose whole route has `cost`.
void LookAheadFrom(Member member, float cost, March& march);

// These change the march of the agent in `slot`, whose guide is up to date.
// Moves the waypoint on.
void MoveWaypointOn(Tick& tick, uint32_t slot);
// Moves it on if it is so near that a long way round traffic would only come back to it.
void LookPastDetour(Tick& tick, uint32_t slot);
// Moves it on by one, and returns true, if it has any.
bool SkipWaypoint(Tick& tick, uint32_t slot);
// Makes the goal its waypoint.
void HeadForGoal(Tick& tick, uint32_t slot);

}  // namespace flownav::internal
