// Tells which nodes can reach each other, without a flood fill.
//
// A quadtree over the tiles. Each block labels the connected areas within it, and a parent joins
// those of its four children where their borders touch. An edit redoes one block on each level, a
// block of untouched ground has no children, and a question climbs only as high as it must.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "profiles/grid/cells.h"
#include "profiles/grid/geometry.h"
#include "profiles/hash_tables.h"

namespace flownav::internal {

class Ground;

// A connected area within one tile. It lasts until the ground is edited.
struct Patch {
  Cell tile;
  int label = 0;

  friend bool operator==(Patch, Patch) = default;
};

struct NodeSearch {
  GridPoint from;                      // In the coordinates of Ground::ToNodes.
  bool farthest = false;               // Instead of nearest.
  std::optional<Cell> reachable = {};  // If given, only what this open node can reach counts.
};

// Lower for the node that the search prefers.
double ScoreOf(const NodeSearch& search, Cell node);

class Regions {
 public:
  explicit Regions(Ground& ground) : ground_(ground) {}

  void Forget() {
    blocks_.clear();
    joined_ = false;
    block_bytes_ = 0;
  }
  void Forget(CellRect nodes);
  size_t bytes() const {
    return block_bytes_ + blocks_.capacity() * (sizeof(*blocks_.begin()) + 1);
  }

  // Until the whole map has been joined once, a quick answer looks only at the ground nearby, and
  // is true unless that is enough to say no.
  enum Effort : uint8_t { kSure, kQuick };
  void JoinAll();

  // The nodes given to these three must be open.
  Patch PatchOf(Cell node);
  bool Reaches(Cell node, absl::Span<const Patch> patches, Effort effort = kSure);
  // A number above 0 that is equal for the nodes that reach each other, and for no others.
  uint64_t NumberOf(Cell node);

  // All the open nodes whose centres tie for nearest or farthest, in row order.
  std::vector<Cell> Search(const NodeSearch& search);

 private:
  static constexpr int kEnclosed = -1;

  // Open nodes [begin, end) along a row or a border.
  struct Run {
    int begin;
    int end;
    int label;
  };

  // Labels count from 0. Above the level of tiles, only areas that reach a child's border have a
  // label.
  struct Block {
    int labels = 0;
    std::array<std::vector<Run>, 4> borders;  // By Side, in the grid's coordinates.

    std::optional<CellRect> plain;  // If set, the open nodes are exactly these, with label 0.
    // For a tile: its runs, row by row.
    std::vector<Run> runs;
    std::array<uint16_t, kSide + 1> first_run{};
    // For a parent: its label for each of a child's, or kEnclosed.
    std::array<std::vector<int>, 4> lifted;

    size_t bytes() const;
  };

  struct Place {
    int level;  // 0 for a tile.
    Cell at;

    CellRect nodes() const {
      const int side = kSide << level;
      return {at.x * side, at.y * side, side, side};
    }
    Place Parent() const { return {level + 1, {at.x / 2, at.y / 2}}; }
    Place Child(int i) const { return {level - 1, {at.x * 2 + i % 2, at.y * 2 + i / 2}}; }
    int index_in_parent() const { return at.x % 2 + at.y % 2 * 2; }
    uint64_t key() const { return static_cast<uint64_t>(level) << 32 | KeyOf(at); }
  };

  class Searcher;

  int TopLevel() const;
  const Block& BlockAt(Place place);
  Block Build(Place place);
  Block LabelTile(Cell tile);
  Block Join(Place place);
  int LabelOf(Cell node);
  // The parent's label for one of `child`'s, or kEnclosed.
  int Lift(Place child, int label);

  Ground& ground_;
  std::mutex mutex_;
  HashMap<uint64_t, std::unique_ptr<Block>> blocks_;
  size_t block_bytes_ = 0;
  bool joined_ = false;  // The top block has been built, so little is left to build.
};

}  // namespace flownav::internal
