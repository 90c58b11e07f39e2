#include "nav/routes/portal_graph.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace flownav::internal {
namespace {

// The sectors of one level that `nodes` reach.
CellRect SectorsOver(CellRect nodes, int level) {
  if (IsEmpty(nodes)) return {};
  const Cell last{EndX(nodes) - 1, EndY(nodes) - 1};
  return Hull(RectOf(SectorPlace::Over({nodes.x, nodes.y}, level).at),
              RectOf(SectorPlace::Over(last, level).at));
}

size_t OwnBytes(const Sector& sector) { return sector.plain_weight > 0 ? 0 : sector.bytes(); }

}  // namespace

PortalGraph::PortalGraph(Ground& ground, TilePool& pool)
    : ground_(ground),
      pool_(pool),
      revision_(ground.grid().revision()),
      levels_(kSectorLevels, TileTable<SectorPtr>(ground.geometry().bounds())) {}

void PortalGraph::Sync() {
  const Grid& grid = ground_.grid();
  if (revision_ == grid.revision()) return;
  const auto edits = grid.journal().Since(std::exchange(revision_, grid.revision()));
  if (!edits) {
    for (TileTable<SectorPtr>& level : levels_) level.Clear();
    sector_bytes_ = 0;
    return CountBytes();
  }
  for (const EditJournal::Entry& edit : *edits) {
    const CellRect nodes = Intersection(Grown(ground_.size().NodesOver(edit.cells), kBorderDepth),
                                        grid.geometry().bounds());
    for (int level = 0; level < kSectorLevels; ++level) {
      ForEachCell(SectorsOver(nodes, level), [&](Cell at) {
        if (const SectorPtr& known = levels_[level].Find(at)) sector_bytes_ -= OwnBytes(*known);
        levels_[level].Erase(at);
      });
    }
  }
  CountBytes();
}

const Sector& PortalGraph::At(SectorPlace place) {
  std::unique_lock lock(mutex_);
  if (const SectorPtr& known = levels_[place.level].Find(place.at)) return *known;
  SectorPtr sector = plain_[place.level];
  // Two threads may build the same sector, which is better than one waiting for the other's.
  lock.unlock();
  const float plain_weight = PlainWeightOf(place);
  if (!sector || sector->plain_weight != plain_weight) {
    Sector built = BuildSector(*this, place);
    built.plain_weight = plain_weight;
    sector = std::make_shared<const Sector>(std::move(built));
  }
  lock.lock();
  if (plain_weight > 0) plain_[place.level] = sector;
  SectorPtr& known = levels_[place.level][place.at];
  if (!known) sector_bytes_ += OwnBytes(*(known = std::move(sector)));
  CountBytes();
  return *known;
}

bool PortalGraph::RecallTrail(int level, Cell to, std::vector<Cell>& corners) {
  const Sector& sector = At(SectorPlace::Over(to, level));
  if (sector.plain_weight > 0) return corners.push_back(to), true;
  for (auto trail = sector.trails.begin(); trail != sector.trails.end(); trail += 3 + trail[2]) {
    if (trail[0] != KeyOf(corners.back()) || trail[1] != KeyOf(to)) continue;
    std::transform(trail + 3, trail + 3 + trail[2], std::back_inserter(corners), CellOf);
    return true;
  }
  return false;
}

void PortalGraph::KeepTrail(int level, absl::Span<const Cell> corners) {
  const Sector& sector = At(SectorPlace::Over(corners.front(), level));
  sector_bytes_ -= OwnBytes(sector);
  sector.trails.insert(sector.trails.end(), {KeyOf(corners.front()), KeyOf(corners.back()),
                                             static_cast<uint32_t>(corners.size() - 1)});
  std::ranges::transform(corners.subspan(1), std::back_inserter(sector.trails), KeyOf);
  sector_bytes_ += OwnBytes(sector);
  CountBytes();
}

void PortalGraph::BuildAll(Executor& executor) {
  for (int level = 0; level < kSectorLevels; ++level) {
    const CellRect sectors = SectorsOver(ground_.geometry().bounds(), level);
    executor.ParallelFor(sectors.rows, [&](size_t row) {
      for (int x = 0; x < sectors.columns; ++x) At({level, {x, static_cast<int>(row)}});
    });
  }
}

void PortalGraph::CountBytes() {
  ground_.route_bytes() = sizeof(*this) + sector_bytes_;
  for (const TileTable<SectorPtr>& level : levels_) ground_.route_bytes() += level.bytes();
}

float PortalGraph::PlainWeightOf(SectorPlace place) {
  if (place.level == 0) {
    const Terrain& terrain = ground_.TerrainAt(place.at);
    return terrain.plain ? terrain.least : 0;
  }
  if (Intersection(place.nodes(), ground_.geometry().bounds()) != place.nodes()) return 0;
  // A plain sector shares its weight with the ring round it, so plain neighbours are alike.
  float weight = kInfinity;
  ForEachCell(SectorsOver(place.nodes(), place.level - 1), [&](Cell at) {
    if (weight > 0) weight = At({place.level - 1, at}).plain_weight;
  });
  return weight;
}

}  // namespace flownav::internal
