// Dijkstra's algorithm over squares that touch by a side or a corner.
#include "nav/routes/outward_walk.h"

#include <algorithm>

namespace flownav::internal {
namespace {

// A way in eight directions is at most this many times as long as the straight line.
constexpr double kOctileExcess = 1.0824;

}  // namespace

OutwardWalk::OutwardWalk(Ground& ground, Cell start, int widest)
    : ground_(ground), widest_(widest) {
  const CellRect first = SquareOver(start);
  start_ = MiddleOf(first);
  lengths_[KeyOf({first.x, first.y})] = 0;
  frontier_.emplace(0, KeyOf({first.x, first.y}));
}

std::optional<OutwardWalk::Square> OutwardWalk::Next() {
  while (!frontier_.empty()) {
    const auto [length, key] = frontier_.top();
    frontier_.pop();
    if (length > lengths_[key]) continue;
    const CellRect nodes = SquareOver(CellOf(key));
    ReachNeighbours(nodes, length);
    const double distance = length / kOctileExcess;
    return Square{nodes, distance, std::max(0.0, distance - (MiddleOf(nodes) - start_).Length())};
  }
  return std::nullopt;
}

bool OutwardWalk::IsOpen(Cell node) {
  return ground_.geometry().Contains(node) && TerrainOver(node).IsOpen(WithinChunk(node));
}

const Terrain& OutwardWalk::TerrainOver(Cell node) {
  if (std::exchange(tile_, ChunkOf(node)) != ChunkOf(node)) terrain_ = &ground_.TerrainAt(tile_);
  return *terrain_;
}

CellRect OutwardWalk::SquareOver(Cell node) {
  const Terrain& terrain = TerrainOver(node);
  for (int side = widest_; side > 1; side /= 2) {
    const Cell first{node.x / side * side, node.y / side * side};
    // The rows and bits of a terrain start one node before its tile.
    const Cell at = WithinChunk(first) + Cell{1, 1};
    const uint64_t wanted = BitRange(at.x, at.x + side);
    const auto open = [&](uint64_t row) { return (row & wanted) == wanted; };
    if (std::all_of(terrain.open.begin() + at.y, terrain.open.begin() + at.y + side, open)) {
      return {first.x, first.y, side, side};
    }
  }
  return RectOf(node);
}

void OutwardWalk::ReachNeighbours(CellRect square, double length) {
  // Returns the square over `node`, or the node alone if it is blocked.
  const auto reach = [&](Cell node) {
    if (!IsOpen(node)) return RectOf(node);
    const CellRect next = SquareOver(node);
    const double further = length + (MiddleOf(next) - MiddleOf(square)).Length();
    const auto [known, is_new] = lengths_.try_emplace(KeyOf({next.x, next.y}), further);
    if (is_new || further < known->second) frontier_.emplace(known->second = further, known->first);
    return next;
  };
  for (const int x : {square.x - 1, EndX(square)}) {
    for (int y = square.y; y < EndY(square);) y = EndY(reach({x, y}));
  }
  for (const int y : {square.y - 1, EndY(square)}) {
    for (int x = square.x; x < EndX(square);) x = EndX(reach({x, y}));
    for (const int x : {square.x - 1, EndX(square)}) {
      const Cell corner{std::clamp(x, square.x, EndX(square) - 1),
                        std::clamp(y, square.y, EndY(square) - 1)};
      if (IsOpen({x, corner.y}) && IsOpen({corner.x, y})) reach({x, y});
    }
  }
}

}  // namespace flownav::internal
