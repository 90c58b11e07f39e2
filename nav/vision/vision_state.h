// All the simulation state of vision: what is hashed, saved and rolled back. What is visible now
// follows from the rest of the world.
#pragma once

#include <cstdint>
#include <map>

#include "absl/status/status.h"
#include "flownav/vision.h"
#include "profiles/grid/chunk.h"
#include "profiles/grid/slot_table.h"
#include "profiles/member_list.h"

namespace flownav::internal {

FLOWNAV_NAMED_MEMBERS(Viewer, position, sight_range, team, profile, over_walls, user)

absl::Status CheckViewer(const GridGeometry& grid, const Viewer& viewer);

using CellBits = CowTable<Chunk::Bits>;  // By MortonIndex.

struct VisionState {
  SlotTable<Viewer> viewers;
  std::map<uint8_t, CellBits> explored;  // By team. One with no bit set is the same as none.
};

}  // namespace flownav::internal
