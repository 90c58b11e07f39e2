#include "nav/agents/routes.h"
#include "nav/agents/reach.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <variant>

namespace flownav::internal {
namespace {

// The search for the node that comes nearest to a part of a goal, unless that part is gone.
std::optional<NodeSearch> SearchFor(const GoalPart& part, Ground& ground,
                                    const ObstacleSet& obstacles) {
  if (const std::optional<Vec2> center = CenterOf(part)) return NodeSearch{ground.ToNodes(*center)};
  if (const auto* away = std::get_if<GoalRetreat>(&part.place)) {
    return NodeSearch{.from = ground.ToNodes(away->from), .farthest = true};
  }
  const PlacedPtr& placed = obstacles.FindActive(std::get<GoalRim>(part.place).obstacle);
  if (!placed) return std::nullopt;
  return NodeSearch{ground.ToNodes(placed->middle())};
}

}  // namespace

void Routes::BeginSubstep(bool world_changed) {
  ForgetOrders();
  absl::erase_if(routes_, [&](const auto& entry) { return entry.second->used_ != substep_; });
  ++substep_;
  batch_.clear();
  for (const auto& [cached, route] : routes_) {
    if (world_changed) route->nearest_.clear();
    if (!route->field().IsSynced()) batch_.push_back(cached);
  }
  if (!batch_.empty()) cache_.WithEach(batch_, [](size_t, Field&) {});
}

Route& Routes::For(const FieldKey& key) {
  FieldPtr field = cache_.Get(key);
  std::unique_ptr<Route>& route = routes_[field.get()];
  if (!route) {
    route = std::make_unique<Route>(std::move(field), substep_);
    cache_.With(route->cached(), [](Field&) {});
  }
  route->Use(substep_);
  return *route;
}

Route& Routes::Of(const Agent& agent, const Order& order, UnitSize size) {
  Route*& route = by_order_[{agent.task.order, agent.profile, size.cells}];
  if (route == nullptr) {
    route =
        &For({order.follows() ? Goal::At(order.anchor) : order.goal, agent.profile, size.cells});
  }
  return *route;
}

std::pair<Cell, Route*> Routes::Nearest(Route& route, Cell node) {
  Ground& ground = route.field().ground();
  const FieldKey& key = route.cached().key;
  const Patch patch = ground.regions().PatchOf(node);
  const auto [nearest, added] = route.nearest_.try_emplace({KeyOf(patch.tile), patch.label}, node);
  double least = std::numeric_limits<double>::infinity();
  for (size_t i = 0; added && i < key.goal.parts().size(); ++i) {
    const GoalPart& part = key.goal.parts()[i];
    std::optional<NodeSearch> search = SearchFor(part, ground, obstacles_);
    if (!search) continue;
    search->reachable = node;
    const Cell found = ground.regions().Search(*search).front();
    const double x = found.x + 0.5 - search->from.x;
    const double y = found.y + 0.5 - search->from.y;
    const double apart = std::sqrt(x * x + y * y) * ground.geometry().cell_size;
    const double short_by =
        search->farthest ? std::get<GoalRetreat>(part.place).distance - apart : apart;
    if (short_by >= least) continue;
    least = short_by;
    nearest->second = found;
  }
  const Cell goal = nearest->second;
  return {goal, &For({Goal::At(ground.CenterOf(goal)), key.profile, key.unit_cells})};
}

void Routes::Prefetch(std::vector<std::pair<Route*, Cell>>& nodes) {
  std::sort(nodes.begin(), nodes.end(), [](const auto& a, const auto& b) {
    return a.first != b.first ? std::less()(a.first, b.first) : InRowOrder(a.second, b.second);
  });
  batch_.clear();
  batch_starts_.clear();
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (i > 0 && nodes[i].first == nodes[i - 1].first) continue;
    batch_.push_back(&nodes[i].first->cached());
    batch_starts_.push_back(i);
  }
  batch_starts_.push_back(nodes.size());
  cache_.WithEach(batch_, [&](size_t job, Field& field) {
    for (size_t i = batch_starts_[job]; i < batch_starts_[job + 1]; ++i) field.Ask(nodes[i].second);
  });
}

NodeAnswer Routes::Ask(Route& route, Cell node) {
  return cache_.With(route.cached(), [&](Field& field) { return field.Ask(node); });
}

float Routes::CostOfRoom(Route& route, double area) {
  Route::Flood& found = route.flood_;
  if (found.version != route.field().version()) {
    found = {};
    found.version = route.field().version();
  }
  const float cell_size = route.field().ground().geometry().cell_size;
  constexpr double kMostNodes = 1 << 22;
  const auto wanted = static_cast<size_t>(std::min(area / cell_size / cell_size, kMostNodes));
  const auto reach = [&](Cell node) {
    if (node.x < 0 || node.y < 0 || !found.flooded.insert(KeyOf(node)).second) return;
    const float distance = Ask(route, node).distance;
    if (distance < kInfinity) found.frontier.emplace(distance, KeyOf(node));
  };
  if (found.flooded.empty()) route.field().cells().ForEachSeed(reach);
  while (found.rising.size() <= wanted && !found.frontier.empty()) {
    const auto [distance, key] = found.frontier.top();
    found.frontier.pop();
    found.rising.push_back(std::max(distance, found.rising.empty() ? 0 : found.rising.back()));
    for (const Cell step : kSideSteps) reach(CellOf(key) + step);
  }
  if (found.rising.empty()) return 0;
  return found.rising[std::min(wanted, found.rising.size() - 1)] / kDistancePerCell * cell_size;
}

}  // namespace flownav::internal
