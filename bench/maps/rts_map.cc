// A map in the manner of StarCraft's: bases on high ground, reached by ramps, among cliffs.
#include <array>
#include <cmath>
#include <numbers>

#include "bench/maps/areas.h"
#include "bench/maps/dice.h"
#include "bench/maps/generators.h"

namespace flownav::bench {
namespace {

constexpr int kBasePlot = 128;
constexpr float kTurn = 2 * std::numbers::pi_v<float>;

Cell Toward(Cell from, float angle, int distance) {
  const Vec2 offset = Rotated({static_cast<float>(distance), 0}, angle);
  return from +
         Cell{static_cast<int>(std::lround(offset.x)), static_cast<int>(std::lround(offset.y))};
}

// Overlapping lobes, with a cliff round them and a road round the foot of that.
void RaisePlateau(Map& map, Cell center, Dice& dice) {
  struct Lobe {
    Cell center;
    int radius;
  };
  std::array<Lobe, 4> lobes;
  for (Lobe& lobe : lobes) {
    lobe = {center + Cell{dice.Between(-12, 12), dice.Between(-12, 12)}, dice.Between(21, 27)};
  }
  for (const Lobe& lobe : lobes) map.FillDisc(lobe.center, lobe.radius + 11, Map::kPlainShade);
  for (const Lobe& lobe : lobes) map.FillDisc(lobe.center, lobe.radius + 5, Map::kWallShade);
  for (const Lobe& lobe : lobes) map.FillDisc(lobe.center, lobe.radius, Map::kPlainShade);
}

// A choke through the cliff, whose sides jut out beyond it.
void CutRamp(Map& map, Cell center, float angle, int half_width) {
  int top = 0;
  while (map.IsOpen(Toward(center, angle, top))) ++top;
  for (int along = top + 3; along < top + 6; ++along) {
    map.FillDisc(Toward(center, angle, along), half_width + 3, Map::kWallShade);
  }
  for (int along = top - 8; along < top + 18; ++along) {
    map.FillDisc(Toward(center, angle, along), half_width, Map::kPlainShade);
  }
}

// A hall, an arc of minerals behind it, and a few buildings.
void Settle(Map& map, Cell center, float behind, Dice& dice) {
  map.Fill({center.x - 4, center.y - 3, 8, 6}, Map::kWallShade);
  for (int patch = -3; patch <= 3; ++patch) {
    const Cell at = Toward(center, behind + 0.28f * static_cast<float>(patch), 13);
    map.Fill({at.x - 1, at.y - 1, 3, 2}, Map::kWallShade);
  }
  for (int building = dice.Between(2, 6); building > 0; --building) {
    const Cell at = center + Cell{dice.Between(-18, 15), dice.Between(-18, 15)};
    map.Fill({at.x, at.y, 4, 3}, Map::kWallShade);
  }
}

}  // namespace

Map RtsMap(int side, uint32_t seed) {
  Map map = CliffMap(side, seed);
  Dice dice(seed + 1);
  for (int y = 0; y + kBasePlot <= side; y += kBasePlot) {
    for (int x = 0; x + kBasePlot <= side; x += kBasePlot) {
      if ((x + y) / kBasePlot % 2 == 1) continue;
      const Cell center = {x + dice.Between(56, 72), y + dice.Between(56, 72)};
      const float front = dice.Real(0, kTurn);
      RaisePlateau(map, center, dice);
      CutRamp(map, center, front, 4);
      CutRamp(map, center, front + dice.Real(0.25f, 0.4f) * kTurn, 2);
      Settle(map, center, front + kTurn / 2, dice);
    }
  }
  KeepLargestArea(map);
  return map;
}

}  // namespace flownav::bench
