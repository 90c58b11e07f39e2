#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

TEST_F(OpsTest, CreateReplacesTheWorld) {
  EXPECT_THAT(Refusal("{'op':'cells'}"), HasSubstr("no world yet"));
  Do("{'op':'create','width':9,'height':9}");
  Do("{'op':'block','cell':[0,0]}");
  EXPECT_EQ(Do("{'op':'create','width':5,'height':2,'cell_size':2,'origin':[-4,0.1],"
               "'field_cache_bytes':4096}"),
            ToJson("{'columns':3,'rows':1}"));
  EXPECT_EQ(Do("{'op':'cells'}"), ToJson("{'columns':3,'rows':1,'origin':[-4,0.1],'cell_size':2,"
                                         "'revision':0,'cost':[1,1,1]}"));
  EXPECT_EQ(Do("{'op':'stats'}")["budget"], 4096);
}

TEST_F(OpsTest, AFailedLoadKeepsTheWorld) {
  const ScratchFolder folder;
  const std::string load = "{'op':'load_map','path':'" + folder.Write("a.map", kDetourMap) + "'";
  EXPECT_EQ(Do(load + ",'cell_size':1}"), ToJson("{'columns':5,'rows':3,'warnings':[]}"));
  const Json loaded = ToJson("[1,null,null,null,1, 1,null,null,null,1, 1,1,1,1,1]");
  EXPECT_EQ(Costs(), loaded);

  EXPECT_THAT(Refusal(load + ",'blocked':['walls']}"), HasSubstr("walls"));
  folder.Write("a.map", "height 2\nwidth 1\nmap\n.");
  EXPECT_THAT(Refusal(load + "}"), HasSubstr("a.map:4: the file ends"));
  EXPECT_EQ(Costs(), loaded);
}

TEST_F(OpsTest, EditsReachTheirRectangleAndProfile) {
  Do("{'op':'create','width':3,'height':2}");
  EXPECT_EQ(Do("{'op':'block','cell':[1,0],'size':[2,1]}"), ToJson("{'revision':1}"));
  EXPECT_EQ(Do("{'op':'unblock','cell':[2.0,0]}"), ToJson("{'revision':2}"));
  EXPECT_EQ(Do("{'op':'set_cost','cell':[0,1],'size':[2,1],'cost':0.1}"), ToJson("{'revision':3}"));
  Do("{'op':'write_cells','cell':[1,0],'size':[1,2],'cost':[1e6,null],'profile':255}");
  EXPECT_EQ(Costs(), ToJson("[1,null,1, 0.1,0.1,1]"));
  EXPECT_EQ(Do("{'op':'cell','cell':[1,1]}"),
            ToJson("{'blocked':false,'cost':0.1,'revision':3,'chunk_revision':3,'opaque':false}"));

  EXPECT_EQ(Do("{'op':'reset_maps'}"), ToJson("{'revision':4}"));
  EXPECT_EQ(Costs(), ToJson("[1,1,1, 1,1,1]"));
  EXPECT_EQ(Do("{'op':'cells','profile':255}")["cost"], ToJson("[1,1000000,1, 1,null,1]"));
}

TEST_F(OpsTest, UpdatingAnObstacleChangesOnlyTheKeysGivenAndNullClearsOne) {
  Do("{'op':'create','width':4,'height':1}");
  const std::string id =
      Do("{'op':'add_obstacle','position':[1,0.5],'shape':{'type':'rectangle','width':2,"
         "'height':1},'terrain_cost':3,'scene':'é','profiles':[0,2],'user':77,'rotation':0}")["id"]
          .dump();
  EXPECT_EQ(Costs(), ToJson("[3,3,1,1]"));
  Do("{'op':'update_obstacle','id':" + id + ",'position':[3,0.5]}");
  EXPECT_EQ(Do("{'op':'cells','profile':2}")["cost"], ToJson("[1,1,3,3]"));
  Do("{'op':'update_obstacle','id':" + id + ",'terrain_cost':null,'profiles':null}");
  EXPECT_EQ(Costs(), ToJson("[1,1,null,null]"));
  const Json listed = Do("{'op':'obstacles'}")["obstacles"][0];
  EXPECT_EQ((Json{listed["terrain_cost"], listed["scene"], listed["profiles"], listed["user"]}),
            ToJson("[null,'é',[0],77]"));
  EXPECT_THAT(Refusal("{'op':'update_obstacle','id':" + id + ",'shape':null}"), HasSubstr("shape"));

  Do("{'op':'remove_obstacle','id':" + id + "}");
  EXPECT_EQ(Costs(), ToJson("[1,1,1,1]"));
  EXPECT_THAT(Refusal("{'op':'obstacles','ids':[" + id + "]}"), HasSubstr(id));
}

TEST_F(OpsTest, RemovingASceneLeavesTheOthers) {
  Do("{'op':'create','width':3,'height':1}");
  const std::string add = "{'op':'add_obstacle','shape':{'type':'circle','radius':0.4},";
  Do(add + "'position':[0.5,0.5],'scene':'camp'}");
  Do(add + "'position':[1.5,0.5],'scene':'town'}");
  Do(add + "'position':[2.5,0.5],'scene':'camp'}");
  EXPECT_EQ(Do("{'op':'remove_scene','scene':'camp'}"), ToJson("{'removed':2}"));
  EXPECT_EQ(Costs(), ToJson("[1,null,1]"));
}

}  // namespace
}  // namespace flownav::test
