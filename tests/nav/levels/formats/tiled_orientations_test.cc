#include <cmath>

#include "absl/strings/str_join.h"
#include "flownav/collision.h"
#include "tests/nav/levels/formats/map_fixture.h"
#include "tests/support/random.h"

namespace flownav::test {
namespace {

using TiledOrientationsTest = MapFixture;

constexpr char kIsometric[] = "orientation='isometric' tilewidth='64' tileheight='32'";

TEST_F(TiledOrientationsTest, IsometricTilesAreSquaresOfTheTileHeight) {
  MapResult map = Load(Tmx(3, 2, CsvLayer("Walls", "0,1,0,0,0,1"), kIsometric));
  EXPECT_EQ(Drawn(map), ".#./..#");
  EXPECT_EQ(map->world.grid(), (GridGeometry{3, 2, 32}));
  const formats::IsometricProjection view = map->info.isometric.value();
  EXPECT_EQ(view.ToScreen({0, 0}), (Vec2{64, 0}));
  EXPECT_EQ(view.ToScreen({0, 64}), (Vec2{0, 32}));
  EXPECT_EQ(view.ToScreen({96, 64}), (Vec2{96, 80}));
  EXPECT_EQ(view.ToLogical({96, 80}), (Vec2{96, 64}));
}

TEST_F(TiledOrientationsTest, IsometricOffsetsAndRotationsAreOnScreen) {
  EXPECT_EQ(
      Drawn(Load(Tmx(2, 2, CsvLayer("Walls", "1,0,0,0", "offsetx='32' offsety='16'"), kIsometric))),
      ".#/..");
  const std::vector<Obstacle> all = ObstaclesOf(Load(Tmx(4, 4, R"(<objectgroup>
      <object x="32" y="64" width="64" height="32"/>
      <object x="32" y="64" rotation="90"><polyline points="0,0 32,32"/></object>
      <object gid="1" x="64" y="64" width="64" height="32"/></objectgroup>)",
                                                         kIsometric)));
  EXPECT_EQ(all.at(0).shape, (Shape{Rectangle{64, 32}}));
  EXPECT_EQ(all[0].position, (Vec2{64, 80}));
  // 32 pixels down the screen become 32 to the left.
  EXPECT_EQ(all.at(1).shape, (Shape{Polyline{{{0, 0}, {-16, 16}}}}));
  // It stands upright on its bottom centre.
  EXPECT_EQ(all.at(2).position, (Vec2{48, 48}));
  EXPECT_FLOAT_EQ(std::get<Rectangle>(all[2].shape).width, std::sqrt(2048.0f));
  EXPECT_FLOAT_EQ(all[2].rotation, -std::atan(1.0f));
}

TEST_F(TiledOrientationsTest, ADiamondOnATileIsProjectedBackToItsCell) {
  for (const char* shapes :
       {"<tile id='0'><objectgroup><object y='32'><polygon points='32,0 64,16 32,32 0,16'/>"
        "</object></objectgroup></tile>",
        "<grid orientation='isometric' width='64' height='32'/><tile id='0'><objectgroup>"
        "<object width='32' height='32'/></objectgroup></tile>"}) {
    EXPECT_EQ(Drawn(Load(Tmx(3, 3,
                             absl::StrCat("<tileset firstgid='1' tilewidth='64' tileheight='64'>",
                                          shapes, "</tileset>", CsvLayer("a", "0,0,0,0,1,0,0,0,0")),
                             kIsometric))),
              ".../.#./...");
  }
}

TEST_F(TiledOrientationsTest, AShearedEllipseOrCapsuleKeepsItsOutline) {
  for (const std::string shape : {"ellipse", "capsule"}) {
    MapResult map = Load(Tmx(6, 6,
                             "<objectgroup name='Walls'><object x='10' y='20' width='60' "
                             "height='30'><" +
                                 shape + "/></object></objectgroup>",
                             "orientation='oblique' skewx='8' skewy='4' tilewidth='16' "
                             "tileheight='16'"),
                         {.cell_size = 0.5f});
    ASSERT_OK(map);
    for (int y = 10; y < 60; ++y) {
      for (int x = 5; x < 80; ++x) {
        const double reach = shape == "ellipse"
                                 ? std::hypot((x - 40) / 30.0, (y - 35) / 15.0)
                                 : std::hypot(std::max(0, std::abs(x - 40) - 15), y - 35) / 15;
        if (reach > 0.99 && reach < 1.1) continue;
        const Cell cell = map->world.grid().CellAt({x + y / 2.0f, y + x / 4.0f}).value();
        ASSERT_EQ(map->world.GetProfile(0).IsBlocked(cell), reach < 1) << shape << x << "," << y;
      }
    }
  }
}

struct Tiling {
  std::string attributes;
  Vec2 (*corner)(int x, int y);
  Polygon outline;
};

std::vector<Tiling> Tilings() {
  const Polygon diamond = {{{16, 0}, {32, 8}, {16, 16}, {0, 8}}};
  return {{"orientation='staggered' staggeraxis='y' staggerindex='odd'",
           [](int x, int y) {
             return Vec2{32.f * x + 16 * (y % 2), 8.f * y};
           },
           diamond},
          {"orientation='staggered' staggeraxis='x' staggerindex='even'",
           [](int x, int y) {
             return Vec2{16.f * x, 16.f * y + 8 * (1 - x % 2)};
           },
           diamond},
          {"orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='12'",
           [](int x, int y) {
             return Vec2{22.f * x, 16.f * y + 8 * (x % 2)};
           },
           {{{10, 0}, {22, 0}, {32, 8}, {22, 16}, {10, 16}, {0, 8}}}},
          {"orientation='hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='6'",
           [](int x, int y) {
             return Vec2{32.f * x + 16 * (1 - y % 2), 11.f * y};
           },
           {{{16, 0}, {32, 5}, {32, 11}, {16, 16}, {0, 11}, {0, 5}}}},
          {"orientation='oblique' skewx='-6' skewy='3'",
           [](int x, int y) {
             return Vec2{32.f * x - 6 * y, 16.f * y + 3 * x};
           },
           {{{0, 0}, {32, 3}, {26, 19}, {-6, 16}}}}};
}

// The model rasterises each tile where it lies, with none of the loader's stamps or shortcuts.
TEST_F(TiledOrientationsTest, WallsTakeEveryCellThatTheyOverlapAndTheRimIsBlocked) {
  ForEachSeed(25, [&](Random& random) {
    const Tiling tiling = random.Pick(Tilings());
    const Cell size = {random.Int(1, 8), random.Int(1, 8)};
    std::vector<int> ids(size.x * size.y);
    for (int& id : ids) id = random.Percent(20);
    MapResult map = Load(Tmx(size.x, size.y, CsvLayer("Walls", absl::StrJoin(ids, ",")),
                             tiling.attributes + " tilewidth='32' tileheight='16'"),
                         {.cell_size = random.Pick({4.0f, 5.0f, 16.0f})});
    ASSERT_OK(map);
    const GridGeometry grid = map->world.grid();
    std::string expected(grid.rows * (grid.columns + 1) - 1, '#');
    for (int y = 1; y < grid.rows; ++y) expected[y * (grid.columns + 1) - 1] = '/';
    for (const int wall : {0, 1}) {
      for (int i = 0; i < size.x * size.y; ++i) {
        const Vec2 corner = tiling.corner(i % size.x, i / size.x);
        ASSERT_GE(corner.x + tiling.outline.points.back().x, grid.origin.x);
        ASSERT_GE(corner.y, grid.origin.y);
        if (ids[i] != wall) continue;
        const std::vector<CellRect> runs = CellsCoveredBy(grid, tiling.outline, corner).value();
        for (const CellRect run : runs) {
          expected.replace(run.y * (grid.columns + 1) + run.x, run.columns, run.columns,
                           ".#"[wall]);
        }
      }
    }
    EXPECT_EQ(Drawn(map), expected) << tiling.attributes;
  });
}

TEST_F(TiledOrientationsTest, AWayOneTileWideStaysOpenAtTheDefaultCellSize) {
  for (const Tiling& tiling : Tilings()) {
    // Two tiles of the middle row or column, whichever zigzags.
    const bool across = tiling.attributes.find("axis='y'") == std::string::npos;
    MapResult map =
        Load(Tmx(3, 3, CsvLayer("Walls", across ? "1,1,1,0,0,0,1,1,1" : "1,0,1,1,0,1,1,0,1"),
                 tiling.attributes + " tilewidth='32' tileheight='16'"));
    ASSERT_OK(map);
    const Vec2 from = (across ? tiling.corner(0, 1) : tiling.corner(1, 0)) + Vec2{15, 8};
    const Vec2 to = (across ? tiling.corner(2, 1) : tiling.corner(1, 2)) + Vec2{15, 8};
    EXPECT_EQ(map->world.GetField({.goal = Goal::At(to)})->Sample(from).state, SampleState::kMoving)
        << tiling.attributes;
  }
}

TEST_F(TiledOrientationsTest, OnHexagonsTheDiagonalBitIsATurn) {
  const auto blocked_at = [&](uint32_t bits, Vec2 point) {
    MapResult map =
        Load(Tmx(1, 1,
                 "<tileset firstgid='1' tilewidth='60' tileheight='60'><tile id='0'><objectgroup>"
                 "<object x='48' y='28' width='4' height='4'/></objectgroup></tile></tileset>" +
                     CsvLayer("a", std::to_string(bits << 28 | 1)),
                 "orientation='hexagonal' hexsidelength='30' tilewidth='60' tileheight='60'"),
             {.cell_size = 1});
    return map.value().world.GetProfile(0).IsBlocked(*map->world.grid().CellAt(point));
  };
  EXPECT_TRUE(blocked_at(0b00, {50, 30}));
  EXPECT_FALSE(blocked_at(0b10, {50, 30}));
  EXPECT_TRUE(blocked_at(0b10, {40, 47}));
  EXPECT_TRUE(blocked_at(0b01, {20, 47}));
  EXPECT_TRUE(blocked_at(0b11, {10, 30}));
}

}  // namespace
}  // namespace flownav::test
