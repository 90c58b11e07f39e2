#include "nav/orders/choose_route.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "nav/fields/trace.h"
#include "nav/orders/blob.h"
#include "nav/orders/kind.h"

namespace flownav::internal {
namespace {

// The route of a member's squad for units of its profile and of `size`, to the goal or to
// `nearest`.
std::shared_ptr<Route> RouteFor(Tick& tick, uint32_t slot, UnitSize size, uint32_t nearest) {
  const Member member{tick, slot};
  const uint8_t profile = member.agent().options.profile;
  auto& routes = tick.squads.crew(member.duty().task.squad).routes;
  auto* lease = std::ranges::find_if(routes, [&](const Crew::Lease& other) {
    const FieldKey& key = other.route->cached().key;
    return other.nearest == nearest && key.profile == profile && key.unit_cells == size.cells;
  });
  if (lease == routes.end()) {
    const Goal goal = nearest == kNoNode
                          ? member.kind().Destination(member.squad())
                          : Goal::At(tick.cache.GroundFor(profile, size).CenterOf(CellOf(nearest)));
    routes.push_back(
        {nearest, std::make_shared<Route>(tick.cache.Get({goal, profile, size.cells}))});
    lease = &routes.back();
    tick.cache.With(lease->route->cached(), [](Field&) {});
  }
  lease->asked = tick.substeps;
  return lease->route;
}

bool Reaches(Route& route, Cell node) {
  GoalCells& goal = route.field().cells();
  return goal.StartAt(node).distance < kInfinity || goal.IsReachableFrom(node);
}

// Units that are too wide for a gap would stop right before it, and shut out their narrower mates.
// This gives how far to one side of `nearest` they should stop instead, or 0.
int BerthFor(Tick& tick, uint32_t slot, Cell nearest) {
  const Member member{tick, slot};
  const uint8_t profile = member.agent().options.profile;
  const int width = member.build().size.cells;
  const UnitSize narrowest{member.crew().sizes.lower_bound({profile, 0})->first.second};
  if (narrowest.cells == width) return 0;

  // Against a wall, their blob is half a disc.
  const double area = 2 * member.crew().sizes.at({profile, width}).area();
  const int berth = static_cast<int>(BlobRadius(area)) + width;
  Ground& own_ground = *member.guide().ground;
  const std::shared_ptr<Route> route = RouteFor(tick, slot, narrowest, kNoNode);
  Ground& narrow_ground = route->field().ground();
  std::optional<Cell> at = narrow_ground.NodeAt(own_ground.CenterOf(nearest));
  if (!at) return 0;
  tick.cache.With(route->cached(), [&](Field& field) {
    Vec2 owed;
    for (int steps = 0; steps < berth; ++steps) {
      const NodeAnswer answer = field.Ask(*at);
      if (answer.state == SampleState::kMoving) at = *at + StepAlong(answer.heading, owed);
    }
  });
  // The gap is near if the narrow route has by now left the ground that the wide can reach.
  const GridPoint beyond = own_ground.ToNodes(narrow_ground.CenterOf(*at));
  const Cell last = own_ground.regions().Search({.from = beyond, .reachable = nearest}).front();
  return Vec2d{last.x + 0.5 - beyond.x, last.y + 0.5 - beyond.y}.Length() > 0.75 * width ? berth
                                                                                         : 0;
}

}  // namespace

void ChooseRoute(Tick& tick, uint32_t slot) {
  const Member member{tick, slot};
  const Cell node = CellOf(member.footing().node);
  std::shared_ptr<Route> route = RouteFor(tick, slot, member.build().size, kNoNode);
  Guide& guide = tick.guides[slot];
  guide.nearest = kNoNode;
  if (!Reaches(*route, node)) {
    tick.squads.crew(member.duty().task.squad).cut_off = true;
    const int berth = BerthFor(tick, slot, route->NearestFrom(node, tick.obstacles, 0));
    guide.nearest = KeyOf(route->NearestFrom(node, tick.obstacles, berth));
    route = RouteFor(tick, slot, member.build().size, guide.nearest);
  }
  if (guide.route != route) guide.node = kNoNode;
  guide.route = std::move(route);
}

bool ReachesGoal(Tick& tick, uint32_t slot, Cell node) {
  return Reaches(*RouteFor(tick, slot, tick.roster.build(slot).size, kNoNode), node);
}

}  // namespace flownav::internal
