// Getting a field, and what its handle does when the manager moves or goes.
#include <optional>
#include <utility>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

void ExpectGivesNothing(FlowField field) {
  const Vec2 point = {3, 3};
  EXPECT_EQ(field.Sample(point), FlowSample{});
  std::vector<FlowSample> samples = {{SampleState::kMoving}};
  field.Sample({point}, absl::MakeSpan(samples)).IgnoreError();
  EXPECT_EQ(samples[0], FlowSample{});
  EXPECT_EQ(field.Pin({point}).Sample(point), FlowSample{});
  field.Prefetch({point}, 5);
  field.SolveAll();
  EXPECT_THAT(field.TracePath(point), testing::IsEmpty());
  EXPECT_EQ(field.GoalReachedFrom(point), std::nullopt);
  EXPECT_THAT(field.ReadDistances(), testing::IsEmpty());
  EXPECT_THAT(field.ReadGoalCells(), testing::IsEmpty());
}

TEST(Handles, OfEqualRequestsShareOneField) {
  NavigationManager world = MakeWorld(Terrain(40, 40));
  const FieldRequest request = {.goal = Goal::At({0, 5})};
  const FlowField field = world.GetField(request).value();
  EXPECT_EQ(world.GetField(request).value(), field);
  EXPECT_EQ(world.GetField({.goal = Goal::At({-0.f, 5}), .radius = -0.f}).value(), field);
  for (const FieldRequest& other :
       {FieldRequest{.goal = Goal::At({9, 5})}, FieldRequest{.goal = request.goal.WithStartCost(1)},
        FieldRequest{.goal = request.goal, .profile = 1},
        FieldRequest{.goal = request.goal, .radius = 1},
        FieldRequest{.goal = request.goal, .metric = Metric::kOctile}}) {
    EXPECT_NE(world.GetField(other).value(), field);
  }
  EXPECT_EQ(world.fields().stats().hits, 2);
  EXPECT_EQ(world.fields().stats().misses, 6);
}

TEST(Handles, AndReferencesSurviveAMoveOfTheManager) {
  std::optional<NavigationManager> first = MakeWorld(Terrain(40, 1));
  GridProfile& ground = first->GetProfile(0);
  Fields& fields = first->fields();
  Queries& queries = first->queries();
  FlowField field = first->GetField({.goal = Goal::At({0, 0})}).value();
  EXPECT_EQ(field.Sample({39, 0}).cost, 39);

  NavigationManager second = std::move(*first);
  first.reset();
  NavigationManager third = MakeWorld(Terrain(8, 8));
  const FlowField replaced = third.GetField({.goal = Goal::At({0, 0})}).value();
  third = std::move(second);

  ASSERT_OK(ground.SetCost({7, 0}, 11));
  EXPECT_EQ(field.Sample({39, 0}).cost, 49);
  EXPECT_EQ(&third.GetProfile(0), &ground);
  EXPECT_OK(fields.SolveAll({field}));
  EXPECT_TRUE(queries.IsReachable({0, 0}, {39, 0}).value());
  ExpectGivesNothing(replaced);
}

TEST(Handles, FailSafelyOnceTheManagerIsGone) {
  std::optional<NavigationManager> world = MakeWorld(Terrain(70, 70));
  FlowField solved = world->GetField({.goal = Goal::At({1, 1}), .radius = 1}).value();
  const FlowField unused = world->GetField({.goal = Goal::At({2, 2})}).value();
  const FlowSample sample = solved.Sample({60, 60});
  const FieldView view = solved.Pin({{60, 60}});
  world.reset();
  ExpectGivesNothing(solved);
  ExpectGivesNothing(unused);
  EXPECT_EQ(view.Sample({60, 60}), sample);
}

TEST(Handles, ThatAreEmptyGiveNothing) {
  ExpectGivesNothing(FlowField());
  EXPECT_EQ(FieldView().Sample({1, 1}), FlowSample{});
}

