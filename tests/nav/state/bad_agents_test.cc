// Saves whose checksum is right, but whose agents or orders no call could make.
#include <cmath>

#include "tests/nav/state/agent_records.h"
#include "tests/nav/state/worlds.h"

namespace flownav::test {
namespace {

// The slots of some agents in WorldWithEverything.
enum AgentSlot : uint32_t {
  kInFormation = 0,  // It has a queue.
  kFollower = 3,
  kHolder = 4,
  kFreed = 5,
  kCargo = 8,
  kAtItsGoal = 9,
  kShortOfItsGoal = 10,
  kOnADetour = 12,
};

class BadAgentsTest : public testing::Test {
 protected:
  internal::Agent& agent(AgentSlot slot) { return records_.crowd.agents.at(slot); }
  internal::Duty& duty(AgentSlot slot) { return records_.orders.duties.at(slot); }
  internal::Squad& squad(AgentSlot slot) {
    return *records_.orders.squads.at(duty(slot).task.squad);
  }

  // Gives one member of the records a value, for this check alone.
  template <class T>
  testing::AssertionResult Refuses(T& member, std::type_identity_t<T> value,
                                   std::string_view cause) {
    std::swap(member, value);
    const std::string save = WithRecords(save_, records_);
    std::swap(member, value);
    return IsRefused(save, "section CRWD") ? IsRefused(save, cause)
                                           : IsRefused(save, "section CRWD");
  }

