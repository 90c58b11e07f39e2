// Rays for sight and bullets through cells, against a look at every cell in whole numbers.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "profiles/grid/layers.h"
#include "tests/support/expect.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

constexpr int kQuarters = 4;  // The ends of rays lie on quarters of cells.

// Two convex shapes touch unless one of their sides keeps them apart.
bool TouchesCell(Cell from, Cell to, Cell cell) {
  const Cell low = {kQuarters * cell.x, kQuarters * cell.y};
  if (std::max(from.x, to.x) < low.x || std::min(from.x, to.x) > low.x + kQuarters ||
      std::max(from.y, to.y) < low.y || std::min(from.y, to.y) > low.y + kQuarters) {
    return false;
  }
  int sides = 0;
  for (const Cell corner : CellsOf({0, 0, 2, 2})) {
    const int cross = (to.x - from.x) * (low.y + kQuarters * corner.y - from.y) -
                      (to.y - from.y) * (low.x + kQuarters * corner.x - from.x);
    sides += cross > 0 ? 1 : cross < 0 ? -1 : 0;
  }
  return sides != 4 && sides != -4;
}

// The share of the ray before a cell that it touches.
double ShareBefore(Cell from, Cell to, Cell cell) {
  const auto enters = [](int start, int end, int index) {
    const int face = kQuarters * (end > start ? index : index + 1);
    return start == end ? 0 : static_cast<double>(face - start) / (end - start);
  };
  return std::max({0.0, enters(from.x, to.x, cell.x), enters(from.y, to.y, cell.y)});
}

TEST(CellRays, AgreeWithALookAtEveryCell) {
  int clear = 0;
  int stopped = 0;
  ForEachSeed(40, [&](Random& random) {
    const Terrain terrain = RandomTerrain(random, 70);
    NavigationManager world =
        MakeWorld(terrain, {.cell_size = random.Pick({0.25f, 1.f, 3.f, 32.f}),
                            .origin = random.Pick<Vec2>({{0, 0}, {-4096, 77.5f}})});
    std::vector<Cell> opaque;
    for (const Cell cell : CellsOf(world.grid().bounds())) {
      const bool marked = random.Percent(20);
      ASSERT_OK(world.GetProfile(0).SetSeeThrough(cell, marked));
      if (!marked && !terrain.IsOpen(cell)) opaque.push_back(cell);
    }
    if (random.Percent(50)) world = NavigationManager::Load(world.Save()).value();
    const auto point = [&](Cell at) { return PointAt(world.grid(), at.x / 4.0, at.y / 4.0); };
    for (int i = 0; i < 150; ++i) {
      // Whole steps put rays along borders and through corners.
      const int step = random.Pick({1, 2, 4});
      const int reach = random.Pick({2, 12, 300}) / step;
      const Cell from = {step * random.Int(-8, 4 * terrain.columns / step + 8),
                         step * random.Int(-8, 4 * terrain.rows / step + 8)};
      Cell way = {step * random.Int(-reach, reach), step * random.Int(-reach, reach)};
      way.y = random.Pick({way.y, way.y, way.x, -way.x, 0});
      if (random.Percent(30)) std::swap(way.x, way.y);
      double share = 2;
      for (const Cell cell : opaque) {
        if (!TouchesCell(from, from + way, cell)) continue;
        share = std::min(share, ShareBefore(from, from + way, cell));
      }
      const Ray ray = {point(from), point(from + way),
                       random.Pick({LinePurpose::kSight, LinePurpose::kBullets})};
      SCOPED_TRACE(testing::Message() << ray.from << " to " << ray.to);
      const std::optional<RayHit> hit = world.queries().Raycast(ray).value();
      ASSERT_EQ(hit.has_value(), share <= 1);
      ASSERT_EQ(world.queries().IsLineClear(ray).value(), !hit);
      ++(hit ? stopped : clear);
      if (!hit) continue;
      const Vec2 expected = ray.from + (ray.to - ray.from) * static_cast<float>(share);
      ASSERT_NEAR(hit->point.x, expected.x, 2e-3);
      ASSERT_NEAR(hit->point.y, expected.y, 2e-3);
      ASSERT_LE(hit->normal.x * way.x + hit->normal.y * way.y, 0);
      ASSERT_EQ(hit->obstacle, ObstacleId{});
    }
  });
  EXPECT_GT(std::min(clear, stopped), (clear + stopped) / 10);
}

