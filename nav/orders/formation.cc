#include "nav/orders/formation.h"

#include <algorithm>
#include <cmath>

#include "nav/fields/line.h"
#include "nav/orders/blob.h"
#include "nav/orders/drill.h"
#include "nav/orders/formation_line.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

bool IsInView(Member member, Vec2 offset) {
  if (Length(offset) > kFarthestSlot) return false;
  const Vec2 from = InNodes(member.footing().at, member.build().size) - Spot{};
  const double cost =
      LineCost(*member.guide().ground, {from.x, from.y}, {from.x + offset.x, from.y + offset.y});
  return cost <
         kTooDear / 2 * kDistancePerCell * member.guide().way.weight * (Length(offset) + 0.5f);
}

// The speed at which to close a gap, and be able to stop.
float ClosingSpeed(const Build& build, float gap) {
  float gain = kSlotGain;
  if (build.turn_rate > 0) gain = std::min(gain, build.turn_rate / 2);
  if (build.acceleration > 0)
    gain = std::min(gain, std::sqrt(build.acceleration / (std::abs(gap) + 1)));
  return gain * gap;
}

// Where a slot is now. Those that are through a gap go back to their wide places, and these move on
// more slowly, as a river does that leaves a gorge.
Vec2 PresentSlot(const Ranks& ranks, const FormationSlot& slot, float spread) {
  if (slot.narrow.x >= ranks.past_gap) return slot.narrow;
  return {std::min(ranks.past_gap, ranks.past_gap * (1 - spread) + slot.wide.x), slot.wide.y};
}

// Returns how far it is from being in place, if that is worth waiting for.
float SteerToSlot(Tick& tick, const Ranks& ranks, const FormationSlot& slot, float spread) {
  const Member member{tick, slot.agent};
  const Vec2 present = PresentSlot(ranks, slot, spread);
  const auto place_at = [&](float depth) {
    const Signpost post = AlongLine(ranks, depth);
    return post.at + Right(post.direction) * present.y;
  };
  const Vec2 forward = AlongLine(ranks, present.x).direction;
  const Vec2 miss = place_at(present.x) - (member.footing().at - Spot{});
  const float behind = Dot(miss, forward);
  Pace& pace = tick.paces[slot.agent];
  if (!IsInView(member, miss + forward * (1 + Positive(-behind)))) {
    const float lag =
        (member.guide().way.cost - ranks.cost) / member.guide().way.weight - present.x;
    pace.speed = Positive(ranks.pace + ClosingSpeed(member.build(), lag + kLineAhead));
    return Positive(lag - 2 * kLineAhead);
  }
  // In a wheel the outer files have farther to go.
  const float share = slot.narrow.x >= ranks.past_gap || ranks.width == kInfinity ? 1 : spread;
  const float carried =
      Dot(place_at(present.x - 0.5f) - place_at(present.x + 0.5f), forward) * share;
  // It never turns back. If it is well ahead it waits where it is, and falls in as its slot passes.
  const float aside =
      Cross(forward, miss) * std::clamp(1 + behind / (4 * member.build().radius), 0.f, 1.f);
  const Vec2 velocity =
      forward * Positive(ranks.pace * carried + ClosingSpeed(member.build(), behind)) +
      Right(forward) * ClosingSpeed(member.build(), aside);
  pace.want = HasDirection(velocity) ? Unit(velocity) : forward;
  pace.speed = Length(velocity);
  pace.rank = ranks.cost + present.x * member.guide().way.weight;
  return Length({Positive(behind), aside}) - member.build().radius / 2;
}

}  // namespace

void LeadFormation(Tick& tick, uint32_t squad, absl::Span<const uint32_t> slots) {
  Drill drill(tick, squad, slots);
  if (!drill.MoveOn(tick.step.duration)) return;
  Ranks& ranks = *tick.squads.squad(squad).ranks;
  const float spread = drill.Spread();
  // In a great army someone always lags a little, and that does not show.
  const float worst_lag = std::max(kCatchingUp, BlobRadius(tick.squads.squad(squad).area));
  float pace = kInfinity;
  float acceleration = kInfinity;
  for (const FormationSlot& slot : ranks.slots) {
    const Member member{tick, slot.agent};
    if (!std::ranges::binary_search(slots, slot.agent) || member.guide().cut_off()) continue;
    const float own_lag = SteerToSlot(tick, ranks, slot, spread);
    if (!IsWaitedFor(member)) continue;
    const Build& build = member.build();
    const float speed = build.speed / member.footing().cost;
    // A fast one makes up its lag by itself.
    pace = std::min(pace, speed * std::max(kLeastPace, 1 - Positive(own_lag) / worst_lag));
    if (build.acceleration > 0) acceleration = std::min(acceleration, build.acceleration);
  }
  if (pace < kInfinity) ranks.pace = std::min(pace, ranks.pace + acceleration * tick.step.duration);
}

}  // namespace flownav::internal
