#include <cmath>

#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

class AgentOpsTest : public OpsTest {
 protected:
  AgentOpsTest() {
    Do("{'op':'create','width':40,'height':20}");
    const Json ids = Do("{'op':'add_agents','positions':[[2,5],[2,9]],'radius':0.5,'speed':4}");
    EXPECT_EQ(ids, ToJson("{'ids':[1,2]}"));
  }

  Json Agent(int id) { return Do("{'op':'agent','id':" + std::to_string(id) + "}"); }
  double Distance(int id, double x, double y) {
    const Json position = Agent(id)["position"];
    return std::hypot(position[0].get<double>() - x, position[1].get<double>() - y);
  }
  void Wait(int ticks) { Do("{'op':'step','ticks':" + std::to_string(ticks) + "}"); }
};

TEST_F(AgentOpsTest, TickTimesAreThoseOfTheLastTickAlone) {
  EXPECT_EQ(Do("{'op':'tick_times'}")["milliseconds"]["total"], 0);
  Do("{'op':'move','agents':[1],'goal':[30,5]}");
  const double outside = Do("{'op':'step'}")["milliseconds"];
  Json times = Do("{'op':'tick_times'}")["milliseconds"];
  const double total = times["total"];
  EXPECT_LE(times["traffic"], times["routes"]);
  times.erase("total");
  times.erase("traffic");
  double sum = 0;
  for (const Json& phase : times) sum += phase.get<double>();
  EXPECT_EQ(times.size(), 8u);
  EXPECT_NEAR(sum, total, total * 1e-5);
  EXPECT_LE(total, outside);
  EXPECT_GT(times["routes"], 0);
  EXPECT_GT(Do("{'op':'stats'}")["terrain_bytes"], 0);

  Do("{'op':'step','dt':0}");
  EXPECT_EQ(Do("{'op':'tick_times'}")["milliseconds"]["routes"], 0);
}

TEST_F(AgentOpsTest, StepAndAgentsHaveJustTheirKeys) {
  EXPECT_EQ(Do("{'op':'move','agents':[1],'goal':[30,5]}"), Json::object());
  Json step = Do("{'op':'step'}");
  EXPECT_EQ(step.size(), 3u);
  EXPECT_EQ(step["tick"], 1);
  EXPECT_THAT(step["hash"].get<std::string>(), testing::MatchesRegex("[0-9a-f]{16}"));
  EXPECT_GE(step["milliseconds"], 0);
  EXPECT_NEAR(Distance(1, 2, 5), 0.2, 0.01);

  EXPECT_EQ(Do("{'op':'step','ticks':4,'dt':0.5}")["tick"], 5);
  const Json agents = Do("{'op':'agents'}")["agents"];
  EXPECT_EQ(agents[0]["state"], "moving");
  EXPECT_NEAR(agents[0]["position"][0], 10.2, 0.05);
  EXPECT_NEAR(agents[0]["velocity"][0], 4, 0.05);
  EXPECT_EQ(agents[1], ToJson("{'id':2,'position':[2,9],'velocity':[0,0],'state':'idle'}"));
}

TEST_F(AgentOpsTest, EveryOptionIsKeptAndCanBeChanged) {
  const std::string options =
      "'radius':0.75,'speed':2,'heading':[0,-1],'acceleration':3,'turn_rate':1.5,'profile':4,"
      "'priority':5,'team':6,'external':true,'user':9007199254740991,"
      "'groups':{'membership':2,'filter':3},'push_groups':{'membership':4,'filter':5},"
      "'mass':7,'active':false,'sight_range':9";
  Do("{'op':'add_agents','positions':[[20,10]]," + options + "}");
  Json expected =
      ToJson("{'position':[20,10]," + options +
             ",'velocity':[0,0],'state':'idle','holding':false,'queued':0,'order':null}");
  EXPECT_EQ(Agent(3), expected);

  Do("{'op':'update_agent','id':3,'position':[21,11],'turn_rate':null,'team':0,'mass':null}");
  expected.update(ToJson("{'position':[21,11],'turn_rate':null,'team':0,'mass':null}"));
  EXPECT_EQ(Agent(3), expected);
  Do("{'op':'set_positions','agents':[3],'positions':[[22,12]]}");
  EXPECT_EQ(Distance(3, 22, 12), 0);
  Do("{'op':'teleport','id':1,'position':[7,8]}");
  EXPECT_EQ(Distance(1, 7, 8), 0);
}

