// Maps from memory, what they hold, and scenes.
#include "flownav/formats/load_map.h"
#include "flownav/formats/scene.h"
#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

constexpr std::string_view kIsland = R"(<map orientation="isometric" width="3" height="2"
    tilewidth="32" tileheight="16">
  <tileset firstgid="1" source="../sets/côte.tsx"/>
  <group name="Île"><layer name="Ground" class="base" width="3" height="2">
    <data encoding="csv">1,2,0,2,2,3</data></layer></group>
</map>)";
constexpr std::string_view kCoast = R"(<tileset name="Coast" tilewidth="32" tileheight="16"
    tilecount="3" columns="3">
  <tile id="0" type="rock"/><tile id="1" type="mud"/><tile id="2" type="water"/>
</tileset>)";

flownav_result LoadFrom(const char* name, const std::vector<flownav_file>& files,
                        flownav_world* world, const std::vector<flownav_map_rule>& rules = {}) {
  flownav_map_options options = Defaults(flownav_map_options_init);
  options.files = files.data();
  options.file_count = files.size();
  options.rules = rules.data();
  options.rule_count = rules.size();
  options.tile_classes = 1;
  return flownav_world_load_map(name, &options, nullptr, world);
}

class MapInMemory : public testing::Test {
 protected:
  static flownav_world Load() {
    flownav_world made = {};
    EXPECT_C(LoadFrom("maps/island.tmx",
                      {FileOf("./maps/island.tmx", kIsland), FileOf("sets\\côte.tsx", kCoast)},
                      &made, {{"rock", 0, 1, 0}, {"mud", 0, 0, 3}, {"water", 0, 1, 0}}));
    return made;
  }

  const CWorld world{Load()};
  formats::LoadedMap expected =
      formats::LoadMapFromMemory(
          "island.tmx", {{"island.tmx", std::string(kIsland)}, {"côte.tsx", std::string(kCoast)}},
          {.rules = {.blocked = {"rock", "water"}, .costs = {{"mud", 3}}}, .tile_classes = true})
          .value();
};

TEST_F(MapInMemory, FindsTheFilesThatItNames) {
  EXPECT_EQ(world.Hash(), expected.world.StateHash());
  EXPECT_TRUE(expected.world.GetProfile(0).IsBlocked({0, 0}));
  EXPECT_EQ(expected.world.GetProfile(0).GetCost({1, 1}), 3);
}

TEST_F(MapInMemory, HasTheInfoOfCpp) {
  flownav_map_info info = Defaults(flownav_map_info_init);
  ASSERT_C(flownav_world_map_info(world, &info));
  EXPECT_EQ(info.format, FLOWNAV_FORMAT_TILED);
  EXPECT_EQ(info.orientation, FLOWNAV_ORIENTATION_ISOMETRIC);
  EXPECT_EQ(AsRect(info.tiles), (CellRect{0, 0, 3, 2}));
  EXPECT_EQ(AsVec2(info.tile_size), (Vec2{32, 16}));
  ASSERT_EQ(info.layer_count, 2);
  EXPECT_EQ(info.layers[0].kind, FLOWNAV_LAYER_GROUP);
  const flownav_map_layer& layer = info.layers[1];
  EXPECT_THAT((std::vector<std::string>{layer.name, layer.group, layer.class_name}),
              testing::ElementsAre("Ground", "Île", "base"));
  EXPECT_EQ(layer.tiles, 5);

  const auto expect_same = [](const auto* items, uint32_t count, const auto& wanted, auto fields) {
    EXPECT_GT(count, 0);
    EXPECT_EQ(Converted(items, count, fields), Converted(wanted.data(), wanted.size(), fields));
  };
  const auto counts = [](const auto& item) {
    return std::tuple(std::string(item.name), item.tiles, item.objects);
  };
  expect_same(info.classes, info.class_count, expected.info.classes, counts);
  expect_same(info.matches, info.match_count, expected.info.matches, counts);
  expect_same(info.see_through, info.see_through_count, expected.info.see_through, counts);
  expect_same(info.outcomes, info.outcome_count, expected.info.outcomes, [](const auto& item) {
    return std::tuple(std::string(item.name), static_cast<int>(item.kind), item.count, item.blocked,
                      item.costly, item.see_through);
  });
  for (const flownav_map_match& match : absl::MakeSpan(info.matches, info.match_count)) {
    EXPECT_EQ(match.has_cost ? match.cost : -1, std::string_view(match.name) == "mud" ? 3 : -1);
  }

  ASSERT_TRUE(info.has_projection);
  flownav_vec2 point = {20, 5};
  ASSERT_C(flownav_projection_to_screen(info.projection, &point, 1, &point));
  EXPECT_EQ(AsVec2(point), expected.info.isometric->ToScreen({20, 5}));
  ASSERT_C(flownav_projection_to_logical(info.projection, &point, 1, &point));
  EXPECT_EQ(AsVec2(point), (Vec2{20, 5}));
  EXPECT_TRUE(Refused(flownav_projection_to_screen({}, &point, 1, &point), FLOWNAV_INVALID_ARGUMENT,
                      "tile_width"));
}

