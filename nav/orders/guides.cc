#include "nav/orders/guides.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <variant>

#include "nav/orders/blob.h"
#include "nav/orders/chase.h"
#include "nav/orders/choose_route.h"
#include "nav/orders/reach.h"
#include "nav/orders/tuning.h"
#include "nav/routes/driving.h"
#include "nav/routes/way_out.h"
#include "profiles/prefetch.h"

namespace flownav::internal {
namespace {

// The ground that arriving agents will ask about.
double AreaToFlood(const Crew& crew) {
  return std::max(ExpectedArea(crew, crew.arrived), ExpectedArea(crew, crew.stranded)) /
         kLoosePacking;
}

// The nearest place to `end`, an offset from the member's node, that leaves room for the member.
Vec2 ClearEnd(Member member, Vec2 end, Cell end_node) {
  const Cell node = CellOf(member.footing().node);
  const Vec2 center = ToVec({end_node.x - node.x, end_node.y - node.y});
  const Vec2 local{std::clamp(end.x - center.x, -0.5f, 0.5f),
                   std::clamp(end.y - center.y, -0.5f, 0.5f)};
  const Ground& ground = *member.guide().ground;
  return center + ClearOfWalls(local, WallsRound(ground.grid(), ground.size(), end_node),
                               member.build().margin);
}

// Where a route to one part of a goal ends, if that is a point with room.
std::optional<Vec2> EndAt(Member member, Field& field, int part) {
  const auto* point = std::get_if<GoalPoint>(&field.goal().parts()[part].place);
  if (point == nullptr || !field.cells().IsExact(part)) return std::nullopt;
  const Vec2 end = member.FromNodeTo(Widen(point->position));
  if (Dot(end, end) > 16) return end;
  const std::optional<Cell> end_node = field.ground().NodeAt(point->position);
  return end_node ? ClearEnd(member, end, *end_node) : end;
}

std::optional<Way> WayByField(Member member, FieldReader reader) {
  const Cell node = CellOf(member.footing().node);
  const std::optional<NodeAnswer> answer = reader(node);
  if (!answer || answer->state == SampleState::kUnreachable) return std::nullopt;
  if (answer->state == SampleState::kMoving) {
    const bool one_part = reader.field.goal().parts().size() == 1;
    return ReadWay(reader, node, *answer, one_part ? EndAt(member, reader.field, 0) : std::nullopt,
                   member.build());
  }
  const std::optional<Vec2> point = EndAt(member, reader.field, answer->part);
  const float weight = reader.field.ground().WeightAt(node) / kDistancePerCell;
  return Way{.end = point.value_or(Vec2{}),
             .weight = weight,
             .dearest = weight,
             .part = answer->part,
             .has_end = true,
             .exact = point.has_value(),
             .straight = true,
             .in_goal = true};
}

// Returns whether the member sees its target, and then needs no field.
bool ChaseInView(Member member, uint32_t target, Guide& guide) {
  const Cell far_end = InNodes(member.tick.roster.footing(target).at, member.build().size).cell();
  const uint64_t chase = uint64_t{member.footing().node} << 32 | KeyOf(far_end);
  if (std::exchange(guide.chase, chase) == chase) return guide.in_view;
  const std::optional<Way> way = WayInView(member, target);
  guide.in_view = way.has_value();
  if (!way) return false;
  guide.way = *way;
  guide.nearest = kNoNode;
  guide.by_field = false;
  guide.route.reset();
  return true;
}

// Makes the guide of an agent that has room describe its node. Returns false if that takes a route
// that it has not chosen yet, or solving that it may not do.
bool Learn(Tick& tick, uint32_t slot, bool solves) {
  const Member member{tick, slot};
  Guide& guide = tick.guides[slot];
  const uint32_t node = member.footing().node;
  if (guide.ground == nullptr) return false;
  guide.trapped_at.reset();
  const bool chases = guide.target != kNoSlot;
  if (chases && ChaseInView(member, guide.target, guide)) return true;
  if (!guide.route) return false;

  Field& field = guide.route->field();
  const bool open =
      member.build().limited() && IsOpenAround(*guide.ground, CellOf(node), member.build());
  // Most edits lie beyond what most fields have solved.
  const bool holds = guide.node == node && guide.by_field && !guide.way.in_goal &&
                     guide.version == field.version() && guide.open_around == open;
  if (!holds) {
    const std::optional<Way> way = WayByField(member, {field, solves});
    if (!way) return false;
    guide.way = *way;
    guide.node = node;
    guide.by_field = true;
    guide.version = field.version();
    guide.open_around = open;
  }
  if (auto way = guide.cut_off() ? std::nullopt : member.kind().Shortcut(member, guide.way)) {
    const Cell end_node = CellOf(node) + NodeAtOffset(way->end);
    way->end = ClearEnd(member, way->end, end_node);
    guide.way = *way;
    guide.by_field = false;
  }
  // A target moves, so a chaser must look again in every round.
  if (!chases) tick.guided[slot] = node;
  return true;
}

void Brief(Tick& tick, uint32_t slot) {
  const Member member{tick, slot};
  Guide& guide = tick.guides[slot];
  guide.ground = &tick.cache.GroundFor(member.agent().options.profile, member.build().size);
  guide.squad = member.duty().task.squad;
  if (guide.squad == kNoSquad) return;
  guide.target = TargetOf(tick, member.squad()).value_or(kNoSlot);
  guide.travelling = member.duty().travelling() != nullptr;
  guide.refines = member.kind().Refines(member) || (member.queued() && member.build().limited());
}

void FindWayOutFor(Tick& tick, uint32_t slot) {
  const Member member{tick, slot};
  Guide& guide = tick.guides[slot];
  const auto has_route = [&](Cell node) {
    return !member.duty().travelling() || ReachesGoal(tick, slot, node);
  };
  const Spot at = member.footing().at;
  // One that the game moves may stand here for good, and the search is long.
  if (guide.trapped_at == at && guide.target == kNoSlot) return;
  const Vec2d from = Vec2d{1.0 * at.x, 1.0 * at.y} * (1 / kSpotsPerCell);
  const std::optional<Vec2d> exit = FindWayOut(*guide.ground, from, member.build().radius,
                                               tick.roster.OldWallsOf(slot), has_route);
  // It may come out anywhere, so all that it knew is void.
  guide = {};
  Brief(tick, slot);
  if (exit) guide.trapped_at = at;
  guide.way.has_end = exit.has_value();
  if (exit) guide.way.end = Narrow(*exit - from) + member.footing().local;
  if (!exit) guide.nearest = kNowhere;
  // With no way out it stays where it is, and need not look again until something changes.
  tick.guided[slot] = exit ? kNoNode : member.footing().node;
}

// Guides the agents in `tick.listed`, and empties it.
void Solve(Tick& tick) {
  std::vector<uint32_t>& slots = tick.listed;
  std::erase_if(slots, [&](uint32_t slot) {
    const Member member{tick, slot};
    Guide& guide = tick.guides[slot];
    Brief(tick, slot);
    if (member.footing().trapped()) return FindWayOutFor(tick, slot), true;
    if (!guide.route && Learn(tick, slot, false)) return true;
    // The nearest place stays the same until the world changes.
    if (!guide.route || !guide.cut_off()) ChooseRoute(tick, slot);
    return false;
  });
  if (slots.empty()) return;

  const auto field_of = [&](uint32_t slot) { return &tick.guides[slot].route->cached(); };
  std::ranges::sort(slots, {}, [&](uint32_t slot) {
    return std::pair(reinterpret_cast<uintptr_t>(field_of(slot)), tick.roster.footing(slot).node);
  });
  std::vector<CachedField*>& fields = tick.fields_to_solve;
  std::vector<uint32_t>& starts = tick.solve_starts;
  fields.clear();
  starts.clear();
  for (uint32_t i = 0; i < slots.size(); ++i) {
    if (i > 0 && field_of(slots[i]) == fields.back()) continue;
    fields.push_back(field_of(slots[i]));
    starts.push_back(i);
  }
  starts.push_back(static_cast<uint32_t>(slots.size()));
  tick.cache.WithEach(fields, [&](size_t job, Field&) {
    for (uint32_t i = starts[job]; i < starts[job + 1]; ++i) Learn(tick, slots[i], true);
  });
  slots.clear();
}

void FloodRoutes(Tick& tick) {
  tick.squads.ForEach([&](uint32_t index) {
    const Crew& crew = tick.squads.crew(index);
    const double area = AreaToFlood(crew);
    for (const Crew::Lease& lease : crew.routes) {
      if (area == 0 || lease.route.use_count() == 1 || lease.route->HasFlooded(area)) continue;
      tick.cache.With(lease.route->cached(), [&](Field&) { lease.route->Flood(area); });
    }
  });
}

void ForgetUnbriefed(Tick& tick) {
  SlotSet& unbriefed = tick.squads.unbriefed();
  if (unbriefed.size() == 0) return;
  unbriefed.ForEach([&](uint32_t slot) {
    tick.guides[slot] = {};
    tick.guided[slot] = kNoNode;
  });
  unbriefed.Clear();
}

}  // namespace

void SyncRoutes(Tick& tick, bool world_changed) {
  ForgetUnbriefed(tick);
  if (world_changed) {
    tick.cache.SyncGrounds();
    std::ranges::fill(tick.guided, kNoNode);
    for (Guide& guide : tick.guides) {
      guide.chase = ~uint64_t{0};
      guide.trapped_at.reset();
      // A way to the real goal may have opened.
      if (guide.cut_off()) guide = {};
    }
  }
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
  if (!fields.empty()) tick.cache.WithEach(fields, [](size_t, Field&) {});
}

void GuideBodies(Tick& tick) {
  ForgetUnbriefed(tick);
  const Step& step = tick.step;
  ForEachBatch(tick.step, [&](const Batch& batch) {
    Shortlist moved_on;
    for (uint32_t i = batch.begin; i < batch.end; ++i) {
      const uint32_t slot = step.slots[i];
      moved_on.AddIf(tick.guided[slot] != tick.roster.footing(slot).node, slot);
    }
    for (const uint32_t slot : moved_on.slots()) PrefetchMemory(tick.guides[slot]);
    for (const uint32_t slot : moved_on.slots()) {
      if (const Route* route = tick.guides[slot].route.get())
        route->field().Prefetch(CellOf(tick.roster.footing(slot).node));
    }
    for (const uint32_t slot : moved_on.slots()) {
      const Footing& footing = tick.roster.footing(slot);
      const bool travelling = tick.guides[slot].travelling || tick.squads.duty(slot).travelling();
      if (!footing.trapped() && !travelling) {
        tick.guided[slot] = footing.node;
      } else if (footing.trapped() || !Learn(tick, slot, false)) {
        tick.unguided.Add(batch, slot);
      }
    }
  });
  tick.unguided.Drain([&](uint32_t slot) { tick.listed.push_back(slot); });
  Solve(tick);
  FloodRoutes(tick);
}

void Survey(Tick& tick, absl::Span<const uint32_t> slots) {
  if (slots.empty()) return;
  ForgetUnbriefed(tick);
  tick.listed.assign(slots.begin(), slots.end());
  Solve(tick);
  FloodRoutes(tick);
  for (const uint32_t slot : slots) tick.squads.unbriefed().Set(slot, true);
}

}  // namespace flownav::internal
