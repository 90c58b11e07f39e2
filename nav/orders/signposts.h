// The way that a member's leg leads from other places than its own. It solves fields, so it belongs
// to the phase of the guides.
//
// Places are in the coordinates of Ground::ToNodes, for the member's size.
#pragma once

#include "absl/functional/function_ref.h"
#include "nav/orders/kind.h"

namespace flownav::internal {

class Signposts {
 public:
  // The member's guide is up to date. Its field, if it has one, is in use by the caller alone,
  // through FieldCache::With or WithEach.
  explicit Signposts(Member member) : member_(member) {}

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
  FieldReader ReaderUpTo(float cost) const;

  Member member_;
};

// Returns `use(const Signposts&)`, for a caller that does not have the member's field in use.
template <class Use>
auto WithSignposts(Member member, Use use) {
  const auto call = [&](auto&...) { return use(Signposts(member)); };
  const Route* route = member.guide().route.get();
  return route != nullptr ? member.tick.cache.With(route->cached(), call) : call();
}

}  // namespace flownav::internal
