// The limits of vehicles: the velocity and heading that come nearest to what steering wants.
// Included once for each instruction set.
//
// A vehicle never orbits, because it slows until the end of its journey is outside its turning
// circle. It never pivots for ever, because what it wants does not change while it stands.
#if defined(FLOWNAV_NAV_CROWD_DRIVE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOWNAV_NAV_CROWD_DRIVE_INL_H_
#undef FLOWNAV_NAV_CROWD_DRIVE_INL_H_
#else
#define FLOWNAV_NAV_CROWD_DRIVE_INL_H_
#endif

#include "nav/crowd/lanes-inl.h"
#include "nav/routes/driving.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE::lanes {

// The members of a Plan and a Vehicle. A limit is 0 for none.
struct Vehicles {
  Floats seconds;
  Floats top_speed;
  Floats room;
  Floats runway;
  Floats acceleration;
  Floats turn_rate;

  HWY_INLINE Mask accelerates() const { return hn::Gt(acceleration, All(0)); }
  HWY_INLINE Mask turns() const { return hn::Gt(turn_rate, All(0)); }
};

struct Courses {
  Vecs drive;
  Vecs heading;
};

// The speed from which whole strides of braking come to rest within the runway.
HWY_INLINE Floats StoppingSpeed(const Vehicles& vehicles) {
  const Floats braking = All(kBraking) * vehicles.acceleration;
  const Floats twice = All(2) * braking * vehicles.runway;
  const Floats half_step = All(0.5f) * braking * vehicles.seconds;
  return twice / (hn::Sqrt(twice + half_step * half_step) + half_step + All(1e-20f));
}

// Turns `heading` toward `way` by at most `angle`. The series for the tangent of half the angle
// is cut short, so the turn errs on the side of the limit.
HWY_INLINE Vecs TurnToward(const Vecs& heading, const Vecs& way, Floats angle) {
  const Floats capped = hn::Min(angle, All(16));
  const Floats square = capped * capped;
  const Floats half = capped * (All(0.5f) + square * (All(1.f / 24) + square * All(1.f / 240)));
  const Floats along = Dot(heading, way);
  const Floats across = Cross(heading, way);
  const Mask within =
      hn::And(hn::Le(hn::Abs(across), half * (All(1) + along)), hn::Gt(along, All(-0.999f)));
  const Floats sine = hn::IfThenElse(hn::Lt(across, All(0)), hn::Neg(half + half), half + half);
  const Vecs turned =
      Unit(Add(Scaled(heading, All(1) - half * half), Scaled(Right(heading), sine)));
  return Choose(hn::Or(within, hn::Ge(angle, All(kPi))), way, turned);
}

// The speed at which a vehicle that is going along `facing` can come round to `way`, both of unit
// length, and neither swing wide nor miss the end of its journey.
HWY_INLINE Floats CorneringSpeed(const Vehicles& vehicles, const Vecs& facing, const Vecs& way) {
  const Floats along = Dot(facing, way);
  const Floats off = hn::Max(All(1) - along, All(1e-12f));
  // An arc that swings kSwing wide has that over `off` for its radius. But it would be chosen anew
  // in each stride, and the swings would add up without bound. With this power they do not.
  const Floats radius =
      hn::Min(All(kSwing) / hn::Sqrt(off * hn::Sqrt(off)),
              vehicles.room / hn::Max(All(3) * hn::Abs(Cross(facing, way)), All(1e-6f)));
  return hn::IfThenElse(vehicles.turns(), WhereLess(All(0), along, vehicles.turn_rate * radius),
                        hn::Sqrt(vehicles.acceleration * radius));
}

// `way` is a unit vector, or zero to stop.
HWY_INLINE Courses Drive(const Vehicles& vehicles, const Courses& was, const Vecs& way,
                         Floats pace) {
  const Mask turns = vehicles.turns();
  const Vecs heading =
      Choose(hn::And(turns, HasDirection(way)),
             TurnToward(was.heading, way, vehicles.turn_rate * vehicles.seconds), was.heading);
  const Floats old_speed = Length(was.drive);
  const Vecs facing = Choose(turns, heading, Scaled(was.drive, All(1) / (old_speed + All(1e-20f))));
  Floats speed = hn::Min(pace, CorneringSpeed(vehicles, facing, way));
  speed = hn::IfThenElse(vehicles.accelerates(), hn::Min(speed, StoppingSpeed(vehicles)), speed);

  const Floats most =
      hn::IfThenElse(vehicles.accelerates(), vehicles.acceleration * vehicles.seconds, All(1e18f));
  Vecs drive = Scaled(heading, hn::Min(hn::Min(hn::Max(speed, old_speed - most), old_speed + most),
                                       vehicles.top_speed));
  if (!hn::AllFalse(kFloats, hn::AndNot(turns, vehicles.accelerates()))) {
    // With no turn rate it may speed up in any direction, whichever way it faces.
    const Vecs wanted = Scaled(way, speed);
    const Vecs change = Sub(wanted, was.drive);
    const Vecs free = Choose(hn::Gt(Dot(change, change), most * most),
                             Add(was.drive, Scaled(change, most / Length(change))), wanted);
    drive = Choose(turns, drive, Limit(free, vehicles.top_speed));
  }
  return {drive, heading};
}

// The drive of a vehicle that has `made` another velocity than it drove at, for a wall or a
// neighbour. It gains no speed from that.
HWY_INLINE Vecs DriveAfterTouch(const Courses& course, const Vecs& made, Mask turns) {
  const Floats speed = Length(course.drive);
  return Choose(turns, Scaled(course.heading, hn::Min(speed, Length(made))), Limit(made, speed));
}

}  // namespace flownav::internal::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
