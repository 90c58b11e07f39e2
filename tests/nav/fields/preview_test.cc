// A placement preview says what adding the obstacle would do, and does none of it.
#include <cstdint>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/frame.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

std::vector<FlowSample> SamplesAt(FlowField field, const std::vector<Vec2>& points) {
  std::vector<FlowSample> samples(points.size());
  EXPECT_OK(field.Sample(points, absl::MakeSpan(samples)));
  return samples;
}

std::vector<uint64_t> Revisions(NavigationManager& world) {
  std::vector<uint64_t> revisions;
  for (const uint8_t index : ModelledWorld::kProfiles) {
    const GridProfile& profile = world.GetProfile(index);
    revisions.push_back(profile.revision());
    for (const Cell chunk : CellsOf({0, 0, 5, 5})) {
      revisions.push_back(profile.ChunkRevisionAt({chunk.x * kChunkSide, chunk.y * kChunkSide}));
    }
  }
  return revisions;
}

void ExpectTruePreview(Random& random, ModelledWorld& model, const FieldRequest& request) {
  Obstacle obstacle = model.RandomObstacle(random).obstacle;
  const auto* point = std::get_if<GoalPoint>(&request.goal.parts()[0].place);
  if (point != nullptr && random.Percent(20)) obstacle.position = point->position;
  std::vector<Vec2> points(random.Int(1, 6), obstacle.position);
  for (size_t i = random.Int(0, 1); i < points.size(); ++i) points[i] = model.RandomPoint(random);

  const std::vector<uint64_t> revisions = Revisions(model.world());
  const auto preview = model.world().queries().PreviewObstacle(obstacle, request, points);
  ASSERT_OK(preview);
  EXPECT_EQ(Revisions(model.world()), revisions);

  ModelledWorld::Twin twin = model.Rebuild(request);
  const std::vector<FlowSample> before = SamplesAt(twin.field, points);
  ASSERT_OK(twin.world.AddObstacle(obstacle));
  const std::vector<FlowSample> after = SamplesAt(twin.field, points);
  bool cuts_off = false;
  for (size_t i = 0; i < points.size(); ++i) {
    cuts_off |= before[i].cost != kInfinity && after[i].cost == kInfinity;
  }
  EXPECT_EQ(preview->before, before);
  EXPECT_EQ(preview->after, after);
  EXPECT_EQ(preview->cuts_off, cuts_off);
  EXPECT_EQ(SamplesAt(model.world().GetField(request).value(), points), before);
}

TEST(Preview, EqualsReallyAddingTheObstacle) {
  ForEachSeed(80, [](Random& random) {
    const Terrain terrain = RandomTerrain(random, 130);
    ModelledWorld model(terrain, RandomScale(random));
    for (int i = 0; i < 4; ++i) model.AddAtRandom(random);
    const FieldRequest request = {.goal = model.RandomGoal(random),
                                  .profile = ModelledWorld::kProfiles[random.Percent(15) ? 1 : 0],
                                  .radius = RandomRadius(random, model.grid()),
                                  .metric = kMetrics[random.Int(0, 1)]};
    if (random.Percent(50)) model.world().GetField(request)->SolveAll();
    for (int i = 0; i < 4; ++i) {
      ExpectTruePreview(random, model, request);
      if (random.Percent(30)) model.AddAtRandom(random);
    }
    EXPECT_TRUE(MatchesReference(model.world(), request));
  });
}

TEST(Preview, TellsADetourFromASealAndFromBeingBuiltOver) {
  ForEachFrame(Terrain(70, 5), [](Frame& frame, Metric metric) {
    const FieldRequest request = {.goal = Goal::At(frame.Center({0, 2})), .metric = metric};
    const auto preview = [&](Cell site, float height) {
      return frame.world()
          .queries()
          .PreviewObstacle({frame.Center(site), frame.Box(1, height)}, request,
                           {frame.Center({10, 2}), frame.Center({34, 2})})
          .value();
    };
    const PlacementPreview detour = preview({32, 2}, 3);
    EXPECT_FALSE(detour.cuts_off);
    EXPECT_EQ(detour.after[0], detour.before[0]);
    EXPECT_GT(detour.after[1].cost, detour.before[1].cost);
    const PlacementPreview seal = preview({32, 2}, 5);
    EXPECT_TRUE(seal.cuts_off);
    EXPECT_EQ(seal.after[1].state, SampleState::kUnreachable);
    const PlacementPreview over = preview({34, 2}, 1);
    EXPECT_TRUE(over.cuts_off);
    EXPECT_EQ(over.after[1].state, SampleState::kBlocked);
    EXPECT_FALSE(preview({50, 2}, 5).cuts_off);
  });
}

TEST(Preview, UsesUpNoIdAndLeavesSolvedFieldsSolved) {
  NavigationManager world = MakeWorld(Terrain(100, 100));
  const FieldRequest request = {.goal = Goal::At({1, 1})};
  const Obstacle tower = {{20, 20}, Rectangle{6, 6}};
  FlowField field = world.GetField(request).value();
  field.SolveAll();
  ASSERT_OK(world.queries().PreviewObstacle(tower, request, {{90, 90}}));
  const uint64_t visits = world.fields().stats().tiles_solved;
  field.SolveAll();
  EXPECT_EQ(world.fields().stats().tiles_solved, visits);
  EXPECT_THAT(world.ListObstacles(), testing::IsEmpty());
  EXPECT_THAT(BlockedCells(world.GetProfile(0)), testing::IsEmpty());
  EXPECT_EQ(world.AddObstacle(tower).value(),
            MakeWorld(Terrain(100, 100)).AddObstacle(tower).value());
}

TEST(Preview, NamesBadInput) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  Queries& queries = world.queries();
  const FieldRequest request = {.goal = Goal::At({1, 1})};
  const Obstacle tower = {{4, 4}, Circle{1}};
  EXPECT_TRUE(IsInvalid(queries.PreviewObstacle({{kNan, 4}, Circle{1}}, request, {}), "position"));
  EXPECT_TRUE(IsInvalid(queries.PreviewObstacle({{4, 4}, Circle{1}, 0.f}, request, {}), "cost"));
  EXPECT_TRUE(IsInvalid(queries.PreviewObstacle(tower, {}, {}), "goal"));
  EXPECT_TRUE(IsInvalid(queries.PreviewObstacle(tower, {request.goal, 0, -1}, {}), "radius"));
  EXPECT_TRUE(IsInvalid(queries.PreviewObstacle(tower, request, {{1, kInfinity}}), "finite"));
  EXPECT_FALSE(queries.PreviewObstacle(tower, request, {}).value().cuts_off);
}

}  // namespace
}  // namespace flownav::test
