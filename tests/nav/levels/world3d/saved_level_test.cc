// version1.save was written by release 0.1.0, from the level below.
#include <fstream>
#include <iterator>
#include <string>

#include "nav/world_link.h"
#include "tests/nav/levels/world3d/stage.h"
#include "tests/support/paths.h"

namespace flownav::test {
namespace {

constexpr Walker kSavedWalker = {0.25f, 3, 0.5f, 2};

Collider ColliderOfEveryKind() {
  const CompoundCollider parts = {
      {{BoxCollider{{1, 2, 3}}, {4, 0, 0}, {0, 1, 0, 3}},
       {SphereCollider{1.5f}},
       {CapsuleCollider{0.5f, 2}},
       {HullCollider{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}}},
       {MeshCollider{{{0, 0, 0}, {1, 0, 0}, {0, 1, 1}}, {0, 1, 2}, true}},
       {CompoundCollider{{{HeightfieldCollider{2, 3, {0, 1, 2, 3, 4, 5}, {1, 0.5f, 2}}}}}}}};
  return {.position = {8, 1, 9},
          .shape = parts,
          .offset = {0.5f, 0, -1},
          .rotation = {0, 1, 0, 2},
          .blocks_sight = false,
          .groups = {6, 9},
          .scene = "keep",
          .user = 0x0102030405060708,
          .tag = "stone"};
}

NavigationManager LevelToSave() {
  NavigationManager nav = NavigationManager::Create({24, 24}).value();
  World3d level(nav);
  level.SetWalker(0, std::nullopt).IgnoreError();
  level.SetWalker(3, kSavedWalker).IgnoreError();
  level.AddCollider(ColliderOfEveryKind()).IgnoreError();
  return nav;
}

NavigationManager LoadSavedLevel() {
  std::ifstream file(std::string(SourceFolder()) + "/tests/nav/levels/world3d/version1.save",
                     std::ios::binary);
  return NavigationManager::Load(std::string(std::istreambuf_iterator<char>(file), {})).value();
}

TEST(SavedLevelTest, TheCollidersAndWalkersOfTheFirstReleaseLoad) {
  NavigationManager nav = LoadSavedLevel();
  World3d level(nav);
  EXPECT_EQ(level.GetCollider({1}).value(), ColliderOfEveryKind());
  EXPECT_EQ(level.GetWalker(0).value(), std::nullopt);
  EXPECT_EQ(level.GetWalker(3).value(), kSavedWalker);
}

// The state hash covers these bytes.
TEST(SavedLevelTest, TheyAreStillWrittenAsTheSameBytes) {
  NavigationManager saved = LoadSavedLevel();
  NavigationManager fresh = LevelToSave();
  for (const char* key : {"flownav.world3d/settings", "flownav.world3d/collider/1"}) {
    const auto expected = internal::AttachmentsOf(saved).Find(key);
    const auto written = internal::AttachmentsOf(fresh).Find(key);
    ASSERT_TRUE(expected && written) << key;
    EXPECT_EQ(*written, *expected) << key;
  }
}

}  // namespace
}  // namespace flownav::test
