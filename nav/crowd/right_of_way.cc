#include "nav/crowd/right_of_way.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>

#include "nav/crowd/crowd_kernel.h"
#include "nav/crowd/tuning.h"
#include "nav/fields/tile.h"

namespace flownav::internal {
namespace {

// The lower goes first: by priority, then by mass to the nearest power of two, then one that was
// cornered, and then by what is left of its route. Traffic is left out of that, or turns would
// change with the prices.
uint64_t RightOf(const Step& step, const Body& mover) {
  const uint64_t lightness = 191 - std::clamp(std::bit_cast<uint32_t>(mover.mass) >> 23, 64u, 191u);
  const uint64_t may_back = step.roster.agent(mover.slot()).cornered ? 0 : 1;
  const uint64_t left = (std::bit_cast<uint32_t>(mover.left) & 0x7fffffff) >> 4;
  return uint64_t{mover.lowliness()} << 56 | lightness << 49 | may_back << 48 | left << kSlotBits |
         mover.slot();
}

// Whether `self`, which is at rest, makes way for `claim`, which `other` brings.
bool Heeds(const Body& self, const Body& other, const Claim& claim) {
  if (self.stance() == Stance::kInRange && claim.links >= kMostRanks) return false;
  if (self.stance() == Stance::kIdle) {
    if (self.IsOfParty(claim.file & kNoParty) && self.Has(Body::kSettled)) return claim.urgent;
    if (self.lowliness() < claim.right >> 56) return false;
  }
  return claim.urgent || self.Has(Body::kBacks) || self.mass < kHeavy * other.mass;
}

// The part of a right that goes by the route.
uint64_t PlaceInQueue(uint64_t right) { return right << 16; }

bool IsInPath(Vec2 offset, Vec2 way, float reach) {
  return Dot(offset, way) > kInPath * reach && std::abs(Cross(way, offset)) < reach;
}

// Out of the path of one that is `offset` behind it and goes along `way`.
Vec2 WayToBackOff(const Footing& footing, Vec2 offset, Vec2 way, Vec2 former) {
  const Vec2 away = Unit(offset);
  // From dead ahead it goes to its own right, as one that comes the other way would.
  const Vec2 aside = Right(way) * (Cross(way, offset) > 0 ? 1.f : -1.f);
  const Vec2 best = Unit(away * kBackShare + aside);
  const uint32_t moves = kMoves[~(footing.walls | footing.dear) & 511];
  if ((moves >> BlockIndex(NodeAtOffset(best * 1.3f)) & 1) != 0) return best;
  // By nodes, or in a corner it would go to and fro between two ways that are each half open.
  const Vec2 liked = away + way * 0.5f + former * 0.5f + aside * 0.3f;
  Vec2 chosen;
  float liking = -kInfinity;
  ForEachBit(moves, [&](int i) {
    const Vec2 step = Unit(ToVec(kBlockSteps[i]));
    if (Dot(step, liked) > liking) std::tie(chosen, liking) = std::pair(step, Dot(step, liked));
  });
  return Unit(chosen + (aside - chosen * Dot(aside, chosen)) * 0.3f - footing.local * 0.5f);
}

// Turns `way` as little as it takes for one in range to stay so, and for walls to let it go there.
// Gives zero if nothing does.
Vec2 WayWithinRange(const Step& step, uint32_t place, Vec2 way) {
  const Body& self = step.bodies[place];
  constexpr Vec2 kTwelfth = {0.8660254f, 0.5f};
  const Build& build = step.roster.build(self.slot());
  const float length = build.stride / 2;
  if (way == Vec2{}) return way;
  // A vehicle brakes in good time.
  if (const Vec2 drive = step.roster.agent(self.slot()).drive;
      build.acceleration > 0 && drive != Vec2{}) {
    const float ahead = Length(drive) / build.acceleration + 2 * step.duration;
    if (!step.posts.WouldKeep(self.slot(), drive * ahead)) return {};
  }
  std::array<Vec2, 2> ways = {way, way};
  for (int turns = 0; turns < 5; ++turns) {
    for (const Vec2 tried : ways) {
      const Vec2 move = KeepToGround(step, place, tried * length);
      if (Dot(move, tried) > length / 2 && step.posts.WouldKeep(self.slot(), move)) return tried;
    }
    ways = {Turned(ways[0], kTwelfth), Turned(ways[1], {kTwelfth.x, -kTwelfth.y})};
  }
  return {};
}

// It backs on for a few radii, and a vehicle must be allowed to come round before it thinks again.
float LifeOfClaim(const Build& build) {
  const float turning = build.turn_rate > 0 ? 1 / build.turn_rate : 0;
  return std::min(std::min(kClaimLasts, 3 * build.radius / build.speed) + turning, kLongestClaim);
}

}  // namespace

bool IsInSingleFile(const Grid& grid, Cell cell, float radius) {
  const int for_two = static_cast<int>(std::ceil(4 * radius));
  return WidthOfWay(grid, cell, for_two) < for_two;
}

void SetOutClaim(Step& step, uint32_t place, float held_up) {
  Body& body = step.bodies[place];
  const std::optional<Claim>& held = step.roster.agent(body.slot()).claim;
  // One that stands and waits claims nothing, so that a queue at a plug comes to rest.
  if (!held && body.want == Vec2{}) return;
  body.party |= Body::kClaims;
  // Those who are clearing a way go before all others, from the claimant outward.
  if (held) {
    body.party |= Body::kSpecial;
    const float rank = 1e-20f * static_cast<float>(held->links);
    body.rank = RankOf(body.stance(), 255 - body.lowliness(), rank, body.slot());
  }
  Claim& claim = step.claims[place];
  if (held && held->links > 0) {
    claim = *held;
    if (claim.way == Vec2{}) return;
    body.want = claim.way;
    body.traits |= Body::kBacks;
  } else {
    claim = {.right = RightOf(step, body),
             .file = FileOf(body),
             .urgent = held_up > kUrgentAfter || (held && held->urgent)};
    if (claim.urgent) body.party |= Body::kSpecial;
  }
}

Vec2 GiveWay(Step& step, uint32_t place) {
  const Body& self = step.bodies[place];
  const Footing& footing = step.roster.footing(self.slot());
  std::optional<Claim>& held = step.roster.agent(self.slot()).claim;
  if (self.stance() == Stance::kHolding || footing.trapped()) return held.reset(), Vec2{};

  // Taking turns has failed it, and it slips through instead.
  if (self.slips_over == 0 && !step.plans[place].Is(Plan::kWaits)) return held.reset(), Vec2{};

  const bool moving = self.stance() == Stance::kMoving;
  // One that waits at a plug lets anyone by.
  const bool waits =
      self.want == Vec2{} || (self.Has(Body::kBacks) && step.plans[place].Is(Plan::kWaits));
  std::pair<uint64_t, uint8_t> best(moving && !waits ? RightOf(step, self) : ~uint64_t{0}, 0);
  std::optional<uint32_t> from;
  bool heeded = false;
  step.ForEachContact(place, [&](Contact contact) {
    const Body& other = step.bodies[contact.place];
    if (!other.claims() || !other.IsFriendOf(self)) return;
    const Claim& claim = step.claims[contact.place];
    // Those in range make way among themselves, and do not stir up the throng that waits for them.
    if (moving && other.stance() == Stance::kInRange) return;
    // The rest of a file go through with the one that has cleared the way.
    // Among themselves they only queue, unless one has long been wedged, as in an arch at a door.
    if (moving && claim.file == FileOf(self)) {
      if (FileOf(other) != FileOf(self)) return void(heeded |= other.Has(Body::kBacks));
      if (claim.links == 0 && other.slips_over == kInfinity) return;
      if (!claim.urgent || PlaceInQueue(claim.right) >= PlaceInQueue(RightOf(step, self))) return;
    }
    if (std::pair(claim.right, claim.links) >= best || claim.links == kMostLinks || !claim.fresh ||
        other.target == self.slot() || !(moving || Heeds(self, other, claim)) ||
        !IsInPath(self.at - other.at, other.want, contact.reach)) {
      return;
    }
    best = {claim.right, claim.links};
    from = contact.place;
  });

  const float life = LifeOfClaim(step.roster.build(self.slot()));
  if (from) {
    const Body& other = step.bodies[*from];
    const Vec2 offset = self.at - other.at;
    const Vec2 own_way = step.plans[place].want;
    // One that is going the same way has only to get on, and may claim that of others.
    const bool backs =
        !moving || waits ||
        (Dot(own_way, Unit(offset)) < -kInPath && Dot(own_way, other.want) < kAgainst);
    const Vec2 former = held ? held->way : Vec2{};
    held = step.claims[*from];
    // Aside would be out of its blob, so for a mate it only moves up.
    const bool moves_up = self.stance() == Stance::kIdle && self.IsOfParty(held->file & kNoParty);
    held->way = moves_up ? other.want
                : backs  ? WayToBackOff(footing, offset, other.want, former)
                         : Vec2{};
    held->lasts = backs ? life : kClaimLasts;
    ++held->links;
  } else if (heeded && moving && (!held || held->links == 0) &&
             !step.plans[place].Is(Plan::kWaits)) {
    // One that has given up lets its claim lapse, or those who heed it would keep it alive for
    // ever.
    held = Claim{.right = RightOf(step, self),
                 .file = FileOf(self),
                 .lasts = kLongestClaim / 2,
                 .urgent = self.claims() && step.claims[place].urgent};
  } else if (held) {
    held->fresh = false;
    held->lasts -= step.plans[place].seconds;
    if (held->lasts <= 0) held.reset();
  }
  if (!held) return {};
  if (self.stance() == Stance::kInRange) held->way = WayWithinRange(step, place, held->way);
  return held->way;
}

}  // namespace flownav::internal
