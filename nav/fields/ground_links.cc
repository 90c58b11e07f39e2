#include "nav/fields/ground_links.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <tuple>
#include <utility>

#include "nav/fields/ground.h"

namespace flownav::internal {

void GroundLinks::NoteEdit(CellRect nodes) {
  if (end_tiles_.empty()) return;
  roads_.reset();
  bool due = least_cost_ != ground_.grid().LeastCost();
  ForEachCell(ChunksOf(nodes), [&](Cell tile) { due |= end_tiles_.contains(KeyOf(tile)); });
  if (due) revision_ = 0;
}

void GroundLinks::FindArcs() {
  const LinkSet& links = *access_.links;
  const GridGeometry& grid = ground_.geometry();
  revision_ = links.revision();
  least_cost_ = ground_.grid().LeastCost();
  end_tiles_.clear();
  Ground& beyond = access_.exits_on != nullptr ? *access_.exits_on : ground_;
  std::vector<Arc> arcs;
  links.state().ForEach([&](uint32_t slot) {
    const Link& link = *links.state().At(slot);
    if (!links.Admits(link, access_.profile, ground_.size().cells, access_.gauge)) return;
    for (const Vec2 end : {link.from, link.to}) {
      for (const Cell node : NodesNear(grid, ground_.size(), end))
        end_tiles_.insert(KeyOf(ChunkOf(node)));
    }
    const double cells = double{link.cost} / grid.cell_size;
    const auto cost = static_cast<float>(std::nearbyint(cells * kDistancePerCell));
    const auto add = [&](Vec2 from, Vec2 to) {
      const std::optional<Cell> entry = ground_.NodeAt(from);
      const std::optional<Cell> exit = beyond.NodeAt(to);
      if (entry && exit && entry != exit && ground_.IsOpen(*exit))
        arcs.push_back({*entry, *exit, cost, {links.state().IdOf(slot)}, from, to});
    };
    add(link.from, link.to);
    if (link.two_way) add(link.to, link.from);
  });
  ArcsPtr found = arcs.empty() ? nullptr : std::make_shared<Arcs>(arcs, WeightOf(least_cost_));
  if (found && arcs_ && *found == *arcs_) return;
  arcs_ = std::move(found);
  roads_.reset();
}

const GroundLinks::Roads& GroundLinks::FindRoads() {
  const std::lock_guard lock(mutex_);
  if (roads_) return *roads_;
  Roads roads;
  HashSet<std::pair<uint64_t, uint64_t>> joined;
  for (const Arc& arc : arcs_->entries().all()) {
    const uint64_t from = ground_.regions().NumberOf(arc.entry);
    const uint64_t to = ground_.regions().NumberOf(arc.exit);
    if (from != to && joined.insert({from, to}).second) roads[from].push_back({to, arc.exit});
  }
  return roads_.emplace(std::move(roads));
}

absl::InlinedVector<Cell, 8> GroundLinks::LandingsFrom(Cell node) {
  if (!arcs_) return {};
  const Roads& roads = FindRoads();
  absl::InlinedVector<uint64_t, 8> regions = {ground_.regions().NumberOf(node)};
  if (!roads.contains(regions[0])) return {};
  HashSet<uint64_t> seen = {regions[0]};
  absl::InlinedVector<Cell, 8> landings;
  for (size_t next = 0; next < regions.size(); ++next) {
    const auto leaving = roads.find(regions[next]);
    if (leaving == roads.end()) continue;
    for (const Road& road : leaving->second) {
      if (!seen.insert(road.region).second) continue;
      regions.push_back(road.region);
      landings.push_back(road.landing);
    }
  }
  return landings;
}

bool GroundLinks::Reaches(Cell from, Cell to) {
  const Patch patch = ground_.regions().PatchOf(to);
  const auto walks_there = [&](Cell node) { return ground_.regions().Reaches(node, {patch}); };
  return walks_there(from) || std::ranges::any_of(LandingsFrom(from), walks_there);
}

Cell GroundLinks::SearchReachable(NodeSearch search) {
  const auto rank = [&](Cell node) { return std::pair(ScoreOf(search, node), KeyOf(node)); };
  Cell best = ground_.regions().Search(search).front();
  for (const Cell landing : LandingsFrom(*search.reachable)) {
    search.reachable = landing;
    best = std::ranges::min(best, ground_.regions().Search(search).front(), {}, rank);
  }
  return best;
}

}  // namespace flownav::internal
