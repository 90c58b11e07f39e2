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

  void AddManualChunks(uint64_t count);
  void AddObstacle(const PlacedObstacle& placed);

  // OK if a save of `save_bytes` may hold all that was added, and otherwise DataLoss.
  absl::Status CheckCoveredBy(uint64_t save_bytes) const;
  // The length to pad a save to. It leaves room for later releases to raise their estimates.
  uint64_t SafeSaveBytes() const;

 private:
  uint64_t grid_chunks_;
  uint64_t bytes_ = 0;
  // For solid and for terrain footprints: the chunks of each profile that are paid for.
  std::array<std::array<uint64_t, kMaxProfiles>, 2> combined_{};
};

}  // namespace flownav::internal
