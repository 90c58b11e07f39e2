#include "flownav/formats/load_map.h"

#include <filesystem>

#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/support/expect.h"

namespace flownav::test {
namespace {

using formats::LoadedMap;
using formats::LoadMap;

constexpr char kWallMap[] = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";

TEST(LoadMapTest, TilesBecomeManualEditsOfAWorldInCells) {
  const ScratchFolder folder;
  absl::StatusOr<LoadedMap> map =
      LoadMap(folder.Write("Höhle.MAP", kWallMap), {.field_cache_bytes = 12345});
  ASSERT_OK(map);
  EXPECT_EQ(map->world.grid(), (GridGeometry{.columns = 3, .rows = 2}));
  EXPECT_EQ(map->world.fields().stats().budget, 12345u);
  EXPECT_THAT(map->warnings, testing::IsEmpty());

  GridProfile& ground = map->world.GetProfile(0);
  EXPECT_TRUE(ground.IsBlocked({1, 0}));
  EXPECT_FALSE(ground.IsBlocked({1, 1}));
  ground.ResetMaps();
  EXPECT_FALSE(ground.IsBlocked({1, 0}));
}

TEST(LoadMapTest, WarnsOfAMapWithNoOpenCell) {
  const ScratchFolder folder;
  const auto map = LoadMap(folder.Write("a.map", "height 1\nwidth 2\nmap\n@T"));
  ASSERT_OK(map);
  EXPECT_THAT(map->warnings, testing::ElementsAre(testing::HasSubstr("every cell is blocked")));
}

TEST(LoadMapTest, ErrorsNameTheFile) {
  const ScratchFolder folder;
  EXPECT_TRUE(Fails(LoadMap(folder.PathOf("gone.map")), absl::StatusCode::kNotFound,
                    "gone.map: cannot open it: No such file"));
  EXPECT_TRUE(IsInvalid(LoadMap(folder.path()), "a folder"));
  EXPECT_TRUE(IsInvalid(LoadMap(folder.Write("bad.map", "height x")), "bad.map:1:"));
  EXPECT_TRUE(IsInvalid(LoadMap(folder.Write("a.map", kWallMap), {.cell_size = 2}), "cell_size"));
}

TEST(LoadMapTest, AFilePastTheLimitIsRefused) {
  const ScratchFolder folder;
  const std::string path = folder.Write("huge.map", kWallMap);
  std::filesystem::resize_file(path, kMaxFileBytes + 1);  // A hole, which takes no room.
  EXPECT_TRUE(Fails(LoadMap(path), absl::StatusCode::kResourceExhausted, "1 GiB"));
}

}  // namespace
}  // namespace flownav::test
