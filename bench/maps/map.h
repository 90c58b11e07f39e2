// The ground that benchmarks run on, held apart from flownav so that it can check flownav.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "flownav/flownav.h"

namespace flownav::bench {

inline constexpr float kWall = std::numeric_limits<float>::infinity();

// A cost for each cell, or kWall. Cells hold indices into a palette, which halves the largest map.
class Map {
 public:
  using Shade = uint16_t;
  static constexpr Shade kWallShade = 0;
  static constexpr Shade kPlainShade = 1;  // Cost 1.

  Map(int columns, int rows, Shade shade = kPlainShade)
      : columns_(columns), rows_(rows), shades_(static_cast<size_t>(columns) * rows, shade) {}

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  size_t size() const { return shades_.size(); }
  const std::vector<float>& palette() const { return palette_; }
  const std::vector<Shade>& shades() const { return shades_; }  // Row by row.

  uint32_t Index(Cell cell) const { return cell.y * columns_ + cell.x; }
  Cell CellOf(uint32_t index) const {
    return {static_cast<int>(index) % columns_, static_cast<int>(index) / columns_};
  }
  bool Contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < columns_ && cell.y < rows_;
  }
  // Off the map is wall.
  Shade ShadeAt(Cell cell) const { return Contains(cell) ? shades_[Index(cell)] : kWallShade; }
  float At(Cell cell) const { return palette_[ShadeAt(cell)]; }
  bool IsOpen(Cell cell) const { return ShadeAt(cell) != kWallShade; }

  // Adds `cost` to the palette if it is new. Throws when the palette is full.
  Shade ShadeOf(float cost);
  // `cell` must be on the map.
  void Set(Cell cell, Shade shade) { shades_[Index(cell)] = shade; }
  // These are clipped to the map. Tint leaves walls alone.
  void Fill(CellRect rect, Shade shade);
  void FillDisc(Cell center, int radius, Shade shade);
  void TintDisc(Cell center, int radius, Shade shade);

  bool HasOpenCell() const;
  uint64_t Hash() const;

 private:
  template <class Paint>
  void PaintRow(int y, int first, int last, Paint paint);
  template <class Paint>
  void PaintDisc(Cell center, int radius, Paint paint);

  int columns_;
  int rows_;
  std::vector<float> palette_ = {kWall, 1};
  std::vector<Shade> shades_;
};

// The combined cells of a profile.
Map CopyOf(const GridProfile& profile);

// A world of 1-unit cells that holds `map`. The size in `options` is ignored. The time that
// flownav took to write the cells is added to `seconds`.
NavigationManager MakeWorld(const Map& map, WorldOptions options = {}, double* seconds = nullptr);

inline Vec2 Center(Cell cell) {
  return {static_cast<float>(cell.x) + 0.5f, static_cast<float>(cell.y) + 0.5f};
}

inline FlowField FieldTo(NavigationManager& world, Cell goal, Metric metric) {
  return world.GetField({.goal = Goal::At(Center(goal)), .metric = metric}).value();
}

}  // namespace flownav::bench
