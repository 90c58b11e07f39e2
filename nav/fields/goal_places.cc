#include "nav/fields/goal_places.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "flownav/limits.h"
#include "profiles/footprints/middle.h"
#include "profiles/footprints/rasterise.h"

namespace flownav::internal {
namespace {

void SortNodes(std::vector<Cell>& nodes) {
  std::sort(nodes.begin(), nodes.end(), InRowOrder);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
}

// Calls `visit(first column of the tile, open bits)` for each tile's share of a row on the grid.
template <class Visit>
void ForEachOpenPart(Ground& ground, int y, const Row& row, Visit visit) {
  for (const Run run : row) {
    for (int x = run.begin & -kSide; x < run.end; x += kSide) {
      const auto wanted =
          static_cast<uint32_t>(BitRange(std::max(run.begin - x, 0), std::min(run.end - x, kSide)));
      visit(x, ground.TerrainAt(ChunkOf({x, y})).OpenRow(y % kSide) & wanted);
    }
  }
}

void AppendOpen(Ground& ground, int y, const Row& row, std::vector<Cell>& nodes) {
  ForEachOpenPart(ground, y, row, [&](int first, uint32_t open) {
    ForEachBit(open, [&](int x) { nodes.push_back({first + x, y}); });
  });
}

// The union of a shape's rows [first, last], widened by `before` and `after`.
Row Dilate(const CellSet& shape, int first, int last, int before, int after) {
  Row all;
  for (int y = first; y <= last; ++y) all = all | shape.RowAt(y);
  return all.Widened(before, after);
}

Row RowOf(const NodeArea& area, int y, const Row& whole) {
  return area.outside ? whole - area.shape.RowAt(y) : area.shape.RowAt(y);
}

// The open nodes of an area that have a neighbour on the grid outside it.
std::vector<Cell> OutlineOf(Ground& ground, const NodeArea& area) {
  const CellRect grid = ground.geometry().bounds();
  const Row whole({0, grid.columns});
  const CellRect rows = Intersection(Grown(area.shape.bounds(), 1), grid);
  std::vector<Cell> nodes;
  for (int y = rows.y; y < EndY(rows); ++y) {
    Row beyond;
    for (int near = std::max(y - 1, 0); near < std::min(y + 2, grid.rows); ++near) {
      beyond = beyond | (whole - RowOf(area, near, whole));
    }
    AppendOpen(ground, y, RowOf(area, y, whole) & beyond.Widened(1, 1), nodes);
  }
  return nodes;
}

bool HasRoom(Ground& ground, const NodeArea& area) {
  const CellRect grid = ground.geometry().bounds();
  const CellRect rows = area.outside ? grid : area.shape.bounds();
  bool room = false;
  for (int y = rows.y; y < EndY(rows) && !room; ++y) {
    ForEachOpenPart(ground, y, RowOf(area, y, Row({0, grid.columns})),
                    [&](int, uint32_t open) { room |= open != 0; });
  }
  return room;
}

// The open nodes over a footprint or touching it. Those deep inside it are left to the area.
Placement PlaceRim(Ground& ground, const CellSet& cells) {
  Placement rim{.depends_on = CellRect{}};
  if (IsEmpty(cells.bounds())) return rim;
  const int before = (ground.size().cells - 1) / 2;
  const int after = ground.size().cells / 2;
  const auto over = [&](int y) { return Dilate(cells, y - after, y + before, before, after); };

  const CellRect grid = ground.geometry().bounds();
  const CellRect reach = Intersection(Grown(ground.size().NodesOver(cells.bounds()), 1), grid);
  std::vector<RowSpan> inside;
  std::vector<Cell> edge;
  const Row within({reach.x, EndX(reach)});
  std::array<Row, 3> rows = {Row(), over(reach.y - 1), over(reach.y)};
  for (int y = reach.y; y < EndY(reach); ++y) {
    rows = {rows[1], rows[2], over(y + 1)};
    const Row deep = (rows[0] & rows[1] & rows[2]).Widened(-1, -1) & within;
    for (const Run run : deep) inside.push_back({y, run.begin, run.end});
    edge.clear();
    AppendOpen(ground, y, ((rows[0] | rows[1] | rows[2]).Widened(1, 1) & within) - deep, edge);
    for (const Cell node : edge) {
      const bool touches = std::any_of(kBlockSteps.begin(), kBlockSteps.end(), [&](Cell step) {
        return rows[step.y + 1].Contains(node.x + step.x) &&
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
    ground.grid().ForEachFootprint(ChunkOf(*cell), [&](const Footprint& footprint) {
      if (!footprint.solid() || !footprint.cells.Contains(*cell)) return;
      const std::vector<Cell> seeds = PlaceRim(ground, footprint.cells).seeds;
      rims.seeds.insert(rims.seeds.end(), seeds.begin(), seeds.end());
    });
  }
  SortNodes(rims.seeds);
  return rims.seeds.empty() ? NearestOpen(ground, point) : rims;
}

}  // namespace

CellSet NodesOfShape(const Ground& ground, Vec2 position, const Shape& shape) {
  return Rasterise(ground.geometry(), shape, Frame::At(position), 0.5 - ground.size().center());
}

std::optional<Placement> PlaceNodes(Ground& ground, NodeArea area) {
  std::vector<Cell> seeds = OutlineOf(ground, area);
  if (seeds.empty() && !HasRoom(ground, area)) return std::nullopt;
  const CellRect reach = seeds.empty() ? ground.geometry().bounds() : Grown(area.shape.bounds(), 1);
  return Placement{std::move(seeds), std::move(area), reach};
}

Placement NearestOpen(Ground& ground, Vec2 point) {
  return {.seeds = ground.regions().Search({.from = ground.ToNodes(point)})};
}

void SeedExits(const Arcs& arcs, Placement& placement) {
  if (!placement.area) return;
  const NodeArea& area = *placement.area;
  const CellRect reach =
      area.outside ? CellRect{0, 0, kMaxGridSide, kMaxGridSide} : area.shape.bounds();
  const size_t outline = placement.seeds.size();
  arcs.exits().ForEachIn(reach, [&](const Arc& arc) {
    if (area.Contains(arc.exit)) placement.seeds.push_back(arc.exit);
  });
  if (placement.seeds.size() > outline) SortNodes(placement.seeds);
}

Placement PlacePart(Ground& ground, const GoalPart& part, const PlacedObstacle* obstacle) {
  if (const auto* point = std::get_if<GoalPoint>(&part.place)) {
    return PlacePoint(ground, point->position);
  }
  if (const auto* area = std::get_if<GoalArea>(&part.place)) {
    if (auto placed = PlaceNodes(ground, {NodesOfShape(ground, area->position, area->shape)}))
      return *placed;
    return {.seeds = PlacePoint(ground, MiddleOf(area->shape, area->position)).seeds};
  }
  if (const auto* away = std::get_if<GoalRetreat>(&part.place)) {
    NodeArea outside{NodesOfShape(ground, away->from, Circle{away->distance}), true};
    if (auto placed = PlaceNodes(ground, std::move(outside))) return *placed;
    return {.seeds =
                ground.regions().Search({.from = ground.ToNodes(away->from), .farthest = true})};
  }
  return PlaceRim(ground, obstacle != nullptr ? obstacle->footprint.cells : CellSet());
}

}  // namespace flownav::internal
