#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

class LinkOpsTest : public OpsTest {
 protected:
  void SetUp() override {
    Do("{'op':'create','width':20,'height':3}");
    Do("{'op':'block','cell':[10,0],'size':[1,3]}");
    EXPECT_EQ(Do("{'op':'add_link','from':[8.5,1.5],'to':[12.5,1.5],'cost':2}"),
              ToJson("{'id':1}"));
  }
};

TEST_F(LinkOpsTest, AreListedAsTheyWereGiven) {
  const std::string keys =
      "'from':[1,2],'to':[3,1],'cost':0,'two_way':true,'profiles':[4],'max_radius':2,'user':7}";
  Do("{'op':'add_link'," + keys);
  EXPECT_EQ(Do("{'op':'links','ids':[2]}")["links"][0], ToJson("{'id':2," + keys));
  Do("{'op':'remove_link','id':2}");
  EXPECT_EQ(Do("{'op':'links'}")["links"],
            ToJson("[{'id':1,'from':[8.5,1.5],'to':[12.5,1.5],'cost':2,'two_way':false,"
                   "'profiles':[0],'max_radius':null,'user':0}]"));
}

TEST_F(LinkOpsTest, BadOnesAreRefused) {
  const Json hash = Hash();
  const std::string add = "{'op':'add_link','from':[1,1],";
  EXPECT_THAT(Refusal(add + "'to':[20,1],'cost':1}"), HasSubstr("`to` (20, 1) is off the grid"));
  EXPECT_THAT(Refusal(add + "'to':[2,1],'cost':-1}"), HasSubstr("cost"));
  EXPECT_THAT(Refusal(add + "'to':[2,1]}"), HasSubstr("cost"));
  EXPECT_THAT(Refusal(add + "'to':[2,1],'cost':1,'profiles':[256]}"), HasSubstr("profiles[0]"));
  EXPECT_THAT(Refusal("{'op':'remove_link','id':2}"), HasSubstr("link"));
  EXPECT_EQ(Hash(), hash);
}

TEST_F(LinkOpsTest, ShowInSamplesAndPaths) {
  EXPECT_EQ(
      Do("{'op':'sample','goal':[15.5,1.5],'from':[[8.5,1.5]]}")["samples"][0],
      ToJson("{'state':'moving','direction':[1,0],'cost':5,'link':1,'link_exit':[12.5,1.5]}"));
  EXPECT_EQ(Do("{'op':'find_path','from':[5.5,1.5],'to':[15.5,1.5]}"),
            ToJson("{'path':[[5.5,1.5],[8.5,1.5],[12.5,1.5],[15.5,1.5]],'cost':8,"
                   "'links':[{'index':1,'link':1}]}"));
}

TEST_F(LinkOpsTest, CarryAnAgentThatCanBeHeld) {
  Do("{'op':'add_agents','positions':[[8.5,1.5]],'radius':0.4,'speed':4}");
  EXPECT_THAT(Refusal("{'op':'hold_on_link','agents':[1]}"), HasSubstr("not on a link"));
  Do("{'op':'move','agents':[1],'goal':[18.5,1.5]}");
  Do("{'op':'step'}");
  EXPECT_EQ(Do("{'op':'events'}")["events"],
            ToJson("[{'tick':1,'type':'link_entered','agent':1,'user':0,'link':1}]"));
  Do("{'op':'hold_on_link','agents':[1]}");
  Do("{'op':'step','ticks':100}");
  EXPECT_EQ(Do("{'op':'agent','id':1}")["crossing"],
            ToJson("{'link':1,'exit':[12.5,1.5],'progress':1,'held':true}"));
  Do("{'op':'hold_on_link','agents':[1],'held':false}");
  Do("{'op':'step','ticks':100}");
  EXPECT_EQ(Do("{'op':'events'}")["events"][0]["type"], "link_left");
  EXPECT_EQ(Do("{'op':'agent','id':1}")["state"], "arrived");
}

}  // namespace
}  // namespace flownav::test
