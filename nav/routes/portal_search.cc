#include "nav/routes/portal_search.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "nav/fields/tile_solver.h"
#include "nav/routes/short_walks.h"
#include "profiles/prefetch.h"

namespace flownav::internal {
namespace {

// Routes over portals zigzag, and so cost a little more than the crow's flight even in the open.
// Without this allowance the search would spread far to both sides.
constexpr float kZigzag = 1.02f;

// The width of a bucket of the queue. In wider ones, more marks are taken too soon and then again.
constexpr float kBucketCells = 2;

uint32_t TileKeyOf(const GoalCell& seed) { return KeyOf(ChunkOf(seed.cell)); }

// `goal` is in the order of its tiles.
absl::Span<const GoalCell> SeedsIn(absl::Span<const GoalCell> goal, Cell tile) {
  const GoalCell* begin = std::ranges::lower_bound(goal, KeyOf(tile), {}, TileKeyOf);
  const GoalCell* end = std::ranges::upper_bound(goal, KeyOf(tile), {}, TileKeyOf);
  return absl::MakeConstSpan(begin, end);
}

}  // namespace

PortalSearch::PortalSearch(PortalGraph& graph, Scope scope)
    : graph_(graph),
      scope_(scope),
      arcs_(scope.takes_links ? graph.ground().arcs() : nullptr),
      visit_at_(graph.ground().geometry().bounds()) {
  constexpr size_t kUsualVisits = 128;
  visits_.reserve(kUsualVisits);
  marks_.reserve(8 * kUsualVisits);
  queue_.Reserve(8 * kUsualVisits);
}

std::optional<Itinerary> PortalSearch::Find(Cell start, std::vector<GoalCell> goal) {
  start_ = start;
  goal_ = std::move(goal);
  std::ranges::sort(goal_, {}, TileKeyOf);
  for (const GoalCell& seed : goal_) goal_bounds_ = Hull(goal_bounds_, RectOf(seed.cell));
  slope_ = kZigzag * WeightOf(graph_.ground().grid().LeastCost());
  if (arcs_ != nullptr) {
    shortcuts_.Start(arcs_->shortcuts(), {.target = goal_bounds_, .norm = {slope_}});
    shortcuts_.Sharpen(slope_ * (CellsBetween(start, goal_bounds_) + kSide));
  }

  const uint32_t first = VisitAt(start);
  const float least =
      visits_[first].sector->portals.empty() ? 0 : marks_[0].ahead - 2 * kSide * slope_;
  queue_.Restart(least, kBucketCells * slope_);
  SetOut(start, 0, kNone);
  Run();
  return best_ < kInfinity ? std::optional(Retrace()) : std::nullopt;
}

void PortalSearch::SetOut(Cell node, float cost, uint32_t from) {
  const Visit visit = visits_[VisitAt(node)];
  TileSolver solver(graph_.ground(), graph_.pool(), visit.place.at);
  solver.SolveFrom({{node, 0}});
  for (const GoalCell& seed : SeedsIn(goal_, visit.place.at)) {
    const float whole = cost + solver.DistanceAt(seed.cell) + seed.distance;
    if (whole < best_) std::tie(best_, last_) = std::pair(whole, from);
  }
  const auto offer = [&](uint32_t mark, Cell at) {
    const float there = cost + solver.DistanceAt(at);
    if (there < marks_[mark].cost) Lower(mark, there, from);
  };
  for (uint32_t i = 0; i < visit.sector->portals.size(); ++i) {
    const Sector::Portal& portal = visit.sector->portals[i];
    offer(visit.first_mark + i, visit.place.NodeOn(portal.side, portal.crossing.along));
  }
  for (uint32_t i = visit.first_entry; i < visit.entries_end; ++i)
    offer(entries_[i].mark, entries_[i].arc->entry);
  if (arcs_ != nullptr) SetOutNearby(node, cost, from);
}

void PortalSearch::SetOutNearby(Cell node, float cost, uint32_t from) {
  const CellRect near = Grown(RectOf(node), kShortWalk);
  const float most = 2 * kShortWalk * graph_.ground().WeightAt(node);
  std::optional<ShortWalks> walks;
  const auto cost_at = [&](Cell end) {
    if (!Contains(near, end) || ChunkOf(end) == ChunkOf(node)) return kInfinity;
    if (!walks) walks.emplace(graph_.ground(), graph_.pool(), std::array{GoalCell{node, 0}});
    return cost + walks->DistanceAt(end, most);
  };
  ForEachCell(ChunksOf(Intersection(near, goal_bounds_)), [&](Cell tile) {
    for (const GoalCell& seed : SeedsIn(goal_, tile)) {
      const float whole = cost_at(seed.cell) + seed.distance;
      if (whole < best_) std::tie(best_, last_) = std::pair(whole, from);
    }
  });
  arcs_->entries().ForEachIn(near, [&](const Arc& arc) {
    const float there = cost_at(arc.entry);
    if (there == kInfinity) return;
    const Visit visit = visits_[VisitAt(arc.entry)];
    for (uint32_t i = visit.first_entry; i < visit.entries_end; ++i) {
      const uint32_t mark = entries_[i].mark;
      if (entries_[i].arc == &arc && there < marks_[mark].cost) Lower(mark, there, from);
    }
  });
}

uint32_t PortalSearch::MarkAt(Cell node, int side) {
  const Visit& visit = visits_[VisitAt(node)];
  const int along = (side < kLeft ? node.x : node.y) & (visit.place.side() - 1);
  const int portal = visit.sector->Find(side, along);
  return portal < 0 ? kNone : visit.first_mark + portal;
}

void PortalSearch::FloodFrom(uint32_t mark) {
  for (Mark& other : marks_) other.cost = kInfinity;
  queue_.Restart(0, kBucketCells * WeightOf(graph_.ground().grid().LeastCost()));
  Enter(mark, 0, kNone);
  Run();
}

int PortalSearch::LevelAt(Cell node) const {
  for (int level = scope_.coarsest; level > scope_.finest; --level) {
    const CellRect nodes = SectorPlace::Over(node, level).nodes();
    if (arcs_ != nullptr && (arcs_->entries().AnyIn(nodes) || arcs_->exits().AnyIn(nodes)))
      continue;
    const CellRect round = Grown(nodes, scope_.coarse_beyond[level]);
    if (!Contains(round, start_) && !Overlap(round, goal_bounds_)) return level;
  }
  return scope_.finest;
}

uint32_t PortalSearch::VisitAt(Cell node) {
  const SectorPlace place = SectorPlace::Over(node, LevelAt(node));
  const CellRect nodes = place.nodes();
  uint32_t& known = visit_at_[ChunkOf({nodes.x, nodes.y})];
  if (known != 0) return known - 1;
  const auto number = static_cast<uint32_t>(visits_.size());
  known = number + 1;

  Visit& visit = visits_.emplace_back();
  visit = {&graph_.At(place), place, static_cast<uint32_t>(marks_.size())};
  const std::vector<Sector::Portal>& portals = visit.sector->portals;
  // A sector is seldom in the cache, and these would otherwise be waited for one by one.
  const std::vector<Sector::Edge>& edges = visit.sector->edges;
  PrefetchBytes(portals.data(), portals.size() * sizeof(Sector::Portal));
  PrefetchBytes(edges.data(),
                std::min<size_t>(edges.size() * sizeof(Sector::Edge), 32 * kCacheLine));
  if (gains_.size() < portals.size()) gains_.resize(portals.size());
  const Vec2 half = ToVec({goal_bounds_.columns, goal_bounds_.rows}) * 0.5f;
  const Vec2 middle = ToVec({goal_bounds_.x - nodes.x, goal_bounds_.y - nodes.y}) + half;
  for (const Sector::Portal& portal : portals) {
    const Vec2 offset = portal.point - middle;
    const Vec2 gap{Positive(std::abs(offset.x) - half.x), Positive(std::abs(offset.y) - half.y)};
    Mark& mark = marks_.emplace_back();
    mark.ahead = slope_ * Length(gap);
    mark.visit = number;
  }
  if (Overlap(nodes, goal_bounds_)) {
    const auto seeds = SeedsIn(goal_, place.at);
    if (!seeds.empty()) visit.first_finish = MeasureTo(visit, seeds);
  }
  if (arcs_ != nullptr) AddArcs(number);
  return number;
}

uint32_t PortalSearch::MeasureTo(const Visit& visit, absl::Span<const GoalCell> ends) {
  TileSolver solver(graph_.ground(), graph_.pool(), visit.place.at);
  solver.SolveFrom(ends);
  const auto first = static_cast<uint32_t>(finishes_.size());
  for (const Sector::Portal& portal : visit.sector->portals) {
    finishes_.push_back(solver.DistanceAt(visit.place.NodeOn(portal.side, portal.crossing.along)) +
                        portal.crossing.weight);
  }
  return first;
}

// It also lowers the bounds of the sector's marks by as much as shortcuts could save.
void PortalSearch::AddArcs(uint32_t number) {
  Visit& visit = visits_[number];
  const CellRect nodes = visit.place.nodes();
  visit.first_entry = static_cast<uint32_t>(entries_.size());
  arcs_->entries().ForEachIn(nodes, [&](const Arc& arc) {
    if (!Contains(scope_.within, arc.exit)) return;
    entries_.push_back(
        {&arc, static_cast<uint32_t>(marks_.size()), MeasureTo(visit, {{arc.entry, 0}})});
    const double onward =
        std::min(slope_ * CellsBetween(arc.exit, goal_bounds_), shortcuts_.From(RectOf(arc.exit)));
    marks_.push_back({.ahead = static_cast<float>(arc.cost + onward), .visit = number});
  });
  visit.entries_end = static_cast<uint32_t>(entries_.size());
  const auto by_shortcut = static_cast<float>(shortcuts_.From(Grown(nodes, 1)));
  for (size_t i = 0; i < visit.sector->portals.size(); ++i) {
    float& ahead = marks_[visit.first_mark + i].ahead;
    ahead = std::min(ahead, by_shortcut);
  }
}

const Arc* PortalSearch::ArcOf(uint32_t mark) const {
  const Visit& visit = visits_[marks_[mark].visit];
  const size_t portals_end = visit.first_mark + visit.sector->portals.size();
  return mark < portals_end ? nullptr : entries_[visit.first_entry + mark - portals_end].arc;
}

uint32_t PortalSearch::FindTwin(uint32_t mark) {
  const Visit visit = visits_[marks_[mark].visit];
  const Sector::Portal& portal = visit.sector->portals[mark - visit.first_mark];
  const Cell beyond =
      visit.place.NodeOn(portal.side, portal.crossing.along) + kSideSteps[portal.side];
  if (!Contains(scope_.within, beyond)) return kNone;
  const Visit& next = visits_[VisitAt(beyond)];
  if (next.place.level != visit.place.level) return MarkAt(beyond, portal.side ^ 1);
  // Two sectors of one level have the same portals on their border.
  const uint32_t own = visit.first_mark + visit.sector->first_on[portal.side];
  const uint32_t other = next.first_mark + next.sector->first_on[portal.side ^ 1];
  const uint32_t count =
      visit.sector->first_on[portal.side + 1] - visit.sector->first_on[portal.side];
  for (uint32_t i = 0; i < count; ++i) {
    marks_[own + i].twin = other + i;
    marks_[other + i].twin = own + i;
  }
  return marks_[mark].twin;
}

inline void PortalSearch::Lower(uint32_t mark, float cost, uint32_t from) {
  marks_[mark].cost = cost;
  marks_[mark].from = from;
  queue_.Push(cost + marks_[mark].ahead, mark, cost);
}

inline void PortalSearch::Enter(uint32_t mark, float cost, uint32_t from) {
  marks_[mark].cost = cost;
  marks_[mark].from = from;
  const Visit& visit = visits_[marks_[mark].visit];
  const uint32_t portal = mark - visit.first_mark;
  if (visit.first_finish != kNone && cost + finishes_[visit.first_finish + portal] < best_) {
    best_ = cost + finishes_[visit.first_finish + portal];
    last_ = mark;
  }
  for (uint32_t i = visit.first_entry; i < visit.entries_end; ++i) {
    const float there = cost + finishes_[entries_[i].first_finish + portal];
    if (there < marks_[entries_[i].mark].cost) Lower(entries_[i].mark, there, mark);
  }
  // No branch could foresee which edges gain, so those are listed without one.
  Sector::Edge* gain = gains_.data();
  for (const Sector::Edge edge : visit.sector->EdgesOf(portal)) {
    *gain = {visit.first_mark + edge.to, cost + edge.cost};
    gain += gain->cost < marks_[gain->to].cost ? 1 : 0;
  }
  for (const Sector::Edge* next = gains_.data(); next != gain; ++next)
    Lower(next->to, next->cost, mark);
}

void PortalSearch::Run() {
  for (BoundQueue::Entry entry; queue_.Pop(best_, entry);) {
    const Mark& mark = marks_[entry.mark];
    if (entry.cost != mark.cost) continue;
    if (const Arc* arc = arcs_ != nullptr ? ArcOf(entry.mark) : nullptr) {
      SetOut(arc->exit, arc->Offer(entry.cost), entry.mark);
      continue;
    }
    const uint32_t twin = mark.twin != kNone ? mark.twin : FindTwin(entry.mark);
    if (twin != kNone && entry.cost < marks_[twin].cost) Enter(twin, entry.cost, entry.mark);
  }
}

Itinerary PortalSearch::Retrace() const {
  Itinerary route{.stops = {}, .cost = best_};
  for (uint32_t mark = last_; mark != kNone; mark = marks_[mark].from) {
    if (const Arc* arc = ArcOf(mark))
      route.stops.push_back({arc->entry, kAnywhere, 0, marks_[mark].cost, arc});
    const uint32_t before = marks_[mark].from;
    if (before == kNone || marks_[before].visit == marks_[mark].visit || ArcOf(before) != nullptr)
      continue;
    const Visit& visit = visits_[marks_[before].visit];
    const Sector::Portal& portal = visit.sector->portals[before - visit.first_mark];
    route.stops.push_back({visit.place.NodeOn(portal.side, portal.crossing.along), portal.side,
                           visit.place.level, marks_[before].cost});
  }
  std::ranges::reverse(route.stops);
  return route;
}

}  // namespace flownav::internal
