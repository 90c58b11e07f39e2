// An order to a point, at which each agent takes up the place that it had in its group,
// or has in its formation.
#include <optional>
#include <variant>

#include "nav/orders/blob.h"
#include "nav/orders/kind.h"
#include "nav/orders/progress.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

Vec2 PointOf(const Squad& squad) {
  return std::get<GoalPoint>(squad.order.goal.parts()[0].place).position;
}

Vec2d PlaceOf(Member member) {
  return Widen(PointOf(member.squad())) + Widen(member.duty().task.offset);
}

class KeepShape final : public Kind {
 public:
  // It leaves the shared field once the straight way to its place is no longer than that by the
  // goal. One whose place has no room never does, and packs round the goal instead.
  std::optional<Way> Shortcut(Member member, const Way& by_field) const override {
    if (member.squad().is_forming()) return std::nullopt;
    const float aside = member.InCells(Length(member.duty().task.offset));
    Way way = StraightWay(*member.guide().ground, CellOf(member.footing().node),
                          member.FromNodeTo(PlaceOf(member)));
    way.exact = true;
    const float by_goal = by_field.cost + (aside + 2 * member.build().radius + 2) * by_field.weight;
    return way.cost <= by_goal ? std::optional(way) : std::nullopt;
  }

  Verdict Judge(Member member, const Aim& aim, const Signs& signs) const override {
    if (member.squad().is_in_ranks() && !member.guide().cut_off()) return Verdict::kGoesOn;
    // Among rocks its place may come into view and go again at each step. It then makes do.
    const float aside = member.InCells(Length(member.duty().task.offset));
    if (!signs.jostled && !member.guide().cut_off() && aside > 0 &&
        Delay(member, aim) > kStuckAfter / 2 &&
        aim.cost < (aside + 2) * member.guide().way.weight) {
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
