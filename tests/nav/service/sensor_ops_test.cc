#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

class SensorOpsTest : public OpsTest {
 protected:
  void SetUp() override {
    Do("{'op':'create','width':20,'height':3}");
    agent_ =
        Do("{'op':'add_agents','positions':[[1.5,1.5]],'radius':0.4,'speed':4,'user':5}")["ids"][0];
    Do("{'op':'move','agents':[" + agent_.dump() + "],'goal':[18.5,1.5]}");
  }

  std::string EventTypes() {
    std::string types;
    const Json events = Do("{'op':'sensor_events'}")["events"];
    for (const Json& event : events) types += event["type"].get<std::string>() + " ";
    return types;
  }

  Json agent_;
};

TEST_F(SensorOpsTest, EventsAreKeptOverAllTheTicksOfAStep) {
  const std::string add = "{'op':'add_sensor','shape':{'type':'circle','radius':1},";
  const Json sensor = Do(add + "'position':[8,1.5],'user':3}")["id"];
  Do(add + "'position':[12,1.5],'groups':{'filter':'enemy'}}");
  Do("{'op':'snapshot'}");
  Do("{'op':'step','ticks':200}");
  const Json events = Do("{'op':'sensor_events'}")["events"];
  ASSERT_EQ(EventTypes(), "entered left ");
  // The discs touch after 5.1 units, at 0.2 a tick, and part 2.8 later.
  EXPECT_EQ(events[0], (Json{{"tick", 26},
                             {"type", "entered"},
                             {"sensor", sensor},
                             {"agent", agent_},
                             {"sensor_user", 3},
                             {"agent_user", 5}}));
  EXPECT_EQ(events[1]["tick"], 40);
  Do("{'op':'restore'}");
  EXPECT_EQ(EventTypes(), "");
}

TEST_F(SensorOpsTest, ASensorIsChangedListedAndRemoved) {
  const std::string id =
      Do("{'op':'add_sensor','position':[9,9],'shape':{'type':'circle','radius':1},'name':'camp'}")
          ["id"]
              .dump();
  Do("{'op':'update_sensor','id':" + id + ",'position':[1,1],'rotation':2}");
  EXPECT_EQ(
      Do("{'op':'sensors'}")["sensors"],
      ToJson("[{'id':" + id +
             ",'position':[1,1],'shape':{'type':'circle','radius':1},'rotation':2,'offset':[0,0],"
             "'groups':{'membership':1,'filter':4294967295},'scene':'','name':'camp','user':0}]"));
  Do("{'op':'step'}");
  EXPECT_EQ(Do("{'op':'agents_in_sensor','id':" + id + "}")["ids"], Json::array({agent_}));
  Do("{'op':'remove_sensor','id':" + id + "}");
  Do("{'op':'step'}");
  EXPECT_EQ(EventTypes(), "left ");
  EXPECT_THAT(Refusal("{'op':'sensors','ids':[" + id + "]}"), HasSubstr(id));
}

TEST_F(SensorOpsTest, ASensorHoldsCells) {
  const std::string id =
      Do("{'op':'add_sensor','position':[0,0],'shape':{'type':'point'}}")["id"].dump();
  Do("{'op':'set_sensor_cells','id':" + id + ",'cell':[6,1],'size':[5,1],'held':[1,0,0,0,1]}");
  Do("{'op':'step','ticks':200}");
  EXPECT_EQ(EventTypes(), "entered left entered left ");
  EXPECT_EQ(Do("{'op':'sensor_cells','id':" + id + "}")["runs"],
            ToJson("[{'cell':[6,1],'size':[1,1]},{'cell':[10,1],'size':[1,1]}]"));
}

}  // namespace
}  // namespace flownav::test
