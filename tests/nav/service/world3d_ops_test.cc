#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

constexpr char kAddHillside[] =
    "{'op':'add_collider','position':[2,0,0.5],'ground':true,'scene':'hill','shape':{'type':"
    "'heightfield','rows':2,'columns':5,'heights':[0,0,1,5,5, 0,0,1,5,5],'scale':[1,0.5,1]}}";

TEST_F(OpsTest, CollidersBlockCellsAndAreTracedFromTheirObstacles) {
  Do("{'op':'create','width':4,'height':1}");
  EXPECT_EQ(Do("{'op':'add_collider','position':[2,1,0.5],'rotation':1.5707964,"
               "'shape':{'type':'box','half_extents':[0.2,1,1]}}"),
            ToJson("{'id':1}"));
  EXPECT_EQ(Costs(), ToJson("[1,null,null,1]"));
  const Json obstacle = Do("{'op':'obstacles_of','collider':1}")["ids"].at(0);
  EXPECT_EQ(Do("{'op':'collider_of','obstacle':" + obstacle.dump() + "}")["id"], 1);
  Do("{'op':'update_collider','id':1,'rotation':null,'offset':[1.5,0,0]}");
  EXPECT_EQ(Costs(), ToJson("[1,1,1,null]"));
  Do("{'op':'remove_collider','id':1}");
  EXPECT_EQ(Costs(), ToJson("[1,1,1,1]"));
  EXPECT_THAT(Refusal("{'op':'remove_collider','id':1}"), HasSubstr("no collider has id 1"));
}

TEST_F(OpsTest, EveryColliderShapeIsListedAsItWasGiven) {
  Do("{'op':'create','width':4,'height':4}");
  Json collider = ToJson(
      "{'position':[1,2,3],'offset':[0,1,0],'rotation':[0,1,0,1],'ground':false,'active':false,"
      "'blocks_sight':false,'blocks_bullets':false,'groups':{'membership':2,'filter':4},"
      "'scene':'a','user':5,'tag':'b','sensor':true,'shape':{'type':'compound','parts':[]}}");
  for (const char* shape :
       {"{'type':'box','half_extents':[1,2,3]}", "{'type':'sphere','radius':0.1}",
        "{'type':'capsule','radius':1,'half_height':2}",
        "{'type':'hull','points':[[0,0,0],[1,0,0],[0,1,0],[0,0,1]]}",
        "{'type':'mesh','vertices':[[0,0,0],[1,0,0],[0,1,0]],'indices':[0,1,2],'hollow':true}",
        "{'type':'heightfield','rows':2,'columns':2,'heights':[1,2,3,4],'scale':[1,2,3]}"}) {
    Json part = ToJson("{'offset':[1,0,0],'rotation':[0,0,0,2]}");
    part["shape"] = ToJson(shape);
    collider["shape"]["parts"].push_back(part);
  }
  collider["op"] = "add_collider";
  const Json id = Do(collider.dump())["id"];
  collider["id"] = id;
  collider.erase("op");
  EXPECT_EQ(Do("{'op':'colliders'}")["colliders"], Json::array({collider}));
}

TEST_F(OpsTest, ACapsuleOfAFullHeightIsASensor) {
  Do("{'op':'create','width':4,'height':1}");
  const std::string add =
      "{'op':'add_collider','position':[2,1,0.5],'sensor':true,'shape':{'type':'capsule','radius':"
      "0.5,";
  Do(add + "'height':2}}");
  EXPECT_EQ(Do("{'op':'colliders'}")["colliders"][0]["shape"]["half_height"], 0.5);
  EXPECT_EQ(Costs(), ToJson("[1,1,1,1]"));
  EXPECT_EQ(Do("{'op':'sensors_of','collider':1}")["ids"], ToJson("[1]"));
  EXPECT_THAT(Refusal(add + "'height':2,'half_height':1}}"), HasSubstr("not both"));
  EXPECT_THAT(Refusal(add + "'height':-2}}"), HasSubstr("height"));
}

