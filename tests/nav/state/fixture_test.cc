// version1.save must load in every later release, with the contents in version1.txt. Nothing here
// runs a tick, so these tests hold when the way that agents move changes.
//
// With FLOWNAV_WRITE_FIXTURE=1 this program first writes both files for the present format version.
// Never replace those of a version that has been released.
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "nav/state/decoder.h"
#include "nav/state/envelope.h"
#include "tests/nav/state/worlds.h"
#include "tests/support/paths.h"

namespace flownav::test {
namespace {

class FixtureTest : public testing::Test {
 protected:
  static std::string PathOf(uint32_t version, std::string_view ending) {
    return absl::StrFormat("%s/tests/nav/state/version%d.%s", SourceFolder(), version, ending);
  }

  static std::string Read(uint32_t version, std::string_view ending) {
    std::ifstream file(PathOf(version, ending), std::ios::binary);
    EXPECT_TRUE(file.is_open()) << PathOf(version, ending);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  static void SetUpTestSuite() {
    if (std::getenv("FLOWNAV_WRITE_FIXTURE") == nullptr) return;
    NavigationManager world = WorldWithEverything();
    std::ofstream(PathOf(internal::kSaveVersion, "save"), std::ios::binary) << world.Save();
    std::ofstream(PathOf(internal::kSaveVersion, "txt"), std::ios::binary) << Describe(world);
  }
};

TEST_F(FixtureTest, EveryVersionLoadsWithItsContents) {
  for (uint32_t version = 1; version <= internal::kSaveVersion; ++version) {
    absl::StatusOr<NavigationManager> world = NavigationManager::Load(Read(version, "save"));
    ASSERT_OK(world);
    EXPECT_EQ(Describe(*world), Read(version, "txt"));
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

// The public API does not show orders, so they are read from a new save of the loaded world.
TEST_F(FixtureTest, VersionOneKeepsItsOrders) {
  absl::StatusOr<NavigationManager> world = NavigationManager::Load(Read(1, "save"));
  ASSERT_OK(world);
  const std::string save = world->Save();
  const auto crowd =
      internal::Decoder(internal::Unseal(save)->sections[3].bytes).Take<internal::CrowdState>();
  const auto order_of = [&](int slot) { return crowd.orders.at(crowd.agents.at(slot).task.order); };

  EXPECT_TRUE(order_of(0).goal == Goal::At({90, 70}));
  EXPECT_TRUE(order_of(0).keep_shape);
  EXPECT_TRUE(crowd.orders.at(crowd.queues.at(0).at(0).order).goal == Goal::At({20, 30}));
  EXPECT_TRUE(order_of(2).goal == Goal::RimOf({1}));
  EXPECT_EQ(order_of(2).range, 3);
  EXPECT_EQ(order_of(3).target.value, 8u);
  EXPECT_TRUE(order_of(7).goal == Goal::AnyOf({Goal::Within({110, 30}, Rectangle{4, 4}),
                                               Goal::AwayFrom({20, 90}, 60).WithStartCost(5)}));
}

}  // namespace
}  // namespace flownav::test
