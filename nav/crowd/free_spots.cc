// Walks outward from the point, and offers a lattice of places on the ground that it passes, each
// moved clear of the walls. The nearest offer that overlaps no earlier spot is the next spot.
//
// Lengths are in cells, and points are in the coordinates of Ground::ToNodes.
#include "nav/crowd/free_spots.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "nav/routes/outward_walk.h"
#include "nav/routes/vec.h"
#include "nav/routes/way_out.h"

namespace flownav::internal {
namespace {

// Left free round each spot, so that no rounding makes it touch an agent or a wall.
constexpr double kElbowRoom = 1.0 / 4096;
// Offers are half a radius apart, but no nearer than this.
constexpr double kFinestPitch = 1.0 / 16;
// How far the first room is looked for, besides the width of the unit.
constexpr int kFarthestRoom = 128;

// Unlike Ground::ToNodes it moves no point onto a border, and so agrees with the roster.
Vec2d ExactlyInNodes(const Ground& ground, Vec2 position) {
  const GridPoint at = ToGrid(ground.geometry(), position);
  const double shift = 0.5 - ground.size().center();
  return {at.x + shift, at.y + shift};
}

bool AreWithin(Vec2d a, Vec2d b, double reach) { return (a - b).Dot(a - b) < reach * reach; }

// The open cell where the smallest of units would come out, if it were put at `position`.
std::optional<Cell> FirstOpenCell(Ground& cells, Vec2 position) {
  std::optional<Vec2d> at = ExactlyInNodes(cells, position);
  for (int steps = 0; at && steps < kFarthestRoom; ++steps) {
    if (cells.IsOpen(CellUnder(*at))) return CellUnder(*at);
    at = FindWayOut(cells, *at, /*radius=*/0, nullptr, [](Cell) { return true; });
  }
  return std::nullopt;
}

// The open node that is under `position`, or else the nearest on its own side of the walls.
// `cells` is the same ground for the smallest of units.
std::optional<Cell> FirstRoom(Ground& ground, Ground& cells, Vec2 position) {
  const Vec2d at = ExactlyInNodes(ground, position);
  if (ground.IsOpen(CellUnder(at))) return CellUnder(at);
  const std::optional<Cell> start = FirstOpenCell(cells, position);
  if (!start) return std::nullopt;
  OutwardWalk walk(cells, *start, 1);
  const int side = ground.size().on_corners() ? 2 : 1;
  while (const std::optional<OutwardWalk::Square> cell = walk.Next()) {
    if (cell->distance > ground.size().cells + kFarthestRoom) break;
    const auto gap = [&](Cell node) { return (MiddleOf(RectOf(node)) - at).Length(); };
    std::optional<Cell> nearest;
    ForEachCell({cell->nodes.x, cell->nodes.y, side, side}, [&](Cell node) {
      if (ground.IsOpen(node) && (!nearest || gap(node) < gap(*nearest))) nearest = node;
    });
    if (nearest) return nearest;
  }
  return std::nullopt;
}

// The spots so far, in buckets that are so wide that a disc reaches only four.
class TakenSpots {
 public:
  explicit TakenSpots(double apart) : apart_(apart), side_(2 * std::max(apart, kFinestPitch)) {}

  void Add(Vec2d at) { buckets_[BucketOf(at)].push_back(at); }
  bool Crowd(Vec2d at) const {
    const auto [left, top] = BucketOf(at - Vec2d{side_, side_} * 0.5);
    for (int i = 0; i < 4; ++i) {
      const auto bucket = buckets_.find({left + i % 2, top + i / 2});
      const auto near = [&](Vec2d spot) { return AreWithin(spot, at, apart_); };
      if (bucket != buckets_.end() && std::ranges::any_of(bucket->second, near)) return true;
    }
    return false;
  }

 private:
  std::pair<int, int> BucketOf(Vec2d at) const {
    const Cell bucket = CellUnder(at * (1 / side_));
    return {bucket.x, bucket.y};
  }

  double apart_;
  double side_;
  HashMap<std::pair<int, int>, absl::InlinedVector<Vec2d, 4>> buckets_;
};

class SpotSearch {
 public:
  SpotSearch(const Roster& roster, Ground& ground, double radius, Vec2 position, Cell start)
      : roster_(roster),
        ground_(ground),
        radius_(radius),
        margin_(MarginOf(static_cast<float>(radius), ground.size())),
        berth_(Narrow(std::min(
            0.5,
            std::max<double>(margin_, radius - (ground.size().cells - 1) / 2.0) + kElbowRoom))),
        widest_(static_cast<int>(
            std::bit_floor(std::clamp(static_cast<unsigned>(radius), 1u, unsigned{kSide})))),
        walk_(ground, start, widest_),
        taken_(2 * radius + kElbowRoom) {
    const Vec2d at = ExactlyInNodes(ground, position);
    from_ = {std::clamp<double>(at.x, start.x, start.x + 1),
             std::clamp<double>(at.y, start.y, start.y + 1)};
    GatherAgents(RectOf(start));
    Offer(position, {.nodes = RectOf(start)});
  }

