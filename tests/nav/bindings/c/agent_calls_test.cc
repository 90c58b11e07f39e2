// Mass, cargo, facing, speed, free spots and the present order.
#include <cmath>
#include <cstddef>
#include <cstring>
#include <tuple>

#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

TEST(AgentCalls, DoWhatTheyDoInCpp) {
  const CWorld world;
  const flownav_agent_id ids[] = {world.AddAgent({5, 5}), world.AddAgent({9, 5})};
  ASSERT_C(flownav_profile_fill(world, 1, {0, 0, 6, 6}, kBlock));
  NavigationManager twin = world.Twin();
  ASSERT_C(flownav_agent_set_active(world, ids[0], 0));
  ASSERT_C(flownav_agents_set_speed(world, ids, 2, 7));
  ASSERT_C(flownav_agents_face(world, ids + 1, 1, {9, 20}));
  ASSERT_OK(twin.agents().SetActive({ids[0]}, false));
  ASSERT_OK(twin.agents().SetSpeed({{ids[0]}, {ids[1]}}, 7));
  ASSERT_OK(twin.agents().Face({{ids[1]}}, {9, 20}));
  EXPECT_EQ(world.Hash(), twin.StateHash());

  flownav_bool active[] = {9, 9};
  flownav_agent_arrays arrays = Defaults(flownav_agent_arrays_init);
  arrays.active = active;
  uint32_t count = 0;
  ASSERT_C(flownav_agents_read(world, &arrays, 2, &count));
  EXPECT_THAT(active, testing::ElementsAre(0, 1));

  std::vector<Vec2> spots;
  for (const flownav_vec2 spot : List<flownav_vec2>(flownav_agents_free_spots, world.handle(),
                                                    flownav_vec2{5, 4}, flownav_mover{1, 1}, 5)) {
    spots.push_back(AsVec2(spot));
  }
  EXPECT_EQ(spots.size(), 5);
  EXPECT_EQ(spots, *twin.agents().FreeSpots({5, 4}, 1, 5, 1));
}

TEST(AgentCalls, AStructOfZerosIsActiveAtItsFirstSizeAndItsPresentOne) {
  const CWorld world;
  for (const size_t size : {offsetof(flownav_agent, mass), sizeof(flownav_agent)}) {
    flownav_agent agent;
    std::memset(&agent, 0xff, sizeof agent);
    std::memset(&agent, 0, size);
    agent.struct_size = size;
    agent.heading.x = agent.radius = agent.speed = 1;
    flownav_agent_id id = 0;
    ASSERT_C(flownav_agents_add(world, &agent, 1, &id));
    const AgentOptions options = world.Twin().agents().Get({id})->options;
    EXPECT_TRUE(options.active);
    EXPECT_EQ(options.mass, std::nullopt);
  }
}

TEST(AgentCalls, ThePresentOrderCanBeGivenToAnother) {
  const CWorld world;
  const flownav_agent_id ids[] = {world.AddAgent({5, 5}), world.AddAgent({9, 5})};
  const flownav_vec2 corners[] = {{0, 0}, {3, 0}, {0, 3}, {-2, 0}};
  flownav_goal given[5] = {GoalAt(30, 5), GoalAt(40, 9), GoalAt(50, 9), {}, GoalAt(5, 5)};
  for (const int i : {1, 2}) {
    given[i].type = FLOWNAV_GOAL_WITHIN;
    given[i].shape.type = FLOWNAV_SHAPE_POLYGON;
    given[i].shape.points = corners;
    given[i].shape.point_count = 2 + i;
  }
  given[3].type = FLOWNAV_GOAL_RIM_OF;
  given[3].obstacle = world.Add(Building({20, 20}, 2, 2));
  given[4].type = FLOWNAV_GOAL_AWAY_FROM;
  given[4].distance = 30;
  given[4].start_cost = 4;
  const flownav_order_options how = {sizeof how, 1, 2.5f, 1, 0, 0, 0, 0, {0, 0}, 0, 0, 0};
  ASSERT_C(flownav_agents_move(world, ids, 1, given, 5, &how));

  flownav_goal goals[5];
  flownav_agent_id target = 9;
  flownav_order_options options = Defaults(flownav_order_options_init);
  uint32_t count = 0;
  EXPECT_TRUE(Refused(flownav_agent_get_order(world, ids[0], &target, &options, goals, 4, &count),
                      FLOWNAV_BUFFER_TOO_SMALL, "needs 5"));
  EXPECT_EQ(target, 9);
  ASSERT_C(flownav_agent_get_order(world, ids[0], &target, &options, goals, 5, &count));
  EXPECT_EQ(target, 0);
  ASSERT_C(flownav_agents_move(world, ids + 1, 1, goals, count, &options));
  NavigationManager twin = world.Twin();
  EXPECT_EQ(twin.agents().Get({ids[1]})->order.value(), twin.agents().Get({ids[0]})->order);

  ASSERT_C(flownav_agents_follow(world, ids, 1, ids[1], nullptr));
  ASSERT_C(flownav_agent_get_order(world, ids[0], &target, &options, goals, 5, &count));
  EXPECT_THAT((std::vector<uint64_t>{target, count, options.has_range}),
              testing::ElementsAre(ids[1], 0, 0));
  ASSERT_C(flownav_agents_stop(world, ids, 1));
  ASSERT_C(flownav_agent_get_order(world, ids[0], &target, nullptr, nullptr, 0, &count));
  EXPECT_EQ(target + count, 0);
}

