#include "nav/orders/choose_route.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "nav/fields/trace.h"
#include "nav/orders/blob.h"
#include "nav/orders/kind.h"
#include "nav/orders/range.h"

namespace flownav::internal {
namespace {

std::shared_ptr<Route> RouteFor(Tick& tick, uint32_t slot, UnitSize size, LegEnd end) {
  const Member member{tick, slot};
  const uint8_t profile = member.agent().options.profile;
  const Gauge gauge = size.cells == member.build().size.cells
                          ? tick.cache.links().GaugeOf(member.agent().options.radius)
                          : 0;
  auto& routes = tick.squads.crew(member.duty().task.squad).routes;
  auto* lease = std::ranges::find_if(routes, [&](const Crew::Lease& other) {
    const FieldKey& key = other.route->cached().key;
    return other.end == end && key.profile == profile && key.unit_cells == size.cells &&
           key.gauge == gauge;
  });
  if (lease == routes.end()) {
    const Goal goal =
        end.node == kNoNode
            ? member.kind().Destination(member.squad())
            : Goal::At(tick.cache.GroundFor(profile, size).CenterOf(CellOf(end.node)));
    const FieldPtr field = tick.cache.Get(
        {goal, profile, size.cells, Metric::kAnyAngle,
         end.node == kNoNode ? ReachOf(member.squad(), profile) : std::nullopt, gauge});
    routes.push_back({end, std::make_shared<Route>(tick.atlas, field, end.passing)});
    lease = &routes.back();
    tick.cache.With(*field, [](Field&) {});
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
  const std::shared_ptr<Route> route = RouteFor(tick, slot, narrowest, {});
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

std::shared_ptr<Route> RouteTo(Tick& tick, uint32_t slot, LegEnd end) {
  return RouteFor(tick, slot, tick.roster.build(slot).size, end);
}

Stop StopFor(Tick& tick, Breaches& breaches, uint32_t slot, Stop former) {
  const Member member{tick, slot};
  const Cell node = CellOf(member.footing().node);
  const std::shared_ptr<Route> route = RouteTo(tick, slot, {});
  const bool sealed = !Reaches(*route, node);
  if (!sealed && !member.squad().order.how.breach) return {};

  Ground& ground = route->field().ground();
  const auto first_obstacle = [&](Cell from) {
    const std::optional<Breach> breach =
        breaches.Find(route->shared(), from, Breakable::kWithACost);
    return breach || !sealed ? breach : breaches.Find(route->shared(), from, Breakable::kAll);
  };
  const Breach old{former.obstacle, CellOf(former.node)};
  if (breaches.Stands(ground, old) && ground.links().Reaches(node, old.node)) {
    // Asked from their own places, those who have gathered at one obstacle would each find another.
    if (first_obstacle(old.node).value_or(Breach{}).obstacle == old.obstacle) return former;
  }
  const std::optional<Breach> breach = first_obstacle(node);
  if (!breach && !sealed) return {};
  const Cell nearest = breach ? breach->node : route->NearestFrom(node, tick.obstacles, 0);
  const int berth = sealed ? BerthFor(tick, slot, nearest) : 0;
  if (!breach) return {KeyOf(route->NearestFrom(node, tick.obstacles, berth))};
  if (berth == 0) return {KeyOf(nearest), breach->obstacle};
  const GridPoint obstacle = ground.ToNodes(tick.obstacles.Find(breach->obstacle)->middle());
  return {KeyOf(ToOneSide(ground, nearest, obstacle, berth)), breach->obstacle};
}

uint32_t DigestOfGoal(Tick& tick, uint32_t slot) {
  return RouteTo(tick, slot, {})->field().cells().seed_digest();
}

bool ReachesGoal(Tick& tick, uint32_t slot, Cell node) {
  return Reaches(*RouteTo(tick, slot, {}), node);
}

void SyncRoutes(Tick& tick, bool world_changed) {
  if (world_changed) tick.cache.SyncGrounds();
  std::vector<CachedField*>& fields = tick.fields_to_solve;
  fields.clear();
  tick.squads.ForEach([&](uint32_t index) {
    auto& routes = tick.squads.crew(index).routes;
    const auto unused = [&](const Crew::Lease& lease) {
      return lease.route.use_count() == 1 && lease.asked + 1 < tick.substeps;
    };
    routes.erase(std::remove_if(routes.begin(), routes.end(), unused), routes.end());
    for (const Crew::Lease& lease : routes) {
      if (world_changed) lease.route->ForgetNearest();
      if (!lease.route->field().IsSynced()) fields.push_back(&lease.route->cached());
    }
  });
  SortUnique(fields);
  if (!fields.empty()) tick.cache.WithEach(fields, [](size_t) {});
}

void FloodRoutes(Tick& tick) {
  tick.squads.ForEach([&](uint32_t index) {
    const Crew& crew = tick.squads.crew(index);
    if (crew.settled() == 0) return;
    const double area =
        std::max(ExpectedArea(crew, crew.arrived), ExpectedArea(crew, crew.stranded)) /
        kLoosePacking;
    for (const Crew::Lease& lease : crew.routes) {
      if (lease.end.passing || lease.route.use_count() == 1 || lease.route->HasFlooded(area))
        continue;
      tick.cache.With(lease.route->cached(), [&](Field&) { lease.route->Flood(area); });
    }
  });
}

}  // namespace flownav::internal
