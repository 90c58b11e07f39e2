#include "nav/orders/guides.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <variant>

#include "nav/orders/blob.h"
#include "nav/orders/chase.h"
#include "nav/orders/choose_route.h"
#include "nav/orders/legs.h"
#include "nav/orders/marches.h"
#include "nav/orders/pacing.h"
#include "nav/orders/planning.h"
#include "nav/orders/reach.h"
#include "nav/orders/traffic.h"
#include "nav/routes/driving.h"
#include "nav/routes/way_out.h"
#include "profiles/prefetch.h"

namespace flownav::internal {
namespace {

// Returns whether the member sees its target, and then needs no field.
bool ChaseInView(Member member, uint32_t target, const March* march, Guide& guide) {
  const bool stands = VelocityOfTarget(member) == Vec2{};
  // The straight way ignores plugs, so it and the prices would send it to and fro.
  if (stands && march != nullptr && HasPlugs(march->prices)) {
    guide.chase = ~uint64_t{0};
    return false;
  }
  const Cell far_end = InNodes(member.tick.roster.footing(target).at, member.build().size).cell();
  const uint64_t chase =
      uint64_t{stands} << 63 | uint64_t{member.footing().node} << 32 | KeyOf(far_end);
  if (std::exchange(guide.chase, chase) == chase) return guide.in_view;
  const std::optional<Way> way = WayInView(member, target, stands);
  guide.in_view = way.has_value();
  if (!way) return false;
  guide.way = *way;
  guide.nearest = kNoNode;
  guide.has_way = true;
  guide.by_field = false;
  guide.route.reset();
  return true;
}

// It stands still, behind all who have a way.
Lesson Wait(Guide& guide, Lesson why) {
  guide.way = {.cost = 1e30f};
  guide.node = guide.nearest = kNoNode;
  guide.has_way = false;
  guide.by_field = true;
  return why;
}

Lesson ReadField(Member member, const March& march, Guide& guide, bool solves) {
  const bool priced = !march.prices.empty();
  if (!guide.route || (priced && guide.priced == nullptr)) return Lesson::kUnsolved;
  Field& field = guide.route->field();
  const uint32_t node = member.footing().node;
  const bool open =
      member.build().limited() && IsOpenAround(*guide.ground, CellOf(node), member.build());
  // Most edits lie beyond what most fields have solved.
  if (guide.node == node && guide.by_field && !guide.way.in_goal &&
      guide.version == field.version() && guide.open_around == open &&
      (!priced ||
       (guide.priced_version != 0 && guide.priced_version == guide.priced->VersionFor(field)))) {
    return Lesson::kGuided;
  }
  // A way round traffic may lead far from the waypoint.
  const float limit = march.limit + (priced ? kMostToll * PlainCostOf(*guide.ground) : 0);
  const FieldReader reader{field, solves, limit * kDistancePerCell + field.cells().least_start()};
  std::optional<NodeAnswer> answer = priced ? field.PeekDistance(CellOf(node)) : std::nullopt;
  if (!answer || answer->distance > reader.most) answer = reader(CellOf(node));
  if (answer && answer->state == SampleState::kUnreachable) return Wait(guide, Lesson::kLost);
  if (!answer) return Lesson::kUnsolved;
  const std::optional<Way> way = priced ? WayByPrices(member, march, reader, *answer)
                                        : WayByField(member, march, reader, *answer);
  if (!way) return Lesson::kUnsolved;
  guide.way = *way;
  guide.node = node;
  guide.version = field.version();
  guide.priced_version = priced ? guide.priced->VersionFor(field) : 0;
  guide.open_around = open;
  return Lesson::kGuided;
}

Lesson FollowMarch(Member member, const March& march, Guide& guide, bool solves) {
  const Cell node = CellOf(member.footing().node);
  guide.nearest = march.nearest;
  if (march.prices.empty() && FindWayInTheOpen(member, march, guide)) {
    guide.node = kNoNode;
  } else if (const Lesson lesson = ReadField(member, march, guide, solves);
             lesson != Lesson::kGuided) {
    return lesson;
  }
  guide.has_way = guide.by_field = true;
  if (IsNearWaypoint(march, node)) return Lesson::kNearWaypoint;
  const Kind& kind = *member.tick.squads.crew(guide.squad).kind;
  if (auto way = guide.cut_off() ? std::nullopt : kind.Shortcut(member, guide.way)) {
    way->end = ClearEnd(member, way->end, node + NodeAtOffset(way->end));
    guide.way = *way;
    guide.by_field = false;
  }
  return Lesson::kGuided;
}

// One at rest is shown the way to where it stopped.
March MarchAtRest(Member member) {
  const auto* stranded = std::get_if<Stranded>(&member.duty().phase);
  return {.nearest =
              stranded != nullptr && stranded->nearest != kNowhere ? stranded->nearest : kNoNode};
}

// Makes the guide of an agent that has room describe its node, if it can.
Lesson Learn(Tick& tick, uint32_t slot, bool solves) {
  const Member member{tick, slot};
  Guide& guide = tick.guides[slot];
  if (guide.ground == nullptr) return Lesson::kUnsolved;
  guide.trapped_at = Guide::kNoSpot;
  tick.guided[slot] = kNoNode;
  const March* march =
      guide.march != kNoMarch ? &*tick.squads.squad(guide.squad).marches[guide.march] : nullptr;
  const bool chases = guide.target != kNoSlot;
  if (chases && ChaseInView(member, guide.target, march, guide)) {
    return march != nullptr && march->may_doubt() ? Lesson::kSeesTarget : Lesson::kGuided;
  }
  if (guide.travelling && march == nullptr) return Wait(guide, Lesson::kUnplanned);
  const Lesson lesson = guide.travelling ? FollowMarch(member, *march, guide, solves)
                                         : FollowMarch(member, MarchAtRest(member), guide, solves);
  // A target moves, so a chaser must look again in every round.
  if (lesson == Lesson::kGuided && !chases) tick.guided[slot] = member.footing().node;
  return lesson;
}

// Asks for the memory that Learn will read.
HWY_INLINE void PrefetchWay(Member member) {
  const Guide& guide = member.guide();
  const Cell node = CellOf(member.footing().node);
  if (!guide.travelling) hwy::Prefetch(&member.duty().phase);
  if (!guide.route || guide.node == member.footing().node) return;
  if (guide.priced == nullptr) return guide.route->field().Prefetch(node);
  guide.route->field().PrefetchDistance(node);
  guide.priced->Prefetch(node);
}

LegEnd EndOfLeg(Member member) {
  const Guide& guide = member.guide();
  if (guide.march == kNoMarch || member.squad().marches[guide.march]->waypoints.empty()) {
    return {guide.nearest};
  }
  return {KeyOf(NodeOfPlace(member.squad().marches[guide.march]->waypoints.back().at)), true};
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
  const Vec2d from = at.in_cells();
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

// Finds the lessons of the agents in `tick.listed`.
void LearnAll(Tick& tick) {
  auto& solving = tick.solving;
  solving.clear();
  for (const uint32_t slot : tick.listed) {
    const Member member{tick, slot};
    Guide& guide = tick.guides[slot];
    if (guide.ground == nullptr || !guide.travelling) Brief(tick, slot);
    if (member.footing().trapped()) {
      FindWayOutFor(tick, slot);
      tick.lessons[slot] = Lesson::kGuided;
      continue;
    }
    // It takes a field only if it needs one.
    if (!guide.route) {
      tick.lessons[slot] = Learn(tick, slot, false);
      if (tick.lessons[slot] != Lesson::kUnsolved) continue;
      guide.route = RouteTo(tick, slot, EndOfLeg(member));
    }
    if (!guide.priced && guide.march != kNoMarch &&
        !member.squad().marches[guide.march]->prices.empty()) {
      guide.priced = &PricedFieldOf(tick, slot);
    }
    solving.emplace_back(&guide.route->cached(), slot);
  }
  if (solving.empty()) return;

  const auto key_of = [](auto one) {
    return std::pair(reinterpret_cast<uintptr_t>(one.first), one.second);
  };
  if (!std::ranges::is_sorted(solving, {}, key_of)) std::ranges::sort(solving, {}, key_of);
  std::vector<CachedField*>& fields = tick.fields_to_solve;
  std::vector<uint32_t>& starts = tick.solve_starts;
  fields.clear();
  starts.clear();
  for (uint32_t i = 0; i < solving.size(); ++i) {
    if (i > 0 && solving[i].first == fields.back()) continue;
    fields.push_back(solving[i].first);
    starts.push_back(i);
  }
  starts.push_back(static_cast<uint32_t>(solving.size()));
  tick.cache.WithEach(fields, [&](size_t job) {
    for (uint32_t i = starts[job]; i < starts[job + 1]; ++i) {
      PrefetchRecord(tick.guides[solving[std::min<size_t>(i + 2, solving.size() - 1)].second]);
      tick.lessons[solving[i].second] = Learn(tick, solving[i].second, true);
    }
  });
}

void ActOnLesson(Tick& tick, uint32_t slot) {
  // Another's lesson has changed its march, so it will be guided afresh.
  if (tick.squads.unbriefed().Contains(slot)) return;
  const Guide& guide = tick.guides[slot];
  if (!guide.travelling) return;
  const Lesson lesson = tick.lessons[slot];
  const bool just_planned = tick.planned.Contains(slot);
  if (lesson == Lesson::kUnplanned) {
    if (!just_planned) tick.unplanned.push_back(slot);
  } else if (lesson == Lesson::kNearWaypoint) {
    MoveWaypointOn(tick, slot);
  } else if (lesson == Lesson::kLost && just_planned &&
             !tick.squads.squad(guide.squad).marches[guide.march]->is_horde()) {
    // Another search would only find the same. The field to the end cannot fail.
    March& march = tick.squads.ChangeMarch(guide.squad, guide.march);
    march.waypoints.clear();
    march.limit = kInfinity;
  } else if (lesson != Lesson::kGuided) {
    tick.squads.SetMarch(slot, kNoMarch);
  }
}

// Wipes their guides, and returns those who need a new one in `tick.listed`.
void ForgetUnbriefed(Tick& tick) {
  tick.listed.clear();
  SlotSet& unbriefed = tick.squads.unbriefed();
  if (unbriefed.size() == 0) return;
  unbriefed.ForEach([&](uint32_t slot) {
    tick.guides[slot] = {};
    tick.guided[slot] = kNoNode;
    if (tick.squads.duty(slot).travelling() || tick.roster.footing(slot).trapped())
      tick.listed.push_back(slot);
  });
  unbriefed.Clear();
}

// Guides the agents in `tick.listed`, which are in rising order, and all whose marches that
// changes.
void GuideListed(Tick& tick) {
  while (!tick.listed.empty()) {
    LearnAll(tick);
    for (const uint32_t slot : tick.listed) ActOnLesson(tick, slot);
    ForgetUnbriefed(tick);
  }
}

void GuideAgain(Tick& tick) {
  ForgetUnbriefed(tick);
  GuideListed(tick);
  ServeSchedule(tick);
}

}  // namespace

void ForgetGuides(Tick& tick, bool world_changed) {
  ForgetUnbriefed(tick);
  if (!world_changed) return;
  std::ranges::fill(tick.guided, kNoNode);
  for (Guide& guide : tick.guides) {
    guide.plain_from = kNoNode;
    guide.chase = ~uint64_t{0};
    guide.trapped_at = Guide::kNoSpot;
  }
}

void Brief(Tick& tick, uint32_t slot) {
  const Member member{tick, slot};
  Guide& guide = tick.guides[slot];
  const AgentOptions& options = member.agent().options;
  guide.ground = &tick.cache.GroundFor(options.profile, member.build().size,
                                       tick.cache.links().GaugeOf(options.radius));
  guide.squad = member.duty().task.squad;
  if (guide.squad == kNoSquad) return;
  guide.march = member.duty().march();
  guide.file = static_cast<uint8_t>(guide.march);
  guide.target = TargetOf(tick, member.squad()).value_or(kNoSlot);
  guide.travelling = member.duty().travelling() != nullptr;
  guide.refines = member.kind().Refines(member) || KeepsTogether(member.squad().order.how) ||
                  (member.queued() && member.build().limited());
}

void ServeSchedule(Tick& tick) {
  while (tick.scheduled_in != tick.substeps || !tick.unplanned.empty()) {
    std::vector<Turn> turns = ChooseTurns(tick);
    if (turns.empty()) break;
    PlanMarches(tick, absl::MakeSpan(turns));
    ForgetUnbriefed(tick);
    GuideListed(tick);
  }
  if (tick.planned.size() > 0) tick.planned.Clear();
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
    for (const uint32_t slot : moved_on.slots()) PrefetchRecord(tick.guides[slot]);
    const auto prefetch = [&](uint32_t slot) FLOWNAV_PREFETCHES { PrefetchWay({tick, slot}); };
    moved_on.ForEach(prefetch, [&](uint32_t slot) {
      const Footing& footing = tick.roster.footing(slot);
      const bool travelling = tick.guides[slot].travelling || tick.squads.duty(slot).travelling();
      if (!footing.trapped() && !travelling && !MovesUpByWay({tick, slot})) {
        tick.guided[slot] = footing.node;
      } else if (footing.trapped() || Learn(tick, slot, false) != Lesson::kGuided) {
        tick.unguided.Add(batch, slot);
      }
    });
  });
  tick.listed.clear();
  tick.unguided.Drain([&](uint32_t slot) { tick.listed.push_back(slot); });
  GuideListed(tick);
  ServeSchedule(tick);
  if (step.round == 0) {
    FloodRoutes(tick);
    tick.clock.Charge(&TickTimes::routes);
    PriceTraffic(tick);
    std::erase_if(tick.listed,
                  [&](uint32_t slot) { return tick.squads.unbriefed().Contains(slot); });
    GuideListed(tick);
    tick.clock.Charge(&TickTimes::routes, &TickTimes::traffic);
    GuideAgain(tick);
    FloodRoutes(tick);
    RecallStrays(tick);
    GuideAgain(tick);
    PaceSquads(tick);
    GuideAgain(tick);
  }
  FloodRoutes(tick);
}

void Survey(Tick& tick, absl::Span<const uint32_t> slots) {
  if (slots.empty()) return;
  ForgetUnbriefed(tick);
  tick.listed.assign(slots.begin(), slots.end());
  LearnAll(tick);
  FloodRoutes(tick);
  for (const uint32_t slot : slots) tick.squads.unbriefed().Set(slot, true);
}

}  // namespace flownav::internal
