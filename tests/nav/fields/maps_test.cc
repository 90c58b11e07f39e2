// Fields on the Moving AI maps under $FLOWNAV_DATA.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <vector>

#include "flownav/formats/moving_ai.h"
#include "tests/nav/fields/targets.h"

namespace flownav::test {
namespace {

class MapsDataTest : public testing::Test {
 protected:
  void SetUp() override {
    const char* data = std::getenv("FLOWNAV_DATA");
    if (data == nullptr || *data == '\0') GTEST_SKIP() << "FLOWNAV_DATA is not set";
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(std::filesystem::path(data) / "movingai")) {
      if (entry.path().extension() == ".map") paths_.push_back(entry.path());
    }
    std::sort(paths_.begin(), paths_.end());
    ASSERT_FALSE(paths_.empty()) << "no maps under " << data;
  }

  static Terrain Read(const std::filesystem::path& path) {
    const formats::MovingAiMap map = formats::ReadMovingAiMap(path).value();
    Terrain terrain(map.columns, map.rows);
    for (const Cell cell : CellsOf({0, 0, map.columns, map.rows})) {
      if (map.IsBlocked(cell)) terrain.costs[terrain.Index(cell)] = kWall;
    }
    return terrain;
  }

  static Vec2 OpenPoint(Random& random, const Terrain& terrain) {
    while (true) {
      const Cell cell = random.CellIn(terrain.columns, terrain.rows);
      if (terrain.IsOpen(cell)) return GridGeometry{}.CenterOf(cell);
    }
  }

  std::vector<std::filesystem::path> paths_;
};

TEST_F(MapsDataTest, FieldsEqualTheReferenceOnEveryInstructionSet) {
  for (const std::filesystem::path& path : paths_) {
    SCOPED_TRACE(path.string());
    const Terrain terrain = Read(path);
    std::vector<NavigationManager> worlds = MakeWorldOnEachTarget(terrain);
    ForEachSeed(1, [&](Random& random) {
      ExpectExactOnEachTarget(worlds, {.goal = Goal::At(OpenPoint(random, terrain))});
    });
  }
}

TEST_F(MapsDataTest, LazySamplesGiveThePublishedLengthsAndLeadToTheGoal) {
  int checked = 0;
  for (const std::filesystem::path& path : paths_) {
    const std::filesystem::path scenario = path.string() + ".scen";
    if (!std::filesystem::exists(scenario)) continue;
    SCOPED_TRACE(path.string());
    NavigationManager world = MakeWorld(Read(path));
    const auto problems = formats::ReadMovingAiScenario(scenario).value();
    ForEachSeed(12, [&](Random& random) {
      const formats::MovingAiProblem& problem = random.Pick(problems);
      const Vec2 start = world.grid().CenterOf(problem.start);
      const Goal goal = Goal::At(world.grid().CenterOf(problem.goal));
      FlowField octile = world.GetField({.goal = goal, .metric = Metric::kOctile}).value();
      EXPECT_NEAR(octile.Sample(start).cost, problem.length, 0.01 + 1e-5 * problem.length);
      const Walk walk = Follow(world.GetField({.goal = goal}).value(), world.GetProfile(0), start);
      EXPECT_TRUE(walk.arrived);
      EXPECT_LE(walk.length, problem.length * 1.01 + 1);
      ++checked;
    });
  }
  EXPECT_GT(checked, 0);
}

TEST_F(MapsDataTest, BuildingsOnStarCraftMapsAreRepairedExactly) {
  for (const std::filesystem::path& path : paths_) {
    if (path.parent_path().filename() != "sc1") continue;
    SCOPED_TRACE(path.string());
    const Terrain terrain = Read(path);
    ForEachSeed(1, [&](Random& random) {
      NavigationManager world = MakeWorld(terrain);
      const FieldRequest request = {.goal = Goal::At(OpenPoint(random, terrain)),
                                    .radius = terrain.columns < 1024 ? 1.f : 0.f};
      FlowField field = world.GetField(request).value();
      for (int i = 0; i < 30; ++i) {
        field.SolveAll();
        Obstacle site = {.position = OpenPoint(random, terrain), .shape = Rectangle{4, 4}};
        if (i % 3 == 0) site = {site.position, Circle{20}, random.Pick({0.5f, 3.f})};
        const ObstacleId id = world.AddObstacle(site).value();
        field.Sample(OpenPoint(random, terrain));
        if (random.Percent(60)) continue;
        ASSERT_OK(world.RemoveObstacle(id));
      }
      EXPECT_TRUE(MatchesReference(world, request, field));
    });
  }
}

}  // namespace
}  // namespace flownav::test
