// A queue of orders that repeats.
#include <string>
#include <utility>
#include <vector>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

constexpr Vec2 kPosts[] = {{5, 5}, {15, 5}, {15, 15}};

// The letters of the posts at which it reports, in turn.
std::string Reports(Scene& scene, AgentId id, size_t count) {
  std::string posts;
  scene.Until(90, [&] {
    for (const AgentEvent& event : scene.agents().events()) {
      for (int post = 0; post < 3 && event == AgentEvent{AgentEventType::kArrived, id}; ++post) {
        if (Norm(scene.Position(id) - kPosts[post]) < 1) posts += static_cast<char>('a' + post);
      }
    }
    return posts.size() == count;
  });
  return posts;
}

TEST(Loop, OneMarkRepeatsTheWholeQueueAndSeveralOnlyThemselves) {
  const std::pair<std::vector<bool>, std::string> cases[] = {{{true, true, true}, "abcabca"},
                                                             {{true, false, false}, "abcabca"},
                                                             {{false, false, true}, "abcabca"},
                                                             {{false, true, true}, "bcbcbcb"},
                                                             {{false, false, false}, "c"}};
  ForEachVariant([&](const Variant& variant) {
    for (const auto& [marks, posts] : cases) {
      Scene scene(20, 20, variant);
      const AgentId guard = scene.Add({.position = {2, 10}, .acceleration = 8});
      for (int i = 0; i < 3; ++i)
        scene.Move({guard}, kPosts[i], {.queue = i > 0, .loop = marks[i]});
      EXPECT_EQ(Reports(scene, guard, 7), posts);
    }
  });
}

TEST(Loop, WorkersLetEachOtherOutOfADeadEnd) {
  ForEachVariant([](const Variant& variant) {
    Scene scene(40, 21, variant);
    scene.Block({28, 0, 12, 10});
    scene.Block({28, 11, 12, 10});
    const std::vector<AgentId> workers = scene.Army({.position = {14, 8}}, 4, 4);
    scene.Move(workers, Goal::RimOf(scene.Build({32, 10, 2, 1})), {.range = 0.2f, .loop = true});
    scene.Move(workers, Goal::RimOf(scene.Build({8, 8, 4, 4})), {.range = 0.2f, .queue = true});
    scene.Run(70);
    for (const AgentId worker : workers) {
      EXPECT_EQ(scene.CountEvents(AgentEventType::kStuck, worker), 0);
      EXPECT_GE(scene.CountEvents(AgentEventType::kArrived, worker), 4);
    }
  });
}

TEST(Loop, OneOrderRestsUntilAnotherJoinsIt) {
  Scene scene(20, 20);
  const AgentId guard = scene.Add({.position = {2, 10}});
  scene.Move({guard}, kPosts[0], {.loop = true});
  EXPECT_EQ(Reports(scene, guard, 2), "a");
  EXPECT_EQ(scene.State(guard), AgentState::kArrived);
  scene.Move({guard}, kPosts[1], {.queue = true, .loop = true});
  EXPECT_EQ(Reports(scene, guard, 4), "baba");
  scene.Move({guard}, kPosts[2]);
  scene.Step();
  EXPECT_EQ(Reports(scene, guard, 2), "c");
}

TEST(Loop, AGoalThatIsLostLeavesTheLoop) {
  Scene scene(30, 30);
  const AgentId worker = scene.Add({.position = {2, 10}});
  const ObstacleId mine = scene.Build({20, 20, 2, 2});
  scene.Move({worker}, kPosts[0], {.loop = true});
  scene.Move({worker}, Goal::RimOf(mine), {.range = 0.2f, .queue = true, .loop = true});
  scene.Move({worker}, kPosts[1], {.queue = true, .loop = true});
  EXPECT_EQ(Reports(scene, worker, 3), "aba");
  ASSERT_OK(scene.world().RemoveObstacle(mine));
  scene.Step();
  EXPECT_EQ(Reports(scene, worker, 4), "baba");
  EXPECT_EQ(scene.CountEvents(AgentEventType::kTargetLost, worker), 1);
  EXPECT_EQ(scene.Info(worker).queued, 1);
}

TEST(Loop, PlacesThatAreAllReachedAtOnceTakeATickEach) {
  Scene scene(20, 20);
  const AgentId guard = scene.Add({.position = {10, 10}, .speed = 500});
  for (const Vec2 post : kPosts)
    scene.Move({guard}, post, {.range = 30, .queue = true, .loop = true});
  for (int tick = 0; tick < 30; ++tick) scene.Step();
  EXPECT_EQ(scene.CountEvents(AgentEventType::kArrived, guard), 30);
  EXPECT_EQ(scene.Position(guard), (Vec2{10, 10}));
  EXPECT_EQ(scene.Info(guard).queued, 2);
}

TEST(Loop, APostThatIsCutOffIsTriedOnEachLap) {
  Scene scene(20, 20);
  scene.Block({10, 0, 1, 20});
  const AgentId guard = scene.Add({.position = {2, 10}});
  scene.Move({guard}, kPosts[0], {.loop = true});
  scene.Move({guard}, kPosts[1], {.queue = true, .loop = true});
  EXPECT_EQ(Reports(scene, guard, 3), "aaa");
  EXPECT_EQ(scene.CountEvents(AgentEventType::kUnreachable, guard), 2);
  scene.Open({10, 4, 1, 3});
  scene.Step();
  EXPECT_EQ(Reports(scene, guard, 3), "bab");
}

TEST(Loop, AGroupPatrolsTogetherInAnyManner) {
  ForEachVariant([](const Variant& variant) {
    for (OrderOptions how : {OrderOptions{}, OrderOptions{.keep_shape = true},
                             OrderOptions{.formation = Formation{}}}) {
      Scene scene(70, 40, variant);
      const Ids patrol = scene.Army({.position = {8, 18}}, 12 + 4 * variant.size, 4);
      how.loop = how.queue = true;
      for (const Vec2 post : {Vec2{55, 10}, Vec2{55, 30}, Vec2{12, 20}})
        scene.Move(patrol, post, how);
      // A lap is 108 long.
      scene.Run(150);
      for (const AgentId id : patrol) {
        EXPECT_GE(scene.CountEvents(AgentEventType::kArrived, id), 9);
        EXPECT_LE(scene.CountEvents(AgentEventType::kArrived, id), 18);
        EXPECT_EQ(scene.CountEvents(AgentEventType::kStuck, id), 0);
      }
      EXPECT_WITHIN("spread", Norm(scene.High(patrol) - scene.Low(patrol)),
                    how.formation ? 10 : 25);
    }
  });
}

}  // namespace
}  // namespace flownav::test
