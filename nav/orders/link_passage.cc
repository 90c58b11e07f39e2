#include "nav/orders/link_passage.h"

#include <algorithm>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "nav/fields/trace.h"
#include "nav/orders/blob.h"
#include "nav/orders/formation.h"
#include "nav/orders/marches.h"

namespace flownav::internal {
namespace {

constexpr int kLinkSight = 16;    // Steps from an entry at which the ranks break.
constexpr float kRoomToWait = 3;  // Cells between those who wait and the exit, or the goal.

// If the member comes to a link within its sight: the cost of its route from the exit.
std::optional<float> CostBeyondLink(Tick& tick, uint32_t slot) {
  const Member member{tick, slot};
  const Guide& guide = member.guide();
  const Arcs* arcs = guide.ground->arcs();
  Cell node = CellOf(member.footing().node);
  if (arcs == nullptr || !guide.by_field || guide.node == kNoNode ||
      !arcs->entries().AnyIn(Grown(RectOf(node), kLinkSight))) {
    return std::nullopt;
  }
  return tick.cache.With(guide.route->cached(), [&](Field& field) -> std::optional<float> {
    NodeAnswer answer = field.Ask(node);
    Vec2 owed;
    for (int steps = 0; steps < kLinkSight && answer.state == SampleState::kMoving; ++steps)
      answer = field.Ask(node = node + StepAlong(answer.heading, owed));
    if (answer.arc == nullptr) return std::nullopt;
    const float leg = answer.distance - answer.arc->cost - field.cells().least_start();
    return leg / kDistancePerCell + RestOf(*member.squad().marches[guide.march]);
  });
}

}  // namespace

bool LeadThroughLink(Tick& tick, uint32_t squad, absl::Span<const uint32_t> slots) {
  Squad& formation = tick.squads.squad(squad);
  if ((tick.cache.links().empty() && tick.rides.empty()) || !formation.is_forming()) return false;
  float beyond = kInfinity;
  for (const auto& [slot, ride] : tick.rides) {
    if (tick.squads.duty(slot).task.squad == squad) beyond = std::min(beyond, ride.rest);
  }
  absl::InlinedVector<uint32_t, 64> others;
  for (const uint32_t slot : slots) {
    const std::optional<float> cost = CostBeyondLink(tick, slot);
    if (!cost) others.push_back(slot);
    if (cost && IsWaitedFor({tick, slot})) beyond = std::min(beyond, *cost);
  }
  if (beyond == kInfinity) return false;

  if (formation.ranks) formation.ranks->line.clear();
  const float radius = BlobRadius(formation.area);
  for (const uint32_t slot : others) {
    const Way& way = tick.guides[slot].way;
    const float stop = std::max(beyond - (2 * radius + kRoomToWait) * way.weight,
                                (radius + kRoomToWait) * way.weight);
    if (way.cost < stop) tick.paces[slot].speed = 0;
  }
  return true;
}

}  // namespace flownav::internal
