#include "nav/orders/planning.h"

#include <algorithm>
#include <iterator>
#include <utility>
#include <variant>

#include "nav/orders/choose_route.h"
#include "nav/orders/goal_bounds.h"
#include "nav/orders/guides.h"
#include "nav/orders/parties.h"
#include "nav/orders/traffic.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

// Sets off the stranded members who now have somewhere else to go.
void ReviewStranded(Tick& tick, Breaches& breaches, Turn& turn) {
  Squad& squad = tick.squads.squad(turn.squad);
  if (!std::exchange(squad.doubts_stranded, false)) return;
  const HashSet<uint32_t>& members = tick.squads.crew(turn.squad).members;
  std::vector<uint32_t> slots(members.begin(), members.end());
  std::ranges::sort(slots);
  for (const uint32_t slot : slots) {
    const Member member{tick, slot};
    const auto* stranded = std::get_if<Stranded>(&member.duty().phase);
    if (stranded == nullptr) continue;
    // It is looked at again once it has room.
    squad.doubts_stranded |= member.footing().trapped();
    if (member.footing().trapped()) continue;
    Brief(tick, slot);
    const Stop stop = StopFor(tick, breaches, slot, stranded->stop());
    if (stop == stranded->stop() &&
        (stop.node != kNoNode || DigestOfGoal(tick, slot) == stranded->goal_cells)) {
      continue;
    }
    tick.squads.Enter(slot, Travelling{});
    turn.unplanned.push_back(slot);
  }
  std::ranges::sort(turn.unplanned);
}

std::vector<Party> ListParties(Tick& tick, Breaches& breaches, absl::Span<Turn> turns) {
  for (Turn& turn : turns) {
    if (turn.looks_again) ReviewStranded(tick, breaches, turn);
  }
  std::vector<std::vector<Party>> by_turn(turns.size());
  tick.step.executor.ParallelFor(turns.size(), [&](size_t i) {
    const Squad& squad = tick.squads.squad(turns[i].squad);
    for (uint32_t march = 0; turns[i].looks_again && march < squad.marches.size(); ++march) {
      if (!squad.marches[march] || squad.marches[march]->doubt == Doubt::kNone) continue;
      if (auto party = PartyOfMarch(tick, turns[i].squad, march))
        by_turn[i].push_back(*std::move(party));
    }
    std::ranges::move(FormParties(tick, turns[i].unplanned), std::back_inserter(by_turn[i]));
  });
  std::vector<Party> parties;
  for (std::vector<Party>& some : by_turn) std::ranges::move(some, std::back_inserter(parties));
  return parties;
}

// The route from an open place to the party's goal, or to its nearest node if it has one.
std::optional<Chart> ChartFrom(const Tick& tick, const Party& party, Vec2 from, Cell start) {
  Ground& ground = party.graph->ground();
  GoalCells& goal = party.goal->field().cells();
  const bool cut_off = party.stop.node != kNoNode;
  if (const float own = goal.StartAt(start).distance; !cut_off && own < kInfinity) {
    return Chart{{}, from, (own - goal.least_start()) / kDistancePerCell};
  }
  std::vector<GoalCell> ends =
      cut_off ? std::vector<GoalCell>{{CellOf(party.stop.node), 0}} : EndsOf(goal);
  if (const std::optional<GoalCell> end = EndInView(ground, start, ends)) {
    const std::optional<Vec2> point = PointOfGoal(tick.squads.squad(party.squad));
    Vec2 to = MiddleOfNode(end->cell);
    if (point && !cut_off && goal.IsExact(0)) {
      // A point at the edge of the grid may lie outside its node.
      const GridPoint at = ground.ToNodes(*point);
      to = Narrow({std::clamp<double>(at.x, end->cell.x, end->cell.x + 1),
                   std::clamp<double>(at.y, end->cell.y, end->cell.y + 1)});
    }
    return ChartOfLine(from, to, ground.WeightAt(start) / kDistancePerCell,
                       end->distance / kDistancePerCell);
  }
  const std::optional<Itinerary> route =
      cut_off ? PortalSearch(*party.graph, {}).Find(start, std::move(ends))
              : FindItinerary(*party.graph, start, goal);
  return route ? std::optional(ChartOf(*route, start)) : std::nullopt;
}

// A march leaves its present leg only for a clear gain. What is left of its route then falls with
// every change, so it can never go to and fro between two.
void WeighAgainstPresentLeg(const Tick& tick, const March& march, Party& party) {
  std::vector<Waypoint>& fresh = party.chart->waypoints;
  party.keeps_waypoint = true;
  if (march.waypoints.empty()) return fresh.clear();
  const Waypoint& next = march.waypoints.back();
  if (const auto same = std::ranges::find(fresh, next.at, &Waypoint::at); same != fresh.end()) {
    return fresh.erase(same + 1, fresh.end()), void();
  }
  std::optional<Chart> onward = Chart{march.waypoints, march.end, next.rest};
  if (march.doubt == Doubt::kBroken) {
    const Cell node = NodeOfPlace(next.at);
    onward =
        party.graph->ground().IsOpen(node) ? ChartFrom(tick, party, next.at, node) : std::nullopt;
    if (onward) onward->waypoints.push_back({next.at, onward->cost});
  }
  const float leg = tick.guides[party.leader].way.cost - next.rest;
  party.keeps_waypoint = onward && party.chart->cost >= kClearGain * (leg + onward->cost);
  if (party.keeps_waypoint) party.chart = std::move(onward);
}

