// The life of an obstacle, and how footprints combine with each other and with manual edits.
#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/frame.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

class Obstacles : public testing::Test {
 protected:
  static Obstacle Hut(Vec2 position = {3, 3}) {
    return {.position = position, .shape = Rectangle{2, 2}};
  }
  static Obstacle Patch(float cost) {
    return {.position = {3, 3}, .shape = Rectangle{2, 2}, .terrain_cost = cost};
  }
  ObstacleId Add(const Obstacle& obstacle) { return world_.AddObstacle(obstacle).value(); }

  NavigationManager world_ = NavigationManager::Create({.width = 70, .height = 40}).value();
  GridProfile& ground_ = world_.GetProfile(0);
};

TEST_F(Obstacles, ASharedCellOpensOnlyWithItsLastReasonGone) {
  ForEachFrame(Terrain(35, 8), [](Frame& frame) {
    const Cell shared = frame.CellAt({32, 3});
    std::array<int, 3> order = {0, 1, 2};
    do {
      std::vector<ObstacleId> ids;
      for (const Vec2 position : {frame.Point(32, 3), frame.Point(33, 4)}) {
        ids.push_back(*frame.world().AddObstacle({.position = position, .shape = frame.Box(2, 2)}));
      }
      ASSERT_OK(frame.ground().MarkBlocked(shared));
      for (const int reason : order) {
        EXPECT_TRUE(frame.ground().IsBlocked(shared));
        ASSERT_OK(reason == 2 ? frame.ground().Unblock(shared)
                              : frame.world().RemoveObstacle(ids[reason]));
      }
      EXPECT_THAT(BlockedCells(frame.ground()), testing::IsEmpty());
    } while (std::next_permutation(order.begin(), order.end()));
  });
}

TEST_F(Obstacles, AThousandOnOneCellAreAllCounted) {
  std::vector<ObstacleId> ids(1000);
  for (ObstacleId& id : ids) id = Add(Hut());
  for (const ObstacleId id : ids) {
    ASSERT_TRUE(ground_.IsBlocked({2, 2}));
    ASSERT_OK(world_.RemoveObstacle(id));
  }
  EXPECT_FALSE(ground_.IsBlocked({2, 2}));
  EXPECT_EQ(ground_.revision(), 2);
}

TEST_F(Obstacles, ARoadIsCheapAgainOnceTheSwampOverItGoes) {
  ForEachFrame(Terrain(40, 5), [](Frame& frame) {
    const auto costs = [&] {
      return std::array{frame.ground().GetCost(frame.CellAt({19, 2})),
                        frame.ground().GetCost(frame.CellAt({20, 2}))};
    };
    ASSERT_OK(frame.world().AddObstacle(
        {.position = frame.Point(20, 2.5), .shape = frame.Box(40, 1), .terrain_cost = 0.5f}));
    EXPECT_THAT(costs(), testing::ElementsAre(0.5f, 0.5f));
    const auto swamp = frame.world().AddObstacle(
        {.position = frame.Point(30, 2.5), .shape = frame.Box(20, 5), .terrain_cost = 3});
    EXPECT_THAT(costs(), testing::ElementsAre(0.5f, 3));
    EXPECT_THAT(BlockedCells(frame.ground()), testing::IsEmpty());
    ASSERT_OK(frame.world().RemoveObstacle(swamp.value()));
    EXPECT_THAT(costs(), testing::ElementsAre(0.5f, 0.5f));
  });
}

TEST_F(Obstacles, ACostOfOneContributesFromAFootprintButNotFromAManualEdit) {
  Add(Patch(0.5f));
  ASSERT_OK(ground_.SetCost({2, 2}, 1));
  EXPECT_EQ(ground_.GetCost({2, 2}), 0.5f);
  ASSERT_OK(ground_.SetCost({2, 2}, 0.75f));
  EXPECT_EQ(ground_.GetCost({2, 2}), 0.75f);
  Add(Patch(1));
  EXPECT_EQ(ground_.GetCost({2, 2}), 1);
}

TEST_F(Obstacles, ResetMapsKeepsFootprints) {
  Add(Hut({10, 10}));
  Add(Patch(3));
  ASSERT_OK(ground_.BlockRect({0, 0, 40, 40}));
  ASSERT_OK(ground_.SetCostRect({0, 0, 40, 40}, 7));
  ground_.ResetMaps();
  EXPECT_EQ(BlockedCells(ground_), CellsOf({9, 9, 2, 2}));
  EXPECT_EQ(ground_.GetCost({2, 2}), 3);
  EXPECT_EQ(ground_.GetCost({5, 5}), 1);
}

TEST_F(Obstacles, AMoveIsOneRevisionAndNoneIfTheCellsStay) {
  const ObstacleId id = Add(Hut({3.4f, 3.4f}));
  ASSERT_OK(world_.UpdateObstacle(id, Hut({3.6f, 3.6f})));
  EXPECT_EQ(ground_.revision(), 1);
  ASSERT_OK(world_.UpdateObstacle(id, Hut({64, 32})));
  EXPECT_EQ(ground_.revision(), 2);
  EXPECT_EQ(BlockedCells(ground_), CellsOf({63, 31, 2, 2}));
}

