// A steady tick allocates nothing. This replaces operator new, so it is a program of its own.
#include <cstddef>

#include "tests/nav/agents/support/scene.h"
#include "tests/support/count_allocations.h"

namespace flownav::test {
namespace {

class Allocations : public testing::Test {
 protected:
  void SetUp() override {
#ifdef FLOWNAV_SANITIZED
    GTEST_SKIP() << "allocations are not counted under sanitizers";
#endif
    ASSERT_GT(allocations, 0) << "operator new is not the one that counts";
  }

  size_t CountOver(int ticks) {
    const size_t before = allocations;
    bool ok = true;
    for (int i = 0; i < ticks; ++i) ok &= scene_.world().Step(kTick).ok();
    const size_t count = allocations - before;
    EXPECT_TRUE(ok);
    return count;
  }

  // New ground takes new tiles, which is the field's cost and not the tick's.
  void Send(const Ids& army, Vec2 goal) {
    scene_.Move(army, goal);
    scene_.world().GetField({.goal = scene_.At(goal)})->SolveAll();
  }

  Scene scene_{200, 64};
};

TEST_F(Allocations, NoneWhileAnArmyMarchesRoundAWall) {
  scene_.Block({70, 0, 2, 30});
  const Ids army = scene_.Army({.position = {4, 20}}, 400, 20);
  Send(army, {190, 20});
  CountOver(20);
  EXPECT_EQ(CountOver(600), 0);
  EXPECT_GT(scene_.High(army).x, 80);
}

TEST_F(Allocations, NoneOnceTwoArmiesAreInContact) {
  const Ids eastward = scene_.Army({.position = {70, 20}}, 400, 20, 1.2f);
  const Ids westward = scene_.Army({.position = {96, 20}, .team = 1}, 400, 20, 1.2f);
  Send(eastward, {190, 32});
  Send(westward, {10, 32});
  CountOver(150);
  EXPECT_EQ(CountOver(100), 0);
  EXPECT_GT(scene_.High(eastward).x, scene_.Low(westward).x);
}

TEST_F(Allocations, NoneForFindingTheNearestIntoTheSameList) {
  const Ids eastward = scene_.Army({.position = {40, 20}}, 200, 20, 1.2f);
  Send(eastward, {190, 32});
  scene_.Army({.position = {70, 20}, .team = 1}, 200, 20, 1.2f);
  const NearestOptions options = {.teams = std::vector<uint8_t>{1},
                                  .needs_line = LinePurpose::kSight};
  Ids found;
  ASSERT_OK(scene_.agents().Nearest(eastward, 1, found, options));
  CountOver(100);
  const size_t before = allocations;
  const absl::Status status = scene_.agents().Nearest(eastward, 90, found, options);
  EXPECT_EQ(allocations, before);
  EXPECT_OK(status);
  EXPECT_THAT(found, testing::Each(testing::Ne(AgentId{})));
}

TEST_F(Allocations, NoneWhileFollowingInTheOpen) {
  const AgentId leader = scene_.Add({.position = {20, 30}});
  const Ids pack = scene_.Army({.position = {4, 28}}, 25, 5);
  Send({leader}, {190, 30});
  scene_.Follow(pack, leader);
  CountOver(20);
  EXPECT_EQ(CountOver(300), 0);
  EXPECT_GT(scene_.Low(pack).x, 30);
}

TEST_F(Allocations, NoneAtRestOrForReadingIntoTheSameArrays) {
  Send(scene_.Army({.position = {4, 20}}, 100, 10), {30, 25});
  ASSERT_LT(scene_.UntilStill(40), kInfinity);
  AgentArrays arrays;
  ASSERT_OK(scene_.agents().ReadAll(arrays));
  EXPECT_EQ(CountOver(100), 0);
  const size_t before = allocations;
  const absl::Status status = scene_.agents().ReadAll(arrays, 0.5f);
  EXPECT_EQ(allocations, before);
  EXPECT_OK(status);
}

TEST_F(Allocations, NoneForAScoutThatSeesAndAFogThatIsRead) {
  scene_.Block({70, 0, 2, 30});
  for (const int x : {12, 90}) scene_.Build({x, 40, 4, 4});
  // The game moves it, since new routes would take memory of their own.
  const Ids scout = scene_.Army({.position = {4, 2}, .external = true, .sight_range = 12}, 1, 1);
  std::vector<uint8_t> texels(200 * 64);
  const auto walk = [&](float y) {
    const size_t before = allocations;
    for (int x = 1; x < 200; ++x) {
      scene_.world().agents().SetPositions(scout, {Vec2{static_cast<float>(x), y}}).IgnoreError();
      CountOver(1);
      scene_.world().vision().Read(0, {0, 0, 200, 64}, absl::MakeSpan(texels)).IgnoreError();
    }
    return allocations - before;
  };
  for (const float y : {32.f, 33.f}) walk(y);
  EXPECT_EQ(walk(60) + walk(35), 0);
  EXPECT_THAT(texels, testing::Contains(1));
}

}  // namespace
}  // namespace flownav::test