TEST(Requests, ThatAreBadAreNamedAndMakeNoField) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  const Goal good = Goal::At({1, 1});
  const auto get = [&](const Goal& goal) {
    return world.GetField({.goal = Goal::AnyOf({good, goal})});
  };
  EXPECT_TRUE(IsInvalid(world.GetField({}), "goal"));
  EXPECT_TRUE(IsInvalid(world.GetField({.goal = Goal::AnyOf({})}), "goal"));
  for (const float bad : {kNan, kInfinity, -kInfinity}) {
    EXPECT_TRUE(IsInvalid(get(Goal::At({bad, 1})), "finite"));
    EXPECT_TRUE(IsInvalid(get(Goal::Within({1, bad}, Circle{1})), "finite"));
    EXPECT_TRUE(IsInvalid(get(Goal::Within({1, 1}, Circle{bad})), "finite"));
    EXPECT_TRUE(IsInvalid(get(Goal::Within({1, 1}, Rectangle{1, bad})), "finite"));
    EXPECT_TRUE(IsInvalid(get(Goal::AwayFrom({bad, 1}, 1)), "finite"));
  }
  for (const float bad : {kNan, kInfinity, -0.5f}) {
    EXPECT_TRUE(IsInvalid(get(Goal::AwayFrom({1, 1}, bad)), "distance"));
    EXPECT_TRUE(IsInvalid(get(good.WithStartCost(bad)), "start"));
    EXPECT_TRUE(IsInvalid(world.GetField({.goal = good, .radius = bad}), "radius"));
  }
  for (const float wide : {128.1f, kHuge}) {
    EXPECT_TRUE(IsInvalid(world.GetField({.goal = good, .radius = wide}), "256"));
  }
  EXPECT_TRUE(IsInvalid(world.GetField({.goal = good, .metric = Metric{7}}), "metric"));
  EXPECT_EQ(world.fields().stats().fields, 0);
  EXPECT_EQ(world.fields().stats().misses, 0);
}

TEST(Requests, ForAStaleObstacleFailEvenWhileTheirFieldLives) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  const ObstacleId id = world.AddObstacle({{4, 4}, Circle{1}}).value();
  const auto field = world.GetField({.goal = Goal::RimOf(id)});
  ASSERT_OK(field);
  ASSERT_OK(world.RemoveObstacle(id));
  for (const ObstacleId stale : {id, ObstacleId{}}) {
    EXPECT_TRUE(Fails(world.GetField({.goal = Goal::RimOf(stale)}), absl::StatusCode::kNotFound));
  }
}

TEST(Requests, ForAUnitWiderThanTheMapFindNoRoom) {
  NavigationManager world = MakeWorld(Terrain(40, 8));
  FlowField field = world.GetField({.goal = Goal::At({4, 4}), .radius = 128}).value();
  EXPECT_EQ(field.Sample({20, 4}), FlowSample{SampleState::kBlocked});
  EXPECT_THAT(field.ReadGoalCells(), testing::IsEmpty());
  EXPECT_THAT(field.ReadDistances(), testing::Each(kInfinity));
}

TEST(Requests, ForGoalsAtTheEndsOfTheFloatRangeStillLeadSomewhere) {
  NavigationManager world = MakeWorld(Terrain(40, 8), {.cell_size = 0.01f});
  for (const Goal& goal : {Goal::At({kHuge, -kHuge}), Goal::Within({-kHuge, 0}, Circle{1e30f}),
                           Goal::Within({0, 0}, Rectangle{kHuge, kHuge}),
                           Goal::AwayFrom({kHuge, kHuge}, kHuge), Goal::AwayFrom({-1e30f, 0}, 1)}) {
    FlowField field = world.GetField({.goal = goal}).value();
    EXPECT_TRUE(Follow(field, world.GetProfile(0), {0.205f, 0.045f}).arrived);
  }
}

}  // namespace
}  // namespace flownav::test