TEST_F(MapInMemory, GivesTheClassOfEachCell) {
  flownav_tile_classes classes;
  ASSERT_C(flownav_world_tile_classes(world, &classes));
  EXPECT_EQ(classes.name_count, 4);
  EXPECT_THAT(Converted(classes.cells, classes.cell_count,
                        [&](uint32_t index) { return std::string(classes.names[index]); }),
              testing::ElementsAre("rock", "mud", "", "mud", "mud", "water"));
}

TEST(MapInfo, ListsTheLevelsAndValuesOfLdtk) {
  constexpr std::string_view kProject = R"({"defs": {"layers": [{"uid": 1, "identifier": "Floor",
      "type": "IntGrid",
      "intGridValues": [{"value": 7, "identifier": "wall"}]}]},
    "levels": [{"identifier": "Cellar", "worldX": 16, "worldY": 0, "worldDepth": -1, "pxWid": 16,
      "pxHei": 8, "layerInstances": [{"__identifier": "Floor", "__type": "IntGrid", "layerDefUid": 1,
        "__cWid": 2, "__cHei": 1, "__gridSize": 8, "intGridCsv": [7, 0]}]}]})";
  flownav_world made;
  ASSERT_C(LoadFrom("keep.ldtk", {FileOf("keep.ldtk", kProject)}, &made));
  const CWorld world(made);
  flownav_map_info info = Defaults(flownav_map_info_init);
  ASSERT_C(flownav_world_map_info(world, &info));
  ASSERT_EQ(info.level_count, 1);
  EXPECT_STREQ(info.levels->name, "Cellar");
  EXPECT_EQ(AsBox(info.levels->bounds), (Box{{16, 0}, {32, 8}}));
  EXPECT_EQ(info.levels->depth, -1);
  EXPECT_TRUE(info.levels->loaded);
  ASSERT_EQ(info.value_count, 1);
  EXPECT_STREQ(info.values->layer, "Floor");
  EXPECT_STREQ(info.values->name, "wall");
  EXPECT_EQ(info.values->value, 7);
  EXPECT_EQ(info.values->tiles, 1);
}

TEST(Features, TheUsualBuildHasThemAll) {
  EXPECT_EQ(flownav_features(), FLOWNAV_FEATURE_FORMATS | FLOWNAV_FEATURE_WORLD3D);
}

TEST(MapFiles, WhatIsMissingOrUnclearIsNamed) {
  flownav_world world;
  const flownav_file map = FileOf("a.tmx", kIsland);
  EXPECT_TRUE(Refused(LoadFrom("a.tmx", {map}, &world), FLOWNAV_NOT_FOUND, "côte.tsx"));
  EXPECT_TRUE(Refused(LoadFrom("b.tmx", {map}, &world), FLOWNAV_NOT_FOUND, "b.tmx"));
  EXPECT_TRUE(Refused(LoadFrom("a.tmx", {map, map}, &world), FLOWNAV_INVALID_ARGUMENT, "twice"));
  EXPECT_TRUE(Refused(LoadFrom("a.tmx", {map, FileOf("./a.tmx", "")}, &world),
                      FLOWNAV_INVALID_ARGUMENT, "two of the files"));
  EXPECT_TRUE(Refused(LoadFrom("a.tmx", {{"a.tmx", nullptr, 0}}, &world), FLOWNAV_INVALID_ARGUMENT,
                      "is empty"));
  EXPECT_TRUE(Refused(LoadFrom("a.tmx", {{"a.tmx", map.bytes, uint64_t{1} << 40}}, &world),
                      FLOWNAV_LIMIT_EXCEEDED, "files[0]"));

  flownav_map_info info = Defaults(flownav_map_info_init);
  flownav_tile_classes classes;
  EXPECT_EQ(flownav_world_map_info(CWorld(), &info), FLOWNAV_FAILED_PRECONDITION);
  EXPECT_EQ(flownav_world_tile_classes(CWorld(), &classes), FLOWNAV_FAILED_PRECONDITION);
}

TEST(EntityScenes, AreAddedAndWrittenAsInCpp) {
  constexpr const char* kText = R"({"Mur é": {"components": {
      "MeshPrimitive": {"position": [9, 0, 4]}, "Obstacle": {"halfWidth": 2, "halfDepth": 1}}}})";
  const CWorld world;
  flownav_obstacle mud = Building({30, 9}, 2, 2);
  mud.terrain_cost = 2;
  world.Add(mud);
  flownav_scene_report report;
  ASSERT_C(flownav_world_add_scene(world, kText, "town", &report));
  ASSERT_EQ(report.obstacle_count, 1);
  std::vector<Obstacle> expected = formats::ParseScene(kText, "")->obstacles;
  expected[0].scene = "town";
  EXPECT_EQ(*world.Twin().GetObstacle({report.obstacles[0]}), expected[0]);

  ASSERT_C(flownav_world_format_scene(world, "town", &report));
  EXPECT_EQ(report.text, formats::FormatScene(expected)->text);
  EXPECT_STREQ(report.warnings, "");
  ASSERT_C(flownav_world_format_scene(world, nullptr, &report));
  EXPECT_STRNE(report.warnings, "");
  EXPECT_TRUE(Refused(flownav_world_add_scene(world, "[", nullptr, &report),
                      FLOWNAV_INVALID_ARGUMENT, "the scene"));
}

}  // namespace
}  // namespace flownav::test
