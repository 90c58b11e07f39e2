#include "nav/crowd/detour.h"

#include <algorithm>
#include <cmath>

#include "absl/container/inlined_vector.h"

namespace flownav::internal {
namespace {

constexpr int kTurnsInCircle = 24;
constexpr Vec2 kTurn = {0.96592583f, 0.25881905f};

// Those who stand firm near a mover, each as the disc that its centre must keep out of.
using Hindrances = absl::InlinedVector<Disc, kMostNeighbours>;

// Each waits only for one of higher rank, so a queue always leads back to someone who stands firm.
bool WaitsAhead(const Body& other, const Body& self) {
  return other.stance() == Stance::kMoving && other.want == Vec2{} && other.rank < self.rank;
}

Hindrances HindrancesOf(const Step& step, uint32_t place, bool with_waiters = false) {
  const Body& self = step.bodies[place];
  // It has tried going round its bulky friends, and now has them move.
  const bool insists = with_waiters || (self.claims() && step.claims[place].urgent);
  Hindrances found;
  step.ForEachContact(place, [&](Contact contact) {
    const Body& other = step.bodies[contact.place];
    const bool yields = other.Has(Body::kBacks) || (insists && other.WouldMakeWayFor(self));
    const bool hinders = (contact.firm() && !yields) ||
                         (with_waiters && (WaitsAhead(other, self) || !other.IsFriendOf(self)));
    if (hinders && other.slot() != self.target)
      found.push_back({other.at - self.at, contact.reach});
  });
  return found;
}

bool IsClear(const Hindrances& hindrances, Vec2 way, float room) {
  return std::ranges::all_of(hindrances, [&](Disc disc) {
    const float ahead = Dot(disc.center, way);
    const Vec2 miss = disc.center - way * std::min(ahead, room);
    return ahead <= 0 || Dot(miss, miss) >= disc.radius * disc.radius;
  });
}

// Turns `way` to one side until it is clear, and returns how many steps that took.
int TurnUntilClear(const Hindrances& hindrances, Vec2& way, int side, float room) {
  int turns = 0;
  for (; turns < kTurnsInCircle && !IsClear(hindrances, way, room); ++turns) {
    way = Turned(way, {kTurn.x, kTurn.y * static_cast<float>(side)});
  }
  return turns;
}

// Two who go opposite ways along one obstacle would block each other for good. One that has met a
// wall knows better; otherwise rank decides.
void AgreeOnSide(const Step& step, uint32_t place, Detour& own) {
  const Body& self = step.bodies[place];
  bool agreed = false;
  step.ForEachContact(place, [&](Contact contact) {
    const Body& other = step.bodies[contact.place];
    const Detour& theirs = step.detours[contact.place];
    if (agreed || !step.plans[contact.place].Is(Plan::kDetouring) || theirs.side == own.side)
      return;
    const bool in_way = Cross(self.want, other.at - self.at) * own.side > 0 || own.rebuffed;
    agreed = theirs.rebuffed == own.rebuffed ? other.rank < self.rank && in_way : theirs.rebuffed;
    if (!agreed) return;
    own.side = theirs.side;
    own.rebuffed = theirs.rebuffed;
  });
}

// The velocity of the nearest that it must go round, if that is running with the same target.
Vec2 DriftOfRing(const Step& step, uint32_t place) {
  const Body& self = step.bodies[place];
  Vec2 drift;
  float least = kInfinity;
  step.ForEachContact(place, [&](Contact contact) {
    const Body& other = step.bodies[contact.place];
    const float gap = Length(other.at - self.at) - contact.reach;
    if (!contact.firm() || other.target != self.target || other.Has(Body::kBacks) || gap >= least)
      return;
    least = gap;
    drift = other.velocity;
  });
  return drift;
}

Vec2 GoRoundAsIfStill(const Step& step, uint32_t place, Vec2 way, std::optional<Detour>& detour) {
  const Plan& plan = step.plans[place];
  const float cost = step.bodies[place].left;
  const Hindrances hindrances = HindrancesOf(step, place);
  if ((!detour || cost < detour->best_cost) && IsClear(hindrances, way, plan.room)) {
    detour.reset();
    return way;
  }
  if (hindrances.empty()) {
    // It has been jostled off. If it comes back soon, it goes on the same way round.
    if (++detour->apart == kSideMemory) detour.reset();
    return way;
  }
  if (!detour) {
    Vec2 right = way;
    Vec2 left = way;
    const bool to_right = TurnUntilClear(hindrances, right, 1, plan.room) <=
                          TurnUntilClear(hindrances, left, -1, plan.room);
    detour = Detour{.best_cost = cost, .side = static_cast<int8_t>(to_right ? 1 : -1)};
    return to_right ? right : left;
  }
  detour->apart = 0;
  AgreeOnSide(step, place, *detour);
  const auto gap = [](Disc disc) { return Length(disc.center) - disc.radius; };
  way = Unit(std::ranges::min(hindrances, {}, gap).center);
  return TurnUntilClear(hindrances, way, detour->side, kInfinity) < kTurnsInCircle ? way : Vec2{};
}

}  // namespace

Vec2 GoRound(const Step& step, uint32_t place, Vec2 way, std::optional<Detour>& detour) {
  const float pace = step.plans[place].pace;
  const Vec2 drift = step.bodies[place].target != kNoSlot ? DriftOfRing(step, place) : Vec2{};
  if (drift == Vec2{} || Length(drift) >= 0.98f * pace)
    return GoRoundAsIfStill(step, place, way, detour);
  // It finds its way as they see it, and goes that way as fast as keeping up with them allows.
  const Vec2 round = GoRoundAsIfStill(step, place, Unit(way * pace - drift), detour);
  const float across = Cross(round, drift);
  return Unit(drift + round * (std::sqrt(pace * pace - across * across) - Dot(round, drift)));
}

bool IsHeldUp(const Step& step, uint32_t place, Vec2 way) {
  return !IsClear(HindrancesOf(step, place, /*with_waiters=*/true), way, step.plans[place].room);
}

bool MeetsWall(const Step& step, uint32_t place, Vec2 way, float share,
               std::optional<Detour>& present) {
  const Plan& plan = step.plans[place];
  Detour& detour = *present;
  // A vehicle that stands to turn is not wedged. It would change sides before it had tried one.
  const bool pivots =
      step.bodies[place].Has(Body::kDrives) && Dot(step.vehicles[place].was.heading, way) < kFacing;
  const bool halted = !pivots && Length(step.bodies[place].velocity) < kWedgedPace * plan.top_speed;
  detour.wedged = halted ? detour.wedged + plan.seconds : 0;
  if (share >= 0.5f && detour.wedged <= kWedgedAfter) return false;
  // Both sides end at a wall. If its route has turned back, it would never find a better place.
  if (detour.rebuffed && IsClear(HindrancesOf(step, place), step.bodies[place].want, kInfinity)) {
    present.reset();
    return true;
  }
  detour.side = static_cast<int8_t>(-detour.side);
  detour.hopeless = detour.rebuffed;
  detour.rebuffed = true;
  detour.wedged = 0;
  return true;
}

}  // namespace flownav::internal
