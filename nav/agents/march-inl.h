// The move of a plain mover among movers, for several at once. It is Motion::Walk with every other
// case left out, and gives the same bits. Included once for each instruction set.
#if defined(FLOWNAV_NAV_AGENTS_MARCH_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_NAV_AGENTS_MARCH_INL_H_
#undef FLOWNAV_NAV_AGENTS_MARCH_INL_H_
#else
#define FLOWNAV_NAV_AGENTS_MARCH_INL_H_
#endif

#include <hwy/cache_control.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>

#include "nav/agents/lanes-inl.h"
#include "nav/agents/tick_kernel.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE::tick {

// What steering reads of a Body.
struct Bodies {
  Vecs position;
  Vecs velocity;
  Vecs want;
  Ints rank_high;
  Ints rank_low;  // With its top bit flipped, so that it orders as a signed number.
  Floats radius;
  Floats speed;
  Ints order;
  Ints target;
};

template <class Indices>
HWY_INLINE Bodies FetchBodies(const Body* bodies, const Indices& places) {
  constexpr bool kLowFirst = std::endian::native == std::endian::little;
  const Words motion = Fetch(bodies, places, offsetof(Body, position));
  const Words intent = Fetch(bodies, places, offsetof(Body, want));
  const Words make = Fetch(bodies, places, offsetof(Body, radius));
  return {motion.front(),
          motion.back(),
          intent.front(),
          AsInts(kLowFirst ? intent.d : intent.c),
          hn::Xor(AsInts(kLowFirst ? intent.c : intent.d), AllInts(0x80000000)),
          make.a,
          make.b,
          AsInts(make.c),
          AsInts(make.d)};
}

// ShareOf, for two movers that follow nobody.
HWY_INLINE Floats SharesOf(Mask outranked, Floats own_radius, Floats radius) {
  const Floats share = hn::IfThenElse(outranked, All(ShareByRank(true)), All(ShareByRank(false)));
  const Mask equal = hn::Eq(own_radius, radius);
  if (hn::AllTrue(kFloats, equal)) return share;
  const Floats weighed = share * radius / (share * radius + (All(1) - share) * own_radius);
  return hn::IfThenElse(equal, share, hn::Min(hn::Max(weighed, All(kLeastShare)), All(kMostShare)));
}

// The neighbours of a vector of movers: Neighbourhood and Steering in one.
class Company {
 public:
  // Writes the reaches and shares of the pack's members from `member` on.
  HWY_INLINE Company(const Body* bodies, const Bodies& self, Pack& pack, uint32_t member, float dt)
      : depth_(pack.depth) {
    const Ints count = LoadInts(&pack.count[member]);
    const Ints mover = AllInts(static_cast<uint32_t>(Stance::kMoving));
    Ints strange = AllInts(0);
    Ints unlike = AllInts(0);
    for (uint32_t i = 0; i < depth_; ++i) {
      Pack::Row& row = pack.rows[i];
      const Bodies other = FetchBodies(bodies, &row.place[member]);
      const Mask used = IsBelow(AllInts(i), count);
      const Mask outranked = hn::Or(
          IsBelow(other.rank_high, self.rank_high),
          hn::And(IsSame(other.rank_high, self.rank_high), IsBelow(other.rank_low, self.rank_low)));
      const Floats reach = hn::IfThenElseZero(used, self.radius + other.radius);
      hn::Store(reach, kFloats, &row.reach[member]);
      hn::Store(hn::IfThenElseZero(used, SharesOf(outranked, self.radius, other.radius)), kFloats,
                &row.share[member]);
      strange = hn::Or(strange, hn::Xor(hn::ShiftRight<kStanceShift - 32>(other.rank_high), mover));
      strange = hn::Or(strange, hn::Xor(other.target, AllInts(kNoSlot)));
      unlike = hn::Or(unlike, hn::Xor(other.order, self.order));
      unlike = hn::Or(unlike, AsInts(hn::Or(hn::Xor(other.radius, self.radius),
                                            hn::Xor(other.speed, self.speed))));

      const Vecs offset = Sub(other.position, self.position);
      const Floats distance = Length(offset);
      const Vecs toward = Scaled(offset, All(1) / (distance + All(1e-20f)));
      const Floats gap = distance - reach + Dot(other.velocity, toward) * All(dt);
      // By vectors: g++ would copy whole structs through the stack, with loads wider than those.
      new (&others_[i])
          Other{{offset.x, offset.y}, {other.want.x, other.want.y}, other.speed, reach,
                {toward.x, toward.y}, WhereLess(All(0), gap, gap),  outranked};
    }
    movers_ = IsSame(strange, AllInts(0));
    mates_ = IsSame(unlike, AllInts(0));
  }

  // Where all are movers that follow nobody. Nothing else here is right in other lanes.
  HWY_INLINE Mask movers() const { return movers_; }

