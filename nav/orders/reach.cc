#include "nav/orders/reach.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "nav/fields/bearing.h"
#include "nav/orders/goal_bounds.h"
#include "profiles/footprints/sight.h"

namespace flownav::internal {
namespace {

// In cells. A disc that leans on a wall may stand a rounding off it, and still touches it.
constexpr float kLeastRange = 1.f / 1024;

Vec2d PositionAfter(Member member, Vec2 offset) {
  const Roster& roster = member.tick.roster;
  return roster.PositionOf(member.slot) + Widen(offset) * roster.grid().cell_size;
}

// Calls `visit(bearing, part)` for the target, or for each part of the goal that may be as near as
// the distance that it last returned.
template <class Visit>
void SearchBearings(Member member, Vec2d from, double within, Visit visit) {
  const Roster& roster = member.tick.roster;
  if (const std::optional<uint32_t> target = TargetOf(member.tick, member.squad())) {
    visit(BearingOf(from, roster.PositionOf(*target), roster.agent(*target).options.radius), 0);
  }
  const Goal& goal = member.squad().order.goal;
  SearchParts(goal, member.crew().index(), GoalIndex::kLive, from, [&](int index) {
    const GoalPart& part = goal.parts()[index];
    return within = visit(
               BearingOf(from, part, ObstacleOf(member.tick, part), roster.grid(), within), index);
  });
}

float GapInCells(Member member, const Bearing& bearing) {
  const double gap = bearing.distance - member.agent().options.radius;
  return static_cast<float>(std::clamp(gap / member.tick.roster.grid().cell_size, -1e30, 1e30));
}

bool Reaches(Member member, float range, Vec2 offset, std::optional<LinePurpose> line) {
  const AgentOptions& options = member.agent().options;
  const Vec2d from = PositionAfter(member, offset);
  const double within = (range + 1.0) * member.tick.roster.grid().cell_size + options.radius;
  bool reaches = false;
  SearchBearings(member, from, within, [&](const Bearing& bearing, int /*part*/) {
    reaches = reaches || (GapInCells(member, bearing) <= range &&
                          (!line || HasLine(member.tick.obstacles, options.profile, Narrow(from),
                                            Narrow(bearing.mark), *line)));
    return reaches ? -kEndless : within;
  });
  return reaches;
}

}  // namespace

Gap GapOf(Member member) {
  Bearing nearest;
  int nearest_part = -1;
  SearchBearings(
      member, PositionAfter(member, {}), kEndless, [&](const Bearing& bearing, int part) {
        if (std::pair(bearing.distance, part) < std::pair(nearest.distance, nearest_part)) {
          nearest = bearing;
          nearest_part = part;
        }
        return nearest.distance;
      });
  return {Narrow(nearest.direction), GapInCells(member, nearest)};
}

bool HasLineWithin(Member member, float range, Vec2 offset) {
  const std::optional<LinePurpose> line = member.squad().order.how.needs_line;
  return !line || Reaches(member, range, offset, line);
}

bool IsInRange(Member member, Vec2 offset, float more) {
  return Reaches(member, std::max(RangeOf(member), kLeastRange) + more, offset,
                 member.squad().order.how.needs_line);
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
  const uint32_t slot = SlotOf(squad.order.target.value);
  if (target == nullptr || !(target->options.active || tick.rides.contains(slot)))
    return std::nullopt;
  return slot;
}

}  // namespace flownav::internal
