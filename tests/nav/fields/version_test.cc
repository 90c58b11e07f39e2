// Agents keep what a field told them for as long as its version stays. A stale answer would make
// a peer that has played on differ from one that has just loaded.
#include <cstdint>
#include <tuple>
#include <utility>

#include "nav/fields/field.h"
#include "profiles/grid/profiles.h"
#include "tests/support/expect.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

// A field with no cache round it, on open ground.
class BareField {
 public:
  BareField(Goal goal, int columns, int rows)
      : goal_(std::move(goal)), profiles_({.columns = columns, .rows = rows}) {}

  GridProfile& profile() { return profiles_.profile(0); }
  uint64_t Version() { return Synced().version(); }
  std::tuple<SampleState, float, int> Ask(Cell node) {
    const internal::NodeAnswer answer = Synced().Ask(node);
    return {answer.state, answer.distance, answer.part};
  }

 private:
  internal::Field& Synced() {
    ground_.Sync();
    field_.Sync();
    return field_;
  }

  Goal goal_;
  internal::Profiles profiles_;
  internal::ObstacleSet obstacles_{profiles_};
  internal::Ground ground_{profiles_.grid(0), {}, internal::ChooseKernel()};
  internal::TilePool pool_;
  internal::Field field_{goal_, Metric::kAnyAngle, ground_, obstacles_, pool_};
};

TEST(FieldVersion, StaysForAnEditBeyondWhatWasSolved) {
  BareField field(Goal::At({5, 5}), 300, 20);
  field.Ask({10, 10});
  const uint64_t before = field.Version();
  ASSERT_OK(field.profile().MarkBlocked({250, 10}));
  EXPECT_EQ(field.Version(), before);
}

TEST(FieldVersion, RisesWhenAnEditAnywhereChangesAnAnswer) {
  for (const Goal& goal : {Goal::At({5, 5}), Goal::Within({150, 10}, Rectangle{280, 40}),
                           Goal::AwayFrom({5, 5}, 20)}) {
    for (const Cell node : {Cell{15, 10}, Cell{150, 10}, Cell{295, 10}}) {
      BareField field(goal, 300, 20);
      const auto answer = field.Ask(node);
      const uint64_t before = field.Version();
      ASSERT_OK(field.profile().MarkBlocked(node));
      ASSERT_NE(field.Ask(node), answer);
      EXPECT_GT(field.Version(), before) << "at x = " << node.x;
    }
  }
}

}  // namespace
}  // namespace flownav::test
