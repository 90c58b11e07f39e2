#include "absl/strings/str_join.h"
#include "tests/nav/levels/formats/map_fixture.h"

namespace flownav::test {
namespace {

std::string IntGrid(int columns, int rows, const std::string& values, const std::string& more = "",
                    int side = 16) {
  return absl::StrCat("{'__identifier':'Collisions','__type':'IntGrid','__gridSize':", side,
                      ",'__cWid':", columns, ",'__cHei':", rows, more, ",'intGridCsv':[", values,
                      "]}");
}

// Two cells by one, unless `more` says otherwise.
std::string LdtkLevel(const std::string& name, const std::string& layers,
                      const std::string& more = ",'worldX':-1,'worldY':-1") {
  return "{'identifier':'" + name + "','pxWid':32,'pxHei':16" + more + ",'layerInstances':[" +
         layers + "]}";
}

class LdtkTest : public MapFixture {
 protected:
  static std::string Json(std::string text) {
    std::replace(text.begin(), text.end(), '\'', '"');
    return text;
  }

  MapResult LoadProject(const std::string& members, const MapOptions& options = {}) const {
    return Load(Json(R"({'defs':{
      'layers':[{'identifier':'Collisions','__type':'IntGrid',
                 'intGridValuesGroups':[{'uid':1,'identifier':'wet'}],
                 'intGridValues':[{'value':3,'identifier':'water','groupUid':1},
                                  {'value':1,'identifier':'Walls'},{'value':2,'identifier':null}]}],
      'tilesets':[{'uid':5,'enumTags':[{'enumValueId':'Lava','tileIds':[7]}]}]},)" +
                     members + "}"),
                options, "a.ldtk");
  }

  MapResult LoadLevels(const std::string& layout, const std::vector<std::string>& levels,
                       const MapOptions& options = {}) const {
    return LoadProject(
        "'worldLayout':'" + layout + "','levels':[" + absl::StrJoin(levels, ",") + "]", options);
  }
};

TEST_F(LdtkTest, ValuesAreFoundByNameGroupOrNumberAndNotByIndex) {
  const std::string level = LdtkLevel("A", IntGrid(4, 2, "1,2,3,0,0,0,0,1", "", 8));
  EXPECT_EQ(Drawn(LoadLevels("Free", {level})), "#.../...#");
  for (const char* name : {"water", "wet", "3", "Collisions/3", "Collisions/water"}) {
    EXPECT_EQ(Drawn(LoadLevels("Free", {level}, BlockingOnly({name}))), "..#./....") << name;
  }
  EXPECT_EQ(Drawn(LoadLevels("Free", {level}, Blocking({"Collisions"}))), "###./...#");
  EXPECT_TRUE(IsInvalid(LoadLevels("Free", {level}, Blocking({"mud"})),
                        R"(the values "water", "wet", "Walls", "2")"));
}

TEST_F(LdtkTest, LinearLayoutsGoByOrder) {
  const std::vector<std::string> levels = {LdtkLevel("A", IntGrid(2, 1, "1,0")),
                                           LdtkLevel("B", IntGrid(2, 1, "0,1"))};
  EXPECT_EQ(Drawn(LoadLevels("LinearHorizontal", levels)), "#..#");
  EXPECT_EQ(Drawn(LoadLevels("LinearVertical", levels)), "#./.#");
  EXPECT_EQ(Drawn(LoadLevels("LinearVertical", levels, {.level = "B"})), ".#");
  EXPECT_TRUE(IsInvalid(LoadLevels("Free", levels, {.level = "C"}), R"(the levels are "A", "B")"));
  EXPECT_TRUE(IsInvalid(Load(Tmx(1, 1, ""), {.level = "A"}), "only an LDtk project"));
}

