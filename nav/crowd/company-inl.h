// The neighbours of a vector of agents, and what each agent does about them: it steps aside, makes
// way and brakes. Included once for each instruction set.
#if defined(FLOWNAV_NAV_CROWD_COMPANY_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_NAV_CROWD_COMPANY_INL_H_
#undef FLOWNAV_NAV_CROWD_COMPANY_INL_H_
#else
#define FLOWNAV_NAV_CROWD_COMPANY_INL_H_
#endif

#include <cstdint>
#include <new>

#include "nav/crowd/lanes-inl.h"
#include "nav/crowd/yielding-inl.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE::lanes {

class Company {
 public:
  // For the bodies from `place` on, which are `self`. Writes their reaches and shares in `pack`.
  HWY_INLINE Company(const Body* bodies, uint32_t place, const Bodies& self, Pack& pack,
                     Floats seconds)
      : along_{All(0), All(0)},
        apart_{All(0), All(0)},
        beside_rest_(MaskOf(0)),
        hemmed_(MaskOf(0)),
        urged_(MaskOf(0)),
        unlike_(MaskOf(0)),
        depth_(pack.depth) {
    const uint32_t member = place % kPackSize;
    const Ints count = LoadInts(&pack.count[member]);
    const Mask self_moving = self.Has(Stance::kMoving);
    const Floats press = All(1 - kPress);
    const Mask self_plain = self.IsPlain();
    for (uint32_t i = 0; i < depth_; ++i) {
      Pack::Row& row = pack.rows[i];
      const Bodies other = FetchBodies(bodies, &row.place[member]);
      const Mask used = IsBelow(AllInts(i), count);
      const Mask outranked = Outranks(other, self);
      Floats share = hn::IfThenElse(outranked, All(kYield), All(1 - kYield));
      // Enemies block each other, so neither presses.
      const Mask enemy = AreEnemies(self, other);
      share = hn::IfThenElse(enemy, All(0.5f), share);
      Mask superior = hn::Or(outranked, enemy);
      Mask hinders = MaskOf(0);
      Mask dodged = used;
      // A claim from its own file means nothing to it.
      Mask strange = HasAny(hn::Xor(self.party, other.party), kNoParty | Body::kFile);
      if (hn::AllFalse(kFloats, hn::AndNot(hn::And(self_plain, other.IsPlain()), used))) {
        share = WeighShare(share, self.mass, other.mass);
      } else {
        const Ties own_ties = FetchTies(bodies + place, InTurn{});
        const Ties ties = FetchTies(bodies, &row.place[member]);
        const Mask moving = other.Has(Stance::kMoving);
        const Mask own_firm = StandsFirm(self, own_ties, other, ties);
        const Mask firm = hn::And(used, StandsFirm(other, ties, self, own_ties));
        const Mask even =
            hn::Or(hn::And(own_firm, firm), hn::AndNot(moving, AreLevel(self, other)));
        share = WeighShare(hn::IfThenElse(even, All(0.5f), share), self.mass, other.mass);
        share = hn::IfThenElse(hn::Xor(own_firm, firm), hn::IfThenElseZero(firm, All(1)), share);
        const Mask is_target = IsSame(own_ties.target, other.slot());
        const Mask backs = HasAny(ties.traits, Body::kBacks);
        superior = hn::Or(hn::And(superior, moving), hn::And(firm, backs));
        hinders = hn::AndNot(hn::Or(hn::Or(own_firm, is_target), backs), firm);
        strange = hn::Or(strange, hn::Not(hn::And(self_plain, other.IsPlain())));
        dodged = hn::AndNot(hn::Or(is_target, hn::AndNot(moving, firm)), used);
        beside_rest_ = hn::Or(beside_rest_, hn::AndNot(moving, used));
        hemmed_ = hn::Or(hemmed_, hinders);
      }
      urged_ = hn::Or(urged_, hn::AndNot(enemy, hn::And(hn::And(used, strange), other.Claims())));
      const Floats reach = hn::IfThenElseZero(used, self.radius + other.radius);
      share = hn::IfThenElseZero(used, share);
      hn::Store(reach, kFloats, &row.reach[member]);
      hn::Store(share, kFloats, &row.share[member]);

      // Mates are going to the same place, so they dodge each other only to overtake.
      const Mask mate = AreMates(self, other);
      const Mask slower = hn::Lt(other.speed, All(kSlower) * self.speed);
      dodged = hn::AndNot(hn::AndNot(slower, mate), dodged);
      unlike_ = hn::Or(unlike_, dodged);

      const Vecs offset = OffsetBetween(self.at, other.at);
      const Floats distance = Length(offset);
      const Vecs toward = Scaled(offset, All(1) / (distance + All(1e-20f)));
      const Floats heavier = WeighShare(All(0.5f), self.mass, other.mass);
      const Mask flocks = hn::And(hn::And(mate, used), other.Has(Stance::kMoving));
      along_ = Choose(flocks, Add(along_, other.velocity), along_);
      apart_ = Choose(
          flocks,
          Sub(apart_,
              Scaled(toward, heavier * (All(1) - distance / (reach * All(kLook) + All(1e-20f))))),
          apart_);
      const Mask presses = hn::AndNot(hn::Or(superior, hinders), self_moving);
      const Floats gap = distance - hn::IfThenElse(presses, reach * press, reach) +
                         Dot(other.velocity, toward) * seconds;
      // By vectors: g++ would copy whole structs through the stack, with loads wider than those.
      new (&others_[i]) Other{{offset.x, offset.y},
                              {other.want.x, other.want.y},
                              other.speed,
                              reach,
                              {toward.x, toward.y},
                              WhereLess(All(0), gap, gap),
                              hinders,
                              dodged,
                              mate,
                              hn::Gt(share, All(0))};
    }
  }

