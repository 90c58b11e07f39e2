// The way that a member's leg leads from other places than its own. It solves fields, so it belongs
// to the phase of the guides, and is not safe on two threads.
//
// Places are in the coordinates of Ground::ToNodes, for the member's size.
#pragma once

#include "absl/functional/function_ref.h"
#include "nav/orders/kind.h"

namespace flownav::internal {

class Signposts {
 public:
  // The member's guide is up to date.
  Signposts(Tick& tick, uint32_t slot) : tick_(tick), member_{tick, slot} {}

  // As it would be without prices. It is zero in a wall, at the end of the leg, and well behind a
  // member whose way has `cost`.
  Vec2 PlainDirectionAt(Vec2 at, float cost) const;

  // Likewise the cost of the route from `node`, or infinity if that is above `most`.
  float PlainCostAt(Cell node, float most) const;

  // Follows the leg from `from` for up to `steps` nodes, and visits each. It keeps to the prices
  // that the member does.
  void Trace(Vec2 from, int steps, absl::FunctionRef<void(Signpost)> visit) const;

 private:
  bool IsStraight() const;
  Vec2 EndOfLine() const;
  float LegOf(float cost) const;
  float Margin() const;
  NodeAnswer PlainAnswerAt(Cell node, float cost) const;
  FieldReader ReaderUpTo(Field& field, float cost) const;

  Tick& tick_;
  Member member_;
};

}  // namespace flownav::internal
