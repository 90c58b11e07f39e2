#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

class TileOpsTest : public OpsTest {
 protected:
  void SetUp() override { Do("{'op':'create','width':6,'height':2}"); }

  Json AddLayer(const std::string& keys = "") {
    return Do(
        "{'op':'add_tile_layer','chunk_size':[2,2],'classes':{'rock':{'blocked':true,'material':'"
        "stone'},"
        "'wall':{'blocked':true,'material':'stone'},'ice':{'blocked':true},'mud':{'cost':3},'lava':"
        "{'sensor':true,'user':8}}" +
        keys + "}");
  }
  Json Sync() { return Do("{'op':'sync_tiles'}"); }
  void SetSomeTiles() {
    Do("{'op':'set_tiles','cell':[0,0],'size':[4,1],'tiles':['rock','mud',null,'flowers']}");
  }
};

TEST_F(TileOpsTest, ASyncRebuildsOnlyWhatChanged) {
  EXPECT_EQ(AddLayer(",'otherwise':{'cost':2}")["layer"], 1);
  SetSomeTiles();
  EXPECT_EQ(Rows(), "...... ......");
  EXPECT_EQ(Sync(), ToJson("{'rebuilt':[[0,0],[1,0]],'evicted':[],'revision':1}"));
  EXPECT_EQ(Rows(), "#3.2## ....##");
  SetSomeTiles();
  EXPECT_EQ(Sync(), ToJson("{'rebuilt':[],'evicted':[],'revision':1}"));

  Do("{'op':'set_tiles','cell':[2,1],'size':[2,1],'tiles':'mud'}");
  Do("{'op':'evict_chunks','chunks':[[0,0],[7,7]]}");
  Do("{'op':'reset_maps'}");
  EXPECT_EQ(Sync(), ToJson("{'rebuilt':[[1,0]],'evicted':[[0,0]],'revision':2}"));
  EXPECT_EQ(Rows(), "##.2## ##33##");
  EXPECT_EQ(Do("{'op':'tile_layers'}")["layers"][0]["chunks"], ToJson("[[1,0]]"));

  Do("{'op':'block','cell':[3,0]}");
  Do("{'op':'remove_tile_layer'}");
  EXPECT_EQ(Rows(), "...#.. ......");
  EXPECT_EQ(Do("{'op':'sensors'}")["sensors"].size(), 0u);
}

TEST_F(TileOpsTest, ALayoutPlacesNegativeTilesAndKeptChunksStay) {
  AddLayer(",'offset':[3,1],'evicted':'kept','profile':4,'layer':7");
  Do("{'op':'set_tiles','cell':[-3,-1],'size':[2,2],'tiles':['rock',null,null,'mud']}");
  EXPECT_EQ(Sync()["rebuilt"], ToJson("[[-2,-1],[-1,-1],[-2,0],[-1,0]]"));
  Do("{'op':'evict_chunks','chunks':[[-2,-1]]}");
  Sync();
  EXPECT_EQ(Rows(4), "#..... .3....");
}

TEST_F(TileOpsTest, ASensorClassReportsTheAgentsOnIt) {
  const Json added = AddLayer(",'evicted':'open','otherwise':{'sensor':true}");
  Do("{'op':'set_tiles','cell':[0,0],'size':[2,1],'tiles':['lava','fog']}");
  Sync();
  Do("{'op':'add_agents','positions':[[0.5,0.5],[1.5,0.5]],'radius':0.3,'speed':1}");
  Do("{'op':'step'}");
  const Json events = Do("{'op':'sensor_events'}")["events"];
  ASSERT_EQ(events.size(), 2u);
  EXPECT_EQ(events[0]["sensor"], added["sensors"]["lava"]);
  EXPECT_EQ(events[0]["sensor_user"], 8);
  EXPECT_EQ(events[1]["sensor"], added["otherwise_sensor"]);
}

TEST_F(TileOpsTest, TheTilesOutlastARollbackAndTheNextSyncWritesThemAgain) {
  Do("{'op':'snapshot'}");
  AddLayer();
  SetSomeTiles();
  Sync();
  Do("{'op':'restore'}");
  EXPECT_EQ(Rows(), "...... ......");
  Sync();
  EXPECT_EQ(Rows(), "#3..## ....##");
}

TEST_F(TileOpsTest, ALoadKeepsTheCellsButNotTheLayerWhichANewOneTakesOver) {
  const Json added = AddLayer();
  SetSomeTiles();
  Sync();
  const Json hash = Hash();
  const ScratchFolder folder;
  const std::string path = "'path':'" + folder.PathOf("a.save") + "'}";
  Do("{'op':'save'," + path);
  Do("{'op':'load'," + path);
  EXPECT_EQ(Hash(), hash);
  EXPECT_THAT(Refusal("{'op':'sync_tiles'}"), HasSubstr("no tile layer"));
  EXPECT_EQ(AddLayer(), added);
  SetSomeTiles();
  Sync();
  EXPECT_EQ(Hash(), hash);
}

