#include "nav/routes/sector.h"

#include <algorithm>
#include <optional>

#include "nav/fields/tile_solver.h"
#include "nav/routes/beeline.h"
#include "nav/routes/portal_graph.h"
#include "nav/routes/portal_search.h"

namespace flownav::internal {
namespace {

// The cells of open border for each portal, by level. Wider spacing is quicker, and less exact.
constexpr std::array<float, kSectorLevels> kSpacings = {16, 32, 128};

// The costs between all portals of a sector.
class CostTable {
 public:
  explicit CostTable(size_t portals) : size_(portals), costs_(portals * portals, kInfinity) {}

  void Set(size_t a, size_t b, float cost) { costs_[a * size_ + b] = costs_[b * size_ + a] = cost; }

  void FillEdges(Sector& sector) const {
    sector.edges.reserve(costs_.size() - std::ranges::count(costs_, kInfinity));
    for (uint32_t from = 0; from < size_; ++from) {
      for (uint32_t to = 0; to < size_; ++to) {
        const float cost = costs_[from * size_ + to];
        if (cost < kInfinity) sector.edges.push_back({to, cost});
      }
      sector.portals[from].edges_end = static_cast<uint32_t>(sector.edges.size());
    }
  }

 private:
  size_t size_;
  std::vector<float> costs_;
};

Border BorderOf(const Sector& sector, int side) {
  Border border{.crossings = {}, .last_walk = sector.last_walks[side]};
  for (uint32_t i = sector.first_on[side]; i < sector.first_on[side + 1]; ++i) {
    border.crossings.push_back(sector.portals[i].crossing);
  }
  return border;
}

Border PortalsAbove(PortalGraph& graph, SectorPlace place, int side) {
  Border all;
  for (int along = 0; along < place.side(); along += place.side() / kSectorsAcross) {
    const Cell node = place.NodeOn(side, along);
    const bool on_grid = graph.ground().geometry().Contains(node);
    all.Append(
        on_grid ? BorderOf(graph.At(SectorPlace::Over(node, place.level - 1)), side) : Border{},
        along);
  }
  return Thinned(all, kSpacings[place.level - 1], kSpacings[place.level]);
}

// Most pairs see each other, or are already known to be apart. The others take a solve.
void MeasureTile(PortalGraph& graph, SectorPlace place, const Sector& sector, CostTable& costs) {
  Ground& ground = graph.ground();
  const Terrain& terrain = ground.TerrainAt(place.at);
  const auto node_of = [&](size_t i) {
    return place.NodeOn(sector.portals[i].side, sector.portals[i].crossing.along);
  };
  Beelines lines(ground);
  std::optional<TileSolver> solver;
  std::vector<int> areas(sector.portals.size(), -1);  // Equal for the portals that a solve reached.
  for (size_t from = 0; from < areas.size(); ++from) {
    const Cell source = node_of(from);
    bool solved = false;
    for (size_t to = from + 1; to < areas.size(); ++to) {
      if (areas[to] != areas[from]) continue;
      const float least =
          Length(sector.portals[to].point - sector.portals[from].point) * terrain.least;
      if (!terrain.weights && !terrain.twisty && lines.Cost(source, node_of(to)) < kInfinity) {
        costs.Set(from, to, least);
        continue;
      }
      if (!solver) solver.emplace(ground, graph.pool(), place.at);
      if (!std::exchange(solved, true)) solver->SolveFrom({{source, 0}});
      const float own = terrain.WeightAt(ground.kernel().layout, WithinChunk(source));
      costs.Set(from, to, std::max(least, solver->DistanceAt(node_of(to)) + own));
    }
    for (size_t to = from + 1; solved && to < areas.size(); ++to) {
      if (solver->DistanceAt(node_of(to)) < kInfinity) areas[to] = static_cast<int>(from);
    }
  }
}

void MeasureAbove(PortalGraph& graph, SectorPlace place, const Sector& sector, CostTable& costs) {
  PortalSearch search(graph, {.within = place.nodes(),
                              .finest = place.level - 1,
                              .coarsest = place.level - 1,
                              .takes_links = false});
  std::vector<uint32_t> marks;
  for (const Sector::Portal& portal : sector.portals) {
    marks.push_back(search.MarkAt(place.NodeOn(portal.side, portal.crossing.along), portal.side));
  }
  for (size_t from = 0; from + 1 < marks.size(); ++from) {
    search.FloodFrom(marks[from]);
    for (size_t to = from + 1; to < marks.size(); ++to)
      costs.Set(from, to, search.CostOf(marks[to]));
  }
}

}  // namespace

Sector BuildSector(PortalGraph& graph, SectorPlace place) {
  Sector sector;
  for (uint8_t side = 0; side < 4; ++side) {
    const Border border = place.level == 0 ? PortalsOf(graph.ground(), place.at, side, kSpacings[0])
                                           : PortalsAbove(graph, place, side);
    for (const Crossing& crossing : border.crossings) {
      const Vec2 node = ToVec(SectorPlace{place.level, {}}.NodeOn(side, crossing.along));
      sector.portals.push_back(
          {crossing, node + (ToVec(kSideSteps[side]) + Vec2{1, 1}) * 0.5f, side});
    }
    sector.first_on[side + 1] = static_cast<uint32_t>(sector.portals.size());
    sector.last_walks[side] = border.last_walk;
  }
  sector.portals.shrink_to_fit();
  CostTable costs(sector.portals.size());
  (place.level == 0 ? MeasureTile : MeasureAbove)(graph, place, sector, costs);
  costs.FillEdges(sector);
  return sector;
}

}  // namespace flownav::internal
