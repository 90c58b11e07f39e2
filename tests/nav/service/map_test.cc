#include <cstdlib>

#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

// Tiles of 16 pixels:   . W . .   A wall, a swamp and a river, and a crate in the last row.
//                       . W S ~
//                       . . . ~
constexpr char kRiverTmx[] = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="all" tilewidth="16" tileheight="16" tilecount="3" columns="3">
  <tile id="1" type="a=é"/><tile id="2" type="river"/>
 </tileset>
 <layer name="Walls" width="4" height="3"><data encoding="csv">0,1,0,0,0,1,0,0,0,0,0,0</data></layer>
 <layer name="Wet&#10;land" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,2,3,0,0,0,3</data></layer>
 <objectgroup name="Things">
  <object id="1" name="loot" type="crate" x="0" y="32" width="16" height="16">
   <properties><property name="gold" value="5"/></properties>
  </object>
 </objectgroup>
</map>)";

class MapOpsTest : public OpsTest {
 protected:
  std::string Load(const std::string& keys) const {
    return "{'op':'load_map','path':'" + map_ + "'" + keys + "}";
  }

  const ScratchFolder folder_;
  const std::string map_ = folder_.Write("river.tmx", kRiverTmx);
};

TEST_F(MapOpsTest, EachProfileTakesItsOwnRulesAndABadRuleKeepsTheWorld) {
  EXPECT_EQ(Do(Load("")), ToJson("{'columns':4,'rows':3,'warnings':[]}"));
  EXPECT_EQ(Rows(), ".#.. .#.. ....");
  EXPECT_EQ(Do(Load(",'cell_size':8"))["columns"], 8);
  Do(
      Load(",'blocked':['river','crate'],'costs':{'a=é':3},'profiles':{'2':{'blocked':['Walls'],'"
           "costs':{'river':2}}}"));
  EXPECT_EQ(Rows(), ".#.. .#3# #..#");
  EXPECT_EQ(Rows(2), ".#.. .#.2 ...2");

  const Json before = {Hash(), Do("{'op':'map_info'}")};
  EXPECT_EQ(before[1]["layers"][0],
            ToJson("{'name':'Walls','kind':'tiles','group':'','class':'','tiles':2,'objects':0}"));
  EXPECT_THAT(Refusal(Load(",'blocked':['lava']")),
              testing::AllOf(HasSubstr("lava"), HasSubstr("river\"")));
  EXPECT_EQ((Json{Hash(), Do("{'op':'map_info'}")}), before);
  Do("{'op':'create','width':1,'height':1}");
  EXPECT_THAT(Refusal("{'op':'map_info'}"), HasSubstr("did not come from a map"));
}

TEST_F(MapOpsTest, ConventionsAreTurnedOffForAllProfilesOrForOne) {
  const std::string rules = "'blocked':['river']";
  Do(Load(",'conventions':false,'profiles':{'0':{" + rules + "},'1':{'conventions':true}}"));
  EXPECT_EQ(Rows(), ".... ...# ...#");
  EXPECT_EQ(Rows(1), ".#.. .#.. ....");
  const auto blocked = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"info", map_, "--json", "--blocked-for", "1:river"});
    const Json profiles = Json::parse(Flownav(flags).out)["profiles"];
    return Json{profiles[0]["blocked"], profiles[1]["blocked"]};
  };
  EXPECT_EQ(blocked({}), ToJson("[2,4]"));
  EXPECT_EQ(blocked({"--no-conventions"}), ToJson("[0,2]"));
  EXPECT_EQ(blocked({"--no-conventions-for", "1"}), ToJson("[2,2]"));
  EXPECT_EQ(blocked({"--no-conventions-for", "1", "--no-conventions-for", "0"}), ToJson("[0,2]"));
}

TEST_F(MapOpsTest, AValueIsBlockedByItsNumber) {
  const std::string load = "{'op':'load_map','path':'" + folder_.Write("a.csv", "0,1,2,-1") +
                           "','conventions':false,'blocked':";
  Do(load + "[2,'0',-1]}");
  EXPECT_EQ(Rows(), "#.##");
  EXPECT_THAT(Refusal(load + "[1.5]}"), HasSubstr("blocked[0]: expected a name or a whole number"));
}

