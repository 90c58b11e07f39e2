// Squads that keep together: formations, and matched speeds.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "tests/nav/agents/support/scene.h"
#include "tests/support/random.h"

namespace flownav::test {
namespace {

using Shape = FormationShape;

// Every other one is twice as fast.
Ids TwoSpeeds(Scene& scene, AgentOptions unit, int count, int rows = 6) {
  Ids ids;
  const Vec2 first = unit.position;
  for (int i = 0; i < count; ++i) {
    const Vec2 place = GridPlace({}, i, rows, {1.2f, 1.2f});
    unit.position = first + Vec2{place.y, place.x};
    unit.speed = i % 2 == 0 ? 4 : 2;
    ids.push_back(scene.Add(unit));
  }
  return ids;
}

Vec2 MiddleOf(const std::vector<Vec2>& places) {
  Vec2 sum;
  for (const Vec2 place : places) sum = sum + place;
  return sum * (1 / static_cast<float>(places.size()));
}

// The share that are within `miss` of their places in `shape`, moved and turned to fit best.
float ShareInShape(const std::vector<Vec2>& places, const std::vector<Vec2>& shape, float miss) {
  const Vec2 middle = MiddleOf(places);
  const Vec2 shape_middle = MiddleOf(shape);
  Vec2 turn;
  for (size_t i = 0; i < places.size(); ++i) {
    const Vec2 was = shape[i] - shape_middle;
    turn = turn + Vec2{Dot(was, places[i] - middle), Cross(was, places[i] - middle)};
  }
  turn = turn * (1 / Norm(turn));
  float count = 0;
  for (size_t i = 0; i < places.size(); ++i) {
    const Vec2 was = shape[i] - shape_middle;
    const Vec2 due = middle + was * turn.x + Vec2{-was.y, was.x} * turn.y;
    count += Norm(places[i] - due) < miss ? 1 : 0;
  }
  return count / static_cast<float>(places.size());
}

Vec2 ExtentOf(Scene& scene, const Ids& ids) { return scene.High(ids) - scene.Low(ids); }

TEST(Formations, EachShapeStandsOnItsGoalWithItsSpacing) {
  struct Case {
    Shape shape;
    Vec2 extent;  // In spacings.
  };
  ForEachVariant([](const Variant& variant) {
    for (const Case one : {Case{Shape::kBox, {3, 3}}, Case{Shape::kLine, {0, 15}},
                           Case{Shape::kColumn, {15, 0}}, Case{Shape::kWedge, {5, 4}}}) {
      Scene scene(100, 48, variant);
      const Ids squad = TwoSpeeds(scene, {.position = {10, 22}}, 16, 4);
      const Formation formation = {one.shape, scene.Length(2),
                                   scene.Point({1, 0}) - scene.Point({})};
      scene.Move(squad, {70, 24}, {.formation = formation});
      EXPECT_WITHIN("arrive s", scene.UntilArrived(squad, 90), 45);
      scene.Run(4);
      EXPECT_WITHIN("extent off", Norm(ExtentOf(scene, squad) - one.extent * 2), 0.1);
      EXPECT_WITHIN("middle off", Norm(MiddleOf(scene.Positions(squad)) - Vec2{70, 24}), 0.1);
      EXPECT_TRUE(scene.EachHad(squad, AgentEventType::kArrived, 1));
    }
  });
}

TEST(Formations, TheyEndFacingAnyWay) {
  ForEachSeed(8, [](Random& random) {
    Scene scene(80, 48);
    AgentOptions unit = {.position = {10, 22}};
    if (random.Percent(50)) unit.turn_rate = 3;
    const Ids squad = TwoSpeeds(scene, unit, 10);
    const Vec2 facing = Bearing(random.Real(0, 2 * kPi));
    scene.Move(squad, {60, 24}, {.formation = Formation{Shape::kLine, {}, facing * 5}});
    ASSERT_LT(scene.UntilArrived(squad, 60), kInfinity);
    scene.Run(6);
    for (const AgentId id : squad) {
      EXPECT_GT(Dot(scene.Heading(id), facing), 0.999f);
      EXPECT_NEAR(Dot(scene.Position(id) - Vec2{60, 24}, facing), 0, 0.4);
    }
  });
}

TEST(Formations, NoTwoWaysToTheirSlotsCross) {
  ForEachSeed(12, [](Random& random) {
    Scene scene(120, 60);
    Ids squad;
    for (int i = 0; i < 25; ++i) {
      const Vec2 jitter = {random.Real(0, 2), random.Real(0, 2)};
      squad.push_back(scene.Add({.position = GridPlace({10, 22}, i, 5, {3, 3}) + jitter}));
    }
    const std::vector<Vec2> before = scene.Positions(squad);
    const Shape shape = random.Pick({Shape::kBox, Shape::kLine, Shape::kColumn, Shape::kWedge});
    scene.Move(squad, {110, 29}, {.formation = Formation{shape}});
    scene.Run(24);
    // Two whose order along the line between them is the same at both ends never meet. Each may lag
    // by half a radius.
    const std::vector<Vec2> after = scene.Positions(squad);
    for (size_t i = 0; i < squad.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        const Vec2 was = before[i] - before[j];
        const Vec2 is = after[i] - after[j];
        EXPECT_GT(Dot(was, is), -0.2f * Norm(was));
      }
    }
  });
}

TEST(FormationsSlowTest, OnePassesAGateHalfItsWidthAndFormsAgain) {
  ForEachVariant([](const Variant& variant) {
    for (const Shape shape : {Shape::kBox, Shape::kLine, Shape::kWedge, Shape::kKept}) {
      Scene scene(150, 80, variant);
      AgentOptions unit = {.position = {10, 37}};
      if (variant.size > 0) unit = {.position = {10, 37}, .acceleration = 3, .turn_rate = 2};
      const Ids squad = TwoSpeeds(scene, unit, 48);
      const int gate = shape == Shape::kLine ? 28 : shape == Shape::kWedge ? 5 : 3;
      scene.Block({80, 0, 2, 80});
      scene.Open({80, 40 - gate / 2, 2, gate});
      scene.Move(squad, {140, 40}, {.formation = Formation{shape}});
      const auto march_to = [&](float x) {
        return scene.Until(90, [&] { return MiddleOf(scene.Positions(squad)).x > x; });
      };
      march_to(shape == Shape::kLine ? 40 : 55);
      const std::vector<Vec2> slots = scene.Positions(squad);
      EXPECT_GE(ExtentOf(scene, squad).y + 0.8f, 2 * gate);
      march_to(100);
      EXPECT_WITHIN("out of shape", 1 - ShareInShape(scene.Positions(squad), slots, 0.4f), 0.1);
      EXPECT_LT(scene.UntilArrived(squad, 40), kInfinity);
      EXPECT_TRUE(scene.EachHad(squad, AgentEventType::kStuck, 0));
    }
  });
}

TEST(FormationsSlowTest, OneOfMixedSizesWheelsAtABend) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(90, 90, variant);
    scene.Block({0, 30, 55, 60});
    Ids squad = scene.Army({.position = {4, 13}}, 18, 6);
    for (const AgentId id :
         scene.Army({.position = {9, 12}, .radius = 0.9f, .speed = 2}, 3, 3, 2.5f))
      squad.push_back(id);
    scene.Move(squad, {62, 84}, {.formation = Formation{}});
    scene.Run(12);
    const std::vector<Vec2> slots = scene.Positions(squad);
    ASSERT_LT(scene.Until(60, [&] { return scene.Low(squad).y > 55; }), kInfinity);
    EXPECT_EQ(ShareInShape(scene.Positions(squad), slots, 0.4f), 1);
    // The large ones were in front when it went along x, and still are.
    EXPECT_GT(scene.Position(squad.back()).y, scene.High(absl::MakeSpan(squad).first(18)).y);
    EXPECT_LT(scene.UntilArrived(squad, 30), kInfinity);
    EXPECT_EQ(scene.WorstOverlap(), 0);
  });
}

