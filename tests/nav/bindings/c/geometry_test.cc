// The helpers that need no world.
#include <cmath>

#include "flownav/collision.h"
#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

TEST(PlainGeometry, GivesTheBitsOfCpp) {
  flownav_vec2 point;
  ASSERT_C(flownav_geometry_rotate({3, 1}, 0.7f, &point));
  EXPECT_EQ(AsVec2(point), Rotated({3, 1}, 0.7f));
  flownav_box box = {{0, 0}, {4, 2}};
  ASSERT_C(flownav_geometry_push_circle_out_of_box({4.5f, 1}, 1, box, &point));
  EXPECT_EQ(AsVec2(point), (Vec2{5, 1}));
  for (const float y : {1, 9}) {
    flownav_bool hits = 0;
    ASSERT_C(flownav_geometry_segment_hits_box({-1, y}, {9, y}, box, &hits));
    EXPECT_EQ(hits, y == 1);
  }

  const flownav_shape shape = RectangleShape(6, 2);
  const flownav_grid grid = {20, 10, 2, {-4, 1}};
  ASSERT_C(flownav_geometry_bounds(&shape, {9, 8}, 0.4f, &box));
  EXPECT_EQ(AsBox(box), *BoundsOf(Rectangle{6, 2}, {9, 8}, 0.4f));
  const auto runs =
      List<flownav_rect>(flownav_geometry_cells_covered, grid, &shape, flownav_vec2{9, 8}, 0.4f);
  EXPECT_EQ(Converted(runs.data(), runs.size(), AsRect),
            *CellsCoveredBy({20, 10, 2, {-4, 1}}, Rectangle{6, 2}, {9, 8}, 0.4f));
  flownav_cell cell;
  ASSERT_C(flownav_geometry_cell_at(grid, {0.5f, 4}, &cell));
  EXPECT_EQ(AsCell(cell), (Cell{2, 1}));
  ASSERT_C(flownav_geometry_center_of(grid, cell, &point));
  EXPECT_EQ(AsVec2(point), (Vec2{1, 4}));

  EXPECT_EQ(flownav_geometry_cell_at(grid, {-5, 4}, &cell), FLOWNAV_OUT_OF_RANGE);
  EXPECT_TRUE(
      Refused(flownav_geometry_cell_at({}, {}, &cell), FLOWNAV_INVALID_ARGUMENT, "cell_size"));
  EXPECT_TRUE(Refused(flownav_geometry_rotate({}, NAN, &point), FLOWNAV_INVALID_ARGUMENT, "angle"));
}

}  // namespace
}  // namespace flownav::test