TEST_F(Obstacles, MarkProfileZeroAloneUnlessTheyNameOthers) {
  Obstacle hut = Hut();
  const ObstacleId id = Add(hut);
  EXPECT_FALSE(world_.GetProfile(1).IsBlocked({2, 2}));
  hut.profiles = {1, 200};
  ASSERT_OK(world_.UpdateObstacle(id, hut));
  EXPECT_FALSE(ground_.IsBlocked({2, 2}));
  EXPECT_TRUE(world_.GetProfile(1).IsBlocked({2, 2}));
  EXPECT_TRUE(world_.GetProfile(200).IsBlocked({2, 2}));
}

TEST_F(Obstacles, ComeBackAsTheyWereGiven) {
  const Obstacle pond = {{1.5f, -2}, Circle{3}, 2.5f, "park", {9, 3, 9}, UINT64_MAX};
  EXPECT_EQ(world_.GetObstacle(Add(pond)).value(), pond);
}

TEST_F(Obstacles, RemoveSceneTakesItsOwnInOneRevision) {
  Obstacle tent = Hut();
  tent.scene = "camp";
  Add(tent);
  tent.position = {50, 35};
  Add(tent);
  const ObstacleId other = Add(Hut({10, 10}));
  EXPECT_TRUE(IsInvalid(world_.RemoveScene(""), "scene"));
  EXPECT_EQ(world_.RemoveScene("cam").value(), 0);
  EXPECT_EQ(world_.RemoveScene("camp").value(), 2);
  EXPECT_EQ(world_.RemoveScene("camp").value(), 0);
  EXPECT_EQ(ground_.revision(), 4);
  EXPECT_THAT(world_.ListObstacles(), testing::ElementsAre(other));
  EXPECT_EQ(BlockedCells(ground_), CellsOf({9, 9, 2, 2}));
}

