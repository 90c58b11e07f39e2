// Arithmetic on rectangles of cells, rows of bits and chunk indices.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "flownav/geometry.h"
#include "flownav/grid_profile.h"

namespace flownav::internal {

inline constexpr int kSide = kChunkSide;
inline constexpr int kSideBits = 5;
inline constexpr int kArea = kSide * kSide;

constexpr int EndX(CellRect rect) { return rect.x + rect.columns; }
constexpr int EndY(CellRect rect) { return rect.y + rect.rows; }
constexpr bool IsEmpty(CellRect rect) { return rect.columns <= 0 || rect.rows <= 0; }
constexpr CellRect RectOf(Cell cell) { return {cell.x, cell.y, 1, 1}; }
constexpr CellRect Between(int x, int y, int end_x, int end_y) {
  return {x, y, std::max(0, end_x - x), std::max(0, end_y - y)};
}
constexpr bool Contains(CellRect rect, Cell cell) {
  return cell.x >= rect.x && cell.y >= rect.y && cell.x < EndX(rect) && cell.y < EndY(rect);
}
constexpr CellRect Intersection(CellRect a, CellRect b) {
  return Between(std::max(a.x, b.x), std::max(a.y, b.y), std::min(EndX(a), EndX(b)),
                 std::min(EndY(a), EndY(b)));
}
constexpr bool Overlap(CellRect a, CellRect b) { return !IsEmpty(Intersection(a, b)); }
constexpr CellRect Hull(CellRect a, CellRect b) {
  if (IsEmpty(a) || IsEmpty(b)) return IsEmpty(a) ? b : a;
  return Between(std::min(a.x, b.x), std::min(a.y, b.y), std::max(EndX(a), EndX(b)),
                 std::max(EndY(a), EndY(b)));
}
constexpr CellRect Grown(CellRect rect, int by) {
  return {rect.x - by, rect.y - by, rect.columns + 2 * by, rect.rows + 2 * by};
}

// Calls `visit(Cell)` in row order.
template <class Visit>
void ForEachCell(CellRect rect, Visit visit) {
  for (int y = rect.y; y < EndY(rect); ++y) {
    for (int x = rect.x; x < EndX(rect); ++x) visit(Cell{x, y});
  }
}
// The place of `cell` among those of `rect`, in row order.
constexpr size_t IndexIn(CellRect rect, Cell cell) {
  return static_cast<size_t>(cell.y - rect.y) * rect.columns + (cell.x - rect.x);
}
constexpr bool InRowOrder(Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }
// A hash key that sorts in row order, for a cell with no negative coordinate.
constexpr uint32_t KeyOf(Cell cell) { return static_cast<uint32_t>(cell.y << 16 | cell.x); }
constexpr Cell CellOf(uint32_t key) {
  return {static_cast<int>(key & 0xffff), static_cast<int>(key >> 16)};
}

// Chunks are named by a Cell too: their own column and row.
constexpr Cell ChunkOf(Cell cell) { return {cell.x >> kSideBits, cell.y >> kSideBits}; }
constexpr Cell WithinChunk(Cell cell) { return {cell.x & (kSide - 1), cell.y & (kSide - 1)}; }
constexpr CellRect CellsOf(Cell chunk) { return {chunk.x * kSide, chunk.y * kSide, kSide, kSide}; }
constexpr CellRect ChunksOf(CellRect cells) {
  if (IsEmpty(cells)) return {};
  const Cell first = ChunkOf({cells.x, cells.y});
  const Cell last = ChunkOf({EndX(cells) - 1, EndY(cells) - 1});
  return Between(first.x, first.y, last.x + 1, last.y + 1);
}

// Interleaves the bits of x and y, so that a run of 4^n indices is a square of chunks.
constexpr uint32_t MortonIndex(Cell chunk) {
  uint64_t bits = static_cast<uint64_t>(chunk.y) << 32 | static_cast<uint32_t>(chunk.x);
  bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
  bits = (bits | bits << 2) & 0x3333333333333333;
  bits = (bits | bits << 1) & 0x5555555555555555;
  return static_cast<uint32_t>(bits | bits >> 31);
}
constexpr Cell FromMortonIndex(uint32_t index) {
  Cell chunk;
  for (int bit = 0; index != 0; ++bit, index >>= 2) {
    chunk.x |= static_cast<int>(index & 1) << bit;
    chunk.y |= static_cast<int>(index >> 1 & 1) << bit;
  }
  return chunk;
}

template <class T>
void SortUnique(std::vector<T>& items) {
  std::sort(items.begin(), items.end(), std::less<>());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// Bits [begin, end), for 0 <= begin <= end < 64.
constexpr uint64_t BitRange(int begin, int end) {
  return (uint64_t{1} << end) - (uint64_t{1} << begin);
}

// Calls `visit(index)` for each set bit, lowest first.
template <class Bits, class Visit>
void ForEachBit(Bits bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

// Calls `visit(begin, end)` for each run of set bits, lowest first.
template <class Visit>
void ForEachRun(uint32_t bits, Visit visit) {
  for (uint64_t edges = bits ^ uint64_t{bits} << 1; edges != 0; edges &= edges - 1) {
    const int begin = std::countr_zero(edges);
    edges &= edges - 1;
    visit(begin, std::countr_zero(edges));
  }
}

}  // namespace flownav::internal
