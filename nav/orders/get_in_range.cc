// An order to come within a range of a goal. Those in range stand firm, so the rest spread round
// it.
#include "nav/orders/kind.h"
#include "nav/orders/reach.h"

namespace flownav::internal {
namespace {

class GetInRange final : public Kind {
 public:
  bool Refines(Member /*member*/) const override { return true; }
  void Refine(Member member, Aim& aim) const override {
    const Gap gap = GapOf(member);
    const float to_range = WayIntoRange(member, gap);
    if (!member.guide().cut_off()) {
      // This keeps the cost falling across the edge of the goal's nodes.
      aim.cost = aim.in_goal ? to_range : aim.cost + to_range;
      // The field ends here, so it goes straight for the goal. A wide unit that meets a corner
      // dead on would stay there, and is sent a little to one side.
      if (aim.in_goal) {
        aim.want =
            member.build().size.cells > 1 ? Turned(gap.direction, {0.9998f, 0.02f}) : gap.direction;
        aim.room = aim.runway = kInfinity;
      }
    }
    StopInRange(member, to_range, aim);
    aim.near |= to_range < 1;
  }

  Verdict Judge(Member member, const Aim& aim, const Signs& signs) const override {
    return JudgeRange(member, aim, signs);
  }

  bool KeepsWatch() const override { return true; }
  bool HasLeft(Member member, const Arrived& /*arrived*/) const override {
    return GapOf(member).distance > RangeOf(member);
  }
  bool CouldGetNearer(Member /*member*/, const Aim& /*aim*/) const override { return false; }
};

}  // namespace

const Kind& GettingInRange() {
  static constexpr GetInRange kKind;
  return kKind;
}

}  // namespace flownav::internal
