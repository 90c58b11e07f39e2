#include "nav/orders/signposts.h"

#include <algorithm>

#include "nav/fields/trace.h"
#include "nav/orders/marches.h"
#include "nav/orders/tuning.h"
#include "nav/routes/beeline.h"

namespace flownav::internal {

Vec2 Signposts::PlainDirectionAt(Vec2 at, float cost) const {
  if (IsStraight()) return Unit(EndOfLine() - at);
  const NodeAnswer answer = *ReaderUpTo(cost + Margin())(NodeOfPlace(at));
  return answer.state == SampleState::kMoving ? answer.heading.Direction() : Vec2{};
}

float Signposts::PlainCostAt(Cell node, float most) const {
  const Guide& guide = member_.guide();
  float cost = kInfinity;
  if (!IsStraight()) {
    const NodeAnswer answer = *ReaderUpTo(most)(node);
    if (answer.state == SampleState::kMoving || answer.state == SampleState::kArrived)
      cost = (answer.distance - guide.route->field().cells().least_start()) / kDistancePerCell;
  } else if (guide.ground->IsOpen(node)) {
    cost = Length(EndOfLine() - MiddleOfNode(node)) * guide.way.weight;
  }
  return cost <= LegOf(most) ? cost + (most - LegOf(most)) : kInfinity;
}

void Signposts::Trace(Vec2 from, int steps, absl::FunctionRef<void(Signpost)> visit) const {
  const Guide& guide = member_.guide();
  // A field is flat within a few degrees of an axis, so a clear line is the better guide.
  if (IsStraight() ||
      (guide.way.has_end && guide.way.toll == 0 &&
       Beelines(*guide.ground).IsBest(NodeOfPlace(from), NodeOfPlace(EndOfLine()), 0))) {
    const Vec2 line = EndOfLine() - from;
    for (int i = 0; i <= steps && static_cast<float>(i) <= Length(line); ++i)
      visit({from + Unit(line) * static_cast<float>(i), Unit(line)});
    return;
  }
  FieldReader reader = ReaderUpTo(guide.way.cost + guide.way.toll + Margin());
  reader.priced = guide.way.toll > 0 ? guide.priced : nullptr;
  Vec2 owed;
  for (Cell node = NodeOfPlace(from); steps-- >= 0 && guide.ground->IsOpen(node);) {
    const NodeAnswer answer = *reader(node);
    if (answer.state == SampleState::kArrived) visit({MiddleOfNode(node), {}});
    if (answer.state != SampleState::kMoving) return;
    visit({MiddleOfNode(node), answer.heading.Direction()});
    node = node + StepAlong(answer.heading, owed);
  }
}

bool Signposts::IsStraight() const {
  return !member_.guide().by_field || member_.guide().node == kNoNode;
}

Vec2 Signposts::EndOfLine() const {
  return MiddleOfNode(CellOf(member_.footing().node)) + member_.guide().way.end;
}

float Signposts::LegOf(float cost) const {
  const uint32_t march = member_.guide().march;
  return march == kNoMarch ? cost : cost - RestOf(*member_.squad().marches[march]);
}

float Signposts::Margin() const {
  return kTrafficSight * std::max(1.f, member_.guide().way.weight);
}

FieldReader Signposts::ReaderUpTo(float cost) const {
  Field& field = member_.guide().route->field();
  return {field, true, LegOf(cost) * kDistancePerCell + field.cells().least_start()};
}

}  // namespace flownav::internal