TEST_F(AgentOpsTest, EventsCoverEveryTickOfTheLastStep) {
  Do("{'op':'update_agent','id':2,'user':77}");
  Do("{'op':'block','cell':[20,0],'size':[1,20]}");
  Do("{'op':'move','agents':[1],'goal':[6,5]}");
  Do("{'op':'move','agents':[2],'goal':[30,9]}");
  Wait(300);
  Json events = Do("{'op':'events'}")["events"];
  ASSERT_EQ(events.size(), 2u);
  EXPECT_NEAR(events[0]["tick"], 20, 5);
  EXPECT_GT(events[1]["tick"], 80);
  for (Json& event : events) event.erase("tick");
  EXPECT_EQ(events, ToJson("[{'type':'arrived','agent':1,'user':0},"
                           "{'type':'unreachable','agent':2,'user':77,'obstacle':null}]"));
  Wait(1);
  EXPECT_EQ(Do("{'op':'events'}"), ToJson("{'events':[],'dropped':0}"));
}

TEST_F(AgentOpsTest, AFollowerKeepsItsRangeUntilItsTargetIsRemoved) {
  Do("{'op':'move','agents':[1],'goal':{'agent':2},'range':3}");
  Do("{'op':'move','agents':[2],'goal':[35,15]}");
  Wait(300);
  EXPECT_NEAR(Distance(1, 35, 15), 3.5, 0.6);
  Do("{'op':'remove_agents','agents':[2,2]}");
  Wait(1);
  EXPECT_EQ(Do("{'op':'events'}")["events"][0]["type"], "target_lost");
  EXPECT_EQ(Do("{'op':'agents'}")["agents"].size(), 1u);
}

TEST_F(AgentOpsTest, AsAFieldsGoalAnAgentIsWhereItStands) {
  EXPECT_EQ(Do("{'op':'sample','goal':{'agent':2},'from':[[30,3]]}"),
            Do("{'op':'sample','goal':[2,9],'from':[[30,3]]}"));
}

TEST_F(AgentOpsTest, OrdersQueueKeepShapeStopAndHold) {
  Do("{'op':'move','agents':[1,2],'goal':[20,10],'keep_shape':true}");
  Wait(200);
  EXPECT_LT(Distance(1, 20, 8) + Distance(2, 20, 12), 0.5);
  Do("{'op':'move','agents':[1,2],'goal':[30,5]}");
  Do("{'op':'move','agents':[1,2],'goal':[30,15],'queue':true}");
  EXPECT_EQ(Agent(1)["queued"], 1);
  Do("{'op':'stop','agents':[1]}");
  Do("{'op':'hold','agents':[2]}");
  for (const int id : {1, 2}) {
    EXPECT_EQ(Agent(id)["state"], "idle");
    EXPECT_EQ(Agent(id)["queued"], 0);
    EXPECT_EQ(Agent(id)["holding"], id == 2);
  }
}

TEST_F(AgentOpsTest, AreasAndArraysAreRead) {
  EXPECT_EQ(Do("{'op':'agents_in_circle','position':[2,11],'radius':2}")["ids"], ToJson("[2]"));
  EXPECT_EQ(Do("{'op':'agents_in_box','box':[[9,6],[0,0]]}")["ids"], ToJson("[1]"));
  Do("{'op':'move','agents':[1],'goal':[30,5]}");
  Wait(1);
  const Json before = Do("{'op':'agent_arrays','blend':0}");
  EXPECT_EQ(before["positions"], ToJson("[[2,5],[2,9]]"));
  EXPECT_EQ(before["states"], ToJson("['moving','idle']"));
  EXPECT_EQ(Do("{'op':'agent_arrays'}")["positions"][0], Agent(1)["position"]);
}

