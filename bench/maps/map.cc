#include "bench/maps/map.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "bench/hash.h"
#include "bench/timing.h"

namespace flownav::bench {

Map::Shade Map::ShadeOf(float cost) {
  const auto shade = static_cast<size_t>(std::ranges::find(palette_, cost) - palette_.begin());
  if (shade > std::numeric_limits<Shade>::max()) {
    throw std::runtime_error("the map has more than 65,535 different costs");
  }
  if (shade == palette_.size()) palette_.push_back(cost);
  return static_cast<Shade>(shade);
}

template <class Paint>
void Map::PaintRow(int y, int first, int last, Paint paint) {
  if (y < 0 || y >= rows_) return;
  Shade* const row = &shades_[Index({0, y})];
  const int end = std::min(last + 1, columns_);
  for (int x = std::max(first, 0); x < end; ++x) row[x] = paint(row[x]);
}

template <class Paint>
void Map::PaintDisc(Cell center, int radius, Paint paint) {
  for (int y = -radius; y <= radius; ++y) {
    const int half = static_cast<int>(std::sqrt(radius * radius - y * y));
    PaintRow(center.y + y, center.x - half, center.x + half, paint);
  }
}

void Map::Fill(CellRect rect, Shade shade) {
  for (int y = rect.y; y < rect.y + rect.rows; ++y) {
    PaintRow(y, rect.x, rect.x + rect.columns - 1, [shade](Shade) { return shade; });
  }
}

void Map::FillDisc(Cell center, int radius, Shade shade) {
  PaintDisc(center, radius, [shade](Shade) { return shade; });
}

void Map::TintDisc(Cell center, int radius, Shade shade) {
  PaintDisc(center, radius, [shade](Shade old) { return old == kWallShade ? old : shade; });
}

bool Map::HasOpenCell() const {
  return std::ranges::any_of(shades_, [](Shade shade) { return shade != kWallShade; });
}

uint64_t Map::Hash() const { return HashOfAll(shades_, HashOfAll(palette_, columns_)); }

Map CopyOf(const GridProfile& profile) {
  Map map(profile.grid().columns, profile.grid().rows, Map::kWallShade);
  Map::Shade shade = Map::kPlainShade;
  for (int y = 0; y < map.rows(); ++y) {
    for (int x = 0; x < map.columns(); ++x) {
      if (profile.IsBlocked({x, y})) continue;
      const float cost = profile.GetCost({x, y});
      if (cost != map.palette()[shade]) shade = map.ShadeOf(cost);
      map.Set({x, y}, shade);
    }
  }
  return map;
}

NavigationManager MakeWorld(const Map& map, WorldOptions options, double* seconds) {
  options.width = static_cast<float>(map.columns());
  options.height = static_cast<float>(map.rows());
  NavigationManager world = NavigationManager::Create(options).value();
  // A row of chunks at a time, since the largest map would take a gigabyte as floats.
  std::vector<float> costs;
  for (int y = 0; y < map.rows(); y += kChunkSide) {
    const CellRect band = {0, y, map.columns(), std::min(kChunkSide, map.rows() - y)};
    const Map::Shade* const shades = &map.shades()[map.Index({0, y})];
    costs.resize(static_cast<size_t>(band.columns) * band.rows);
    for (size_t i = 0; i < costs.size(); ++i) costs[i] = map.palette()[shades[i]];
    const double taken = Seconds([&] { Require(world.GetProfile(0).WriteCells(band, costs)); });
    if (seconds != nullptr) *seconds += taken;
  }
  return world;
}

}  // namespace flownav::bench