  std::vector<Vec2> Take(size_t count) && {
    std::vector<Vec2> spots;
    for (bool walking = true; walking && spots.size() < count;) {
      const std::optional<OutwardWalk::Square> square = walk_.Next();
      walking = square.has_value();
      // No later offer is nearer than this, wherever it and `from_` lie in their squares.
      const double settled = square ? square->distance - 1.5 * widest_ : kEndless;
      while (!offers_.empty() && std::get<0>(offers_.top()) < settled && spots.size() < count) {
        const auto [distance, y, x] = offers_.top();
        offers_.pop();
        const Vec2d at = ExactlyInNodes(ground_, {x, y});
        if (taken_.Crowd(at)) continue;
        taken_.Add(at);
        spots.push_back({x, y});
      }
      if (square) OfferLattice(*square);
    }
    return spots;
  }

 private:
  // A distance, and a position's y and x. Ties go by row order, so that every peer agrees.
  using Offered = std::tuple<double, float, float>;
  struct Shunned {
    Vec2d center;
    double reach;
  };

  void GatherAgents(CellRect nodes) {
    agents_.clear();
    const Vec2d middle = MiddleOf(nodes);
    const double reach = radius_ + nodes.columns + 1;
    const Vec2d corner{reach, reach};
    roster_.ForEachNear(Narrow(middle - corner), Narrow(middle + corner), [&](uint32_t slot) {
      const Agent& agent = roster_.agent(slot);
      const Shunned disc{ExactlyInNodes(ground_, agent.options.position) +
                             Widen(agent.remainder) * (1.0 / ground_.geometry().cell_size),
                         radius_ + roster_.build(slot).radius + kElbowRoom};
      if (AreWithin(disc.center, middle, disc.reach + nodes.columns)) agents_.push_back(disc);
    });
  }

  void OfferLattice(const OutwardWalk::Square& square) {
    const int side = square.nodes.columns;
    GatherAgents(square.nodes);
    const auto covers = [&](const Shunned& disc) {
      return disc.reach > side && AreWithin(disc.center, MiddleOf(square.nodes), disc.reach - side);
    };
    if (std::ranges::any_of(agents_, covers)) return;

    const int across = static_cast<int>(std::ceil(side / std::max(radius_ / 2, kFinestPitch)));
    ForEachCell({0, 0, across, across}, [&](Cell step) {
      const Vec2d at{square.nodes.x + (step.x + 0.5) * side / across,
                     square.nodes.y + (step.y + 0.5) * side / across};
      const Cell node = CellUnder(at);
      const Vec2 local = ClearOfWalls(Narrow(at - MiddleOf(RectOf(node))), WallsOf(node), berth_);
      const double shift = 0.5 - ground_.size().center();
      const Vec2d in_cells = MiddleOf(RectOf(node)) + Widen(local) - Vec2d{shift, shift};
      const GridGeometry& grid = ground_.geometry();
      Offer(Narrow(Widen(grid.origin) + in_cells * grid.cell_size), square);
    });
  }

  // Judges the position as it was rounded, which far from zero is not where it was meant to be.
  void Offer(Vec2 position, const OutwardWalk::Square& square) {
    const Vec2d at = ExactlyInNodes(ground_, position);
    const Cell node = CellUnder(at);
    const auto near = [&](const Shunned& disc) { return AreWithin(disc.center, at, disc.reach); };
    if (!Contains(square.nodes, node) || std::ranges::any_of(agents_, near)) return;
    const Vec2 local = Narrow(at - MiddleOf(RectOf(node)));
    if (ClearOfWalls(local, WallsOf(node), margin_) != local || taken_.Crowd(at)) return;
    offers_.emplace((at - from_).Length() + square.detour, position.y, position.x);
  }

  // As WallsRound, which reads every cell under a wide unit.
  uint16_t WallsOf(Cell node) {
    if (std::exchange(walled_, node) == node) return walls_;
    walls_ = 0;
    for (const Cell step : kBlockSteps) {
      if (!walk_.IsOpen(node + step)) walls_ |= 1 << BlockIndex(step);
    }
    return walls_;
  }

  const Roster& roster_;
  Ground& ground_;
  double radius_;
  float margin_;
  float berth_;  // The margin that offers are given. With it the whole disc is clear of walls.
  int widest_;
  OutwardWalk walk_;
  TakenSpots taken_;
  Vec2d from_;
  std::priority_queue<Offered, std::vector<Offered>, std::greater<>> offers_;
  std::vector<Shunned> agents_;  // Those near the present square.
  Cell walled_ = {-1, -1};       // The node that `walls_` is for.
  uint16_t walls_ = 0;
};

}  // namespace

std::vector<Vec2> FindFreeSpots(const Roster& roster, FieldCache& cache, Vec2 position,
                                float radius, size_t count, uint8_t profile) {
  const float cell_size = roster.grid().cell_size;
  Ground& ground = cache.GroundFor(profile, *UnitSize::ForRadius(radius, cell_size));
  const std::optional<Cell> start = FirstRoom(ground, cache.GroundFor(profile, {1}), position);
  if (!start) return {};
  return SpotSearch(roster, ground, double{radius} / cell_size, position, *start).Take(count);
}

}  // namespace flownav::internal
