#include "nav/routes/portal_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "nav/fields/tile_solver.h"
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
    : graph_(graph), scope_(scope), visit_at_(graph.ground().geometry().bounds()) {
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

  const Visit first = visits_[VisitAt(start)];
  TileSolver solver(graph_.ground(), graph_.pool(), first.place.at);
  solver.SolveFrom({{start, 0}});
  for (const GoalCell& seed : SeedsIn(goal_, first.place.at)) {
    best_ = std::min(best_, solver.DistanceAt(seed.cell) + seed.distance);
  }
  const float least = first.sector->portals.empty() ? 0 : marks_[0].ahead - 2 * kSide * slope_;
  queue_.Restart(least, kBucketCells * slope_);
  for (uint32_t i = 0; i < first.sector->portals.size(); ++i) {
    const Sector::Portal& portal = first.sector->portals[i];
    const float cost = solver.DistanceAt(first.place.NodeOn(portal.side, portal.crossing.along));
    if (cost < kInfinity) Lower(first.first_mark + i, cost, kNone);
  }
  Run();
  return best_ < kInfinity ? std::optional(Retrace()) : std::nullopt;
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
    const CellRect round =
        Grown(SectorPlace::Over(node, level).nodes(), scope_.coarse_beyond[level]);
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
  if (Overlap(nodes, goal_bounds_)) MeasureToGoal(visit);
  return number;
}

void PortalSearch::MeasureToGoal(Visit& visit) {
  const auto seeds = SeedsIn(goal_, visit.place.at);
  if (seeds.empty()) return;
  TileSolver solver(graph_.ground(), graph_.pool(), visit.place.at);
  solver.SolveFrom(seeds);
  visit.first_finish = static_cast<uint32_t>(finishes_.size());
  for (const Sector::Portal& portal : visit.sector->portals) {
    finishes_.push_back(solver.DistanceAt(visit.place.NodeOn(portal.side, portal.crossing.along)) +
                        portal.crossing.weight);
  }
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
    const uint32_t twin = mark.twin != kNone ? mark.twin : FindTwin(entry.mark);
    if (twin != kNone && entry.cost < marks_[twin].cost) Enter(twin, entry.cost, entry.mark);
  }
}

Itinerary PortalSearch::Retrace() const {
  Itinerary route{.stops = {}, .cost = best_};
  for (uint32_t mark = last_; mark != kNone && marks_[mark].from != kNone;
       mark = marks_[mark].from) {
    const uint32_t before = marks_[mark].from;
    if (marks_[before].visit == marks_[mark].visit) continue;
    const Visit& visit = visits_[marks_[before].visit];
    const Sector::Portal& portal = visit.sector->portals[before - visit.first_mark];
    route.stops.push_back({visit.place.NodeOn(portal.side, portal.crossing.along), portal.side,
                           visit.place.level, marks_[before].cost});
  }
  std::ranges::reverse(route.stops);
  return route;
}

}  // namespace flownav::internal