  const std::string save_ = WorldWithEverything().Save();
  AgentRecords records_ = RecordsOf(save_);
};

TEST_F(BadAgentsTest, TheWorldHasEveryPhase) {
  EXPECT_TRUE(WithRecords(save_, records_) == save_);
  EXPECT_FALSE(records_.crowd.old_walls.empty());
  EXPECT_TRUE(duty(kAtItsGoal).arrived());
  EXPECT_TRUE(duty(kShortOfItsGoal).stranded());
  EXPECT_TRUE(agent(kOnADetour).detour && duty(kOnADetour).facing);
  EXPECT_TRUE(!agent(kCargo).options.active && !duty(kCargo).queue.empty());
}

TEST_F(BadAgentsTest, BadOptionsAreRefusedByName) {
  AgentOptions& options = agent(kFollower).options;
  EXPECT_TRUE(Refuses(options.position.x, NAN, "agent slot 3: the agent's position"));
  EXPECT_TRUE(Refuses(options.position.x, 130, "off the grid"));
  EXPECT_TRUE(Refuses(options.radius, -1, "agent slot 3: radius"));
  EXPECT_TRUE(Refuses(options.acceleration, 0, "agent slot 3: acceleration"));
  EXPECT_TRUE(Refuses(options.mass, 0, "agent slot 3: mass"));
}

TEST_F(BadAgentsTest, NumbersThatNoTickMakesAreRefused) {
  constexpr std::string_view kCause = "has a number out of range";
  EXPECT_TRUE(Refuses(agent(kFollower).options.heading, {2, 0}, kCause));
  EXPECT_TRUE(Refuses(agent(kFollower).velocity.x, 1e20f, kCause));
  EXPECT_TRUE(Refuses(agent(kFollower).previous.x, -11, kCause));
  EXPECT_TRUE(Refuses(agent(kShortOfItsGoal).remainder.x, -3.5f, kCause));  // That is off the grid.
  EXPECT_TRUE(Refuses(agent(kOnADetour).detour.value().side, 0, kCause));
  EXPECT_TRUE(Refuses(squad(kAtItsGoal).blob.filling, 1e9f, kCause));
  EXPECT_TRUE(Refuses(squad(kFollower).last_seen.x, 1e9f, kCause));
}

TEST_F(BadAgentsTest, StatesThatContradictEachOtherAreRefused) {
  constexpr std::string_view kCause = "is in a state that cannot be";
  EXPECT_TRUE(Refuses(duty(kHolder).phase, internal::Travelling{}, kCause));
  EXPECT_TRUE(Refuses(duty(kFollower).phase, internal::Idle{}, kCause));
  EXPECT_TRUE(Refuses(duty(kFreed), duty(kFollower), kCause));
  EXPECT_TRUE(Refuses(agent(kFollower).awake, false, kCause));
  EXPECT_TRUE(Refuses(agent(kCargo).awake, true, kCause));
  EXPECT_TRUE(Refuses(duty(kCargo).phase, internal::Arrived{}, kCause));
  EXPECT_TRUE(Refuses(agent(kHolder).detour, internal::Detour{}, kCause));
}

TEST_F(BadAgentsTest, BadOrdersAndQueuesAreRefused) {
  EXPECT_TRUE(Refuses(duty(kFollower).task.squad, 1000, "slot 3 has an order that cannot be"));
  EXPECT_TRUE(Refuses(squad(kFollower).order.target, {kFollower + 1}, "order that cannot be"));
  EXPECT_TRUE(Refuses(duty(kInFormation).queue.at(0).squad, 1000, "queue that cannot be"));
  EXPECT_TRUE(Refuses(duty(kHolder).queue, duty(kInFormation).queue, "queue that cannot be"));
  AgentOrder& order = squad(kInFormation).order;
  EXPECT_TRUE(Refuses(order.goal, Goal::At({INFINITY, 0}), "finite"));
  EXPECT_TRUE(Refuses(order.goal, Goal::RimOf({1}), "keep_shape"));
  EXPECT_TRUE(Refuses(order.target, {2}, "both a goal and a target"));
  EXPECT_TRUE(Refuses(squad(kFollower).order.how.range, -1, "range"));
}

TEST_F(BadAgentsTest, OldWallsNeedAnAgentInTheWorldAndCellsOnTheGrid) {
  auto& walls = records_.crowd.old_walls;
  for (const uint32_t slot : {uint32_t{kFreed}, uint32_t{kCargo}, 1000u}) {
    EXPECT_TRUE(Refuses(walls, {{slot, {CellRect{0, 0, 1, 1}}}}, "old walls")) << slot;
  }
  EXPECT_TRUE(Refuses(walls, {{kHolder, {CellRect{69, 0, 2, 1}}}}, "old walls"));
}

TEST_F(BadAgentsTest, ListsThatDisagreeAreRefused) {
  EXPECT_TRUE(Refuses(records_.crowd.free_agents, {kFreed, 0}, "agent slot 0 is freed wrongly"));
  EXPECT_TRUE(Refuses(records_.crowd.free_agents, {kFreed, kFreed}, "slot 5 is freed wrongly"));
  EXPECT_TRUE(Refuses(records_.crowd.free_agents, {}, "slot 5 is freed wrongly"));
  EXPECT_TRUE(Refuses(records_.orders.free_squads, {1000}, "order 1000 is freed wrongly"));
  EXPECT_TRUE(Refuses(records_.orders.squads[0], std::nullopt, "order 0 is freed wrongly"));
  EXPECT_TRUE(Refuses(records_.orders.duties, {}, "not as many duties as agents"));
}

// A load refuses a number that is not finite, so one that a tick made would fail the second load.
TEST_F(BadAgentsTest, AnyFloatAtAnExtremeIsRefusedOrHarmless) {
  int loaded = 0;
  int index = 0;
  MemberWalk walk([&]<class T>(T& member) {
    if constexpr (std::is_same_v<T, float>) {
      const float was = member;
      for (const float value : {0.0f, 1e-44f, -1e12f, 1e12f, -3.4e38f, 3.4e38f}) {
        SCOPED_TRACE(absl::StrFormat("float %d, changed from %g to %g", index, was, value));
        member = value;
        absl::StatusOr<NavigationManager> world =
            NavigationManager::Load(WithRecords(save_, records_));
        if (!world.ok()) continue;
        ++loaded;
        for (const float dt : {2e-9f, kTickSeconds, kTickSeconds}) EXPECT_OK(world->Step(dt));
        EXPECT_OK(NavigationManager::Load(world->Save()));
      }
      member = was;
      ++index;
    }
  });
  walk(records_.crowd);
  walk(records_.orders);
  EXPECT_GT(loaded, 1000);
}

// Version 1 has no writer now, so these change the bytes of the fixture.
TEST(BadVersionOneTest, ACrowdThatCannotRunIsRefused) {
  const std::string save = ReadFixture("version1_march.save");
  const std::string crowd(CrowdSectionOf(save));
  const auto with = [&](size_t at, auto value) {
    internal::Writer out;
    out.Put(value);
    return WithSection(save, "CRWD",
                       std::string(crowd).replace(at, out.bytes().size(), out.bytes()));
  };
  constexpr size_t kSlots = 24;
  constexpr size_t kGroupsBytes = 17;
  constexpr size_t kAgentBytes = 116;
  constexpr size_t kAgents = 10;
  constexpr size_t kMover = kAgents + 2 * kAgentBytes;
  const size_t groups = crowd.size() - kSlots * kGroupsBytes - 1;
  const size_t last_queue = groups - 18;

  ASSERT_OK(NavigationManager::Load(with(kMover + 41, 1.0f)));
  EXPECT_TRUE(IsRefused(with(0, uint8_t{6}), "cut short"));
  EXPECT_TRUE(IsRefused(with(kMover + 1, NAN), "agent slot 2: the agent's position"));
  EXPECT_TRUE(IsRefused(with(kMover + 17, NAN), "agent slot 2 has a number out of range"));
  EXPECT_TRUE(IsRefused(with(kMover + 41, -1.0f), "agent slot 2: radius"));
  EXPECT_TRUE(IsRefused(with(kMover + 69, 1000), "agent slot 2 has an order that cannot be"));
  EXPECT_TRUE(IsRefused(with(kMover + 108, uint8_t{200}), "state that cannot be"));
  EXPECT_TRUE(IsRefused(with(kMover + 108, AgentState::kIdle), "state that cannot be"));
  EXPECT_TRUE(IsRefused(with(kAgents + kSlots * kAgentBytes + 1, 0), "freed wrongly"));
  EXPECT_TRUE(IsRefused(with(last_queue, 1000), "a queue has no agent"));
  EXPECT_TRUE(IsRefused(with(last_queue + 6, 1000), "slot 18 has a queue that cannot be"));
  EXPECT_TRUE(IsRefused(with(groups, uint8_t{kSlots - 1}), "not as many collision groups"));

  // Release 0.1.0 took any speed, and wrote velocities that no tick makes now.
  absl::StatusOr<NavigationManager> fast = NavigationManager::Load(with(kMover + 25, 1e18f));
  ASSERT_OK(fast);
  RunTicks(*fast, 2);
  EXPECT_OK(NavigationManager::Load(fast->Save()));
}

}  // namespace
}  // namespace flownav::test
