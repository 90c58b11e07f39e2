// The allowance for limits against closed forms, and the share of trips that may be late.
#include "tests/trials/timing.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

#include "tests/support/terrain.h"
#include "tests/trials/summary.h"

namespace flownav::trials {
namespace {

constexpr double kPi = std::numbers::pi;

double Allowance(const AgentOptions& unit, const std::vector<Spot>& route) {
  NavigationManager world = test::MakeWorld(test::Terrain(64, 64));
  const Ground ground(world.GetProfile(0));
  return TimeRoute(ground, Body(world.grid(), unit), AsSpot(unit.heading), route).allowance;
}

TEST(Allowance, IsNothingWithoutLimits) {
  EXPECT_NEAR(Allowance({}, {{30, 2}, {2, 2}, {2, 30}}), 0, 1e-9);
}

TEST(Allowance, OnAStraightIsTheTimeLostInStartingAndStopping) {
  EXPECT_NEAR(Allowance({.speed = 6, .acceleration = 2}, {{2, 2}, {60, 2}}), 6.0 / 2, 1e-6);
  // This one is too short to reach full speed.
  EXPECT_NEAR(Allowance({.speed = 6, .acceleration = 2}, {{2, 2}, {4, 2}}), 2 - 2.0 / 6, 1e-6);
}

TEST(Allowance, CountsTheFirstTurnAndAPivotAtAReversal) {
  EXPECT_NEAR(Allowance({.turn_rate = 2}, {{2, 2}, {2, 30}}), kPi / 4, 1e-6);
  EXPECT_NEAR(Allowance({.turn_rate = 2}, {{2, 2}, {30, 2}, {2, 2}}), kPi / 2, 1e-6);
}

TEST(Allowance, ChargesForASharpBendAndNotForAGentleOne) {
  const AgentOptions unit = {.speed = 6, .acceleration = 4};
  EXPECT_NEAR(Allowance(unit, {{2, 2}, {30, 2}, {60, 5}}), 1.5, 1e-6);
  // With 0.2 cells of room, a right angle is rounded on this arc.
  const double arc = 0.2 / (std::numbers::sqrt2 - 1);
  const double slow = std::sqrt(4 * arc);
  const double lost = (6 - slow) * (6 - slow) / (4 * 6) + arc * kPi / 2 * (1 / slow - 1.0 / 6);
  EXPECT_NEAR(Allowance(unit, {{2, 2}, {30, 2}, {30, 30}}), 1.5 + lost, 1e-5);
}

TEST(Summary, FailsWhenOverOneTripIn200IsLate) {
  std::vector<Verdict> verdicts(2000, {.trip = Trip{.seconds = 1, .bound = 2}});
  for (int i = 0; i < 10; ++i) verdicts[i].trip = Trip{.seconds = 3, .bound = 2};
  EXPECT_TRUE(Passes(verdicts));
  verdicts[50].trip = Trip{.seconds = 4, .bound = 2};
  EXPECT_FALSE(Passes(verdicts));
  EXPECT_EQ(LatestTrips(verdicts, 2), (std::vector{50, 0}));
}

TEST(Summary, FailsForOneFault) {
  std::vector<Verdict> verdicts(5);
  verdicts[3].Add({.check = Check::kSpeed});
  EXPECT_FALSE(Passes(verdicts));
  EXPECT_EQ(FirstFailures(verdicts, Check::kSpeed, 9), std::vector{3});
}

}  // namespace
}  // namespace flownav::trials
