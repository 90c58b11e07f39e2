// The oracle passes a sound trip and catches each planted fault. The trips are written here, so
// that these tests do not depend on how agents really move.
#include "tests/trials/oracle.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string_view>
#include <vector>

#include "tests/support/terrain.h"

namespace flownav::trials {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Names = std::vector<std::string_view>;

constexpr float kDt = 0.05f;
constexpr Vec2 kStart = {4.5f, 10.5f};
constexpr Vec2 kGoal = {16.5f, 10.5f};

// A unit of speed 3 is to go 12 cells east. Unless it is told otherwise, it stays where it is.
class OracleTest : public testing::Test {
 protected:
  AgentOptions& unit() { return scene_.squads[0].units[0]; }
  Order& order() { return scene_.squads[0].orders.back(); }
  std::vector<Frame>& frames() { return track_.frames; }

  void Walk(Vec2 to, float speed = 3) {
    const Vec2 from = frames().back().position;
    const float length = static_cast<float>(Length(AsSpot(to - from)));
    const int ticks = static_cast<int>(std::ceil(length / speed / kDt));
    const Vec2 step = (to - from) * (1.f / ticks);
    for (int i = 1; i <= ticks; ++i) {
      frames().push_back(
          {from + step * i, step * (1 / kDt), step * (ticks / length), AgentState::kMoving});
    }
  }

  void Wait(float seconds, AgentState state = AgentState::kMoving) {
    const Frame still = {frames().back().position, {}, frames().back().heading, state};
    frames().insert(frames().end(), std::lround(seconds / kDt), still);
  }

  void Say(AgentState state, AgentEventType type) {
    track_.events.push_back({static_cast<int>(frames().size()), type});
    Wait(1, state);
  }
  void Arrive() { Say(AgentState::kArrived, AgentEventType::kArrived); }
  void GiveUp() { Say(AgentState::kUnreachable, AgentEventType::kUnreachable); }

  Names Faults() {
    Stage stage({.grid = {terrain_.columns, terrain_.rows}, .costs = terrain_.costs});
    Survey survey(scene_, stage);
    record_.tracks.assign(survey.subjects.size(), {});
    for (const Frame& frame : frames()) {
      for (Track& track : record_.tracks) track.frames.push_back(frame);
      if (record_.ticks() >= survey.epochs.back().tick) survey.Foresee(record_);
    }
    record_.tracks.assign(survey.subjects.size(), track_);
    verdict_ = Judge(survey, record_);
    Names names;
    for (const Fault& fault : verdict_.faults) names.push_back(NameOf(fault.check));
    return names;
  }

