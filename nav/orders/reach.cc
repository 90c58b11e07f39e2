#include "nav/orders/reach.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <variant>

#include "nav/orders/arrival.h"
#include "nav/orders/blob.h"
#include "profiles/footprints/probes.h"

namespace flownav::internal {
namespace {

// In world units.
struct Bearing {
  Vec2d direction;
  double distance = kEndless;
};

Bearing BearingOf(Vec2d from, Vec2d to, double less = 0) {
  return {(to - from).Unit(), (to - from).Length() - less};
}

Bearing ToArea(Vec2d from, const GoalArea& area) {
  if (const auto* circle = std::get_if<Circle>(&area.shape)) {
    return BearingOf(from, Widen(area.position), std::max(0.f, circle->radius));
  }
  Bearing nearest;
  ForEachPiece(area.shape, Frame::At(area.position), [&](const Piece& piece) {
    const Bearing bearing = BearingOf(from, NearestPoint(piece, from));
    if (bearing.distance < nearest.distance) nearest = bearing;
  });
  return nearest.distance < kEndless ? nearest : BearingOf(from, Widen(area.position));
}

// An obstacle is measured by its cells, because a unit can get no nearer than those.
Bearing ToObstacle(Vec2d from, const PlacedObstacle& placed, const GridGeometry& grid,
                   double within) {
  const auto to_cells = [&](CellRect cells) {
    const auto along = [&](double at, double origin, int begin, int end) {
      return std::clamp(at, origin + 1.0 * begin * grid.cell_size,
                        origin + 1.0 * end * grid.cell_size);
    };
    return BearingOf(from, {along(from.x, grid.origin.x, cells.x, EndX(cells)),
                            along(from.y, grid.origin.y, cells.y, EndY(cells))});
  };
  const CellSet& cells = placed.footprint.cells;
  if (IsEmpty(cells.bounds())) return BearingOf(from, Widen(placed.middle()));
  Bearing nearest;
  if (to_cells(cells.bounds()).distance > within) return nearest;
  cells.ForEachSpan(cells.bounds(), [&](RowSpan span) {
    const Bearing bearing = to_cells(Between(span.begin, span.y, span.end, span.y + 1));
    if (bearing.distance < nearest.distance) nearest = bearing;
  });
  return nearest;
}

Bearing ToPart(const Tick& tick, Vec2d from, const GoalPart& part, double within) {
  if (const auto* point = std::get_if<GoalPoint>(&part.place)) {
    return BearingOf(from, Widen(point->position));
  }
  if (const auto* area = std::get_if<GoalArea>(&part.place)) return ToArea(from, *area);
  if (const auto* away = std::get_if<GoalRetreat>(&part.place)) {
    const Bearing out = BearingOf(Widen(away->from), from);
    return {out.direction, away->distance - out.distance};
  }
  const PlacedPtr& placed = tick.obstacles.FindActive(std::get<GoalRim>(part.place).obstacle);
  return placed ? ToObstacle(from, *placed, tick.roster.grid(), within) : Bearing{};
}

// A vehicle that only passes through its range would have to set off again.
bool WouldStopInRange(Member member, Gap gap) {
  const Build& build = member.build();
  if (build.acceleration == 0 || member.queued()) return true;
  const Vec2 drive = member.agent().drive;
  const Vec2 braking = drive * (Length(drive) / (2 * build.acceleration));
  const Vec2 to_goal = gap.direction * Positive(gap.distance + build.radius);
  return Length(to_goal - braking) <= std::max(RangeOf(member) + build.radius, Length(to_goal));
}

}  // namespace

Gap GapOf(Member member) {
  const Roster& roster = member.tick.roster;
  const Vec2d from = roster.PositionOf(member.slot);
  Bearing nearest;
  if (const std::optional<uint32_t> target = TargetOf(member.tick, member.squad())) {
    nearest = BearingOf(from, roster.PositionOf(*target), roster.agent(*target).options.radius);
  }
  const Goal& goal = member.squad().order.goal;
  int nearest_part = -1;
  SearchParts(goal, member.crew().index(), GoalIndex::kLive, from, [&](int part) {
    const Bearing bearing = ToPart(member.tick, from, goal.parts()[part], nearest.distance);
    if (std::pair(bearing.distance, part) < std::pair(nearest.distance, nearest_part)) {
      nearest = bearing;
      nearest_part = part;
    }
    return nearest.distance;
  });
  const double cells = (nearest.distance - member.agent().options.radius) / roster.grid().cell_size;
  return {Narrow(nearest.direction), static_cast<float>(std::clamp(cells, -1e30, 1e30))};
}

void IndexGoals(Tick& tick) {
  tick.squads.ForEach([&](uint32_t squad) {
    const Goal& goal = tick.squads.squad(squad).order.goal;
    if (goal.parts().size() < GoalIndex::kFewestParts) return;
    std::shared_ptr<GoalIndex>& index = tick.squads.crew(squad).goal_index;
    if (!index) index = std::make_shared<GoalIndex>(goal, tick.obstacles);
    index->CatchUp(goal);
  });
}

std::optional<uint32_t> TargetOf(const Tick& tick, const Squad& squad) {
  if (squad.order.target == AgentId{}) return std::nullopt;
  const Agent* target = tick.roster.Find(squad.order.target);
  if (target == nullptr || !target->options.active) return std::nullopt;
  return SlotOf(squad.order.target.value);
}

Verdict JudgeRange(Member member, const Aim& aim, const Signs& signs) {
  if (const Gap gap = GapOf(member); gap.distance <= RangeOf(member))
    return WouldStopInRange(member, gap) ? Verdict::kArrived : Verdict::kGoesOn;
  // Walls may keep it out of range even on the goal's own nodes.
  const bool walled_off =
      !signs.hemmed && (signs.barred || (!signs.jostled && signs.content &&
                                         Dot(member.agent().velocity, aim.want) <
                                             member.build().speed / member.footing().cost / 16));
  const bool at_end = member.guide().cut_off()
                          ? HasReached(member, signs) || (aim.in_goal && signs.content)
                          : aim.in_goal && walled_off;
  const bool behind_mates =
      signs.touches_stranded && FitsInBlob(member, aim, signs, member.crew().stranded);
  return at_end || behind_mates ? Verdict::kStranded : Verdict::kGoesOn;
}

}  // namespace flownav::internal
