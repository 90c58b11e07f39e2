#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(Agents, KeepAllTheirMembers) {
  const CWorld world;
  const flownav_agent_id id = world.AddAgent({});
  EXPECT_EQ(world.Twin().agents().Get({id})->options, AgentOptions{});

  flownav_agent agent = {sizeof agent, {3, 4},   {0, 1},   0.7f, 5, 6,  7, 8,  9, 10,
                         11,           {12, 13}, {14, 15}, 1,    0, 16, 1, 17, 0};
  const AgentOptions expected = {.position = {3, 4},
                                 .radius = 0.7f,
                                 .speed = 5,
                                 .heading = {0, 1},
                                 .acceleration = 6,
                                 .turn_rate = 7,
                                 .profile = 8,
                                 .priority = 10,
                                 .team = 9,
                                 .external = true,
                                 .user = 11,
                                 .groups = {12, 13},
                                 .push_groups = {14, 15},
                                 .mass = 16,
                                 .active = false,
                                 .sight_range = 17};
  ASSERT_C(flownav_agent_update(world, id, &agent));
  EXPECT_EQ(world.Twin().agents().Get({id})->options, expected);

  flownav_agent read = Defaults(flownav_agent_init);
  ASSERT_C(flownav_agent_get(world, id, &read, nullptr));
  flownav_agent_id copy = 0;
  ASSERT_C(flownav_agents_add(world, &read, 1, &copy));
  EXPECT_EQ(world.Twin().agents().Get({copy})->options, expected);

  const flownav_vec2 moved = {9, 8};
  ASSERT_C(flownav_agents_set_positions(world, &id, 1, &moved));
  EXPECT_EQ(world.Twin().agents().Get({id})->options.position, (Vec2{9, 8}));
}

TEST(Agents, OneBadAgentAddsNone) {
  const CWorld world;
  flownav_agent agents[] = {Defaults(flownav_agent_init), Defaults(flownav_agent_init)};
  flownav_agent_id ids[2] = {};
  agents[1].team = 300;
  EXPECT_TRUE(Refused(flownav_agents_add(world, agents, 2, ids), FLOWNAV_INVALID_ARGUMENT,
                      "agents[1]: team is 300"));
  EXPECT_TRUE(Refused(flownav_agents_add(world, agents, UINT32_MAX, ids), FLOWNAV_LIMIT_EXCEEDED,
                      "1000000"));
  uint32_t count = 9;
  ASSERT_C(flownav_agents_read(world, nullptr, 0, &count));
  EXPECT_EQ(count, 0);
}