  HWY_INLINE Vecs Sidestep(const Vecs& want, Floats speed) const {
    if (hn::AllTrue(kFloats, mates_)) return want;
    const Floats zero = All(0);
    ContactSum dodges;
    for (uint32_t i = 0; i < depth_; ++i) {
      const Other& other = others_[i];
      Floats against = other.want.x * hn::Neg(want.x) - other.want.y * want.y;
      const Mask slower = hn::Lt(other.speed, All(kSlower) * speed);
      if (!hn::AllFalse(kFloats, slower)) {
        against = hn::IfThenElse(slower, hn::Max(against, All(1) - other.speed / speed), against);
      }
      const Floats ahead = Dot(other.offset, want);
      const Floats beside = other.offset.y * want.x - other.offset.x * want.y;
      Floats urge =
          WhereLess(zero, against, against - against * ahead / (other.reach * All(kLook)));
      urge = WhereLess(beside * beside, other.reach * other.reach, WhereLess(zero, ahead, urge));
      dodges[i] = dodges[i] + urge - WhereLess(zero, beside, urge + urge);
    }
    const Floats dodge = dodges.Total();
    const Floats tangent =
        hn::Min(hn::Max(All(kDodge) * dodge, All(-kSharpestDodge)), All(kSharpestDodge));
    const Vecs way = Add(want, Scaled({hn::Neg(want.y), want.x}, tangent));
    return Choose(hn::Or(mates_, hn::Eq(dodge, zero)), want, Unit(way));
  }

  HWY_INLINE Vecs Brake(const Vecs& wanted) const {
    Vecs move = wanted;
    for (uint32_t i = 0; i < depth_; ++i) {
      const Other& other = others_[i];
      const Floats excess = Positive(Dot(move, other.toward) - other.allowed);
      move = Choose(other.superior, Sub(move, Scaled(other.toward, excess)), move);
    }
    return move;
  }

 private:
  struct Other {
    Vecs offset;
    Vecs want;
    Floats speed;
    Floats reach;
    Vecs toward;
    Floats allowed;  // The longest move toward it.
    Mask superior;
  };

  // Not made until they are written. For NEON, g++ cannot compile their implicit constructor.
  union {
    Other others_[kMostNeighbours];
  };
  Mask movers_;
  Mask mates_;  // All are like the mover itself, and under its order.
  uint32_t depth_;
};

// The next vector's neighbours mostly lie just past the last of this one's, and are not read yet.
HWY_INLINE void ExpectNextNeighbours(const Stage& stage, const Pack& pack, uint32_t member) {
  if (pack.count[member] == 0) return;
  const Body* last = stage.bodies + pack.Get(member, pack.count[member] - 1).place;
  for (uint32_t i = 0; i < kLanes; ++i) hwy::Prefetch(last + kLanes + i);
}

// For the vector of bodies from `place` on. `plain` and the result are bits by lane.
HWY_INLINE uint32_t MarchLanes(const Stage& stage, uint32_t place, uint32_t plain, float dt) {
  Pack& pack = stage.packs[place / kPackSize];
  const uint32_t member = place % kPackSize;
  const Bodies self = FetchBodies(stage.bodies + place, InTurn{});
  ExpectNextNeighbours(stage, pack, member + kLanes - 1);
  const Company company(stage.bodies, self, pack, member, dt);
  const Mask marches = hn::And(MaskOf(plain), company.movers());

  const Floats top_speed = Fetch(stage.plans + place, InTurn{}, offsetof(Plan, base)).d;
  const Words leg = Fetch(stage.plans + place, InTurn{}, offsetof(Plan, room));
  const Floats room = leg.a;
  const Floats slack = leg.b;
  const Floats limit = room / All(dt);
  const Floats speed = hn::IfThenElse(hn::Lt(limit, top_speed), limit, top_speed);
  const Vecs drive = Scaled(company.Sidestep(self.want, self.speed), speed);
  const Vecs move = company.Brake(Scaled(drive, All(dt)));

  StorePoints(Choose(marches, Add(self.position, move), self.position), stage.at + place);
  const Vecs driven = Scaled(move, All(1 / dt));
  const Vecs heading = Unit(driven);
  hn::StoreInterleaved4(driven.x, driven.y, heading.x, heading.y, kFloats,
                        &stage.courses[place].drive.x);
  const Mask there = hn::Le(Length(Sub(Scaled(self.want, room), move)), slack);
  for (uint32_t bits = BitsOf(hn::And(marches, there)); bits != 0; bits &= bits - 1) {
    stage.plans[place + std::countr_zero(bits)].reached = true;
  }
  return BitsOf(marches);
}

// Without real vectors there is nothing to gain, so those targets leave everyone to Motion::Steer.
// Every test that compares instruction sets thus compares the two ways as well.
inline uint32_t March(const Stage& stage, uint32_t first, uint32_t members, float dt) {
  constexpr bool kHasVectors = HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128;
  uint32_t marched = 0;
  for (uint32_t member = 0; kHasVectors && member < kPackSize; member += kLanes) {
    const uint32_t plain = members >> member & kAllLanes;
    if (plain != 0) marched |= MarchLanes(stage, first + member, plain, dt) << member;
  }
  return marched;
}

}  // namespace flownav::internal::HWY_NAMESPACE::tick
HWY_AFTER_NAMESPACE();

#endif
