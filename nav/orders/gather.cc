// The plain order: go to a goal, and pack round it.
#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include "nav/orders/arrival.h"
#include "nav/orders/blob.h"
#include "nav/orders/kind.h"
#include "nav/orders/reach.h"
#include "profiles/footprints/middle.h"

namespace flownav::internal {
namespace {

// Where a group that comes to a part of its goal at `from` gathers, if there is such a place.
std::optional<Vec2> GatheringPoint(const GoalPart& part, Vec2 from) {
  if (const auto* point = std::get_if<GoalPoint>(&part.place)) return point->position;
  const auto* area = std::get_if<GoalArea>(&part.place);
  return area != nullptr ? MiddleSeenFrom(area->shape, area->position, from) : std::nullopt;
}

// Whether the goal is ground to be on, rather than a spot to gather round.
bool IsGround(Member member) {
  if (const GoalIndex* index = member.crew().index()) return index->Has(GoalIndex::kGround);
  return std::ranges::any_of(member.squad().order.goal.parts(), [](const GoalPart& part) {
    return std::holds_alternative<GoalArea>(part.place) ||
           std::holds_alternative<GoalRetreat>(part.place);
  });
}

bool IsRim(const Goal& goal) {
  return std::ranges::all_of(goal.parts(), [](const GoalPart& part) {
    return std::holds_alternative<GoalRim>(part.place);
  });
}

// A group piles up on the near side of an obstacle, though its ground lies all round. So it flows
// as a jet does that meets a wall: in toward it, and along it away from where the rest come in.
Vec2 FlowRoundRim(Member member, float blob_radius) {
  const Vec2 from_inlet = member.OffsetTo(Widen(member.squad().blob.middle)) * -1;
  const Gap gap = GapOf(member);
  const Vec2 along = Right(gap.direction);
  // Those far ahead have made room enough.
  const float most = std::clamp(2 * blob_radius - Length(from_inlet) / 2, 0.f, blob_radius);
  return (along * std::clamp(Dot(from_inlet, along), -most, most) +
          gap.direction * std::clamp(gap.distance, 0.f, blob_radius)) *
         kRimFlow;
}

bool RunsIntoWall(Member member, Vec2 way) {
  if (member.footing().walls == 0) return false;
  const Vec2 step = Unit(way) * (member.build().stride / 4);
  const Vec2 to = member.footing().local + step;
  const Vec2 lost = ClearOfWalls(to, member.footing().walls, member.build().margin) - to;
  return Length(lost) > Length(step) / 2;
}

// The front of a blob goes slower than its back, and not at all at its due edge, so that it cannot
// run on or tear open if the back is held up.
Vec2 DriftToMiddle(Member member, float blob_radius) {
  const Blob& blob = member.squad().blob;
  const Vec2 inward = member.OffsetTo(Widen(blob.middle));
  const Vec2 axis = Unit(blob.drift);
  // It swells across its way until it is round, or those behind could only wait for those in front.
  const float across = Cross(axis, inward);
  const float side = std::clamp(2 * across / blob_radius, -1.f, 1.f);
  const float behind = std::clamp(Dot(axis, inward) / blob_radius + 1, 0.f, 1.f);
  const float swell = side * behind * Positive(blob_radius - std::abs(across));
  const Vec2 drift =
      blob.drift + (inward - Right(axis) * (kSwell * swell)) * (Length(blob.drift) / blob_radius);
  // With a wall between it and the middle, it could as well slide away from the door as toward it.
  return RunsIntoWall(member, drift) ? Vec2{} : drift;
}

// A drift knows nothing of walls or dear ground. So one that is outside the ground that its blob
// needs, by the cost of its way, goes no farther out, and is drawn back.
Vec2 KeptInBlob(Member member, Vec2 drift, float blob_radius) {
  const Guide& guide = member.guide();
  if (!guide.has_way || guide.way.in_goal || member.crew().members.size() == 1) return drift;
  const float edge =
      guide.route->CostOfArea(ExpectedArea(member.crew(), member.crew().arrived) / kPacking);
  const float outside = (guide.way.cost - edge) / guide.way.weight;
  if (outside <= 0) return drift;
  const Vec2 inward = guide.way.direction;
  // A wall could turn any other way outward.
  if (member.footing().walls != 0) drift = {};
  return drift + inward * Positive(std::min(outside, blob_radius) - Dot(drift, inward));
}

// A group passes a waypoint as wide as it is.
float WidthAtWaypoint(Member member) {
  return BlobRadius(Positive(member.squad().area - member.build().area()));
}

// Its way is measured in cost, which is a length only on the cheapest ground. On any other it must
// also be that near by a straight way.
bool IsWithinWidth(Member member, const Aim& aim) {
  const float width = WidthAtWaypoint(member);
  const Guide& guide = member.guide();
  if (aim.cost >= width * guide.way.weight) return false;
  if (aim.cost < width * guide.ground->grid().LeastCost()) return true;
  const Gap gap = GapOf(member);
  const Vec2 end = member.footing().local + gap.direction * Positive(gap.distance);
  return gap.distance < width &&
         StraightWay(*guide.ground, CellOf(member.footing().node), end).cost < kInfinity;
}

class Gather final : public Kind {
 public:
  // A group in an area goes on to its middle, so that those behind can get in.
  std::optional<Way> Shortcut(Member member, const Way& by_field) const override {
    if (!by_field.in_goal || member.crew().members.size() == 1) return std::nullopt;
    const GoalPart& part = member.squad().order.goal.parts()[by_field.part];
    if (!std::holds_alternative<GoalArea>(part.place)) return std::nullopt;
    Ground& ground = *member.guide().ground;
    const Cell node = CellOf(member.footing().node);
    const std::optional<Vec2> middle = GatheringPoint(part, ground.CenterOf(node));
    if (!middle) return std::nullopt;
    Way way = StraightWay(ground, node, member.FromNodeTo(Widen(*middle)));
    way.in_goal = true;
    // The middle may be a lake.
    return IsLevel(way) ? std::optional(way) : std::nullopt;
  }

