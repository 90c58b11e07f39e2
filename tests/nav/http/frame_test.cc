#include <algorithm>
#include <cmath>
#include <cstring>

#include "tests/nav/http/running_service.h"

namespace flownav::service {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Unpacked {
 public:
  explicit Unpacked(const Answer& answer) {
    EXPECT_EQ(answer.status, 200) << answer.body;
    uint32_t length = 0;
    std::memcpy(&length, answer.body.data(), sizeof(length));
    header = Json::parse(answer.body.substr(sizeof(length), length));
    bytes_ = answer.body.substr(sizeof(length) + length);
  }

  template <class T>
  std::vector<T> Array(const char* name) const {
    const Json& place = header.at("arrays").at(name);
    std::vector<T> values(place[2].get<size_t>());
    bytes_.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T), place[1]);
    return values;
  }

  Json header;

 private:
  std::string bytes_;
};

class FrameTest : public ServiceFixture {
 protected:
  void SetUp() override {
    ServiceFixture::SetUp();
    Do(kScene);
  }

  Unpacked Frame(const Json& request = Json::object()) {
    return Unpacked(Post("/sandbox/frame", request.dump()));
  }
  // For a page that has all of `known`.
  Unpacked FrameAfter(const Unpacked& known, int stride = 1) {
    return Frame({{"world", known.header["world"]},
                  {"roster", known.header["roster"]},
                  {"revision", known.header["revision"]},
                  {"ground", WholeMap(stride)}});
  }
  Unpacked Overlay(float radius = 0.4f) {
    const Json request = {{"lattice", WholeMap(1)}, {"goal", {20.5, 10.5}}, {"radius", radius}};
    return Unpacked(Post("/sandbox/overlay", request.dump()));
  }

  static Json WholeMap(int stride) {
    return {
        {"x", 0}, {"y", 0}, {"columns", 200 / stride}, {"rows", 100 / stride}, {"stride", stride}};
  }

  static constexpr std::string_view kScene = R"([
      {"op": "create", "width": 200, "height": 100},
      {"op": "block", "cell": [100, 1], "size": [1, 99]},
      {"op": "add_agents", "positions": [[4.5, 10.5], [6.25, 12]], "radius": 0.4, "speed": 1},
      {"op": "move", "agents": [1, 2], "goal": [20.5, 10.5]}])";
};

TEST_F(FrameTest, PositionsAreBinaryAndTheRosterComesOnlyWhenItChanges) {
  const Unpacked first = Frame();
  EXPECT_THAT(first.Array<float>("positions"), ElementsAre(4.5, 10.5, 6.25, 12));
  EXPECT_THAT(first.Array<double>("ids"), ElementsAre(1, 2));
  Do(R"({"op": "step"})");
  EXPECT_FALSE(FrameAfter(first).header["arrays"].contains("ids"));
  Do(R"({"op": "remove_agents", "agents": [1]})");
  EXPECT_THAT(FrameAfter(first).Array<double>("ids"), ElementsAre(2));
}

TEST_F(FrameTest, InactiveAgentsAreLeftOut) {
  const Unpacked first = Frame();
  Do(R"({"op": "update_agent", "id": 1, "active": false})");
  const Unpacked next = FrameAfter(first);
  EXPECT_THAT(next.Array<double>("ids"), ElementsAre(2));
  EXPECT_THAT(next.Array<float>("positions"), ElementsAre(6.25, 12));
}

