// Bulk edits done the slow way: dense layers, and a question asked of every cell.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <variant>
#include <vector>

#include "profiles/grid/layers.h"
#include "tests/support/modelled_world.h"

namespace flownav::test {

// An edit, with the exact form of its shape if it has one.
struct ModelEdit {
  Edit edit = {};
  ExactShape shape = {};
};

struct MarkedCell {
  bool blocked = false;
  float cost = 1;
  bool see_through = false;
  bool covered = false;  // By a solid footprint, in a combination.

  bool opaque() const { return blocked && !see_through; }
  // Whether going from one to the other is no revision.
  friend bool operator==(const MarkedCell& a, const MarkedCell& b) {
    return a.blocked == b.blocked && a.cost == b.cost && (a.covered || a.opaque() == b.opaque());
  }
};

class EditModel {
 public:
  using Layer = std::vector<MarkedCell>;
  static constexpr std::array<uint8_t, 3> kLayers = {internal::kManualLayer, 7,
                                                     internal::kSlopeLayer};
  static constexpr uint8_t kProfileCount = 2;

  explicit EditModel(const GridGeometry& grid) : grid_(grid), cells_(CellsOf(grid.bounds())) {
    for (auto& layers : layers_) {
      for (const uint8_t index : kLayers) layers[index].resize(cells_.size());
    }
  }

  const std::vector<Cell>& cells() const { return cells_; }
  Layer& layer(uint8_t profile, uint8_t index) { return layers_[profile][index]; }
  const std::vector<ModelObstacle>& obstacles() const { return obstacles_; }
  void Add(const ModelObstacle& obstacle) { obstacles_.push_back(obstacle); }

  Layer Combine(uint8_t profile, bool footprints = true) const {
    Layer combined(cells_.size());
    std::vector<float> highest(cells_.size(), 0);
    for (const auto& [index, cells] : layers_[profile]) {
      for (size_t i = 0; i < cells_.size(); ++i) {
        const bool marked = layers_[profile].at(internal::kManualLayer)[i].see_through;
        const bool opaque = combined[i].opaque() || (cells[i].opaque() && !marked);
        combined[i].see_through = !opaque && (combined[i].see_through || cells[i].see_through);
        combined[i].blocked |= cells[i].blocked;
        if (cells[i].cost != 1) combined[i].cost = highest[i] = std::max(highest[i], cells[i].cost);
      }
    }
    for (const ModelObstacle& each : obstacles_) {
      if (!footprints || !each.Marks(profile)) continue;
      const std::optional<float> cost = each.obstacle.terrain_cost;
      for (size_t i = 0; i < cells_.size(); ++i) {
        if (!each.shape.Covers(cells_[i])) continue;
        combined[i].see_through |= !cost && !combined[i].blocked;
        combined[i].blocked |= !cost;
        combined[i].covered |= !cost;
        if (cost) combined[i].cost = highest[i] = std::max(highest[i], *cost);
      }
    }
    return combined;
  }

  void Apply(uint8_t profile, uint8_t index, const ModelEdit& edit) {
    profile_ = profile;
    target_ = &layer(profile, index);
    shape_ = edit.shape;
    std::visit([this](const auto& kind) { Do(kind); }, edit.edit);
  }

 private:
  size_t Index(Cell cell) const { return static_cast<size_t>(cell.y) * grid_.columns + cell.x; }
  void Put(Cell cell, const Paint& paint) {
    MarkedCell& at = (*target_)[Index(cell)];
    at = {paint.blocked.value_or(at.blocked), paint.cost.value_or(at.cost),
          paint.see_through.value_or(at.see_through)};
  }

  void Do(const FillRect& fill) {
    for (const Cell cell : CellsOf(fill.rect)) Put(cell, fill.paint);
  }

  // A cell is touched if it is within the line's box, and the line is no farther from its centre
  // than its farthest corner is.
  void Do(const FillLine& line) {
    const Cell span = {line.to.x - line.from.x, line.to.y - line.from.y};
    for (const Cell cell :
         CellsOf({std::min(line.from.x, line.to.x), std::min(line.from.y, line.to.y),
                  std::abs(span.x) + 1, std::abs(span.y) + 1})) {
      const int off_line = span.x * (cell.y - line.from.y) - span.y * (cell.x - line.from.x);
      if (2 * std::abs(off_line) <= std::abs(span.x) + std::abs(span.y)) Put(cell, line.paint);
    }
  }

  void Do(const FillShape& fill) {
    for (const Cell cell : cells_) {
      if (shape_.Covers(cell)) Put(cell, fill.paint);
    }
  }

  void Do(const FloodFill& flood) {
    const Layer reads = Combine(profile_);
    const MarkedCell start = reads[Index(flood.start)];
    std::vector<bool> seen(cells_.size());
    for (std::vector<Cell> stack = {flood.start}; !stack.empty();) {
      const Cell cell = stack.back();
      stack.pop_back();
      if (!grid_.Contains(cell) || seen[Index(cell)]) continue;
      seen[Index(cell)] = true;
      const MarkedCell here = reads[Index(cell)];
      if (start.blocked ? !here.blocked : here != start) continue;
      Put(cell, flood.paint);
      for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
        stack.push_back(cell + step);
      }
    }
  }

  void Do(const WriteTiles& tiles) {
    auto id = tiles.ids.begin();
    for (const Cell cell : CellsOf(tiles.rect)) {
      (*target_)[Index(cell)] = {};
      Put(cell, tiles.table.contains(*id) ? tiles.table.at(*id) : tiles.otherwise);
      ++id;
    }
  }

  void Do(const PaintRuns& runs) {
    const std::vector<Cell> cells = CellsOf(runs.rect);
    auto cell = cells.begin();
    for (const PaintRuns::Run& run : runs.runs) {
      for (int i = 0; i < run.length; ++i) Put(*cell++, run.paint);
    }
  }

  void Do(const CopyProfile& copy) { *target_ = Combine(copy.from, copy.footprints); }

  GridGeometry grid_;
  std::vector<Cell> cells_;
  std::array<std::map<uint8_t, Layer>, kProfileCount> layers_;
  std::vector<ModelObstacle> obstacles_;

  // Of the edit in hand.
  uint8_t profile_ = 0;
  Layer* target_ = nullptr;
  ExactShape shape_;
};

}  // namespace flownav::test
