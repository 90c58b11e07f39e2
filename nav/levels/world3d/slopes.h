// What steep ground and ledges do to cells.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "flownav/edits.h"
#include "flownav/world3d/world3d.h"
#include "nav/levels/world3d/ground.h"

namespace flownav::world3d {

// For each walker, the edits that rewrite kSlopeLayer wherever ground in `areas` can affect it.
std::vector<std::vector<Edit>> SlopeEdits(const Ground& ground, absl::Span<const Bounds> areas,
                                          absl::Span<const Walker> walkers);
// The edits that clear it there.
std::vector<Edit> BlankEdits(const Ground& ground, absl::Span<const Bounds> areas);

}  // namespace flownav::world3d
