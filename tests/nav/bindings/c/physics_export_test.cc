// Exports give what C++ gives for the same world.
#include "flownav/physics_export.h"

#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

TEST(Exports, OutlinesKeepTheirHolesAndChosenChunks) {
  const CWorld world;
  ASSERT_C(flownav_profile_fill(world, 3, {17, 1, 5, 5}, kBlock));
  ASSERT_C(flownav_profile_fill(world, 3, {19, 3, 1, 1}, {FLOWNAV_PAINT_UNBLOCK, 0}));
  flownav_tile_layout layout = Defaults(flownav_tile_layout_init);
  layout.chunk_columns = 16;
  const flownav_cell chunks[] = {{1, 0}, {0, 0}};
  flownav_export_options options = Defaults(flownav_export_options_init);
  options.form = FLOWNAV_FORM_OUTLINES;
  options.restitution = 0.25f;
  options.chunks = chunks;
  options.chunk_count = 2;
  flownav_exported exported;
  EXPECT_TRUE(Refused(flownav_export_cells(world, 3, &layout, &options, &exported),
                      FLOWNAV_INVALID_ARGUMENT, "has_chunks"));
  options.has_chunks = 1;
  ASSERT_C(flownav_export_cells(world, 3, &layout, &options, &exported));

  const auto expected = ExportCells(world.Twin().GetProfile(3), {.form = ExportForm::kOutlines},
                                    {.chunk_columns = 16})
                            .value();
  ASSERT_EQ(exported.chunk_count, 2);
  EXPECT_EQ(exported.chunks[0].outline_count, 0);
  ASSERT_EQ(exported.chunks[1].outline_count, 2);
  for (const int i : {0, 1}) {
    const flownav_exported_outline& outline = exported.chunks[1].outlines[i];
    EXPECT_EQ(Converted(outline.points, outline.point_count, AsVec2),
              expected[0].outlines[i].points);
    EXPECT_EQ(outline.hole, i);
    EXPECT_EQ(outline.physics.friction, 0.5f);
    EXPECT_EQ(outline.physics.restitution, 0.25f);
  }
}

TEST(Exports, ObstaclesAreCutIntoConvexPartsWithTheirMaterials) {
  const CWorld world;
  const flownav_vec2 corner[] = {{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 6}, {0, 6}};
  flownav_obstacle wall = Building({10, 10}, 0, 0);
  wall.shape.type = FLOWNAV_SHAPE_POLYGON;
  wall.shape.points = corner;
  wall.shape.point_count = 6;
  wall.class_name = "ice";
  wall.user = 77;
  const flownav_obstacle_id id = world.Add(wall);
  flownav_obstacle mud = Building({30, 9}, 2, 2);
  mud.terrain_cost = 2;
  const flownav_obstacle_id mud_id = world.Add(mud);
  const flownav_material ice = {"ice", 1, 0, 1, 0.75f, 1, 4, 1, 1, 1, {2, 8}};
  flownav_export_options options = Defaults(flownav_export_options_init);
  options.max_vertices = 3;
  options.materials = &ice;
  options.material_count = 1;

  const std::vector<ShapePart> expected =
      ExportObstacles(world.Twin(), {.max_vertices = 3}).value()[0].parts;
  const auto as_part = [](const flownav_shape_part& part) {
    return ShapePart{Polygon{Converted(part.shape.points, part.shape.point_count, AsVec2)},
                     AsVec2(part.offset), part.rotation};
  };
  flownav_exported exported;
  ASSERT_C(flownav_export_obstacles(world, &options, &exported));
  ASSERT_EQ(exported.obstacle_count, 1);
  const flownav_exported_obstacle& found = exported.obstacles[0];
  EXPECT_EQ(std::tuple(found.id, found.user), std::tuple(id, 77));
  EXPECT_EQ(Converted(found.parts, found.part_count, as_part), expected);
  const auto& [friction, restitution, density, sensor, groups] = found.physics;
  EXPECT_EQ(std::tuple(friction, restitution, density, sensor, groups.membership, groups.filter),
            std::tuple(0, 0.75f, 4, 1, 2, 8));

  ASSERT_C(flownav_export_shape(world, &wall.shape, wall.position, 0, &options, &exported));
  EXPECT_EQ(Converted(exported.parts, exported.part_count, as_part), expected);
  ASSERT_C(flownav_export_obstacles_by_id(world, &mud_id, 1, nullptr, &exported));
  ASSERT_EQ(exported.obstacle_count, 1);
  EXPECT_EQ(exported.obstacles->parts->shape.width, 2);

  ASSERT_C(flownav_obstacle_remove(world, mud_id));
  EXPECT_EQ(flownav_export_obstacles_by_id(world, &mud_id, 1, nullptr, &exported),
            FLOWNAV_NOT_FOUND);
  EXPECT_EQ(exported.obstacles->id, mud_id);  // A call that fails leaves the last result standing.
}

}  // namespace
}  // namespace flownav::test
