// A few seconds of each kind of match.
#include "bench/match/match.h"

#include "bench/match/players.h"
#include "bench/skirmish/skirmish.h"
#include "tests/support/expect.h"

namespace flownav::bench {
namespace {

using testing::HasSubstr;

void ExpectSound(const MatchResult& match) {
  EXPECT_THAT(match.faults, testing::IsEmpty());
  const OrderTally& orders = match.orders;
  EXPECT_EQ(orders.completed + orders.replaced + orders.cut_off + orders.lost + orders.running,
            orders.given);
  // An order is completed once its whole squad has arrived, and `faults` lists any that stopped far
  // from its goal. The other checks would pass even if nobody moved.
  EXPECT_GT(orders.completed, 0);
  EXPECT_GT(match.mean_running, 50);
}

TEST(MatchSlowTest, CompletesSomeOrdersAndAccountsForEach) {
  const MatchResult match = PlayMatch<Players>({.seconds = 2});
  ExpectSound(match);
  EXPECT_EQ(match.ticks.size(), 2 * kMatchTicksPerSecond);
  EXPECT_EQ(match.orders.given, 100 + 2 * 10);
}

TEST(MatchSlowTest, WorkersCarryAndSoldiersDieInASkirmish) {
  const MatchResult match = PlayMatch<Skirmish>({.seconds = 2});
  ExpectSound(match);
  EXPECT_GT(match.counts.at("worker_trips"), 1680);
  EXPECT_GT(match.counts.at("deaths"), 0);
  EXPECT_NEAR(match.counts.at("mean_agents"), 10'000, 200);
}

TEST(MatchTest, ALargerOneHasAMultipleOfEverything) {
  Dice dice(1);
  Arena arena({.side = 1448, .multiple = 2}, dice, nullptr, WallClock);
  const Players players(arena);
  EXPECT_EQ(arena.world.agents().size(), 20'000);
  EXPECT_EQ(arena.buildings().size(), 480);
}

TEST(MatchTest, ItsChecksNoticeAnAgentInAWallAndASquadAstray) {
  Dice dice(1);
  Arena arena({}, dice, nullptr, WallClock);
  const Cell base = arena.bases[0];
  const AgentId id = arena.world.agents().Add({.position = PointIn(base)}).value();
  arena.CheckWalls();
  arena.CheckArrival({id}, base + Cell{30, 0});
  EXPECT_THAT(arena.faults(), testing::IsEmpty());

  Require(arena.world.GetProfile(0).MarkBlocked(base));
  arena.CheckWalls();
  arena.CheckArrival({id}, base + Cell{31, 0});
  EXPECT_THAT(arena.faults(), testing::ElementsAre(HasSubstr("in a wall"), HasSubstr("sent to")));
}

}  // namespace
}  // namespace flownav::bench