TEST(MapDataTest, ALevelOfAProjectLoadsAloneByFlagAndByKey) {
  const char* const data = std::getenv("FLOWNAV_DATA");
  if (data == nullptr) GTEST_SKIP() << "FLOWNAV_DATA is not set";
  const std::string path = std::string(data) + "/ldtk/samples/Typical_2D_platformer_example.ldtk";
  // The file gives this level 672x352 pixels, on a grid of 16.
  const Json info = Json::parse(Flownav({"info", path, "--level", "Top", "--json"}).out);
  EXPECT_EQ((Json{info["columns"], info["rows"]}), (Json{42, 22}));
  const Json load = {{"op", "load_map"}, {"path", path}, {"level", "Top"}, {"depth", 0}};
  const Json reply = Json::parse(Flownav({"run", "-"}, load.dump()).out);
  EXPECT_EQ((Json{reply["columns"], reply["rows"]}), (Json{42, 22}));
}

TEST_F(MapOpsTest, ATileLayerCanStartWithTheMapsClasses) {
  Do(Load(",'tile_classes':true"));
  Do("{'op':'add_tile_layer','from_map':true,'profile':1,'classes':{'river':{'blocked':true}}}");
  Do("{'op':'sync_tiles'}");
  EXPECT_EQ(Rows(1), ".... ...# ...#");
}

TEST_F(MapOpsTest, TheRootHoldsForATilesetThatAMapNames) {
  folder_.Write("set.tsx",
                R"(<tileset name="s" tilewidth="1" tileheight="1" tilecount="1" columns="1"/>)");
  const std::string map = folder_.Write(
      "root/a.tmx",
      R"(<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
      <tileset firstgid="1" source="../set.tsx"/><layer name="walls" width="1" height="1"><data encoding="csv">1</data></layer></map>)");
  const std::string load = "{'op':'load_map','path':'" + map + "'}";
  Do(load);
  interpreter_.context().root = folder_.path() / "root";
  EXPECT_THAT(Refusal(load), testing::AllOf(HasSubstr("set.tsx"), HasSubstr("outside")));
}

TEST_F(MapOpsTest, PositionsConvertWithTheMapsProjectionOrAGivenOne) {
  EXPECT_THAT(Refusal("{'op':'to_screen','positions':[]}"),
              HasSubstr("projection: this is needed"));
  EXPECT_EQ(Do("{'op':'to_screen','positions':[[32,0],[0,32]],'projection':{'tile_size':[64,32],'"
               "origin':[100,0]}}")["positions"],
            ToJson("[[132,16],[68,16]]"));
  folder_.Write(
      "river.tmx",
      R"(<map orientation="isometric" width="2" height="3" tilewidth="64" tileheight="32"/>)");
  Do(Load(""));
  EXPECT_EQ(Do("{'op':'map_info'}")["projection"], ToJson("{'tile_size':[64,32],'origin':[96,0]}"));
  EXPECT_EQ(Do("{'op':'to_logical','positions':[[96,32]]}")["positions"], ToJson("[[32,32]]"));
}

TEST_F(MapOpsTest, ASceneLoadsIntoTheWorldAndIsWrittenBack) {
  const std::string in = folder_.Write(
      "in.json", DoubleQuoted("{'Wall':{'components':{'MeshPrimitive':{'position':[2,0,0.5]},'"
                              "Obstacle':{'halfDepth':0.5,'blocksSight':false}}},"
                              "'Ghost':{'components':{'Obstacle':{}}}}"));
  const std::string out = "'path':'" + folder_.PathOf("out.json") + "'";
  Do("{'op':'create','width':4,'height':2}");
  Do("{'op':'add_obstacle','position':[0.5,1.5],'shape':{'type':'circle','radius':0.5}}");
  const Json loaded = Do("{'op':'load_scene','path':'" + in + "','scene':'camp','profiles':[0,1]}");
  EXPECT_EQ(loaded["ids"].size(), 1u);
  EXPECT_THAT(loaded["warnings"].dump(), HasSubstr("Ghost"));
  EXPECT_EQ(Rows(1), ".##. ....");

  EXPECT_EQ(Do("{'op':'save_scene'," + out + "}")["warnings"].size(), 1u);
  EXPECT_EQ(Do("{'op':'save_scene','scene':'camp'," + out + "}")["warnings"].size(), 0u);
  EXPECT_THAT(Refusal("{'op':'save_scene','scene':'damp'," + out + "}"), HasSubstr("no obstacle"));
  Do("{'op':'create','width':4,'height':2}");
  Do("{'op':'load_scene'," + out + "}");
  EXPECT_EQ(Rows(), ".##. ....");
  EXPECT_EQ(Do("{'op':'obstacles'}")["obstacles"][0]["blocks_sight"], false);
}

