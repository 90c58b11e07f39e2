// Fog of war from C.
#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

TEST(VisionFromC, AViewerKeepsEveryMemberAndLeavesItsCellsExplored) {
  const CWorld world;
  flownav_viewer viewer = {sizeof viewer, {2.5f, 0.5f}, 1, 3, 4, 5, 1, 0};
  flownav_viewer_id id = 0;
  ASSERT_C(flownav_viewer_add(world, &viewer, &id));
  EXPECT_EQ(*world.Twin().vision().GetViewer({id}), (Viewer{{2.5f, 0.5f}, 1, 3, 4, true, 5}));
  ASSERT_C(flownav_world_step(world, 0));
  viewer = Defaults(flownav_viewer_init);
  ASSERT_C(flownav_viewer_get(world, id, &viewer));
  viewer.position.x += 1;
  ASSERT_C(flownav_viewer_update(world, id, &viewer));
  EXPECT_EQ(*world.Twin().vision().GetViewer({id}), (Viewer{{3.5f, 0.5f}, 1, 3, 4, true, 5}));
  ASSERT_C(flownav_vision_set_explored(world, 3, {6, 0, 1, 1}, 1));
  uint8_t states[7];
  ASSERT_C(flownav_vision_read(world, 3, {0, 0, 7, 1}, states, 7));
  EXPECT_THAT(states, testing::ElementsAre(0, 1, 2, 2, 2, 0, 1));
  EXPECT_THAT(List<flownav_viewer_id>(flownav_viewers_list, world.handle()),
              testing::ElementsAre(id));
  ASSERT_C(flownav_viewer_remove(world, id));
  ASSERT_C(flownav_vision_at(world, 3, &viewer.position, 1, states));
  EXPECT_EQ(states[0], FLOWNAV_EXPLORED);
  EXPECT_TRUE(
      Refused(flownav_vision_read(world, 256, {}, nullptr, 0), FLOWNAV_INVALID_ARGUMENT, "team"));
}

TEST(VisionFromC, AnAgentFindsOnlyAnEnemyInItsTeamsSight) {
  const CWorld world;
  const flownav_agent_id enemy = world.AddAgent({20, 5});
  flownav_agent agent = Defaults(flownav_agent_init);
  agent.position = {10, 5};
  agent.team = 1;
  flownav_agent_id id = 0;
  ASSERT_C(flownav_agents_add(world, &agent, 1, &id));
  flownav_nearest_options options = Defaults(flownav_nearest_options_init);
  options.only_visible = 1;
  for (const float range : {9.f, 10.f}) {
    agent.sight_range = range;
    ASSERT_C(flownav_agent_update(world, id, &agent));
    flownav_agent_id found = 0;
    ASSERT_C(flownav_agents_nearest(world, &id, 1, 30, &options, &found));
    EXPECT_EQ(found, range < 10 ? 0 : enemy);
  }
  agent.reserved2 = 1;
  EXPECT_TRUE(
      Refused(flownav_agent_update(world, id, &agent), FLOWNAV_UNSUPPORTED, "sets a member"));
  ASSERT_C(flownav_agent_get(world, id, &agent, nullptr));
  EXPECT_EQ(agent.sight_range, 10);
}

}  // namespace
}  // namespace flownav::test
