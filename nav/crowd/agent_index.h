// Where every agent is, coarsely. It is kept from tick to tick, so agents at rest cost it nothing.
//
// Agents are sorted into levels by the power of two of their radius, and each level into blocks a
// few agents wide. Blocks are hashed, so memory does not depend on the size of the map. All lengths
// are in cells.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "flownav/geometry.h"
#include "nav/routes/vec.h"
#include "profiles/grid/cells.h"

namespace flownav::internal {

// Level 0 holds radii below half a cell. The last holds the largest that a unit may have.
inline constexpr int kLevels = 10;
inline int LevelOf(float radius) { return std::bit_width(static_cast<unsigned>(2 * radius)); }

struct Disc {
  Vec2 center;
  float radius = 0;
};

class AgentIndex {
 public:
  explicit AgentIndex(CellRect grid) : grid_(grid) {}

  void Clear();
  // Adds an agent, or moves it.
  void Place(uint32_t slot, Disc disc);
  void Remove(uint32_t slot);
  // Whether an agent that was placed is still in its block. It is on the grid.
  bool IsPlaced(uint32_t slot, Vec2 center) const {
    const uint32_t block = links_[slot].block;
    const int level = static_cast<int>(block >> kLevelShift);
    return block == BlockKey(level, {static_cast<int>(center.x) >> (kBlockShift + level),
                                     static_cast<int>(center.y) >> (kBlockShift + level)});
  }

  // The blocks of one level from `first` to `last`.
  struct Blocks {
    int level;
    Cell first;
    Cell last;

    uint64_t Key() const { return uint64_t{BlockKey(level, first)} << 32 | KeyOf(last); }
    template <class Visit>
    void ForEach(Visit visit) const {
      ForEachCell(Between(first.x, first.y, last.x + 1, last.y + 1),
                  [&](Cell block) { visit(BlockKey(level, block)); });
    }
  };

  // Calls `visit(slot)`, in no fixed order, for the agents of each block that could hold one whose
  // disc, grown `scale` times, reaches the box.
  template <class Visit>
  void ForEachNear(Vec2 low, Vec2 high, float scale, Visit visit) const {
    ForEachLevel(low, high, scale, [&](Blocks blocks) {
      blocks.ForEach([&](uint32_t block) { ForEachIn(block, visit); });
    });
  }

  // The same for the blocks that hold `cells`.
  template <class Visit>
  void ForEachCentredIn(CellRect cells, Visit visit) const {
    ForEachNear(ToVec({cells.x, cells.y}), ToVec({EndX(cells) - 1, EndY(cells) - 1}), 0, visit);
  }

  // The two halves of ForEachNear.
  template <class Visit>
  void ForEachLevel(Vec2 low, Vec2 high, float scale, Visit visit) const {
    ForEachBit(levels_, [&](int level) {
      const float reach = scale * static_cast<float>(1 << level) / 2;
      visit(Blocks{level, BlockAt(level, low - Vec2{reach, reach}),
                   BlockAt(level, high + Vec2{reach, reach})});
    });
  }
  template <class Visit>
  void ForEachIn(uint32_t block, Visit visit) const {
    for (uint32_t slot = heads_[BucketOf(block)]; slot != kEnd; slot = links_[slot].next) {
      if (links_[slot].block == block) visit(slot);
    }
  }

  size_t buckets() const { return heads_.size(); }
  size_t BucketOf(uint32_t block) const { return (block * 0x9e3779b1) >> bucket_shift_; }

 private:
  static constexpr uint32_t kEnd = 0xffffffff;
  static constexpr int kLevelShift = 28;
  static constexpr int kBlockShift = 3;  // Level 0 has blocks of 8 cells.

  struct Link {
    uint32_t block = kEnd;
    uint32_t previous = kEnd;
    uint32_t next = kEnd;
  };

  Cell BlockAt(int level, Vec2 point) const {
    const auto along = [&](float at, int cells) {
      return static_cast<int>(std::clamp(at, 0.f, static_cast<float>(cells))) >>
             (kBlockShift + level);
    };
    return {along(point.x, grid_.columns), along(point.y, grid_.rows)};
  }
  static uint32_t BlockKey(int level, Cell block) {
    return static_cast<uint32_t>(level) << kLevelShift | KeyOf(block);
  }
  void Chain(uint32_t slot);

  CellRect grid_;
  std::vector<Link> links_;  // By slot.
  std::vector<uint32_t> heads_ = std::vector<uint32_t>(16, kEnd);
  int bucket_shift_ = 28;
  std::array<int, kLevels> counts_{};
  uint32_t levels_ = 0;  // Those that have an agent.
};

}  // namespace flownav::internal
