// What is open in the designer's drawing is open in the grid, and a wall stays a wall.
#include <array>
#include <set>
#include <tuple>

#include "absl/strings/str_format.h"
#include "tests/nav/levels/formats/map_fixture.h"
#include "tests/support/random.h"

namespace flownav::test {
namespace {

std::string BoxObject(double left, double top, double right, double bottom,
                      const std::string& inside = "") {
  return absl::StrFormat("<object x='%.3f' y='%.3f' width='%.3f' height='%.3f'>%s</object>", left,
                         top, right - left, bottom - top, inside);
}

// By a flood over the cells within `area`, which shares nothing with the loader.
bool AreJoined(MapResult& map, Vec2 from, Vec2 to, Box area = {{-1e6, -1e6}, {1e6, 1e6}}) {
  const GridProfile& cells = map->world.GetProfile(0);
  const GridGeometry& grid = cells.grid();
  const auto cell_at = [&](Vec2 point) {
    return Cell{static_cast<int>((point.x - grid.origin.x) / grid.cell_size),
                static_cast<int>((point.y - grid.origin.y) / grid.cell_size)};
  };
  std::set<std::pair<int, int>> seen;
  for (std::vector<Cell> next = {cell_at(from)}; !next.empty();) {
    const auto [x, y] = next.back();
    next.pop_back();
    const Vec2 at = grid.CenterOf({x, y});
    if (x < 0 || y < 0 || x >= grid.columns || y >= grid.rows || at.x < area.low.x ||
        at.y < area.low.y || at.x > area.high.x || at.y > area.high.y || cells.IsBlocked({x, y}) ||
        !seen.emplace(x, y).second) {
      continue;
    }
    if (Cell{x, y} == cell_at(to)) return true;
    next.insert(next.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
  }
  return false;
}

class FitCellsTest : public MapFixture {
 protected:
  MapResult LoadWalls(int columns, int rows, const std::string& objects, int tile = 16,
                      const MapOptions& options = {}) const {
    return Load(Tmx(columns, rows, "<objectgroup name='Collisions'>" + objects + "</objectgroup>",
                    absl::StrFormat("tilewidth='%d' tileheight='%d'", tile, tile)),
                options);
  }
};

TEST_F(FitCellsTest, WallsDrawnByHandGiveTheCellsOfTheTiles) {
  ForEachSeed(30, [&](Random& random) {
    const int tile = random.Pick({8, 16, 24, 32, 70});
    const auto near = [&](int border) { return tile * (border + random.Real(-0.11f, 0.11f)); };
    constexpr int kSide = 7;
    std::string objects;
    std::string wanted;
    for (int y = 0; y < kSide; ++y) {
      if (y > 0) wanted += '/';
      for (int x = 0; x < kSide; ++x) {
        wanted += random.Percent(40) ? '#' : '.';
        if (wanted.back() == '.') continue;
        const std::array at = {near(x), near(y), near(x + 1), near(y + 1),
                               near(x), near(y), near(x + 1), near(y + 1)};
        objects += random.Percent(60)
                       ? BoxObject(at[0], at[1], at[2], at[3], random.Pick({"", "<ellipse/>"}))
                       : absl::StrFormat(
                             "<object x='%.3f' y='%.3f'><polygon points='0,0 %.3f,%.3f "
                             "%.3f,%.3f %.3f,%.3f'/></object>",
                             at[0], at[1], at[2] - at[0], at[5] - at[1], at[6] - at[0],
                             at[3] - at[1], at[4] - at[0], at[7] - at[1]);
      }
    }
    MapResult map = LoadWalls(kSide, kSide, objects, tile, {.cell_size = tile});
    EXPECT_EQ(Drawn(map), wanted) << objects;
  });
}

TEST_F(FitCellsTest, AQuarterOfAPixelDoesNotSealADoor) {
  MapResult map = LoadWalls(3, 4, BoxObject(16, 0, 32, 16.25) + BoxObject(16, 47.75, 32, 64));
  EXPECT_EQ(Drawn(map), ".#./.../.../.#.");
  EXPECT_THAT(map->warnings, IsEmpty());
  EXPECT_EQ(Drawn(LoadWalls(3, 1, BoxObject(15.5, 0, 32.5, 16, TmxProperty("cost", "3")))), ".3.");
  EXPECT_EQ(Drawn(LoadWalls(3, 2, "<object x='16' width='16' height='16' rotation='1'/>")),
            ".#./...");
  EXPECT_EQ(Drawn(Load(Tmx(3, 1,
                           "<tileset firstgid='1'><tile id='0'><objectgroup>" +
                               BoxObject(-0.5, 0, 16.25, 16) + "</objectgroup></tile></tileset>" +
                               CsvLayer("a", "2147483649,0,1")))),
            "#.#");
}

TEST_F(FitCellsTest, SnappingOpensNoSlitAndFlattensNoThinWall) {
  const std::vector<Obstacle> met = ObstaclesOf(LoadWalls(
      3, 3, BoxObject(0, 0, 17.5, 16) + BoxObject(17.5, 0, 48, 16) + BoxObject(33, 33, 47, 47)));
  EXPECT_EQ(met.at(0), (Obstacle{{8, 8}, Rectangle{16, 16}}));
  EXPECT_EQ(met.at(1), (Obstacle{{32, 8}, Rectangle{32, 16}}));
  EXPECT_EQ(met.at(2), (Obstacle{{40, 40}, Rectangle{14, 14}}));

  for (const std::string& thin :
       {BoxObject(31, 0, 33, 48), BoxObject(32, 0, 32.5, 48), BoxObject(32, 0, 32, 48),
        std::string(
            "<object><polygon points='16,0 33,0 33,48 31,48 31,16.5 16,16.5'/></object>")}) {
    MapResult map = LoadWalls(4, 3, thin);
    EXPECT_FALSE(AreJoined(map, {24, 40}, {40, 40})) << thin;
    EXPECT_TRUE(AreJoined(map, {24, 40}, {8, 8})) << thin;
    EXPECT_TRUE(AreJoined(map, {40, 40}, {56, 8})) << thin;
  }
}

TEST_F(FitCellsTest, LinesOnBordersPartExactlyTheTilesThatTheyLieBetween) {
  ForEachSeed(20, [&](Random& random) {
    const int tile = random.Pick({10, 16, 32});
    const auto size = static_cast<float>(tile);
    const float stray = random.Pick({0.0f, 0.05f});
    constexpr int kSide = 5;
    std::string objects;
    std::vector<std::tuple<Vec2, Vec2, bool>> pairs;
    for (int i = 0; i < 2 * kSide * (kSide - 1); ++i) {
      const auto turned = [i](int along, int across) {
        const Vec2 point = {static_cast<float>(along), static_cast<float>(across)};
        return i % 2 == 0 ? point : Vec2{point.y, point.x};
      };
      const Vec2 start = turned(i / 2 % kSide, i / 2 / kSide + 1) * size;
      const Vec2 middle = start + turned(1, 0) * (size / 2);
      const bool parted = i == 0 || random.Percent(40);
      pairs.emplace_back(middle - turned(0, 1) * (size / 2), middle + turned(0, 1) * (size / 2),
                         parted);
      if (!parted) continue;
      const Vec2 at = start + turned(0, 1) * (size * random.Real(-stray, stray));
      objects += absl::StrFormat("<object x='%f' y='%f'><polyline points='0,0 %f,%f'/></object>",
                                 at.x, at.y, turned(tile, 0).x, turned(tile, 0).y);
    }
    MapResult map = LoadWalls(kSide, kSide, objects, tile);
    EXPECT_THAT(map.value().warnings, ElementsAre(HasSubstr("would block open ground")));
    const Vec2 half = {size / 2, size / 2};
    for (const auto& [a, b, parted] : pairs) {
      EXPECT_TRUE(AreJoined(map, a, a));
      EXPECT_EQ(AreJoined(map, a, b, {a - half, b + half}), !parted) << objects;
    }
  });
}

TEST_F(FitCellsTest, ADoorOffTheGridIsOpenWhereverItIs) {
  for (double top = 80; top <= 96; top += 0.75) {
    // There is a long way round too, so the two sides are joined in any case.
    MapResult map = LoadWalls(3, 14, BoxObject(16, 0, 32, top) + BoxObject(16, top + 16, 32, 208));
    EXPECT_TRUE(AreJoined(map, {8, 88}, {40, 88}, {{0, 64}, {48, 128}})) << top;
    EXPECT_FALSE(AreJoined(map, {8, 40}, {40, 40}, {{0, 0}, {48, 64}})) << top;
  }
  const std::string door = BoxObject(16, 0, 32, 8) + BoxObject(16, 24, 32, 32);
  EXPECT_EQ(Drawn(LoadWalls(3, 2, door)), "..##../....../....../..##..");
  EXPECT_EQ(Drawn(LoadWalls(3, 2, door, 16, {.cell_size = 16})), ".#./.#.");
}

TEST_F(FitCellsTest, ADeadEndAndALayerWithAnOffsetKeepTheirCorridors) {
  MapResult nook = LoadWalls(6, 2, BoxObject(16, 0, 96, 8) + BoxObject(16, 24, 96, 32));
  EXPECT_TRUE(AreJoined(nook, {8, 8}, {88, 16}));
  MapResult moved = Load(Tmx(2, 4, CsvLayer("Walls", "1,1,0,0,1,1,0,0", "offsety='5'")));
  EXPECT_TRUE(AreJoined(moved, {2, 29}, {30, 29}));
  EXPECT_FALSE(AreJoined(moved, {2, 29}, {2, 60}));
}

TEST_F(FitCellsTest, ShapesThatCloseNothingKeepACellToATile) {
  EXPECT_EQ(Drawn(LoadWalls(4, 3, BoxObject(20, 20, 40, 28, "<ellipse/>"))), "..../.##./....");
}

TEST_F(FitCellsTest, AMapOfMillionsOfTilesKeepsADoorThatIsOffTheGrid) {
  MapResult map = LoadWalls(1100, 1100, BoxObject(16, 0, 32, 8) + BoxObject(16, 24, 32, 16 * 1100));
  EXPECT_EQ(map.value().world.grid().cell_size, 8);
  EXPECT_TRUE(AreJoined(map, {8, 16}, {40, 16}));
}

TEST_F(FitCellsTest, AMapTooLargeForFinerCellsSaysSo) {
  const MapResult map = LoadWalls(5000, 2, BoxObject(16, 0, 32, 8));
  EXPECT_EQ(map.value().world.grid().cell_size, 16);
  EXPECT_THAT(map->warnings, ElementsAre(HasSubstr("too large to check")));
}

}  // namespace
}  // namespace flownav::test