TEST_F(AgentOpsTest, NearestAgentsGoesByRadiusTeamsAndLine) {
  Do("{'op':'add_agents','positions':[[8,5],[2,17]],'radius':1,'speed':1,'team':7}");
  Do("{'op':'add_obstacle','position':[5,5],'shape':{'type':'circle','radius':1},'blocks_bullets':"
     "false}");
  const auto nearest = [&](const std::string& keys) {
    return Do("{'op':'nearest_agents','agents':[1,4]," + keys + "}")["ids"].dump();
  };
  EXPECT_EQ(nearest("'radius':4.5"), "[3,null]");
  EXPECT_EQ(nearest("'radius':20,'teams':null,'needs_line':null"), "[3,2]");
  EXPECT_EQ(nearest("'radius':20,'needs_line':'sight'"), "[4,2]");
  EXPECT_EQ(nearest("'radius':20,'needs_line':'bullets'"), "[3,2]");
  EXPECT_EQ(nearest("'radius':20,'teams':[0]"), "[2,2]");
  EXPECT_EQ(nearest("'radius':20,'teams':[]"), "[null,null]");
}

TEST_F(AgentOpsTest, TheOrderIsGivenAsMoveTakesIt) {
  Do("{'op':'add_obstacle','position':[30,15],'shape':{'type':'circle','radius':2}}");
  const std::string any =
      "'goal':{'any':[[1,2],{'position':[3,4],'start_cost':5},{'away_from':[6,7],'distance':8}"
      ",{'position':[9,9],'shape':{'type':'circle','radius':2},'start_cost':1}]}";
  const Json plain = ToJson(
      "{'range':null,'keep_shape':false,'match_speed':false,'formation':null,'needs_line':null,'"
      "breach':false,'loop':false}");
  for (const std::string& order : std::vector<std::string>{
           "'goal':[30,5],'range':2,'needs_line':'bullets','breach':true,'loop':true",
           "'goal':[30,5],'keep_shape':true,'formation':null",
           "'goal':{'agent':2},'range':1.5,'match_speed':true", "'goal':{'obstacle':1}",
           "'goal':[30,5],'formation':{'shape':'box','spacing':2.5,'facing':[0,-2]}",
           "'goal':[30,5],'formation':{'shape':'kept','spacing':null,'facing':null}", any}) {
    Do("{'op':'move','agents':[1]," + order + "}");
    Json expected = plain;
    expected.update(ToJson("{" + order + "}"));
    EXPECT_EQ(Agent(1)["order"], expected);
  }
}

TEST_F(AgentOpsTest, AFormationStandsAtItsGoalWithItsShapeSpacingAndFacing) {
  const auto apart_in = [&](const std::string& shape, const std::string& goal) {
    Do("{'op':'move','agents':[1,2],'goal':" + goal + ",'formation':{'shape':'" + shape +
       "','spacing':3,'facing':[0,1]}}");
    Wait(400);
    const Json at = Do("{'op':'agent_arrays'}")["positions"];
    return std::vector{std::abs(at[0][0].get<double>() - at[1][0].get<double>()),
                       std::abs(at[0][1].get<double>() - at[1][1].get<double>())};
  };
  const auto near = [](double x, double y) {
    return testing::Pointwise(testing::DoubleNear(0.5), {x, y});
  };
  EXPECT_THAT(apart_in("line", "[30,10]"), near(3, 0));
  EXPECT_THAT(apart_in("column", "[10,10]"), near(0, 3));
}

