// Which of a map's blocked cells and objects stop sight.
#include "flownav/formats/moving_ai.h"
#include "tests/nav/levels/formats/map_fixture.h"

namespace flownav::test {
namespace {

using SeeThroughTest = MapFixture;

// The first row: '#' opaque, '~' blocked but see-through, and '.' open.
std::string SightRow(const GridProfile& cells) {
  std::string row;
  for (int x = 0; x < cells.grid().columns; ++x) {
    row += cells.IsOpaque({x, 0}) ? '#' : cells.IsBlocked({x, 0}) ? '~' : '.';
  }
  return row;
}
std::string SightRow(MapResult map, uint8_t profile = 0) {
  return map.ok() ? SightRow(map->world.GetProfile(profile)) : map.status().ToString();
}

TEST_F(SeeThroughTest, MovingAiWaterIsAndTreesAreNot) {
  const std::string text = "type octile\nheight 1\nwidth 6\nmap\n.WT@OW\n";
  EXPECT_EQ(SightRow(Load(text)), ".~###~");
  EXPECT_EQ(SightRow(Load(text, {.rules = {.see_through = {"T"}}})), ".~~##~");
  NavigationManager world = NavigationManager::Create({6, 1}).value();
  ASSERT_OK(ApplyMovingAiMap(formats::ParseMovingAiMap(text, "a").value(), world.GetProfile(0)));
  EXPECT_EQ(world.StateHash(), Load(text)->world.StateHash());
}

TEST_F(SeeThroughTest, TheUsualNamesAreInAnySpelling) {
  const auto row = [&](const std::string& name) {
    return SightRow(Load(Tmx(2, 1, CsvLayer(name, "1,0")), Blocking({name})));
  };
  for (const char* name : {"water", "WATER", "Deep Water", "water_deep", "Pits", "Lava2", "abyss",
                           "WaterCollision", "holes", "Sea", "shallow-water tiles"}) {
    EXPECT_EQ(row(name), "~.") << name;
  }
  for (const char* name : {"Water tower", "sea_wall", "Hospital", "Walls", "Deep", "Seat"}) {
    EXPECT_EQ(row(name), "#.") << name;
  }
}

TEST_F(SeeThroughTest, TheNearestPropertyOrNameDecides) {
  const std::string tiles = "<tileset firstgid='1'><tile id='1' type='water'/><tile id='2'>" +
                            TmxProperty("blocks_sight", "false") +
                            "</tile><tile id='3' type='water'>" +
                            TmxProperty("blocksSight", "True") + "</tile></tileset>";
  const std::string walls = CsvLayer("Walls", "1,2,3,4,0");
  MapResult map = Load(Tmx(5, 1, tiles + walls));
  ASSERT_OK(map);
  ASSERT_EQ(map->info.see_through.size(), 2);
  EXPECT_EQ(map->info.see_through[0].name, "class \"water\"");
  EXPECT_EQ(map->info.see_through[1].tiles, 1);
  EXPECT_EQ(SightRow(std::move(map)), "#~~#.");
  EXPECT_EQ(SightRow(Load(Tmx(5, 1, tiles + "<group name='Pits'>" + walls + "</group>"))), "~~~#.");
}

TEST_F(SeeThroughTest, APropertyThatIsNoFlagGetsAWarning) {
  const std::string tiles = "<tileset firstgid='1'><tile id='0'>" +
                            TmxProperty("blocks_sight", "low") + "</tile></tileset>";
  EXPECT_THAT(Load(Tmx(2, 1, tiles + CsvLayer("Walls", "1,0")))->warnings,
              ElementsAre(HasSubstr("\"blocks_sight\" is ignored")));
}

TEST_F(SeeThroughTest, AWallOnWaterStaysOpaqueInEitherOrder) {
  const std::string water = CsvLayer("Water", "1,1,0,0");
  const std::string walls = CsvLayer("Walls", "0,1,1,0");
  for (const std::string& layers : {water + walls, walls + water}) {
    const std::string map = Tmx(4, 1, layers);
    EXPECT_EQ(SightRow(Load(map)), ".##.");
    EXPECT_EQ(SightRow(Load(map, Blocking({"Water", "Walls"}))), "~##.");
    EXPECT_EQ(SightRow(Load(map, {.rules = {{"Water", "Walls"}, {}, {"Water"}}})), "~##.");
    // Here the water is only art, which tells what the collision layer covers.
    EXPECT_EQ(SightRow(Load(map, {.rules = {.see_through = {"Water"}}})), ".~#.");
  }
}

TEST_F(SeeThroughTest, EachProfileHasItsRuleAndAnUnknownNameIsRefused) {
  const std::string map =
      Tmx(2, 1, "<tileset firstgid='1' name='Set' tilecount='9'/>" + CsvLayer("Walls", "1,2"));
  const MapOptions options = {.profiles = {{1, {{"Walls"}, {}, {"Set/1"}}}}};
  EXPECT_EQ(SightRow(Load(map, options)), "##");
  EXPECT_EQ(SightRow(Load(map, options), 1), "#~");
  EXPECT_TRUE(IsInvalid(Load(map, {.rules = {.see_through = {"Fence"}}}), "\"Fence\""));
}

TEST_F(SeeThroughTest, ObjectsGetTheFlagsOfObstacles) {
  const std::string box = " width='16' height='16'>";
  const MapResult map = Load(
      Tmx(2, 1,
          "<objectgroup name='Obstacles'><object" + box + "</object><object type='Pond'" + box +
              "</object><object" + box + TmxProperty("blocks_sight", "false") + "</object><object" +
              box + TmxProperty("blocks_bullets", "false") + "</object></objectgroup>"));
  std::string flags;
  for (const Obstacle& obstacle : ObstaclesOf(map)) {
    absl::StrAppend(&flags, obstacle.blocks_sight ? "S" : "-", obstacle.blocks_bullets ? "B" : "-");
  }
  EXPECT_EQ(flags, "SB----S-");
}

}  // namespace
}  // namespace flownav::test
