#include <limits>

#include "nav/service/commands/reply.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

TEST_F(OpsTest, AnErrorSaysWhatAndWhereAndChangesNothing) {
  Do("{'op':'create','width':4,'height':4}");
  const std::string shape = "'shape':{'type':'circle','radius':1}";
  const std::string add = "{'op':'add_obstacle','position':[1,1],";
  const std::string update =
      "{'op':'update_obstacle','position':[3,3],'id':" + Do(add + shape + "}")["id"].dump();
  const std::string sample = "{'op':'sample','from':[],";
  const std::string edit = "{'op':'edit','edits':[{'type':'rect','cell':[3,3],'blocked':true},";
  const Json before = {Do("{'op':'cells'}"), Do("{'op':'obstacles'}")};

  const std::pair<std::string, std::string> cases[] = {
      {"{'op':'cells'", "invalid JSON at column 14"},
      {"{'op':'cells'} {}", "invalid JSON at column 16"},
      {std::string("{'op':'cells'}\0x", 16), "column 15: a zero byte"},
      {"{'op':'\xC3('}", "UTF-8"},
      {"{'op':'\xED\xA0\x80'}", "UTF-8"},
      {"{'op':'cells',}", "column 15: a trailing comma"},
      {"{'op':'block','cell':[0,0],'cell':[3,3]}", "'cell' is given twice"},
      {"[]", "expected an object"},
      {"{}", "op: this key is missing"},
      {"{'op':3}", "op: expected a string, but found 3"},
      {"{'op':'fly'}", "unknown op 'fly'"},
      {"{'op':'teleports'}", "like it are teleport;"},
      {"{'op':'block','cell':[3,3],'sise':[1,1]}", "block: unknown key 'sise'"},
      {"{'op':'block'}", "cell: this key is missing"},
      {"{'op':'block','cell':[3,3,3]}",
       "cell: expected a pair [column, row], but found a list of 3"},
      {"{'op':'block','cell':[3,2.5]}", "cell[1]: expected a whole number"},
      {"{'op':'block','cell':[4294967299,3]}", "cell[0]: expected a whole number"},
      {"{'op':'block','cell':[3,true]}", "but found true"},
      {"{'op':'block','cell':[3,3],'profile':256}",
       "profile: expected a whole number from 0 to 255"},
      {"{'op':'block','cell':[3,3],'size':[2147483647,1]}", "grid"},
      {"{'op':'set_cost','cell':[3,3],'cost':0}", "cost"},
      {"{'op':'set_cost','cell':[3,3],'cost':'2'}", "cost: expected a number, but found '2'"},
      {"{'op':'set_cost','cell':[3,3],'cost':NaN}", "invalid JSON at column 38"},
      {"{'op':'set_cost','cell':[3,3],'cost':1e999}", "column 38: the number '1e999' is too large"},
      {"{'op':'write_cells','cell':[2,3],'size':[2,1],'cost':[2,1e39]}",
       "cost[1]: 1e+39 is too large"},
      {"{'op':'create','width':16385,'height':1}", "16384"},
      {"{'op':'create','width':1,'height':1,'field_cache_bytes':-1}", "field_cache_bytes"},
      {"{'op':'load_map','path':'a\\u0000b'}", "path: expected a file name"},
      {"{'op':'remove_obstacle','id':9007199254740993}", "id: expected a whole number"},
      {"{'op':'add_obstacle'," + shape + "}", "position: this key is missing"},
      {add + "'shape':{'type':'star'}}", "shape.type: expected 'rectangle', 'circle', "},
      {add + "'shape':{'type':'polygon','points':[[0,0],[1,1],[2,2]]}}", "polygon"},
      {add + "'shape':{'type':'compound','parts':[{'shape':{'type':'capsule','radius':1}}]}}",
       "shape.parts[0].shape.length: this key is missing"},
      {add + "'shape':{'type':'circle','radius':1,'width':2}}", "shape: unknown key 'width'"},
      {add + shape + ",'rotation':'left'}", "rotation: expected a number"},
      {add + shape + ",'blocks_sight':0}", "blocks_sight: expected true or false"},
      {add + shape + ",'groups':2}", "groups: expected groups {"},
      {add + shape + ",'groups':{'filter':['enemy','foe']}}",
       "groups.filter[1]: expected 'default', 'player'"},
      {add + shape + ",'groups':{'membership':4294967296}}", "groups.membership: expected a group"},
      {add + shape + ",'properties':{'hp':3}}", "properties.hp: expected a string"},
      {"{'op':'line_clear','from':[0,0],'to':[1,1]}",
       "for: this key is missing; expected 'sight', 'bullets' or 'movement'"},
      {"{'op':'raycast','from':[0,0],'to':[1,1],'for':'movement','ignore':1}",
       "ignore: this is for sight and bullets"},
      {edit + "{'type':'rect','cell':[0,0]}]}", "edits[1]: a fill needs"},
      {edit + "{'type':'rect','cell':[0,0],'cost':null}]}", "edits[1].cost: expected a number"},
      {edit + "{'type':'line','from':[0,0],'to':[4,0],'blocked':true}]}", "grid"},
      {edit + "{'type':'tiles','cell':[0,0],'ids':[1],'table':{'01':{}}}]}",
       "edits[1].table: expected keys that are whole numbers"},
      {edit + "{'type':'copy'}]}", "edits[1].from: this key is missing"},
      {"{'op':'set_profile_view','profile':0,'base':0}", "itself"},
      {"{'op':'load_map','path':'a','profiles':{'256':{}}}", "from 0 to 255, but found '256'"},
      {update + ",'profiles':[0,-1]}", "profiles[1]"},
      {update + ",'terrain_cost':-1}", "cost"},
      {"{'op':'sample','goal':[0,0],'from':[1,2]}", "from[0]: expected a point"},
      {sample + "'goal':[0,0],'metric':'euclid'}", "metric: expected 'any_angle' or 'octile'"},
      {sample + "'goal':[0,0],'radius':-1}", "radius"},
      {sample + "'goal':{}}", "goal: a goal needs one of"},
      {sample + "'goal':{'positon':[0,0]}}", "goal: unknown key 'positon'"},
      {sample + "'goal':{'agent':1}}", "no agent has id 1"},
      {sample + "'goal':{'obstacle':1,'position':[0,0]}}", "unknown key 'position'"},
      {sample + "'goal':{'any':[]}}", "goal.any: the list needs"},
      {sample + "'goal':{'any':[[0,0],{'position':[0,null]}]}}", "goal.any[1].position[1]"},
      {sample + "'goal':{'any':[{'position':[0,0],'start_cost':-1}],'start_cost':2}}",
       "goal.any[0].start_cost"},
      {"{'op':'solve','fields':[{'goal':[0,0]},{'goal':[0,0],'radius':-1}]}", "fields[1]: "},
      {"{'op':'solve','fields':[{'goal':[0,0],'from':[]}]}", "fields[0]: unknown key 'from'"},
  };
  for (const auto& [command, error] : cases) {
    EXPECT_THAT(Refusal(command), HasSubstr(DoubleQuoted(error)));
  }
  EXPECT_EQ((Json{Do("{'op':'cells'}"), Do("{'op':'obstacles'}")}), before);
}

