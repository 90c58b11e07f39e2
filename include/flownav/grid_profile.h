// What the ground is like for one kind of mover: which cells are blocked and what the rest cost.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/edits.h"
#include "flownav/geometry.h"

namespace flownav {
namespace internal {
class Grid;
class ProfileLayers;
class Profiles;
}  // namespace internal

// The side of a chunk, in cells. Chunk (i, j) starts at cell (32 i, 32 j).
inline constexpr int kChunkSide = 32;

// Makes a profile show the cells of another, and follow its changes. The profile's own edits and
// obstacles apply on top.
struct ProfileView {
  uint8_t base = 0;      // It may be a view itself.
  uint32_t without = 0;  // The base's obstacles that are in any of these groups are left out.

  friend bool operator==(const ProfileView&, const ProfileView&) = default;
};

// A cell has independent layers: manual edits, made here, any streamed tiles, and the footprints of
// obstacles. It is blocked if any says so. Its cost is the highest contribution, or 1 when there is
// none. Each terrain footprint contributes, and so does a layer's cost other than 1.
//
// Every edit returns OutOfRange unless all its cells are on the grid. One that fails changes
// nothing.
class GridProfile {
 public:
  GridProfile(internal::Profiles& profiles, internal::Grid& grid)
      : profiles_(profiles), grid_(grid) {}
  GridProfile(const GridProfile&) = delete;
  GridProfile& operator=(const GridProfile&) = delete;

  absl::Status MarkBlocked(Cell cell);
  // Takes back a manual block. The cell stays blocked while an obstacle covers it.
  absl::Status Unblock(Cell cell);

  // Sets the manual cost of crossing `cell`: 1 is normal, 3 is three times as slow, 0.5 twice as
  // fast. Terrain footprints on the cell still count, and the highest cost wins. Routes use the
  // cost rounded to 1/408, and at least 1/408.
  //
  // Returns InvalidArgument for a cost outside (0, kMaxCost].
  absl::Status SetCost(Cell cell, float cost);

  // A blocked cell stops sight and bullets unless it is see-through, as water and pits are. The
  // mark stays while the cell is open. It also holds for the blocks of streamed tiles, of slopes
  // and of a profile that this one shows, but not for obstacles, which have their own flags.
  absl::Status SetSeeThrough(Cell cell, bool see_through);

  // The same for a rectangle, as one revision. Returns InvalidArgument for a negative size.
  absl::Status BlockRect(CellRect rect);
  absl::Status UnblockRect(CellRect rect);
  absl::Status SetCostRect(CellRect rect, float cost);
  absl::Status SetSeeThroughRect(CellRect rect, bool see_through);

  // Replaces the manual edits of `rect` with `costs`, row by row, as one revision. Infinity
  // blocks a cell and sets its cost to 1; any other value opens it and is taken as by SetCost.
  // No cell of `rect` stays see-through.
  absl::Status WriteCells(CellRect rect, absl::Span<const float> costs);

  // Makes `edits` in order, as one revision, or none of them if any is bad.
  absl::Status Apply(absl::Span<const Edit> edits);
  // The same, and returns the edits that undo them. Those cover only the cells that changed, so
  // other edits made in between are kept. Passing them to Transact returns the edits that redo.
  absl::StatusOr<std::vector<Edit>> Transact(absl::Span<const Edit> edits);

  // Clears all manual edits. Footprints, streamed tiles and slopes stay.
  void ResetMaps();

  // The combined result. A cell off the grid is blocked and costs 1.
  bool IsBlocked(Cell cell) const;
  float GetCost(Cell cell) const;
  // Whether the cell itself stops sight and bullets: a layer blocks it, it is not see-through, and
  // no deck covers it. Obstacles do not count, nor does a cell off the grid.
  bool IsOpaque(Cell cell) const;

  // Starts at 0, and rises when a cell's combined value changes, and only then.
  uint64_t revision() const;
  // The revision at which the chunk that holds `cell` last changed; 0 if never, or off the grid.
  uint64_t ChunkRevisionAt(Cell cell) const;

  const GridGeometry& grid() const;
  // The memory that holds the cells. It is counted on each call.
  size_t CountBytes() const;

 private:
  friend class internal::ProfileLayers;
  internal::Profiles& profiles_;
  internal::Grid& grid_;
};

}  // namespace flownav
