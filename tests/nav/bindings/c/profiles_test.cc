#include <climits>
#include <cmath>

#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

float CostAt(flownav_world world, uint32_t profile, int x, int y) {
  float cost = 0;
  EXPECT_C(flownav_profile_read(world, profile, {x, y, 1, 1}, &cost, 1));
  return cost;
}

flownav_edit EditOf(uint32_t type, flownav_paint paint) {
  flownav_edit edit = Defaults(flownav_edit_init);
  edit.type = type;
  edit.paint = paint;
  return edit;
}

TEST(Profiles, ReadWhatWasWrittenTogetherWithObstacles) {
  const CWorld world;
  std::vector<float> costs = {1, 2, INFINITY, 0.5f, 1, 1};
  ASSERT_C(flownav_profile_write(world, 0, {31, 4, 3, 2}, costs.data(), 6));
  world.Add(Building({33.5f, 5.5f}, 1, 1));
  ASSERT_C(flownav_profile_fill(world, 0, {32, 4, 2, 1}, {FLOWNAV_PAINT_UNBLOCK, 0}));
  ASSERT_C(flownav_profile_read(world, 0, {31, 4, 3, 2}, costs.data(), 6));
  EXPECT_THAT(costs, testing::ElementsAre(1, 2, 1, 0.5f, 1, INFINITY));

  ASSERT_C(flownav_profile_reset(world, 0));
  ASSERT_C(flownav_profile_read(world, 0, {31, 4, 3, 2}, costs.data(), 6));
  EXPECT_THAT(costs, testing::ElementsAre(1, 1, 1, 1, 1, INFINITY));
}

TEST(Profiles, ReadsStayOnTheGridAndInTheArray) {
  const CWorld world;
  float costs[4];
  const auto read = [&](flownav_rect rect) {
    return flownav_profile_read(world, 0, rect, costs, 4);
  };
  EXPECT_C(read({62, 30, 2, 2}));
  EXPECT_TRUE(Refused(read({63, 0, 2, 2}), FLOWNAV_OUT_OF_RANGE, "64x32"));
  EXPECT_TRUE(Refused(read({0, -1, 2, 2}), FLOWNAV_OUT_OF_RANGE, "(0, -1)"));
  EXPECT_TRUE(Refused(read({INT_MAX, 0, INT_MAX, 2}), FLOWNAV_OUT_OF_RANGE, "64x32"));
  EXPECT_TRUE(Refused(read({4, 4, -2, -2}), FLOWNAV_INVALID_ARGUMENT, "negative"));
  EXPECT_TRUE(Refused(read({0, 0, 3, 2}), FLOWNAV_INVALID_ARGUMENT, "does not have 4 cells"));
}

TEST(Profiles, EveryKindOfEditDoesWhatItDoesInCpp) {
  const CWorld world;
  world.Add(Building({50, 20}, 3, 3));
  ASSERT_C(flownav_profile_fill(world, 0, {40, 2, 3, 1}, kBlock));
  NavigationManager twin = world.Twin();
  const uint64_t before = world.Hash();

  std::vector<flownav_edit> edits = {
      EditOf(FLOWNAV_EDIT_COPY, {}),         EditOf(FLOWNAV_EDIT_RECT, {FLOWNAV_PAINT_KEEP, 3}),
      EditOf(FLOWNAV_EDIT_LINE, kBlock),     EditOf(FLOWNAV_EDIT_SHAPE, kBlock),
      EditOf(FLOWNAV_EDIT_FLOOD, {0, 0.5f}), EditOf(FLOWNAV_EDIT_TILES, {0, 7})};
  edits[0].footprints = 0;
  edits[1].rect = {1, 2, 3, 4};
  edits[2].from = {10, 0};
  edits[2].to = {14, 31};
  edits[3].shape = RectangleShape(8, 2);
  edits[3].position = {30, 16};
  edits[3].rotation = 0.5f;
  edits[4].from = {0, 20};
  const uint32_t ids[] = {5, 6, 9};
  const flownav_tile_paint table[] = {{5, kBlock}, {6, {0, 2}}};
  edits[5].rect = {60, 1, 3, 1};
  edits[5].ids = ids;
  edits[5].id_count = 3;
  edits[5].table = table;
  edits[5].table_count = 2;
  flownav_undo undo;
  ASSERT_C(flownav_profile_edit(world, 1, edits.data(), edits.size(), &undo));
  ASSERT_OK(twin.GetProfile(1).Apply(std::vector<Edit>{
      CopyProfile{0, false}, FillRect{{1, 2, 3, 4}, {.cost = 3}},
      FillLine{{10, 0}, {14, 31}, kWallPaint},
      FillShape{{30, 16}, Rectangle{8, 2}, kWallPaint, 0.5f}, FloodFill{{0, 20}, {.cost = 0.5f}},
      WriteTiles{{60, 1, 3, 1}, {5, 6, 9}, {{5, kWallPaint}, {6, {.cost = 2}}}, {.cost = 7}}}));
  EXPECT_EQ(world.Hash(), twin.StateHash());
  uint64_t revision = 0;
  ASSERT_C(flownav_profile_revision(world, 1, &revision));
  EXPECT_EQ(revision, 1);

  ASSERT_C(flownav_undo_apply(undo));
  EXPECT_EQ(world.Hash(), before);
  ASSERT_C(flownav_undo_apply(undo));
  EXPECT_EQ(world.Hash(), twin.StateHash());
}