  HWY_INLINE Mask beside_rest() const { return beside_rest_; }
  HWY_INLINE Mask hemmed() const { return hemmed_; }
  HWY_INLINE Mask urged() const { return urged_; }

  // A mover's way past those who are slower or come against it: to the side that they are not on,
  // and dead ahead to the right. Always keeping right makes two streams cross each other to get
  // there. `wanted` is given back where there is nobody to dodge.
  HWY_INLINE Vecs Sidestep(const Bodies& self, const Vecs& wanted) const {
    if (hn::AllFalse(kFloats, unlike_)) return wanted;
    const Floats zero = All(0);
    const Vecs own_velocity = Scaled(self.want, self.speed);
    Floats dodge = zero;
    for (uint32_t i = 0; i < depth_; ++i) {
      const Other& other = others_[i];
      Floats against = hn::Neg(Dot(other.want, self.want));
      const Mask slower = hn::Lt(other.speed, All(kSlower) * self.speed);
      if (!hn::AllFalse(kFloats, slower)) {
        against =
            hn::IfThenElse(slower, hn::Max(against, All(1) - other.speed / self.speed), against);
      }
      against =
          hn::IfThenElse(HasDirection(other.want), against, hn::Max(against, All(kDodgeRest)));
      const Floats ahead = Dot(other.offset, self.want);
      const Floats beside = Cross(self.want, other.offset);
      const Mask in_path = hn::And(hn::Gt(ahead, zero), hn::Lt(hn::Abs(beside), other.reach));
      const Floats urge =
          hn::IfThenElseZero(hn::And(hn::And(other.dodged, in_path), hn::Gt(against, zero)),
                             against - against * ahead / (other.reach * All(kLook)));
      // Both of a pair work out the very same number, so they never step to the same side.
      const Floats passing =
          Cross(Sub(own_velocity, Scaled(other.want, other.speed)), other.offset);
      dodge = dodge + hn::IfThenElse(hn::Gt(passing, zero), hn::Neg(urge), urge);
    }
    const Floats tangent =
        hn::Min(hn::Max(All(kDodge) * dodge, All(-kSharpestDodge)), All(kSharpestDodge));
    return Choose(hn::Eq(dodge, zero), wanted, Unit(Add(wanted, Scaled(Right(wanted), tangent))));
  }

