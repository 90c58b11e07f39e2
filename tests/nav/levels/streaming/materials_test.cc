// The materials that exported tiles and obstacles carry.
#include <vector>

#include "flownav/physics_export.h"
#include "tests/nav/levels/streaming/game_tiles.h"

namespace flownav::test {
namespace {

class Materials : public testing::Test {
 protected:
  // One row of tiles.
  ExportedChunk Export(const std::vector<const char*>& classes, ExportForm form = {}) {
    tiles_.LoadAll({0, 0, 1, 1});
    for (int x = 0; x < std::ssize(classes); ++x) tiles_.Set({x, 0}, classes[x]);
    return ExportTiles(world_.grid(), layer_, {.form = form, .materials = materials_})
        .value()
        .at(0);
  }

  NavigationManager world_ = MakeWorld(Terrain(8, 8));
  GameTiles tiles_;
  TileLayer layer_ = tiles_.Layer();
  MaterialResolver materials_ = {.defaults = {.friction = 0.8f, .density = 2, .groups = {32, 7}}};
};

TEST_F(Materials, AClassOverridesOnlyWhatItNamesForTilesAndObstaclesAlike) {
  materials_.classes["ice"] = {.friction = 0, .restitution = 0.25f};
  const PhysicsMaterial ice = {0, 0.25f, 2, false, {32, 7}};
  const ExportedChunk chunk = Export({"wall", "ice"});
  ASSERT_EQ(chunk.boxes.size(), 2);
  EXPECT_EQ(chunk.boxes[0].physics, materials_.defaults);
  EXPECT_EQ(chunk.boxes[1].physics, ice);

  ASSERT_OK(world_.AddObstacle({.position = {2, 2}, .shape = Circle{1}}));
  ASSERT_OK(world_.AddObstacle({.position = {2, 2}, .shape = Circle{1}, .class_name = "ice"}));
  const auto obstacles = ExportObstacles(world_, {.materials = materials_}).value();
  EXPECT_EQ(obstacles.at(0).physics, materials_.defaults);
  EXPECT_EQ(obstacles.at(1).physics, ice);
  EXPECT_EQ(ExportCells(world_.GetProfile(0), {.materials = materials_})->at(0).boxes.at(0).physics,
            materials_.defaults);
}

TEST_F(Materials, AnObstaclesOwnGroupsComeBetweenTheDefaultsAndItsClass) {
  materials_.classes["gate"].groups = CollisionGroups{8, 9};
  ASSERT_OK(world_.AddObstacle({.shape = Circle{1}, .groups = {2, 3}}));
  ASSERT_OK(world_.AddObstacle({.shape = Circle{1}, .groups = {2, 3}, .class_name = "gate"}));
  const auto obstacles = ExportObstacles(world_, {.materials = materials_}).value();
  EXPECT_EQ(obstacles.at(0).physics.groups, (CollisionGroups{2, 3}));
  EXPECT_EQ(obstacles.at(1).physics.groups, (CollisionGroups{8, 9}));
}

TEST_F(Materials, OutlinesMergeOnlyEqualOnes) {
  materials_.classes["rock"].friction = 0.8f;
  EXPECT_EQ(Export({"wall", "rock"}, ExportForm::kOutlines).outlines.size(), 1);
  for (const MaterialOverride& other : std::vector<MaterialOverride>{
           {.friction = 1}, {.restitution = 1}, {.density = 1}, {.groups = CollisionGroups{}}}) {
    materials_.classes["rock"] = other;
    EXPECT_EQ(Export({"wall", "rock"}, ExportForm::kOutlines).outlines.size(), 2);
  }
}

TEST_F(Materials, SensorTilesAreExportedAsSensorsAndNeverAsWalls) {
  layer_.resolver.classes["lava"].sensor_groups = {16, 2};
  layer_.resolver.classes["spikes"] = {.blocked = true, .sensor = true, .sensor_user = 9};
  const ExportedChunk chunk = Export({"lava", "lava", "grass", "spikes"});
  ASSERT_EQ(chunk.sensor_boxes.size(), 3);
  EXPECT_EQ(chunk.sensor_boxes[0],
            (ExportedBox{{0, 0, 2, 1}, {{0, 0}, {2, 1}}, "", {0.8f, 0, 2, true, {16, 2}}, 7}));
  EXPECT_EQ(chunk.sensor_boxes[2].user, 9);
  ASSERT_EQ(chunk.boxes.size(), 1);
  EXPECT_EQ(chunk.boxes[0], (ExportedBox{{3, 0, 1, 1}, {{3, 0}, {4, 1}}, "", materials_.defaults}));
}

TEST_F(Materials, AClassCanBeMadeASensorOrNone) {
  materials_.classes = {
      {"wall", {.sensor = true}}, {"mud", {.sensor = true}}, {"lava", {.sensor = false}}};
  const ExportedChunk chunk = Export({"wall", "lava", "mud"});
  EXPECT_TRUE(chunk.boxes.empty());
  ASSERT_EQ(chunk.sensor_boxes.size(), 2);
  EXPECT_EQ(chunk.sensor_boxes[1].cells, (CellRect{2, 0, 1, 1}));

  ASSERT_OK(world_.AddObstacle({.shape = Circle{1}, .terrain_cost = 2, .class_name = "road"}));
  ASSERT_OK(world_.AddObstacle({.shape = Circle{1}, .terrain_cost = 2, .class_name = "mud"}));
  const auto obstacles = ExportObstacles(world_, {.materials = materials_}).value();
  ASSERT_EQ(obstacles.size(), 1);
  EXPECT_TRUE(obstacles[0].physics.sensor);
}

TEST_F(Materials, ABadNumberIsRefusedWithItsClass) {
  materials_.classes["ice"].friction = -1;
  EXPECT_TRUE(IsInvalid(ExportTiles(world_.grid(), layer_, {.materials = materials_}),
                        "\"ice\": friction"));
  materials_.defaults.density = kNan;
  EXPECT_TRUE(IsInvalid(ExportObstacles(world_, {.materials = materials_}), "density"));
  EXPECT_TRUE(IsInvalid(ExportCells(world_.GetProfile(0), {.materials = materials_}), "density"));
}

}  // namespace
}  // namespace flownav::test
