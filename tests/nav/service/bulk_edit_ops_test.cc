#include "nav/service/commands/edit_values.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

TEST_F(OpsTest, EachKindOfEditReachesItsCellsAndItsUndoTakesItBack) {
  const std::pair<std::string, std::string> cases[] = {
      {"'rect','cell':[2,0],'size':[2,1],'blocked':true", ".### .#.. .#.2"},
      {"'line','from':[0,1],'to':[3,1],'blocked':false,'cost':3", ".#.. 3333 .#.2"},
      {"'shape','position':[2.5,1],'rotation':1.5707964,'cost':4,'shape':{'type':'rectangle','"
       "width':2,'height':1}",
       ".#4. .#4. .#.2"},
      {"'flood','cell':[2,0],'cost':5", ".#55 .#55 .#52"},
      {"'tiles','cell':[0,0],'size':[4,1],'ids':[4294967295,0,7,8],'otherwise':{'cost':6},'table':{"
       "'4294967295':{'blocked':true},'0':{},'7':{'cost':7}}",
       "#.76 .#.. .#.2"},
      {"'runs','cell':[2,0],'size':[2,2],'runs':[{'length':1},{'length':3,'cost':8}]",
       ".#.8 .#88 .#.2"},
      {"'copy','from':1", "#... .... ...."},
  };
  Do("{'op':'create','width':4,'height':3}");
  Do("{'op':'block','cell':[0,0],'profile':1}");
  Do("{'op':'block','cell':[1,0],'size':[1,3]}");
  Do("{'op':'set_cost','cell':[3,2],'cost':2}");
  const Json before = Hash();
  const auto send_back = [&](const Json& reply) {
    return Do("{'op':'edit','edits':" + reply["undo"].dump() + "}");
  };
  for (const auto& [edit, rows] : cases) {
    const Json done = Do("{'op':'edit','edits':[{'type':" + edit + "}]}");
    EXPECT_EQ(Rows(), rows) << edit;
    const Json undone = send_back(done);
    EXPECT_EQ(Hash(), before) << edit;
    const Json redone = send_back(undone);
    EXPECT_EQ(Rows(), rows) << edit;
    send_back(redone);
  }
}

TEST_F(OpsTest, ATransactionIsOneRevisionOfItsOwnProfile) {
  Do("{'op':'create','width':3,'height':1}");
  EXPECT_EQ(
      Do("{'op':'edit','profile':2,'undo':false,'edits':["
         "{'type':'rect','cell':[0,0],'blocked':true},{'type':'rect','cell':[2,0],'cost':2}]}"),
      ToJson("{'revision':1}"));
  EXPECT_EQ(Rows(0), "...");
  EXPECT_EQ(Rows(2), "#.2");
}

TEST(EditValuesTest, EveryEditIsWrittenAsItIsRead) {
  const Json edits = ToJson(
      "[{'type':'rect','cell':[1,2],'size':[3,4],'blocked':false,'cost':2},"
      "{'type':'line','from':[1,2],'to':[3,4],'cost':2},"
      "{'type':'shape','position':[1,2],'shape':{'type':'point'},'rotation':3,'blocked':true},"
      "{'type':'flood','cell':[1,2],'blocked':true},"
      "{'type':'tiles','cell':[1,2],'size':[1,1],'ids':[5],'table':{'5':{'cost':2}},'otherwise':{'"
      "blocked':true}},"
      "{'type':'runs','cell':[1,2],'size':[2,1],'runs':[{'length':1},{'length':1,'cost':3}]},"
      "{'type':'copy','from':3,'footprints':false}]");
  ASSERT_EQ(edits.size(), std::variant_size_v<Edit>);
  for (const Json& edit : edits) {
    EXPECT_EQ(Json::parse(service::ReplyText(*service::ReadEdit(service::Argument(edit)))), edit);
  }
}

}  // namespace
}  // namespace flownav::test
