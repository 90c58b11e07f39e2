// Fog of war: the cells that each team sees now, and those that it has ever seen.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/geometry.h"
#include "flownav/ids.h"

namespace flownav {
namespace internal {
class Fog;
}

enum class Visibility : uint8_t {
  kUnseen = 0,
  kExplored = 1,  // It is not visible now, but was during some Step.
  kVisible = 2,
};

// What sees and is no agent, such as a tower or a scan.
struct Viewer {
  Vec2 position = {};     // On the grid.
  float sight_range = 0;  // As an agent's.
  uint8_t team = 0;
  uint8_t profile = 0;      // Whose opaque cells hide things from it.
  bool over_walls = false;  // Nothing hides anything from it.
  uint64_t user = 0;        // The game's own value, such as its entity.

  friend bool operator==(const Viewer&, const Viewer&) = default;
};

// A team sees through its viewers, and its active agents that have a `sight_range`. Each sees from
// the centre of its cell, and sees the cells whose centres are in range and have a clear sight Ray.
// A cell that is opaque, or under an obstacle that blocks sight, is seen if it is in range and any
// of the eight round it is seen that way; and then so is all of that obstacle that is in range. A
// viewer's own cell, and obstacles on it, hide nothing.
//
// Calls return InvalidArgument for a number that is not finite or is out of range, OutOfRange for a
// viewer or a rectangle off the grid, and NotFound for a stale id.
class Vision {
 public:
  explicit Vision(internal::Fog& fog) : fog_(fog) {}
  Vision(const Vision&) = delete;
  Vision& operator=(const Vision&) = delete;

  // Returns ResourceExhausted past kMaxViewers.
  absl::StatusOr<ViewerId> AddViewer(const Viewer& viewer);
  absl::Status UpdateViewer(ViewerId id, const Viewer& viewer);
  absl::Status RemoveViewer(ViewerId id);
  absl::StatusOr<Viewer> GetViewer(ViewerId id) const;
  std::vector<ViewerId> ListViewers() const;
  // The same, in place of the contents of `ids`. Reuse it, and this allocates nothing.
  void ListViewers(std::vector<ViewerId>& ids) const;

  // These two show every move and edit at once, and change no state.
  // Of the cell that holds `point`. A point that is not on the grid is unseen.
  Visibility At(uint8_t team, Vec2 point);
  // A byte for each cell of `rect`, row by row, as for a texture: the value of its Visibility.
  absl::Status Read(uint8_t team, CellRect rect, absl::Span<uint8_t> texels);

  // Reveals a part of the map, or makes a team forget it.
  absl::Status SetExplored(uint8_t team, CellRect rect, bool explored);

 private:
  internal::Fog& fog_;
};

}  // namespace flownav
