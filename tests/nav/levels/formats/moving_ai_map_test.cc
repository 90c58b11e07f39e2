#include <string>
#include <utility>

#include "absl/strings/str_replace.h"
#include "flownav/formats/moving_ai.h"
#include "tests/support/expect.h"

namespace flownav::test {
namespace {

using formats::MovingAiMap;
using formats::ParseMovingAiMap;

constexpr char kEveryTile[] = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

TEST(MovingAiMapTest, HeightComesFirstAndRowsRunFromTheTop) {
  const absl::StatusOr<MovingAiMap> map = ParseMovingAiMap(kEveryTile, "a.map");
  ASSERT_OK(map);
  EXPECT_EQ(*map, (MovingAiMap{.columns = 4, .rows = 2, .tiles = ".GS@OTW."}));
  EXPECT_EQ(FormatMovingAiMap(*map), kEveryTile);
}

TEST(MovingAiMapTest, OnlyGroundAndSwampAreOpen) {
  const MovingAiMap map = *ParseMovingAiMap(kEveryTile, "a.map");
  std::string blocked;
  for (int y = -1; y <= 2; ++y) {
    for (int x = -1; x <= 4; ++x) blocked += map.IsBlocked({x, y}) ? '#' : '.';
    blocked += ' ';
  }
  EXPECT_EQ(blocked, "###### #...## ####.# ###### ");
}

TEST(MovingAiMapTest, AnyWayOfSavingGivesTheSameMap) {
  const std::string clean = kEveryTile;
  for (const std::string& text : {
           absl::StrReplaceAll(clean, {{"\n", "\r\n"}}),
           absl::StrReplaceAll(clean, {{"\n", "\r"}}),
           absl::StrReplaceAll(clean, {{"\n", " \t\n\n"}, {" ", "\t "}}),
           absl::StrReplaceAll(clean, {{"height 2\nwidth 4", "WIDTH 4\nHeight 2"}}),
           "\xEF\xBB\xBF" + clean,
           "\r\n" + clean.substr(0, clean.size() - 1),
       }) {
    const absl::StatusOr<MovingAiMap> map = ParseMovingAiMap(text, "a.map");
    ASSERT_OK(map) << text;
    EXPECT_EQ(FormatMovingAiMap(*map), clean) << text;
  }
}

TEST(MovingAiMapTest, ErrorsNameTheFileTheLineAndTheCause) {
  const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";
  const std::pair<std::string, std::string> cases[] = {
      {" \n", "a.map: the file is empty"},
      {std::string("\xFF\xFEt\0", 4),
       "a.map: it holds a zero byte; the text must be UTF-8, not UTF-16"},
      {"version 1\n", "a.map:1: this is a Moving AI scenario"},
      {"\x89PNG\n", R"(but found "\x89PNG")"},
      {"type hex\n", R"(a.map:1: the type is "hex")"},
      {"height 2\nmap\n", "a.map:2: the header gives no width"},
      {"height 2\nheight 2\n", "a.map:2: the header gives the height twice"},
      {"height 0\n", R"(a.map:1: the height must be a whole number above 0, not "0")"},
      {"width -3\n", R"(the width must be a whole number above 0, not "-3")"},
      {"width 2.5\n", R"(not "2.5")"},
      {"width\n", R"(not "")"},
      {"height 16385\n", R"(a.map:1: the height "16385" is past the limit of 16384)"},
      {"width 99999999999999999999999\n", "past the limit of 16384"},
      {"height 16384\nwidth 16384\nmap\n", "a.map:3: the file ends after 0 rows"},
      {header + "...\n", "a.map:5: the file ends after 1 rows, but the height is 2"},
      {header + "...\r\n\r\n..", "a.map:7: the row has 2 tiles, but the width is 3"},
      {header + "....\n...\n", "a.map:5: the row has 4 tiles"},
      {header + "...\n.x.\n", R"(a.map:6: character 2 is "x")"},
      {header + "...\n...\n...\n", "a.map:7: the map has more rows than its height, 2"},
  };
  for (const auto& [text, error] : cases) {
    EXPECT_TRUE(IsInvalid(ParseMovingAiMap(text, "a.map"), error));
  }
}

TEST(MovingAiMapTest, AMapCutOffAnywhereIsRefused) {
  const std::string whole = kEveryTile;
  for (size_t length = 0; length < whole.size() - 1; ++length) {
    EXPECT_TRUE(IsInvalid(ParseMovingAiMap(whole.substr(0, length), "a.map"), "a.map")) << length;
  }
}

TEST(MovingAiMapTest, WritingReplacesTheCellsUnderTheMapAndNoOthers) {
  // Taller than two chunks, since it is written a row of chunks at a time.
  MovingAiMap map = {.columns = 5, .rows = 70};
  for (int i = 0; i < 5 * 70; ++i) map.tiles += i % 7 == 0 ? 'T' : '.';
  NavigationManager world = *NavigationManager::Create({.width = 6, .height = 71});
  GridProfile& ground = world.GetProfile(3);
  ASSERT_OK(ground.BlockRect(world.grid().bounds()));

  ASSERT_OK(ApplyMovingAiMap(map, ground));
  for (int y = 0; y < 71; ++y) {
    for (int x = 0; x < 6; ++x) {
      EXPECT_EQ(ground.IsBlocked({x, y}), x == 5 || y == 70 || (y * 5 + x) % 7 == 0) << Cell{x, y};
    }
  }
}

TEST(MovingAiMapTest, AMapThatDoesNotFitChangesNothing) {
  NavigationManager world = *NavigationManager::Create({.width = 2, .height = 40});
  GridProfile& ground = world.GetProfile(0);
  EXPECT_TRUE(Fails(ApplyMovingAiMap(MovingAiMap{2, 41, std::string(82, '@')}, ground),
                    absl::StatusCode::kOutOfRange, "2x41"));
  EXPECT_TRUE(IsInvalid(ApplyMovingAiMap(MovingAiMap{2, 2, "@@@"}, ground), "3 tiles"));
  EXPECT_EQ(ground.revision(), 0u);
}

}  // namespace
}  // namespace flownav::test
