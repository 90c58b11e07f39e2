// Sums the pushes on several bodies at once, and takes those that meet nothing else.
// Included once for each instruction set.
#if defined(FLOWNAV_NAV_CROWD_SEPARATE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_NAV_CROWD_SEPARATE_INL_H_
#undef FLOWNAV_NAV_CROWD_SEPARATE_INL_H_
#else
#define FLOWNAV_NAV_CROWD_SEPARATE_INL_H_
#endif

#include <hwy/cache_control.h>

#include <bit>
#include <cstdint>

#include "nav/crowd/lanes-inl.h"
#include "nav/crowd/step.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE::lanes {

// For the vector of bodies from `place` on.
HWY_INLINE Push* SeparateLanes(Step& step, uint32_t place, Push* left) {
  const Pack& pack = step.PackOf(place);
  const Pack& ahead = (&pack)[kPacksAhead];
  hwy::Prefetch(&ahead);
  const uint32_t member = place % kPackSize;
  const Spot* const spots = step.at.data();
  const Vecs at = Fetch(spots + place, InTurn{}).front();
  Vecs sum{All(0), All(0)};
  Floats load = All(0);
  Mask coinciding = MaskOf(0);
  for (uint32_t i = 0; i < pack.depth; ++i) {
    const Pack::Row& row = pack.rows[i];
    // The rows in use are too few for the processor to see a pattern in them.
    hwy::Prefetch(ahead.rows[i].place.data());
    hwy::Prefetch(ahead.rows[i].share.data());
    const Vecs away = OffsetBetween(Fetch(spots, &row.place[member]).front(), at);
    const Floats distance = Length(away);
    const Floats reach = hn::Load(kFloats, &row.reach[member]);
    const Floats share = WhereLess(distance, reach, hn::Load(kFloats, &row.share[member]));
    sum = Add(sum, Scaled(away, (reach - distance) * share / (distance + All(1e-20f))));
    load = load + share;
    coinciding = hn::Or(coinciding, hn::Lt(distance, reach * All(kCoinciding)));
  }
  const Mask pushed = hn::Gt(load, All(0));
  if (hn::AllFalse(kFloats, pushed)) {
    Store(at, &step.next[place]);
    return left;
  }

  const uint32_t heaped = BitsOf(coinciding);
  uint32_t others =
      BitsOf(pushed) & (heaped | (pack.resting | pack.hemmed | pack.walled) >> member);
  // Dividing the pushes by less than their load makes a crowd in a nook tremble.
  const Vecs push = Scaled(sum, All(1) / hn::Max(All(1), load));
  const Words stride = Fetch(&step.strides[place], InTurn{});
  const Vecs move = Choose(hn::AndNot(MaskOf(others), pushed),
                           Limit(Add(stride.front(), push), stride.c), stride.front());
  Store(Words{move.x, move.y, stride.c, stride.d}, &step.strides[place]);
  Store(MovedInstead(at, stride.front(), move), &step.next[place]);

  if (others == 0) return left;
  PerMember<float> x;
  PerMember<float> y;
  PerMember<float> loads;
  hn::StoreU(sum.x, kFloats, x.data());
  hn::StoreU(sum.y, kFloats, y.data());
  hn::StoreU(load, kFloats, loads.data());
  for (; others != 0; others &= others - 1) {
    const int lane = std::countr_zero(others);
    *left++ = {place + lane, {x[lane], y[lane]}, loads[lane], (heaped >> lane & 1) != 0};
  }
  return left;
}

inline Push* SeparatePacks(Step& step, uint32_t begin, uint32_t end, Push* left) {
  for (uint32_t place = begin; place < end; place += kLanes)
    left = SeparateLanes(step, place, left);
  return left;
}

}  // namespace flownav::internal::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
