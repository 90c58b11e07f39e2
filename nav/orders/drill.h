// What a formation does as a whole: it forms, moves on, narrows, widens and deploys.
#pragma once

#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "nav/orders/formation_layout.h"
#include "nav/orders/formation_line.h"
#include "nav/orders/kind.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {

// For one substep. Places are in cells from the grid's corner.
class Drill {
 public:
  // `slots` are the members who have a way, in rising order.
  Drill(Tick& tick, uint32_t squad, absl::Span<const uint32_t> slots)
      : tick_(tick), index_(squad), squad_(tick.squads.squad(squad)), slots_(slots) {}

  // Returns whether the squad is on the march in its ranks.
  bool MoveOn(float seconds);

  // Its depth when it is wide, as a share of its present depth.
  float Spread() const;

 private:
  Vec2 PlaceOf(uint32_t slot) const { return tick_.roster.footing(slot).at - Spot{}; }
  Ranks& ranks() const { return *squad_.ranks; }
  float FullWidth() const;
  float DepthOf(Vec2 FormationSlot::*layout) const;

  // Returns false if some must first set off again.
  bool Muster();
  // The widest member, and of those the nearest to `place`. The formation follows its route.
  std::optional<uint32_t> LeaderNear(Vec2 place) const;
  // Fills `route_` and `gates_`. Returns false if there is no route from `place`.
  bool LookAheadFrom(Vec2 place, float wide);
  bool IsNearGoal() const;

  bool Form();
  void Arrange(Vec2 heading);
  // Returns false if the line can go no farther for now.
  bool Extend();
  void NarrowTo(float width);
  void Widen();
  bool IsBesideGoal(uint32_t slot, Vec2 goal, Vec2 offset) const;
  void Deploy(Vec2 heading);

  Tick& tick_;
  const uint32_t index_;
  Squad& squad_;
  const absl::Span<const uint32_t> slots_;
  uint32_t leader_ = kNoSlot;
  absl::InlinedVector<Signpost, kFormationSight + 1> route_;
  absl::InlinedVector<Gateway, kFormationSight + 1> gates_;
  float cost_ = 0;      // Of the route from its first place.
  float cheapest_ = 1;  // The least cost of a cell of `route_`.
  bool ends_ = false;   // The leg does, with `route_`.
};

}  // namespace flownav::internal