  test::Terrain terrain_{40, 24};
  Scene scene_ = {.dt = kDt, .squads = {{{{.position = kStart}}, {{.position = kGoal}}}}};
  Track track_ = {.frames = {{kStart, {}, {1, 0}, AgentState::kMoving}}};
  Record record_;
  Verdict verdict_;
};

TEST_F(OracleTest, PassesASoundTripAndTimesIt) {
  Walk(kGoal);
  Arrive();
  EXPECT_THAT(Faults(), IsEmpty());
  const Trip trip = verdict_.trip.value_or(Trip{});
  EXPECT_NEAR(trip.seconds, 4, 0.11);
  EXPECT_NEAR(trip.bound, 1.1 * 4 + 1, 1e-3);
}

TEST_F(OracleTest, CountsATripPastItsBoundAsLate) {
  Walk(kGoal, 2);
  Arrive();
  EXPECT_THAT(Faults(), IsEmpty());
  EXPECT_TRUE(verdict_.trip && verdict_.trip->late());
}

TEST_F(OracleTest, CatchesATripFarPastItsBound) {
  Walk(kGoal, 0.7f);
  Arrive();
  EXPECT_THAT(Faults(), ElementsAre("far_too_late"));
}

TEST_F(OracleTest, CatchesAUnitThatStopsInSilence) {
  Wait(15);
  EXPECT_THAT(Faults(), ElementsAre("no_headway", "never_arrives"));
}

TEST_F(OracleTest, CatchesAnArrivalShortOfThePoint) {
  Walk({16, 10.5f});
  Arrive();
  EXPECT_THAT(Faults(), ElementsAre("false_arrival"));
}

TEST_F(OracleTest, MeasuresAGroupsArrivalByWalking) {
  scene_.squads[0].units.resize(2, unit());
  Walk({14.5f, 10.5f});
  Arrive();
  EXPECT_THAT(Faults(), IsEmpty());
  terrain_.Fill({15, 2, 1, 20}, test::kWall);
  EXPECT_THAT(Faults(), ElementsAre("false_arrival"));
}

TEST_F(OracleTest, MeasuresARangeFromTheUnitsEdge) {
  Walk({13.5f, 10.5f});
  Arrive();
  order().range = 2.65f;
  EXPECT_THAT(Faults(), IsEmpty());
  order().range = 2.55f;
  EXPECT_THAT(Faults(), ElementsAre("false_arrival"));
}

TEST_F(OracleTest, AllowsUnreachableOnlyWithoutARouteForItsSize) {
  terrain_.Fill({10, 0, 1, 24}, test::kWall);
  terrain_.Fill({10, 20, 1, 1}, 1);
  Walk({9.3f, 10.5f});
  GiveUp();
  EXPECT_THAT(Faults(), ElementsAre("false_unreachable", "never_arrives"));
  unit().radius = 0.6f;
  EXPECT_THAT(Faults(), IsEmpty());
}

TEST_F(OracleTest, CatchesGivingUpFarFromTheNearestPlace) {
  terrain_.Fill({10, 0, 1, 24}, test::kWall);
  GiveUp();
  EXPECT_THAT(Faults(), ElementsAre("false_unreachable"));
}

TEST_F(OracleTest, CatchesAUnitWithNoRouteThatDoesNotSaySo) {
  terrain_.Fill({10, 0, 1, 24}, test::kWall);
  Walk({9.5f, 10.5f});
  Wait(5);
  EXPECT_THAT(Faults(), ElementsAre("never_says_unreachable"));
}

TEST_F(OracleTest, CatchesALoneUnitThatSaysStuck) {
  Say(AgentState::kStuck, AgentEventType::kStuck);
  Walk(kGoal);
  Arrive();
  EXPECT_THAT(Faults(), ElementsAre("false_stuck"));
}

TEST_F(OracleTest, CatchesASkippedWaypoint) {
  scene_.squads[0].orders = {{.position = {10.5f, 20.5f}}, {.position = kGoal}};
  frames()[0].queued = 1;
  Walk(kGoal);
  Arrive();
  EXPECT_THAT(Faults(), ElementsAre("missed_waypoint"));
}

TEST_F(OracleTest, CatchesGoingToAndFro) {
  for (int i = 0; i < 2; ++i) {
    Walk({9.5f, 10.5f});
    Walk(kStart);
  }
  Walk(kGoal);
  Arrive();
  EXPECT_THAT(Faults(), testing::Contains("to_and_fro"));
}

TEST_F(OracleTest, CatchesAStateWithNoEvent) {
  Walk(kGoal);
  Wait(1, AgentState::kArrived);
  EXPECT_THAT(Faults(), ElementsAre("events"));
}

TEST_F(OracleTest, CatchesADiscThatCutsIntoAWall) {
  unit().radius = 0.7f;
  terrain_.Fill({10, 11, 1, 1}, test::kWall);
  Walk(kGoal);
  Arrive();
  EXPECT_THAT(Faults(), ElementsAre("in_wall"));
}

TEST_F(OracleTest, CatchesAJumpOverAWallWithinOneTick) {
  terrain_.Fill({10, 2, 1, 20}, test::kWall);
  unit().speed = 41;
  Walk({9.5f, 10.5f}, 40);
  Walk({11.5f, 10.5f}, 41);
  Walk(kGoal, 40);
  Arrive();
  EXPECT_THAT(Faults(), ElementsAre("crosses_wall"));
}

TEST_F(OracleTest, LetsAUnitOutOfABuildingButNotThroughAnOlderWall) {
  scene_.changes = {{1, FillRect{{2, 8, 5, 5}, kWallPaint}}};
  Walk({4.6f, 10.5f});
  Walk(kGoal);
  Arrive();
  EXPECT_THAT(Faults(), IsEmpty());
  terrain_.Fill({7, 0, 1, 24}, test::kWall);
  EXPECT_THAT(Faults(), ElementsAre("crosses_wall"));
}

TEST_F(OracleTest, CatchesAUnitThatStaysUnderABuilding) {
  scene_.changes = {{1, FillRect{{2, 8, 5, 5}, kWallPaint}}};
  Wait(2);
  GiveUp();
  EXPECT_THAT(Faults(), ElementsAre("in_wall"));
}

TEST_F(OracleTest, CatchesASqueezeIntoAPocketThatRoutesCannotLeave) {
  // The gap between two corners lets the disc through, but not its square of cells.
  unit().radius = 0.6f;
  terrain_.Fill({8, 0, 32, 24}, test::kWall);
  terrain_.Fill({7, 0, 1, 10}, test::kWall);
  terrain_.Fill({0, 12, 7, 12}, test::kWall);
  terrain_.Fill({7, 11, 2, 2}, 1);
  terrain_.Fill({7, 13, 1, 11}, test::kWall);
  Walk({7, 11});
  Walk({8, 12});
  GiveUp();
  EXPECT_THAT(Faults(), ElementsAre("sealed_in"));
}

TEST_F(OracleTest, CatchesFullSpeedOnDearGround) {
  terrain_.Fill({8, 0, 4, 24}, 1.1f);
  Walk(kGoal);
  Arrive();
  EXPECT_THAT(Faults(), ElementsAre("speed"));
}

TEST_F(OracleTest, CatchesASuddenStart) {
  Walk(kGoal);
  Arrive();
  unit().acceleration = 61;
  EXPECT_THAT(Faults(), IsEmpty());
  unit().acceleration = 53;
  EXPECT_THAT(Faults(), ElementsAre("acceleration"));
}

TEST_F(OracleTest, CatchesASharpTurn) {
  Walk({10.5f, 12.5f});
  Walk(kGoal);
  Arrive();
  unit().turn_rate = 13;
  EXPECT_THAT(Faults(), IsEmpty());
  unit().turn_rate = 12;
  EXPECT_THAT(Faults(), ElementsAre("turn_rate"));
}

TEST_F(OracleTest, CatchesAVehicleThatSlidesSideways) {
  unit().turn_rate = 2;
  Walk(kGoal);
  Arrive();
  for (Frame& frame : frames()) frame.heading = {0, 1};
  EXPECT_THAT(Faults(), ElementsAre("turn_rate"));
}

TEST_F(OracleTest, CatchesJitterAfterArrival) {
  Walk(kGoal);
  Arrive();
  frames().back().position.x += 0.001f;
  EXPECT_THAT(Faults(), ElementsAre("restless"));
}

TEST_F(OracleTest, CatchesAStopShortOfAPlaceInRangeBeyondAWall) {
  terrain_.Fill({12, 0, 1, 24}, test::kWall);
  order().range = 6;
  Walk({8, 10.5f});
  GiveUp();
  EXPECT_THAT(Faults(), Contains("false_unreachable"));
}

TEST_F(OracleTest, CatchesTheWrongObstacleOrNone) {
  scene_.changes = {{0, Obstacle{{14, 12}, Rectangle{1, 30}}}, {0, Obstacle{{3, 20}, Circle{1}}}};
  Walk({12.5f, 10.5f});
  GiveUp();
  EXPECT_THAT(Faults(), ElementsAre("wrong_obstacle"));
  track_.events.back().obstacle = 1;
  EXPECT_THAT(Faults(), ElementsAre("wrong_obstacle"));
  track_.events.back().obstacle = 0;
  EXPECT_THAT(Faults(), IsEmpty());
}

TEST_F(OracleTest, CatchesOneThatWaitsOutsideAnEmptyRange) {
  order().range = 5;
  scene_.must_fill = true;
  Walk({9, 10.5f});
  Say(AgentState::kStuck, AgentEventType::kStuck);
  EXPECT_THAT(Faults(), Contains("room_unused"));
}

TEST_F(OracleTest, CatchesAHunterThatOnlyTrailsASlowerTarget) {
  Walk({30, 10.5f}, 1);
  scene_.quarry = Scene::Quarry::kRuns;
  scene_.squads.push_back({{{.position = kStart}},
                           {{.place = Order::Place::kAgent, .position = kGoal, .range = 0.5f}}});
  Stage stage({.grid = {terrain_.columns, terrain_.rows}, .costs = terrain_.costs});
  Record record = {.tracks = {track_, track_}};
  for (Frame& frame : record.tracks[0].frames) frame.position.x += 3;
  EXPECT_TRUE(Judge(Survey(scene_, stage), record).Has(Check::kLosesTarget));
}

TEST_F(OracleTest, CatchesAHashThatDiffers) {
  Walk(kGoal);
  Arrive();
  record_.hashes = record_.second_hashes = {{8, 1}, {16, 2}};
  EXPECT_THAT(Faults(), IsEmpty());
  record_.second_hashes[1].hash = 3;
  EXPECT_THAT(Faults(), ElementsAre("hashes"));
}

TEST_F(OracleTest, CatchesAPositionThatIsNotFinite) {
  Walk(kGoal);
  frames()[5].position.x = test::kNan;
  EXPECT_THAT(Faults(), Contains("error"));
}

}  // namespace
}  // namespace flownav::trials
