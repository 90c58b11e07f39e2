#include "nav/agents/bins.h"

#include <algorithm>
#include <numeric>



namespace flownav::internal {
namespace {

constexpr int64_t kBinsPerAgent = 4;
constexpr int64_t kLeastBins = 64;

}  // namespace

void Bins::Sort(absl::Span<const uint32_t> slots, absl::Span<const Disc> discs, float cell_size) {
  // Room for every agent at once, so that no later substep allocates.
  starts_.reserve(discs.size() * kBinsPerAgent + kLevels * kLeastBins + 2);
  bins_.reserve(discs.size());
  slots_.reserve(discs.size());
  for (std::vector<float>* values : {&x_, &y_, &radii_}) values->resize(discs.size() + kSpare);
  bins_.resize(slots.size());
  slots_.resize(slots.size());

  levels_ = {};
  // Neighbouring slots mostly have one size, so the level being measured stays in registers.
  for (size_t i = 0; i < slots.size();) {
    const Disc first = discs[slots[i]];
    const int index = LevelOf(first.radius, cell_size);
    Level level = levels_[index];
    if (level.count == 0) level.low = level.high = first.center;
    level.radius = std::max(level.radius, first.radius);
    for (; i < slots.size() && discs[slots[i]].radius == first.radius; ++i, ++level.count) {
      const Vec2 at = discs[slots[i]].center;
      level.low = {std::min(level.low.x, at.x), std::min(level.low.y, at.y)};
      level.high = {std::max(level.high.x, at.x), std::max(level.high.y, at.y)};
      bins_[i] = index;
    }
    levels_[index] = level;
  }
  LayOut(cell_size);

  for (size_t i = 0; i < slots.size(); ++i) {
    const Level& level = levels_[bins_[i]];
    const Cell bin = level.BinAt(discs[slots[i]].center);
    bins_[i] = level.first + Level::Wrap(bin.y, level.table.y) * level.table.x + Level::Wrap(bin.x, level.table.x);
    ++starts_[bins_[i] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (size_t i = 0; i < slots.size(); ++i) {
    const uint32_t place = starts_[bins_[i] + 1]++;
    slots_[place] = slots[i];
    x_[place] = discs[slots[i]].center.x;
    y_[place] = discs[slots[i]].center.y;
    radii_[place] = discs[slots[i]].radius;
  }
}

void Bins::LayOut(float cell_size) {
  uint32_t total = 0;
  level_count_ = 0;
  for (int index = 0; index < kLevels; ++index) {
    Level& level = levels_[index];
    if (level.count == 0) continue;
    level.per_unit = 1 / std::max(2 * kLook * level.radius, cell_size / 64);
    const Vec2 extent = (level.high - level.low) * level.per_unit;
    level.span = level.table = {static_cast<int>(extent.x) + 1, static_cast<int>(extent.y) + 1};
    while (int64_t{level.table.x} * level.table.y > level.count * kBinsPerAgent + kLeastBins) {
      int& longer = level.table.x > level.table.y ? level.table.x : level.table.y;
      longer -= std::max(1, longer / 4);
    }
    level.first = total;
    total += level.table.x * level.table.y;
used_levels_[level_count_++] = level;
  }
  starts_.assign(total + 2, 0);
}

}  // namespace flownav::internal
