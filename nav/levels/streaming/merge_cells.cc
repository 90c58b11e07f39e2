// Boxes are greedy: as wide as they can be, and then as tall. Outlines follow the sides of cells
// that face another material, keeping their own cells on one hand.
#include "nav/levels/streaming/merge_cells.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <tuple>
#include <utility>

#include "profiles/grid/cells.h"

namespace flownav::internal {
namespace {

// The sides of a cell, in the order that turns from +x toward +y. Side i starts at kSideStarts[i],
// runs along kSideSteps[i], and faces the way that the side before it runs.
constexpr std::array<Cell, 4> kSideStarts = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
constexpr std::array<Cell, 4> kSideSteps = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr int SideAfter(int side) { return (side + 1) % 4; }
constexpr int SideBefore(int side) { return (side + 3) % 4; }

class OutlineTracer {
 public:
  explicit OutlineTracer(const MaterialPatch& patch)
      : patch_(patch),
        walked_(patch.materials.size()),
        on_path_((patch.columns + size_t{1}) * (patch.rows + 1)) {}

  std::vector<MergedOutline> Trace() && {
    ForEachCell({0, 0, patch_.columns, patch_.rows}, [&](Cell cell) {
      const int material = patch_.At(cell);
      if (material == kNoMaterial) return;
      for (int side = 0; side < 4; ++side) {
        const bool inner = patch_.At(cell + kSideSteps[SideBefore(side)]) == material;
        if (!inner && !Walked(cell, side)) Walk(cell, side, material);
      }
    });
    // Only a hole, and what another material has in it, can start at one corner.
    std::sort(outlines_.begin(), outlines_.end(), [](const auto& a, const auto& b) {
      return std::tie(a.corners[0].y, a.corners[0].x, a.hole) <
             std::tie(b.corners[0].y, b.corners[0].x, b.hole);
    });
    return std::move(outlines_);
  }

 private:
  bool Walked(Cell cell, int side) const { return (walked_[patch_.Index(cell)] >> side & 1) != 0; }
  uint8_t& OnPath(Cell corner) {
    return on_path_[corner.y * (patch_.columns + size_t{1}) + corner.x];
  }

  void Walk(Cell cell, int side, int material) {
    while (!Walked(cell, side)) {
      walked_[patch_.Index(cell)] |= 1 << side;
      const Cell ahead = cell + kSideSteps[side];
      const Cell across = ahead + kSideSteps[SideBefore(side)];
      // Turning round this cell comes first, so cells that only touch at a corner stay apart.
      if (patch_.At(ahead) != material) {
        side = SideAfter(side);
      } else if (patch_.At(across) == material) {
        cell = across;
        side = SideBefore(side);
      } else {
        cell = ahead;
        continue;
      }
      AddCorner(cell + kSideStarts[side], material);
    }
    CloseLoop(path_.begin(), material);
  }

  // A walk meets a corner twice where a hole touches the outside, or another hole. Physics engines
  // want simple loops, so what lies between the two visits is a loop of its own.
  void AddCorner(Cell corner, int material) {
    if (OnPath(corner) != 0) {
      CloseLoop(std::find(path_.rbegin(), path_.rend(), corner).base() - 1, material);
    }
    OnPath(corner) = 1;
    path_.push_back(corner);
  }

  void CloseLoop(std::vector<Cell>::iterator first, int material) {
    std::vector<Cell> corners(first, path_.end());
    path_.erase(first, path_.end());
    for (const Cell corner : corners) OnPath(corner) = 0;
    std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end(), InRowOrder),
                corners.end());
    const bool hole = corners[1].x == corners[0].x;
    outlines_.push_back({std::move(corners), hole, material});
  }

  const MaterialPatch& patch_;
  std::vector<uint8_t> walked_;  // For each cell, a bit for each side.
  std::vector<uint8_t> on_path_;
  std::vector<Cell> path_;
  std::vector<MergedOutline> outlines_;
};

}  // namespace

std::vector<MergedBox> MergeBoxes(MaterialPatch patch) {
  std::vector<MergedBox> boxes;
  ForEachCell({0, 0, patch.columns, patch.rows}, [&](Cell first) {
    const int material = patch.At(first);
    if (material == kNoMaterial) return;
    CellRect box = {first.x, first.y, 1, 1};
    while (patch.At(first + Cell{box.columns, 0}) == material) ++box.columns;
    for (; box.y + box.rows < patch.rows; ++box.rows) {
      const auto row = patch.materials.begin() + patch.Index(first + Cell{0, box.rows});
      if (std::count(row, row + box.columns, material) < box.columns) break;
    }
    ForEachCell(box, [&](Cell cell) { patch.materials[patch.Index(cell)] = kNoMaterial; });
    boxes.push_back({box, material});
  });
  return boxes;
}

std::vector<MergedOutline> TraceOutlines(const MaterialPatch& patch) {
  return OutlineTracer(patch).Trace();
}

}  // namespace flownav::internal
