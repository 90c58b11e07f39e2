// The ops for see-through cells.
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

}  // namespace
}  // namespace flownav::test
