// Release 0.1.0 wrote version1_march.save in mid-march, by running version1_march.jsonl.
// version1_march.txt holds its replies to `agent` at that moment. Never replace any of the three.
#include <cmath>
#include <map>

#include "nav/state/envelope.h"
#include "tests/nav/state/worlds.h"

namespace flownav::test {
namespace {

class MigrationTest : public testing::Test {
 protected:
  using Orders = std::map<uint64_t, std::vector<std::string>>;  // By agent, in turn.

  static constexpr uint64_t kStuck = 3;  // It is on a detour along holders 1 and 2.
  static constexpr uint64_t kExternal = 21;

  // The point that is so many cells from the origin.
  static Vec2 InWorld(float x, float y) { return {-100 + 4 * x, 60 + 4 * y}; }

  // As the scenario gave them.
  static Orders GivenOrders() {
    const auto to = [](float x, float y, const OrderOptions& how = {}) {
      return OrderText({Goal::At(InWorld(x, y)), {}, how});
    };
    Orders orders;
    orders[kStuck] = {to(20.5f, 29.5f)};
    orders[4] = orders[5] = {to(7.5f, 2.5f)};
    orders[6] = {to(20, 3, {.range = 1})};  // That is inside obstacle 1.
    orders[7] = {OrderText({Goal::RimOf({1}), {}, {.range = 6}})};
    orders[9] = {OrderText({.target = {8}})};
    orders[10] = {OrderText({.target = {8}, .how = {.range = 8}})};
    orders[11] = {to(44.5f, 5.5f)};
    orders[12] = {to(44.5f, 20.5f, {.range = 4})};
    orders[13] = orders[14] =
        orders[15] = {to(15, 11, {.keep_shape = true}), to(15, 16, {.keep_shape = true})};
    orders[16] = {to(20, 22), OrderText({Goal::Within(InWorld(34, 22), Rectangle{16, 12})})};
    orders[17] = {OrderText({.target = {16}})};
    orders[18] = {OrderText({.target = {16}, .how = {.range = 10}})};
    orders[19] = {OrderText({Goal::RimOf({2}), {}, {.range = 3}}),
                  OrderText({Goal::AwayFrom(InWorld(44, 12), 24)})};
    orders[20] = {OrderText({Goal::AnyOf(
        {Goal::At(InWorld(32.5f, 12.5f)), Goal::At(InWorld(19.5f, 8.5f)).WithStartCost(500)})})};
    orders[kExternal] = {to(40.5f, 29.5f)};
    return orders;
  }

  AgentInfo Info(uint64_t id) { return world_.agents().Get({id}).value(); }
  // In cells.
  float Distance(uint64_t id, Vec2 point) {
    const Vec2 offset = Info(id).options.position - point;
    return std::hypot(offset.x, offset.y) / 4;
  }

  // Plays the game's part, and notes each order and event.
  void March(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      for (const AgentId id : AllAgents(world_)) {
        const std::optional<AgentOrder> order = Info(id.value).order;
        if (!order) continue;
        std::vector<std::string>& seen = orders_[id.value];
        if (seen.empty() || seen.back() != OrderText(*order)) seen.push_back(OrderText(*order));
      }
      RunTicks(world_, 1);
      for (const AgentEvent& event : world_.agents().events()) {
        events_[event.agent.value].push_back(event.type);
      }
      const AgentInfo external = Info(kExternal);
      ASSERT_OK(world_.agents().SetPositions(
          {AgentId{kExternal}}, {external.options.position + external.velocity * kTickSeconds}));
    }
  }

