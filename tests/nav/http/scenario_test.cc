#include <sstream>

#include "nav/service/commands/interpreter.h"
#include "nav/service/commands/scenario.h"
#include "nav/service/http/scenario_log.h"
#include "tests/nav/http/running_service.h"

namespace flownav::service {
namespace {

constexpr std::string_view kMarch = R"([
    {"op": "add_agents", "positions": [[0.5, 0.5]], "radius": 0.3, "speed": 0.7},
    {"op": "move", "agents": [1], "goal": [2.5, 0.5]}, {"op": "step", "ticks": 9}])";

// The reply to its last command.
Json Replay(const std::string& scenario) {
  Interpreter interpreter({.folder = "/no/such/folder"});
  std::istringstream input(scenario);
  std::ostringstream output;
  EXPECT_TRUE(RunScenario(interpreter, input, output).ok()) << output.str();
  const std::string replies = output.str();
  return Json::parse(replies.substr(replies.rfind('\n', replies.size() - 2) + 1));
}

class ScenarioTest : public ServiceFixture {
 protected:
  void ExpectSameReplay() { EXPECT_EQ(Replay(Get("/v1/scenario").body), Do(R"({"op": "hash"})")); }
};

TEST_F(ScenarioTest, ItHasWhatChangedTheWorldAndJoinsSteps) {
  Do(R"([{"op": "create", "width": 2, "height": 2}, {"op": "step"}])");
  Do(kCreate);
  Run(R"([{"op": "step"}, {"op": "cells"}, {"op": "block", "cell": [99, 0]},
          {"op": "save", "path": "a"}, {"op": "step", "ticks": 2.0}, {"op": "step", "dt": 0.1},
          {"op": "step_bodies", "bodies": []}, {"op": "evict_fields"},
          {"op": "block", "cell": [1, 2]}, {"op": "step", "ticks": 0}, {"op": "step"}])");
  EXPECT_EQ(Get("/v1/scenario").body, R"({"op":"create","height":8,"width":8}
{"op":"step","ticks":3}
{"op":"step","ticks":1,"dt":0.1}
{"op":"block","cell":[1,2]}
{"op":"step","ticks":1}
{"op":"hash"}
)");
  ExpectSameReplay();
}

TEST_F(ScenarioTest, ItNeedsNeitherTheMapNorTheSaveThatItBeganWith) {
  WriteText(root_ / "small.map", kSmallMap);
  Start({"small.map", "--port", "0"});
  Do(kMarch);
  ExpectSameReplay();
  Do(R"([{"op": "save", "path": "a"}, {"op": "load", "path": "a"}, {"op": "step", "ticks": 5}])");
  std::filesystem::remove(root_ / "a");
  ExpectSameReplay();
  Do(R"({"op": "load_map", "path": "small.map"})");
  std::filesystem::remove(root_ / "small.map");
  Do(kMarch);
  ExpectSameReplay();
}

TEST_F(ScenarioTest, ItDoesNotNeedASceneThatWasLoaded) {
  Do(kCreate);
  Do(R"([{"op": "add_obstacle", "position": [3, 3], "shape": {"type": "circle", "radius": 1}},
         {"op": "save_scene", "path": "scene.json"}, {"op": "load_scene", "path": "scene.json"},
         {"op": "save_scene", "path": "scene.json"}, {"op": "step"}])");
  ExpectSameReplay();
}

TEST_F(ScenarioTest, ItFollowsSnapshotsAlsoOfAnEarlierWorld) {
  Do(kCreate);
  Do(kMarch);
  Do(R"([{"op": "snapshot"}, {"op": "snapshot", "name": "b"}, {"op": "step"}, {"op": "restore"}])");
  ExpectSameReplay();
  Do(kCreate);
  Do(R"([{"op": "drop_snapshot", "name": "b"}, {"op": "step"}])");
  ExpectSameReplay();
  Do(R"([{"op": "restore"}, {"op": "step"}])");
  ExpectSameReplay();
}

TEST_F(ScenarioTest, WhatNoSaveHoldsIsReadAgainFromItsFile) {
  WriteText(root_ / "ford.tmx",
            R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
                 <tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="1">
                   <tile id="0" type="water"/></tileset>
                 <layer name="Ground" width="2" height="1"><data encoding="csv">1,0</data></layer>
               </map>)");
  Do(R"([{"op": "load_map", "path": "ford.tmx", "tile_classes": true},
         {"op": "add_tile_layer", "classes": {"water": {"cost": 5}}, "from_map": true},
         {"op": "sync_tiles"}])");
  EXPECT_EQ(Do(R"({"op": "cell", "cell": [0, 0]})")["cost"], 5);
  ExpectSameReplay();
}

TEST_F(ScenarioTest, ADownloadedSaveLoads) {
  Do(kCreate);
  const Json hash = Do(kMarch)[2]["hash"];
  WriteText(root_ / "world", Get("/v1/save").body);
  EXPECT_EQ(Do(R"({"op": "load", "path": "world"})")["hash"], hash);
}

TEST(ScenarioLogTest, PastItsLimitItStartsFromThePresentWorld) {
  Interpreter interpreter;
  ScenarioLog log({}, 300);
  const Json create = Json::parse(
      R"({"op": "create", "width": 9.9, "height": 3, "cell_size": 0.3, "origin": [-1, 7]})");
  ASSERT_TRUE(interpreter.Run(create).ok());
  log.StartWith(create);
  for (int x = 0; x < 30; ++x) {
    const Json block = {{"op", "block"}, {"cell", {x, 1}}};
    ASSERT_TRUE(interpreter.Run(block).ok());
    log.Add(block, *interpreter.world());
  }
  const std::string scenario = *log.Write();
  EXPECT_LT(std::count(scenario.begin(), scenario.end(), '\n'), 15);
  EXPECT_EQ(Replay(scenario), Json::parse(*interpreter.RunText(R"({"op": "hash"})")));
}

}  // namespace
}  // namespace flownav::service
