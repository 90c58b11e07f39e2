// An order to come within a range of a goal.
#include "nav/orders/range.h"

namespace flownav::internal {
namespace {

class GetInRange final : public Kind {
 public:
  bool Refines(Member /*member*/) const override { return true; }
  void Refine(Member member, Aim& aim) const override {
    AimIntoRange(member, GapOf(member), {}, aim);
  }

  Verdict Judge(Member member, const Aim& aim, const Signs& signs) const override {
    return JudgeRange(member, aim, signs, {});
  }

  bool KeepsWatch() const override { return true; }
  bool HasLeft(Member member, const Arrived& /*arrived*/) const override {
    return !IsInRange(member);
  }
};

}  // namespace

const Kind& GettingInRange() {
  static constexpr GetInRange kKind;
  return kKind;
}

}  // namespace flownav::internal
