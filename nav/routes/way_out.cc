#include "nav/routes/way_out.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "profiles/grid/bit_rows.h"

namespace flownav::internal {
namespace {

constexpr double kAboutAsNear = 2;  // Cells.

// The things that block some of a rectangle of cells.
struct Blockers {
  absl::InlinedVector<const Footprint*, 4> obstacles;
  bool layers = false;
  bool edge = false;  // Of the grid.

  bool AreAmong(const Blockers& others) const {
    const auto known = [&](const Footprint* obstacle) {
      return std::ranges::count(others.obstacles, obstacle) > 0;
    };
    return layers <= others.layers && edge <= others.edge && std::ranges::all_of(obstacles, known);
  }
};

Blockers BlockersOf(const Grid& grid, CellRect cells) {
  const CellRect inside = Intersection(cells, grid.geometry().bounds());
  Blockers found{.obstacles = {}, .edge = inside != cells};
  ForEachCell(ChunksOf(inside), [&](Cell chunk) {
    const CellRect part = Intersection(inside, CellsOf(chunk));
    const auto blocks = [&](const ChunkPtr& source) {
      bool any = false;
      // A deck opens what the layers block.
      ForEachBitRow(
          part, [&](Cell) { return source ? &source->blocked : nullptr; },
          [&](int y, int, uint32_t bits) {
            any |= (bits & grid.ChunkAt(chunk).blocked[y % kSide]) != 0;
          });
      return any;
    };
    if (!blocks(grid.SlotAt(chunk).combined)) return;
    bool built_on = false;
    grid.ForEachFootprint(chunk, [&](const Footprint& footprint) {
      bool covers = false;
      if (footprint.solid()) footprint.cells.ForEachSpan(part, [&](RowSpan) { covers = true; });
      if (covers) found.obstacles.push_back(&footprint);
      built_on |= covers;
    });
    found.layers = found.layers || !built_on || blocks(grid.CombineLayers(chunk));
  });
  return found;
}

Cell Floor(Vec2d point) {
  return {static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
}

Vec2d CenterOfCell(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }

// Where a unit's centre may go on its way out.
class Passage {
 public:
  Passage(Ground& ground, Vec2d from, const std::vector<CellRect>* old_walls)
      : ground_(ground), old_walls_(old_walls) {
    if (old_walls != nullptr) return;
    const double shift = 0.5 - ground.size().center();
    at_center_ = BlockersOf(ground.grid(), RectOf(Floor(from)));
    under_ = BlockersOf(ground.grid(),
                        ground.size().CellsUnder(RectOf(Floor(from + Vec2d{shift, shift}))));
  }

  // The nodes that a unit can stand on with its centre in `cell`.
  CellRect NodesAt(Cell cell) const {
    const int side = ground_.size().on_corners() ? 2 : 1;
    return {cell.x, cell.y, side, side};
  }

  bool Allows(Cell cell) const {
    if (!ground_.geometry().Contains(cell) || !IsClear(RectOf(cell), at_center_)) return false;
    bool fits = ground_.size().cells == 1;
    ForEachCell(NodesAt(cell), [&](Cell node) {
      fits = fits || IsClear(ground_.size().CellsUnder(RectOf(node)), under_);
    });
    return fits;
  }

 private:
  bool IsClear(CellRect cells, const Blockers& own) const {
    if (old_walls_ == nullptr) return BlockersOf(ground_.grid(), cells).AreAmong(own);
    return Intersection(cells, ground_.geometry().bounds()) == cells &&
           std::ranges::none_of(*old_walls_, [&](CellRect wall) {
             bool stands = false;
             ForEachCell(Intersection(wall, cells),
                         [&](Cell cell) { stands = stands || ground_.grid().IsBlocked(cell); });
             return stands;
           });
  }

  Ground& ground_;
  const std::vector<CellRect>* old_walls_;
  Blockers at_center_;
  Blockers under_;
};

struct Exit {
  double distance = kEndless;
  Vec2d first;  // The first point on the way to it.
};

struct Exits {
  Exit nearest;
  Exit with_route;
};

// Dijkstra over the cells that the centre may pass.
Exits SearchForExits(Ground& ground, Vec2d from, const Passage& passage,
                     absl::FunctionRef<bool(Cell node)> has_route) {
  using Entry = std::tuple<double, uint32_t, uint32_t>;  // A distance, a cell and the first cell.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  const Cell start = Floor(from);
  // What is known of each cell that the search may look at.
  enum class Mark : uint8_t { kUnseen, kBarred, kAllowed, kDone };
  constexpr int kReach = 2 * kDeepest + 2;
  constexpr int kSpan = 2 * kReach + 1;
  std::array<Mark, kSpan * kSpan> marks{};
  const auto mark_of = [&](Cell cell) -> Mark& {
    return marks[(cell.y - start.y + kReach) * kSpan + cell.x - start.x + kReach];
  };
  const bool start_allowed = passage.Allows(start);
  const auto allows = [&](Cell cell) {
    Mark& mark = mark_of(cell);
    if (mark == Mark::kUnseen) mark = passage.Allows(cell) ? Mark::kAllowed : Mark::kBarred;
    return cell == start ? start_allowed : mark != Mark::kBarred;
  };
  queue.emplace(0, KeyOf(start), KeyOf(start));
  Exits exits;
  while (!queue.empty()) {
    const auto [distance, key, first] = queue.top();
    queue.pop();
    if (distance > 2 * kDeepest ||
        distance > std::min(exits.nearest.distance + kAboutAsNear, exits.with_route.distance))
      break;
    const Cell cell = CellOf(key);
    if (std::exchange(mark_of(cell), Mark::kDone) == Mark::kDone) continue;

    const Vec2d at = cell == start ? from : CenterOfCell(cell);
    const CellRect nodes = passage.NodesAt(cell);
    bool out = false;
    for (int i = 0; i < nodes.columns * nodes.rows; ++i) {
      const Cell node = cell + Cell{i % 2, i / 2};
      if (!ground.IsOpen(node)) continue;
      out = true;
      const Vec2d center{node.x + ground.size().center(), node.y + ground.size().center()};
      const Exit exit{distance + (center - at).Length(),
                      cell == start ? center : CenterOfCell(CellOf(first))};
      if (exit.distance < exits.nearest.distance) exits.nearest = exit;
      if (exit.distance < exits.with_route.distance && has_route(node)) exits.with_route = exit;
    }
    // Once it has room it is an ordinary unit again, and goes through nothing more.
    if (out && cell != start) continue;

    uint32_t allowed = 0;
    for (const Cell step : kBlockSteps) allowed |= allows(cell + step) ? 1 << BlockIndex(step) : 0;
    for (const Cell step : kBlockSteps) {
      if ((kMoves[allowed] >> BlockIndex(step) & 1) == 0 || mark_of(cell + step) == Mark::kDone)
        continue;
      queue.emplace(distance + (CenterOfCell(cell + step) - at).Length(), KeyOf(cell + step),
                    cell == start ? KeyOf(cell + step) : first);
    }
  }
  return exits;
}

}  // namespace

std::optional<Vec2d> FindWayOut(Ground& ground, Vec2d from, const std::vector<CellRect>* old_walls,
                                absl::FunctionRef<bool(Cell node)> has_route) {
  const double center = ground.size().center();
  const std::vector<Cell> rooms =
      ground.regions().Search({.from = {from.x + 0.5 - center, from.y + 0.5 - center}});
  if (rooms.empty()) return std::nullopt;
  const Vec2d nearest_room{rooms.front().x + center, rooms.front().y + center};
  const bool buried = ground.grid().IsBlocked(Floor(from));
  if (buried && (nearest_room - from).Length() > kDeepest) return nearest_room;

  const Exits exits = SearchForExits(ground, from, Passage(ground, from, old_walls), has_route);
  if (exits.with_route.distance <= exits.nearest.distance + kAboutAsNear &&
      exits.with_route.distance < kEndless) {
    return exits.with_route.first;
  }
  if (exits.nearest.distance < kEndless) return exits.nearest.first;
  // One that was put in the thick of a forest must get out, though no tree but its own is new.
  return buried && old_walls == nullptr ? std::optional(nearest_room) : std::nullopt;
}

}  // namespace flownav::internal