TEST_F(FrameTest, OnlyChangedChunksAreSent) {
  const Unpacked first = Frame();
  const Unpacked whole = Frame({{"world", first.header["world"]}, {"ground", WholeMap(1)}});
  EXPECT_EQ(whole.Array<uint16_t>("blocks").size(), 2 * 7 * 4);
  EXPECT_THAT(FrameAfter(whole).Array<uint16_t>("blocks"), IsEmpty());

  Do(R"({"op": "set_cost", "cell": [194, 97], "size": [3, 1], "cost": 2.5})");
  const Unpacked changed = FrameAfter(whole);
  EXPECT_THAT(changed.Array<uint16_t>("blocks"), ElementsAre(192, 96));
  EXPECT_THAT(changed.Array<uint16_t>("runLengths"), ElementsAre(10, 3, 19));
  EXPECT_THAT(changed.Array<float>("runCosts"), ElementsAre(1, 2.5, 1));
  EXPECT_THAT(FrameAfter(whole, 4).Array<uint16_t>("blocks"), ElementsAre(32, 0));
}

TEST_F(FrameTest, ARollbackIsSentAndANewWorldIsKnownAsSuch) {
  Do(R"([{"op": "snapshot"}, {"op": "block", "cell": [40, 40]}])");
  const Unpacked first = Frame();
  Do(R"({"op": "restore"})");
  EXPECT_THAT(FrameAfter(first).Array<uint16_t>("blocks"), ElementsAre(32, 32));
  Do(kScene);
  const Unpacked next = FrameAfter(first);
  EXPECT_NE(next.header["world"], first.header["world"]);
  EXPECT_FALSE(next.header["arrays"].contains("blocks"));
}

TEST_F(FrameTest, APageStepsOnlyTheWorldThatItShows) {
  const Json request = {{"world", Frame().header["world"]}, {"command", {{"op", "step"}}}};
  EXPECT_EQ(Frame(request).header["tick"], 1);
  EXPECT_THAT(Get("/v1/scenario").body, HasSubstr(R"({"op":"step","ticks":1})"));
  Do(kScene);
  EXPECT_EQ(Frame(request).header["tick"], 0);
}

TEST_F(FrameTest, TheOverlayAgreesWithTheCommands) {
  const Json sample = Do(R"({"op": "sample", "goal": [20.5, 10.5], "from": [[150.5, 60.5]]})");
  const int left = 60 * 200 + 50, right = 60 * 200 + 150;
  const Unpacked small = Overlay();
  EXPECT_EQ(small.Array<float>("costs")[right], sample["samples"][0]["cost"].get<float>());
  EXPECT_EQ(small.Array<uint32_t>("regions")[left], small.Array<uint32_t>("regions")[right]);
  EXPECT_EQ(small.Array<uint32_t>("regions")[60 * 200 + 100], 0);
  const Unpacked large = Overlay(1.4f);
  EXPECT_NE(large.Array<uint32_t>("regions")[left], large.Array<uint32_t>("regions")[right]);
  Do(R"({"op": "block", "cell": [100, 0]})");
  EXPECT_TRUE(std::isinf(Overlay().Array<float>("costs")[right]));
}

TEST_F(FrameTest, LookingChangesNeitherTheWorldNorItsWork) {
  const auto play = [&](bool looking) {
    Do(kScene);
    Do(R"({"op": "block", "cell": [12, 6]})");  // On blank ground they would need no field.
    Json story;
    for (const char* command : {R"({"op": "hash"})", R"({"op": "step"})",
                                R"({"op": "block", "cell": [12, 14]})", R"({"op": "step"})"}) {
      Do(command);
      if (looking) {
        Overlay();
        Frame({{"profile", 9}});
      }
      story.push_back(Do(R"([{"op": "hash"}, {"op": "stats"}])"));
    }
    story.push_back(Frame().Array<uint32_t>("work"));
    return story;
  };
  const Json watched = play(true);
  EXPECT_EQ(watched, play(false));

  // The work of the last tick is what the statistics gained in it.
  const std::vector<uint32_t> work = watched[4];
  int solved = 0, repaired = 0;
  for (size_t i = 0; i < work.size(); i += 5) {
    EXPECT_LT(work[i], 2);  // Near the agents and their goal.
    solved += work[i + 3];
    repaired += work[i + 4];
  }
  const auto gained = [&](const char* key) {
    return watched[3][1][key].get<int>() - watched[2][1][key].get<int>();
  };
  EXPECT_GT(repaired, 0);
  EXPECT_EQ(repaired, gained("tiles_repaired"));
  EXPECT_EQ(solved, gained("tiles_solved"));
}