TEST_F(AgentOpsTest, AnUnreachableEventNamesTheObstacleInTheWayOrNull) {
  const auto named = [&] {
    Do("{'op':'stop','agents':[1]}");
    Do("{'op':'move','agents':[1],'goal':[30,5],'breach':true}");
    Wait(200);
    return Do("{'op':'events'}")["events"].at(0).at("obstacle");
  };
  const Json wall =
      Do("{'op':'add_obstacle','position':[15,0],'shape':{'type':'rectangle','width':1,'height':"
         "200},'breach_cost':4}")["id"];
  EXPECT_EQ(named(), wall);
  Do("{'op':'block','cell':[20,0],'size':[1,20]}");
  EXPECT_EQ(named(), nullptr);
}

TEST_F(AgentOpsTest, WithMatchSpeedTheFastWaitForTheSlow) {
  Do("{'op':'set_speed','agents':[2],'speed':1}");
  Do("{'op':'move','agents':[1,2],'goal':[38,7],'match_speed':true}");
  Wait(160);
  EXPECT_NEAR(Distance(1, 2, 5), 8, 3);
}

TEST_F(AgentOpsTest, CargoIsUnloadedOnAFreeSpotAndGoesOn) {
  Do("{'op':'move','agents':[1],'goal':[30,5]}");
  Do("{'op':'update_agent','id':1,'active':false}");
  Wait(20);
  EXPECT_EQ(Distance(1, 2, 5), 0);
  EXPECT_EQ(Do("{'op':'agents_in_box','box':[[0,0],[40,20]]}")["ids"], ToJson("[2]"));
  EXPECT_EQ(Do("{'op':'agent_arrays'}")["active"], ToJson("[false,true]"));

  Do("{'op':'block','cell':[0,0],'size':[40,20],'profile':1}");
  const std::string ask = "{'op':'free_spots','position':[2,9],'radius':0.5,'count':3";
  EXPECT_EQ(Do(ask + ",'profile':1}"), ToJson("{'positions':[]}"));
  const Json spots = Do(ask + "}")["positions"];
  ASSERT_EQ(spots.size(), 3u);
  Do("{'op':'update_agent','id':1,'active':true,'position':" + spots[0].dump() + "}");
  EXPECT_NEAR(Distance(1, 2, 9), 1.1, 0.1);
  Wait(200);
  EXPECT_LT(Distance(1, 30, 5), 0.5);
}

TEST_F(AgentOpsTest, FaceAndSetSpeedChangeOneThingEach) {
  Json expected = Agent(2);
  expected.update(ToJson("{'heading':[0,-1],'speed':9}"));
  EXPECT_EQ(Do("{'op':'face','agents':[1,2],'toward':[2,0]}"), Json::object());
  EXPECT_EQ(Do("{'op':'set_speed','agents':[1,2],'speed':9}"), Json::object());
  Wait(1);
  EXPECT_EQ(Agent(2), expected);
}

