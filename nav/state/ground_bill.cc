#include "nav/state/ground_bill.h"

#include <algorithm>
#include <bitset>

#include "absl/strings/str_format.h"

namespace flownav::internal {
namespace {

// These are part of the format, so they are not taken from sizeof, which differs between machines.
constexpr uint64_t kFreeGroundBytes = uint64_t{256} << 20;
constexpr uint64_t kGroundBytesPerSaveByte = 1024;

constexpr uint64_t kChunkSlotBytes = 128;
constexpr uint64_t kFootprintLinkBytes = 32;
constexpr uint64_t kSolidChunkBytes = kChunkSlotBytes + 448;
constexpr uint64_t kTerrainChunkBytes = kSolidChunkBytes + 4160;
constexpr uint64_t kShapeSpanBytes = 24;
constexpr uint64_t kExploredPageBytes = 8256;
constexpr uint64_t kSparseTableBytes = 65536;  // The list of its pages, on the largest grid.

uint64_t SaveBytesFor(uint64_t ground_bytes) {
  return (std::max(ground_bytes, kFreeGroundBytes) - kFreeGroundBytes) / kGroundBytesPerSaveByte;
}

}  // namespace

GroundBill::GroundBill(const GridGeometry& grid)
    : grid_chunks_(CountChunks(grid.bounds())),
      grid_pages_(CountChunks({0, 0, (grid.columns + 7) / 8, (grid.rows + 7) / 8})) {}

void GroundBill::SetViews(const ProfileViews& views) {
  for (const auto& [profile, view] : views) {
    is_view_[profile] = true;
    for (auto next = views.find(profile); next != views.end();
         next = views.find(next->second.base)) {
      ++viewers_[next->second.base];
    }
  }
}

void GroundBill::AddLayerChunks(uint8_t profile, uint8_t layer, uint64_t count) {
  bytes_ += count * kChunkSlotBytes * (1 + viewers_[profile]);
  // A lone manual layer is its own combination. Any other may lie over something.
  if (layer != kManualLayer || is_view_[profile]) AddCombinedChunks(profile, false, count);
}

// Whatever overlaps shares its combined chunks, so a grid is paid for at most once.
void GroundBill::AddCombinedChunks(uint8_t profile, bool solid, uint64_t count) {
  uint64_t& paid = combined_[solid ? 0 : 1][profile];
  const uint64_t unpaid = std::min(count, grid_chunks_ - paid);
  paid += unpaid;
  bytes_ += unpaid * (solid ? kSolidChunkBytes : kTerrainChunkBytes) * (1 + viewers_[profile]);
}

void GroundBill::AddSensorCells(uint64_t chunks) {
  if (chunks > 0) bytes_ += kSparseTableBytes;
}

void GroundBill::AddExploredChunks(uint64_t chunks) {
  bytes_ += kSparseTableBytes + std::min(chunks, grid_pages_) * kExploredPageBytes;
}

void GroundBill::AddObstacle(const PlacedObstacle& placed) {
  bytes_ += placed.footprint.cells.stored_spans() * kShapeSpanBytes;
  const uint64_t chunks = CountChunks(placed.footprint.cells.bounds());
  std::bitset<kMaxProfiles> seen;
  const auto mark = [&](uint8_t profile) {
    if (seen[profile]) return;
    seen.set(profile);
    bytes_ += chunks * kFootprintLinkBytes;
    AddCombinedChunks(profile, placed.footprint.solid(), chunks);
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
