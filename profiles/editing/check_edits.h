// All that can be wrong with an edit, so that a list of them never fails half done.
#pragma once

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "flownav/edits.h"
#include "profiles/grid/profiles.h"

namespace flownav::internal {

absl::Status CheckEdits(const GridGeometry& grid, absl::Span<const Edit> edits);
// Returns InvalidArgument if checked edits of `grid` would pass kMaxMarkedChunks on its views.
absl::Status CheckEditsOnViews(const Profiles& profiles, const Grid& grid,
                               absl::Span<const Edit> edits);

}  // namespace flownav::internal
