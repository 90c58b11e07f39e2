#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

class StateOpsTest : public OpsTest {
 protected:
  StateOpsTest() {
    Do("{'op':'create','width':40,'height':20}");
    Do("{'op':'add_agents','positions':[[2,5],[2,9]],'radius':0.5,'speed':4}");
    Do("{'op':'move','agents':[1,2],'goal':[30,5]}");
    Do("{'op':'step','ticks':10}");
  }

  std::string OnFile(const std::string& op, const std::string& name) const {
    return "{'op':'" + op + "','path':'" + folder_.PathOf(name) + "'}";
  }
  Json Hash() { return Do("{'op':'hash'}")["hash"]; }

  ScratchFolder folder_;
};

TEST_F(StateOpsTest, ASaveLoadsWithNoWorldAndGivesItsHash) {
  const Json saved = Do(OnFile("save", "a.save"));
  EXPECT_EQ(saved, (Json{{"hash", Hash()}}));
  EXPECT_EQ(folder_.CountFiles(), 1);
  const Json later = Do("{'op':'step','ticks':50}")["hash"];

  interpreter_ = service::Interpreter();
  EXPECT_EQ(Do(OnFile("load", "a.save")), saved);
  EXPECT_EQ(Do("{'op':'step','ticks':50}")["hash"], later);
}

TEST_F(StateOpsTest, AFailedLoadOrSaveKeepsTheWorld) {
  Do(OnFile("save", "a.save"));
  std::string bytes = folder_.Read("a.save");
  folder_.Write("short.save", bytes.substr(0, bytes.size() - 1));
  bytes[bytes.size() / 2] ^= 1;
  folder_.Write("flipped.save", bytes);
  const Json hash = Do("{'op':'step'}")["hash"];

  EXPECT_THAT(Refusal(OnFile("load", "short.save")),
              HasSubstr("short.save: the save is truncated"));
  EXPECT_THAT(Refusal(OnFile("load", "flipped.save")), HasSubstr("checksum"));
  EXPECT_THAT(Refusal(OnFile("load", "none.save")), HasSubstr("none.save"));
  EXPECT_THAT(Refusal(OnFile("save", "none/a.save")), HasSubstr("cannot write"));
  EXPECT_EQ(Hash(), hash);
}

TEST_F(StateOpsTest, SnapshotsAreRestoredByName) {
  const Json first = Do("{'op':'snapshot'}");
  Do("{'op':'block','cell':[9,0],'size':[1,12]}");
  Do("{'op':'step','ticks':300}");
  const Json second = Do("{'op':'snapshot','name':'late'}");
  ASSERT_NE(first, second);
  ASSERT_FALSE(Do("{'op':'events'}")["events"].empty());

  EXPECT_EQ(Do("{'op':'restore'}"), first);
  EXPECT_TRUE(Do("{'op':'events'}")["events"].empty());
  EXPECT_EQ(Do("{'op':'restore','name':'late'}"), second);
  Do("{'op':'drop_snapshot','name':'late'}");
  EXPECT_THAT(Refusal("{'op':'restore','name':'late'}"), HasSubstr("no snapshot"));
  EXPECT_THAT(Refusal("{'op':'drop_snapshot','name':'late'}"), HasSubstr("no snapshot"));
  Do("{'op':'create','width':4,'height':4}");
  EXPECT_THAT(Refusal("{'op':'restore'}"), HasSubstr("another grid"));
}

TEST_F(StateOpsTest, TheNumberOfSnapshotsIsLimited) {
  for (int i = 0; i < 1024; ++i) Do("{'op':'snapshot','name':'" + std::to_string(i) + "'}");
  EXPECT_THAT(Refusal("{'op':'snapshot'}"), HasSubstr("limit is 1024"));
  Do("{'op':'snapshot','name':'7'}");
}

}  // namespace
}  // namespace flownav::test
