#include "nav/fields/line.h"

#include <algorithm>
#include <cmath>

namespace flownav::internal {
namespace {

// Open and weight look-ups that fetch each tile's terrain once in a row.
class Cursor {
 public:
  explicit Cursor(Ground& ground) : ground_(ground) {}

  // Infinite for a blocked node.
  float WeightAt(Cell node) {
    if (!ground_.geometry().Contains(node)) return kInfinity;
    if (terrain_ == nullptr || ChunkOf(node) != tile_) {
      tile_ = ChunkOf(node);
      terrain_ = &ground_.TerrainAt(tile_);
    }
    const Cell local = WithinChunk(node);
    return terrain_->IsOpen(local) ? terrain_->WeightAt(ground_.kernel().layout, local) : kInfinity;
  }

 private:
  Ground& ground_;
  Cell tile_;
  const Terrain* terrain_ = nullptr;
};

Cell NodeOf(GridPoint point) {
  const auto floor = [](double at) {
    return static_cast<int>(std::floor(std::clamp(at, -1., 1e6)));
  };
  return {floor(point.x), floor(point.y)};
}

}  // namespace

double LineCost(Ground& ground, GridPoint from, GridPoint to) {
  const GridPoint span{to.x - from.x, to.y - from.y};
  const Cell step{span.x > 0 ? 1 : -1, span.y > 0 ? 1 : -1};
  const Cell last = NodeOf(to);
  // The share of the line after which it leaves a node along one axis.
  const auto exit = [](int at, int end, double start, double length) {
    return at == end ? 2 : (at + (length > 0 ? 1 : 0) - start) / length;
  };

  Cursor cursor(ground);
  double cost = 0;
  double done = 0;
  for (Cell at = NodeOf(from);;) {
    const float weight = cursor.WeightAt(at);
    if (weight == kInfinity) return kInfinity;
    const double out_x = exit(at.x, last.x, from.x, span.x);
    const double out_y = exit(at.y, last.y, from.y, span.y);
    const double share = std::min({out_x, out_y, 1.0});
    cost += (share - done) * weight;
    done = share;
    if (at == last) return cost * std::sqrt(span.x * span.x + span.y * span.y);

    constexpr double kTie = 1e-9;
    const Cell move{out_x <= out_y + kTie ? step.x : 0, out_y <= out_x + kTie ? step.y : 0};
    if (move.x != 0 && move.y != 0 &&
        std::max(cursor.WeightAt(at + Cell{move.x, 0}), cursor.WeightAt(at + Cell{0, move.y})) ==
            kInfinity) {
      return kInfinity;
    }
    at = at + move;
  }
}

}  // namespace flownav::internal