TEST_F(AgentOpsTest, AnErrorSaysWhatAndChangesNothing) {
  const Json before = Do("{'op':'hash'}");
  const std::string add = "{'op':'add_agents','positions':[[5,5]],";
  const std::string move = "{'op':'move','agents':[1],";
  const std::string nearest = "{'op':'nearest_agents','agents':[1],'radius':";
  const std::string form = move + "'goal':[5,5],'formation':";
  const std::pair<std::string, std::string> cases[] = {
      {add + "'speed':1}", "radius: this key is missing"},
      {add + "'radius':1}", "speed: this key is missing"},
      {add + "'radius':0,'speed':1}", "radius"},
      {add + "'radius':1,'speed':1,'team':256}", "team: expected a whole number from 0 to 255"},
      {add + "'radius':1,'speed':1,'external':1}", "external: expected true or false"},
      {"{'op':'add_agents','positions':[[5,5],[50,5]],'radius':1,'speed':1}", "grid"},
      {"{'op':'update_agent','id':1,'team':3,'speed':-1}", "speed"},
      {add + "'radius':1,'speed':1,'position':[1,1]}", "unknown key 'position'"},
      {add + "'radius':1,'speed':1,'mass':0}", "mass"},
      {"{'op':'update_agent','id':1,'mass':'heavy'}", "mass: expected a number"},
      {"{'op':'update_agent','id':1,'active':null}", "active: expected true or false"},
      {"{'op':'update_agent','id':1,'radius':null}", "radius: expected a number"},
      {"{'op':'set_speed','agents':[1],'speed':0}", "speed"},
      {"{'op':'set_speed','agents':[1,9],'speed':1}", "id 9"},
      {"{'op':'face','agents':[1]}", "toward: this key is missing"},
      {"{'op':'face','agents':[1,9],'toward':[0,0]}", "id 9"},
      {"{'op':'free_spots','position':[5,5],'count':1}", "radius: this key is missing"},
      {"{'op':'free_spots','position':[5,5],'radius':1,'count':-1}", "count: expected a whole"},
      {"{'op':'free_spots','position':[50,5],'radius':1,'count':1}", "off the grid"},
      {"{'op':'nearest_agents','agents':[1]}", "radius: this key is missing"},
      {nearest + "-1}", "radius"},
      {nearest + "1,'teams':1}", "teams: expected a list of teams"},
      {nearest + "1,'teams':[1,256]}", "teams[1]: expected a whole number from 0 to 255"},
      {nearest + "1,'needs_line':'movement'}", "needs_line: expected 'sight' or 'bullets'"},
      {"{'op':'teleport','id':1,'position':[-1,0]}", "grid"},
      {"{'op':'remove_agents','agents':[1,9]}", "id 9"},
      {"{'op':'move','agents':[1,9],'goal':[5,5]}", "id 9"},
      {"{'op':'hold','agents':1}", "agents: expected a list of agent ids"},
      {move + "'goal':{'agent':9}}", "id 9"},
      {move + "'goal':{'agent':2,'start_cost':1}}", "unknown key 'start_cost'"},
      {move + "'goal':{'any':[[1,1],{'agent':2}]}}", "goal.any[1]: an agent to follow"},
      {move + "'goal':[5,5],'range':-1}", "range"},
      {move + "'goal':[5,5],'needs_line':'sight'}", "needs_line needs a range"},
      {move + "'goal':[5,5],'match_speed':1}", "match_speed: expected true or false"},
      {form + "'box'}", "formation: expected an object such as {'shape': 'box'}"},
      {form + "{}}", "formation.shape: this key is missing"},
      {form + "{'shape':'ring'}}", "expected 'box', 'line', 'column', 'wedge' or 'kept'"},
      {form + "{'shape':'box','width':3}}", "formation: unknown key 'width'"},
      {form + "{'shape':'box','spacing':0}}", "spacing"},
      {form + "{'shape':'box','facing':1.5}}", "formation.facing: expected"},
      {form + "{'shape':'box','facing':[0,0]}}", "facing must not be zero"},
      {form + "{'shape':'box'},'keep_shape':true}", "both keep_shape and a formation"},
      {move + "'goal':{'agent':2},'formation':{'shape':'box'}}", "a formation needs a goal"},
      {"{'op':'set_positions','agents':[1],'positions':[[5,5]]}", "external"},
      {"{'op':'step','ticks':-1}", "ticks: expected a whole number"},
      {"{'op':'step','ticks':0,'dt':-1}", "dt: expected seconds from 0 to 64"},
      {"{'op':'step','dt':65}", "dt: expected seconds from 0 to 64"},
      {"{'op':'agent_arrays','blend':2}", "blend"},
  };
  for (const auto& [command, error] : cases) {
    EXPECT_THAT(Refusal(command), HasSubstr(DoubleQuoted(error)));
  }
  EXPECT_EQ(Do("{'op':'hash'}"), before);
}

}  // namespace
}  // namespace flownav::test
