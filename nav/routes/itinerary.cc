#include "nav/routes/itinerary.h"

#include <algorithm>

#include "nav/routes/beeline.h"

namespace flownav::internal {

std::vector<GoalCell> EndsOf(const GoalCells& goal) {
  std::vector<GoalCell> ends;
  goal.ForEachSeed([&](Cell seed, float start) {
    ends.push_back({seed, start - goal.least_start()});
  });
  return ends;
}

std::optional<GoalCell> EndInView(Ground& ground, Cell start, const std::vector<GoalCell>& ends) {
  if (ends.empty()) return std::nullopt;
  const float cheapest = WeightOf(ground.grid().LeastCost());
  const GoalCell nearest = std::ranges::min(ends, {}, [&](const GoalCell& end) {
    return end.distance + cheapest * DistanceBetween(start, end.cell);
  });
  if (const Arcs* arcs = ground.arcs()) {
    CellRect all;
    for (const GoalCell& end : ends) all = Hull(all, RectOf(end.cell));
    const float line = nearest.distance + cheapest * DistanceBetween(start, nearest.cell);
    if (arcs->MayBeat(start, all, line)) return std::nullopt;
  }
  return Beelines(ground).IsBest(start, nearest.cell, 0) ? std::optional(nearest) : std::nullopt;
}

std::optional<Itinerary> FindItinerary(PortalGraph& graph, Cell start, GoalCells& goal,
                                       const PortalSearch::Scope& scope) {
  if (!goal.IsReachableFrom(start, Regions::kQuick)) return std::nullopt;
  std::optional<Itinerary> route = PortalSearch(graph, scope).Find(start, EndsOf(goal));
  // A search that fails has flooded all that it could reach. The regions can spare the next one.
  if (!route) graph.ground().regions().JoinAll();
  return route;
}

}  // namespace flownav::internal
