// Sums the pushes on several bodies at once, and moves them by those.
// Included once for each instruction set.
#if defined(FLOWNAV_NAV_CROWD_SEPARATE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_NAV_CROWD_SEPARATE_INL_H_
#undef FLOWNAV_NAV_CROWD_SEPARATE_INL_H_
#else
#define FLOWNAV_NAV_CROWD_SEPARATE_INL_H_
#endif

#include <hwy/cache_control.h>

#include <cstdint>

#include "nav/crowd/lanes-inl.h"
#include "nav/crowd/step.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE::lanes {

// For the vector of bodies from `place` on.
HWY_INLINE void SeparateLanes(Step& step, uint32_t place) {
  const Pack& pack = step.PackOf(place);
  const Pack& ahead = (&pack)[kPacksAhead];
  hwy::Prefetch(&ahead);
  const uint32_t member = place % kPackSize;
  const Spot* const spots = step.at.data();
  const Vecs at = Fetch(spots + place, InTurn{}).front();
  Vecs sum{All(0), All(0)};
  Floats load = All(0);
  Mask coinciding = MaskOf(0);
  Mask squeezed = MaskOf(0);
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
    squeezed = hn::Or(squeezed, hn::Lt(distance, reach * All(1 - kSqueezed)));
  }
  const uint32_t pushed = BitsOf(hn::Gt(load, All(0))) & ~(uint32_t{pack.holding} >> member);
  if (pushed == 0) return Store(at, &step.next[place]);

  const uint32_t resting = pushed & pack.resting >> member;
  sum = ChangeLanes(pushed & BitsOf(coinciding), sum, [&](uint32_t lane, Vec2 own) {
    return own + PartCoinciding(step, place + lane);
  });
  // Dividing the pushes by less than their load makes a crowd in a nook tremble.
  const Vecs push =
      ChangeLanes((resting & BitsOf(squeezed)) | (pushed & ~resting & pack.hemmed >> member),
                  Scaled(sum, All(1) / hn::Max(All(1), load)),
                  [&](uint32_t lane, Vec2 own) { return AdjustPush(step, place + lane, own); });

  const Words stride = Fetch(&step.strides[place], InTurn{});
  // Nobody is carried along faster than it walks, but a heap may come apart so.
  const Floats most = hn::IfThenElse(MaskOf(resting & ~(uint32_t{pack.watchful} >> member)),
                                     hn::Min(All(kShove) * stride.c, All(kLongestMove)), stride.c);
  Vecs move = ChangeLanes(
      pushed & (pack.walled | pack.numbed) >> member, Limit(Add(stride.front(), push), most),
      [&](uint32_t lane, Vec2 own) { return AdjustPushedMove(step, place + lane, own); });
  uint32_t felt = pushed;
  if (resting != 0) {
    const Floats least = hn::LoadU(kFloats, step.bins.radii() + place) * All(kLeastPush);
    felt &= ~(resting & BitsOf(hn::Lt(Length(Sub(move, stride.front())), least)));
  }
  move = Choose(MaskOf(felt), move, stride.front());
  Store(Words{move.x, move.y, stride.c, stride.d}, &step.strides[place]);
  Store(MovedInstead(at, stride.front(), move), &step.next[place]);
}

inline void SeparatePacks(Step& step, uint32_t begin, uint32_t end) {
  for (uint32_t place = begin; place < end; place += kLanes) SeparateLanes(step, place);
}

}  // namespace flownav::internal::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
