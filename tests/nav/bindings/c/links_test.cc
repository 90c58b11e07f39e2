// Links through the C API.
#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

class CLinks : public testing::Test {
 protected:
  void SetUp() override {
    world_.Add(Building({31, 16}, 2, 40));
    link_.from = {28.5f, 5.5f};
    link_.to = {33.5f, 5.5f};
    link_.cost = 3;
    ASSERT_C(flownav_link_add(world_, &link_, &id_));
  }

  const CWorld world_;
  flownav_link link_ = Defaults(flownav_link_init);
  flownav_link_id id_ = 0;
};

TEST_F(CLinks, KeepAllTheirMembers) {
  EXPECT_EQ(*world_.Twin().links().Get({id_}), (Link{{28.5f, 5.5f}, {33.5f, 5.5f}, 3}));
  const uint8_t profiles[] = {2, 9};
  link_ = {sizeof link_, {1, 2}, {3, 4}, 5, 1, 0.75f, 77, profiles, 2, 0};
  flownav_link_id second = 0;
  ASSERT_C(flownav_link_add(world_, &link_, &second));
  const Link expected{{1, 2}, {3, 4}, 5, true, {2, 9}, 0.75f, 77};
  EXPECT_EQ(*world_.Twin().links().Get({second}), expected);

  flownav_link read = Defaults(flownav_link_init);
  flownav_link_id copy = 0;
  ASSERT_C(flownav_link_get(world_, second, &read));
  ASSERT_C(flownav_link_add(world_, &read, &copy));
  EXPECT_EQ(*world_.Twin().links().Get({copy}), expected);
  ASSERT_C(flownav_link_remove(world_, second));
  EXPECT_THAT(List<flownav_link_id>(flownav_links_list, world_.handle()),
              testing::ElementsAre(id_, copy));
  EXPECT_TRUE(Refused(flownav_link_remove(world_, second), FLOWNAV_NOT_FOUND, "link"));
  link_.to.x = 64;
  EXPECT_TRUE(Refused(flownav_link_add(world_, &link_, &copy), FLOWNAV_OUT_OF_RANGE, "`to`"));
}

TEST_F(CLinks, ShowInSamplesAndPaths) {
  const flownav_vec2 from[] = {{20.5f, 5.5f}, link_.from};
  flownav_sample_link found[2];
  ASSERT_C(flownav_field_sample_links(world_.Field(GoalAt(40.5f, 5.5f)), from, 2, found));
  EXPECT_EQ(found[0].link, 0);
  EXPECT_EQ(found[1].link, id_);
  EXPECT_EQ(AsVec2(found[1].exit), AsVec2(link_.to));

  flownav_vec2 points[4];
  flownav_link_id links[4] = {9, 9, 9, 9};
  uint32_t count = 0;
  float cost = 0;
  ASSERT_C(
      flownav_query_find_path(world_, from[0], {40.5f, 5.5f}, {}, points, links, 4, &count, &cost));
  EXPECT_THAT(links, testing::ElementsAre(0, id_, 0, 0));
  EXPECT_NEAR(cost, 18, 0.01f);
}

TEST_F(CLinks, CarryAnAgentThatCanBeHeld) {
  const flownav_agent_id agent = world_.AddAgent(link_.from);
  const flownav_goal goal = GoalAt(40, 5);
  ASSERT_C(flownav_agents_move(world_, &agent, 1, &goal, 1, nullptr));
  const auto expect_event = [&](uint32_t type) {
    ASSERT_C(flownav_world_step(world_, 0.05f));
    const auto events = List<flownav_agent_event>(flownav_agents_events, world_.handle());
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events[0].type, type);
    EXPECT_THAT(List<flownav_link_id>(flownav_agents_event_links, world_.handle()),
                testing::ElementsAre(id_));
  };
  expect_event(FLOWNAV_EVENT_LINK_ENTERED);
  ASSERT_C(flownav_agents_hold_on_link(world_, &agent, 1, 1));
  ASSERT_C(flownav_world_step(world_, 5));
  flownav_link_crossing crossing;
  ASSERT_C(flownav_agent_get_crossing(world_, agent, &crossing));
  EXPECT_THAT(crossing, testing::FieldsAre(id_, testing::FieldsAre(33.5f, 5.5f), 1, 1));
  ASSERT_C(flownav_agents_hold_on_link(world_, &agent, 1, 0));
  expect_event(FLOWNAV_EVENT_LINK_LEFT);
  ASSERT_C(flownav_agent_get_crossing(world_, agent, &crossing));
  EXPECT_EQ(crossing.link, 0);
}

}  // namespace
}  // namespace flownav::test
