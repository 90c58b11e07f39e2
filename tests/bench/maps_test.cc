#include <algorithm>
#include <cmath>
#include <vector>

#include "bench/maps/areas.h"
#include "bench/maps/generators.h"
#include "flownav/reference.h"
#include "tests/support/expect.h"

namespace flownav::bench {
namespace {

size_t CountOpen(const Map& map) {
  return map.size() - std::ranges::count(map.shades(), Map::kWallShade);
}

size_t CountReached(const Map& map, Cell from) {
  NavigationManager world = MakeWorld(map);
  const std::vector<float> distances =
      ReferenceDistances(world.GetProfile(0), {{from, 0}}, Metric::kOctile).value();
  return std::ranges::count_if(distances, [](float distance) { return std::isfinite(distance); });
}

TEST(GeneratedMapsTest, TheSeedAloneDecidesTheMap) {
  for (const MapKind& kind : kMapKinds) {
    EXPECT_EQ(kind.generate(256, 7).Hash(), kind.generate(256, 7).Hash()) << kind.name;
    EXPECT_NE(kind.generate(256, 7).Hash(), kind.generate(256, 8).Hash()) << kind.name;
  }
}

TEST(GeneratedMapsTest, EachIsOneAreaThatFillsMuchOfItsSquare) {
  for (const MapKind& kind : kMapKinds) {
    for (const int side : {kLeastGeneratedSide, 41, 54, 129, 256}) {
      SCOPED_TRACE(testing::Message() << kind.name << " " << side);
      const Map map = kind.generate(side, side);
      ASSERT_EQ(map.size(), static_cast<size_t>(side) * side);
      EXPECT_GT(CountOpen(map), map.size() / 3);
      EXPECT_EQ(CountReached(map, PickSpots(map, 1, 1)[0]), CountOpen(map));
    }
  }
}

TEST(GeneratedMapsTest, OnlyWeightedTerrainHasCosts) {
  for (const MapKind& kind : kMapKinds) {
    const Map map = kind.generate(256, 1);
    EXPECT_EQ(std::ranges::max(map.shades()) > Map::kPlainShade, kind.name == "weighted");
    EXPECT_LT(CountOpen(map), map.size()) << kind.name;
  }
}

TEST(AreasTest, KeepsTheLargestThatAFloodFinds) {
  for (const int percent : {30, 42, 60}) {
    const Map map = NoiseMap(40, percent);
    size_t largest = 0;
    for (uint32_t index = 0; index < map.size(); ++index) {
      largest = std::max(largest, Surroundings(map, map.CellOf(index), 1600).size());
    }
    Map kept = map;
    KeepLargestArea(kept);
    EXPECT_EQ(CountOpen(kept), largest);
    EXPECT_EQ(CountReached(map, PickSpots(kept, 1, 1)[0]), largest);
  }
}

TEST(AreasTest, FindsTheOnlyOpenCell) {
  Map map(900, 700, Map::kWallShade);
  map.Set({3, 500}, Map::kPlainShade);
  EXPECT_THAT(PickSpots(map, 3, 1), testing::Each(Cell{3, 500}));
}

TEST(MapTest, SurvivesAWorld) {
  const Map map = WeightedMap(100, 1);
  NavigationManager world = MakeWorld(map);
  const Map copy = CopyOf(world.GetProfile(0));
  for (uint32_t index = 0; index < map.size(); ++index) {
    ASSERT_EQ(copy.At(map.CellOf(index)), map.At(map.CellOf(index)));
  }
}

}  // namespace
}  // namespace flownav::bench
