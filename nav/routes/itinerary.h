// Routes over the portal graph, to goals of any kind.
#pragma once

#include <optional>
#include <vector>

#include "nav/fields/goal_cells.h"
#include "nav/routes/portal_search.h"

namespace flownav::internal {

// The nodes where routes from outside a goal end, less the least start distance among its parts.
std::vector<GoalCell> EndsOf(const GoalCells& goal);

// The end to which the straight way from the open node `start` is the best of all routes, if any.
std::optional<GoalCell> EndInView(Ground& ground, Cell start, const std::vector<GoalCell>& ends);

// Nothing if there is no route from the open node `start`. `scope` covers the whole grid.
std::optional<Itinerary> FindItinerary(PortalGraph& graph, Cell start, GoalCells& goal,
                                       const PortalSearch::Scope& scope = {});

}  // namespace flownav::internal
