// An order to a point, at which each agent takes up the place that it had in its group,
// or has in its formation.
#include <algorithm>
#include <optional>
#include <variant>

#include "nav/fields/line.h"
#include "nav/orders/blob.h"
#include "nav/orders/kind.h"
#include "nav/orders/progress.h"
#include "nav/orders/tuning.h"
#include "nav/routes/short_walks.h"

namespace flownav::internal {
namespace {

Vec2 PointOf(const Squad& squad) {
  return std::get<GoalPoint>(squad.order.goal.parts()[0].place).position;
}

Vec2d PlaceOf(Member member) {
  return Widen(PointOf(member.squad())) + Widen(member.duty().task.offset);
}

// The cost of a cell at its place. It is infinite if that has no room, or is too far off to tell.
float WeightAtPlace(Member member) {
  const Vec2 end = member.FromNodeTo(PlaceOf(member));
  if (Length(end) > 2 * kFarthestSlot) return kInfinity;
  const Cell node = CellOf(member.footing().node) + NodeAtOffset(end);
  return WeightCursor(*member.guide().ground).At(node) / kDistancePerCell;
}

// The cheapest way round walls and dear ground to `end`, if that is near and costs at most `most`.
std::optional<Way> WayRound(Member member, Vec2 end, float most) {
  Ground& ground = *member.guide().ground;
  const float least = ground.grid().LeastCost();
  most = std::min(most, kWidestSearch * least);
  if (Length(end) > std::min(kLongestWayRound, most / least + 1)) return std::nullopt;
  const Cell node = CellOf(member.footing().node);
  ShortWalks walks(ground, member.tick.cache.pool(), {{node + NodeAtOffset(end), 0}});
  const float distance = walks.DistanceAt(node, most * kDistancePerCell);
  if (distance == kInfinity || distance == 0) return std::nullopt;
  Vec2 owed;
  Way way = StraightWay(ground, node, ToVec(walks.StepFrom(node, owed)));
  way.end = end;
  way.cost = distance / kDistancePerCell;
  way.runway = Length(end);
  way.straight = false;
  way.exact = true;
  return way;
}

class KeepShape final : public Kind {
 public:
  // It leaves the shared field once the straight way to its place is no longer than that by the
  // goal. One whose place has no room never does, and packs round the goal instead.
  //
  // Walking that way must not undo the choice, or it would go to and fro for ever. So the choice
  // does not go by the ground under it, and near its place it goes round what comes into the line.
  std::optional<Way> Shortcut(Member member, const Way& by_field) const override {
    const float weight = member.squad().is_forming() ? kInfinity : WeightAtPlace(member);
    if (weight == kInfinity) return std::nullopt;
    const Vec2 end = member.FromNodeTo(PlaceOf(member));
    const float aside = member.InCells(Length(member.duty().task.offset));
    const float slack = (aside + 2 * member.build().radius + 2) * weight;
    Way way = StraightWay(*member.guide().ground, CellOf(member.footing().node), end);
    way.exact = true;
    const bool pays = way.cost <= by_field.cost + slack;
    if (pays && IsLevel(way)) return way;
    const std::optional<Way> round =
        aside > 0 ? WayRound(member, end, slack + std::min(slack, by_field.cost)) : std::nullopt;
    return round || !pays ? round : way;
  }

  Verdict Judge(Member member, const Aim& aim, const Signs& signs) const override {
    if (member.squad().is_in_ranks() && !member.guide().cut_off()) return Verdict::kGoesOn;
    // A far place among rocks may come into view and go again at each step. It then makes do.
    const float aside = member.InCells(Length(member.duty().task.offset));
    if (!signs.jostled && !member.guide().cut_off() && aside > 0 &&
        Delay(member, aim) > kStuckAfter / 2 &&
        aim.cost < (aside + 2) * std::min(member.guide().way.weight, WeightAtPlace(member))) {
      return Verdict::kArrived;
    }
    if (member.guide().by_field) return JudgeGathering(member, aim, signs);
    // Its mates are in their own places, so it pushes past them for as long as it gets on.
    Signs own = signs;
    own.touches_arrived &= signs.content;
    own.jostled = false;
    return JudgeGathering(member, aim, own);
  }

  std::optional<Blob> BlobFor(Member member) const override {
    return Blob{PointOf(member.squad()), kLongestFilling, {}};
  }

  // Those who arrive later jostle it, so it makes for its place for as long as they come.
  void Rest(Member member, Intent& intent) const override {
    const Vec2 to_place = member.OffsetTo(PlaceOf(member));
    MoveUp(member, to_place * 4, kInfinity, intent);
    intent.runway = Length(to_place);
  }

  bool CouldGetNearer(Member member, const Aim& aim) const override {
    return member.guide().by_field ? !IsInPlace(member, aim) : aim.room > member.build().radius / 2;
  }
};

}  // namespace

const Kind& KeepingShape() {
  static constexpr KeepShape kKind;
  return kKind;
}

}  // namespace flownav::internal
