// One situation, mirrored, rotated, scaled and moved, so that a test covers its whole kind.
#pragma once

#include "absl/functional/function_ref.h"
#include "flownav/flownav.h"
#include "tests/support/terrain.h"

namespace flownav::test {

// A world made from a drawing. Arguments are in the drawing's cells; results are in the world's.
class Frame {
 public:
  // The three bits of `symmetry` mirror x, mirror y, and then swap the axes.
  Frame(const Terrain& drawing, int symmetry, const WorldOptions& options);

  NavigationManager& world() { return world_; }
  GridProfile& ground() { return world_.GetProfile(0); }

  Cell CellAt(Cell cell) const;
  Vec2 Point(double x, double y) const;
  Vec2 Center(Cell cell) const { return Point(cell.x + 0.5, cell.y + 0.5); }
  Rectangle Box(float width, float height) const;
  float Length(float cells) const { return cells * world_.grid().cell_size; }

 private:
  Terrain Turn(const Terrain& drawing) const;

  int columns_;
  int rows_;
  int symmetry_;
  NavigationManager world_;
};

// All 8 symmetries at each of several cell sizes and origins. Stops at the first that fails.
void ForEachFrame(const Terrain& drawing, absl::FunctionRef<void(Frame&)> trial);
// The same, for each metric.
void ForEachFrame(const Terrain& drawing, absl::FunctionRef<void(Frame&, Metric)> trial);

}  // namespace flownav::test
