// Bad input gets a clear error and changes nothing; odd but legal input does no harm.
#include <cmath>
#include <cstdint>
#include <string_view>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

using enum absl::StatusCode;

class BadInput : public testing::Test {
 protected:
  struct Cast {
    AgentId walker;
    AgentId puppet;  // External.
    AgentId stale;
    ObstacleId razed;
  };

  BadInput() { SetStage(twin_); }

  static Cast SetStage(Scene& scene) {
    const Cast cast = {scene.Add({.position = {4, 4}}),
                       scene.Add({.position = {4, 9}, .external = true}),
                       scene.Add({.position = {9, 9}}), scene.Build({20, 20, 1, 1})};
    EXPECT_OK(scene.agents().Remove(cast.stale));
    EXPECT_OK(scene.world().RemoveObstacle(cast.razed));
    scene.Add({.position = {12, 12}});
    scene.Move({cast.walker, cast.puppet}, {28, 4});
    scene.Move({cast.walker}, {28, 20}, {.queue = true});
    scene.Run(0.5f);
    return cast;
  }

  template <class Result>
  testing::AssertionResult Refused(const Result& result, absl::StatusCode code,
                                   std::string_view cause = "") {
    if (scene_.world().StateHash() != twin_.world().StateHash()) {
      return testing::AssertionFailure() << "the world changed, with " << StatusOf(result);
    }
    return Fails(result, code, cause);
  }

  void ExpectRefusedEverywhere(const AgentOptions& bad, absl::StatusCode code,
                               std::string_view cause) {
    EXPECT_TRUE(Refused(agents_.Add(bad), code, cause));
    EXPECT_TRUE(Refused(agents_.AddAll({{.position = {1, 1}}, bad}), code, cause));
    EXPECT_TRUE(Refused(agents_.Update(cast_.walker, bad), code, cause));
  }

  // Damage that the hash misses would show in what happens next.
  void TearDown() override {
    EXPECT_EQ(scene_.Add({.position = {2, 2}}), twin_.Add({.position = {2, 2}}));
    scene_.Run(1);
    twin_.Run(1);
    EXPECT_EQ(scene_.world().StateHash(), twin_.world().StateHash());
  }

  Scene scene_{32, 24};
  Scene twin_{32, 24};
  Agents& agents_ = scene_.agents();
  Cast cast_ = SetStage(scene_);
};

TEST_F(BadInput, SizesSpeedsAndLimitsMustBePositiveAndFinite) {
  for (const float bad : {0.f, -0.f, -1.f, kNan, kInfinity, -kInfinity}) {
    SCOPED_TRACE(bad);
    ExpectRefusedEverywhere({.radius = bad}, kInvalidArgument, "radius");
    ExpectRefusedEverywhere({.speed = bad}, kInvalidArgument, "speed");
    ExpectRefusedEverywhere({.acceleration = bad}, kInvalidArgument, "acceleration");
    ExpectRefusedEverywhere({.turn_rate = bad}, kInvalidArgument, "turn");
  }
  ExpectRefusedEverywhere({.radius = kMaxUnitCells / 2.f + 1}, kInvalidArgument, "radius");
}

TEST_F(BadInput, AHeadingMustBeFiniteAndNotZero) {
  for (const Vec2 bad : {Vec2{0, 0}, Vec2{kNan, 1}, Vec2{1, kInfinity}}) {
    ExpectRefusedEverywhere({.heading = bad}, kInvalidArgument, "heading");
  }
}

