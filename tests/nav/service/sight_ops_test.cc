// The ops for see-through cells, and for fog of war.
#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

class SightOpsTest : public OpsTest {
 protected:
  SightOpsTest() { Do("{'op':'create','width':8,'height':1}"); }

  bool IsClear() {
    return Do("{'op':'line_clear','from':[0.5,0.5],'to':[7.5,0.5],'for':'sight'}")["clear"];
  }
};

TEST_F(SightOpsTest, ACellOrAPaintIsMadeSeeThroughAndUndone) {
  Do("{'op':'block','cell':[3,0],'size':[2,1]}");
  EXPECT_FALSE(IsClear());
  Do("{'op':'set_see_through','cell':[3,0],'size':[2,1],'see_through':true}");
  EXPECT_TRUE(IsClear());
  const Json undo =
      Do("{'op':'edit','edits':[{'type':'rect','cell':[4,0],'see_through':false}]}")["undo"];
  EXPECT_EQ(Do("{'op':'cell','cell':[4,0]}")["opaque"], true);
  EXPECT_EQ(Do("{'op':'raycast','from':[0,0.5],'to':[8,0.5],'for':'bullets'}")["distance"], 4);
  Do("{'op':'edit','edits':" + undo.dump() + "}");
  EXPECT_TRUE(IsClear());
  EXPECT_THAT(Refusal("{'op':'set_see_through','cell':[3,0]}"), HasSubstr("see_through"));
}

TEST_F(SightOpsTest, ATileLayersRuleIsSeeThrough) {
  Do("{'op':'add_tile_layer','classes':{'sea':{'blocked':true,'see_through':true}}}");
  Do("{'op':'set_tiles','cell':[3,0],'tiles':['sea']}");
  Do("{'op':'sync_tiles'}");
  EXPECT_EQ(Rows(), "...#....");
  EXPECT_TRUE(IsClear());
}

TEST_F(SightOpsTest, AMapsRuleIsSeeThroughAndIsReported) {
  const ScratchFolder folder;
  const std::string path = folder.Write("a.map", "type octile\nheight 1\nwidth 8\nmap\n..WTT...\n");
  Do("{'op':'load_map','path':'" + path + "'}");
  EXPECT_FALSE(IsClear());
  Do("{'op':'load_map','path':'" + path + "','see_through':['T']}");
  EXPECT_TRUE(IsClear());
  EXPECT_EQ(Do("{'op':'map_info'}")["see_through"][0]["tiles"], 2);
  EXPECT_THAT(Flownav({"info", path, "--see-through", "T"}).out,
              testing::ContainsRegex("T +flag +0 +see-through +2"));
}

TEST_F(SightOpsTest, VisionGivesEveryCellOrSomePositions) {
  Do("{'op':'add_agents','positions':[[0.5,0.5]],'radius':0.4,'speed':1,'team':2,'sight_range':1}");
  Do("{'op':'step'}");
  Do("{'op':'teleport','id':1,'position':[3.5,0.5]}");
  Do("{'op':'set_explored','team':2,'explored':true,'cell':[7,0]}");
  EXPECT_EQ(
      Do("{'op':'vision','team':2}")["states"],
      ToJson("['explored','explored','visible','visible','visible','unseen','unseen','explored']"));
  Do("{'op':'set_explored','team':2,'explored':false}");
  EXPECT_EQ(Do("{'op':'vision','team':2,'positions':[[4,0],[0,0],[-1,0]]}")["states"],
            ToJson("['visible','unseen','unseen']"));
  EXPECT_THAT(Refusal("{'op':'vision'}"), HasSubstr("team"));
}

TEST_F(SightOpsTest, AViewerShowsAnEnemyToItsTeam) {
  Do("{'op':'add_agents','positions':[[0.5,0.5]],'radius':0.4,'speed':1}");
  Do("{'op':'add_agents','positions':[[7.5,0.5]],'radius':0.4,'speed':1,'team':1}");
  const std::string nearest =
      "{'op':'nearest_agents','agents':[1,2],'radius':9,'only_visible':true}";
  EXPECT_EQ(Do("{'op':'add_viewer','position':[4,0],'sight_range':2,'user':7}")["id"], 1);
  EXPECT_EQ(Do(nearest)["ids"], ToJson("[null,null]"));
  Do("{'op':'update_viewer','id':1,'sight_range':3}");
  EXPECT_EQ(Do(nearest)["ids"], ToJson("[2,null]"));
  EXPECT_EQ(Do("{'op':'viewers'}")["viewers"],
            ToJson("[{'id':1,'position':[4,0],'sight_range':3,'team':0,'profile':0,'over_walls':"
                   "false,'user':7}]"));
  Do("{'op':'remove_viewer','id':1}");
  EXPECT_THAT(Refusal("{'op':'remove_viewer','id':1}"), HasSubstr("viewer"));
  EXPECT_THAT(Refusal("{'op':'add_viewer','position':[4,0]}"), HasSubstr("sight_range"));
}

}  // namespace
}  // namespace flownav::test