TEST_F(LdtkTest, AFreeLayoutBlocksItsGapsAndLoadsOneDepth) {
  const std::vector<std::string> levels = {
      LdtkLevel("Attic", IntGrid(2, 1, "1,0"), ",'worldX':0,'worldY':0,'worldDepth':1"),
      LdtkLevel("A", IntGrid(2, 1, "0,0"), ",'worldX':-16,'worldY':-16"),
      LdtkLevel("B", IntGrid(2, 1, "0,1"), ",'worldX':0,'worldY':0")};
  MapResult map = LoadLevels("Free", levels);
  EXPECT_EQ(Drawn(map), "..#/#.#");
  EXPECT_EQ(map->world.grid().origin, (Vec2{-16, -16}));
  EXPECT_THAT(map->warnings, ElementsAre(HasSubstr("\"Attic\" at 1")));
  EXPECT_FALSE(map->info.levels.at(0).loaded);
  EXPECT_EQ(Drawn(LoadLevels("Free", levels, {.depth = 1})), "#.");
  EXPECT_TRUE(IsInvalid(LoadLevels("Free", levels, {.depth = 2}), "no level is at depth 2"));
  EXPECT_EQ(LoadLevels("Free", levels, {.level = "A"}).value().world.grid(),
            (GridGeometry{2, 1, 16}));
}

TEST_F(LdtkTest, SeveralWorldsAreLoadedOneAtATime) {
  const std::string worlds =
      "'levels':[],'worlds':[{'identifier':'Up','levels':[" + LdtkLevel("A", IntGrid(2, 1, "1,0")) +
      "]},{'identifier':'Down','levels':[" + LdtkLevel("A", IntGrid(2, 1, "0,1")) + "]}]";
  MapResult map = LoadProject(worlds);
  EXPECT_EQ(Drawn(map), "#.");
  EXPECT_THAT(map->warnings, ElementsAre(HasSubstr("only the first world")));
  EXPECT_EQ(Drawn(LoadProject(worlds, {.level = "Down"})), ".#");
  EXPECT_EQ(Drawn(LoadProject(worlds, {.level = "Down/A"})), ".#");
}

TEST_F(LdtkTest, OffsetsMoveTilesWhichStayInTheirLevel) {
  EXPECT_EQ(Drawn(LoadLevels(
                "LinearHorizontal",
                {LdtkLevel("A", IntGrid(2, 1, "1,1", ",'__pxTotalOffsetX':16,'pxOffsetX':4")),
                 LdtkLevel("B", "")})),
            ".#..");
}

TEST_F(LdtkTest, AnEntityLiesAboutItsPivotAndKeepsItsFields) {
  const std::string level = LdtkLevel("A", R"({'__identifier':'Things','__type':'Entities',
    '__gridSize':16,'__pxTotalOffsetX':16,'entityInstances':[{'__identifier':'Door','iid':'x1',
      '__tags':['shut'],'px':[8,16],'__pivot':[0.5,1],'width':16,'height':8,'fieldInstances':[
        {'__identifier':'keys','__value':[1,2]},{'__identifier':'none','__value':null}]}]})");
  MapResult map = LoadLevels("Free", {level}, {.rules = {{"shut"}}, .level = "A"});
  EXPECT_EQ(Drawn(map), ".#");
  EXPECT_THAT(ObstaclesOf(map),
              ElementsAre(Obstacle{.position = {24, 12},
                                   .shape = Rectangle{16, 8},
                                   .name = "Door",
                                   .class_name = "Door",
                                   .properties = {{"iid", "x1"}, {"keys", "[1,2]"}}}));
}

TEST_F(LdtkTest, TheTilesThatDressAnIntGridCountOnlyByTheirTags) {
  const std::string level = LdtkLevel(
      "A", IntGrid(2, 1, "1,0", ",'__tilesetDefUid':5,'autoLayerTiles':[{'px':[14,1],'t':7}]"));
  EXPECT_EQ(Drawn(LoadLevels("", {level}, Blocking({"Collisions"}))), "#.");
  EXPECT_EQ(Drawn(LoadLevels("", {level}, BlockingOnly({"Lava"}))), ".#");
}