  // Turns `way` toward the way that its mates are going, and away from them across it. Each on its
  // own shortest route, they would all press into one file. That ends as its `room` does.
  HWY_INLINE Vecs Flock(const Vecs& way, Mask flocks, Floats top_speed, Floats room) const {
    const Floats pull = All(kAlign) / hn::Max(Length(along_), top_speed + All(1e-20f));
    const Vecs turn =
        Add(Scaled(along_, pull), Scaled(Right(way), All(kSpread) * Cross(way, apart_)));
    const Floats fade = hn::Min(All(1), room * All(1 / kFlockingRoom));
    return Choose(hn::And(hn::And(flocks, HasDirection(way)), HasDirection(turn)),
                  Unit(Add(way, Scaled(turn, fade))), way);
  }

  // For an agent at rest: the way to step so as to let others by, as a share of its top speed. It
  // becomes `watchful` if anyone whom it would give way to is on the move.
  HWY_INLINE Vecs MakeWay(Mask herded, Mask& watchful) const {
    Vecs aside{All(0), All(0)};
    for (uint32_t i = 0; i < depth_; ++i) {
      const Other& other = others_[i];
      const Mask comes = hn::And(other.pushes, HasDirection(other.want));
      watchful = hn::Or(watchful, comes);
      const Floats beside = Cross(other.offset, other.want);
      const Mask in_path = hn::And(hn::Lt(Dot(other.offset, other.want), All(0)),
                                   hn::Lt(hn::Abs(beside), other.reach));
      const Floats sideways = hn::IfThenElse(hn::Gt(beside, All(0)), All(kAside), All(-kAside));
      const Vecs step = Choose(other.mate, other.want, Scaled(Right(other.want), sideways));
      const Mask heeds = hn::AndNot(hn::AndNot(herded, other.mate), hn::And(comes, in_path));
      aside = Choose(heeds, Add(aside, step), aside);
    }
    return Limit(aside, hn::IfThenElse(herded, All(1), All(kAside)));
  }

  // Takes out of a move what would run into someone. A mover never walks into a mover of higher
  // rank, which is what keeps pressure out of a queue. It presses a little into those who should
  // give way to it, and contact then pushes them aside.
  HWY_INLINE Vecs Brake(const Vecs& wanted, Mask brakes, Floats radius) const {
    Vecs move = wanted;
    for (uint32_t i = 0; i < depth_; ++i) {
      const Other& other = others_[i];
      const Floats excess = Dot(move, other.toward) - other.allowed;
      move = Choose(hn::And(brakes, hn::Gt(excess, All(0))),
                    Sub(move, Scaled(other.toward, excess)), move);
    }
    // Sliding off one can lead into another. Between two who stand firm, that must not add up.
    for (uint32_t i = 0; i < depth_ && !hn::AllFalse(kFloats, hemmed_); ++i) {
      const Other& other = others_[i];
      const Floats into = Dot(move, other.toward);
      const Floats allowed = other.allowed + All(kRest) * radius;
      move =
          Choose(hn::And(other.hinders, hn::Gt(into, allowed)), Scaled(move, allowed / into), move);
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
    Mask hinders;    // It stands firm, and is not the agent's target.
    Mask dodged;
    Mask mate;
    Mask pushes;  // The agent takes some of an overlap with it.
  };

  // Not made until they are written. For NEON, g++ cannot compile their implicit constructor.
  union {
    Other others_[kMostNeighbours];
  };
  Vecs along_;  // The sum of the velocities of its moving mates,
  Vecs apart_;  // and of the ways from them, the more the nearer and heavier they are.
  Mask beside_rest_;
  Mask hemmed_;
  Mask urged_;
  Mask unlike_;  // There is someone to dodge.
  uint32_t depth_;
};

}  // namespace flownav::internal::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