TEST(AgentCalls, PaceAndFormationGoInAndComeBack) {
  const CWorld world;
  const flownav_agent_id id = world.AddAgent({5, 5});
  const flownav_goal goal = GoalAt(30, 5);
  const auto expect = [&](flownav_bool match_speed, uint32_t formation, float spacing,
                          flownav_vec2 facing, const OrderOptions& expected) {
    const flownav_order_options how = {sizeof how, 0,       0,      0, 0, match_speed,
                                       formation,  spacing, facing, 0, 0, 0};
    ASSERT_C(flownav_agents_move(world, &id, 1, &goal, 1, &how));
    EXPECT_EQ(world.Twin().agents().Get({id})->order.value().how, expected);
    flownav_order_options back = Defaults(flownav_order_options_init);
    uint32_t count = 0;
    ASSERT_C(flownav_agent_get_order(world, id, nullptr, &back, nullptr, 0, &count));
    EXPECT_EQ(std::tuple(back.match_speed, back.formation, back.formation_spacing,
                         AsVec2(back.formation_facing)),
              std::tuple(match_speed, formation, spacing, AsVec2(facing)));
  };
  using enum FormationShape;
  expect(1, FLOWNAV_FORMATION_NONE, 0, {}, {.match_speed = true});
  expect(0, FLOWNAV_FORMATION_BOX, 0, {}, {.formation = Formation{kBox}});
  expect(0, FLOWNAV_FORMATION_LINE, 2, {}, {.formation = Formation{kLine, 2}});
  expect(0, FLOWNAV_FORMATION_COLUMN, 0, {0, -3},
         {.formation = Formation{kColumn, {}, Vec2{0, -3}}});
  expect(0, FLOWNAV_FORMATION_WEDGE, 0, {}, {.formation = Formation{kWedge}});
  expect(0, FLOWNAV_FORMATION_KEPT, 0, {}, {.formation = Formation{kKept}});
}

TEST(AgentCalls, ARaiderWithALineNamesTheWallThatItStopsAt) {
  const CWorld world;
  flownav_obstacle wall = Defaults(flownav_obstacle_init);
  wall.position = {15, 5};
  wall.shape.type = FLOWNAV_SHAPE_CIRCLE;
  wall.shape.radius = 6;
  wall.breach_cost = 0.5f;
  flownav_obstacle_id wall_id = 0;
  EXPECT_EQ(flownav_obstacle_add(world, &wall, &wall_id), FLOWNAV_INVALID_ARGUMENT);
  wall.has_breach_cost = 1;
  ASSERT_C(flownav_obstacle_add(world, &wall, &wall_id));
  EXPECT_EQ(world.Twin().GetObstacle({wall_id})->breach_cost, 0.5f);

  const flownav_agent_id id = world.AddAgent({5, 5});
  const flownav_goal goal = GoalAt(25, 5);
  flownav_order_options how = Defaults(flownav_order_options_init);
  how.has_range = how.breach = how.loop = 1;
  how.needs_line = FLOWNAV_LINE_BULLETS;
  ASSERT_C(flownav_agents_move(world, &id, 1, &goal, 1, &how));
  flownav_order_options back = Defaults(flownav_order_options_init);
  uint32_t count = 0;
  ASSERT_C(flownav_agent_get_order(world, id, nullptr, &back, nullptr, 0, &count));
  EXPECT_EQ(std::memcmp(&back.needs_line, &how.needs_line, 3 * sizeof(uint32_t)), 0);

  std::vector<flownav_obstacle_id> named;
  for (int tick = 0; tick < 100 && named.empty(); ++tick) {
    ASSERT_C(flownav_world_step(world, 0.05f));
    named = List<flownav_obstacle_id>(flownav_agents_event_obstacles, world.handle());
  }
  EXPECT_EQ(named, std::vector{wall_id});
}

TEST(AgentCalls, OrderOptionsOfTheirFirstSizeAskForNoFormation) {
  const CWorld world;
  const flownav_agent_id id = world.AddAgent({5, 5});
  const flownav_goal goal = GoalAt(30, 5);
  flownav_order_options how;
  std::memset(&how, 0xff, sizeof how);
  ASSERT_C(flownav_order_options_init(&how, offsetof(flownav_order_options, match_speed)));
  ASSERT_C(flownav_agents_move(world, &id, 1, &goal, 1, &how));
  EXPECT_EQ(world.Twin().agents().Get({id})->order.value().how, OrderOptions{});
}

