#include <png.h>

#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

class FieldSubcommandTest : public testing::Test {
 protected:
  Outcome Field(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"field", map_});
    return Flownav(std::move(arguments));
  }

  // The answer for the top left cell.
  Json FromTheCorner(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--from", "0,0", "--json"});
    const Outcome run = Field(std::move(arguments));
    EXPECT_EQ(run.status, 0) << run.err;
    return Json::parse(run.out)["samples"][0];
  }

  ScratchFolder folder_;
  std::string map_ = folder_.Write("a.map", kDetourMap);
};

TEST(ProgramTest, HelpAndVersionSucceedAndBadUsageIsTwo) {
  EXPECT_EQ(Flownav({"--version"}).out, "flownav " + std::string(kVersion) + "\n");
  for (const char* subcommand : {"field", "verify", "run", "demo"}) {
    EXPECT_THAT(Flownav({"--help"}).out, HasSubstr(subcommand));
    EXPECT_EQ(Flownav({subcommand, "--help"}).status, 0);
  }
  EXPECT_EQ(Flownav({}).status, 2);
  EXPECT_THAT(Flownav({"fly"}).err, HasSubstr("fly"));
  EXPECT_EQ(Flownav({"field", "a.map"}).status, 2);
  EXPECT_EQ(Flownav({"run", "-", "--threads", "-1"}).status, 2);
}

TEST_F(FieldSubcommandTest, TextGivesEachStartsCost) {
  const Outcome run = Flownav({"field", "--goal", "4,0", "--from", "0,0", "--from", "-1,0", map_});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, testing::ContainsRegex("from 0,0 +cost 8.00"));
  EXPECT_THAT(run.out, testing::ContainsRegex("from -1,0 +outside"));
}

TEST_F(FieldSubcommandTest, EveryKindOfGoalAndObstacleTakesEffect) {
  EXPECT_EQ(FromTheCorner({"--goal", "rect:4.5,1,1,2"})["cost"], 7);
  EXPECT_EQ(FromTheCorner({"--goal", "circle:4.5,2.5,1"})["cost"], 5);
  EXPECT_EQ(FromTheCorner({"--goal", "away:0.5,0.5,1"})["cost"], 2);
  EXPECT_EQ(FromTheCorner({"--goal", "rim:0", "--obstacle", "circle:4.5,0.5,0.4"})["cost"], 7);
  EXPECT_EQ(FromTheCorner({"--goal", "4,0", "--obstacle", "rect:2.5,2.5,1,1@3"})["cost"], 10);
  EXPECT_EQ(FromTheCorner({"--goal", "4,0", "--radius", "1"})["state"], "blocked");

  Json sample = FromTheCorner({"--goal", "0,1@20", "--goal", "4,0@0.5", "--metric", "octile"});
  EXPECT_EQ(sample["cost"], 8.5);
  EXPECT_EQ(sample["goal"], 1);
  EXPECT_EQ(sample["path"].back(), ToJson("[4,0]"));
}

TEST_F(FieldSubcommandTest, APreviewTellsOfAStartThatItCutsOff) {
  Json report = Json::parse(Field({"--goal", "4,0", "--from", "0,0", "--preview",
                                   "rect:2.5,2.5,1,1", "--json", "--png", folder_.PathOf("a.png")})
                                .out);
  EXPECT_EQ(report["samples"][0]["cost"], 8);
  EXPECT_EQ(report["preview"]["cuts_off"], true);
}

TEST_F(FieldSubcommandTest, ThePictureDecodesAndShowsWallsDarkerThanGround) {
  ASSERT_EQ(Field({"--goal", "4,0", "--png", folder_.PathOf("a.png"), "--scale", "100"}).status, 0);
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  ASSERT_TRUE(png_image_begin_read_from_file(&image, folder_.PathOf("a.png").c_str()));
  image.format = PNG_FORMAT_GRAY;
  std::vector<uint8_t> grey(static_cast<size_t>(image.width) * image.height);
  ASSERT_TRUE(png_image_finish_read(&image, nullptr, grey.data(), 0, nullptr));
  ASSERT_EQ(image.width, 532u);
  EXPECT_LT(grey[100 * 532 + 250] + 50, grey[240 * 532 + 440]);
}

TEST_F(FieldSubcommandTest, BadValuesAreNamedAndNoFileIsTouched) {
  const std::string png = folder_.Write("old.png", "old");
  const std::pair<std::vector<std::string>, std::string> cases[] = {
      {{"--goal", "4"}, "--goal 4: expected X,Y"},
      {{"--goal", "4,nan"}, "\"nan\" is not a finite number"},
      {{"--goal", "4,1e50"}, "\"1e50\" is not a finite number"},
      {{"--goal", "rim:0"}, "there is no obstacle 0"},
      {{"--from", "1,2@3"}, "--from 1,2@3: expected X,Y"},
      {{"--obstacle", "rect:1,1,1"}, "expected rect:X,Y,WIDTH,HEIGHT"},
      {{"--obstacle", "circle:1,1,1@0"}, "--obstacle circle:1,1,1@0: "},
      {{"--metric", "euclid"}, "euclid"},
      {{"--radius", "nan"}, "radius"},
      {{"--scale", "1e9"}, "8192"},
      {{"--scale", "0"}, "scale of 0"},
  };
  for (auto [arguments, error] : cases) {
    arguments.insert(arguments.end(), {"--goal", "0,0", "--png", png});
    const Outcome run = Field(arguments);
    EXPECT_NE(run.status, 0);
    EXPECT_THAT(run.err, HasSubstr(error));
    EXPECT_EQ(run.out, "");
  }
  EXPECT_THAT(Field({"--goal", "0,0", "--png", map_}).err, HasSubstr("would replace the map"));
  EXPECT_EQ(folder_.Read("old.png"), "old");
  EXPECT_EQ(folder_.Read("a.map"), kDetourMap);
}

TEST(DemoSlowTest, TheWholeArmyArrivesAndTheSavedMapLoads) {
  const ScratchFolder folder;
  const Outcome run = Flownav({"demo", "--json", "--png", folder.PathOf("a.png"), "--scale", "1",
                               "--save-map", folder.PathOf("a.map")});
  ASSERT_EQ(run.status, 0) << run.err;
  const Json report = Json::parse(run.out);
  EXPECT_GE(report["agents"], 100);
  EXPECT_EQ(report["arrived"], report["agents"]);
  EXPECT_THAT(folder.Read("a.png"), testing::StartsWith("\x89PNG"));
  EXPECT_THAT(
      Flownav({"field", folder.PathOf("a.map"), "--goal", "340,40", "--from", "44,180"}).out,
      testing::ContainsRegex("from 44,180 +cost"));
}

}  // namespace
}  // namespace flownav::test