  NavigationManager world_ = NavigationManager::Load(ReadFixture("version1_march.save")).value();
  Orders orders_;
  std::map<uint64_t, std::vector<AgentEventType>> events_;
};

TEST_F(MigrationTest, EveryAgentIsAsTheFirstReleaseGaveIt) {
  std::string text;
  for (const AgentId id : AllAgents(world_)) {
    DescribeAgent(world_, id, 1, text);
    EXPECT_TRUE(Info(id.value).options.active);
    EXPECT_EQ(Info(id.value).options.mass, std::nullopt);
  }
  EXPECT_EQ(text, ReadFixture("version1_march.txt"));
  EXPECT_EQ(world_.tick(), 251u);
  for (const uint64_t id : {2097176, 2097175, 25}) {
    EXPECT_EQ(world_.agents().Add({.position = InWorld(1, 1)})->value, id);
  }
}

TEST_F(MigrationTest, EveryOrderAndQueueIsCarriedOut) {
  March(500);
  EXPECT_EQ(orders_, GivenOrders());
  for (uint64_t id = 13; id <= kExternal; ++id) {
    EXPECT_EQ(Info(id).state, AgentState::kArrived) << id;
    EXPECT_THAT(events_[id], testing::Each(AgentEventType::kArrived)) << id;
    // That one was in range already, and keeps pace with its target.
    EXPECT_EQ(events_[id].empty(), id == 18) << id;
  }
  // The three stood at (2.5, 10.5), (4.5, 10.5) and (2.5, 12.5).
  EXPECT_LT(Distance(13, InWorld(15 - 2.f / 3, 16 - 2.f / 3)), 0.1f);
  EXPECT_LT(Distance(14, InWorld(15 + 4.f / 3, 16 - 2.f / 3)), 0.1f);
  EXPECT_LT(Distance(15, InWorld(15 - 2.f / 3, 16 + 4.f / 3)), 0.1f);
  EXPECT_LT(Distance(16, InWorld(34, 22)), 2.5f);
  // These add the two radii, and then the range or the slack of a follower.
  EXPECT_LT(Distance(17, Info(16).options.position), 1.375f + 1);
  EXPECT_LT(Distance(18, Info(16).options.position), 1.375f + 2.501f);
  EXPECT_GT(Distance(19, InWorld(44, 12)), 5.5f);
  EXPECT_LT(Distance(19, InWorld(44, 12)), 7.5f);
  EXPECT_LT(Distance(20, InWorld(32.5f, 12.5f)), 0.1f);
  EXPECT_LT(Distance(kExternal, InWorld(40.5f, 29.5f)), 0.4f);
}

TEST_F(MigrationTest, ThoseAtRestStayThereAndDoNotReportAgain) {
  std::map<uint64_t, AgentInfo> before;
  for (const uint64_t id : {1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12}) before[id] = Info(id);
  March(200);
  for (const auto& [id, info] : before) {
    EXPECT_EQ(Info(id).state, info.state) << id;
    // Release 0.1.0 let agent 6 sink a hundredth of a cell into its wall, and it steps clear.
    EXPECT_LE(Distance(id, info.options.position), id == 6 ? 0.02f : 0) << id;
    EXPECT_THAT(events_[id], testing::IsEmpty()) << id;
  }
  EXPECT_EQ(Info(kStuck).state, AgentState::kStuck);
  EXPECT_THAT(events_[kStuck], testing::IsEmpty());
}

TEST_F(MigrationTest, ThoseWhoWaitGoOnWhenTheyCan) {
  ASSERT_OK(world_.agents().Remove({1}));
  ASSERT_OK(world_.RemoveObstacle({1}));
  ASSERT_OK(world_.GetProfile(0).UnblockRect({40, 0, 8, 8}));
  ASSERT_OK(world_.agents().Teleport({8}, InWorld(30.5f, 7.5f)));
  March(300);
  for (const uint64_t id : {3, 6, 9, 10, 11, 12}) {
    EXPECT_THAT(events_[id], testing::ElementsAre(AgentEventType::kArrived)) << id;
  }
  EXPECT_LT(Distance(kStuck, InWorld(20.5f, 29.5f)), 0.1f);
  EXPECT_LT(Distance(11, InWorld(44.5f, 5.5f)), 0.1f);
}

TEST_F(MigrationTest, ItIsSavedInThePresentFormatAndGoesOnTheSame) {
  const std::string save = world_.Save();
  EXPECT_EQ(internal::Unseal(save)->version, internal::kSaveVersion);
  NavigationManager loaded = NavigationManager::Load(save).value();
  for (int second = 0; second < 10; ++second) {
    ASSERT_EQ(loaded.StateHash(), world_.StateHash()) << second;
    for (NavigationManager* each : {&world_, &loaded}) RunTicks(*each, 20);
  }
}

}  // namespace
}  // namespace flownav::test
