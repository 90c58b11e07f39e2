// Who gives way to whom, for a vector of pairs. Included once for each instruction set.
#if defined(FLOWNAV_NAV_CROWD_YIELDING_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_NAV_CROWD_YIELDING_INL_H_
#undef FLOWNAV_NAV_CROWD_YIELDING_INL_H_
#else
#define FLOWNAV_NAV_CROWD_YIELDING_INL_H_
#endif

#include <bit>
#include <cstddef>
#include <cstdint>

#include "nav/crowd/body.h"
#include "nav/crowd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE::lanes {

// The part of a Body that every pair needs.
struct Bodies {
  Vecs at;
  Vecs velocity;
  Vecs want;
  Ints rank_high;
  Ints rank_low;  // With its top bit flipped, so that it orders as a signed number.
  Floats radius;
  Floats speed;
  Floats mass;
  Ints party;

  HWY_INLINE Ints stance() const { return hn::ShiftRight<kStanceShift - 32>(rank_high); }
  HWY_INLINE Mask Has(Stance one) const {
    return IsSame(stance(), AllInts(static_cast<uint32_t>(one)));
  }
  HWY_INLINE Ints slot() const { return hn::And(rank_low, AllInts(kSlotMask)); }
  HWY_INLINE Mask Claims() const { return HasAny(party, Body::kClaims); }
  // It is a mover with no target, and holds no claim. Between two such, only rank, mass and team
  // count.
  HWY_INLINE Mask IsPlain() const {
    return hn::AndNot(HasAny(party, Body::kSpecial), Has(Stance::kMoving));
  }
};

HWY_INLINE Mask AreEnemies(const Bodies& a, const Bodies& b) {
  return HasAny(hn::Xor(a.party, b.party), Body::kTeam);
}

HWY_INLINE Mask AreMates(const Bodies& a, const Bodies& b) {
  return hn::Not(HasAny(hn::Xor(a.party, b.party), kNoParty | Body::kTeam));
}

template <class Indices>
HWY_INLINE Bodies FetchBodies(const Body* bodies, const Indices& places) {
  constexpr bool kLowFirst = std::endian::native == std::endian::little;
  const Words motion = Fetch(bodies, places, offsetof(Body, at));
  const Words intent = Fetch(bodies, places, offsetof(Body, want));
  const Words make = Fetch(bodies, places, offsetof(Body, radius));
  return {motion.front(),
          motion.back(),
          intent.front(),
          AsInts(kLowFirst ? intent.d : intent.c),
          hn::Xor(AsInts(kLowFirst ? intent.c : intent.d), AllInts(0x80000000)),
          make.a,
          make.b,
          make.c,
          AsInts(make.d)};
}

// The rest of a Body.
struct Ties {
  Ints target;
  Ints traits;
};

template <class Indices>
HWY_INLINE Ties FetchTies(const Body* bodies, const Indices& places) {
  const Words words = Fetch(bodies, places, offsetof(Body, target));
  return {AsInts(words.a), AsInts(words.b)};
}

HWY_INLINE Mask Outranks(const Bodies& a, const Bodies& b) {
  return hn::Or(IsBelow(a.rank_high, b.rank_high),
                hn::And(IsSame(a.rank_high, b.rank_high), IsBelow(a.rank_low, b.rank_low)));
}

// Their ranks differ by slot alone.
HWY_INLINE Mask AreLevel(const Bodies& a, const Bodies& b) {
  return hn::And(IsSame(a.rank_high, b.rank_high), IsSame(hn::ShiftRight<kSlotBits>(a.rank_low),
                                                          hn::ShiftRight<kSlotBits>(b.rank_low)));
}

// Whether `b` stays where it is when `a` comes against it.
HWY_INLINE Mask StandsFirm(const Bodies& b, const Ties& b_ties, const Bodies& a,
                           const Ties& a_ties) {
  const Ints moving = AllInts(static_cast<uint32_t>(Stance::kMoving));
  const Mask b_posted = IsBelow(b.stance(), moving);
  // One in range may move up, and must not shove its target or an enemy that is at rest.
  const auto besets = [&](const Bodies& one, const Ties& ties, const Bodies& other) HWY_ATTR {
    return hn::And(hn::And(one.Has(Stance::kInRange), other.Has(Stance::kIdle)),
                   hn::Or(AreEnemies(a, b), IsSame(ties.target, other.slot())));
  };
  const Mask holds_post =
      hn::AndNot(hn::Or(IsBelow(a.stance(), b.stance()), besets(b, b_ties, a)), b_posted);
  const Mask is_target = hn::Or(
      hn::AndNot(hn::AndNot(HasAny(a_ties.traits, Body::kBacks), IsBelow(a.stance(), moving)),
                 IsSame(a_ties.target, b.slot())),
      besets(a, a_ties, b));

  // One at rest is not moved by an enemy, nor by a friend of lower priority that is not its mate.
  const Mask bumps = hn::AndNot(HasDirection(b.velocity), HasDirection(a.velocity));
  const Mask comes = hn::Or(a.Has(Stance::kMoving), hn::And(a.Has(Stance::kIdle), bumps));
  const auto lowliness = [](const Bodies& body) HWY_ATTR {
    return hn::And(hn::ShiftRight<kPriorityShift - 32>(body.rank_high), AllInts(255));
  };
  const Mask mate = hn::And(HasAny(b_ties.traits, Body::kSettled), AreMates(a, b));
  const Mask senior = IsBelow(lowliness(b), lowliness(a));
  // Nor is a vehicle slid, or the heavy shoved by the light. Those make way only for a claim.
  const Mask bulky =
      hn::Or(HasAny(b_ties.traits, Body::kDrives), hn::Ge(b.mass, All(kHeavy) * a.mass));
  const Mask stays = hn::And(hn::And(b.Has(Stance::kIdle), comes),
                             hn::Or(AreEnemies(a, b), hn::AndNot(mate, hn::Or(senior, bulky))));
  return hn::Or(hn::Or(holds_post, is_target), stays);
}

// Takes `share`, the part of an overlap that `own` would take from an equal, and gives more of it
// to the lighter of the two.
HWY_INLINE Floats WeighShare(Floats share, Floats own_mass, Floats mass) {
  const Mask equal = hn::Eq(own_mass, mass);
  if (hn::AllTrue(kFloats, equal)) return share;
  const Floats weighed = share * mass / (share * mass + (All(1) - share) * own_mass);
  return hn::IfThenElse(equal, share,
                        hn::Min(hn::Max(weighed, All(kLeastShare)), All(1 - kLeastShare)));
}

}  // namespace flownav::internal::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
