// Armies cross the public maps under $FLOWNAV_DATA.
#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "flownav/formats/moving_ai.h"
#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

constexpr int kMarchers = 1000;
// A brisk pace takes fewer ticks, and is no easier on walls or queues.
constexpr float kMarchSpeed = 8;

// The centres of the cells that are the shortest walk from `start`, nearest first.
std::vector<Vec2> MusterRound(NavigationManager& world, Vec2 start) {
  const std::vector<float> distances = world.GetField({.goal = Goal::At(start)})->ReadDistances();
  std::vector<std::pair<float, int>> cells;
  for (int i = 0; i < std::ssize(distances); ++i) {
    if (distances[i] < 200 * kDistancePerCell) cells.emplace_back(distances[i], i);
  }
  std::ranges::sort(cells);
  cells.resize(std::min<size_t>(cells.size(), kMarchers));
  std::vector<Vec2> places;
  places.reserve(cells.size());
  const int columns = world.grid().columns;
  for (const auto& [distance, i] : cells) {
    places.push_back(world.grid().CenterOf({i % columns, i / columns}));
  }
  return places;
}

void ExpectMarch(const std::filesystem::path& path, bool backwards) {
  const formats::MovingAiMap map = formats::ReadMovingAiMap(path).value();
  // The last problem of a scenario is among its longest.
  formats::MovingAiProblem problem = formats::ReadMovingAiScenario(path.string() + ".scen")->back();
  if (backwards) std::swap(problem.start, problem.goal);
  Scene scene(map.columns, map.rows);
  ASSERT_OK(formats::ApplyMovingAiMap(map, scene.world().GetProfile(0)));
  const Vec2 start = scene.world().grid().CenterOf(problem.start);
  const Vec2 goal = scene.world().grid().CenterOf(problem.goal);

  const AgentId scout = scene.Add({.position = start, .speed = kMarchSpeed});
  scene.Move({scout}, goal);
  const float due = problem.length / kMarchSpeed;
  const float alone = scene.UntilArrived({scout}, 2 * due);
  ASSERT_LE(alone, 1.02f * due);
  ASSERT_OK(scene.agents().Remove(scout));

  Ids army;
  for (const Vec2 place : MusterRound(scene.world(), start)) {
    army.push_back(scene.Add({.position = place, .speed = kMarchSpeed}));
  }
  ASSERT_EQ(army.size(), kMarchers);
  scene.Move(army, goal);
  const std::string name = path.stem().string();
  EXPECT_WITHIN(name + " x lone time", scene.UntilArrived(army, 3.1f * alone) / alone, 1.5)
      << scene.Count(army, AgentState::kArrived) << " arrived";
  EXPECT_WITHIN(name + " still s", scene.UntilStill(30), 10);
  // Giving up on the way is not arriving, even a wall's width from the goal.
  FlowField field = scene.world().GetField({.goal = Goal::At(goal)}).value();
  float walk = 0;
  for (const Vec2 at : scene.Positions(army)) walk = std::max(walk, field.Sample(at).cost);
  EXPECT_WITHIN(name + " walk left", walk, 100);
}

TEST(MarchDataTest, AThousandCrossEachStarCraftMap) {
  const char* data = std::getenv("FLOWNAV_DATA");
  if (data == nullptr || *data == '\0') GTEST_SKIP() << "FLOWNAV_DATA is not set";
  std::vector<std::filesystem::path> paths;
  for (const auto& entry :
       std::filesystem::directory_iterator(std::filesystem::path(data) / "movingai" / "sc1")) {
    if (entry.path().extension() == ".map") paths.push_back(entry.path());
  }
  ASSERT_FALSE(paths.empty()) << "no StarCraft maps under " << data;
  std::ranges::sort(paths);
  for (size_t i = 0; i < paths.size(); ++i) {
    SCOPED_TRACE(paths[i].string());
    ExpectMarch(paths[i], /*backwards=*/i % 2 == 1);
  }
}

// Squads of two sizes change places, and so meet each other and those who have arrived.
TEST(MarchDataTest, SquadsThatMeetInAMazeOrAmongRocksAllArrive) {
  const char* data = std::getenv("FLOWNAV_DATA");
  if (data == nullptr || *data == '\0') GTEST_SKIP() << "FLOWNAV_DATA is not set";
  for (const char* name : {"mazes/maze512-8-0.map", "random/random512-10-0.map"}) {
    SCOPED_TRACE(name);
    const formats::MovingAiMap map =
        formats::ReadMovingAiMap(std::filesystem::path(data) / "movingai" / name).value();
    Scene scene(map.columns, map.rows);
    ASSERT_OK(formats::ApplyMovingAiMap(map, scene.world().GetProfile(0)));
    const Vec2 camps[] = {{140, 452}, {92, 458}, {84, 418}};
    Ids all;
    for (int i = 0; i < 3; ++i) {
      Ids squad;
      for (const float radius : {0.9f, 0.4f}) {
        const auto places = scene.agents().FreeSpots(camps[i], radius, radius > 0.5f ? 8 : 70);
        for (const Vec2 place : places.value())
          squad.push_back(scene.Add({.position = place, .radius = radius, .speed = kMarchSpeed}));
      }
      scene.Move(squad, camps[(i + 1) % 3]);
      all.insert(all.end(), squad.begin(), squad.end());
    }
    const float time = scene.Until(600, [&] {
      return scene.Count(all, AgentState::kMoving) + scene.Count(all, AgentState::kStuck) == 0;
    });
    EXPECT_WITHIN("end s", time, 400);
    // Among rocks, the large ones may have no route.
    EXPECT_GE(scene.Count(all, AgentState::kArrived), 3 * 70);
    EXPECT_WITHIN("still s", scene.UntilStill(60), 30);
  }
}

}  // namespace
}  // namespace flownav::test
