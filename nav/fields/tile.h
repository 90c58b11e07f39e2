// The unit of solving: 32x32 nodes of a field, and the terrain under them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <utility>

#include "nav/fields/update.h"
#include "profiles/grid/cells.h"

namespace flownav::internal {

// Blocked nodes hold this NaN. It is above infinity as an unsigned number, it is the only value
// with its sign set, and no comparison with it is true, so a tile carries its own walls.
inline constexpr uint32_t kWallBits = 0xffffffff;
inline constexpr float kWall = std::bit_cast<float>(kWallBits);
inline bool IsWall(float distance) { return std::bit_cast<uint32_t>(distance) == kWallBits; }

// Where each column lies within a row. The kernel interleaves a row's columns across its vectors,
// so that nearly every node's neighbour is in the same lane of the next vector, and needs no
// shuffle.
struct Layout {
  std::array<uint8_t, kSide> slot;

  int IndexOf(Cell local) const { return local.y * kSide + slot[local.x]; }
};

// `side ^ 1` is the opposite side.
enum Side : int { kTop, kBottom, kLeft, kRight };
inline constexpr int kAnywhere = 4;

// Numbers the 3x3 block round a node or a tile, row by row.
constexpr int BlockIndex(Cell step) { return (step.y + 1) * 3 + step.x + 1; }
inline constexpr std::array<Cell, 9> kBlockSteps = {
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
inline constexpr std::array<Cell, 4> kSideSteps = {{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

// Node `along` of the line of a tile that lies on `side`.
constexpr Cell OnSide(int side, int along) {
  const int edge = (side & 1) * (kSide - 1);
  return side < kLeft ? Cell{along, edge} : Cell{edge, along};
}

// With these in place of a shift and a branch, a loop over lines becomes vector code.
inline constexpr std::array<uint32_t, kSide> kLineBits = [] {
  std::array<uint32_t, kSide> bits{};
  for (int line = 0; line < kSide; ++line) bits[line] = uint32_t{1} << line;
  return bits;
}();
constexpr uint32_t MaskIf(bool wanted) { return 0 - static_cast<uint32_t>(wanted); }

// The steps allowed from the middle of a block, for each set of open nodes in it. Both are bits by
// BlockIndex.
inline constexpr std::array<uint16_t, 512> kMoves = [] {
  std::array<uint16_t, 512> moves{};
  for (int open = 0; open < 512; ++open) {
    for (const Cell step : kBlockSteps) {
      const int needs =
          1 << BlockIndex(step) | 1 << BlockIndex({step.x, 0}) | 1 << BlockIndex({0, step.y});
      if (step != Cell{} && (open & needs) == needs) moves[open] |= 1 << BlockIndex(step);
    }
  }
  return moves;
}();

// A tile's ground for one size of unit, with a halo of one node. All fields share it; the alignment
// keeps it out of the cache line of its reference count, which their threads write.
struct alignas(64) Terrain {
  struct alignas(64) Weights {
    std::array<float, kArea> cells;                // In the kernel's Layout.
    std::array<std::array<float, kSide>, 4> halo;  // By Side, in the same Layout.
    std::array<float, 4> corners;                  // Row by row.

    void Fill(float weight) {
      cells.fill(weight);
      for (auto& side : halo) side.fill(weight);
      corners.fill(weight);
    }
  };

  std::array<uint64_t, kSide + 2> open{};  // Bit x + 1 of row y + 1.
  std::array<uint32_t, 4> open_halo{};     // By Side.
  float least = kDistancePerCell;          // Of the weights of open nodes.
  float greatest = kDistancePerCell;
  std::shared_ptr<Weights> weights;  // Null when `least` equals `greatest`.
  bool plain = false;                // All is open, halo included, at one weight.
  bool twisty = false;               // Routes bend too often for sweeps to pay.

  uint32_t OpenRow(int y) const { return static_cast<uint32_t>(open[y + 1] >> 1); }
  bool IsOpen(Cell local) const { return (open[local.y + 1] >> (local.x + 1) & 1) != 0; }

  // The steps that the open node `local` may take.
  uint32_t Moves(Cell local) const {
    const auto three = [&](int row) { return open[local.y + row] >> local.x & 7; };
    return kMoves[three(0) | three(1) << 3 | three(2) << 6];
  }

  // Makes `weights` hold the weight of every node, so that they can be changed one by one.
  void SpellOutWeights() {
    if (weights) return;
    weights = std::make_unique_for_overwrite<Weights>();
    weights->Fill(least);
  }

  // `local` may be in the halo.
  float WeightAt(const Layout& layout, Cell local) const {
    return weights ? Locate(*weights, layout, local) : least;
  }
  static float& Locate(Weights& all, const Layout& layout, Cell local) {
    const bool beside = local.x < 0 || local.x >= kSide;
    const bool beyond = local.y < 0 || local.y >= kSide;
    if (beside && beyond) return all.corners[(local.y < 0 ? 0 : 2) + (local.x < 0 ? 0 : 1)];
    if (beside) return all.halo[local.x < 0 ? kLeft : kRight][layout.slot[local.y]];
    if (beyond) return all.halo[local.y < 0 ? kTop : kBottom][layout.slot[local.x]];
    return all.cells[layout.IndexOf(local)];
  }
};
using TerrainPtr = std::shared_ptr<const Terrain>;

// A seed is a node whose distance has fallen, but has not yet been offered to its neighbours.
// Between visits, only an update that reads a seed can lower any distance.
struct TileState {
  std::array<uint32_t, kSide> seeds{};  // Bit x of row y.
  uint32_t seed_rows = 0;               // Covers every row that has a seed.
  // Lower bounds on the seeds that came over each Side, and last on all the other seeds.
  std::array<float, 5> keys = {kInfinity, kInfinity, kInfinity, kInfinity, kInfinity};
  double priority = kInfinity;  // Its least key while it is in the heap, else infinity.
  float ceiling = 0;            // The greatest seed that the tile ever had.
  float final_below = 0;        // Distances below this are final, during `epoch`.
  uint64_t epoch = 0;
  // How squarely its seeds face along y and along x. The greater is swept first.
  std::array<float, 2> pressure{};
  // During a rebuild: the nodes of the halo to leave out, as bits, by Side.
  std::array<uint32_t, 4> ignored_halo{};
  bool waiting = false;  // It is queued, but put off to a later round.
  bool visited = false;
  bool dirty = false;        // An edit may have changed it. It is queued for a rebuild.
  bool has_entries = false;  // Of arcs.
  bool has_exits = false;
  // The queue's bound on the way on by shortcuts, and which of its aims that is for.
  uint32_t aim_number = 0;
  float by_shortcut = 0;

  Cell at;
  // The weight of all its nodes, or 0 if they differ. This copy saves a cache miss.
  float weight = 0;
  TerrainPtr terrain;
  std::array<struct Tile*, 9> around{};  // By BlockIndex; null where no tile exists yet.

  void SetTerrain(TerrainPtr ground) {
    terrain = std::move(ground);
    weight = terrain->weights ? 0 : terrain->least;
  }
  void AddSeed(Cell local) {
    seeds[local.y] |= uint32_t{1} << local.x;
    seed_rows |= uint32_t{1} << local.y;
  }
  // The rows that have a seed in any of `columns`.
  uint32_t RowsWithSeeds(uint32_t columns) const {
    uint32_t rows = 0;
    for (int y = 0; y < kSide; ++y) rows |= kLineBits[y] & MaskIf((seeds[y] & columns) != 0);
    return rows;
  }
  // The seeds along one Side.
  uint32_t SeedsOn(int side) const {
    const Cell first = OnSide(side, 0);
    return side < kLeft ? seeds[first.y] : RowsWithSeeds(kLineBits[first.x]);
  }
  void RemoveSeed(Cell local) { seeds[local.y] &= ~(uint32_t{1} << local.x); }
};

struct Tile : TileState {
  alignas(64) std::array<float, kArea> cells;  // In the kernel's Layout.
};

}  // namespace flownav::internal
