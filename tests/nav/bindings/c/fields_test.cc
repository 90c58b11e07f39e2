// Fields and queries give what they give in C++.
#include <cmath>

#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

class Routes : public testing::Test {
 protected:
  Routes() {
    flownav_obstacle wall = Building({32, 12}, 2, 24);
    wall.blocks_sight = 0;
    wall.user = 42;
    wall_id = world.Add(wall);
    EXPECT_C(flownav_profile_fill(world, 1, {20, 0, 4, 28}, kBlock));
  }

  static flownav_ray RayOf(uint32_t purpose) {
    flownav_ray ray = Defaults(flownav_ray_init);
    ray.purpose = purpose;
    ray.from = {2, 4.5f};
    ray.to = {60, 4.5f};
    return ray;
  }

  const CWorld world;
  flownav_obstacle_id wall_id = 0;
};

TEST_F(Routes, EveryKindOfGoalGivesTheSamplesOfCpp) {
  const flownav_goal goals[] = {{FLOWNAV_GOAL_AT, {2, 30}, 0, 1, 0, {}},
                                {FLOWNAV_GOAL_WITHIN, {8, 4}, 0, 2, 0, RectangleShape(6, 2)},
                                {FLOWNAV_GOAL_RIM_OF, {}, 0, 3, wall_id, {}},
                                {FLOWNAV_GOAL_AWAY_FROM, {0, 0}, 62, 4, 0, {}}};
  const flownav_field_options options = {sizeof options, {1, 0.8f}, FLOWNAV_METRIC_OCTILE};
  flownav_field field;
  ASSERT_C(flownav_field_create(world, goals, 4, &options, &field));
  NavigationManager twin = world.Twin();
  const Goal goal = Goal::AnyOf(
      {Goal::At({2, 30}).WithStartCost(1), Goal::Within({8, 4}, Rectangle{6, 2}).WithStartCost(2),
       Goal::RimOf({wall_id}).WithStartCost(3), Goal::AwayFrom({0, 0}, 62).WithStartCost(4)});
  FlowField expected = twin.GetField({goal, 1, 0.8f, Metric::kOctile}).value();

  std::vector<flownav_vec2> points;
  for (int x = -3; x < 64; x += 3) {
    for (int y = 1; y < 32; y += 3) points.push_back({x + 0.25f, y + 0.25f});
  }
  std::vector<flownav_sample> samples(points.size());
  ASSERT_C(flownav_field_sample(field, points.data(), points.size(), samples.data()));
  uint32_t goals_seen = 0;
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec2 point = AsVec2(points[i]);
    const auto& [state, direction, cost] = samples[i];
    ASSERT_EQ((FlowSample{static_cast<SampleState>(state), AsVec2(direction), cost}),
              expected.Sample(point));
    int32_t index = 0;
    ASSERT_C(flownav_field_goal_reached(field, points[i], &index));
    ASSERT_EQ(index, expected.GoalReachedFrom(point).value_or(-1));
    goals_seen |= 1 << (index + 1);
    std::vector<Vec2> path;
    for (const flownav_vec2 corner : List<flownav_vec2>(flownav_field_trace, field, points[i])) {
      path.push_back(AsVec2(corner));
    }
    ASSERT_EQ(path, expected.TracePath(point));
  }
  EXPECT_EQ(goals_seen, 0b11111);
}

TEST_F(Routes, AFieldFollowsEditsAndEvictions) {
  const flownav_field field = world.Field(GoalAt(60.5f, 4.5f));
  const flownav_vec2 from = {2.5f, 4.5f};
  flownav_bool ready = 1;
  ASSERT_C(flownav_field_prefetch(field, &from, 1, 0, &ready));
  EXPECT_FALSE(ready);
  ASSERT_C(flownav_field_prefetch(field, &from, 1, UINT32_MAX, &ready));
  EXPECT_TRUE(ready);
  flownav_cache_stats stats = Defaults(flownav_cache_stats_init);
  ASSERT_C(flownav_cache_get_stats(world, &stats));
  EXPECT_EQ(stats.tiles, 2);
  EXPECT_EQ(stats.misses, 1);
  EXPECT_GT(stats.terrain_bytes, 0);

  ASSERT_C(flownav_cache_evict(world));
  ASSERT_C(flownav_cache_set_budget(world, 1 << 20));
  ASSERT_C(flownav_cache_get_stats(world, &stats));
  EXPECT_EQ(stats.tiles, 0);
  EXPECT_EQ(stats.budget, 1 << 20);
  ASSERT_C(flownav_obstacle_remove(world, wall_id));
  flownav_sample sample;
  ASSERT_C(flownav_field_sample(field, &from, 1, &sample));
  EXPECT_EQ(sample.state, FLOWNAV_SAMPLE_MOVING);
  EXPECT_EQ(sample.cost, 58);
}

TEST_F(Routes, TheTimesOfATickAddUp) {
  const flownav_agent agent = Defaults(flownav_agent_init);
  flownav_agent_id id;
  ASSERT_C(flownav_agents_add(world, &agent, 1, &id));
  ASSERT_C(flownav_world_step(world, 0.05f));
  flownav_tick_times times = Defaults(flownav_tick_times_init);
  ASSERT_C(flownav_world_tick_times(world, &times));
  EXPECT_GT(times.total, 0);
  EXPECT_FLOAT_EQ(times.total, times.orders + times.routes + times.aims + times.steering +
                                   times.contact + times.arrival + times.sensors);
}