TEST_F(FrameTest, PricesShowAPlugAndEachSampleHasTheHighestOfItsCells) {
  Do(R"([
    {"op": "create", "width": 200, "height": 100},
    {"op": "block", "cell": [40, 0], "size": [2, 20]},
    {"op": "block", "cell": [40, 22], "size": [2, 78]},
    {"op": "add_agents", "positions": [[41, 21]], "radius": 0.95, "speed": 3, "team": 1},
    {"op": "add_agents", "positions": [[30, 20], [30, 21], [30, 22]], "radius": 0.4, "speed": 3},
    {"op": "move", "agents": [2, 3, 4], "goal": [60, 21]}])");
  const auto prices = [&](const Json& lattice, int profile = 0) {
    return Frame({{"traffic", lattice}, {"profile", profile}}).Array<uint8_t>("prices");
  };
  EXPECT_THAT(prices(WholeMap(1)), testing::Each(0));
  Do(R"({"op": "step", "ticks": 120})");
  const std::vector<uint8_t> cells = prices(WholeMap(1));
  EXPECT_EQ(cells[21 * 200 + 40], 255);
  EXPECT_EQ(cells[21 * 200 + 100], 0);
  EXPECT_THAT(prices(WholeMap(1), 1), testing::Each(0));

  // The edges of this view cut through the prices.
  std::vector<uint8_t> expected(4);
  for (int y = 0; y < 6; ++y) {
    for (int x = 0; x < 6; ++x) {
      uint8_t& highest = expected[y / 3 * 2 + x / 3];
      highest = std::max(highest, cells[(21 + y) * 200 + 35 + x]);
    }
  }
  EXPECT_EQ(prices({{"x", 35}, {"y", 21}, {"columns", 2}, {"rows", 2}, {"stride", 3}}), expected);
  EXPECT_FALSE(Frame().header["arrays"].contains("prices"));
}

TEST_F(FrameTest, FogIsOneTeamsAndHidesOnlyItsEnemies) {
  Do(R"({"op": "add_viewer", "position": [1, 10], "sight_range": 4, "team": 1})");
  Json fog = {{"x", 4}, {"y", 10}, {"columns", 3}, {"rows", 1}, {"stride", 1}, {"team", 1}};
  const Unpacked enemys = Frame({{"fog", fog}});
  EXPECT_THAT(enemys.Array<uint8_t>("fog"), ElementsAre(2, 2, 0));
  EXPECT_THAT(enemys.Array<uint8_t>("hidden"), ElementsAre(0, 1));
  fog["team"] = 0;
  EXPECT_THAT(Frame({{"fog", fog}}).Array<uint8_t>("hidden"), ElementsAre(0, 0));
  fog["team"] = 256;
  EXPECT_THAT(Post("/sandbox/frame", Json({{"fog", fog}}).dump()).error(), HasSubstr("fog.team"));
}

TEST_F(FrameTest, ABadRequestIs400) {
  EXPECT_THAT(Post("/sandbox/frame", R"({"profile": 256})").error(), HasSubstr("profile"));
  EXPECT_EQ(Post("/sandbox/frame", "[]").status, 400);
  Json lattice = WholeMap(1);
  lattice["columns"] = 100000;
  EXPECT_THAT(Post("/sandbox/overlay", Json({{"lattice", lattice}}).dump()).error(),
              HasSubstr("lattice.columns"));
  EXPECT_THAT(Post("/sandbox/frame", Json({{"traffic", lattice}}).dump()).error(),
              HasSubstr("traffic.columns"));
}

}  // namespace
}  // namespace flownav::service