TEST(AgentCalls, TheNearestIsFoundByTeamAndLine) {
  const CWorld world;
  const flownav_agent_id seeker = world.AddAgent({5, 5});
  const flownav_agent_id mate = world.AddAgent({5, 7});
  flownav_agent agent = Defaults(flownav_agent_init);
  agent.position = {15, 5};
  agent.team = 3;
  flownav_agent_id enemy = 0;
  ASSERT_C(flownav_agents_add(world, &agent, 1, &enemy));
  flownav_obstacle smoke = Building({10, 5}, 2, 2);
  smoke.blocks_bullets = 0;
  world.Add(smoke);

  flownav_agent_id found = 99;
  const auto ask = [&](uint32_t line, flownav_bool has_teams, std::vector<uint32_t> teams) {
    const flownav_nearest_options options = {
        sizeof options, line, has_teams, static_cast<uint32_t>(teams.size()), teams.data(), 0, 0};
    return flownav_agents_nearest(world, &seeker, 1, 20, &options, &found);
  };
  EXPECT_TRUE(Refused(ask(3, 0, {}), FLOWNAV_INVALID_ARGUMENT, "needs_line is 3"));
  EXPECT_TRUE(Refused(ask(0, 0, {3}), FLOWNAV_INVALID_ARGUMENT, "but has_teams is not"));
  EXPECT_TRUE(Refused(ask(0, 1, {3, 256}), FLOWNAV_INVALID_ARGUMENT, "teams[1]: team is 256"));
  EXPECT_EQ(found, 99);

  const auto answer = [&](flownav_result result) {
    EXPECT_C(result);
    return found;
  };
  EXPECT_EQ(answer(flownav_agents_nearest(world, &seeker, 1, 20, nullptr, &found)), enemy);
  EXPECT_EQ(answer(flownav_agents_nearest(world, &seeker, 1, 9, nullptr, &found)), 0);
  EXPECT_EQ(answer(ask(FLOWNAV_LINE_BULLETS, 0, {})), enemy);
  EXPECT_EQ(answer(ask(FLOWNAV_LINE_SIGHT, 0, {})), 0);
  EXPECT_EQ(answer(ask(FLOWNAV_LINE_NONE, 1, {3, 0})), mate);
  EXPECT_EQ(answer(ask(FLOWNAV_LINE_NONE, 1, {})), 0);
}

TEST(AgentCalls, ABadValueIsNamedAndChangesNothing) {
  const CWorld world;
  const flownav_agent_id id = world.AddAgent({5, 5});
  const uint64_t hash = world.Hash();
  const auto invalid = [](flownav_result result, std::string_view cause) {
    return Refused(result, FLOWNAV_INVALID_ARGUMENT, cause);
  };
  flownav_agent agent = Defaults(flownav_agent_init);
  agent.mass = -1;
  uint32_t count = 0;
  const auto spots = [&](flownav_mover mover, uint32_t wanted) {
    return flownav_agents_free_spots(world, {5, 5}, mover, wanted, nullptr, 0, &count);
  };
  const auto form = [&](uint32_t formation, float spacing, flownav_vec2 facing) {
    const flownav_order_options how = {sizeof how, 0,       0,      0, 0, 0,
                                       formation,  spacing, facing, 0, 0, 0};
    const flownav_goal goal = GoalAt(30, 5);
    return flownav_agents_move(world, &id, 1, &goal, 1, &how);
  };
  flownav_order_options unset = {};
  EXPECT_TRUE(invalid(form(257, 0, {}), "formation is 257"));
  EXPECT_TRUE(invalid(form(FLOWNAV_FORMATION_NONE, 2, {}), "but formation is not"));
  EXPECT_TRUE(invalid(form(FLOWNAV_FORMATION_NONE, 0, {0, 1}), "but formation is not"));
  EXPECT_TRUE(invalid(form(FLOWNAV_FORMATION_BOX, -1, {}), "spacing"));
  EXPECT_TRUE(invalid(form(FLOWNAV_FORMATION_BOX, 0, {NAN, 0}), "facing"));
  EXPECT_TRUE(invalid(flownav_agent_update(world, id, &agent), "mass"));
  EXPECT_TRUE(invalid(flownav_agents_set_speed(world, &id, 1, 0), "speed"));
  EXPECT_TRUE(invalid(flownav_agents_face(world, &id, 1, {NAN, 0}), "the point to face"));
  EXPECT_TRUE(invalid(spots({0, 0}, 1), "radius"));
  EXPECT_TRUE(invalid(spots({256, 1}, 1), "profile is 256"));
  EXPECT_TRUE(invalid(spots({0, 1}, UINT32_MAX), "count is 4294967295"));
  EXPECT_TRUE(
      invalid(flownav_agent_get_order(world, id, nullptr, &unset, nullptr, 0, &count), "_init"));
  EXPECT_TRUE(Refused(flownav_agent_set_active(world, 99, 0), FLOWNAV_NOT_FOUND, "99"));
  EXPECT_EQ(world.Hash(), hash);
}

}  // namespace
}  // namespace flownav::test
