// IsReachable and NearestReachable, against a flood.
#include <algorithm>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/frame.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

// The open corners of one cell are always connected, so any of them will do.
int RegionAt(const Nodes& nodes, Vec2 point) {
  const std::vector<Cell> read = nodes.ReadAt(point);
  return read.empty() ? -1 : nodes.Region(read[0]);
}

void ExpectAsAFlood(Queries& queries, const Nodes& nodes, Vec2 from, Vec2 to, Mover mover) {
  SCOPED_TRACE(testing::Message() << from << " to " << to << ", k " << nodes.k());
  const int region = RegionAt(nodes, from);
  const bool reachable = region >= 0 && region == RegionAt(nodes, to);
  EXPECT_EQ(queries.IsReachable(from, to, mover).value(), reachable);
  const absl::StatusOr<Vec2> nearest = queries.NearestReachable(from, to, mover);
  if (region < 0) {
    EXPECT_TRUE(Fails(nearest, absl::StatusCode::kFailedPrecondition));
    return;
  }
  ASSERT_OK(nearest);
  EXPECT_EQ(*nearest, reachable ? to : nodes.CenterOf(nodes.Nearest(to, region).front()));
}

TEST(Regions, AgreeWithAFloodThroughAnyEdits) {
  ForEachSeed(60, [](Random& random) {
    // Floats hold this scale exactly, so that ties are ties.
    ModelledWorld model(RandomTerrain(random, 130), {.cell_size = 2, .origin = {-16, 6}});
    const float radii[] = {0, RandomRadius(random, model.grid())};
    for (int round = 0; round < 8; ++round) {
      const Mover mover = {ModelledWorld::kProfiles[random.Percent(15) ? 1 : 0], radii[round % 2]};
      const Nodes nodes(model.world().GetProfile(mover.profile), mover.radius);
      for (int i = 0; i < 5; ++i) {
        const Vec2 from = model.RandomPoint(random);
        Vec2 to = model.RandomPoint(random);
        if (nodes.k() % 2 == 1 && random.Percent(50)) {
          to = model.grid().CenterOf(random.CellIn(model.grid().columns, model.grid().rows));
        }
        ExpectAsAFlood(model.world().queries(), nodes, from, to, mover);
      }
      for (int i = random.Int(1, 4); i > 0; --i) model.EditAtRandom(random);
    }
    EXPECT_EQ(model.world().fields().stats().tiles_solved, 0);
  });
}

TEST(Regions, SplitAndJoinWithOneCellOnAChunkCorner) {
  Terrain terrain(70, 64);
  terrain.Fill({32, 0, 1, 31}, kWall);
  terrain.Fill({31, 32, 1, 32}, kWall);
  ForEachFrame(terrain, [](Frame& frame) {
    const auto joined = [&] {
      return frame.world()
          .queries()
          .IsReachable(frame.Center({0, 0}), frame.Center({69, 63}))
          .value();
    };
    for (const Cell plug : {Cell{31, 31}, Cell{32, 31}}) {
      EXPECT_TRUE(joined());
      ASSERT_OK(frame.ground().MarkBlocked(frame.CellAt(plug)));
      EXPECT_FALSE(joined());
      ASSERT_OK(frame.ground().Unblock(frame.CellAt(plug)));
    }
  });
}

TEST(Regions, AChequerboardIsAllIslands) {
  Terrain terrain(64, 64);
  for (const Cell cell : CellsOf({0, 0, 64, 64})) {
    if ((cell.x + cell.y) % 2 == 1) terrain.costs[terrain.Index(cell)] = kWall;
  }
  NavigationManager world = MakeWorld(terrain);
  for (const Cell cell : Nodes(world.GetProfile(0), 0).OpenNodes()) {
    ASSERT_EQ(world.queries().IsReachable({0.5f, 0.5f}, world.grid().CenterOf(cell)).value(),
              cell == Cell{})
        << cell;
  }
}

TEST(Regions, SpanTheLargestWorld) {
  NavigationManager world =
      NavigationManager::Create({.width = kMaxGridSide, .height = kMaxGridSide}).value();
  const Vec2 from = {5.5f, 5.5f};
  const Vec2 to = {16'000.5f, 9'000.5f};
  EXPECT_TRUE(world.queries().IsReachable(from, to).value());
  ASSERT_OK(world.GetProfile(0).BlockRect({8000, 0, 1, kMaxGridSide}));
  EXPECT_FALSE(world.queries().IsReachable(from, to).value());
  EXPECT_EQ(world.queries().NearestReachable(from, to).value(), (Vec2{7'999.5f, 9'000.5f}));
  EXPECT_EQ(world.GetField({.goal = Goal::At(to)})->Sample(from).state, SampleState::kUnreachable);
  EXPECT_EQ(world.fields().stats().tiles_solved, 0);
}

TEST(Regions, NameBadInput) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  const auto expect_refused = [&](Vec2 from, Vec2 to, float radius, const char* cause) {
    EXPECT_TRUE(IsInvalid(world.queries().IsReachable(from, to, {.radius = radius}), cause));
    EXPECT_TRUE(IsInvalid(world.queries().NearestReachable(from, to, {.radius = radius}), cause));
  };
  for (const float bad : {kNan, kInfinity}) {
    expect_refused({bad, 1}, {1, 1}, 0, "finite");
    expect_refused({1, 1}, {1, bad}, 0, "finite");
  }
  for (const float bad : {kNan, kInfinity, -1.f, 129.f})
    expect_refused({1, 1}, {2, 2}, bad, "radius");
  EXPECT_OK(world.queries().NearestReachable({1, 1}, {kHuge, -kHuge}));
}

}  // namespace
}  // namespace flownav::test