TEST(Formations, ANewcomerGetsASlotAndTheDeadLeaveGaps) {
  Scene scene(80, 40);
  Ids squad = scene.Army({.position = {8, 18}}, 5, 5);
  const OrderOptions how = {.formation = Formation{Shape::kLine, 2, Vec2{1, 0}}};
  scene.Move(squad, {60, 20}, how);
  scene.Run(4);
  ASSERT_OK(scene.agents().Remove(squad.back()));
  squad.pop_back();
  ASSERT_LT(scene.UntilArrived(squad, 30), kInfinity);
  squad.push_back(scene.Add({.position = {40, 5}}));
  scene.Move(squad, {60, 20}, how);
  ASSERT_LT(scene.UntilArrived(squad, 30) + scene.UntilStill(10), kInfinity);
  EXPECT_NEAR(ExtentOf(scene, squad).y, 8, 0.1);
  EXPECT_NEAR(ExtentOf(scene, squad).x, 0, 0.1);
}

TEST(Formations, TheyPassWaypointsTogetherAndBreakUpAtARange) {
  Scene scene(80, 60);
  const Ids squad = TwoSpeeds(scene, {.position = {6, 8}}, 12, 4);
  scene.Move(squad, {50, 10}, {.formation = Formation{}});
  scene.Move(squad, {50, 50}, {.range = 8, .queue = true, .formation = Formation{}});
  float length = 0;
  const float time = scene.Until(90, [&] {
    if (scene.High(squad).y < 35) length = std::max(length, Norm(ExtentOf(scene, squad)));
    return scene.All(squad, AgentState::kArrived);
  });
  EXPECT_WITHIN("arrive s", time, 50);
  EXPECT_WITHIN("length", length, 8);
  EXPECT_WITHIN("from the goal", scene.Farthest(squad, {50, 50}), 8.41);
}

