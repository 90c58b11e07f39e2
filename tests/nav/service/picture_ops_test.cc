#include <png.h>

#include "nav/service/picture/layout.h"
#include "nav/service/picture/palette.h"
#include "nav/service/picture/trails.h"
#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

using service::Trails;
namespace palette = service::palette;

class PictureOpTest : public OpsTest {
 protected:
  // An agent of team 1 walks along the middle of a row of pixels, and stops at (30, 5).
  PictureOpTest() {
    Do("{'op':'create','width':40,'height':20}");
    Do("{'op':'block','cell':[20,10],'size':[10,10]}");
    Do("{'op':'add_obstacle','position':[5,15],'shape':{'type':'circle','radius':2},"
       "'profiles':[1]}");
    Do("{'op':'add_agents','positions':[[2,5.05]],'radius':0.5,'speed':4,'team':1}");
    Do("{'op':'move','agents':[1],'goal':[30,5.05]}");
    Do("{'op':'step','ticks':200}");
  }

  std::string Command(const std::string& keys) const {
    return "{'op':'picture','path':'" + folder_.PathOf("a.png") + "'" + keys + "}";
  }

  // The colour of a place in the picture that `keys` ask for, of the cells in `view`.
  service::Color Look(Vec2 place, const std::string& keys = "", CellRect view = {0, 0, 40, 20}) {
    const Json reply = Do(Command(",'scale':10" + keys));
    png_image image = {};
    image.version = PNG_IMAGE_VERSION;
    EXPECT_TRUE(png_image_begin_read_from_file(&image, folder_.PathOf("a.png").c_str()));
    EXPECT_EQ(reply, (Json{{"width", image.width}, {"height", image.height}}));
    image.format = PNG_FORMAT_RGB;
    std::vector<uint8_t> rgb(PNG_IMAGE_SIZE(image));
    EXPECT_TRUE(png_image_finish_read(&image, nullptr, rgb.data(), 0, nullptr));
    const Vec2 pixel = service::Layout::Create({40, 20}, view, 10)->ToPixel(place);
    const size_t at = 3 * (static_cast<size_t>(pixel.y) * image.width + static_cast<int>(pixel.x));
    return {1.0f * rgb.at(at), 1.0f * rgb.at(at + 1), 1.0f * rgb.at(at + 2)};
  }

  ScratchFolder folder_;
};

TEST_F(PictureOpTest, ItShowsTheMapAFieldAndAgentsAndChangesNothing) {
  const Json hash = Do("{'op':'hash'}");
  EXPECT_EQ(Look({25, 15}), palette::kWall);
  EXPECT_EQ(Look({30, 5}), palette::TeamColor(1));
  EXPECT_EQ(Look({5, 15}), palette::kPlainGround);
  EXPECT_EQ(Look({5, 15}, ",'profile':1"), palette::kBuilding);
  EXPECT_NE(Look({5, 15}, ",'goal':[1,1]"), palette::kPlainGround);
  EXPECT_EQ(Do("{'op':'hash'}"), hash);
}

TEST_F(PictureOpTest, AViewShowsItsOwnCells) {
  const std::string view = ",'cell':[18,3],'size':[15,15],'goal':[1,1]";
  EXPECT_EQ(Look({25, 15}, view, {18, 3, 15, 15}), palette::kWall);
  EXPECT_EQ(Look({30, 5}, view, {18, 3, 15, 15}), palette::TeamColor(1));
  EXPECT_EQ(Look({15, 5.05f}, view, {18, 3, 15, 15}), palette::kBackground);
}

