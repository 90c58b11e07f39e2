#include "nav/orders/marches.h"

#include <algorithm>
#include <cmath>

#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

float LimitFor(Member member, float cost, const March& march) {
  const float weight =
      member.guide().ground->WeightAt(CellOf(member.footing().node)) / kDistancePerCell;
  return kLongerLeg * Positive(cost - RestOf(march)) +
         kStraggle * march.lead * std::max(1.f, weight);
}

// The index of the first waypoint that is `length` along the route from the present one, or 0.
size_t WaypointAfter(const March& march, float length) {
  size_t index = march.waypoints.size() - 1;
  for (; index > 0 && length > 0; --index) {
    length -= Length(march.waypoints[index - 1].at - march.waypoints[index].at);
  }
  return index;
}

// Before the march comes to a coarse part of its route, that is searched again over tiles.
void AddDetail(PortalGraph& graph, March& march) {
  std::vector<Waypoint>& waypoints = march.waypoints;
  if (waypoints.empty()) return;
  const auto soon = waypoints.begin() + std::ptrdiff_t(WaypointAfter(march, kDetailedStretch / 3));
  if (std::all_of(soon, waypoints.end() - 1, [](Waypoint next) { return next.level == 0; })) return;

  const size_t aim = WaypointAfter(march, kDetailedStretch);
  const Cell from = NodeOfPlace(waypoints.back().at);
  const Cell to = NodeOfPlace(waypoints[aim].at);
  // If an edit has broken the route, the march is about to search again anyway.
  if (!graph.ground().IsOpen(from) || !graph.ground().IsOpen(to)) return;
  const CellRect within = Grown(Hull(RectOf(from), RectOf(to)), static_cast<int>(kDetailedStretch));
  const std::optional<Itinerary> route =
      PortalSearch(graph, {.within = within, .coarsest = 0}).Find(from, {{to, 0}});
  if (!route) return;
  Chart detail = ChartOf(*route, from);
  detail.waypoints.push_back({waypoints.back().at, detail.cost});
  waypoints.resize(aim + 1);
  waypoints[aim].level = 0;
  for (const Waypoint& next : detail.waypoints) {
    waypoints.push_back({next.at, next.rest + waypoints[aim].rest});
  }
}

}  // namespace

Chart ChartOf(const Itinerary& route, Cell start) {
  Cell last = route.stops.empty() ? start : route.stops.back().node;
  if (!route.stops.empty() && route.stops.back().arc != nullptr)
    last = route.stops.back().arc->exit;
  Chart chart{.waypoints = {}, .end = MiddleOfNode(last), .cost = route.cost / kDistancePerCell};
  for (auto stop = route.stops.rbegin(); stop != route.stops.rend(); ++stop) {
    chart.waypoints.push_back({MiddleOfNode(stop->node),
                               Positive(route.cost - stop->cost) / kDistancePerCell,
                               static_cast<uint8_t>(stop->level)});
  }
  return chart;
}

Chart ChartOfLine(Vec2 from, Vec2 to, float weight, float rest) {
  const float length = Length(to - from);
  Chart chart{.waypoints = {}, .end = to, .cost = length * weight + rest};
  for (int back = kSide; static_cast<float>(back) < length; back += kSide) {
    const auto left = static_cast<float>(back);
    chart.waypoints.push_back({to + (from - to) * (left / length), left * weight + rest});
  }
  return chart;
}

void LookAheadFrom(Member member, float cost, March& march) {
  const Vec2 at = PlaceOfMember(member);
  while (!march.waypoints.empty() &&
         Length(march.waypoints.back().at - at) < kNewLead * march.lead) {
    march.waypoints.pop_back();
  }
  march.limit = LimitFor(member, cost, march);
}

void MoveWaypointOn(Tick& tick, uint32_t slot) {
  const Member member{tick, slot};
  March& march = tick.squads.ChangeMarch(member.guide().squad, member.guide().march);
  LookAheadFrom(member, member.guide().way.cost, march);
  if (std::ranges::any_of(march.waypoints, [](Waypoint next) { return next.level > 0; })) {
    AddDetail(tick.atlas.GraphFor(*member.guide().ground), march);
  }
}

void LookPastDetour(Tick& tick, uint32_t slot) {
  const Member member{tick, slot};
  const Guide& guide = member.guide();
  const March& march = *member.squad().marches[guide.march];
  const float reach = 2 * std::min(guide.way.toll / guide.way.weight, kMostToll / 4);
  const auto is_near = [&] {
    return !march.waypoints.empty() &&
           Length(march.waypoints.back().at - PlaceOfMember(member)) < reach;
  };
  if (!is_near()) return;
  March& changed = tick.squads.ChangeMarch(guide.squad, guide.march);
  while (is_near()) changed.waypoints.pop_back();
  MoveWaypointOn(tick, slot);
}

bool SkipWaypoint(Tick& tick, uint32_t slot) {
  const Guide& guide = tick.guides[slot];
  if (guide.march == kNoMarch ||
      tick.squads.squad(guide.squad).marches[guide.march]->waypoints.empty())
    return false;
  tick.squads.ChangeMarch(guide.squad, guide.march).waypoints.pop_back();
  MoveWaypointOn(tick, slot);
  return true;
}

void HeadForGoal(Tick& tick, uint32_t slot) {
  const Member member{tick, slot};
  March& march = tick.squads.ChangeMarch(member.guide().squad, member.guide().march);
  march.waypoints.clear();
  march.limit = std::max(march.limit, LimitFor(member, member.guide().way.cost, march));
}

}  // namespace flownav::internal
