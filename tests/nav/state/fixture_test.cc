// Each versionN.save must load in every later release, with the contents in versionN.txt. Nothing
// here runs a tick, so these tests hold when the way that agents move changes.
//
// With FLOWNAV_WRITE_FIXTURE=1 this program first writes both files for the present format version,
// unless that has been released.
#include <cstdlib>
#include <fstream>

#include "nav/state/envelope.h"
#include "tests/nav/state/agent_records.h"
#include "tests/nav/state/worlds.h"

namespace flownav::test {
namespace {

// The newest format that a release has written. Raise it with each release that has a new one.
constexpr uint32_t kLastReleasedVersion = 2;

class FixtureTest : public testing::Test {
 protected:
  static std::string NameOf(uint32_t version, std::string_view ending) {
    return absl::StrFormat("version%d.%s", version, ending);
  }

  static std::string Read(uint32_t version, std::string_view ending) {
    return ReadFixture(NameOf(version, ending));
  }

  static void SetUpTestSuite() {
    if (std::getenv("FLOWNAV_WRITE_FIXTURE") == nullptr) return;
    ASSERT_GT(internal::kSaveVersion, kLastReleasedVersion) << "a released fixture must not change";
    NavigationManager world = WorldWithEverything();
    const auto write = [](std::string_view ending, const std::string& bytes) {
      std::ofstream(FixturePath(NameOf(internal::kSaveVersion, ending)), std::ios::binary) << bytes;
    };
    write("save", world.Save());
    write("txt", Describe(world));
  }
};

TEST_F(FixtureTest, EveryVersionLoadsWithItsContents) {
  for (uint32_t version = 1; version <= internal::kSaveVersion; ++version) {
    const std::string save = Read(version, "save");
    absl::StatusOr<NavigationManager> world = NavigationManager::Load(save);
    ASSERT_OK(world);
    EXPECT_EQ(internal::Unseal(save)->version, version);
    EXPECT_EQ(Describe(*world, version), Read(version, "txt"));
  }
}

TEST_F(FixtureTest, ThePresentVersionIsWrittenByteForByte) {
  const std::string save = Read(internal::kSaveVersion, "save");
  absl::StatusOr<NavigationManager> world = NavigationManager::Load(save);
  ASSERT_OK(world);
  EXPECT_TRUE(world->Save() == save) << "the format has changed, so kSaveVersion must rise";
}

TEST_F(FixtureTest, VersionOneKeepsItsFreeSlots) {
  absl::StatusOr<NavigationManager> world = NavigationManager::Load(Read(1, "save"));
  ASSERT_OK(world);
  constexpr uint64_t kSecondUse = uint64_t{1} << 21;
  EXPECT_EQ(world->AddObstacle({})->value, kSecondUse + 4);
  EXPECT_EQ(world->AddObstacle({})->value, kSecondUse + 2);
  EXPECT_EQ(world->AddObstacle({})->value, 5u);
  EXPECT_EQ(world->agents().Add({.position = {0, 30}})->value, kSecondUse + 6);
  EXPECT_EQ(world->sensors().Add({})->value, kSecondUse + 1);
}

TEST_F(FixtureTest, VersionOneKeepsItsLayersApartAndItsEventsToCome) {
  absl::StatusOr<NavigationManager> world = NavigationManager::Load(Read(1, "save"));
  ASSERT_OK(world);
  world->GetProfile(0).ResetMaps();
  EXPECT_FALSE(world->GetProfile(9).IsBlocked({30, 33}));
  EXPECT_TRUE(world->GetProfile(9).IsBlocked({40, 36}));
  ASSERT_OK(world->Step(0));
  ASSERT_EQ(world->sensors().events().size(), 1u);
  EXPECT_TRUE(world->sensors().events()[0] == (SensorEvent{false, {1}, {7}, 5, 0}));
}

TEST_F(FixtureTest, VersionOneKeepsItsOrders) {
  absl::StatusOr<NavigationManager> world = NavigationManager::Load(Read(1, "save"));
  ASSERT_OK(world);
  const auto order_of = [&](uint64_t id) {
    return OrderText(world->agents().Get({id})->order.value());
  };
  EXPECT_EQ(order_of(1), OrderText({.goal = Goal::At({90, 70}), .how = {.keep_shape = true}}));
  EXPECT_EQ(order_of(3), OrderText({.goal = Goal::RimOf({1}), .how = {.range = 3}}));
  EXPECT_EQ(order_of(4), OrderText({.target = {8}}));
  EXPECT_EQ(order_of(8), OrderText({Goal::AnyOf({Goal::Within({110, 30}, Rectangle{4, 4}),
                                                 Goal::AwayFrom({20, 90}, 60).WithStartCost(5)})}));
  // The public API does not show what is in a queue.
  const internal::OrderState orders = RecordsOf(world->Save()).orders;
  EXPECT_TRUE(orders.squads.at(orders.duties.at(0).queue.at(0).squad)->order.goal ==
              Goal::At({20, 30}));
}

}  // namespace
}  // namespace flownav::test
