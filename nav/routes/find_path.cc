// The search gives the portals. The way from each to the next is a line, or else is traced within
// its tile. Pulling the whole taut then takes it off the portals, and onto the corners.
// Links part a path into walks, each of which is pulled taut by itself.
#include "nav/routes/find_path.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "nav/fields/line.h"
#include "nav/fields/tile_solver.h"
#include "nav/routes/beeline.h"
#include "nav/routes/itinerary.h"
#include "nav/routes/short_walks.h"
#include "nav/routes/taut.h"

namespace flownav::internal {
namespace {

// The path is pulled taut afterwards, so it can bear coarse sectors much nearer than a unit can.
constexpr PortalSearch::Scope kPathScope = {.coarse_beyond = {0, 8, 512}};

// Portals may lead round the wrong side of a block, for a dozen cells more. That is too large a
// share of a walk below this many cells of the cheapest ground, unless it is about as the crow
// flies.
constexpr float kExactWalk = 128;
constexpr float kAboutStraight = 1.06f;

using Stops = absl::Span<const Itinerary::Stop>;

// Carries `corners` on to the nearest of `ends`, within the tile that it has come to.
void CrossTile(PortalGraph& graph, Beelines& lines, absl::Span<const GoalCell> ends,
               std::vector<Cell>& corners) {
  Ground& ground = graph.ground();
  const Cell from = corners.back();
  if (ends.size() == 1 && !ground.TerrainAt(ChunkOf(from)).weights &&
      lines.Cost(from, ends[0].cell) < kInfinity) {
    return corners.push_back(ends[0].cell);
  }
  TileSolver solver(ground, graph.pool(), ChunkOf(from));
  solver.SolveFrom(ends);
  std::vector<Cell> trail = {from};
  solver.Follow(from, trail);
  AppendCorners(lines, trail, corners);
}

// Carries `corners` on through `stops`, and over the border after the last.
void FollowStops(PortalGraph& graph, Beelines& lines, Stops stops, std::vector<Cell>& corners);

// The corners of the way across the sector of `stop`, from its node `from`.
std::vector<Cell> TrailTo(PortalGraph& graph, Beelines& lines, Cell from,
                          const Itinerary::Stop& stop) {
  std::vector<Cell> corners = {from};
  if (stop.level > 0) {
    PortalSearch search(graph, {.within = SectorPlace::Over(from, stop.level).nodes(),
                                .coarsest = 0,
                                .takes_links = false});
    FollowStops(graph, lines, search.Find(from, {{stop.node, 0}}).value().stops, corners);
  }
  CrossTile(graph, lines, {{stop.node, 0}}, corners);
  PullTaut(lines, corners);
  return corners;
}

void FollowStops(PortalGraph& graph, Beelines& lines, Stops stops, std::vector<Cell>& corners) {
  for (const Itinerary::Stop& stop : stops) {
    // The way from the start is nobody else's.
    const bool shared = corners.size() > 1;
    if (!shared || !graph.RecallTrail(stop.level, stop.node, corners)) {
      const std::vector<Cell> trail = TrailTo(graph, lines, corners.back(), stop);
      if (shared) graph.KeepTrail(stop.level, trail);
      corners.insert(corners.end(), trail.begin() + 1, trail.end());
    }
    corners.push_back(stop.node + kSideSteps[stop.side]);
  }
}

// The corners of the cheapest walk to `ends`, or none if that costs more than `most`.
std::vector<Cell> WalkExactly(PortalGraph& graph, Beelines& lines, Cell start,
                              absl::Span<const GoalCell> ends, float most) {
  ShortWalks walks(graph.ground(), graph.pool(), ends);
  if (walks.DistanceAt(start, most) == kInfinity) return {};
  std::vector<Cell> trail = {start};
  walks.Follow(start, trail);
  std::vector<Cell> corners = {start};
  AppendCorners(lines, trail, corners);
  PullTaut(lines, corners);
  return corners;
}

// The cost of a walk that is short and far from straight. Nothing for any other.
std::optional<float> CostOfShortDetour(Beelines& lines, const std::vector<Cell>& corners) {
  const float least = WeightOf(lines.ground().grid().LeastCost());
  const float flight = DistanceBetween(corners.front(), corners.back());
  if (flight > kExactWalk) return std::nullopt;
  float cost = 0;
  for (size_t i = 1; i < corners.size(); ++i) cost += lines.Cost(corners[i - 1], corners[i]);
  if (cost > kExactWalk * least || cost < kAboutStraight * flight * least) return std::nullopt;
  return cost;
}

// The corners of a walk through `stops`, none of which is a link, to the nearest of `ends`.
std::vector<Cell> WalkThrough(PortalGraph& graph, Beelines& lines, Cell start, Stops stops,
                              const std::vector<GoalCell>& ends) {
  std::vector<Cell> tiles;
  for (const Itinerary::Stop& stop : stops) tiles.push_back(ChunkOf(stop.node));
  graph.ground().PrefetchTerrain(tiles);
  std::vector<Cell> corners = {start};
  FollowStops(graph, lines, stops, corners);
  std::vector<GoalCell> in_tile;
  for (const GoalCell& end : ends) {
    if (ChunkOf(end.cell) == ChunkOf(corners.back())) in_tile.push_back(end);
  }
  if (stops.empty() && graph.ground().arcs() != nullptr && in_tile.size() < ends.size())
    return WalkExactly(graph, lines, start, ends, kInfinity);
  CrossTile(graph, lines, in_tile, corners);
  PullTaut(lines, corners);
  const std::optional<float> cost =
      stops.empty() ? std::nullopt : CostOfShortDetour(lines, corners);
  if (!cost) return corners;
  std::vector<Cell> exact = WalkExactly(graph, lines, start, ends, *cost);
  return exact.empty() ? corners : exact;
}

// The path from `from` through the centres of `corners`, and then on to `to` if that is given.
Path ToPath(Beelines& lines, Vec2 from, const std::vector<Cell>& corners, std::optional<Vec2> to) {
  Ground& ground = lines.ground();
  std::vector<Vec2> points = {from};
  std::vector<double> costs;  // From each point to the next.
  const auto cost_between = [&](Vec2 a, Vec2 b) {
    return LineCost(ground, ground.ToNodes(a), ground.ToNodes(b));
  };
  // A wide unit's end can be off its node, where no line is open.
  const auto stub = [&](Vec2 end, Cell node) {
    return ground.WeightAt(node) * (Widen(end) - Widen(ground.CenterOf(node))).Length() /
           ground.geometry().cell_size;
  };
  for (size_t i = 0; i < corners.size(); ++i) {
    points.push_back(ground.CenterOf(corners[i]));
    costs.push_back(i == 0 ? stub(from, corners[0]) : lines.Cost(corners[i - 1], corners[i]));
  }
  if (to) {
    points.push_back(*to);
    costs.push_back(stub(*to, corners.back()));
  }
  const auto try_to_skip = [&](size_t i) {
    if (i < 1 || i + 1 >= points.size()) return false;
    const bool repeated = points[i] == points[i - 1] || points[i] == points[i + 1];
    const double both = costs[i - 1] + costs[i];
    const double direct = repeated ? both : cost_between(points[i - 1], points[i + 1]);
    if (direct > both * kSameCost) return false;
    costs[i - 1] = direct;
    costs.erase(costs.begin() + static_cast<ptrdiff_t>(i));
    points.erase(points.begin() + static_cast<ptrdiff_t>(i));
    return true;
  };
  for (bool more = true; more;) more = try_to_skip(1) || try_to_skip(points.size() - 2);
  if (points.size() == 2 && points[0] == points[1]) return {{from}, 0};
  double cost = 0;
  for (const double part : costs) cost += part;
  return {std::move(points),
          static_cast<float>(cost / kDistancePerCell * ground.geometry().cell_size)};
}

}  // namespace

Path FindPath(PortalGraph& graph, const ObstacleSet& obstacles, Vec2 from, Vec2 to) {
  Ground& ground = graph.ground();
  std::optional<Cell> start = ground.NodeAt(from);
  if (!start) return {};
  const Goal goal = Goal::At(to);
  GoalCells cells(goal, ground, obstacles);
  cells.Update({});
  Beelines lines(ground);
  const std::optional<Vec2> end = cells.IsExact(0) ? std::optional(to) : std::nullopt;
  const std::vector<GoalCell> ends = EndsOf(cells);
  if (const auto seen = EndInView(ground, *start, ends))
    return ToPath(lines, from, {*start, seen->cell}, end);
  const std::optional<Itinerary> route = FindItinerary(graph, *start, cells, kPathScope);
  if (!route) return {};

  Path path{.cost = 0};
  Stops stops = route->stops;
  const auto walk = [&](size_t count, const std::vector<GoalCell>& to_nodes,
                        std::optional<Vec2> point) {
    const std::vector<Cell> corners =
        WalkThrough(graph, lines, *start, stops.first(count), to_nodes);
    const Path part = ToPath(lines, from, corners, point);
    path.points.insert(path.points.end(), part.points.begin(), part.points.end());
    path.cost += part.cost;
  };
  for (size_t i = 0; i < stops.size();) {
    const Arc* arc = stops[i++].arc;
    if (arc == nullptr) continue;
    walk(i - 1, {{arc->entry, 0}}, arc->from);
    path.links.push_back({static_cast<int>(path.points.size()) - 1, arc->link});
    path.cost += arc->cost / kDistancePerCell * ground.geometry().cell_size;
    stops.remove_prefix(std::exchange(i, 0));
    start = arc->exit;
    from = arc->to;
  }
  walk(stops.size(), ends, end);
  return path;
}

}  // namespace flownav::internal
