#include "nav/orders/parties.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "nav/orders/blob.h"
#include "nav/orders/goal_bounds.h"
#include "nav/orders/tuning.h"
#include "nav/routes/beeline.h"
#include "nav/routes/driving.h"

namespace flownav::internal {
namespace {

double AreaOf(const Tick& tick, absl::Span<const uint32_t> slots) {
  Tally all;
  for (const uint32_t slot : slots) all.Add(tick.roster.build(slot), 1);
  return all.area();
}

Cell NodeOfSlot(const Tick& tick, uint32_t slot) { return CellOf(tick.roster.footing(slot).node); }

// The one nearest to their middle. Ties go to the lower slot.
uint32_t MostCentral(const Tick& tick, absl::Span<const uint32_t> slots) {
  int64_t x = 0;
  int64_t y = 0;
  for (const uint32_t slot : slots) {
    x += NodeOfSlot(tick, slot).x;
    y += NodeOfSlot(tick, slot).y;
  }
  const Cell middle{static_cast<int>(x / std::ssize(slots)),
                    static_cast<int>(y / std::ssize(slots))};
  return std::ranges::min(slots, {}, [&](uint32_t slot) {
    return std::pair(DistanceBetween(NodeOfSlot(tick, slot), middle), slot);
  });
}

// Takes out of `slots` those within a short walk of the leader. Nearness as the crow flies would
// not do: it would drag those behind a wall along a route that is not theirs.
Party GatherRound(const Tick& tick, uint32_t leader, float reach, std::vector<uint32_t>& slots) {
  Party party{.squad = tick.guides[leader].squad, .leader = leader};
  Ground& ground = *tick.guides[leader].ground;
  const Cell origin = NodeOfSlot(tick, leader);
  const float most = 1.5f * reach * std::min(ground.WeightAt(origin), 8 * kDistancePerCell);
  Beelines lines(ground);
  std::optional<Solver> solver;
  const auto is_near = [&](Cell node) {
    if (DistanceBetween(origin, node) > reach) return false;
    if (lines.Cost(node, origin) <= most) return true;
    if (!solver) {
      solver.emplace(ground, tick.cache.pool(), Metric::kOctile);
      solver->Lower(origin, 0);
      solver->ForgetFinal();
    }
    int64_t unlimited = std::numeric_limits<int64_t>::max();
    solver->SolveFor(node, most, unlimited);
    return solver->Read(*solver->Find(ChunkOf(node)), WithinChunk(node)) <= most;
  };
  std::erase_if(slots, [&](uint32_t slot) {
    if (slot != leader && !is_near(NodeOfSlot(tick, slot))) return false;
    party.slots.push_back(slot);
    return true;
  });
  return party;
}

// For members of one profile and size.
void AddParties(const Tick& tick, std::vector<uint32_t> slots, std::vector<Party>& parties) {
  const Member first{tick, slots.front()};
  Party horde{.squad = first.guide().squad, .slots = slots, .leader = first.slot, .horde = true};
  bool shares_field = first.squad().order.goal.parts().size() > kMostSearchedParts;
  float marches = 0;
  for (const std::optional<March>& march : first.squad().marches) {
    if (!march || !march->IsFor(first.agent().options.profile, first.build().size.cells)) continue;
    shares_field |= march->is_horde();
    marches += march->waypoints.empty() ? 0 : 1;
  }
  if (shares_field) return parties.push_back(std::move(horde));

  // A field costs by the square of the distance, and a march by the distance.
  const float affordable =
      kLeastMarches +
      DistanceTo(BoundsOfGoal(tick, first.squad()), PlaceOfMember(first)) / kCellsForMarch;
  const float reach = kPartyReach + 2 * BlobRadius(AreaOf(tick, slots));
  const size_t before = parties.size();
  for (; !slots.empty() && marches < affordable; ++marches) {
    parties.push_back(GatherRound(tick, MostCentral(tick, slots), reach, slots));
  }
  if (slots.empty()) return;
  parties.resize(before);
  parties.push_back(std::move(horde));
}

}  // namespace

std::vector<Party> FormParties(const Tick& tick, absl::Span<const uint32_t> slots) {
  std::vector<Party> parties;
  std::vector<uint32_t> left(slots.begin(), slots.end());
  while (!left.empty()) {
    const Ground* ground = tick.guides[left.front()].ground;
    const auto others = std::stable_partition(left.begin(), left.end(), [&](uint32_t slot) {
      return tick.guides[slot].ground == ground;
    });
    AddParties(tick, {left.begin(), others}, parties);
    left.erase(left.begin(), others);
  }
  return parties;
}

std::optional<Party> PartyOfMarch(const Tick& tick, uint32_t squad, uint32_t march) {
  Party party{
      .squad = squad, .march = march, .horde = tick.squads.squad(squad).marches[march]->is_horde()};
  for (const uint32_t slot : tick.squads.crew(squad).members) {
    if (tick.guides[slot].has_way && tick.squads.duty(slot).march() == march)
      party.slots.push_back(slot);
  }
  if (party.slots.empty()) return std::nullopt;
  std::ranges::sort(party.slots);
  party.leader =
      std::ranges::min(party.slots, {}, [&](uint32_t slot) { return tick.guides[slot].way.cost; });
  return party;
}

float LeadOf(const Tick& tick, const Party& party) {
  const Cell origin = NodeOfSlot(tick, party.leader);
  float spread = 0;
  float sight = kLeastLead;
  for (const uint32_t slot : party.slots) {
    const Build& build = tick.roster.build(slot);
    spread = std::max(spread, DistanceBetween(origin, NodeOfSlot(tick, slot)));
    sight = std::max(sight,
                     static_cast<float>(SightOn(party.graph->ground().grid().LeastCost(), build)));
  }
  // A waypoint draws a group together, and the more so the nearer it is.
  return sight + std::max(kLeadInBlobs * BlobRadius(AreaOf(tick, party.slots)), 2 * spread);
}

}  // namespace flownav::internal
