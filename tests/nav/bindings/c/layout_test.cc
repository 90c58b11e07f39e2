// What programs that are already compiled rely on: layouts, and structs of other sizes.
#include <cstddef>
#include <cstring>

#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

// A member that is added later must not land in padding, which an older caller may have left dirty.
#define EXPECT_ENDS_WITH(type, last, size) \
  EXPECT_EQ(sizeof(type), size);           \
  EXPECT_EQ(offsetof(type, last) + sizeof(type::last), size)

TEST(Layout, StructsKeepTheirSizes) {
  if (sizeof(void*) != 8) GTEST_SKIP() << "these are the sizes with 64-bit pointers";
  EXPECT_ENDS_WITH(flownav_world_options, parallel_context, 48);
  EXPECT_ENDS_WITH(flownav_map_options, tile_classes, 96);
  EXPECT_EQ(offsetof(flownav_map_options, see_through), 48);
  EXPECT_ENDS_WITH(flownav_edit, reserved, 144);
  EXPECT_ENDS_WITH(flownav_obstacle, breach_cost, 168);
  EXPECT_EQ(offsetof(flownav_obstacle, has_breach_cost), 160);
  EXPECT_ENDS_WITH(flownav_field_options, metric, 16);
  EXPECT_ENDS_WITH(flownav_tick_times, vision, 44);
  EXPECT_ENDS_WITH(flownav_cache_stats, route_bytes, 104);
  EXPECT_EQ(offsetof(flownav_cache_stats, terrain_bytes), 88);
  EXPECT_ENDS_WITH(flownav_ray, ignore, 48);
  EXPECT_ENDS_WITH(flownav_agent, reserved2, 96);
  EXPECT_EQ(offsetof(flownav_agent, mass), 80);
  EXPECT_ENDS_WITH(flownav_agent_arrays, active, 64);
  EXPECT_ENDS_WITH(flownav_nearest_options, reserved, 32);
  EXPECT_ENDS_WITH(flownav_viewer, reserved, 40);
  EXPECT_ENDS_WITH(flownav_order_options, loop, 52);
  EXPECT_EQ(offsetof(flownav_order_options, match_speed), 20);
  EXPECT_ENDS_WITH(flownav_link, reserved, 56);
  EXPECT_ENDS_WITH(flownav_sample_link, exit, 16);
  EXPECT_ENDS_WITH(flownav_link_crossing, held, 24);
  EXPECT_ENDS_WITH(flownav_sensor, name, 104);
  EXPECT_ENDS_WITH(flownav_map_info, outcomes, 144);  // NOLINT(bugprone-sizeof-expression)
  EXPECT_ENDS_WITH(flownav_tile_rule, material, 56);
  EXPECT_ENDS_WITH(flownav_tile_layout, bounds, 40);
  EXPECT_ENDS_WITH(flownav_tile_layer_options, layer, 16);
  EXPECT_ENDS_WITH(flownav_export_options, materials, 64);  // NOLINT(bugprone-sizeof-expression)
  EXPECT_ENDS_WITH(flownav_collider, tag, 192);
  EXPECT_ENDS_WITH(flownav_walker, slope_cost, 20);
  EXPECT_ENDS_WITH(flownav_body, reserved, 72);
  EXPECT_ENDS_WITH(flownav_body_options, tag, 32);
  EXPECT_ENDS_WITH(flownav_barrier, tag, 56);
  EXPECT_THAT(
      (std::vector{sizeof(flownav_shape), sizeof(flownav_shape_part), sizeof(flownav_goal),
                   sizeof(flownav_grid), sizeof(flownav_map_rule), sizeof(flownav_view),
                   sizeof(flownav_tile_paint), sizeof(flownav_obstacle_summary),
                   sizeof(flownav_sample), sizeof(flownav_ray_hit), sizeof(flownav_agent_progress),
                   sizeof(flownav_agent_event), sizeof(flownav_sensor_event)}),
      testing::ElementsAre(48, 64, 80, 20, 24, 12, 12, 56, 16, 40, 20, 24, 40));
}

// flownav_agent as if an earlier release had ended before `groups`.
struct OlderAgent {
  uint32_t struct_size;
  flownav_vec2 position, heading;
  float radius, speed, acceleration, turn_rate;
  uint32_t profile, team, priority;
  uint64_t user;
};

struct NewerAgent {
  flownav_agent known;
  uint64_t later;
};

TEST(Layout, AnOlderCallerGetsDefaultsAndNothingPastItsStructIsTouched) {
  const CWorld world;
  OlderAgent agents[3] = {};
  agents[2].struct_size = 0xfeed;
  const auto as_present = [&](int i) { return reinterpret_cast<flownav_agent*>(&agents[i]); };
  for (const int i : {0, 1}) {
    ASSERT_C(flownav_agent_init(as_present(i), sizeof(OlderAgent)));
    agents[i].user = 10 + i;
  }
  flownav_agent_id ids[2];
  ASSERT_C(flownav_agents_add(world, as_present(0), 2, ids));
  EXPECT_EQ(world.Twin().agents().Get({ids[1]})->options, AgentOptions{.user = 11});

  ASSERT_C(flownav_agent_get(world, ids[0], as_present(1), nullptr));
  EXPECT_EQ(agents[1].user, 10);
  EXPECT_EQ(agents[1].struct_size, sizeof(OlderAgent));
  EXPECT_EQ(agents[2].struct_size, 0xfeed);
}

TEST(Layout, ANewerCallerWorksUntilItSetsAMemberThatIsUnknown) {
  const CWorld world;
  NewerAgent agents[2];
  std::memset(agents, 0xff, sizeof agents);
  for (NewerAgent& agent : agents) ASSERT_C(flownav_agent_init(&agent.known, sizeof agent));
  flownav_agent_id ids[2];
  EXPECT_C(flownav_agents_add(world, &agents[0].known, 2, ids));

  agents[1].later = 1;
  EXPECT_TRUE(Refused(flownav_agents_add(world, &agents[0].known, 2, ids), FLOWNAV_UNSUPPORTED,
                      "agents[1]: agent sets a member"));
  agents[0].known.reserved = 1;
  EXPECT_TRUE(Refused(flownav_agents_add(world, &agents[0].known, 1, ids), FLOWNAV_UNSUPPORTED,
                      "sets a member"));
  EXPECT_EQ(world.Twin().agents().size(), 2);
}

TEST(Layout, AStructThatWasNotInitialisedIsRefused) {
  const CWorld world;
  flownav_agent agents[2] = {};
  flownav_agent_id ids[2];
  EXPECT_TRUE(
      Refused(flownav_agents_add(world, agents, 2, ids), FLOWNAV_INVALID_ARGUMENT, "_init"));
  EXPECT_TRUE(Refused(flownav_agent_get(world, world.AddAgent({1, 1}), agents, nullptr),
                      FLOWNAV_INVALID_ARGUMENT, "_init"));
  agents[0] = Defaults(flownav_agent_init);
  EXPECT_TRUE(
      Refused(flownav_agents_add(world, agents, 2, ids), FLOWNAV_INVALID_ARGUMENT, "agents[1]"));
  EXPECT_TRUE(Refused(flownav_agent_init(agents, sizeof(void*)), FLOWNAV_INVALID_ARGUMENT,
                      "the size of the struct"));
}

}  // namespace
}  // namespace flownav::test