TEST(Agents, TakeOrdersAndAreReadAsInCpp) {
  const CWorld world;
  flownav_agent_id ids[5];
  for (int i = 0; i < 5; ++i) ids[i] = world.AddAgent({3, 3.0f + 2 * i}, 100 + i);
  NavigationManager twin = world.Twin();

  const flownav_goal first = GoalAt(20, 10), second = GoalAt(40, 25);
  flownav_order_options how = Defaults(flownav_order_options_init);
  how.keep_shape = 1;
  ASSERT_C(flownav_agents_move(world, ids, 4, &first, 1, &how));
  ASSERT_OK(twin.agents().Move({{ids[0]}, {ids[1]}, {ids[2]}, {ids[3]}}, Goal::At({20, 10}),
                               {.keep_shape = true}));
  how = {sizeof how, 1, 4, 1, 0, 0, 0, 0, {0, 0}, 0, 0, 0};
  ASSERT_C(flownav_agents_move(world, ids, 1, &second, 1, &how));
  ASSERT_OK(twin.agents().Move({{ids[0]}}, Goal::At({40, 25}), {.range = 4, .queue = true}));
  ASSERT_C(flownav_agents_follow(world, &ids[4], 1, ids[0], &how));
  ASSERT_OK(twin.agents().Follow({{ids[4]}}, {ids[0]}, {.range = 4, .queue = true}));
  ASSERT_C(flownav_agents_hold(world, &ids[2], 1));
  ASSERT_OK(twin.agents().Hold({{ids[2]}}));
  ASSERT_C(flownav_agents_stop(world, &ids[3], 1));
  ASSERT_OK(twin.agents().Stop({{ids[3]}}));
  ASSERT_C(flownav_agent_teleport(world, ids[3], {50, 2}));
  ASSERT_OK(twin.agents().Teleport({ids[3]}, {50, 2}));
  ASSERT_C(flownav_world_step(world, 2));
  ASSERT_OK(twin.Step(2));
  EXPECT_EQ(world.Hash(), twin.StateHash());

  AgentArrays expected;
  ASSERT_OK(twin.agents().ReadAll(expected, 0.5f));
  uint64_t read_ids[5], users[5];
  flownav_vec2 positions[5], velocities[5], headings[5];
  uint32_t states[5], count = 0;
  const flownav_agent_arrays arrays = {sizeof arrays, 0.5f,   read_ids, positions, velocities,
                                       headings,      states, users,    nullptr};
  EXPECT_TRUE(
      Refused(flownav_agents_read(world, &arrays, 4, &count), FLOWNAV_BUFFER_TOO_SMALL, "needs 5"));
  ASSERT_C(flownav_agents_read(world, &arrays, count, &count));
  for (int i = 0; i < 5; ++i) {
    EXPECT_EQ(read_ids[i], ids[i]);
    EXPECT_EQ(AsVec2(positions[i]), expected.positions[i]);
    EXPECT_EQ(AsVec2(velocities[i]), expected.velocities[i]);
    EXPECT_EQ(AsVec2(headings[i]), expected.headings[i]);
    EXPECT_EQ(states[i], static_cast<uint32_t>(expected.states[i]));
    EXPECT_EQ(users[i], 100 + i);
  }

  flownav_agent_progress progress;
  ASSERT_C(flownav_agent_get(world, ids[0], nullptr, &progress));
  EXPECT_THAT(progress,
              FieldsAre(FLOWNAV_AGENT_MOVING, FieldsAre(velocities[0].x, velocities[0].y), 0, 1));
  ASSERT_C(flownav_agent_get(world, ids[2], nullptr, &progress));
  EXPECT_THAT(progress, FieldsAre(FLOWNAV_AGENT_IDLE, FieldsAre(0, 0), 1, 0));

  how.has_range = 0;
  EXPECT_TRUE(Refused(flownav_agents_move(world, ids, 1, &first, 1, &how), FLOWNAV_INVALID_ARGUMENT,
                      "has_range"));
}

TEST(Agents, AreFoundByAreaAndGroup) {
  const CWorld world;
  const flownav_agent_id near = world.AddAgent({5, 5}), far = world.AddAgent({9, 9});
  const flownav_box box = {{10, 10}, {4, 4}};
  EXPECT_THAT(List<flownav_agent_id>(flownav_agents_in_circle, world.handle(), flownav_vec2{4, 4},
                                     3.0f, kUsualGroups),
              ElementsAre(near));
  EXPECT_THAT(List<flownav_agent_id>(flownav_agents_in_box, world.handle(), box, kUsualGroups),
              ElementsAre(near, far));
  EXPECT_THAT(List<flownav_agent_id>(flownav_agents_in_box, world.handle(), box,
                                     flownav_groups{1, FLOWNAV_GROUP_ENEMY}),
              ElementsAre());
}

TEST(Agents, ReportSensorsAndTheirArrival) {
  const CWorld world;
  world.AddAgent({2, 20});
  const flownav_agent_id agent = world.AddAgent({2, 5.5f}, 7);
  flownav_sensor sensor = Defaults(flownav_sensor_init);
  sensor.position = {6, 5.5f};
  sensor.shape = RectangleShape(1, 4);
  sensor.user = 8;
  flownav_sensor_id id = 0;
  ASSERT_C(flownav_sensor_add(world, &sensor, &id));
  const uint8_t held[] = {0, 1};
  ASSERT_C(flownav_sensor_set_cells(world, id, {12, 4, 1, 2}, held, 2));
  const flownav_goal goal = GoalAt(12.5f, 5.5f);
  ASSERT_C(flownav_agents_move(world, &agent, 1, &goal, 1, nullptr));
  ASSERT_C(flownav_world_step(world, 8));

  EXPECT_THAT(List<flownav_agent_event>(flownav_agents_events, world.handle()),
              ElementsAre(FieldsAre(agent, 7, FLOWNAV_EVENT_ARRIVED)));
  EXPECT_THAT(List<flownav_sensor_event>(flownav_sensors_events, world.handle()),
              ElementsAre(FieldsAre(id, agent, 8, 7, 1), FieldsAre(id, agent, 8, 7, 0),
                          FieldsAre(id, agent, 8, 7, 1)));
  EXPECT_THAT(List<flownav_agent_id>(flownav_sensor_agents, world.handle(), id),
              ElementsAre(agent));
}

}  // namespace
}  // namespace flownav::test
