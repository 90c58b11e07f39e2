#include "flownav/formats/map_info.h"

#include <initializer_list>

namespace flownav::formats {
namespace {

template <class Enum>
std::string_view NameAmong(Enum value, std::initializer_list<std::string_view> names) {
  const auto index = static_cast<size_t>(value);
  return index < names.size() ? names.begin()[index] : "unknown";
}

}  // namespace

std::string_view NameOf(MapFormat format) {
  return NameAmong(format, {"moving_ai", "tiled", "ldtk", "csv", "png"});
}

std::string_view NameOf(MapOrientation orientation) {
  return NameAmong(orientation, {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"});
}

std::string_view NameOf(MapLayerKind kind) {
  return NameAmong(kind, {"tiles", "objects", "int_grid", "group", "image"});
}

std::string_view NameOf(MapNameKind kind) {
  return NameAmong(kind, {"layer", "class", "value", "property", "shapes"});
}

std::string_view TileClasses::At(Cell cell) const {
  if (cell.x < 0 || cell.y < 0 || cell.x >= columns) return {};
  const size_t index = static_cast<size_t>(cell.y) * columns + cell.x;
  if (index >= cells.size() || cells[index] == 0 || cells[index] > names.size()) return {};
  return names[cells[index] - 1];
}

}  // namespace flownav::formats
