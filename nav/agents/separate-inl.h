// Sums the pushes on several bodies at once, and takes those that meet nothing else.
// Included once for each instruction set.
#if defined(FLOWNAV_NAV_AGENTS_SEPARATE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_NAV_AGENTS_SEPARATE_INL_H_
#undef FLOWNAV_NAV_AGENTS_SEPARATE_INL_H_
#else
#define FLOWNAV_NAV_AGENTS_SEPARATE_INL_H_
#endif

#include <hwy/cache_control.h>

#include <bit>
#include <cstddef>
#include <cstdint>

#include "nav/agents/lanes-inl.h"
#include "nav/agents/tick_kernel.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE::tick {

// For the vector of bodies from `place` on.
HWY_INLINE Push* SeparateLanes(const Stage& stage, uint32_t place, Push* left) {
  const Pack& pack = stage.packs[place / kPackSize];
  const Pack& ahead = (&pack)[kPacksAhead];
  hwy::Prefetch(&ahead);
  const uint32_t member = place % kPackSize;
  const Vecs at = LoadPoints(stage.at + place);
  ContactSum xs;
  ContactSum ys;
  ContactSum loads;
  Mask coinciding = MaskOf(0);
  for (uint32_t i = 0; i < pack.depth; ++i) {
    const Pack::Row& row = pack.rows[i];
    // The rows in use are too few for the processor to see a pattern in them.
    hwy::Prefetch(ahead.rows[i].place.data());
    hwy::Prefetch(ahead.rows[i].share.data());
    const Vecs away = Sub(at, Fetch(stage.at, &row.place[member]).front());
    const Floats distance = Length(away);
    const Floats reach = hn::Load(kFloats, &row.reach[member]);
    const Floats share = WhereLess(distance, reach, hn::Load(kFloats, &row.share[member]));
    const Floats scale = (reach - distance) * share / (distance + All(1e-20f));
    xs[i] = xs[i] + away.x * scale;
    ys[i] = ys[i] + away.y * scale;
    loads[i] = loads[i] + share;
    coinciding = hn::Or(coinciding, hn::Lt(distance, reach * All(kCoinciding)));
  }
  const Vecs sum{xs.Total(), ys.Total()};
  const Floats load = loads.Total();
  const Mask pushed = hn::Gt(load, All(0));
  if (hn::AllFalse(kFloats, pushed)) {
    StorePoints(at, stage.next + place);
    return left;
  }

  // This is Motion::TakePush for a loose body.
  const Words plan = Fetch(stage.plans + place, InTurn{}, offsetof(Plan, base));
  const Vecs base = plan.front();
  const Floats most = plan.c;
  const Vecs move = Sub(Add(at, Scaled(sum, All(1) / hn::Max(All(1), load))), base);
  const Mask too_far = hn::Gt(Dot(move, move), most * most);
  const Vecs to = Add(base, Choose(too_far, Scaled(move, most / Length(move)), move));
  StorePoints(Choose(pushed, to, at), stage.next + place);

  const uint32_t heaped = BitsOf(coinciding);
  uint32_t others = BitsOf(pushed) & (heaped | ~(pack.loose >> member));
  if (others == 0) return left;
  PerMember<float> lanes[3];
  hn::StoreU(sum.x, kFloats, lanes[0].data());
  hn::StoreU(sum.y, kFloats, lanes[1].data());
  hn::StoreU(load, kFloats, lanes[2].data());
  for (; others != 0; others &= others - 1) {
    const int lane = std::countr_zero(others);
    *left++ = {
        place + lane, {lanes[0][lane], lanes[1][lane]}, lanes[2][lane], (heaped >> lane & 1) != 0};
  }
  return left;
}

inline Push* Separate(const Stage& stage, uint32_t begin, uint32_t end, Push* left) {
  for (uint32_t place = begin; place < end; place += kLanes) {
    left = SeparateLanes(stage, place, left);
  }
  return left;
}

}  // namespace flownav::internal::HWY_NAMESPACE::tick
HWY_AFTER_NAMESPACE();

#endif
