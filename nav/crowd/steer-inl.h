// An agent's own move for one stride, for a vector of agents of any kind. It is chosen from where
// the neighbours were when the round began. Included once for each instruction set.
#if defined(FLOWNAV_NAV_CROWD_STEER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_NAV_CROWD_STEER_INL_H_
#undef FLOWNAV_NAV_CROWD_STEER_INL_H_
#else
#define FLOWNAV_NAV_CROWD_STEER_INL_H_
#endif

#include <cstddef>
#include <cstdint>

#include "nav/crowd/company-inl.h"
#include "nav/crowd/drive-inl.h"
#include "nav/crowd/lanes-inl.h"
#include "nav/crowd/step.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE::lanes {

// For the vector of bodies from `place` on.
HWY_INLINE void SteerLanes(Step& step, uint32_t place) {
  Pack& pack = step.PackOf(place);
  const uint32_t member = place % kPackSize;
  const auto note = [&](uint8_t& all, Mask lanes) HWY_ATTR { all |= BitsOf(lanes) << member; };
  const Mask striding = MaskOf(pack.striding >> member & kAllLanes);

  const Bodies self = FetchBodies(step.bodies.data() + place, InTurn{});
  const Words intent = Fetch(&step.plans[place], InTurn{}, offsetof(Plan, want));
  const Words limits = Fetch(&step.plans[place], InTurn{}, offsetof(Plan, top_speed));
  const auto with = [&](uint32_t traits)
                        HWY_ATTR { return hn::And(striding, HasAny(AsInts(limits.d), traits)); };
  const Mask walled = with(Plan::kWalled);
  const Floats seconds = intent.d;
  const Floats top_speed = limits.a;
  const Company company(step.bodies.data(), place, self, pack, seconds);
  const Mask moving = self.Has(Stance::kMoving);
  const Mask resting = hn::AndNot(moving, striding);
  note(pack.walled, walled);
  note(pack.numbed, with(Plan::kNumbed));
  note(pack.holding, self.Has(Stance::kHolding));
  note(pack.resting, resting);
  note(pack.beside_rest, company.beside_rest());
  note(pack.hemmed, company.hemmed());

  // Which way, and how fast.
  Vecs way = company.Sidestep(self, intent.front());
  way = company.Flock(way, hn::AndNot(company.beside_rest(), with(Plan::kFlocks)), top_speed,
                      limits.b);
  Floats pace = intent.c;
  Mask brakes = striding;
  if (const Mask idle = hn::And(resting, self.Has(Stance::kIdle)); !hn::AllFalse(kFloats, idle)) {
    Mask watchful = MaskOf(0);
    const Vecs aside = company.MakeWay(with(Plan::kHerded), watchful);
    const Mask makes_way = hn::And(idle, HasDirection(aside));
    note(pack.watchful, hn::And(idle, watchful));
    way = Choose(makes_way, Unit(aside), way);
    pace = hn::IfThenElse(makes_way, Length(aside) * top_speed, pace);
    brakes = hn::AndNot(makes_way, brakes);
  }
  const Mask urged =
      hn::And(striding, hn::Or(company.urged(), hn::AndNot(self.IsPlain(), self.Claims())));
  note(pack.urged, urged);
  Mask adjusts = moving;
  if (!hn::AllFalse(kFloats, urged)) {
    const Vecs back = ChangeLanes(BitsOf(urged), {All(0), All(0)},
                                  [&](uint32_t lane, Vec2) { return GiveWay(step, place + lane); });
    const Mask backs = HasDirection(back);
    way = Choose(backs, back, way);
    pace = hn::IfThenElse(backs, top_speed, pace);
    brakes = hn::Or(brakes, backs);
    adjusts = hn::AndNot(backs, adjusts);
  }
  const Mask hindered =
      hn::Or(company.hemmed(), with(Plan::kWalled | Plan::kDetouring | Plan::kWaits));
  way = ChangeLanes(BitsOf(hn::And(adjusts, hindered)), way,
                    [&](uint32_t lane, Vec2 own) { return AdjustWay(step, place + lane, own); });

  // What its limits, its neighbours and the walls leave of that.
  Courses course{Scaled(way, pace), {All(0), All(0)}};
  const Mask limited = with(Plan::kLimited);
  const bool any_limited = !hn::AllFalse(kFloats, limited);
  Mask turns = MaskOf(0);
  if (any_limited) {
    const Words was = Fetch(&step.vehicles[place], InTurn{}, offsetof(Vehicle, was));
    const Words own = Fetch(&step.vehicles[place], InTurn{}, offsetof(Vehicle, runway));
    const Vehicles vehicles{seconds, top_speed, limits.b, own.a, own.b, own.c};
    const Courses driven = Drive(vehicles, {was.front(), was.back()}, way, pace);
    turns = hn::And(limited, vehicles.turns());
    course = {Choose(limited, driven.drive, course.drive),
              Choose(turns, driven.heading, course.heading)};
  }
  const Vecs unbraked = Scaled(course.drive, seconds);
  Vecs move = company.Brake(unbraked, brakes, self.radius);
  note(pack.crowded, hn::AndNot(hn::AndNot(HasDirection(Sub(move, unbraked)), limited),
                                IsBelow(AllInts(0), LoadInts(&pack.count[member]))));
  move = ChangeLanes(BitsOf(walled), move, [&](uint32_t lane, Vec2 own) {
    return WalkOnGround(step, place + lane, own);
  });
  move = Choose(striding, move, {All(0), All(0)});

  const Vecs made = Scaled(move, All(1) / hn::Max(seconds, All(1e-20f)));
  const Vecs drive =
      any_limited ? Choose(limited, DriveAfterTouch(course, made, turns), made) : made;
  const Vecs heading =
      Choose(hn::AndNot(turns, hn::And(moving, HasDirection(made))), Unit(made), course.heading);
  const Floats most = hn::Min(top_speed * seconds, All(kLongestMove));
  Store(Words{drive.x, drive.y, heading.x, heading.y}, &step.courses[place]);
  Store(Words{move.x, move.y, most, seconds}, &step.strides[place]);
  Store(MovedInstead(self.at, {All(0), All(0)}, move), &step.at[place]);
}

inline void SteerPack(Step& step, uint32_t first) {
  Pack& pack = step.PackOf(first);
  pack.walled = pack.numbed = pack.holding = pack.resting = pack.beside_rest = pack.hemmed =
      pack.crowded = pack.urged = pack.watchful = 0;
  for (uint32_t member = 0; member < kPackSize; member += kLanes) SteerLanes(step, first + member);
}

}  // namespace flownav::internal::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