TEST_F(PictureOpTest, ATrailShowsUntilItIsClearedOrItsAgentJumps) {
  const Vec2 passed = {15, 5.05f};
  EXPECT_GT(Look(passed).red, 200);
  EXPECT_EQ(Look(passed, ",'trails':false"), palette::kPlainGround);
  Do("{'op':'snapshot'}");
  for (const char* command : {"{'op':'clear_trails'}",
                              "{'op':'teleport','id':1,'position':[2,5.05]}", "{'op':'restore'}"}) {
    Do("{'op':'teleport','id':1,'position':[2,5.05]}");
    Do("{'op':'move','agents':[1],'goal':[30,5.05]}");
    Do("{'op':'step','ticks':200}");
    ASSERT_GT(Look(passed).red, 200);
    Do(command);
    EXPECT_EQ(Look(passed), palette::kPlainGround) << command;
  }
}

TEST_F(PictureOpTest, AnInactiveAgentIsNotDrawnAndNorIsItsTrail) {
  Do("{'op':'update_agent','id':1,'active':false}");
  EXPECT_EQ(Look({30, 5}), palette::kPlainGround);
  EXPECT_EQ(Look({15, 5.05f}), palette::kPlainGround);
  Do("{'op':'step'}");
  EXPECT_EQ(Look({30, 5.05f}), palette::kPlainGround);
  Do("{'op':'update_agent','id':1,'active':true}");
  EXPECT_EQ(Look({30, 5}), palette::TeamColor(1));
}

TEST_F(PictureOpTest, ALinkIsDrawnOnItsOwnProfiles) {
  Do("{'op':'add_link','from':[2,12.05],'to':[12,12.05],'cost':1,'profiles':[1]}");
  EXPECT_EQ(Look({7, 12.05f}), palette::kPlainGround);
  EXPECT_EQ(Look({7, 12.05f}, ",'profile':1"), palette::kLink);
}

TEST_F(PictureOpTest, AnErrorWritesNoFile) {
  EXPECT_THAT(Refusal(Command(",'scale':0")), HasSubstr("scale"));
  EXPECT_THAT(Refusal(Command(",'cell':[1,1]")), HasSubstr("size: this key is missing"));
  EXPECT_THAT(Refusal(Command(",'cell':[1,1],'size':[2147483647,1]")), HasSubstr("off the 40x20"));
  EXPECT_THAT(Refusal(Command(",'radius':1")), HasSubstr("needs a goal"));
  EXPECT_THAT(Refusal(Command(",'goal':{'obstacle':9}")), HasSubstr("id 9"));
  EXPECT_EQ(folder_.CountFiles(), 0);
}

TEST(TrailsTest, AStraightWalkIsTwoPointsAndAnEndlessOneIsBounded) {
  NavigationManager world = *NavigationManager::Create({.width = 100, .height = 100});
  const AgentId id = *world.agents().Add({});
  Trails trails;
  trails.Start(world);
  const auto walk = [&](Vec2 to) {
    ASSERT_OK(world.agents().Teleport(id, to));
    trails.Extend(world);
  };
  for (int i = 1; i <= 50; ++i) walk(Vec2{1, 0.5f} * static_cast<float>(i));
  EXPECT_THAT(trails.all().at(id).points, testing::ElementsAre(Vec2{0, 0}, Vec2{50, 25}));
  for (int i = 0; i < 3000; ++i) walk({static_cast<float>(i % 2), 5});
  EXPECT_LE(trails.all().at(id).points.size(), Trails::kMaxPoints);
  EXPECT_EQ(trails.all().at(id).points.back(), (Vec2{1, 5}));
  ASSERT_OK(world.agents().Remove(id));
  trails.Extend(world);
  EXPECT_TRUE(trails.all().empty());
}

TEST(TrailsTest, OfTooManyAgentsAnEvenShareHaveOne) {
  NavigationManager world = *NavigationManager::Create({.width = 100, .height = 100});
  const std::vector<AgentId> ids = *world.agents().AddAll(std::vector<AgentOptions>(10'000));
  Trails trails;
  trails.Start(world);
  EXPECT_LE(trails.all().size(), Trails::kMaxTrails);
  EXPECT_GT(trails.all().rbegin()->first, ids[9990]);
}

}  // namespace
}  // namespace flownav::test
