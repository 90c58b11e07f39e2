#include "tests/nav/levels/formats/map_fixture.h"

namespace flownav::test {
namespace {

using MapRulesTest = MapFixture;

std::string Harbour() {
  return Tmx(
      5, 1,
      "<tileset firstgid='1'><tile id='0' type='grass'/><tile id='1' type='water'/>"
      "<tile id='2' type='lava'/></tileset>" +
          CsvLayer("Ground", "1,1,2,2,1") + "<group name='Town'>" +
          CsvLayer("Roads", "9,0,0,0,9", "class='paved'") +
          "<objectgroup name='Things'><object name='Reef' type='reef' x='48' width='16' "
          "height='16'/><object name='Spawn' width='16' height='16'/></objectgroup></group>");
}

TEST_F(MapRulesTest, ARuleNamesALayerAGroupOrAClass) {
  EXPECT_EQ(Drawn(Load(Harbour(), Blocking({"water"}))), "..##.");
  EXPECT_EQ(Drawn(Load(Harbour(), Blocking({"reef"}))), "...#.");
  EXPECT_EQ(Drawn(Load(Harbour(), Blocking({"Things"}))), "#..#.");
  EXPECT_EQ(Drawn(Load(Harbour(), Blocking({"Town"}))), "#..##");
  for (const char* name : {"Roads", "Town/Roads", "paved"}) {
    EXPECT_EQ(Drawn(Load(Harbour(), Blocking({name}))), "#...#") << name;
  }
}

TEST_F(MapRulesTest, ARuleNamesATerrainOnAnyCornerOrEdgeOfATile) {
  for (
      const char* tileset : {
          R"(<tileset><wangsets><wangset><wangcolor name="Path"/></wangset>
         <wangset><wangcolor name="Sand"/><wangcolor name="Walls"/>
          <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,2,0,1,0,9"/>
          <wangtile tileid="2" wangid="2,0,0,0,0,0,0,0"/></wangset></wangsets></tileset>)",
          R"({"type": "tileset", "wangsets": [{"colors": [{"name": "Path"}]},
          {"colors": [{"name": "Sand"}, {"name": "Walls"}], "wangtiles": [
           {"tileid": 0, "wangid": [0,1,0,1,0,1,0,1]}, {"tileid": 1, "wangid": [0,1,0,2,0,1,0,9]},
           {"tileid": 2, "wangid": [2,0,0,0,0,0,0,0]}]}]})",
          R"(<tileset><terraintypes><terrain name="Sand"/><terrain name="Walls"/><terrain name="Path"/>
         </terraintypes><tile id="0" terrain="0,0,0,0"/><tile id="1" terrain="0,1,0,9"/>
         <tile id="2" terrain=",,1,"/></tileset>)",
          R"({"type": "tileset", "terrains": [{"name": "Sand"}, {"name": "Walls"}, {"name": "Path"}],
          "tiles": {"0": {"terrain": [0,0,0,0]}, "1": {"terrain": [0,1,0,9]},
                    "2": {"terrain": [-1,-1,1,-1]}}})"}) {
    SCOPED_TRACE(tileset);
    folder_.Write("set", tileset);
    const std::string map =
        Tmx(4, 1, "<tileset firstgid='3' source='set'/>" + CsvLayer("Ground", "3,2147483652,5,6"));
    EXPECT_EQ(Drawn(Load(map, {.rules = {{"Walls", "Path"}, {{"Sand", 2}}}})), "2##.");
    EXPECT_EQ(Drawn(Load(map, Blocking({"Sand"}))), "##..");
    EXPECT_THAT(Load(map).value().warnings, ElementsAre(HasSubstr(R"("Path", "Sand", "Walls")")));
  }
}

