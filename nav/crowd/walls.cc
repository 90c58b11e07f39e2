#include "nav/crowd/walls.h"

#include <hwy/base.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "nav/crowd/tuning.h"
#include "profiles/grid/bit_rows.h"

namespace flownav::internal {
namespace {

constexpr uint16_t BitOf(Cell step) { return uint16_t{1} << BlockIndex(step); }

// Takes a point out of the quarter of the plane where both coordinates are below `margin`, whose
// corner is rounded. From inside it leaves by x, or by y if it may and that is nearer.
Vec2 OutOfCorner(Vec2 point, float margin, bool may_leave_by_y) {
  if (point.x > 0 && point.y > 0) {
    const float distance = Length(point);
    return distance < margin ? point * (margin / distance) : point;
  }
  const bool by_y = point.y > 0 || (may_leave_by_y && point.y > point.x);
  return by_y ? Vec2{point.x, std::max(point.y, margin)} : Vec2{std::max(point.x, margin), point.y};
}

// Fills in the walls and costs of a footing, which are all among `cells`.
HWY_NOINLINE void ReadGround(const Grid& grid, UnitSize size, CellRect cells, Footing& footing) {
  const CellRect inside = Intersection(cells, grid.geometry().bounds());
  bool blank = inside == cells;
  bool varies = false;
  std::optional<float> uniform;
  ForEachCell(ChunksOf(inside), [&](Cell at) {
    const ChunkPtr& chunk = grid.SlotAt(at).combined;
    const float cost = chunk ? EffectiveCost(chunk->uniform) : 1;
    blank &= !chunk;
    varies |= (chunk && chunk->varies) || uniform.value_or(cost) != cost;
    uniform = cost;
  });
  if (blank) return;
  const Cell cell = footing.at.cell();
  footing.walls = WallsRound(grid, size, CellOf(footing.node));
  footing.cost = varies ? grid.Cost(cell) : uniform.value_or(1);
  for (int i = 0; varies && i < std::ssize(kBlockSteps); ++i) {
    footing.dear |= grid.Cost(cell + kBlockSteps[i]) >= kTooDear * footing.cost ? 1 << i : 0;
  }
}

}  // namespace

// Never quite half a cell, so that it can enter a gap of exactly its own width; and never so small
// that rounding could take its centre into a wall.
float MarginOf(float radius, UnitSize size) {
  return std::clamp(radius - static_cast<float>(size.cells - 1) / 2, 1.f / 64, 0.485f);
}

uint16_t WallsRound(const Grid& grid, UnitSize size, Cell node) {
  const CellRect nodes = Grown(RectOf(node), 1);
  const CellRect cells = size.CellsUnder(nodes);
  const CellRect inside = Intersection(cells, grid.geometry().bounds());
  uint16_t walls = 0;
  if (inside != cells) {
    const CellRect within = size.NodesWithin(grid.geometry().bounds());
    for (const Cell step : kBlockSteps) walls |= Contains(within, node + step) ? 0 : BitOf(step);
  }
  const auto rows_of = [&](Cell at) {
    const ChunkPtr& chunk = grid.SlotAt(at).combined;
    return chunk ? &chunk->blocked : nullptr;
  };
  ForEachBitRow(inside, rows_of, [&](int y, int first, uint32_t bits) {
    ForEachRun(bits, [&](int begin, int end) {
      const CellRect over = size.NodesOver(Between(first + begin, y, first + end, y + 1));
      ForEachCell(Intersection(over, nodes), [&](Cell blocked) {
        walls |= BitOf({blocked.x - node.x, blocked.y - node.y});
      });
    });
  });
  return walls;
}

void FindFooting(const Grid& grid, UnitSize size, Spot at, Footing& footing) {
  const Spot in_nodes = InNodes(at, size);
  footing = {.at = at, .local = in_nodes.within_cell(), .node = KeyOf(in_nodes.cell())};
  const CellRect cells = size.CellsUnder(Grown(RectOf(in_nodes.cell()), 1));
  // Most agents are well inside a chunk of one cost, and clear of its walls.
  const Cell last{EndX(cells) - 1, EndY(cells) - 1};
  const bool one_chunk = ((cells.x ^ last.x) | (cells.y ^ last.y)) >> kSideBits == 0;
  if (one_chunk && grid.geometry().Contains(last)) {
    const Chunk* chunk = grid.SlotAt(ChunkOf(last)).combined.get();
    if (chunk == nullptr) return;
    uint32_t blocked = 0;
    for (int y = cells.y; y <= last.y; ++y) blocked |= chunk->blocked[y & (kSide - 1)];
    const int first = cells.x & (kSide - 1);
    if (!chunk->varies && (blocked & BitRange(first, first + cells.columns)) == 0) {
      footing.cost = EffectiveCost(chunk->uniform);
      return;
    }
  }
  ReadGround(grid, size, cells, footing);
}

int WidthOfWay(const Grid& grid, Cell cell, int most) {
  for (const Cell axis : {Cell{1, 0}, Cell{0, 1}}) {
    int width = 1;
    for (const Cell step : {axis, Cell{-axis.x, -axis.y}}) {
      for (Cell next = cell + step; width < most && !grid.IsBlocked(next); next = next + step)
        ++width;
    }
    most = width;
  }
  return most;
}

// Only the four nodes round the nearest corner are within reach.
Vec2 ClearOfWalls(Vec2 local, uint16_t walls, float margin) {
  const Cell toward{local.x < 0 ? -1 : 1, local.y < 0 ? -1 : 1};
  const bool beside = (walls & BitOf({toward.x, 0})) != 0;
  const bool beyond = (walls & BitOf({0, toward.y})) != 0;
  const bool across = (walls & BitOf(toward)) != 0;
  // From that corner, back toward the middle.
  const Vec2 before{0.5f - std::abs(local.x), 0.5f - std::abs(local.y)};
  Vec2 after = before;
  if (beside + beyond + across >= 2) {
    if (beside) after.x = std::max(after.x, margin);
    if (beyond) after.y = std::max(after.y, margin);
  } else if (beside) {
    const Vec2 out = OutOfCorner({before.x, -before.y}, margin, false);
    after = {out.x, -out.y};
  } else if (beyond) {
    const Vec2 out = OutOfCorner({before.y, -before.x}, margin, false);
    after = {-out.y, out.x};
  } else if (across) {
    after = OutOfCorner(before, margin, true);
  }
  const Vec2 sign = ToVec(toward);
  return {local.x + (before.x - after.x) * sign.x, local.y + (before.y - after.y) * sign.y};
}

bool IsGrazed(const Footing& footing, float margin, float radius) {
  const Vec2 push = ClearOfWalls(footing.local, footing.walls, margin) - footing.local;
  return Length(push) > std::min(0.05f * radius, 0.05f);
}

Vec2 SlideAlongWalls(const Footing& footing, float margin, float radius, Vec2 move, float most) {
  const auto cleared = [&](Vec2 step) {
    const Vec2 wanted = footing.local + step;
    return step + (ClearOfWalls(wanted, footing.walls, margin) - wanted);
  };
  const Vec2 slid = cleared(move);
  if (Dot(slid, slid) <= Dot(move, move)) return slid;
  if (IsGrazed(footing, margin, radius)) return Limit(slid, std::max(most, Length(move)));
  // A move round a corner cuts into it when it is shortened, but far less each time.
  Vec2 kept = Limit(slid, Length(move));
  for (int i = 0; i < 3; ++i) kept = Limit(cleared(kept), Length(move));
  return kept;
}

Vec2 KeepOffDearGround(const Grid& grid, const Footing& footing, float allowed, Vec2 move) {
  if (move == Vec2{}) return move;
  // A Spot is rounded, so this near to a border an agent may be on either side of it.
  constexpr float kUnsure = 4 / kSpotsPerCell;
  const Vec2 from = footing.at.within_cell();
  const auto crossing = [](float to) {
    return std::abs(to) < 0.5f - kUnsure ? 0 : to < 0 ? -1 : 1;
  };
  const Cell step{crossing(from.x + move.x), crossing(from.y + move.y)};
  const auto shunned = [&](Cell to) {
    return (footing.dear & BitOf(to)) != 0 && grid.Cost(footing.at.cell() + to) > allowed;
  };
  const Vec2 sign = ToVec(step);
  if (!shunned(step)) {
    if (!shunned({step.x, 0}) && !shunned({0, step.y})) return move;
    // It goes between dear cells by their corner, and must land clear of both.
    const Vec2 least = sign * (0.5f + kUnsure) - from;
    return {sign.x * std::max(sign.x * move.x, sign.x * least.x),
            sign.y * std::max(sign.y * move.y, sign.y * least.y)};
  }
  const Vec2 to_border = sign * (0.5f - 2 * kUnsure) - from;
  const bool may_cross_y = !shunned({0, step.y});
  const bool may_cross_x = !shunned({step.x, 0}) && (step.x == 0 || !may_cross_y);
  return {may_cross_x ? move.x : to_border.x, may_cross_y ? move.y : to_border.y};
}

}  // namespace flownav::internal