  bool Refines(Member member) const override { return member.queued(); }
  void Refine(Member member, Aim& aim) const override { aim.near |= IsWithinWidth(member, aim); }

  Verdict Judge(Member member, const Aim& aim, const Signs& signs) const override {
    if (member.queued() && !member.guide().cut_off()) {
      const bool passes = aim.in_goal ? WidthAtWaypoint(member) > 0 || IsGround(member)
                                      : IsWithinWidth(member, aim);
      if (passes) return Verdict::kArrived;
    }
    return JudgeGathering(member, aim, signs);
  }

  // Round the nearest point or area of the goal. Stand-ins have no middle to move toward.
  // At a rim it is where those come in who find no place on the rim itself.
  std::optional<Blob> BlobFor(Member member) const override {
    const Goal& goal = member.squad().order.goal;
    const Vec2 position = member.agent().options.position;
    if (IsRim(member.squad().order.goal)) {
      if (member.guide().way.in_goal) return std::nullopt;
      const Blob& old = member.squad().blob;
      return Blob{
          old.filling > 0 ? old.middle + (position - old.middle) * 0.125f : position, kFilling, {}};
    }
    // One that needed no field has come straight to a point with room.
    const Route* route = member.guide().route.get();
    std::optional<Blob> blob;
    std::pair nearest(kInfinity, static_cast<int>(goal.parts().size()));  // A length and a part.
    SearchParts(goal, member.crew().index(), GoalIndex::kMiddle, Widen(position), [&](int part) {
      const std::optional<Vec2> middle = GatheringPoint(goal.parts()[part], position);
      if (middle && (route == nullptr || route->field().cells().IsExact(part)) &&
          std::pair(Length(*middle - position), part) < nearest) {
        nearest = {Length(*middle - position), part};
        blob = {*middle, kFilling, member.squad().blob.drift};
      }
      return double{nearest.first};
    });
    return blob;
  }

  void Rest(Member member, Intent& intent) const override {
    const Squad& squad = member.squad();
    const std::vector<GoalPart>& parts = squad.order.goal.parts();
    intent.herded = parts.size() == 1 && std::holds_alternative<GoalRetreat>(parts[0].place);
    if (squad.blob.filling == 0 || !IsInBlob(member)) return;
    const float radius = std::max(BlobRadius(member.crew().arrived.area()), member.build().radius);
    const Vec2 drift =
        IsRim(squad.order.goal) ? FlowRoundRim(member, radius) : DriftToMiddle(member, radius);
    MoveUp(member, KeptInBlob(member, drift, radius), member.build().radius, intent);
  }
  bool RestsByWay() const override { return true; }
};

}  // namespace

const Kind& Gathering() {
  static constexpr Gather kKind;
  return kKind;
}

}  // namespace flownav::internal