TEST_F(MapOpsTest, InfoShowsNamesObjectsRulesAndCells) {
  const Outcome info = Flownav({"info", "--blocked", "crate", map_, "--cost", "a=é=3",
                                "--blocked-for", "1:river", "--png", folder_.PathOf("a.png")});
  EXPECT_EQ(info.err, "");
  EXPECT_EQ(info.out, map_ + R"(: tiled, orthogonal, 4x3 tiles of 16x16
world: 4x3 cells of 16, from 0,0 to 64,48

layer        kind     tiles  objects
Walls        tiles        2
Wet\x0aland  tiles        3
Things       objects               1

class  tiles  objects
a=é        1
crate               1
river      2

object  name  class  shape      at    effect  properties
1       loot  crate  rectangle  8,40  blocks  gold=5

rule           from        profile  effect       tiles  objects
a=é            flag              0  costs 3          1
crate          flag              0  blocks                    1
layer "Walls"  convention        0  blocks           2
river          flag              1  blocks           2
layer "Walls"  convention        1  blocks           2
class "river"  convention        1  see-through      2

name         kind      profile  outcome
Walls        layer           0  blocks
Wet\x0aland  layer           0  costs 3 (1 of 3)
Things       layer           0  blocks
a=é          class           0  costs 3
crate        class           0  blocks
gold=5       property        0  blocks
Walls        layer           1  blocks
Wet\x0aland  layer           1  blocks (2 of 3), see-through (2 of 3)
river        class           1  blocks, see-through
river        class           0  neither blocks nor costs
Things       layer           1  neither blocks nor costs
a=é          class           1  neither blocks nor costs
crate        class           1  neither blocks nor costs
gold=5       property        1  neither blocks nor costs

cells of profile 0: 3 blocked, 8 at cost 1, 1 at cost 3
cells of profile 1: 4 blocked, 8 at cost 1
)");
  EXPECT_TRUE(folder_.Read("a.png").starts_with("\x89PNG"));

  const Json json = Json::parse(Flownav({"info", map_, "--json", "--cell-size", "8"}).out);
  EXPECT_EQ(json["profiles"], ToJson("[{'profile':0,'blocked':8,'open':[{'cost':1,'cells':40}]}]"));
  EXPECT_EQ(json["rules"][0]["convention"], true);
  EXPECT_EQ(json["obstacles"][0]["active"], false);
}

TEST_F(MapOpsTest, FieldAndVerifyTakeTheSameMapsAndRules) {
  const auto cost = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"field", map_, "--from", "8,8", "--goal", "40,8", "--metric",
                                 "octile", "--json"});
    return Json::parse(Flownav(flags).out)["samples"][0]["cost"];
  };
  EXPECT_EQ(cost({}), 96);
  EXPECT_EQ(cost({"--blocked", "river", "--no-conventions"}), 32);
  EXPECT_EQ(cost({"--cost-for", "3:Walls=2", "--profile", "3"}), 48);
  EXPECT_EQ(cost({"--profile", "3", "--obstacle", "rect:24,24,16,48"}), nullptr);

  const std::string scenario = folder_.Write("a.scen", "version 1\n0 a 4 3 0 0 2 0 6\n");
  EXPECT_EQ(Flownav({"verify", map_, scenario}).status, service::kExitSuccess);
  EXPECT_THAT(Flownav({"verify", map_, scenario, "--cost", "Walls=1"}).out,
              HasSubstr("the field gives 2.0000"));
}

TEST_F(MapOpsTest, BadFlagsAndAMapWithNoWallsAreReported) {
  const std::pair<std::vector<std::string>, std::string> cases[] = {
      {{"--cost", "river"}, "--cost river: expected NAME=COST"},
      {{"--cost", "river=2", "--cost-for", "0:river=3"}, "has a cost already"},
      {{"--cost", "river=nan"}, "river"},
      {{"--blocked-for", "256:river"}, "a profile from 0 to 255"},
      {{"--blocked", "lava"}, "Walls"},
      {{"--level", "Cave"}, "only an LDtk project"},
      {{"--depth", "-1"}, "only an LDtk project"},
      {{"--png", map_}, "would replace the map"}};
  for (auto [flags, error] : cases) {
    flags.insert(flags.begin(), {"info", map_});
    const Outcome outcome = Flownav(flags);
    EXPECT_EQ(outcome.status, service::kExitFailure) << error;
    EXPECT_THAT(outcome.err, HasSubstr(error));
  }
  EXPECT_THAT(Flownav({"info", map_, "--profile", "1"}).err, HasSubstr("profile 1 has no rules"));
  std::string plain = kRiverTmx;
  folder_.Write("river.tmx", plain.replace(plain.find("Walls"), 5, "Hedge"));
  EXPECT_THAT(Flownav({"info", map_}).err,
              testing::AllOf(HasSubstr("flownav: warning: "), HasSubstr("Hedge")));
  EXPECT_THAT(Do(Load(""))["warnings"].dump(), HasSubstr("Hedge"));
}

}  // namespace
}  // namespace flownav::test
