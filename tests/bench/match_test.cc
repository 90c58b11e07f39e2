// A few seconds of the match.
#include "bench/match/match.h"

#include "tests/support/expect.h"

namespace flownav::bench {
namespace {

TEST(MatchSlowTest, CompletesSomeOrdersAndAccountsForEach) {
  const MatchResult match = PlayMatch({.seconds = 2});
  EXPECT_THAT(match.faults, testing::IsEmpty());
  EXPECT_EQ(match.ticks.size(), 2 * kMatchTicksPerSecond);
  const OrderTally& orders = match.orders;
  EXPECT_EQ(orders.given, 100 + 2 * 10);
  EXPECT_EQ(orders.completed + orders.replaced + orders.cut_off + orders.lost + orders.running,
            orders.given);
  // An order is completed once its whole squad has arrived, and `faults` lists any that stopped far
  // from its goal. The other checks would pass even if nobody moved.
  EXPECT_GT(orders.completed, 0);
  EXPECT_GT(match.mean_running, 50);
}

}  // namespace
}  // namespace flownav::bench
