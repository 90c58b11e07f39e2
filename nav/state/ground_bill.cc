#include "nav/state/ground_bill.h"

#include <algorithm>
#include <bitset>
#include <variant>

#include "absl/strings/str_format.h"

namespace flownav::internal {
namespace {

// These are part of the format, so they are not taken from sizeof, which differs between machines.
constexpr uint64_t kFreeGroundBytes = uint64_t{256} << 20;
constexpr uint64_t kGroundBytesPerSaveByte = 1024;

constexpr uint64_t kChunkSlotBytes = 128;
constexpr uint64_t kFootprintLinkBytes = 32;
constexpr uint64_t kSolidChunkBytes = kChunkSlotBytes + 320;
constexpr uint64_t kTerrainChunkBytes = kSolidChunkBytes + 4160;
constexpr uint64_t kShapeRowBytes = 24;

uint64_t CountChunksOf(CellRect cells) {
  const CellRect chunks = ChunksOf(cells);
  return static_cast<uint64_t>(chunks.columns) * chunks.rows;
}

uint64_t SaveBytesFor(uint64_t ground_bytes) {
  return (std::max(ground_bytes, kFreeGroundBytes) - kFreeGroundBytes) / kGroundBytesPerSaveByte;
}

}  // namespace

GroundBill::GroundBill(const GridGeometry& grid) : grid_chunks_(CountChunksOf(grid.bounds())) {}

void GroundBill::AddManualChunks(uint64_t count) { bytes_ += count * kChunkSlotBytes; }

void GroundBill::AddObstacle(const PlacedObstacle& placed) {
  const CellRect bounds = placed.footprint.cells.bounds();
  if (!std::holds_alternative<Rectangle>(placed.obstacle.shape)) {
    bytes_ += bounds.rows * kShapeRowBytes;
  }
  const bool solid = placed.footprint.solid();
  const uint64_t chunks = CountChunksOf(bounds);
  std::bitset<kMaxProfiles> seen;
  const auto mark = [&](uint8_t profile) {
    if (seen[profile]) return;
    seen.set(profile);
    // Footprints that overlap share their combined chunks, so a grid is paid for at most once.
    uint64_t& paid = combined_[solid ? 0 : 1][profile];
    const uint64_t unpaid = std::min(chunks, grid_chunks_ - paid);
    paid += unpaid;
    bytes_ +=
        chunks * kFootprintLinkBytes + unpaid * (solid ? kSolidChunkBytes : kTerrainChunkBytes);
  };
  if (placed.obstacle.profiles.empty()) mark(0);
  for (const uint8_t profile : placed.obstacle.profiles) mark(profile);
}

absl::Status GroundBill::CheckCoveredBy(uint64_t save_bytes) const {
  if (save_bytes >= SaveBytesFor(bytes_)) return absl::OkStatus();
  return absl::DataLossError(absl::StrFormat(
      "it describes over %d MiB of ground, which is too much for a save of %d bytes", bytes_ >> 20,
      save_bytes));
}

uint64_t GroundBill::SafeSaveBytes() const { return SaveBytesFor(2 * bytes_); }

}  // namespace flownav::internal
