#include "nav/levels/formats/description.h"

namespace flownav::formats {

std::string PathOf(const MapLayer& layer) {
  return layer.group.empty() ? layer.name : layer.group + "/" + layer.name;
}

bool CoversNothing(const Shape& shape) {
  if (const auto* box = std::get_if<Rectangle>(&shape)) return box->width <= 0 || box->height <= 0;
  if (const auto* oval = std::get_if<Ellipse>(&shape)) return oval->width <= 0 || oval->height <= 0;
  if (const auto* circle = std::get_if<Circle>(&shape)) return circle->radius <= 0;
  if (const auto* capsule = std::get_if<Capsule>(&shape)) return capsule->radius <= 0;
  return std::holds_alternative<PointShape>(shape);
}

void MakePlainGrid(MapDescription& map, TileBlock tiles) {
  map.info.tiles = tiles.rect;
  map.extent = Lattice{}.ExtentOf(tiles.rect);
  map.sheets.push_back({.layer = map.AddLayer({})});
  map.sheets.back().blocks.push_back(std::move(tiles));
}

void ScalePlainGrid(MapDescription& map, float side) {
  Lattice& lattice = map.sheets.front().lattice;
  lattice = {.across = {side, 0}, .down = {0, side}};
  map.extent = lattice.ExtentOf(map.info.tiles);
  map.info.tile_size = {side, side};
}

}  // namespace flownav::formats