TEST_F(MapRulesTest, ARuleNamesATileByItsTilesetAndId) {
  const std::string map =
      Tmx(5, 1,
          "<tileset firstgid='1' name='Sea' tilecount='4'/>"
          "<tileset firstgid='5' name='Land' tilecount='2'><tile id='7'/></tileset>" +
              CsvLayer("Ground", "2,6,2147483654,12,1") +
              "<objectgroup><object gid='6' x='64' y='16' width='16' height='16'/></objectgroup>");
  MapResult loaded =
      Load(map, {.rules = {{"Land/1", "Sea/3"}, {{"Land/7", 3}}}, .profiles = {{1, {{"Sea/1"}}}}});
  EXPECT_EQ(Drawn(loaded, 0), ".##3#");
  EXPECT_EQ(Drawn(loaded, 1), "#....");
  for (const char* name : {"Sea/4", "Sea/", "Sea/-1", "Sky/1", "1"}) {
    EXPECT_TRUE(IsInvalid(Load(map, Blocking({name})), R"(tileset/id, of "Sea", "Land")")) << name;
  }
}

TEST_F(MapRulesTest, BlockingWinsAndThenTheHighestCostOtherThanOne) {
  EXPECT_EQ(Drawn(Load(Harbour(), {.rules = {{"water"}, {{"Ground", 2}, {"Roads", 3}}}})), "32##3");
  EXPECT_EQ(Drawn(Load(Harbour(), {.rules = {{}, {{"grass", 1}, {"Roads", 0.5f}}}})), "-...-");
  EXPECT_EQ(Drawn(Load(Harbour(), {.rules = {{}, {{"grass", 2}, {"Roads", 0.5f}}}})), "22..2");
}

TEST_F(MapRulesTest, EachProfileTakesItsOwnRules) {
  MapResult map = Load(Harbour(), {.rules = {{"water"}, {{"reef", 2}}},
                                   .profiles = {{1, {{"grass", "reef"}}}, {7, {{"reef"}}}}});
  EXPECT_EQ(Drawn(map, 0), "..##.");
  EXPECT_EQ(Drawn(map, 1), "##.##");
  EXPECT_EQ(Drawn(map, 7), "...#.");
  EXPECT_EQ(Drawn(map, 2), ".....");
  const std::vector<Obstacle> all = ObstaclesOf(map);
  ASSERT_EQ(all.size(), 3u);
  EXPECT_EQ(all[0].terrain_cost, 2);
  EXPECT_THAT(all[1].profiles, ElementsAre(1, 7));
  EXPECT_EQ(all[2].name, "Spawn");
  EXPECT_FALSE(all[2].active);
  EXPECT_TRUE(IsInvalid(Load(Harbour(), {.rules = {{"water"}}, .profiles = {{0, {}}}}), "twice"));
}

TEST_F(MapRulesTest, ANameThatMatchesNothingIsAnErrorThatListsTheNames) {
  const std::string names =
      R"(it has the layers "Ground", "Town", "Roads", "Things"; the classes "paved", "grass", )"
      R"("lava", "reef", "water")";
  EXPECT_TRUE(IsInvalid(Load(Harbour(), Blocking({"water", "Wälle"})), "\"Wälle\"; " + names));
  EXPECT_TRUE(IsInvalid(Load(Harbour(), {.profiles = {{3, {{}, {{"mud", 2}}}}}}), "profile 3"));
  EXPECT_TRUE(IsInvalid(Load(Harbour(), Blocking({""})), "called \"\""));
  EXPECT_TRUE(IsInvalid(Load(Harbour(), {.rules = {{}, {{"water", 0}}}}), "the cost of \"water\""));
  EXPECT_THAT(Load(Harbour()).value().warnings, ElementsAre(HasSubstr(names)));
  EXPECT_THAT(Load(Harbour(), Blocking({"lava"})).value().warnings,
              ElementsAre(HasSubstr("nothing blocks or costs")));
}

TEST_F(MapRulesTest, ConventionsHoldInAnyLetterCaseAndBesideRules) {
  for (const char* name : {"collision", "WALLS", "Obstacles", "soLid", "Blocked", "Collisions"}) {
    const std::string map = Tmx(2, 1, CsvLayer(name, "1,0", "visible='0'") + CsvLayer("a", "0,1"));
    EXPECT_EQ(Drawn(Load(map)), "#.") << name;
    EXPECT_THAT(Load(map).value().warnings, IsEmpty());
    EXPECT_EQ(Drawn(Load(map, Blocking({"a"}))), "##") << name;
    EXPECT_EQ(Drawn(Load(map, BlockingOnly({"a"}))), ".#") << name;
  }
  EXPECT_EQ(Drawn(Load(Tmx(1, 1, CsvLayer("Walls behind", "1")))), ".");
}

