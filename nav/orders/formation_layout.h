// The slots of a formation, and who takes which. Lengths are in cells. A slot's x is its depth
// behind the front, and its y is to the right of the middle.
#pragma once

#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "flownav/agents.h"

namespace flownav::internal {

struct Recruit {
  Vec2 at;  // Where it stands, in the terms of a slot. Only the differences count.
  float radius = 0;
};

// A slot for each. Those of about one size have ranks of their own, and among them no two would get
// nearer to their slots by changing places. So their ways there never meet.
std::vector<Vec2> LayOutSlots(absl::Span<const Recruit> recruits, FormationShape shape,
                              std::optional<float> spacing);

// The same order in a `width`, from edge to edge: each rank folds into as many as it needs. `wide`
// holds the slots.
std::vector<Vec2> NarrowSlots(absl::Span<const Recruit> wide, float width);

}  // namespace flownav::internal
