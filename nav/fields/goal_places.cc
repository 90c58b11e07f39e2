#include "nav/fields/goal_places.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "profiles/footprints/rasterise.h"

namespace flownav::internal {
namespace {

void SortNodes(std::vector<Cell>& nodes) {
  std::sort(nodes.begin(), nodes.end(), InRowOrder);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
}

// Calls `visit(first column of the tile, open bits)` for each tile's share of a span on the grid.
template <class Visit>
void ForEachPiece(Ground& ground, RowSpan span, Visit visit) {
  for (int x = span.begin & -kSide; x < span.end; x += kSide) {
    const auto wanted =
        static_cast<uint32_t>(BitRange(std::max(span.begin - x, 0), std::min(span.end - x, kSide)));
    visit(x, ground.TerrainAt(ChunkOf({x, span.y})).OpenRow(span.y % kSide) & wanted);
  }
}

void AppendOpen(Ground& ground, RowSpan span, std::vector<Cell>& nodes) {
  if (span.begin >= span.end) return;
  ForEachPiece(ground, span, [&](int first, uint32_t open) {
    ForEachBit(open, [&](int x) { nodes.push_back({first + x, span.y}); });
  });
}

// Shapes are convex, so each row has one span. It is empty, at column 0, where the shape is not.
RowSpan SpanOn(const CellSet& shape, int y) {
  RowSpan found{y, 0, 0};
  shape.ForEachSpan({shape.bounds().x, y, shape.bounds().columns, 1},
                    [&](RowSpan span) { found = span; });
  return found;
}

// The hull of a shape's rows [first, last], widened by `before` and `after`, as a span of row `y`.
RowSpan Smear(const CellSet& shape, int y, int first, int last, int before, int after) {
  CellRect hull;
  shape.ForEachSpan(Between(shape.bounds().x, first, EndX(shape.bounds()), last + 1),
                    [&](RowSpan span) { hull = Hull(hull, Between(span.begin, 0, span.end, 1)); });
  return IsEmpty(hull) ? RowSpan{y, 0, 0} : RowSpan{y, hull.x - before, EndX(hull) + after};
}

// The open nodes of an area that have a neighbour on the grid outside it.
std::vector<Cell> Outline(Ground& ground, const NodeArea& area) {
  const CellRect grid = ground.geometry().bounds();
  const CellRect rows = Intersection(Grown(area.shape.bounds(), 1), grid);
  std::vector<Cell> nodes;
  for (int y = rows.y; y < EndY(rows); ++y) {
    // The outline is `outer` without `inner`.
    RowSpan outer = SpanOn(area.shape, y);
    RowSpan inner = outer;
    if (area.outside) {
      outer = Smear(area.shape, y, y - 1, y + 1, 1, 1);
      outer = {y, std::max(outer.begin, 0), std::min(outer.end, grid.columns)};
    }
    for (int row = std::max(y - 1, 0); row < std::min(y + 2, grid.rows) && !area.outside; ++row) {
      const RowSpan near = SpanOn(area.shape, row);
      inner.begin = std::max(inner.begin, near.begin == 0 ? 0 : near.begin + 1);
      inner.end = std::min(inner.end, near.end == grid.columns ? near.end : near.end - 1);
    }
    if (inner.begin >= inner.end) inner = {y, outer.end, outer.end};
    AppendOpen(ground, {y, outer.begin, inner.begin}, nodes);
    AppendOpen(ground, {y, inner.end, outer.end}, nodes);
  }
  return nodes;
}

bool HasRoom(Ground& ground, const NodeArea& area) {
  const CellRect grid = ground.geometry().bounds();
  const CellRect rows = area.outside ? grid : area.shape.bounds();
  bool room = false;
  const auto look = [&](RowSpan span) {
    if (span.begin >= span.end) return;
    ForEachPiece(ground, span, [&](int, uint32_t open) { room |= open != 0; });
  };
  for (int y = rows.y; y < EndY(rows) && !room; ++y) {
    const RowSpan span = SpanOn(area.shape, y);
    look(area.outside ? RowSpan{y, 0, span.begin} : span);
    if (area.outside) look({y, span.end, grid.columns});
  }
  return room;
}

std::optional<Placement> PlaceArea(Ground& ground, Vec2 position, const Shape& shape,
                                   bool outside) {
  const double shift = 0.5 - ground.size().center();
  NodeArea area{Rasterise(ground.geometry(), position, shape, shift), outside};
  std::vector<Cell> seeds = Outline(ground, area);
  if (seeds.empty() && !HasRoom(ground, area)) return std::nullopt;
  const CellRect reach = seeds.empty() ? ground.geometry().bounds() : Grown(area.shape.bounds(), 1);
  return Placement{std::move(seeds), std::move(area), reach};
}

// The open nodes over a footprint or touching it. Those deep inside it are left to the area.
Placement PlaceRim(Ground& ground, const CellSet& cells) {
  Placement rim{.depends_on = CellRect{}};
  if (IsEmpty(cells.bounds())) return rim;
  const int before = (ground.size().cells - 1) / 2;
  const int after = ground.size().cells / 2;
  const auto over = [&](int y) { return Smear(cells, y, y - after, y + before, before, after); };
  const auto has = [](RowSpan span, int x) { return x >= span.begin && x < span.end; };

  const CellRect grid = ground.geometry().bounds();
  const CellRect reach = Intersection(Grown(ground.size().NodesOver(cells.bounds()), 1), grid);
  std::vector<RowSpan> inside;
  std::vector<Cell> row;
  for (int y = reach.y; y < EndY(reach); ++y) {
    const std::array<RowSpan, 3> spans = {over(y - 1), over(y), over(y + 1)};
    RowSpan deep{y, reach.x, EndX(reach)};
    for (const RowSpan span : spans) {
      deep = {y, std::max(deep.begin, span.begin + 1), std::min(deep.end, span.end - 1)};
    }
    if (deep.begin >= deep.end) deep = {y, reach.x, reach.x};
    if (deep.begin < deep.end) inside.push_back(deep);
    row.clear();
    AppendOpen(ground, {y, reach.x, deep.begin}, row);
    AppendOpen(ground, {y, deep.end, EndX(reach)}, row);
    for (const Cell node : row) {
      const bool touches = std::any_of(kBlockSteps.begin(), kBlockSteps.end(), [&](Cell step) {
        return has(spans[step.y + 1], node.x + step.x) &&
               (ground.IsOpen(node + Cell{step.x, 0}) || ground.IsOpen(node + Cell{0, step.y}));
      });
      if (touches) rim.seeds.push_back(node);
    }
  }
  if (NodeArea area{CellSet(std::move(inside))}; HasRoom(ground, area)) rim.area = std::move(area);
  rim.depends_on = reach;
  return rim;
}

Placement PlacePoint(Ground& ground, Vec2 point) {
  if (const std::optional<Cell> node = ground.NodeAt(point)) {
    return {.seeds = {*node}, .depends_on = Grown(RectOf(*node), 1)};
  }
  Placement rims;
  if (const std::optional<Cell> cell = ground.geometry().CellAt(point)) {
    for (const FootprintPtr& footprint : ground.grid().SlotAt(ChunkOf(*cell)).footprints) {
      if (!footprint->solid() || !footprint->cells.Contains(*cell)) continue;
      const std::vector<Cell> seeds = PlaceRim(ground, footprint->cells).seeds;
      rims.seeds.insert(rims.seeds.end(), seeds.begin(), seeds.end());
    }
  }
  SortNodes(rims.seeds);
  return rims.seeds.empty() ? NearestOpen(ground, point) : rims;
}

}  // namespace

Placement NearestOpen(Ground& ground, Vec2 point) {
  return {.seeds = ground.regions().Search({.from = ground.ToNodes(point)})};
}

Placement PlacePart(Ground& ground, const GoalPart& part, const PlacedObstacle* obstacle) {
  if (const auto* point = std::get_if<GoalPoint>(&part.place)) {
    return PlacePoint(ground, point->position);
  }
  if (const auto* area = std::get_if<GoalArea>(&part.place)) {
    if (auto placed = PlaceArea(ground, area->position, area->shape, false)) return *placed;
    return {.seeds = PlacePoint(ground, area->position).seeds};
  }
  if (const auto* away = std::get_if<GoalRetreat>(&part.place)) {
    if (auto placed = PlaceArea(ground, away->from, Circle{away->distance}, true)) return *placed;
    return {.seeds =
                ground.regions().Search({.from = ground.ToNodes(away->from), .farthest = true})};
  }
  return PlaceRim(ground, obstacle != nullptr ? obstacle->footprint.cells : CellSet());
}

}  // namespace flownav::internal