TEST_F(Routes, RaysTellSightFromBulletsAndMovement) {
  std::vector<flownav_ray> rays = {RayOf(FLOWNAV_RAY_SIGHT), RayOf(FLOWNAV_RAY_BULLETS),
                                   RayOf(FLOWNAV_RAY_BULLETS), RayOf(FLOWNAV_RAY_BULLETS),
                                   RayOf(FLOWNAV_RAY_MOVEMENT)};
  rays[2].ignore = wall_id;
  rays[3].groups.filter = FLOWNAV_GROUP_ENEMY;
  rays[4].mover.profile = 1;
  std::vector<flownav_bool> clear(5);
  ASSERT_C(flownav_query_lines_clear(world, rays.data(), 5, clear.data()));
  EXPECT_THAT(clear, testing::ElementsAre(1, 0, 1, 1, 0));

  flownav_ray_hit hits[5];
  ASSERT_C(flownav_query_raycast(world, rays.data(), 5, hits));
  using testing::FieldsAre;
  EXPECT_FALSE(hits[0].hit);
  EXPECT_THAT(hits[1], FieldsAre(1, 29, FieldsAre(31, 4.5f), FieldsAre(-1, 0), wall_id, 42));
  EXPECT_EQ(hits[4].obstacle, 0);
  EXPECT_NEAR(hits[4].point.x, 20, 0.01);

  rays[4].to.x = NAN;
  clear.assign(5, 9);
  EXPECT_TRUE(Refused(flownav_query_lines_clear(world, rays.data(), 5, clear.data()),
                      FLOWNAV_INVALID_ARGUMENT, "rays[4]"));
  EXPECT_THAT(clear, testing::Each(9));
}

TEST_F(Routes, AGapIsTooNarrowForSomeAndCanBeSealed) {
  const flownav_vec2 from = {8, 8}, to = {50, 8};
  flownav_bool answer = 0;
  ASSERT_C(flownav_query_reachable(world, from, to, {1, 2}, &answer));
  EXPECT_TRUE(answer);
  ASSERT_C(flownav_query_reachable(world, from, to, {1, 2.5f}, &answer));
  EXPECT_FALSE(answer);
  flownav_vec2 nearest;
  ASSERT_C(flownav_query_nearest_reachable(world, from, to, {1, 2.5f}, &nearest));
  EXPECT_EQ(nearest.x, 17.5f);
  flownav_vec2 path[8];
  uint32_t corners = 0;
  float cost = 0;
  ASSERT_C(flownav_query_prepare_routes(world, {}));
  ASSERT_C(flownav_query_find_path(world, from, to, {}, path, nullptr, 8, &corners, &cost));
  ASSERT_GT(corners, 2);
  EXPECT_EQ(path[corners - 1].x, to.x);
  EXPECT_GT(cost, to.x - from.x);
  ASSERT_C(
      flownav_query_find_path(world, from, to, {1, 2.5f}, path, nullptr, 8, &corners, nullptr));
  EXPECT_EQ(corners, 0);

  const flownav_obstacle plug = Building({32, 28}, 2, 8);
  flownav_sample after;
  const flownav_goal goal = GoalAt(50, 8);
  ASSERT_C(flownav_query_preview(world, &plug, &goal, 1, nullptr, &from, 1, &after, &answer));
  EXPECT_TRUE(answer);
  EXPECT_EQ(after.state, FLOWNAV_SAMPLE_UNREACHABLE);
}

TEST(WholeField, GivesTheDistancesAndSamplesOfCpp) {
  const CWorld world;
  ASSERT_C(flownav_profile_fill(world, 0, {20, 0, 2, 25}, kBlock));
  ASSERT_C(flownav_profile_fill(world, 0, {30, 9, 8, 20}, {FLOWNAV_PAINT_KEEP, 3}));
  const flownav_field field = world.Field(GoalAt(60, 3));
  NavigationManager twin = world.Twin();
  FlowField expected = twin.GetField({.goal = Goal::At({60, 3})}).value();

  for (const flownav_rect rect : {flownav_rect{18, 22, 7, 5}, flownav_rect{0, 0, 64, 32}}) {
    const int count = rect.columns * rect.rows;
    std::vector<uint32_t> states(count);
    std::vector<flownav_vec2> directions(count);
    std::vector<float> costs(count);
    ASSERT_C(
        flownav_field_read(field, rect, states.data(), directions.data(), costs.data(), count));
    for (int i = 0; i < count; ++i) {
      const Cell cell = {rect.x + i % rect.columns, rect.y + i / rect.columns};
      ASSERT_EQ((FlowSample{static_cast<SampleState>(states[i]), AsVec2(directions[i]), costs[i]}),
                expected.Sample(twin.grid().CenterOf(cell)));
    }
  }
  std::vector<float> distances(size_t{64} * 32);
  ASSERT_C(flownav_field_read_distances(field, distances.data(), distances.size()));
  EXPECT_EQ(distances, expected.ReadDistances());
  EXPECT_EQ(distances[3 * 64 + 58], 2 * FLOWNAV_DISTANCE_PER_CELL);

  EXPECT_TRUE(Refused(flownav_field_read_distances(field, distances.data(), 7),
                      FLOWNAV_INVALID_ARGUMENT, "7 distances"));
  EXPECT_EQ(flownav_field_read(field, {63, 0, 2, 1}, nullptr, nullptr, distances.data(), 2),
            FLOWNAV_OUT_OF_RANGE);
}

}  // namespace
}  // namespace flownav::test
