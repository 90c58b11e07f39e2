// The way on from a member's node, along the present leg of its march.
#pragma once

#include <optional>

#include "nav/orders/kind.h"

namespace flownav::internal {

// Sets the guide's way to the straight one, if that is sure to be the best and so needs no field.
bool FindWayInTheOpen(Member member, const March& march, Guide& guide);

// The way by the leg's field, which says `answer` of the member's node: kMoving or kArrived.
// Nothing if the reader would have to solve, and may not.
std::optional<Way> WayByField(Member member, const March& march, FieldReader reader,
                              const NodeAnswer& answer);

// The same by the prices of its march. `reader` and `answer` are those of the plain field, and the
// answer needs no heading.
std::optional<Way> WayByPrices(Member member, const March& march, FieldReader reader,
                               const NodeAnswer& answer);

// The nearest place to `end`, an offset from the member's node, that leaves room for the member.
Vec2 ClearEnd(Member member, Vec2 end, Cell end_node);

}  // namespace flownav::internal
