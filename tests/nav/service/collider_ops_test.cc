#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

TEST_F(OpsTest, EveryKeyOfAnObstacleReadsBackAndNullRestoresItsDefault) {
  Do("{'op':'create','width':8,'height':8}");
  const Json place = ToJson(
      "{'position':[4,4],'shape':{'type':'compound','parts':["
      "{'shape':{'type':'rectangle','width':1,'height':2},'offset':[1,0],'rotation':0.5},"
      "{'shape':{'type':'circle','radius':1},'offset':[0,1],'rotation':0},"
      "{'shape':{'type':'capsule','radius':1,'length':3},'offset':[0,0],'rotation':0},"
      "{'shape':{'type':'ellipse','width':3,'height':1},'offset':[0,0],'rotation':0},"
      "{'shape':{'type':'polygon','points':[[0,0],[2,0],[0,1]]},'offset':[0,0],'rotation':0},"
      "{'shape':{'type':'polyline','points':[[0,0],[1,1]],'closed':true},'offset':[0,0],'rotation':"
      "0},"
      "{'shape':{'type':'point'},'offset':[2,2],'rotation':0}]}}");
  const Json options = ToJson(
      "{'rotation':0.25,'offset':[1,-1],'groups':{'membership':6,'filter':8},'scene':'s',"
      "'name':'n','user':7,'terrain_cost':2,'breach_cost':9,'profiles':[1,3],'blocks_sight':false,"
      "'blocks_bullets':false,'deck':true,'active':false,'class':'c','properties':{'hp':'3'}}");
  Json obstacle = place;
  obstacle["op"] = "add_obstacle";
  const Json id = Do(obstacle.dump())["id"];
  const Json plain = Do("{'op':'obstacles'}");

  Json update = options;
  update.update({{"op", "update_obstacle"}, {"id", id}});
  Do(update.dump());
  Json expected = place;
  expected.update(options);
  expected["id"] = id;
  EXPECT_EQ(Do("{'op':'obstacles'}")["obstacles"][0], expected);

  for (const auto& option : options.items()) update[option.key()] = nullptr;
  Do(update.dump());
  EXPECT_EQ(Do("{'op':'obstacles'}"), plain);
}

TEST_F(OpsTest, AnOffsetTurnsWithItsObstacleAndADeckOpensWater) {
  Do("{'op':'create','width':4,'height':4}");
  Do("{'op':'block','cell':[0,0],'size':[4,1]}");
  Do("{'op':'add_obstacle','position':[1,1],'offset':[2,0.5],'rotation':1.5707964,"
     "'shape':{'type':'rectangle','width':2,'height':1}}");
  Do("{'op':'add_obstacle','position':[2.5,0.5],'shape':{'type':'circle','radius':0.4},'deck':"
     "true}");
  EXPECT_EQ(Rows(), "##.# .... #... #...");
}

TEST_F(OpsTest, LowCoverStopsMovementAndBulletsButNotSight) {
  Do("{'op':'create','width':10,'height':10}");
  const Json id = Do(
      "{'op':'add_obstacle','position':[5,5],'blocks_sight':false,'user':9,"
      "'shape':{'type':'rectangle','width':1,'height':2},'groups':{'membership':'enemy'}}")["id"];
  const auto clear = [&](const std::string& keys) {
    return Do("{'op':'line_clear','from':[1,5],'to':[9,5]," + keys + "}")["clear"];
  };
  EXPECT_EQ(clear("'for':'sight'"), true);
  EXPECT_EQ(clear("'for':'bullets'"), false);
  EXPECT_EQ(clear("'for':'bullets','groups':{'filter':['default','player']}"), true);
  EXPECT_EQ(clear("'for':'bullets','ignore':" + id.dump()), true);
  EXPECT_EQ(clear("'for':'movement'"), false);
  EXPECT_EQ(clear("'for':'movement','profile':1"), true);
  const std::string beside = "{'op':'line_clear','from':[2,6.5],'to':[8,6.5],'for':'movement'";
  EXPECT_EQ(Do(beside + "}")["clear"], true);
  EXPECT_EQ(Do(beside + ",'radius':1.5}")["clear"], false);

  const std::string ray = "{'op':'raycast','from':[1,5],'to':[9,5],'for':";
  EXPECT_EQ(Do(ray + "'sight'}"), ToJson("{'hit':false}"));
  EXPECT_EQ(Do(ray + "'bullets'}"),
            ToJson("{'hit':true,'point':[4.5,5],'normal':[-1,0],'distance':3.5,'user':9,'id':" +
                   id.dump() + "}"));
  Do("{'op':'block','cell':[2,4],'size':[1,2]}");
  EXPECT_EQ(Do(ray + "'movement'}").at("id"), nullptr);
}

