#include "flownav/formats/scene.h"

#include <numbers>

#include "tests/nav/levels/formats/map_fixture.h"
#include "tests/support/random.h"

namespace flownav::test {
namespace {

using formats::FormatScene;
using formats::ParseScene;

TEST(SceneTest, EntitiesBecomeRectanglesOnTheGroundPlaneInOrder) {
  const auto scene = ParseScene(
      "\xEF\xBB\xBF"
      R"({
    "Wall": {"components": {"MeshPrimitive": {"position": [3, 1.5, -4], "type": "box"},
      "Obstacle": {"halfWidth": 2, "halfDepth": 0.5, "blocksSight": false}, "Health": {"data": [1]}}},
    "Ghost": {"components": {"Obstacle": {}}},
    "Floor": {"components": {"MeshPrimitive": {"position": [0, 0, 0]}}},
    "Crate": {"components": {"MeshPrimitive": {}, "Obstacle": {}}}})",
      "a.json");
  ASSERT_OK(scene);
  EXPECT_THAT(scene->obstacles, ElementsAre(Obstacle{.position = {3, -4},
                                                     .shape = Rectangle{4, 1},
                                                     .blocks_sight = false,
                                                     .name = "Wall",
                                                     .properties = {{"y", "1.5"}}},
                                            Obstacle{.shape = Rectangle{2, 2}, .name = "Crate"}));
  EXPECT_THAT(
      scene->warnings,
      ElementsAre("a.json: entity \"Ghost\": it is skipped, since it has no MeshPrimitive"));
}

TEST(SceneTest, ErrorsNameTheEntityAndTheKey) {
  const auto parse = [](const std::string& mesh, const std::string& obstacle) {
    return ParseScene(
        R"({"Wall":{"components":{"MeshPrimitive":)" + mesh + R"(,"Obstacle":)" + obstacle + "}}}",
        "a.json");
  };
  EXPECT_TRUE(IsInvalid(parse(R"({"position":[1,2]})", "{}"),
                        R"(a.json: entity "Wall": "position" must be a list of 3 numbers)"));
  EXPECT_TRUE(IsInvalid(parse("{}", R"({"halfWidth":-1})"), "\"halfWidth\" must be 0 or more"));
  EXPECT_TRUE(IsInvalid(parse("{}", R"({"halfDepth":1e40})"), "\"halfDepth\" must be within"));
  EXPECT_TRUE(IsInvalid(parse("{}", R"({"blocksSight":"maybe"})"), "true or false"));
  EXPECT_TRUE(IsInvalid(parse("{}", "3"), "\"Obstacle\" must be an object"));
  EXPECT_TRUE(IsInvalid(ParseScene(R"({"A":{},"A":{}})", "a.json"), "two entities"));
  EXPECT_TRUE(IsInvalid(ParseScene("[]", "a.json"), "an object of named entities"));
}

TEST(SceneTest, WhatIsWrittenReadsBackTheSame) {
  ForEachSeed(20, [](Random& random) {
    std::vector<Obstacle> obstacles(random.Int(0, 5));
    int number = 9;
    for (Obstacle& obstacle : obstacles) {
      obstacle = {.position = {random.Real(-1e4, 1e4) / 3, random.Real(-1, 1) / 7},
                  .shape = Rectangle{random.Real(0, 9) / 3, random.Real(0, 1e5f)},
                  .blocks_sight = random.Percent(50),
                  .blocks_bullets = random.Percent(50),
                  .name = "Tür \"\n" + std::to_string(--number)};
      if (random.Percent(50)) obstacle.properties["y"] = "0.1";
    }
    const formats::SceneText written = FormatScene(obstacles).value();
    EXPECT_THAT(written.warnings, IsEmpty());
    EXPECT_EQ(ParseScene(written.text, "a").value().obstacles, obstacles) << written.text;
  });
}

TEST(SceneTest, NamesThatAreNotUtf8AreReplaced) {
  const auto written =
      FormatScene({{.name = "\xED\xA0\x80"}, {.name = "\xED\xA0\x81"}, {.name = "\xE0\x80\xAF"}});
  const auto scene = ParseScene(written.value().text, "a");
  ASSERT_OK(scene);
  ASSERT_EQ(scene->obstacles.size(), 3u);
  for (const Obstacle& obstacle : scene->obstacles)
    EXPECT_THAT(obstacle.name, HasSubstr("Obstacle_"));
}

TEST(SceneTest, TheLeastSizeReadsBackTheSame) {
  const auto scene = ParseScene(
      R"({"A": {"components": {"MeshPrimitive": {}, "Obstacle": {"halfWidth": 8e-46}}}})", "a");
  EXPECT_EQ(ParseScene(FormatScene(scene.value().obstacles).value().text, "b").value().obstacles,
            scene->obstacles);
}

TEST(SceneTest, WhatTheFormCannotHoldIsWarnedOf) {
  const auto written = FormatScene({
      {.position = {1, 2}, .shape = Circle{3}},
      {.shape = Rectangle{4, 2},
       .rotation = std::numbers::pi_v<float> / 2,
       .offset = {1, 0},
       .name = "Obstacle_1"},
      {.shape = Rectangle{1, 1}, .terrain_cost = 2, .name = "Mud"},
      {.shape = Rectangle{1, 1}, .active = false, .name = "Mud"},
  });
  ASSERT_OK(written);
  EXPECT_THAT(written->warnings,
              ElementsAre(HasSubstr("bounds"), HasSubstr("not solid"), HasSubstr("inactive")));
  EXPECT_THAT(
      ParseScene(written->text, "a").value().obstacles,
      ElementsAre(Obstacle{.position = {1, 2}, .shape = Rectangle{6, 6}, .name = "Obstacle_2"},
                  Obstacle{.position = {0, 1}, .shape = Rectangle{2, 4}, .name = "Obstacle_1"}));
  EXPECT_TRUE(IsInvalid(FormatScene({{.shape = Polygon{}, .name = "Bad"}}), "\"Bad\""));
}

}  // namespace
}  // namespace flownav::test