TEST_F(LdtkTest, SeparateLevelFilesAreFollowedOrOpenedAlone) {
  const std::string level =
      "{'identifier':'A','pxWid':32,'pxHei':16,'layerInstances':null,"
      "'externalRelPath':'a/0.ldtkl'}";
  EXPECT_TRUE(Fails(LoadLevels("", {level}), absl::StatusCode::kNotFound, "a.ldtk: level \"A\": "));
  const std::string path = folder_.Write("a/0.ldtkl", Json(LdtkLevel("A", IntGrid(2, 1, "3,1"))));
  EXPECT_EQ(Drawn(LoadLevels("", {level})), ".#");
  EXPECT_EQ(Drawn(formats::LoadMap(path)), ".#");
  EXPECT_EQ(Drawn(formats::LoadMap(path, Blocking({"water"}))), "##");
  for (const char* stray : {"a/1.ldtkl", "b/0.ldtkl"}) {
    EXPECT_TRUE(Fails(Load(folder_.Read("a/0.ldtkl"), {}, stray), absl::StatusCode::kNotFound,
                      "open that .ldtk file"));
  }
}

TEST_F(LdtkTest, ACollisionLayerWithSeveralValuesSaysWhichBlock) {
  const std::string ladders = Json(
      "{'defs':{'layers':[{'identifier':'Collisions','__type':'IntGrid','intGridValues':["
      "{'value':1,'identifier':'dirt'},{'value':2,'identifier':'ladder'}]}]},'levels':[" +
      LdtkLevel("A", IntGrid(2, 1, "1,2")) + "]}");
  EXPECT_THAT(Load(ladders).value().warnings,
              testing::Contains(HasSubstr(R"(are "dirt", "ladder";)")));
  MapResult opened = Load(ladders, {.rules = {{}, {{"ladder", 1}}}});
  EXPECT_EQ(Drawn(opened), "#.");
  EXPECT_THAT(opened->warnings, IsEmpty());
  EXPECT_THAT(LoadLevels("", {LdtkLevel("A", IntGrid(2, 1, "1,3"))}).value().warnings,
              ElementsAre(HasSubstr(R"(are "Walls", and not "water";)")));
}

TEST_F(LdtkTest, ALevelOffTheGridKeepsItsCorridor) {
  const std::string low = "{'identifier':'A','pxWid':16,'pxHei':20,'layerInstances':[]}";
  const auto corridor = [](const std::string& place) {
    return "{'identifier':'B','pxWid':16,'pxHei':48" + place + ",'layerInstances':[" +
           IntGrid(1, 3, "1,0,1") + "]}";
  };
  const std::string wanted =
      "..../..../..../..../..../####/####/####/####/..../..../..../..../####/####/####/####";
  EXPECT_EQ(Drawn(LoadLevels("LinearVertical", {low, corridor("")})), wanted);
  EXPECT_EQ(Drawn(LoadLevels("Free", {low, corridor(",'worldX':0,'worldY':20")})), wanted);
}

TEST_F(LdtkTest, OldProjectsListCellsAndCountValuesFromZero) {
  EXPECT_EQ(Drawn(Load(Json("{'defs':{'layers':[{'identifier':'L','type':'IntGrid','intGridValues':"
                            "[{'identifier':'mud'},{'identifier':'walls'}]}]},'levels':[" +
                            LdtkLevel("A",
                                      "{'__identifier':'L','__gridSize':16,'__cWid':2,'__cHei':1,"
                                      "'intGrid':[{'coordId':0,'v':0},{'coordId':1,'v':1}]}") +
                            "]}"),
                       {}, "old.json")),
            ".#");
}

TEST_F(LdtkTest, AShortLayerIsAnErrorWithBothCounts) {
  const std::string values = absl::StrJoin(std::vector<int>(1024), ",");
  EXPECT_TRUE(IsInvalid(LoadLevels("", {LdtkLevel("A", IntGrid(33, 33, values))}),
                        "a.ldtk: level \"A\": layer \"Collisions\" has 1024 tiles, but the layer "
                        "is 33x33 (1089)"));
  EXPECT_TRUE(Fails(LoadLevels("Free", {LdtkLevel("A", ""), LdtkLevel("B", "", ",'worldX':1e6")}),
                    absl::StatusCode::kResourceExhausted, "limit of 16384"));
}

}  // namespace
}  // namespace flownav::test