TEST_F(Obstacles, AStaleIdIsNeverAnotherObstacle) {
  const ObstacleId stale = Add(Hut());
  ASSERT_OK(world_.RemoveObstacle(stale));
  const ObstacleId heir = Add(Hut({10, 10}));
  for (const ObstacleId id : {stale, ObstacleId{}, ObstacleId{heir.value + 12'345},
                              ObstacleId{heir.value | uint64_t{1} << 63}, ObstacleId{UINT64_MAX}}) {
    EXPECT_TRUE(Fails(world_.RemoveObstacle(id), absl::StatusCode::kNotFound, "obstacle"));
    EXPECT_TRUE(Fails(world_.UpdateObstacle(id, Hut()), absl::StatusCode::kNotFound));
    EXPECT_TRUE(Fails(world_.GetObstacle(id), absl::StatusCode::kNotFound));
  }
  EXPECT_EQ(BlockedCells(ground_), CellsOf({9, 9, 2, 2}));
}

TEST_F(Obstacles, IdsAreNeverReusedAndSurviveADouble) {
  std::set<uint64_t> seen = {0};
  for (int i = 0; i < 70'000; ++i) {
    const ObstacleId id = Add({});
    ASSERT_LT(id.value, uint64_t{1} << 53);
    ASSERT_TRUE(seen.insert(id.value).second);
    ASSERT_OK(world_.RemoveObstacle(id));
  }
}

TEST_F(Obstacles, BadNumbersAreNamedAndChangeNothing) {
  const ObstacleId id = Add(Hut());
  const auto expect_refused = [&](const Obstacle& obstacle, const char* cause) {
    EXPECT_TRUE(IsInvalid(world_.AddObstacle(obstacle), cause));
    EXPECT_TRUE(IsInvalid(world_.UpdateObstacle(id, obstacle), cause));
  };
  for (const float bad : {kNan, kInfinity, -kInfinity}) {
    expect_refused(Hut({bad, 3}), "position");
    expect_refused(Hut({3, bad}), "position");
    expect_refused({.shape = Rectangle{bad, 2}}, "finite");
    expect_refused({.shape = Rectangle{2, bad}}, "finite");
    expect_refused({.shape = Circle{bad}}, "radius");
  }
  for (const float bad : {0.f, -1.f, kNan, kInfinity, kMaxCost + 1}) {
    expect_refused(Patch(bad), "cost");
  }
  EXPECT_EQ(ground_.revision(), 1);
  EXPECT_EQ(world_.GetObstacle(id).value(), Hut());
  EXPECT_THAT(world_.ListObstacles(), testing::ElementsAre(id));
}

TEST(ObstaclesSlowTest, TheLimitIsNamedAndFreedByARemoval) {
  NavigationManager world = NavigationManager::Create({.width = 1000, .height = 1000}).value();
  ObstacleId last;
  for (int i = 0; i < kMaxObstacles; ++i) {
    const Vec2 position = world.grid().CenterOf({i % 1000, i / 1000});
    last = world.AddObstacle({.position = position, .shape = Rectangle{1, 1}}).value();
  }
  EXPECT_TRUE(Fails(world.AddObstacle({}), absl::StatusCode::kResourceExhausted, "1000000"));
  ASSERT_OK(world.RemoveObstacle(last));
  EXPECT_FALSE(world.GetProfile(0).IsBlocked({999, 999}));
  EXPECT_OK(world.AddObstacle({}));
}

// It crosses every row of the largest grid `edges` times. As they cancel, that takes no time.
Polygon Retraced(int edges) {
  Polygon polygon{{{0, 0}, {8, 0}}};
  for (int i = 0; i < edges - 1; ++i)
    polygon.points.push_back({0, i % 2 == 0 ? kMaxGridSide : 0.f});
  return polygon;
}

TEST(ShapeLimits, EveryCallRefusesEdgesThatCrossTooManyRows) {
  NavigationManager world =
      NavigationManager::Create({.width = 32, .height = kMaxGridSide}).value();
  const ObstacleId id =
      world.AddObstacle({.shape = Retraced(kMaxShapeRows / kMaxGridSide)}).value();
  const uint64_t hash = world.StateHash();
  const Compound discs{std::vector<ShapePart>(257, {Circle{1e5f}})};
  for (const Shape& shape :
       {Shape(Retraced(514)), Shape(Polyline{Retraced(514).points}), Shape(discs)}) {
    EXPECT_TRUE(IsInvalid(world.AddObstacle({.shape = shape}), "8388608"));
    EXPECT_TRUE(IsInvalid(world.UpdateObstacle(id, {.shape = shape}), "8388608"));
    EXPECT_TRUE(IsInvalid(CellsCoveredBy(world.grid(), shape, {}), "8388608"));
    EXPECT_TRUE(IsInvalid(
        world.GetProfile(0).Apply({FillRect{{20, 0, 1, 1}, {.blocked = true}},
                                   FillShape{.shape = shape, .paint = {.blocked = true}}}),
        "8388608"));
    EXPECT_TRUE(IsInvalid(
        world.queries().PreviewObstacle({.shape = shape}, {Goal::At({20, 1})}, {}), "8388608"));
    EXPECT_TRUE(IsInvalid(world.GetField({Goal::Within({}, shape)}), "2097152"));
  }
  // The parts of a goal count together.
  EXPECT_OK(world.GetField({Goal::AnyOf(std::vector(63, Goal::AwayFrom({}, 1e5f)))}));
  EXPECT_TRUE(IsInvalid(world.GetField({Goal::AnyOf(std::vector(64, Goal::AwayFrom({}, 1e5f)))}),
                        "2097152"));
  EXPECT_EQ(world.StateHash(), hash);

  // Nothing is rasterised for these, nor for rows that are off the grid.
  EXPECT_OK(world.AddObstacle({.shape = discs, .active = false}));
  EXPECT_OK(world.sensors().Add({.shape = discs}));
  EXPECT_OK(world.AddObstacle({{0, kMaxGridSide - 8}, Retraced(60'000)}));
}

TEST(ShapeLimits, AChangeCountsItsChunksOnEveryProfileThatShowsIt) {
  NavigationManager world = NavigationManager::Create({.width = 4096, .height = 4096}).value();
  Obstacle lake{{2048, 2048}, Rectangle{4096, 4096}};
  for (int profile = 0; profile <= 128; ++profile)
    lake.profiles.push_back(static_cast<uint8_t>(profile));
  EXPECT_TRUE(
      IsInvalid(world.AddObstacle(lake), "16384 chunks of 32x32 cells on each of 129 profiles"));

  for (int view = 2; view <= 129; ++view) {
    ASSERT_OK(world.SetProfileView(static_cast<uint8_t>(view), ProfileView{1, 4}));
  }
  lake.profiles = {1};
  lake.groups.membership = 1;
  GridProfile& base = world.GetProfile(1);
  const uint64_t hash = world.StateHash();
  EXPECT_TRUE(IsInvalid(world.AddObstacle(lake), "2097152"));
  const Paint wall{.blocked = true};
  for (const Edit& edit : std::vector<Edit>{FillRect{world.grid().bounds(), wall}, CopyProfile{0},
                                            FillShape{.shape = Circle{6000}, .paint = wall}}) {
    EXPECT_TRUE(IsInvalid(base.Apply({edit}), "2097152"));
  }
  EXPECT_EQ(world.StateHash(), hash);
  EXPECT_OK(base.BlockRect({0, 0, 64, 64}));
  EXPECT_TRUE(world.GetProfile(129).IsBlocked({63, 63}));

  // A new base counts for each view that would show it.
  lake.profiles = {0};
  ASSERT_OK(world.AddObstacle(lake));
  EXPECT_TRUE(IsInvalid(world.SetProfileView(1, ProfileView{0}), "2097152"));
  EXPECT_EQ(world.GetProfileView(1), std::nullopt);
  EXPECT_FALSE(base.IsBlocked({100, 100}));
}

}  // namespace
}  // namespace flownav::test
