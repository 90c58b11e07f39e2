#include "nav/orders/doubts.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "nav/orders/edit_notes.h"
#include "nav/orders/goal_bounds.h"
#include "nav/orders/link_doubts.h"
#include "nav/orders/marches.h"
#include "nav/routes/beeline.h"

namespace flownav::internal {
namespace {

// Whether an edit may change where units that cannot reach `goal` stop, when that is now `stop`.
bool MayMoveStop(const EditNote& note, int width, CellRect goal, Cell stop) {
  // Units can walk round an edit that has an open ring as wide as they are, so it joins nothing.
  if (note.opens && note.ring < width) return true;
  const float farthest = DistanceTo(goal, ToVec(stop)) + Length(ToVec({goal.columns, goal.rows}));
  return Overlap(note.cells, Grown(goal, static_cast<int>(farthest) + 2 * width + 2));
}

bool TouchesRoute(CellRect nodes, const March& march) {
  Cell last = NodeOfPlace(march.end);
  CellRect sector = Grown(RectOf(last), kSide);
  for (const Waypoint& waypoint : march.waypoints) {
    const Cell node = NodeOfPlace(waypoint.at);
    if (Overlap(nodes, Hull(sector, RectOf(node)))) return true;
    sector = SectorPlace::Over(node, waypoint.level).nodes();
  }
  return Overlap(nodes, Grown(RectOf(NodeOfPlace(march.waypoints.back().at)), 1));
}

Doubt DoubtOf(const EditNote& note, const March& march, CellRect goal, float least_cost) {
  if (note.profile != march.profile) return Doubt::kNone;
  if (march.nearest != kNoNode && MayMoveStop(note, march.width, goal, CellOf(march.nearest))) {
    return Doubt::kBroken;
  }
  // The field sees to the present leg.
  if (march.waypoints.empty()) return Doubt::kNone;
  const CellRect nodes = Grown(note.cells, march.width);
  if (note.hinders && TouchesRoute(nodes, march)) return Doubt::kBroken;
  if (!note.eases) return Doubt::kNone;
  const Waypoint& next = march.waypoints.back();
  const CellRect ends = Hull(goal, RectOf(NodeOfPlace(march.end)));
  const Vec2 middle = ToVec({2 * nodes.x + nodes.columns, 2 * nodes.y + nodes.rows}) * 0.5f;
  const float by_edit = DistanceTo(nodes, next.at) + DistanceTo(ends, middle) -
                        Length(ToVec({nodes.columns, nodes.rows})) / 2;
  return by_edit * least_cost < next.rest + 2 * march.limit ? Doubt::kShortcut : Doubt::kNone;
}

bool MayFree(const EditNote& note, Member member, CellRect goal) {
  const auto* stranded = std::get_if<Stranded>(&member.duty().phase);
  if (stranded == nullptr || note.profile != member.agent().options.profile) return false;
  const int width = member.build().size.cells;
  return MayMoveStop(note, width, goal, CellOf(member.footing().node)) ||
         (stranded->nearest < kNowhere &&
          MayMoveStop(note, width, goal, CellOf(stranded->nearest)));
}

void DoubtForEdits(Tick& tick, uint32_t index, absl::Span<const EditNote> notes) {
  Squad& squad = tick.squads.squad(index);
  const Crew& crew = tick.squads.crew(index);
  if (!MindsEdits(squad, crew)) return;
  const CellRect goal = BoundsOfGoal(tick, squad);
  // Any edit may change whether breaking through is the cheaper way.
  tick.squads.DoubtBreach(index);
  for (const EditNote& note : notes) {
    if (squad.order.how.needs_line && Overlap(note.cells, Grown(goal, 1)))
      tick.squads.DoubtGoal(index);
    const float least_cost = tick.roster.CellsOfProfile(note.profile).LeastCost();
    for (std::optional<March>& march : squad.marches) {
      if (!march || march->doubt == Doubt::kBroken) continue;
      march->doubt = std::max(march->doubt, DoubtOf(note, *march, goal, least_cost));
    }
    if (squad.doubts_stranded || crew.stranded.count() == 0) continue;
    squad.doubts_stranded = std::ranges::any_of(crew.members, [&](uint32_t slot) {
      return MayFree(note, {tick, slot}, goal);
    });
  }
}

// Another obstacle may cover the same cells, so that its going is no edit.
void DoubtForObstaclesInTheWay(Tick& tick, uint32_t index) {
  Squad& squad = tick.squads.squad(index);
  for (std::optional<March>& march : squad.marches) {
    if (march && IsGone(tick, march->obstacle)) march->doubt = Doubt::kBroken;
  }
  const Crew& crew = tick.squads.crew(index);
  squad.doubts_stranded |=
      crew.stranded.count() > 0 && std::ranges::any_of(crew.members, [&](uint32_t slot) {
        const auto* stranded = std::get_if<Stranded>(&tick.squads.duty(slot).phase);
        return stranded != nullptr && IsGone(tick, stranded->obstacle);
      });
}

}  // namespace

void RaiseDoubts(Tick& tick) {
  const absl::Span<const EditNote> notes = tick.edit_noter.TakeNotes();
  DoubtForLinkEnds(tick, notes);
  tick.squads.ForEach([&](uint32_t index) {
    Squad& squad = tick.squads.squad(index);
    const uint32_t digest = DigestOfObstacles(tick, squad);
    if (std::exchange(squad.obstacles, digest) != digest) tick.squads.DoubtGoal(index);
    const uint32_t costs = squad.order.how.breach ? tick.obstacles.breach_digest() : 0;
    if (std::exchange(squad.breach_costs, costs) != costs) tick.squads.DoubtBreach(index);
    DoubtForObstaclesInTheWay(tick, index);
    if (!notes.empty()) DoubtForEdits(tick, index, notes);
  });
}

}  // namespace flownav::internal
