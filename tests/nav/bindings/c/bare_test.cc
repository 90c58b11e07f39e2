// A build without the map readers and the 3D layer.
#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

TEST(BareBuild, NamesThePartThatACallLacks) {
  EXPECT_EQ(flownav_features(), 0);
  const CWorld world;
  flownav_world loaded;
  flownav_scene_report scene;
  EXPECT_TRUE(Refused(flownav_world_load_map("keep.tmx", nullptr, nullptr, &loaded),
                      FLOWNAV_UNSUPPORTED, "no map readers"));
  EXPECT_TRUE(Refused(flownav_world_add_scene(world, "{}", nullptr, &scene), FLOWNAV_UNSUPPORTED,
                      "no map readers"));
  const flownav_collider collider = Defaults(flownav_collider_init);
  flownav_collider_id id = 0;
  EXPECT_TRUE(
      Refused(flownav_collider_add(world, &collider, &id), FLOWNAV_UNSUPPORTED, "no 3D layer"));
}

TEST(BareBuild, StillRemovesScenes) {
  const CWorld world;
  flownav_obstacle house = Building({5, 5}, 2, 2);
  house.scene = "town";
  world.Add(house);
  uint32_t removed = 0;
  ASSERT_C(flownav_world_remove_scene(world, "town", &removed));
  EXPECT_EQ(removed, 1);
}

}  // namespace
}  // namespace flownav::test
