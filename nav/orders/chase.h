// What the two kinds of order that have an agent for their target share.
//
// While a near target is in clear view, chasers go straight for where they will meet it. Otherwise
// they share a field to where it was last seen, which is renewed less often the farther off they
// are.
#pragma once

#include <optional>

#include "nav/orders/kind.h"
#include "nav/orders/reach.h"

namespace flownav::internal {

class Chase : public Kind {
 public:
  Goal Destination(const Squad& squad) const final { return Goal::At(squad.last_seen); }
  bool IsLost(const Tick& tick, const Squad& squad) const final;
  bool Refines(Member /*member*/) const final { return true; }
  void Refine(Member member, Aim& aim) const final;
  bool KeepsWatch() const final { return true; }

 protected:
  ~Chase() = default;

  // Whether it follows a field, and the target is no longer where that leads.
  static bool HasStrayed(Member member);
  // And it has come to the end of that field.
  static bool HasMissed(Member member, const Aim& aim, const Signs& signs);
};

// In cells a second. It is zero for a target that is only being jostled, or is held up.
Vec2 VelocityOfTarget(Member member);

// The part of the target's `velocity`, across the unit vector `toward`, that the member copies.
Vec2 Lead(Member member, Vec2 velocity, Vec2 toward);

// Those who follow a friend keep out of its way. One that is just ahead of it lets it by, with the
// velocity that the second of these gives.
bool IsAheadOfFriend(Member member, Gap gap, Vec2 velocity);
Vec2 WayToFallIn(Gap gap, Vec2 velocity);

// The gap at which it runs with its target: far enough within range not to lose that at a bend.
float GapToHold(Member member);
// How much faster than the target it may go, and not overshoot that.
float ClosingSpeed(Member member, Gap gap);

// The straight way to the member's `target`, if that is open and over no ground much dearer than
// that at its ends. To one that `stands`, it must also be about as cheap as any way could be.
std::optional<Way> WayInView(Member member, uint32_t target, bool stands);

// Takes the target's present position for the goal of the squad's fields.
void LookAgain(Tick& tick, uint32_t squad);
// Does so for each squad whose target has strayed too far.
void KeepUpWithTargets(Tick& tick);

}  // namespace flownav::internal