TEST_F(OpsTest, WalkersDecideWhatGroundCostsAndBlocks) {
  Do("{'op':'create','width':4,'height':1}");
  Do(kAddHillside);
  Do("{'op':'set_walker','slope_cost':2}");
  Do("{'op':'set_walker','head_height':3}");
  EXPECT_EQ(Costs(), ToJson("[1,2,null,1]"));
  EXPECT_EQ(Do("{'op':'ground_height','points':[[1.5,0.5],[9,9]]}")["heights"], ToJson("[0.25,0]"));
  Do("{'op':'set_walker','profile':7,'max_slope':0.5}");
  Do("{'op':'remove_walker'}");
  EXPECT_EQ(Costs(), ToJson("[1,1,1,1]"));
  EXPECT_EQ(Do("{'op':'walkers'}")["walkers"],
            ToJson("[{'profile':7,'step_height':0.4,'head_height':2,'max_slope':0.5,"
                   "'slope_cost':0}]"));
}

TEST_F(OpsTest, CollidersGoWithTheirWorldItsSavesAndTheirScene) {
  const ScratchFolder folder;
  const std::string path = "'path':'" + folder.Write("hill.save", "") + "'}";
  Do("{'op':'create','width':4,'height':1}");
  Do(kAddHillside);
  Do("{'op':'save'," + path);
  Do("{'op':'create','width':9,'height':9}");
  EXPECT_EQ(Do("{'op':'colliders'}")["colliders"], Json::array());
  Do("{'op':'load'," + path);
  EXPECT_EQ(Do("{'op':'ground_height','points':[[3.5,0.5]]}")["heights"], ToJson("[2.5]"));
  EXPECT_EQ(Do("{'op':'remove_scene','scene':'hill'}")["removed"], 1);
  EXPECT_EQ(Costs(), ToJson("[1,1,1,1]"));
}

TEST_F(OpsTest, BodiesMeetTheWorldOrTheGivenBoxes) {
  const std::string step =
      "{'op':'step_bodies','ticks':40,'bodies':[{'position':[0,1,0.5],"
      "'velocity':[4,0,0]}],'floor':0";
  EXPECT_THAT(Refusal(step + "}"), HasSubstr("no world yet"));
  const Json boxed = Do(step +
                        ",'tag':'static','candidates':[{'low':[1,0,0],'high':[2,9,1]},"
                        "{'low':[3,0,0],'high':[4,9,1],'tag':'static'}]}")["bodies"];
  EXPECT_EQ(boxed[0]["position"], ToJson("[2.5,0.5,0.5]"));
  EXPECT_EQ(boxed[0]["grounded"], true);

  Do("{'op':'create','width':9,'height':1}");
  Do("{'op':'add_obstacle','position':[6,0.5],'shape':{'type':'circle','radius':1}}");
  EXPECT_EQ(Do(step + "}")["bodies"][0]["position"], ToJson("[4.5,0.5,0.5]"));
  EXPECT_EQ(Do("{'op':'step_bodies','floor':0,'bodies':" + boxed.dump() + "}")["bodies"], boxed);
  EXPECT_THAT(Refusal("{'op':'step_bodies','ticks':0,'dt':-1,'bodies':[]}"), HasSubstr("dt is -1"));
}

TEST_F(OpsTest, BadCollidersAreRefusedWithTheirPlace) {
  Do("{'op':'create','width':4,'height':4}");
  const auto refusal = [&](const std::string& shape) {
    return Refusal("{'op':'add_collider','position':[0,0,0],'shape':" + shape + "}");
  };
  EXPECT_THAT(refusal("{'type':'mesh','vertices':[[0,0,0]],'indices':[0,0,4]}"),
              HasSubstr("indices[2] is 4, but it has 1 vertices"));
  EXPECT_THAT(refusal("{'type':'mesh','vertices':[],'indices':[-1]}"),
              HasSubstr("shape.indices[0]"));
  EXPECT_THAT(refusal("{'type':'heightfield','rows':2,'columns':2,'heights':[0]}"),
              HasSubstr("1 heights, but 2 rows of 2 columns need 4"));
  EXPECT_THAT(refusal("{'type':'cone'}"), HasSubstr("heightfield"));
  EXPECT_THAT(refusal("{'type':'sphere','radius':1,'height':2}"), HasSubstr("height"));
  EXPECT_THAT(Refusal("{'op':'add_collider','position':[0,0]}"), HasSubstr("shape"));
  EXPECT_EQ(Do("{'op':'colliders'}")["colliders"], Json::array());
}

}  // namespace
}  // namespace flownav::test
