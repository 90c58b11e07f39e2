#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

// In a corridor of 10 cells every cost is a whole number.
class CorridorTest : public OpsTest {
 protected:
  CorridorTest() { Do("{'op':'create','width':10,'height':1}"); }

  Json CostFromTheStart(const std::string& goal) {
    return Do("{'op':'sample','from':[[0.5,0.5]],'goal':" + goal + "}")["samples"][0]["cost"];
  }
};

TEST_F(CorridorTest, SamplesHaveEveryState) {
  Do("{'op':'block','cell':[8,0]}");
  Json samples =
      Do("{'op':'sample','goal':[3.5,0.5],'from':[[0.5,0.5],[3.5,0.5],[9.5,0.5],"
         "[8.1,0.5],[-1,0]]}")["samples"];
  EXPECT_EQ(samples, ToJson("[{'state':'moving','direction':[1,0],'cost':3},"
                            "{'state':'arrived','direction':[0,0],'cost':0},"
                            "{'state':'unreachable','direction':[0,0],'cost':null},"
                            "{'state':'blocked','direction':[-1,0],'cost':null},"
                            "{'state':'outside','direction':[0,0],'cost':null}]"));
}

TEST_F(CorridorTest, EveryKindOfGoalLeadsToItsOwnPlace) {
  const Json wall =
      Do("{'op':'add_obstacle','position':[9.5,0.5],"
         "'shape':{'type':'rectangle','width':1,'height':1}}")["id"];
  EXPECT_EQ(CostFromTheStart("{'position':[7.5,0.5]}"), 7);
  EXPECT_EQ(CostFromTheStart("{'position':[7.5,0.5],'shape':{'type':'circle','radius':2}}"), 5);
  EXPECT_EQ(CostFromTheStart("{'obstacle':" + wall.dump() + "}"), 8);
  EXPECT_EQ(CostFromTheStart("{'away_from':[0.5,0.5],'distance':3}"), 4);
  EXPECT_EQ(CostFromTheStart("{'any':[[6.5,0.5],{'position':[2.5,0.5],'start_cost':1}]}"), 3);
  EXPECT_EQ(CostFromTheStart("{'any':[{'any':[{'position':[1.5,0.5],'start_cost':2}],"
                             "'start_cost':10}]}"),
            13);
}

TEST_F(CorridorTest, RoutesAndTheirGoalsAreGivenForEachPoint) {
  const std::string keys = "'goal':{'any':[[0.5,0.5],[9.5,0.5]]},'from':[[7.5,0.5],[20,0]]}";
  EXPECT_EQ(Do("{'op':'which_goal'," + keys), ToJson("{'goals':[1,null]}"));
  EXPECT_EQ(Do("{'op':'trace_path'," + keys), ToJson("{'paths':[[[7.5,0.5],[9.5,0.5]],[]]}"));
}

TEST_F(CorridorTest, DistancesAndGoalCellsAreTheSolversOwn) {
  Do("{'op':'block','cell':[2,0],'size':[8,1]}");
  EXPECT_EQ(Do("{'op':'goal_cells','goal':[50,0]}"),
            ToJson("{'cells':[{'cell':[1,0],'distance':0}]}"));
  EXPECT_EQ(Do("{'op':'distances','goal':[50,0]}"),
            ToJson("{'columns':10,'rows':1,'distance_per_cell':408,"
                   "'distances':[408,0,null,null,null,null,null,null,null,null]}"));
}

TEST_F(CorridorTest, ReachabilityFollowsTheProfileAndTheRadius) {
  Do("{'op':'block','cell':[5,0]}");
  const std::string journey = "'from':[0.5,0.5],'to':[9.5,0.5]";
  EXPECT_EQ(Do("{'op':'is_reachable'," + journey + "}")["reachable"], false);
  EXPECT_EQ(Do("{'op':'is_reachable'," + journey + ",'profile':1}")["reachable"], true);
  EXPECT_EQ(Do("{'op':'is_reachable'," + journey + ",'profile':1,'radius':1}")["reachable"], false);
  EXPECT_EQ(Do("{'op':'nearest_reachable'," + journey + "}"), ToJson("{'position':[4.5,0.5]}"));
  Do("{'op':'prepare_routes','profile':1}");
  EXPECT_EQ(Do("{'op':'find_path'," + journey + "}"), ToJson("{'path':[],'cost':null}"));
  EXPECT_EQ(Do("{'op':'find_path'," + journey + ",'profile':1}"),
            ToJson("{'path':[[0.5,0.5],[9.5,0.5]],'cost':9}"));
}

TEST_F(CorridorTest, APreviewChangesNothing) {
  const Json before = Do("{'op':'cells'}");
  Json preview =
      Do("{'op':'preview_obstacle','goal':[9.5,0.5],'from':[[0.5,0.5]],'obstacle':"
         "{'position':[5,0.5],'shape':{'type':'circle','radius':1}}}");
  EXPECT_EQ(preview["cuts_off"], true);
  EXPECT_EQ(preview["before"][0]["cost"], 9);
  EXPECT_EQ(preview["after"][0]["state"], "unreachable");
  EXPECT_EQ(Do("{'op':'cells'}"), before);
}

TEST_F(OpsTest, TheMetricIsAnyAngleUnlessNamed) {
  Do("{'op':'create','width':41,'height':21}");
  const std::string sample = "{'op':'sample','goal':[40.5,20.5],'from':[[0.5,0.5]]";
  const double octile = Do(sample + ",'metric':'octile'}")["samples"][0]["cost"];
  const double any_angle = Do(sample + "}")["samples"][0]["cost"];
  EXPECT_NEAR(octile, 48.28, 0.01);
  EXPECT_NEAR(any_angle, 44.72, 0.6);
}

TEST_F(OpsTest, PrefetchingResumesAcrossCommands) {
  Do("{'op':'create','width':320,'height':32}");
  const std::string keys = "'goal':[0,0],'from':[[319,0]]";
  int calls = 1;
  while (Do("{'op':'prefetch','budget':2," + keys + "}")["ready"] == false) ASSERT_LT(++calls, 50);
  EXPECT_GE(calls, 5);

  const Json solved = Do("{'op':'stats'}")["tiles_solved"];
  Do("{'op':'sample'," + keys + "}");
  EXPECT_EQ(Do("{'op':'stats'}")["tiles_solved"], solved);
}

TEST_F(OpsTest, ABatchFillsTheCacheAndEvictionEmptiesIt) {
  Do("{'op':'create','width':64,'height':64}");
  Do("{'op':'solve','fields':[{'goal':[1,1]},{'goal':[1,1],'metric':'octile'}]}");
  EXPECT_EQ(Do("{'op':'stats'}")["tiles"], 8);
  Do("{'op':'evict_fields'}");
  Do("{'op':'set_cache_budget','bytes':1e9}");
  Json stats = Do("{'op':'stats'}");
  EXPECT_EQ(stats["tiles"], 0);
  EXPECT_EQ(stats["budget"], 1'000'000'000);
}

}  // namespace
}  // namespace flownav::test