TEST_F(MapRulesTest, TheNearestPropertyDecides) {
  const std::string tileset = "<tileset firstgid='1'><tile id='0'>" +
                              TmxProperty("Collides", "true") + "</tile><tile id='1'>" +
                              TmxProperty("solid", "false") + "</tile><tile id='2'>" +
                              TmxProperty("COST", "3") + "</tile></tileset>";
  const auto in_group = [&](const std::string& property) {
    return Drawn(
        Load(Tmx(4, 1, tileset + "<group>" + property + CsvLayer("a", "1,2,3,4") + "</group>")));
  };
  EXPECT_EQ(in_group(""), "#.3.");
  EXPECT_EQ(in_group(TmxProperty("blocked", "1")), "#.##");
  EXPECT_EQ(in_group(TmxProperty("cost", "5")), "#535");

  MapResult map =
      Load(Tmx(2, 1,
               "<objectgroup name='Obstacles'><object width='16' height='16'>" +
                   TmxProperty("cost", "4") + "</object><object x='16' width='16' height='16'>" +
                   TmxProperty("cost", "12 gold") + "</object></objectgroup>"));
  EXPECT_EQ(Drawn(map), "4#");
  EXPECT_THAT(map->warnings, ElementsAre(HasSubstr("\"cost\" is ignored, since \"12 gold\"")));
}

TEST_F(MapRulesTest, ANamedTileCoversItsWholeCellWhateverItsShapes) {
  const std::string map = Tmx(1, 1,
                              "<tileset firstgid='1'><tile id='0' type='tree'><objectgroup><object "
                              "type='trunk' width='8' height='8'/></objectgroup></tile></tileset>" +
                                  CsvLayer("a", "1"));
  EXPECT_EQ(Drawn(Load(map, {.cell_size = 8})), "#./..");
  EXPECT_EQ(Drawn(Load(map, {.cell_size = 8, .rules = {{"tree"}}})), "##/##");
  EXPECT_EQ(Drawn(Load(map, {.cell_size = 8, .rules = {{}, {{"a", 2}}}})), "#2/22");
  EXPECT_EQ(Drawn(Load(map, {.cell_size = 8, .rules = {{}, {{"tree", 2}}}})), "22/22");
  EXPECT_EQ(Drawn(Load(map, {.cell_size = 8, .rules = {{"trunk"}}})), "##/##");
  EXPECT_EQ(Drawn(Load(map, {.cell_size = 8, .rules = {{"collision shapes"}, {{"a", 2}}}})),
            "#2/22");
}

TEST_F(MapRulesTest, InfoCountsWhatThereIsAndWhatMatched) {
  const MapResult map =
      Load(Harbour(), {.rules = {{"water"}, {{"Town", 2}}}, .tile_classes = true});
  ASSERT_OK(map);
  std::vector<std::string> lines;
  for (const auto& layer : map->info.layers) {
    lines.push_back(
        absl::StrCat(layer.group, ">", layer.name, " ", layer.tiles, " ", layer.objects));
  }
  for (const auto& match : map->info.matches) {
    lines.push_back(absl::StrCat(match.name, "=", match.cost.value_or(0), " ", match.tiles, " ",
                                 match.objects));
  }
  EXPECT_THAT(lines, ElementsAre(">Ground 5 0", ">Town 2 2", "Town>Roads 2 0", "Town>Things 0 2",
                                 "Town=2 2 2", "water=0 2 0"));
  EXPECT_EQ(map->info.classes.at(0).tiles, 3);
  EXPECT_EQ(map->tile_classes.At({0, 0}), "grass");
  EXPECT_EQ(map->tile_classes.At({2, 0}), "water");
  EXPECT_EQ(map->tile_classes.At({2, 1}), "");
}

}  // namespace
}  // namespace flownav::test