TEST_F(OpsTest, LiveObstaclesHaveBoundsAndFlagsAndLeaveOutTheInactive) {
  Do("{'op':'create','width':10,'height':10}");
  const std::string add = "{'op':'add_obstacle','shape':{'type':'circle','radius':1},";
  const Json id =
      Do(add + "'position':[2,3],'blocks_bullets':false,'groups':{'filter':'player'}}")["id"];
  Do(add + "'position':[2,3],'active':false}");
  EXPECT_EQ(Do("{'op':'live_obstacles'}")["obstacles"],
            ToJson("[{'id':" + id.dump() +
                   ",'bounds':[[1,2],[3,4]],'solid':true,'deck':false,'blocks_sight':true,"
                   "'blocks_bullets':false,'groups':{'membership':1,'filter':2},'user':0}]"));
  const auto count = [&](const std::string& keys) {
    return Do("{'op':'live_obstacles'," + keys + "}")["obstacles"].size();
  };
  EXPECT_EQ(count("'box':[[5,5],[0,0]],'groups':{'membership':'player'}"), 1u);
  EXPECT_EQ(count("'box':[[5,5],[9,9]],'groups':{'membership':'player'}"), 0u);
  EXPECT_EQ(count("'box':[[5,5],[0,0]]"), 0u);
}

TEST_F(OpsTest, AViewShowsItsBaseWithoutTheOwnersGate) {
  Do("{'op':'create','width':3,'height':1}");
  Do("{'op':'add_obstacle','position':[1.5,0.5],'shape':{'type':'circle','radius':0.4},'groups':{'"
     "membership':['player',256]}}");
  Do("{'op':'set_profile_view','profile':1,'base':0,'without':'player'}");
  Do("{'op':'block','cell':[0,0]}");
  EXPECT_EQ(Rows(0) + Rows(1), "##.#..");
  EXPECT_EQ(Do("{'op':'profile_view','profile':1}"), ToJson("{'base':0,'without':2}"));
  Do("{'op':'set_profile_view','profile':1,'base':null}");
  EXPECT_EQ(Rows(1), "...");
  EXPECT_EQ(Do("{'op':'profile_view','profile':1}"), ToJson("{'base':null,'without':0}"));
}

TEST_F(OpsTest, AgentsHaveTwoPairsOfGroups) {
  Do("{'op':'create','width':8,'height':8}");
  const Json ids =
      Do("{'op':'add_agents','positions':[[2,2]],'radius':0.4,'speed':1,"
         "'groups':{'membership':'enemy'},'push_groups':{'filter':0}}")["ids"];
  Do("{'op':'update_agent','id':" + ids[0].dump() + ",'groups':{'filter':['default','vehicle']}}");
  const Json agent = Do("{'op':'agent','id':" + ids[0].dump() + "}");
  EXPECT_EQ(agent["groups"], ToJson("{'membership':4,'filter':129}"));
  EXPECT_EQ(agent["push_groups"], ToJson("{'membership':1,'filter':0}"));
  for (const std::string area : {"{'op':'agents_in_circle','position':[2,2],'radius':1",
                                 "{'op':'agents_in_box','box':[[0,0],[4,4]]"}) {
    EXPECT_EQ(Do(area + ",'groups':{'filter':'enemy'}}")["ids"], ids);
    EXPECT_EQ(Do(area + ",'groups':{'filter':'player'}}")["ids"].size(), 0u);
  }
}

TEST_F(OpsTest, GeometryNeedsNoWorld) {
  const std::string box = ",'box':[[0,0],[4,2]]}";
  EXPECT_EQ(Do("{'op':'push_circle_out_of_box','position':[2,0.5],'radius':1" + box)["position"],
            ToJson("[2,-1]"));
  EXPECT_EQ(Do("{'op':'segment_hits_box','from':[1,1],'to':[9,9]" + box)["hit"], true);
  EXPECT_EQ(Do("{'op':'segment_hits_box','from':[5,1],'to':[9,9]" + box)["hit"], false);
  EXPECT_EQ(Do("{'op':'rotate_point','position':[2,1],'rotation':1.5707964}")["position"],
            ToJson("[-1,2]"));
  const std::string placed =
      ",'position':[1,1],'rotation':1.5707964,'shape':{'type':'compound','parts':["
      "{'shape':{'type':'rectangle','width':1,'height':2},'offset':[1.5,0]}]}}";
  EXPECT_EQ(Do("{'op':'shape_bounds'" + placed)["bounds"], ToJson("[[0,2],[2,3]]"));
  Do("{'op':'create','width':4,'height':4}");
  EXPECT_EQ(Do("{'op':'shape_cells'" + placed)["runs"], ToJson("[{'cell':[0,2],'size':[2,1]}]"));
}

}  // namespace
}  // namespace flownav::test
