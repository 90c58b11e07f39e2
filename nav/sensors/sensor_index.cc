#include "nav/sensors/sensor_index.h"

#include <algorithm>
#include <utility>

#include "flownav/limits.h"

namespace flownav::internal {

void SensorIndex::NoteChange(uint32_t slot) {
  if (slot >= filings_.size()) {
    filings_.resize(slot + 1);
    gauges_.resize(slot + 1);
  }
  if (!std::exchange(filings_[slot].changed, true)) changed_.push_back(slot);
}

absl::Span<const uint32_t> SensorIndex::Touching(Box box) {
  if (!changed_.empty()) FileChanges();
  const Block& block = BlockRound(box);
  touching_.resize(std::max<size_t>(touching_.size(), block.end - block.begin));
  size_t count = 0;
  for (uint32_t i = block.begin; i < block.end; ++i) {
    // No branch could foresee which of them touch.
    const Box bounds = listed_[i].bounds;
    touching_[count] = listed_[i].slot;
    count += static_cast<size_t>(bounds.low.x <= box.high.x) &
             static_cast<size_t>(box.low.x <= bounds.high.x) &
             static_cast<size_t>(bounds.low.y <= box.high.y) &
             static_cast<size_t>(box.low.y <= bounds.high.y);
  }
  return {touching_.data(), count};
}

void SensorIndex::FileChanges() {
  std::vector<Entry> gone;
  for (const uint32_t slot : changed_) {
    if (const auto bounds = std::exchange(filings_[slot], {}).bounds)
      gone.push_back({*bounds, slot});
  }
  boxes_.Remove(gone);
  for (const uint32_t slot : changed_) {
    const SensorPtr& sensor = sensors_.At(slot);
    if (!sensor) continue;
    boxes_.Add({sensor->bounds, slot});
    filings_[slot].bounds = sensor->bounds;
    gauges_[slot] = SensorGauge::Of(*sensor);
  }
  changed_.clear();
  ForgetBlocks();
}

void SensorIndex::ForgetBlocks() {
  ++era_;
  listed_.clear();
}

const SensorIndex::Block& SensorIndex::BlockRound(Box box) {
  constexpr int kBlockCells = 8;
  constexpr int kOverhang = 2;  // Cells, for the boxes that only start in the block.
  constexpr int kBlocksAcross = 64;
  constexpr size_t kMostListed = 1 << 18;
  const auto along = [&](float at, float origin) {
    return static_cast<int>(std::clamp<float>((at - origin) / grid_.cell_size, 0, kMaxGridSide)) /
           kBlockCells;
  };
  const Cell at{along(box.low.x, grid_.origin.x), along(box.low.y, grid_.origin.y)};
  blocks_.resize(size_t{kBlocksAcross} * kBlocksAcross);
  Block& block = blocks_[at.y % kBlocksAcross * kBlocksAcross + at.x % kBlocksAcross];
  if (block.era == era_ && block.box.low.x <= box.low.x && block.box.low.y <= box.low.y &&
      box.high.x <= block.box.high.x && box.high.y <= block.box.high.y) {
    return block;
  }

  if (listed_.size() > kMostListed) ForgetBlocks();
  const Box cells = BoundsOfCells(grid_, {at.x * kBlockCells, at.y * kBlockCells,
                                          kBlockCells + kOverhang, kBlockCells + kOverhang});
  block.box = {{std::min(cells.low.x, box.low.x), std::min(cells.low.y, box.low.y)},
               {std::max(cells.high.x, box.high.x), std::max(cells.high.y, box.high.y)}};
  block.era = era_;
  block.begin = static_cast<uint32_t>(listed_.size());
  boxes_.ForEachTouching(block.box, [&](const Entry& entry) { listed_.push_back(entry); });
  block.end = static_cast<uint32_t>(listed_.size());
  return block;
}

}  // namespace flownav::internal