TEST_F(BadInput, APositionMustBeFiniteAndOnTheGrid) {
  for (const Vec2 bad : {Vec2{-0.01f, 3}, Vec2{32, 3}, Vec2{3, 24}, Vec2{kHuge, -kHuge},
                         Vec2{kNan, 3}, Vec2{3, kInfinity}}) {
    SCOPED_TRACE(testing::Message() << bad);
    const auto code = std::isfinite(bad.x + bad.y) ? kOutOfRange : kInvalidArgument;
    ExpectRefusedEverywhere({.position = bad}, code, "position");
    EXPECT_TRUE(Refused(agents_.Teleport(cast_.walker, bad), code));
    EXPECT_TRUE(Refused(agents_.SetPositions({cast_.puppet, cast_.puppet}, {{5, 5}, bad}), code));
  }
}

TEST_F(BadInput, OneStaleIdSpoilsTheWholeCall) {
  for (const AgentId bad : {cast_.stale, AgentId{}, AgentId{999'999}, AgentId{~uint64_t{0}}}) {
    SCOPED_TRACE(bad.value);
    const Ids group = {cast_.puppet, bad};
    EXPECT_TRUE(Refused(agents_.Move(group, Goal::At({1, 1})), kNotFound));
    EXPECT_TRUE(Refused(agents_.Move(group, Goal::At({1, 1}), {.keep_shape = true}), kNotFound));
    EXPECT_TRUE(Refused(agents_.Follow(group, cast_.walker), kNotFound));
    EXPECT_TRUE(Refused(agents_.Follow({cast_.walker}, bad), kNotFound));
    EXPECT_TRUE(Refused(agents_.Stop(group), kNotFound));
    EXPECT_TRUE(Refused(agents_.Hold(group), kNotFound));
    EXPECT_TRUE(Refused(agents_.SetPositions(group, {{1, 1}, {2, 2}}), kNotFound));
    EXPECT_TRUE(Refused(agents_.Update(bad, {}), kNotFound));
    EXPECT_TRUE(Refused(agents_.Teleport(bad, {1, 1}), kNotFound));
    EXPECT_TRUE(Refused(agents_.Remove(bad), kNotFound));
    EXPECT_TRUE(Refused(agents_.Get(bad), kNotFound));
  }
}

TEST_F(BadInput, AGoalIsCheckedAsForAField) {
  const Goal good = Goal::At({1, 1});
  for (const bool queue : {false, true}) {
    for (const Goal& bad :
         {Goal(), Goal::At({kNan, 1}), Goal::AwayFrom({1, 1}, -1), good.WithStartCost(-1),
          Goal::AnyOf({good, Goal::Within({1, 1}, Circle{kInfinity})})}) {
      EXPECT_TRUE(Refused(agents_.Move({cast_.walker}, bad, {.queue = queue}), kInvalidArgument));
    }
    EXPECT_TRUE(Refused(agents_.Move({cast_.walker}, Goal::RimOf(cast_.razed), {.queue = queue}),
                        kNotFound));
  }
}

TEST_F(BadInput, OrderOptionsMustMakeSense) {
  const Ids ids = {cast_.walker};
  const Goal point = Goal::At({1, 1});
  for (const float bad : {-1.f, kNan, kInfinity}) {
    EXPECT_TRUE(Refused(agents_.Move(ids, point, {.range = bad}), kInvalidArgument, "range"));
    EXPECT_TRUE(
        Refused(agents_.Follow(ids, cast_.puppet, {.range = bad}), kInvalidArgument, "range"));
  }
  for (const Goal& bad : {Goal::Within({5, 5}, Circle{2}), Goal::AnyOf({point, point})}) {
    EXPECT_TRUE(Refused(agents_.Move(ids, bad, {.keep_shape = true}), kInvalidArgument));
  }
  EXPECT_TRUE(
      Refused(agents_.Move(ids, point, {.range = 1, .keep_shape = true}), kInvalidArgument));
  EXPECT_TRUE(Refused(agents_.Follow(ids, cast_.puppet, {.keep_shape = true}), kInvalidArgument));
  EXPECT_TRUE(
      Refused(agents_.Follow({cast_.puppet, cast_.walker}, cast_.walker), kInvalidArgument));
}

TEST_F(BadInput, SetPositionsTakesOnePositionForEachExternalAgent) {
  EXPECT_TRUE(Refused(agents_.SetPositions({cast_.puppet, cast_.walker}, {{1, 1}, {2, 2}}),
                      kFailedPrecondition));
  EXPECT_TRUE(Refused(agents_.SetPositions({cast_.puppet}, {{1, 1}, {2, 2}}), kInvalidArgument));
  EXPECT_TRUE(Refused(agents_.SetPositions({cast_.puppet}, {}), kInvalidArgument));
}

TEST_F(BadInput, ATickMustBeFromZeroToTheLimit) {
  for (const float bad : {-1e-9f, kNan, kInfinity, kMaxStepSeconds + 0.01f}) {
    EXPECT_TRUE(Refused(scene_.world().Step(bad), kInvalidArgument)) << bad;
  }
  EXPECT_TRUE(Refused(scene_.world().Step(1e9f), kInvalidArgument, "64"));
}

TEST_F(BadInput, ReadsCheckTheirNumbersToo) {
  AgentArrays arrays;
  for (const float bad : {-0.1f, 1.1f, kNan}) {
    EXPECT_TRUE(Refused(agents_.ReadAll(arrays, bad), kInvalidArgument, "blend"));
  }
  for (const float bad : {kNan, kInfinity}) {
    EXPECT_TRUE(Refused(agents_.InCircle({bad, 1}, 1), kInvalidArgument));
    EXPECT_TRUE(Refused(agents_.InCircle({1, 1}, bad), kInvalidArgument));
    EXPECT_TRUE(Refused(agents_.InBox({{1, bad}, {2, 2}}), kInvalidArgument));
    EXPECT_TRUE(Refused(agents_.InBox({{1, 1}, {bad, 2}}), kInvalidArgument));
  }
  EXPECT_TRUE(Refused(agents_.InCircle({1, 1}, -1), kInvalidArgument));
}

TEST_F(BadInput, AddingPastTheLimitNamesIt) {
  const std::vector<AgentOptions> horde(kMaxAgents - agents_.size() + 1);
  EXPECT_TRUE(Refused(agents_.AddAll(horde), kResourceExhausted, "000"));
}

TEST_F(BadInput, OrdersToNobodyAreHarmless) {
  EXPECT_OK(agents_.Move({}, Goal::At({1, 1}), {.keep_shape = true}));
  EXPECT_OK(agents_.Follow({}, cast_.walker));
  EXPECT_OK(agents_.Stop({}));
  EXPECT_OK(agents_.Hold({}));
  EXPECT_OK(agents_.SetPositions({}, {}));
}

// Each must be refused, or else keep the invariants and finish in good time.
TEST(OddInput, ExtremeNumbersAreRefusedOrSafe) {
  for (const float extreme : {1e-44f, 1e-30f, 1e-9f, 100.f, 1e9f, kHuge}) {
    for (int which = 0; which < 6; ++which) {
      SCOPED_TRACE(testing::Message() << "number " << which << " is " << extreme);
      Scene scene(24, 24);
      scene.Block({12, 0, 1, 20});
      AgentOptions odd = {.position = {4, 4}};
      OrderOptions how;
      if (which == 0) odd.radius = extreme;
      if (which == 1) odd.speed = extreme;
      if (which == 2) odd.acceleration = extreme;
      if (which == 3) odd.turn_rate = extreme;
      if (which == 4) how.range = extreme;
      const Goal goal = Goal::At({which == 5 ? extreme : 20, 4});
      const auto added = scene.agents().AddAll({odd, odd, {.position = {4.5f, 4}}});
      const absl::Status status =
          added.ok() ? scene.agents().Move(*added, goal, how) : added.status();
      EXPECT_THAT(status.code(), testing::AnyOf(kOk, kInvalidArgument));
      scene.Run(0.5f);
    }
  }
}

}  // namespace
}  // namespace flownav::test