TEST_F(OpsTest, EveryOpRefusesAKeyThatItDoesNotKnow) {
  for (const service::Op& op : interpreter_.ops()) {
    EXPECT_THAT(Refusal("{'op':'" + std::string(op.name) + "','colour':1}"),
                HasSubstr("\"colour\""));
  }
}

TEST_F(OpsTest, NestingMayGoUpToTheLimit) {
  Do("{'op':'create','width':4,'height':4}");
  // The command and the point are two levels, and each `any` is two more.
  const auto nested = [](const std::string& innermost) {
    std::string command = "{'op':'sample','from':[],'goal':";
    for (int i = 0; i < 31; ++i) command += "{'any':[";
    command += innermost;
    for (int i = 0; i < 31; ++i) command += "]}";
    return command + "}";
  };
  Do(nested("[1,1]"));
  EXPECT_THAT(Refusal(nested("{'position':[1,1]}")), HasSubstr("limit of 64"));
  EXPECT_THAT(Refusal(std::string(1'000'000, '[')), HasSubstr("limit of 64"));
}

TEST_F(OpsTest, AnErrorStaysShortWhateverItQuotes) {
  const std::string word(100'000, 'x');
  for (const std::string& command :
       {"{'op':'" + word + "'}", "{'op':'" + word, "{'op':'cells','" + word + "':1}"}) {
    EXPECT_LT(Refusal(command).size(), 1000u);
  }
}

TEST(ReplyTest, FloatsReadBackExactlyAndTextIsAlwaysValid) {
  using Limits = std::numeric_limits<float>;
  for (const float value :
       {0.1f, -1e-5f, 16777216.0f, 9.9e14f, Limits::max(), Limits::denorm_min()}) {
    EXPECT_EQ(Json::parse(service::ReplyText(value)).get<float>(), value);
  }
  EXPECT_EQ(service::ReplyText({0.1f, 3.0f, -0.0f, 1e9f, Limits::infinity(), Limits::quiet_NaN()}),
            "[0.1,3,0,1000000000,null,null]");
  EXPECT_EQ(service::ErrorReply("\"\n\xFF"), "{\"ok\":false,\"error\":\"\\\"\\n\uFFFD\"}");
}

}  // namespace
}  // namespace flownav::test
