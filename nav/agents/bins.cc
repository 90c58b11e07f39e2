#include "nav/agents/bins.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "nav/agents/quad.h"

namespace flownav::internal {
namespace {

constexpr int64_t kBinsPerAgent = 4;
constexpr int64_t kLeastBins = 64;

// For each four bits, which are set.
struct Lanes {
  std::array<uint32_t, 4> set;
  uint32_t count;
};
constexpr std::array<Lanes, 16> kLanesOf = [] {
  std::array<Lanes, 16> all{};
  for (uint32_t bits = 0; bits < 16; ++bits) {
    for (uint32_t i = 0; i < 4; ++i) {
      if ((bits >> i & 1) != 0) all[bits].set[all[bits].count++] = i;
    }
  }
  return all;
}();

}  // namespace

void Bins::Sort(absl::Span<const uint32_t> slots, absl::Span<const Disc> discs, float cell_size) {
  // Room for every agent at once, so that no later substep allocates.
  starts_.reserve(discs.size() * kBinsPerAgent + kLevels * kLeastBins + 2);
  bins_.reserve(discs.size());
  slots_.reserve(discs.size());
  for (std::vector<float>* values : {&x_, &y_, &radii_}) values->resize(discs.size() + 3);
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
    bins_[i] = level.RowStart(bin.y) + Level::Wrap(bin.x, level.table.x);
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
  used_levels_ = 0;
  for (int index = 0; index < kLevels; ++index) {
    Level& level = levels_[index];
    if (level.count == 0) continue;
    used_levels_ |= uint32_t{1} << index;
    level.per_unit = 1 / std::max(2 * kLook * level.radius, cell_size / 64);
    const Vec2 extent = (level.high - level.low) * level.per_unit;
    level.span = level.table = {static_cast<int>(extent.x) + 1, static_cast<int>(extent.y) + 1};
    while (int64_t{level.table.x} * level.table.y > level.count * kBinsPerAgent + kLeastBins) {
      int& longer = level.table.x > level.table.y ? level.table.x : level.table.y;
      longer -= std::max(1, longer / 4);
    }
    level.first = total;
    total += level.table.x * level.table.y;
  }
  starts_.assign(total + 2, 0);
}

uint32_t Bins::FindNear(Disc disc, uint32_t self, Found& found) const {
  uint32_t* next = found.data();
  const auto scan = [&](uint32_t begin, uint32_t end) {
    if (next >= &found[kMostFound]) return;
    if (end - begin > kMostInRun) {
      const bool among = self >= begin && self < end;
      const uint32_t skipped = among ? self - begin - std::min(self - begin, kMostInRun / 2) : self;
      begin += among ? std::min(skipped, end - begin - kMostInRun)
                     : skipped % (end - begin - kMostInRun);
      end = begin + kMostInRun;
    }
    for (uint32_t place = begin; place < end; place += 4) {
      const Quad x = LoadFour(&x_[place]) - Four(disc.center.x);
      const Quad y = LoadFour(&y_[place]) - Four(disc.center.y);
      const Quad range = (LoadFour(&radii_[place]) + Four(disc.radius)) * Four(kLook);
      const uint32_t in_run = (uint32_t{1} << std::min(4u, end - place)) - 1;
      const uint32_t itself = uint32_t{1} << std::min(4u, self - place);
      const Lanes& lanes = kLanesOf[LessBits(x * x + y * y, range * range) & in_run & ~itself];
      std::array<uint32_t, 4> places = lanes.set;
      for (uint32_t& other : places) other += place;
      std::memcpy(next, places.data(), sizeof places);
      next += lanes.count;
    }
  };
  ForEachBit(used_levels_, [&](int index) {
    const Level& level = levels_[index];
    const float range = kLook * (disc.radius + level.radius);
    const Cell first = level.BinAt(disc.center - Vec2{range, range});
    const Cell last = level.BinAt(disc.center + Vec2{range, range});
    const int begin = Level::Wrap(first.x, level.table.x);
    const int end = begin + std::min(last.x - first.x + 1, level.table.x);
    for (int y = first.y; y <= std::min(last.y, first.y + level.table.y - 1); ++y) {
      const uint32_t* row = &starts_[level.RowStart(y)];
      scan(row[begin], row[std::min(end, level.table.x)]);
      if (end > level.table.x) scan(row[0], row[end - level.table.x]);
    }
  });
  return static_cast<uint32_t>(next - found.data());
}

}  // namespace flownav::internal