TEST(CellRays, NoneSlipsThroughADiagonalWallAtAnyCellSize) {
  ForEachSeed(20, [](Random& random) {
    Terrain terrain(70, 70);
    for (int i = 0; i < 70; ++i) terrain.Fill({i, i, 1, 1}, kWall);
    NavigationManager world = MakeWorld(
        terrain, {.cell_size = random.Real(0.05f, 40), .origin = {random.Real(-99, 99), 0.3f}});
    for (int i = 0; i < 200; ++i) {
      const int corner = random.Int(20, 50);
      const Cell way = {random.Int(1, 15), random.Int(-15, 0)};
      const Ray ray = {PointAt(world.grid(), corner - way.x, corner - way.y),
                       PointAt(world.grid(), corner + way.x, corner + way.y)};
      ASSERT_FALSE(world.queries().IsLineClear(ray).value()) << ray.from << " to " << ray.to;
    }
  });
}

// A wall down column 10, which rays cross from the west.
class Rampart : public testing::Test {
 protected:
  Rampart() { EXPECT_OK(ground_.BlockRect({10, 0, 1, 40})); }

  bool Sees(uint8_t profile = 0) {
    const Ray ray = {.from = {2, 5.5f}, .to = {30, 5.5f}, .mover = {profile}};
    return world_.queries().IsLineClear(ray).value();
  }

  NavigationManager world_ = MakeWorld(Terrain(40, 40));
  GridProfile& ground_ = world_.GetProfile(0);
};

TEST_F(Rampart, ARayMeetsTheCellsOfItsOwnProfileAndOfThoseThatItShows) {
  EXPECT_FALSE(Sees());
  EXPECT_TRUE(Sees(1));
  ASSERT_OK(world_.SetProfileView(1, ProfileView{}));
  EXPECT_FALSE(Sees(1));
  ASSERT_OK(world_.GetProfile(1).SetSeeThrough({10, 5}, true));
  EXPECT_TRUE(Sees(1));
  EXPECT_FALSE(Sees());
  ASSERT_OK(ground_.SetSeeThrough({20, 5}, true));
  ASSERT_OK(world_.GetProfile(1).MarkBlocked({20, 5}));
  EXPECT_FALSE(Sees(1));
}

TEST_F(Rampart, AHitAtAJointHasTheNormalOfTheWall) {
  const RayHit hit = world_.queries().Raycast({{7, 1}, {13, 9}}).value().value();
  EXPECT_EQ(hit.point, (Vec2{10, 5}));
  EXPECT_EQ(hit.normal, (Vec2{-1, 0}));
  EXPECT_EQ(hit.distance, 5);
}

TEST_F(Rampart, RaysFromInsideAndFromFarAwayAreStopped) {
  EXPECT_EQ(world_.queries().Raycast({{10.5f, 5}, {30, 5}}).value().value().distance, 0);
  EXPECT_FALSE(world_.queries().IsLineClear({{-kHuge, 5.5f}, {kHuge, 5.5f}}).value());
  EXPECT_TRUE(world_.queries().IsLineClear({{-kHuge, 41}, {kHuge, 41}}).value());
}

TEST_F(Rampart, TheNearerOfAWallAndAnObstacleIsHit) {
  const ObstacleId hut = world_.AddObstacle({{20, 5}, Circle{2}}).value();
  EXPECT_EQ(world_.queries().Raycast({{2, 5}, {30, 5}}).value()->obstacle, ObstacleId{});
  EXPECT_EQ(world_.queries().Raycast({{30, 5}, {2, 5}}).value()->obstacle, hut);
  EXPECT_EQ(world_.queries().Raycast({.from = {30, 5}, .to = {2, 5}, .ignore = hut}).value()->point,
            (Vec2{11, 5}));
}

TEST_F(Rampart, LowCoverNeitherHidesNorOpensTheWallUnderIt) {
  ASSERT_OK(world_.AddObstacle({.position = {10, 5}, .shape = Circle{3}, .blocks_sight = false}));
  EXPECT_FALSE(Sees());
  ASSERT_OK(ground_.Unblock({10, 5}));
  EXPECT_TRUE(ground_.IsBlocked({10, 5}));
  EXPECT_TRUE(Sees());
  ASSERT_OK(world_.GetProfile(1).Apply({CopyProfile{}}));
  EXPECT_TRUE(Sees(1));
}

TEST_F(Rampart, ADeckOpensIt) {
  const ObstacleId gate =
      world_.AddObstacle({.position = {10, 5}, .shape = Circle{2}, .deck = true}).value();
  EXPECT_TRUE(Sees());
  ASSERT_OK(world_.RemoveObstacle(gate));
  EXPECT_FALSE(Sees());
}