TEST(Formations, MudAtTheStartOrARoadAheadDoesNotBringAWaypointNearer) {
  ForEachVariant([](const Variant& variant) {
    for (const bool mud : {true, false}) {
      Scene scene(50, 30, variant);
      mud ? scene.SetCost({0, 0, 12, 30}, 8) : scene.SetCost({12, 0, 38, 30}, 0.125f);
      const Ids squad = scene.Army({.position = {8, 14}, .speed = mud ? 8.f : 2.f}, 9, 3);
      scene.Move(squad, {40, 15}, {.formation = Formation{}});
      scene.Move(squad, {20, 4}, {.queue = true, .formation = Formation{}});
      float farthest = 0;
      const float time = scene.Until(60, [&] {
        farthest = std::max(farthest, scene.High(squad).x);
        return scene.All(squad, AgentState::kArrived);
      });
      EXPECT_WITHIN("arrive s", time, 20);
      EXPECT_WITHIN("short of the waypoint", 40 - farthest, 6);
    }
  });
}

TEST(Formations, ABoxDoesNotFoldBetweenSmallClumpsOfTrees) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(100, 41, variant);
    for (int x = 30; x < 70; x += 8) {
      for (const int y : {2, 9, 16, 23, 30, 37}) scene.Block({x, y, 2, 2});
    }
    const Ids squad = scene.Army({.position = {6, 15.1f}}, 100, 10, 1.2f);
    scene.Move(squad, {88, 20.5f}, {.formation = Formation{}});
    float length = 0;
    const float time = scene.Until(90, [&] {
      length = std::max(length, ExtentOf(scene, squad).x);
      return scene.All(squad, AgentState::kArrived);
    });
    EXPECT_WITHIN("arrive s", time, 36);
    EXPECT_WITHIN("length", length, 16);
  });
}

TEST(Formations, ABadOneChangesNothing) {
  Scene scene(20, 20);
  const Ids ids = scene.Army({.position = {5, 5}}, 2, 2);
  const uint64_t hash = scene.world().StateHash();
  const auto move = [&](const OrderOptions& how) {
    return scene.agents().Move(ids, scene.At({9, 9}), how);
  };
  for (const float spacing : {0.f, -1.f, kNan, kInfinity})
    EXPECT_TRUE(IsInvalid(move({.formation = Formation{.spacing = spacing}}), "spacing"));
  for (const Vec2 facing : {Vec2{}, Vec2{kNan, 1}, Vec2{0, kInfinity}})
    EXPECT_TRUE(IsInvalid(move({.formation = Formation{.facing = facing}}), "facing"));
  EXPECT_TRUE(IsInvalid(move({.formation = Formation{static_cast<Shape>(9)}}), "shape"));
  EXPECT_TRUE(IsInvalid(move({.keep_shape = true, .formation = Formation{}}), "keep_shape"));
  EXPECT_TRUE(
      IsInvalid(scene.agents().Follow({ids[0]}, ids[1], {.formation = Formation{}}), "goal"));
  EXPECT_EQ(scene.world().StateHash(), hash);
}

TEST(MatchedSpeeds, TheFastKeepToTheSlowestAndStragglersCatchUp) {
  ForEachVariant([](const Variant& variant) {
    for (const float straggler_speed : {2.f, 6.f}) {
      Scene scene(160, 30, variant);
      Ids squad = TwoSpeeds(scene, {.position = {30, 12}}, 24);
      squad.push_back(scene.Add({.position = {4, 15}, .speed = straggler_speed}));
      scene.Move(squad, {150, 15}, {.match_speed = true});
      scene.Run(35);
      EXPECT_WITHIN("length", ExtentOf(scene, squad).x, 11);
      for (const AgentId id : squad) EXPECT_NEAR(Norm(scene.Velocity(id)), 2, 0.3);
      EXPECT_WITHIN("arrive s", scene.UntilArrived(squad, 60), 42);
    }
  });
}

}  // namespace
}  // namespace flownav::test