TEST_F(TileOpsTest, ARefusalLeavesTheLayersAsTheyWere) {
  AddLayer();
  const Json before = {Hash(), Do("{'op':'tile_layers'}")};
  const std::string add = "{'op':'add_tile_layer','name':'b',";
  const std::pair<std::string, std::string> cases[] = {
      {"{'op':'add_tile_layer','classes':{}}", "already has the name"},
      {add + "'classes':{'a':{'sensor':true},'b':{'cost':0}}}", "cost"},
      {add + "'classes':{'a':{'solid':true}}}", "classes.a: unknown key"},
      {add + "'classes':{'a':{'sensor':true}},'layer':1}", "layer 1"},
      {add + "'classes':{},'chunk_size':[0,1]}", "chunk_size[0]"},
      {add + "'classes':{},'from_map':true}", "tile_classes"},
      {"{'op':'set_tiles','cell':[0,0],'size':[3,1],'tiles':['a','b']}",
       "2 tiles, but the size is 3x1"},
      {"{'op':'set_tiles','cell':[0,0],'tiles':[1]}", "tiles[0]: expected a class name"},
      {"{'op':'set_tiles','cell':[2147483647,0],'tiles':'a'}", "within 1073741824"},
      {"{'op':'set_tiles','cell':[0,0],'size':[1000000000,1000000000],'tiles':'a'}",
       "the limit is"},
  };
  for (const auto& [command, error] : cases) EXPECT_THAT(Refusal(command), HasSubstr(error));
  EXPECT_EQ((Json{Hash(), Do("{'op':'tile_layers'}")}), before);
}

const std::string kUsualPhysics =
    "{'friction':0.5,'restitution':0,'density':1,'sensor':false,"
    "'groups':{'membership':1,'filter':4294967295}}";

TEST_F(TileOpsTest, ExportsTakeMaterialsByClass) {
  Do("{'op':'add_tile_layer','classes':{'lava':{'sensor':true,'user':3}}}");
  Do("{'op':'set_tiles','cell':[2,0],'tiles':['lava']}");
  const std::string materials =
      "'materials':{'defaults':{'density':4},'classes':{'lava':{'friction':0,'groups':{'filter':'"
      "none'}}}}}";
  const Json sensor = Do("{'op':'export_tiles'," + materials)["chunks"][0]["sensor_boxes"][0];
  EXPECT_EQ(sensor["user"], 3);
  EXPECT_EQ(sensor["physics"], ToJson("{'friction':0,'restitution':0,'density':4,'sensor':true,"
                                      "'groups':{'membership':1,'filter':0}}"));
  Do("{'op':'add_obstacle','class':'lava','position':[3,1],'shape':{'type':'circle','radius':1}}");
  EXPECT_EQ(Do("{'op':'export_obstacles'," + materials)["obstacles"][0]["physics"]["friction"], 0);
  EXPECT_THAT(Refusal("{'op':'export_cells','materials':{'defaults':{'grip':1}}}"),
              HasSubstr("grip"));
}

TEST_F(TileOpsTest, TilesExportByMaterialAndCellsWithoutOne) {
  AddLayer(",'evicted':'open'");
  Do("{'op':'set_tiles','cell':[2,0],'size':[2,2],'tiles':['rock','wall','ice','ice']}");
  EXPECT_EQ(Do("{'op':'export_tiles'}")["chunks"],
            ToJson("[{'chunk':[1,0],'boxes':[{'cell':[2,0],'size':[2,1],'box':[[2,0],[4,1]],'"
                   "material':'stone','physics':" +
                   kUsualPhysics +
                   "},"
                   "{'cell':[2,1],'size':[2,1],'box':[[2,1],[4,2]],'material':'','physics':" +
                   kUsualPhysics + "}],'sensor_boxes':[]}]"));
  Sync();
  EXPECT_EQ(
      Do("{'op':'export_cells','form':'outlines','chunk_size':[3,2],'chunks':[[1,0]]}")["chunks"],
      ToJson("[{'chunk':[1,0],'outlines':[{'points':[[3,0],[4,0],[4,2],[3,2]],'hole':false,'"
             "material':'','physics':" +
             kUsualPhysics + "}],'sensor_outlines':[]}]"));
}

TEST_F(TileOpsTest, ObstaclesExportAsConvexParts) {
  const std::string oval = "'position':[3,1],'shape':{'type':'ellipse','width':6,'height':2}";
  const Json id = Do("{'op':'add_obstacle','user':4," + oval + "}")["id"];
  const Json mud = Do("{'op':'add_obstacle','terrain_cost':2," + oval + "}")["id"];
  const Json parts =
      ToJson("[{'position':[3,1],'rotation':0,'shape':{'type':'capsule','radius':1,'length':4}}]");
  EXPECT_EQ(Do("{'op':'export_obstacles'}")["obstacles"],
            Json::array(
                {{{"id", id}, {"user", 4}, {"parts", parts}, {"physics", ToJson(kUsualPhysics)}}}));
  EXPECT_EQ(Do("{'op':'export_obstacles','ids':[" + mud.dump() + "]}")["obstacles"][0]["parts"],
            parts);
  EXPECT_EQ(Do("{'op':'export_shape','position':[0,0],'max_vertices':3,'shape':{'type':'polygon','"
               "points':[[0,0],[2,0],[2,2],[0,2]]}}")["parts"]
                .size(),
            2u);
}

}  // namespace
}  // namespace flownav::test
