#include "nav/orders/kind.h"

#include <algorithm>
#include <variant>

#include "nav/fields/goal_cells.h"
#include "nav/orders/blob.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {
namespace {

// A goal may be any distance off the grid, and the square of an offset must not overflow.
Vec2 Bounded(Vec2d offset) {
  constexpr double kFarthest = 1e9;
  const double longer = std::max(std::abs(offset.x), std::abs(offset.y));
  return Narrow(longer > kFarthest ? offset * (kFarthest / longer) : offset);
}

bool IsOnePoint(const Goal& goal) {
  return goal.parts().size() == 1 && std::holds_alternative<GoalPoint>(goal.parts()[0].place);
}

absl::Status CheckFormation(const AgentOrder& order) {
  const auto& [shape, spacing, facing] = *order.how.formation;
  if (order.target != AgentId{})
    return absl::InvalidArgumentError("a formation needs a goal: followers can only match_speed");
  if (order.how.keep_shape)
    return absl::InvalidArgumentError(
        "an order has both keep_shape and a formation: use the shape `kept`");
  if (shape > FormationShape::kKept)
    return absl::InvalidArgumentError("the formation's shape is unknown");
  FLOWNAV_RETURN_IF_ERROR(CheckPositive("the formation's spacing", spacing.value_or(1)));
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("the formation's facing", facing.value_or(Vec2{})));
  if (facing == Vec2{})
    return absl::InvalidArgumentError("the formation's facing must not be zero");
  return absl::OkStatus();
}

}  // namespace

Vec2 Member::OffsetTo(Vec2d point) const {
  return Bounded((point - tick.roster.PositionOf(slot)) * tick.roster.cells_per_unit());
}

Vec2 Member::FromNodeTo(Vec2d point) const {
  const Cell node = CellOf(footing().node);
  const double center = build().size.center();
  return Bounded((point - tick.roster.origin()) * tick.roster.cells_per_unit() -
                 Vec2d{node.x + center, node.y + center});
}

bool Kind::IsLost(const Tick& tick, const Squad& squad) const {
  return std::ranges::all_of(squad.order.goal.parts(), [&](const GoalPart& part) {
    const auto* rim = std::get_if<GoalRim>(&part.place);
    return rim != nullptr && !tick.obstacles.FindActive(rim->obstacle);
  });
}

bool Kind::CouldGetNearer(Member member, const Aim& aim) const { return !IsInPlace(member, aim); }

const Kind& KindOf(const AgentOrder& order) {
  if (order.target != AgentId{}) return order.how.range ? Pursuing() : Following();
  if (order.how.range) return GettingInRange();
  return order.how.keep_shape || (order.how.formation && IsOnePoint(order.goal)) ? KeepingShape()
                                                                                 : Gathering();
}

absl::Status CheckOrder(const AgentOrder& order) {
  const auto& parts = order.goal.parts();
  if (order.target == AgentId{}) {
    FLOWNAV_RETURN_IF_ERROR(CheckGoalNumbers(order.goal));
  } else if (!parts.empty()) {
    return absl::InvalidArgumentError("an order has both a goal and a target");
  }
  FLOWNAV_RETURN_IF_ERROR(CheckNotNegative("range", order.how.range.value_or(0)));
  if (order.how.needs_line > LinePurpose::kBullets) {
    return absl::InvalidArgumentError("needs_line must be for sight or for bullets");
  }
  if (order.how.needs_line && !order.how.range) {
    return absl::InvalidArgumentError("needs_line needs a range");
  }
  if (order.how.keep_shape && (order.how.range || !IsOnePoint(order.goal))) {
    return absl::InvalidArgumentError("keep_shape needs a goal that is one point, and no range");
  }
  return order.how.formation ? CheckFormation(order) : absl::OkStatus();
}

}  // namespace flownav::internal