void Search(const Tick& tick, Party& party) {
  const Member leader{tick, party.leader};
  party.chart = ChartFrom(tick, party, PlaceOfMember(leader), CellOf(leader.footing().node));
  if (!party.chart || party.march == kNoMarch) return;
  const March& march = *leader.squad().marches[party.march];
  if (march.stop() == party.stop) WeighAgainstPresentLeg(tick, march, party);
}

// Those that share a goal's field take turns, as looking at it fills its caches.
void SearchAll(Tick& tick, std::vector<Party*> parties) {
  const auto field_of = [](const Party* party) { return &party->goal->cached(); };
  std::ranges::sort(parties, std::less(), field_of);
  std::vector<CachedField*> fields;
  std::ranges::transform(parties, std::back_inserter(fields), field_of);
  SortUnique(fields);
  if (fields.empty()) return;
  tick.cache.WithEach(fields, [&](size_t job) {
    auto party = std::ranges::lower_bound(parties, fields[job], std::less(), field_of);
    for (; party != parties.end() && field_of(*party) == fields[job]; ++party)
      Search(tick, **party);
  });
}

// All who make straight for one end share a march.
void JoinLastLeg(Tick& tick, uint32_t slot, const March& wanted) {
  const uint32_t squad = tick.guides[slot].squad;
  std::vector<std::optional<March>>& marches = tick.squads.squad(squad).marches;
  const auto alike = std::ranges::find_if(marches, [&](const std::optional<March>& march) {
    return march && march->IsFor(wanted.profile, wanted.width) && march->waypoints.empty() &&
           march->stop() == wanted.stop();
  });
  if (alike != marches.end()) (*alike)->limit = std::max((*alike)->limit, wanted.limit);
  tick.squads.SetMarch(slot, alike != marches.end() ? static_cast<uint32_t>(alike - marches.begin())
                                                    : tick.squads.AddMarch(squad, wanted));
}

Stop FormerStop(const Tick& tick, const Party& party) {
  return party.march != kNoMarch ? tick.squads.squad(party.squad).marches[party.march]->stop()
                                 : Stop{};
}

void Adopt(Tick& tick, Breaches& breaches, Party& party) {
  const Member leader{tick, party.leader};
  March march{.profile = leader.agent().options.profile, .width = leader.build().size.cells};
  if (party.horde) {
    const Stop former = FormerStop(tick, party);
    for (const uint32_t slot : party.slots) {
      march.StopAt(StopFor(tick, breaches, slot, former));
      JoinLastLeg(tick, slot, march);
    }
    return;
  }
  if (party.keeps_waypoint) {
    const March& present = *leader.squad().marches[party.march];
    if (present.waypoints == party.chart->waypoints) return;
    March& changed = tick.squads.ChangeMarch(party.squad, party.march);
    changed.waypoints = std::move(party.chart->waypoints);
    changed.end = party.chart->end;
    return;
  }
  march.StopAt(party.stop);
  march.waypoints = std::move(party.chart->waypoints);
  march.end = party.chart->end;
  march.lead =
      party.march != kNoMarch ? leader.squad().marches[party.march]->lead : LeadOf(tick, party);
  LookAheadFrom(leader, party.chart->cost, march);
  if (party.march != kNoMarch) {
    March& changed = tick.squads.ChangeMarch(party.squad, party.march);
    march.prices = std::move(changed.prices);
    changed = std::move(march);
  } else if (march.waypoints.empty()) {
    for (const uint32_t slot : party.slots) JoinLastLeg(tick, slot, march);
  } else {
    const uint32_t index = tick.squads.AddMarch(party.squad, std::move(march));
    for (const uint32_t slot : party.slots) tick.squads.SetMarch(slot, index);
  }
}

}  // namespace

void PlanMarches(Tick& tick, absl::Span<Turn> turns) {
  Breaches breaches(tick.obstacles, tick.cache.pool());
  std::vector<Party> parties = ListParties(tick, breaches, turns);
  const auto find_stop = [&](Party& party) {
    party.stop = StopFor(tick, breaches, party.leader, FormerStop(tick, party));
  };
  std::vector<Party*> searching;
  for (Party& party : parties) {
    if (party.horde) continue;
    party.graph = &tick.atlas.GraphFor(*tick.guides[party.leader].ground);
    party.goal = RouteTo(tick, party.leader, {});
    searching.push_back(&party);
    if (tick.squads.squad(party.squad).order.how.breach) find_stop(party);
  }
  SearchAll(tick, searching);
  std::erase_if(searching, [](const Party* party) { return party->chart.has_value(); });
  for (Party* party : searching) find_stop(*party);
  SearchAll(tick, searching);

  for (const Party& party : parties) {
    if (party.march == kNoMarch) continue;
    // A member that is in a wall may be left behind in a march whose obstacle has gone.
    March& march = *tick.squads.squad(party.squad).marches[party.march];
    march.doubt = IsGone(tick, march.obstacle) ? Doubt::kBroken : Doubt::kNone;
  }
  for (Party& party : parties) {
    // Costs can be so great that they overflow. A field still finds the way.
    party.horde |= !party.chart;
    Adopt(tick, breaches, party);
    if (party.march != kNoMarch) continue;
    PrepareForTraffic(tick, party.leader, party.slots.size());
    for (const uint32_t slot : party.slots) tick.planned.Set(slot, true);
  }
}

}  // namespace flownav::internal