TEST(Profiles, OneBadEditUndoesThemAll) {
  const CWorld world;
  flownav_edit edits[] = {EditOf(FLOWNAV_EDIT_RECT, kBlock), EditOf(FLOWNAV_EDIT_RECT, kBlock)};
  edits[0].rect = {0, 0, 1, 1};
  edits[1].rect = {64, 0, 1, 1};
  flownav_undo undo = {};
  EXPECT_EQ(flownav_profile_edit(world, 0, edits, 2, &undo), FLOWNAV_OUT_OF_RANGE);
  EXPECT_EQ(undo.handle, 0);
  EXPECT_EQ(CostAt(world, 0, 0, 0), 1);
}

TEST(Profiles, ChunksHaveTheirOwnRevisions) {
  const CWorld world;
  ASSERT_C(flownav_profile_fill(world, 3, {40, 1, 1, 1}, kBlock));
  uint64_t revision = 9;
  ASSERT_C(flownav_profile_chunk_revision(world, 3, {1, 31}, &revision));
  EXPECT_EQ(revision, 0);
  ASSERT_C(flownav_profile_chunk_revision(world, 3, {32, 31}, &revision));
  EXPECT_EQ(revision, 1);
}

TEST(Profiles, AViewShowsItsBaseWithoutSomeGroups) {
  const CWorld world;
  flownav_obstacle gate = Building({5.5f, 5.5f}, 1, 1);
  gate.groups.membership = FLOWNAV_GROUP_PLAYER;
  world.Add(gate);
  world.Add(Building({7.5f, 5.5f}, 1, 1));
  ASSERT_C(flownav_profile_set_view(world, 4, {1, 0, FLOWNAV_GROUP_PLAYER}));
  EXPECT_EQ(CostAt(world, 4, 5, 5), 1);
  EXPECT_EQ(CostAt(world, 4, 7, 5), INFINITY);
  flownav_view view;
  ASSERT_C(flownav_profile_get_view(world, 4, &view));
  EXPECT_THAT(view, testing::FieldsAre(1, 0, FLOWNAV_GROUP_PLAYER));

  ASSERT_C(flownav_profile_set_view(world, 4, {}));
  EXPECT_EQ(CostAt(world, 4, 7, 5), 1);
  ASSERT_C(flownav_profile_get_view(world, 4, &view));
  EXPECT_FALSE(view.active);
}

TEST(SeeThroughPaint, SetsKeepsAndClearsTheMark) {
  const CWorld world;
  const auto fill = [&](int x, uint32_t how) {
    return flownav_profile_fill(world, 0, {x, 0, 4 - x, 1}, {how, 0});
  };
  ASSERT_C(fill(1, FLOWNAV_PAINT_BLOCK | FLOWNAV_PAINT_SEE_THROUGH));
  ASSERT_C(fill(2, FLOWNAV_PAINT_BLOCK));
  ASSERT_C(fill(3, FLOWNAV_PAINT_OPAQUE));
  uint8_t opaque[4];
  ASSERT_C(flownav_profile_read_opaque(world, 0, {0, 0, 4, 1}, opaque, 4));
  EXPECT_THAT(opaque, testing::ElementsAre(0, 0, 0, 1));
  EXPECT_TRUE(world.Twin().GetProfile(0).IsBlocked({1, 0}));
  EXPECT_TRUE(Refused(fill(0, FLOWNAV_PAINT_OPAQUE | FLOWNAV_PAINT_SEE_THROUGH),
                      FLOWNAV_INVALID_ARGUMENT, "both"));
}

}  // namespace
}  // namespace flownav::test
