#include "nav/routes/route.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <variant>

#include "nav/fields/line.h"
#include "profiles/footprints/middle.h"

namespace flownav::internal {
namespace {

constexpr size_t kMostFlooded = 1 << 22;  // Nodes.

// The search for the node that comes nearest to a part of a goal, unless that part is gone.
std::optional<NodeSearch> SearchFor(const GoalPart& part, Ground& ground,
                                    const ObstacleSet& obstacles) {
  if (const auto* point = std::get_if<GoalPoint>(&part.place)) {
    return NodeSearch{ground.ToNodes(point->position)};
  }
  if (const auto* area = std::get_if<GoalArea>(&part.place)) {
    return NodeSearch{ground.ToNodes(MiddleOf(area->shape, area->position))};
  }
  if (const auto* away = std::get_if<GoalRetreat>(&part.place)) {
    return NodeSearch{.from = ground.ToNodes(away->from), .farthest = true};
  }
  const PlacedPtr& placed = obstacles.FindActive(std::get<GoalRim>(part.place).obstacle);
  if (!placed) return std::nullopt;
  return NodeSearch{ground.ToNodes(placed->middle())};
}

Vec2d FromCenterOf(Cell node, GridPoint to) { return {to.x - node.x - 0.5, to.y - node.y - 0.5}; }

}  // namespace

Cell ToOneSide(Ground& ground, Cell node, GridPoint goal, int berth) {
  const Vec2d aside = FromCenterOf(node, goal).Unit().Right() * berth;
  Cell best = node;
  double least_miss = kEndless;
  for (const double side : {1, -1}) {
    const GridPoint wanted{node.x + 0.5 + side * aside.x, node.y + 0.5 + side * aside.y};
    const Cell found = ground.regions().Search({.from = wanted, .reachable = node}).front();
    const double miss = FromCenterOf(found, wanted).Length();
    if (miss < least_miss) std::tie(best, least_miss) = std::pair(found, miss);
  }
  return best;
}

Route::~Route() {
  constexpr size_t kFewTiles = 128;
  field_->cache->Release(*field_);
  const bool cheap = field().tiles() <= kFewTiles && field().goal().parts().size() == 1;
  if (passing_ || cheap) atlas_.Retire(field_);
}

Cell Route::NearestFrom(Cell node, const ObstacleSet& obstacles, int berth) {
  Ground& ground = field().ground();
  const auto [known, added] = nearest_.try_emplace({ground.regions().NumberOf(node), berth}, node);
  if (!added) return known->second;

  double least = kEndless;
  GridPoint goal;
  for (const GoalPart& part : field().goal().parts()) {
    std::optional<NodeSearch> search = SearchFor(part, ground, obstacles);
    if (!search) continue;
    search->reachable = node;
    const Cell found = ground.links().SearchReachable(*search);
    const double apart = FromCenterOf(found, search->from).Length() * ground.geometry().cell_size;
    const double short_by =
        search->farthest ? std::get<GoalRetreat>(part.place).distance - apart : apart;
    if (short_by >= least) continue;
    least = short_by;
    goal = search->from;
    known->second = found;
  }
  if (berth > 0) known->second = ToOneSide(ground, known->second, goal, berth);
  return known->second;
}

bool Route::HasFlooded(double area) const {
  // The goal's own nodes are ground enough, as round the trees of a forest.
  if (area < field().cells().cheapest_seeds()) return true;
  return flood_.version == field().version() &&
         (flood_.frontier.empty() || flood_.covered.size() == kMostFlooded ||
          (!flood_.covered.empty() && flood_.covered.back().first > area));
}

void Route::Flood(double area) {
  const auto reach = [&](Cell node) {
    if (!flood_.seen.insert(KeyOf(node)).second) return;
    const std::optional<NodeAnswer> known = field().PeekDistance(node);
    const float distance = known ? known->distance : field().Ask(node).distance;
    if (distance < kInfinity) flood_.frontier.emplace(distance, KeyOf(node));
  };
  if (flood_.version != field().version()) {
    flood_ = {};
    flood_.version = field().version();
    field().cells().ForEachSeed([&](Cell seed, float) { reach(seed); });
  }
  Ground& ground = field().ground();
  WeightCursor weights(ground);
  while (!HasFlooded(area)) {
    const auto [distance, key] = flood_.frontier.top();
    flood_.frontier.pop();
    auto [covered, cost] = flood_.covered.empty() ? std::pair(0.0, 0.f) : flood_.covered.back();
    covered += 1;
    for (const Cell step : kSideSteps) {
      const Cell next = CellOf(key) + step;
      if (weights.At(next) < kInfinity) {
        reach(next);
      } else {
        // A wide unit on the last node before a wall also covers the strip between the two.
        covered += (ground.size().cells - 1) / 2.0;
      }
    }
    cost = std::max(cost, (distance - field().cells().least_start()) / kDistancePerCell);
    flood_.covered.emplace_back(covered, cost);
  }
}

float Route::CostOfArea(double area) const {
  if (flood_.covered.empty() || area < field().cells().cheapest_seeds()) return 0;
  // Each node covers at least one cell, and for most units no more.
  const auto last =
      flood_.covered.begin() + static_cast<size_t>(std::min(area, flood_.covered.size() - 1.0));
  if (last == flood_.covered.begin() || last[-1].first <= area) return last->second;
  return std::partition_point(flood_.covered.begin(), last,
                              [&](const auto& node) { return node.first <= area; })
      ->second;
}

}  // namespace flownav::internal
