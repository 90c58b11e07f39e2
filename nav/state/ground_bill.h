// An upper estimate of the memory that a save's cells and footprints take once loaded.
//
// A few bytes can describe a wall over a whole map, on every profile, many times over. So that a
// small file cannot exhaust memory, the reader adds up this bill before it builds anything, and
// refuses a save that is too short for it. The writer adds up the same bill and pads the rare save
// that would be, so every world can still be saved and loaded.
#pragma once

#include <array>
#include <cstdint>

#include "flownav/geometry.h"
#include "flownav/limits.h"
#include "profiles/footprints/obstacle_set.h"

namespace flownav::internal {

class GroundBill {
 public:
  explicit GroundBill(const GridGeometry& grid);

  // This comes first, as whatever marks a profile also marks its views. They have been checked.
  void SetViews(const ProfileViews& views);
  void AddLayerChunks(uint8_t profile, uint8_t layer, uint64_t count);
  void AddObstacle(const PlacedObstacle& placed);
  void AddSensorCells(uint64_t chunks);
  void AddExploredChunks(uint64_t chunks);  // Of one team.

  // OK if a save of `save_bytes` may hold all that was added, and otherwise DataLoss.
  absl::Status CheckCoveredBy(uint64_t save_bytes) const;
  // The length to pad a save to. It leaves room for later releases to raise their estimates.
  uint64_t SafeSaveBytes() const;

 private:
  void AddCombinedChunks(uint8_t profile, bool solid, uint64_t count);

  uint64_t grid_chunks_;
  uint64_t grid_pages_;  // Squares of 8x8 chunks.
  uint64_t bytes_ = 0;
  std::array<uint64_t, kMaxProfiles> viewers_{};  // How many views show each profile.
  std::array<bool, kMaxProfiles> is_view_{};
  // For solid and for terrain footprints: the chunks of each profile that are paid for.
  std::array<std::array<uint64_t, kMaxProfiles>, 2> combined_{};
};

}  // namespace flownav::internal
