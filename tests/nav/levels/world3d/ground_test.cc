#include "tests/nav/levels/world3d/stage.h"

namespace flownav::test {
namespace {

// The same triangles as a heightfield from Hills.
Collider MeshOfHills(int side, const std::function<float(float, float)>& height) {
  MeshCollider mesh;
  const auto at = [&](float x, float z) { return Vec3{x, height(x, z), z}; };
  for (const auto [x, z] : CellsIn({0, 0, side, side})) {
    AddQuad(mesh, at(x, z), at(x + 1, z), at(x + 1, z + 1), at(x, z + 1));
  }
  return {.shape = mesh, .ground = true};
}

// Level to x = 4, rising by 0.5 to x = 8 and by 2 to x = 10, and level again.
float Terraces(float x, float /*z*/) {
  return 0.5f * std::clamp(x - 4, 0.0f, 4.0f) + 2 * std::clamp(x - 8, 0.0f, 2.0f);
}

TEST(GroundTest, TooSteepIsBlockedAndSlopeAddsCost) {
  for (const Collider& ground : {Hills(16, Terraces), MeshOfHills(16, Terraces)}) {
    Stage stage;
    ASSERT_OK(stage.world.SetWalker(1, Walker{.max_slope = 1.2f, .slope_cost = 3}));
    const ColliderId id = stage.Add(ground);
    ASSERT_OK(stage.world.SetWalker(2, Walker{.max_slope = 0.4f}));
    EXPECT_EQ(stage.Blocked(0), CellsIn({8, 0, 2, 16}));
    EXPECT_EQ(stage.nav.GetProfile(0).GetCost({5, 5}), 1);
    EXPECT_EQ(stage.Blocked(2), CellsIn({4, 0, 6, 16}));
    std::vector<float> row = stage.Costs(1);
    row.resize(11);
    EXPECT_THAT(row, testing::ElementsAre(1, 1, 1, 1, 2.5, 2.5, 2.5, 2.5, 7, 7, 1));
    EXPECT_TRUE(stage.Sees({1, 1}, {7.5f, 1}));
    EXPECT_FALSE(stage.Sees({1, 1}, {15, 1}));

    stage.nav.GetProfile(0).ResetMaps();
    EXPECT_EQ(stage.Blocked(0).size(), 32);
    ASSERT_OK(stage.world.SetWalker(2, std::nullopt));
    EXPECT_EQ(stage.Costs(2), Stage().Costs());
    ASSERT_OK(stage.world.RemoveCollider(id));
    EXPECT_EQ(stage.Costs(0), Stage().Costs());
    EXPECT_EQ(stage.Costs(1), Stage().Costs());
  }
}

TEST(GroundTest, ASlopeAtTheLimitIsWalkable) {
  Stage stage;
  stage.Add(Hills(16, [](float x, float) { return x + 0.1f; }));
  EXPECT_EQ(stage.Blocked(), Cells{});
}

TEST(GroundTest, GroundHeightFollowsTheTrianglesOfAScaledHeightfield) {
  Stage stage;
  const HeightfieldCollider field = {2, 3, {0, 1, 2, 4, 1, 0}, {2, 0.5f, 4}};
  const ColliderId id = stage.Add({{8, 10, 8}, field, {}, {}, true});
  EXPECT_EQ(stage.Height(6, 6), 10);
  EXPECT_EQ(stage.Height(10, 6), 11);
  EXPECT_EQ(stage.Height(6, 10), 12);
  EXPECT_EQ(stage.Height(7, 8), 10.25f) << "on the diagonal";
  EXPECT_EQ(stage.Height(5.9f, 8), 0);
  EXPECT_EQ(stage.Height(-50, 8), 0);
  ASSERT_OK(stage.world.UpdateCollider(id, {{8, -10, 8}, field, {}, Yaw(1.5707964f), true}));
  EXPECT_EQ(stage.Height(10, 10), -9);
}

TEST(GroundTest, ThereIsOneLevelWhichIsTheHighest) {
  Stage stage;
  stage.Add(Hills(16, Terraces));
  stage.Add(Block({12, 6, 2}, {13, 8, 3}));
  stage.Add(AsGround(Block({-1, 9, -1}, {17, 10, 17})));
  EXPECT_EQ(stage.Height(9, 9), 10);
  EXPECT_EQ(stage.Blocked(), Cells{}) << "the slope and the box are under the floor";
}

TEST(GroundTest, ALedgeOverTheStepBlocksTheCellsOnItsTop) {
  Stage stage;
  const ColliderId id = stage.Add(AsGround(Block({4, -1, -1}, {9, 0.4f, 17})));
  EXPECT_EQ(stage.Blocked(), Cells{});
  ASSERT_OK(stage.world.UpdateCollider(id, AsGround(Block({4, -1, -1}, {17, 3, 17}))));
  EXPECT_EQ(stage.Blocked(), CellsIn({4, 0, 1, 16}));
  ASSERT_OK(stage.world.UpdateCollider(id, AsGround(Block({4, -4, -1}, {17, -3, 17}))));
  EXPECT_EQ(stage.Blocked(), CellsIn({3, 0, 1, 16}));
}

TEST(GroundTest, APlateauIsReachedOnlyByItsRamp) {
  ForEachSeed(6, [](Random& random) {
    const Quaternion turn = Yaw(random.Real(0, 6));
    Stage stage(24);
    stage.Add({{12, 1, 12}, BoxCollider{{4, 1, 4}}, {}, turn, true});
    EXPECT_FALSE(stage.Reaches({0.5f, 0.5f}, {12, 12}));
    MeshCollider ramp;
    AddQuad(ramp, {4, 2, -3}, {4, 2, 3}, {9, 0, 3}, {9, 0, -3});
    stage.Add({{12, 0, 12}, ramp, {}, turn, true});
    EXPECT_TRUE(stage.Reaches({0.5f, 0.5f}, {12, 12}));
  });
}

TEST(GroundTest, SeamsBetweenFloorTilesAreNoLedges) {
  Stage stage(7, 0.7f);
  ASSERT_OK(stage.world.SetWalker(0, Walker{.step_height = 0}));
  for (const auto [x, z] : CellsIn({0, 0, 7, 7})) {
    stage.Add({{1.1f * x + 0.55f, 4.9f, 1.1f * z + 0.55f},
               BoxCollider{{0.55f, 0.1f, 0.55f}},
               {},
               {},
               true});
  }
  EXPECT_EQ(stage.Blocked(), Cells{});
  for (int i = 0; i < 7; ++i) EXPECT_FLOAT_EQ(stage.Height(1.1f * i, 1.1f * i), 5);
}

TEST(GroundTest, ABeamBlocksOnlyWhereTheGroundRisesToIt) {
  Stage stage;
  stage.Add(Block({0, 4, 3}, {16, 4.4f, 4}));
  EXPECT_EQ(stage.Blocked(), Cells{});
  stage.Add(Hills(16, [](float x, float) { return x / 2; }));
  EXPECT_EQ(stage.Blocked(), CellsIn({4, 3, 4, 1}));
}

TEST(GroundTest, AWallSunkInAHillKeepsItsExactShape) {
  Stage stage;
  stage.Add(Hills(16, [](float x, float) { return x / 2; }));
  const ColliderId id = stage.Add({{8, 5, 8}, BoxCollider{{6, 9, 0.1f}}, {}, Yaw(0.3f)});
  const Shape shape = stage.nav.GetObstacle(stage.world.ObstaclesOf(id)->at(0))->shape;
  ASSERT_TRUE(std::holds_alternative<Polygon>(shape));
  EXPECT_EQ(std::get<Polygon>(shape).points.size(), 4);
}

TEST(GroundTest, SlopesOfOverlappingGroundMatchSampledHeights) {
  ForEachSeed(6, [](Random& random) {
    Stage stage(8, random.Pick({0.8f, 1.0f, 2.0f}));
    ASSERT_OK(stage.world.SetWalker(0, Walker{100, 200, 1.5708f, 1}));
    // Two planes, so the ground is the higher, and a cell's slope is that of those seen in it.
    const Vec3 a = RandomVec3(random, -1, 1);
    const Vec3 b = RandomVec3(random, -1, 1);
    const auto plane = [](Vec3 p, float x, float z) { return p.y + p.x * (x - 4) + p.z * (z - 4); };
    stage.Add(Hills(8, [&](float x, float z) { return plane(a, x, z); }));
    stage.Add(MeshOfHills(8, [&](float x, float z) { return plane(b, x, z); }));
    const float size = stage.nav.grid().cell_size;
    for (const Cell cell : CellsIn(stage.nav.grid().bounds())) {
      float steepest = 0;
      for (const Cell corner : CellsIn({cell.x, cell.y, 2, 2})) {
        const float x = corner.x * size;
        const float z = corner.y * size;
        const Vec3 top = plane(a, x, z) > plane(b, x, z) ? a : b;
        steepest = std::max(steepest, std::hypot(top.x, top.z));
        ASSERT_NEAR(stage.Height(x, z), plane(top, x, z), 1e-4);
      }
      ASSERT_NEAR(stage.nav.GetProfile(0).GetCost(cell), 1 + steepest, 1e-4) << cell;
    }
  });
}

TEST(GroundTest, ALedgeHidesOnlyIfItIsOverHeadHeight) {
  for (const float height : {1.f, 3.f}) {
    Stage stage;
    stage.Add({.shape = Cuboid({6, 0, 6}, {10, height, 10}), .ground = true});
    EXPECT_FALSE(stage.Reaches({1, 8}, {8, 8}));
    EXPECT_EQ(stage.Sees({1, 8}, {15, 8}), height < 2);
  }
}

}  // namespace
}  // namespace flownav::test
