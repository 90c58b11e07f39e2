#include "nav/crowd/bins.h"

#include <algorithm>
#include <numeric>

namespace flownav::internal {
namespace {

constexpr int64_t kBinsPerAgent = 4;
constexpr int64_t kLeastBins = 64;

}  // namespace

void Bins::Sort(const std::vector<uint32_t>& slots, const std::vector<Disc>& discs) {
  // Room for every agent at once, so that no later substep allocates.
  starts_.reserve(discs.size() * kBinsPerAgent + kLevels * kLeastBins + kPackSize);
  places_.reserve(discs.size());
  streaks_.reserve(discs.size());
  slots_.reserve(discs.size());
  for (std::vector<float>* values : {&x_, &y_, &radii_}) values->resize(discs.size() + kPackSize);
  places_.resize(slots.size());
  slots_.resize(slots.size());

  Measure(slots, discs);
  LayOut();
  Count(slots, discs);
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (size_t i = 0; i < slots.size(); ++i) {
    places_[i] = starts_[places_[i] + 1]++;
    slots_[places_[i]] = slots[i];
  }
  for (size_t place = 0; place < slots.size(); ++place) {
    const Disc& disc = discs[slots_[place]];
    x_[place] = disc.center.x;
    y_[place] = disc.center.y;
    radii_[place] = disc.radius;
  }
}

Bins::Level& Bins::LevelFor(int size) {
  auto* level =
      std::ranges::find_if(levels_, [&](const Level& other) { return other.size >= size; });
  if (level == levels_.end() || level->size != size) (level = levels_.emplace(level))->size = size;
  return *level;
}

void Bins::Measure(const std::vector<uint32_t>& slots, const std::vector<Disc>& discs) {
  levels_.resize(0);
  streaks_.clear();
  for (uint32_t i = 0; i < slots.size();) {
    const Disc first = discs[slots[i]];
    const int size = LevelOf(first.radius);
    Level& level = LevelFor(size);
    Vec2 low = level.count == 0 ? first.center : level.low;
    Vec2 high = level.count == 0 ? first.center : level.high;
    const uint32_t begin = i;
    for (; i < slots.size() && discs[slots[i]].radius == first.radius; ++i) {
      const Vec2 at = discs[slots[i]].center;
      low = {std::min(low.x, at.x), std::min(low.y, at.y)};
      high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
    level.count += i - begin;
    level.radius = std::max(level.radius, first.radius);
    level.low = low;
    level.high = high;
    streaks_.push_back({i, size});
  }
}

// The bin is the one that a search takes for the same point. A point of the level is never outside
// its span, so there is nothing to clamp.
void Bins::Count(const std::vector<uint32_t>& slots, const std::vector<Disc>& discs) {
  const auto along = [](float offset, float per_unit, uint32_t table) {
    const auto bin = static_cast<uint32_t>(static_cast<int>(offset * per_unit));
    return bin < table ? bin : bin % table;
  };
  uint32_t i = 0;
  for (const Streak streak : streaks_) {
    const Level level = LevelFor(streak.size);
    for (; i < streak.end; ++i) {
      const Vec2 offset = discs[slots[i]].center - level.low;
      const uint32_t bin = level.first +
                           along(offset.y, level.per_unit, level.table.y) * level.table.x +
                           along(offset.x, level.per_unit, level.table.x);
      places_[i] = bin;
      ++starts_[bin + 2];
    }
  }
}

void Bins::LayOut() {
  uint32_t total = 0;
  for (Level& level : levels_) {
    level.per_unit = 1 / std::max(2 * kLook * level.radius, 1.f / 64);
    const Vec2 extent = (level.high - level.low) * level.per_unit;
    level.span = level.table = {static_cast<int>(extent.x) + 1, static_cast<int>(extent.y) + 1};
    while (int64_t{level.table.x} * level.table.y > level.count * kBinsPerAgent + kLeastBins) {
      int& longer = level.table.x > level.table.y ? level.table.x : level.table.y;
      longer -= std::max(1, longer / 4);
    }
    level.first = total;
    total += level.table.x * level.table.y;
  }
  starts_.assign(total + kPackSize, 0);
}

}  // namespace flownav::internal