TEST_F(Rampart, OnlyAManualMarkHoldsForOtherLayers) {
  const Edit river = FillRect{{10, 0, 3, 40}, {.blocked = true, .see_through = true}};
  ASSERT_OK(internal::ProfileLayers(ground_).Apply({&river, 1}, 7));
  EXPECT_TRUE(ground_.IsOpaque({10, 5}));
  EXPECT_FALSE(ground_.IsOpaque({11, 5}));
  const Edit cliff = FillRect{{10, 0, 2, 40}, kWallPaint};
  ASSERT_OK(internal::ProfileLayers(ground_).Apply({&cliff, 1}, 9));
  EXPECT_TRUE(ground_.IsOpaque({11, 5}));
  ASSERT_OK(ground_.SetSeeThroughRect({10, 5, 2, 1}, true));
  EXPECT_TRUE(Sees());
}

TEST_F(Rampart, AMarkIsStateEvenOnAnOpenCell) {
  const uint64_t plain = world_.StateHash();
  const uint64_t revision = ground_.revision();
  const WorldSnapshot before = world_.Snapshot();
  const std::vector<Edit> undo =
      ground_.Transact({FillRect{{35, 35, 1, 1}, {.see_through = true}}}).value();
  EXPECT_NE(world_.StateHash(), plain);
  EXPECT_EQ(ground_.revision(), revision);
  NavigationManager loaded = NavigationManager::Load(world_.Save()).value();
  EXPECT_EQ(loaded.StateHash(), world_.StateHash());
  ASSERT_OK(loaded.GetProfile(0).MarkBlocked({35, 35}));
  EXPECT_FALSE(loaded.GetProfile(0).IsOpaque({35, 35}));
  ASSERT_OK(ground_.Apply(undo));
  EXPECT_EQ(world_.StateHash(), plain);

  ASSERT_OK(ground_.SetSeeThrough({10, 5}, true));
  EXPECT_EQ(ground_.revision(), revision + 1);
  EXPECT_TRUE(Sees());
  ASSERT_OK(world_.Restore(before));
  EXPECT_FALSE(Sees());
  EXPECT_TRUE(Fails(ground_.SetSeeThrough({40, 0}, true), absl::StatusCode::kOutOfRange));
}

TEST_F(Rampart, TilesAndWrittenCellsReplaceTheMark) {
  const Paint water = {.blocked = true, .see_through = true};
  const auto write = [&](uint32_t id) {
    return ground_.Apply({WriteTiles{{10, 5, 1, 1}, {id}, {{1, water}, {2, kWallPaint}}}});
  };
  ASSERT_OK(write(1));
  EXPECT_TRUE(Sees());
  ASSERT_OK(write(2));
  EXPECT_FALSE(Sees());
  ASSERT_OK(write(1));
  ASSERT_OK(ground_.WriteCells({10, 5, 1, 1}, {kWall}));
  EXPECT_FALSE(Sees());
}

TEST_F(Rampart, AStreamersRuleSaysWhatIsSeeThrough) {
  struct Moat : TileSource {
    uint64_t Revision() const override { return revision; }
    std::optional<uint64_t> ChunkRevision(Cell) const override { return revision; }
    std::string_view ClassAt(Cell tile) const override { return tile.x == 20 ? kind : ""; }
    uint64_t revision = 1;
    const char* kind = "water";
  } moat;
  ground_.ResetMaps();
  TileLayer layer = {&moat};
  layer.resolver.classes = {{"water", {.blocked = true, .see_through = true}},
                            {"wall", {.blocked = true}}};
  TileStreamer streamer = TileStreamer::Create(world_, layer).value();
  ASSERT_OK(streamer.Sync());
  EXPECT_TRUE(ground_.IsBlocked({20, 5}));
  EXPECT_TRUE(Sees());
  moat.kind = "wall";
  ++moat.revision;
  ASSERT_OK(streamer.Sync());
  EXPECT_FALSE(Sees());
}

TEST_F(Rampart, TheNearestEnemyInSightIsNotBehindIt) {
  const AgentId archer = world_.agents().Add({.position = {8, 5}}).value();
  const AgentId bat = world_.agents().Add({.position = {8, 6}, .profile = 1}).value();
  const AgentId behind = world_.agents().Add({.position = {13, 5}, .team = 1}).value();
  const AgentId along = world_.agents().Add({.position = {8, 20}, .team = 1}).value();
  EXPECT_THAT(
      world_.agents().Nearest({archer, bat}, 30, {.needs_line = LinePurpose::kSight}).value(),
      testing::ElementsAre(along, behind));
}

}  // namespace
}  // namespace flownav::test
