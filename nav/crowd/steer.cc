// The phase in which each agent chooses its own move. The choice itself is in steer-inl.h. This
// file tells the kernel who the neighbours are, and answers it about walls.
#include <algorithm>
#include <array>
#include <cstddef>
#include <tuple>

#include "nav/crowd/detour.h"
#include "nav/crowd/slipping.h"
#include "nav/crowd/step.h"
#include "nav/routes/passage.h"
#include "profiles/prefetch.h"

namespace flownav::internal {
namespace {

// When agents are stacked on one point all gaps tie. Each then pairs with those beside it in the
// bins, which spreads the contacts evenly.
void KeepNearest(const Bins& bins, uint32_t place, uint32_t count, Bins::Found& found) {
  std::array<std::tuple<float, uint32_t, uint32_t>, std::tuple_size_v<Bins::Found>> ranked;
  for (uint32_t i = 0; i < count; ++i) {
    const Disc disc = bins.disc(found[i]);
    const uint32_t apart = std::max(found[i], place) - std::min(found[i], place);
    ranked[i] = {Length(disc.center - bins.disc(place).center) - disc.radius, apart, found[i]};
  }
  std::partial_sort(ranked.begin(), ranked.begin() + kMostNeighbours, ranked.begin() + count);
  for (uint32_t i = 0; i < kMostNeighbours; ++i) found[i] = std::get<2>(ranked[i]);
}

// Keeps the nearest kMostNeighbours of those found that push body `place`. Returns how many.
uint32_t NarrowDown(const Step& step, uint32_t place, Bins::Found& found, uint32_t count) {
  const Body& self = step.bodies[place];
  const auto ignored = [&](uint32_t other) {
    const Body& body = step.bodies[other];
    return SlipsPast(self, body) || SlipsPast(body, self) ||
           (!step.roster.AllPushEachOther() &&
            !step.roster.PushEachOther(self.slot(), body.slot()));
  };
  count = std::remove_if(found.begin(), found.begin() + count, ignored) - found.begin();
  if (count > kMostNeighbours) KeepNearest(step.bins, place, count, found);
  return std::min<uint32_t>(count, kMostNeighbours);
}

void FindContacts(Step& step, uint32_t first) {
  Pack& pack = step.PackOf(first);
  PrefetchRecord(&step.plans[first + kPacksAhead * kPackSize], kPackSize);
  uint32_t striding = 0;
  for (uint32_t i = 0; i < kPackSize; ++i)
    striding |= uint32_t{step.plans[first + i].seconds > 0} << i;
  striding &= (uint32_t{1} << std::min<size_t>(kPackSize, step.slots.size() - first)) - 1;
  pack.striding = striding;

  PerMember<Bins::Found> found;
  step.kernel.find_for_pack(step.bins, first, striding, found, pack);
  if (pack.depth > kMostNeighbours || step.any_slipping.load(std::memory_order_relaxed) ||
      !step.roster.AllPushEachOther()) {
    ForEachBit(striding, [&](uint32_t i) {
      pack.count[i] = NarrowDown(step, first + i, found[i], pack.count[i]);
    });
    pack.depth = std::ranges::max(pack.count);
  }
  step.kernel.fill_pack(found, first, pack);
  // The packs after this one are likely to be as deep.
  PrefetchBytes(&pack + kPacksAhead, offsetof(Pack, rows) + pack.depth * sizeof(Pack::Row));
}

HWY_INLINE void PrefetchContacts(const Step& step, uint32_t first) {
  const Pack& pack = step.PackOf(first);
  PrefetchRecord(&step.bodies[first], kPackSize);
  for (uint32_t i = 0; i < pack.depth; ++i) {
    for (const uint32_t place : pack.rows[i].place) hwy::Prefetch(&step.bodies[place]);
  }
}

Vec2 FindWayPast(Step& step, uint32_t place, Vec2 way) {
  const Plan& plan = step.plans[place];
  const uint32_t slot = step.bodies[place].slot();
  // A step aside from its way out could take it through any wall.
  if (step.roster.footing(slot).trapped()) return plan.want;
  std::optional<Detour>& detour = step.roster.agent(slot).detour;
  if (plan.Is(Plan::kWaits)) {
    detour.reset();
    const bool waiting = IsHeldUp(step, place, way);
    step.roster.agent(slot).waiting = waiting;
    if (waiting) return {};
  } else if (detour || step.Is(&Pack::hemmed, place)) {
    way = GoRound(step, place, way, detour);
  }
  const bool skirting = detour && detour->apart == 0;
  if (!plan.Is(Plan::kWalled) || way == Vec2{} || plan.pace == 0) return way;
  const float length = std::min(plan.pace * plan.seconds, plan.room);
  const Vec2 slid = KeepToGround(step, place, way * length);
  if (skirting && MeetsWall(step, place, way, Dot(slid, way) / length, detour)) return {};
  if (slid == way * length) return way;
  // One that cannot slide along dear ground must always be steered along it.
  if (step.roster.build(slot).turn_rate > 0 && step.roster.footing(slot).dear != 0 &&
      HasDirection(slid))
    return Unit(slid);
  // Along a wall it keeps its pace, unless it is nearly head on or has nearly arrived.
  const bool glances = Length(slid) > 0.1f * length && Dot(slid, way) < 0.98f * length;
  return glances && plan.room > 1 ? Unit(slid) : way;
}

// The longest move by which an agent makes for room. Only being in a wall excuses it from its
// acceleration.
float LongestEscape(const Step& step, uint32_t place) {
  const Plan& plan = step.plans[place];
  const Body& body = step.bodies[place];
  const float acceleration = step.roster.build(body.slot()).acceleration;
  if (acceleration == 0 ||
      IsInWall(step.roster.CellsOf(body.slot()), body.at.in_cells(), body.radius))
    return kInfinity;
  return (Length(body.velocity) + acceleration * plan.seconds) * plan.seconds;
}

}  // namespace

void Steer(Step& step) {
  ForEachBatch(step, [&](const Batch& batch) {
    for (uint32_t place = batch.begin; place < batch.end; place += kPackSize)
      FindContacts(step, place);
    for (uint32_t place = batch.begin; place < batch.end; place += kPackSize) {
      if (place + kPackSize < batch.end) PrefetchContacts(step, place + kPackSize);
      step.kernel.steer(step, place);
    }
  });
}

Vec2 AdjustWay(Step& step, uint32_t place, Vec2 way) {
  return step.plans[place].want = FindWayPast(step, place, way);
}

Vec2 KeepToGround(const Step& step, uint32_t place, Vec2 move) {
  const Plan& plan = step.plans[place];
  const uint32_t slot = step.bodies[place].slot();
  const Footing& footing = step.roster.footing(slot);
  // With no room it keeps to its way out, whatever its heading and its neighbours.
  if (footing.trapped())
    return plan.want * std::min(plan.pace * plan.seconds, LongestEscape(step, place));
  if (footing.dear != 0) {
    move = KeepOffDearGround(step.roster.CellsOf(slot), footing, plan.dearest, move);
  }
  const Vec2 slid =
      SlideAlongWalls(footing, step.roster.build(slot).margin, step.roster.build(slot).radius, move,
                      plan.top_speed * plan.seconds);
  const bool eased_out =
      step.roster.build(slot).acceleration > 0 && Dot(slid, slid) > 1.001f * Dot(move, move);
  return eased_out ? Limit(slid, std::max(Length(move), LongestEscape(step, place))) : slid;
}

Vec2 WalkOnGround(const Step& step, uint32_t place, Vec2 move) {
  const Plan& plan = step.plans[place];
  const uint32_t slot = step.bodies[place].slot();
  const Footing& footing = step.roster.footing(slot);
  const Build& build = step.roster.build(slot);
  // Dear ground is nothing to slide along, so a vehicle that is swinging onto it stops and turns.
  const Body& body = step.bodies[place];
  const bool steered = body.stance() == Stance::kMoving && !body.Has(Body::kBacks) &&
                       Dot(Unit(move), plan.want) >= 0.99999f;
  if (build.turn_rate > 0 && footing.dear != 0 && !steered) {
    const Vec2 kept = KeepOffDearGround(step.roster.CellsOf(slot), footing, plan.dearest, move);
    const auto share = [](float part, float whole) {
      return whole == 0 ? 1 : Positive(part / whole);
    };
    move = move * std::min({1.f, share(kept.x, move.x), share(kept.y, move.y)});
  }
  const Vec2 slid = KeepToGround(step, place, move);
  if (build.acceleration == 0 || footing.trapped() || slid == move) return slid;
  // A wall that a vehicle only glances turns it, and takes none of its speed. It still faces that
  // wall in the next stride, and would otherwise soon be crawling along it.
  const bool glances = Length(slid) > kGlancing * Length(move) && move != Vec2{};
  return glances ? KeepToGround(step, place, Unit(slid) * Length(move)) : slid;
}

}  // namespace flownav::internal
