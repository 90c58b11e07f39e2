#include "nav/orders/legs.h"

#include <algorithm>
#include <variant>

#include "nav/orders/goal_bounds.h"
#include "nav/orders/marches.h"
#include "nav/orders/traffic.h"
#include "nav/routes/beeline.h"

namespace flownav::internal {
namespace {

// Where a route to one part of a goal ends, if that is a point with room.
std::optional<Vec2> EndAt(Member member, Field& field, int part) {
  const auto* point = std::get_if<GoalPoint>(&field.goal().parts()[part].place);
  if (point == nullptr || !field.cells().IsExact(part)) return std::nullopt;
  const Vec2 end = member.FromNodeTo(Widen(point->position));
  if (Dot(end, end) > 16) return end;
  const std::optional<Cell> end_node = field.ground().NodeAt(point->position);
  return end_node ? ClearEnd(member, end, *end_node) : end;
}

Vec2 FromNodeToPlace(Cell node, Vec2 place) { return place - ToVec(node) - Vec2{0.5f, 0.5f}; }

float BeyondWaypoint(const March& march) {
  return std::max(1.f, Length(march.end - march.waypoints.back().at));
}

// Whether all is open, at the least cost, between the member's tile and the end of its leg.
bool IsOnPlain(Member member, const March& march, std::optional<Vec2> point, Guide& guide) {
  const Cell tile = ChunkOf(CellOf(member.footing().node));
  if (std::exchange(guide.plain_from, KeyOf(tile)) == KeyOf(tile)) return guide.on_plain;
  const Ground& ground = *guide.ground;
  const std::optional<Cell> end =
      point ? ground.geometry().CellAt(*point) : NodeOfPlace(march.waypoints.back().at);
  const CellRect roomy = Grown(ground.size().NodesWithin(ground.geometry().bounds()), -2);
  return guide.on_plain = end && Contains(roomy, *end) && ground.grid().LeastCost() == 1 &&
                          IsBlank(ground, Hull(CellsOf(tile), Grown(RectOf(*end), 1)));
}

}  // namespace

Vec2 ClearEnd(Member member, Vec2 end, Cell end_node) {
  const Cell node = CellOf(member.footing().node);
  const Vec2 center = ToVec({end_node.x - node.x, end_node.y - node.y});
  const Vec2 local{std::clamp(end.x - center.x, -0.5f, 0.5f),
                   std::clamp(end.y - center.y, -0.5f, 0.5f)};
  const Ground& ground = *member.guide().ground;
  return center + ClearOfWalls(local, WallsRound(ground.grid(), ground.size(), end_node),
                               member.build().margin);
}

bool FindWayInTheOpen(Member member, const March& march, Guide& guide) {
  const Crew& crew = member.tick.squads.crew(guide.squad);
  const bool alone = crew.members.size() == 1;
  const bool last = march.waypoints.empty();
  const std::optional<Vec2> point =
      last ? PointOfGoal(member.tick.squads.squad(guide.squad)) : std::nullopt;
  // Once a group has begun to gather, the room for its blob is measured in the field's cost.
  if (last && member.squad().order.how.needs_line) return false;
  if (last && (!point || guide.cut_off() || (!alone && crew.settled() > 0))) return false;
  // Ranks in a crowd come from costs, so a group keeps to its field wherever it may be pressed.
  const bool on_plain = IsOnPlain(member, march, point, guide);
  if (!on_plain && !alone) return false;

  const Cell node = CellOf(member.footing().node);
  const Vec2 end =
      last ? member.FromNodeTo(Widen(*point)) : FromNodeToPlace(node, march.waypoints.back().at);
  const float length = Length(end);
  // With a node to spare on each side, a line has no corner to mind.
  if (!on_plain && (length > 2 * kMaxGridSide ||
                    !Beelines(*guide.ground).IsBest(node, node + NodeAtOffset(end), 1))) {
    return false;
  }
  const float weight = on_plain ? 1 : guide.ground->WeightAt(node) / kDistancePerCell;
  if (MayLinkBeat(*guide.ground, node, end, length * weight)) return false;
  guide.way = {.direction = Unit(end),
               .end = end,
               .cost = length * weight + (last ? 0 : march.waypoints.back().rest),
               .weight = weight,
               .dearest = weight,
               .has_end = true,
               .exact = true,
               .straight = true,
               .in_goal = last && length < 1 && NodeAtOffset(end) == Cell{},
               .beyond = last ? 0 : BeyondWaypoint(march),
               .part = 0};
  return true;
}

std::optional<Way> WayByField(Member member, const March& march, FieldReader reader,
                              const NodeAnswer& answer) {
  const Cell node = CellOf(member.footing().node);
  Field& field = reader.field;
  if (answer.arc != nullptr) {
    const float leg = (answer.distance - field.cells().least_start()) / kDistancePerCell;
    return Way{.cost = leg + RestOf(march), .beyond = 1, .arc = answer.arc};
  }
  if (!march.waypoints.empty()) {
    const Waypoint& next = march.waypoints.back();
    if (answer.state != SampleState::kMoving) return Way{.cost = next.rest, .beyond = 1};
    const std::optional<Vec2> end =
        field.cells().IsExact(0) ? std::optional(FromNodeToPlace(node, next.at)) : std::nullopt;
    std::optional<Way> way =
        ReadWay(reader, node, answer, end, BeyondWaypoint(march), member.build());
    if (way) way->cost += next.rest;
    return way;
  }
  if (answer.state == SampleState::kMoving) {
    const bool one_part = field.goal().parts().size() == 1;
    return ReadWay(reader, node, answer, one_part ? EndAt(member, field, 0) : std::nullopt, 0,
                   member.build());
  }
  const std::optional<Vec2> point = EndAt(member, field, answer.part);
  const float weight = field.ground().WeightAt(node) / kDistancePerCell;
  return Way{.end = point.value_or(Vec2{}),
             .weight = weight,
             .dearest = weight,
             .has_end = true,
             .exact = point.has_value(),
             .straight = true,
             .in_goal = true,
             .part = answer.part};
}

std::optional<Way> WayByPrices(Member member, const March& march, FieldReader reader,
                               const NodeAnswer& answer) {
  const float cost = (answer.distance - reader.field.cells().least_start()) / kDistancePerCell;
  const float weight = answer.weight / kDistancePerCell;
  const Cell node = CellOf(member.footing().node);
  const float plain = PlainCostOf(reader.field.ground());
  const auto by_plain_field = [&] { return WayByField(member, march, reader, *reader(node)); };
  if (answer.state != SampleState::kMoving ||
      (cost < 1.5f * plain && !reader.field.cells().has_reach()) ||
      !MindsPrices(march, cost, reader.field.ground())) {
    return by_plain_field();
  }
  const float most = answer.distance + kMostToll * plain * kDistancePerCell;
  const FieldReader by_prices{reader.field, reader.solves, most, member.guide().priced};
  const std::optional<NodeAnswer> priced = by_prices(node);
  if (!priced) return std::nullopt;
  if (priced->state != SampleState::kMoving && priced->arc == nullptr) return by_plain_field();
  // Only the direction is the priced one. Arriving and braking go by the ground itself.
  NodeAnswer turned = answer;
  turned.heading = priced->heading;
  turned.roomy = priced->roomy;
  turned.arc = priced->arc;
  std::optional<Way> way = WayByField(member, march, by_prices, turned);
  if (!way) return std::nullopt;
  way->toll = (priced->distance - answer.distance) / kDistancePerCell;
  way->toll_weight = (priced->weight - answer.weight) / kDistancePerCell;
  way->plugged = march.plugged && way->toll > TollOfPlug(reader.field.ground()) / 2;
  way->straight &= way->toll < 0.25f * weight;
  return way;
}

}  // namespace flownav::internal
