// An order to stay within a range of an agent. Those in range stand firm, so the rest spread round
// it.
#include "nav/orders/chase.h"
#include "nav/orders/reach.h"

namespace flownav::internal {
namespace {

class Pursue final : public Chase {
 public:
  Verdict Judge(Member member, const Aim& aim, const Signs& signs) const override {
    const Verdict verdict = JudgeRange(member, aim, signs);
    return verdict != Verdict::kArrived && HasMissed(member, aim, signs) ? Verdict::kMissed
                                                                         : verdict;
  }

  bool HasLeft(Member member, const Arrived& /*arrived*/) const override {
    return GapOf(member).distance > RangeOf(member);
  }
  bool CouldGetNearer(Member /*member*/, const Aim& /*aim*/) const override { return false; }
};

}  // namespace

const Kind& Pursuing() {
  static constexpr Pursue kKind;
  return kKind;
}

}  // namespace flownav::internal
