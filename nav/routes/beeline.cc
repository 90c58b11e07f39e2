#include "nav/routes/beeline.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "nav/fields/line.h"

namespace flownav::internal {
namespace {

// The nodes that a line touches in each row, also where it only meets their corners. It takes the
// line for endless, so the caller must keep to the box between its ends.
class Swath {
 public:
  Swath(Cell from, Cell to, int clearance) {
    if (from.y > to.y) std::swap(from, to);
    // A level line is taken for one that drops by half a row.
    const int64_t half = (int64_t{to.x - from.x} << kBits) / std::max(1, 2 * (to.y - from.y));
    const int64_t middle = (int64_t{from.x} << kBits) + (int64_t{1} << (kBits - 1));
    const int64_t reach =
        std::abs(half) * (1 + 2 * clearance) + (int64_t{clearance} << kBits) + kSlack;
    rightward_ = std::max<int64_t>(2 * half, 0);
    leftward_ = std::min<int64_t>(2 * half, 0);
    left_ = middle - reach - 2 * half * from.y;
    right_ = left_ + 2 * reach + (int64_t{1} << kBits);
  }

  // The columns [begin, end) that it touches in rows [first, last].
  std::pair<int64_t, int64_t> ColumnsIn(int first, int last) const {
    return {(left_ + rightward_ * first + leftward_ * last) >> kBits,
            (right_ + rightward_ * last + leftward_ * first) >> kBits};
  }

  // The same as bits, among the kSide columns from `x`.
  uint32_t BitsIn(int first, int last, int x) const {
    const auto [begin, end] = ColumnsIn(first, last);
    const auto below = [&](int64_t column) {
      return uint64_t{1} << std::clamp<int64_t>(column - x, 0, kSide);
    };
    return static_cast<uint32_t>(below(end) - below(begin));
  }

 private:
  static constexpr int kBits = 33;
  // More than all rounding, and less than the least by which such a line can miss a corner.
  static constexpr int64_t kSlack = int64_t{3} << 15;

  int64_t rightward_;  // Its slope for each row is one of these, and the other is 0.
  int64_t leftward_;
  int64_t left_;  // In row 0.
  int64_t right_;
};

}  // namespace

inline const Beelines::Seen& Beelines::See(Cell tile) {
  const int place = (tile.y & 7) * 8 + (tile.x & 7);
  Seen& seen = seen_[place];
  if (std::exchange(keys_[place], KeyOf(tile) + 1) == KeyOf(tile) + 1) return seen;
  seen = {&ground_.TerrainAt(tile), {}};
  for (int band = 0; band < kSide / kBandRows && !seen.terrain->plain; ++band) {
    uint64_t open = ~uint64_t{0};
    for (int row = 0; row < kBandRows; ++row)
      open &= seen.terrain->open[band * kBandRows + row + 1];
    seen.blocked[band] = ~static_cast<uint32_t>(open >> 1);
  }
  return seen;
}

Beelines::Weights Beelines::WeightsAlong(Cell from, Cell to, int clearance, float most) {
  const Cell low{std::min(from.x, to.x) - clearance, std::min(from.y, to.y) - clearance};
  const Cell high{std::max(from.x, to.x) + clearance, std::max(from.y, to.y) + clearance};
  if (!ground_.geometry().Contains(low) || !ground_.geometry().Contains(high))
    return {0, kInfinity};
  const Swath swath(from, to, clearance);
  Weights found;
  const auto add = [&](float weight) {
    found = {std::min(found.least, weight), std::max(found.greatest, weight)};
  };
  for (int first = low.y; first <= high.y; first = (first | (kSide - 1)) + 1) {
    const int last = std::min(first | (kSide - 1), high.y);
    const auto [left, right] = swath.ColumnsIn(first, last);
    const auto begin = static_cast<int>(std::max<int64_t>(left, low.x));
    const auto end = static_cast<int>(std::min<int64_t>(right, high.x + 1));
    for (int x = begin & -kSide; x < end; x += kSide) {
      const Seen& seen = See(ChunkOf({x, first}));
      const Terrain& terrain = *seen.terrain;
      const auto within =
          static_cast<uint32_t>(BitRange(std::max(begin - x, 0), std::min(end - x, kSide)));
      for (int top = first; top <= last && !terrain.plain; top = (top | (kBandRows - 1)) + 1) {
        const int bottom = std::min(top | (kBandRows - 1), last);
        if ((swath.BitsIn(top, bottom, x) & within & seen.blocked[top % kSide / kBandRows]) == 0)
          continue;
        uint32_t blocked = 0;
        for (int y = top; y <= bottom; ++y)
          blocked |= swath.BitsIn(y, y, x) & ~terrain.OpenRow(y % kSide);
        if ((blocked & within) != 0) return {0, kInfinity};
      }
      if (!terrain.weights) add(terrain.least);
      for (int y = first; y <= last && terrain.weights; ++y) {
        ForEachBit(swath.BitsIn(y, y, x) & within, [&](int column) {
          add(terrain.weights->cells[ground_.kernel().layout.IndexOf({column, y % kSide})]);
        });
      }
      if (found.greatest > most) return found;
    }
  }
  return found;
}

float Beelines::Cost(Cell from, Cell to) {
  const Weights weights = WeightsAlong(from, to, 0, kInfinity);
  if (weights.greatest == kInfinity) return kInfinity;
  if (weights.least == weights.greatest) return weights.least * DistanceBetween(from, to);
  return static_cast<float>(
      LineCost(ground_, {from.x + 0.5, from.y + 0.5}, {to.x + 0.5, to.y + 0.5}));
}

bool Beelines::IsBest(Cell from, Cell to, int clearance) {
  const float cheapest = WeightOf(ground_.grid().LeastCost());
  return WeightsAlong(from, to, clearance, cheapest).greatest <= cheapest;
}

bool IsBlank(const Ground& ground, CellRect nodes) {
  const CellRect cells = ground.size().CellsUnder(Grown(nodes, 1));
  const CellRect chunks = ChunksOf(Intersection(cells, ground.geometry().bounds()));
  for (int y = chunks.y; y < EndY(chunks); ++y) {
    for (int x = chunks.x; x < EndX(chunks); ++x) {
      if (ground.grid().SlotAt({x, y}).combined) return false;
    }
  }
  return true;
}

}  // namespace flownav::internal
