// What the two kinds of order that have an agent for their target share.
//
// Chasers go straight while a near target is in clear view. Otherwise they share a field to where
// it was last seen, which is renewed less often the farther off they are.
#pragma once

#include <optional>

#include "nav/orders/kind.h"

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

  // Whether it has come to the end of its field, and the target is no longer there.
  static bool HasMissed(Member member, const Aim& aim, const Signs& signs);
};

// The straight way to the member's `target`, if that is open and over no ground much dearer than
// that at its ends.
std::optional<Way> WayInView(Member member, uint32_t target);

// Takes the target's present position for the goal of the squad's fields.
void LookAgain(Tick& tick, uint32_t squad);
// Does so for each squad whose target has strayed too far.
void KeepUpWithTargets(Tick& tick);

}  // namespace flownav::internal
