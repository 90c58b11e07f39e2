#include "profiles/grid/chunk.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

#include "flownav/limits.h"

namespace flownav::internal {
namespace {

CellRect HullOfRow(uint32_t bits, int y, CellRect cells) {
  return Between(cells.x + std::countr_zero(bits), cells.y + y,
                 cells.x + kSide - std::countl_zero(bits), cells.y + y + 1);
}

}  // namespace

const Chunk& OrBlank(const ChunkPtr& chunk) {
  static const Chunk kBlank;
  return chunk ? *chunk : kBlank;
}

CellRect Difference(const Chunk& a, const Chunk& b, CellRect cells) {
  if (!a.varies && !b.varies && a.Cost({}) != b.Cost({})) return cells;
  CellRect hull;
  for (int y = 0; y < cells.rows; ++y) {
    uint32_t differs = a.blocked[y] ^ b.blocked[y];
    const auto row = [&](const Chunk& chunk) { return &(*chunk.costs)[y * kSide]; };
    const bool same_costs =
        a.costs && b.costs ? std::memcmp(row(a), row(b), kSide * sizeof(float)) == 0
                           : a.costs == b.costs && a.uniform == b.uniform && a.bare[y] == b.bare[y];
    for (int x = 0; x < cells.columns && !same_costs; ++x) {
      differs |= static_cast<uint32_t>(a.Cost({x, y}) != b.Cost({x, y})) << x;
    }
    if (differs != 0) hull = Hull(hull, HullOfRow(differs, y, cells));
  }
  return hull;
}

CellRect HullOfBits(const Chunk::Bits& bits, CellRect cells) {
  CellRect hull;
  for (int y = 0; y < cells.rows; ++y) {
    if (bits[y] != 0) hull = Hull(hull, HullOfRow(bits[y], y, cells));
  }
  return hull;
}

void ChunkDraft::SetBlocked(int y, int begin, int end, bool blocked) {
  uint32_t& row = chunk_.blocked[y - cells_.y];
  row = blocked ? row | BitsOf(begin, end) : row & ~BitsOf(begin, end);
}

void ChunkDraft::SetSeeThrough(int y, int begin, int end, bool see_through) {
  uint32_t& row = chunk_.see_through[y - cells_.y];
  row = see_through ? row | BitsOf(begin, end) : row & ~BitsOf(begin, end);
}

void ChunkDraft::BlockForMovement(int y, int begin, int end) {
  uint32_t& row = chunk_.blocked[y - cells_.y];
  chunk_.see_through[y - cells_.y] |= BitsOf(begin, end) & ~row;
  row |= BitsOf(begin, end);
}

void ChunkDraft::SetCost(int y, int begin, int end, float contribution) {
  if (!edited_ && !chunk_.varies && chunk_.uniform == contribution) return;
  std::fill_n(EditRow(y) + (begin - cells_.x), end - begin, contribution);
}

void ChunkDraft::RaiseCost(int y, int begin, int end, float contribution) {
  float* row = EditRow(y);
  for (int x = begin - cells_.x; x < end - cells_.x; ++x) row[x] = std::max(row[x], contribution);
}

void ChunkDraft::Overlay(const Chunk& other, const Chunk::Bits& see_through) {
  const bool costed = other.varies || other.uniform != kNoCost;
  for (int y = 0; y < cells_.rows; ++y) {
    const uint32_t opaque = chunk_.Opaque(y) | (other.Opaque(y) & ~see_through[y]);
    chunk_.see_through[y] =
        (chunk_.see_through[y] | other.see_through[y] | see_through[y]) & ~opaque;
    chunk_.blocked[y] |= other.blocked[y];
    if (!costed) continue;
    float* row = EditRow(cells_.y + y);
    for (int x = 0; x < cells_.columns; ++x) row[x] = std::max(row[x], other.Contribution({x, y}));
  }
}

float* ChunkDraft::EditRow(int y) {
  if (!edited_ && chunk_.costs) edited_ = std::make_shared<Chunk::Costs>(*chunk_.costs);
  if (!edited_) {
    edited_ = std::make_shared<Chunk::Costs>();
    for (int row = 0; row < cells_.rows; ++row) {
      std::fill_n(&(*edited_)[row * kSide], cells_.columns, chunk_.uniform);
      ForEachBit(chunk_.bare[row], [&](int x) { (*edited_)[row * kSide + x] = kNoCost; });
    }
  }
  return &(*edited_)[(y - cells_.y) * kSide];
}

void ChunkDraft::TakeEditedCosts() {
  // Positive floats order as their bits do, and loops over integers vectorise.
  int32_t least = std::numeric_limits<int32_t>::max();
  int32_t greatest = 0;
  int costed = 0;
  for (const float cost : *edited_) {
    const auto bits = std::bit_cast<int32_t>(cost);
    least = std::min(least, bits == 0 ? std::numeric_limits<int32_t>::max() : bits);
    greatest = std::max(greatest, bits);
    costed += static_cast<int>(bits != 0);
  }
  const bool several = least < greatest;
  const bool any_bare = costed < cells_.columns * cells_.rows;
  chunk_.least = costed == 0 ? 1 : std::min(std::bit_cast<float>(least), any_bare ? 1 : kMaxCost);
  chunk_.varies = several || (any_bare && costed > 0);
  chunk_.uniform = several ? kNoCost : std::bit_cast<float>(greatest);
  chunk_.bare = {};
  for (int y = 0; y < cells_.rows && chunk_.varies && !several; ++y) {
    for (int x = 0; x < cells_.columns; ++x) {
      chunk_.bare[y] |= static_cast<uint32_t>((*edited_)[y * kSide + x] == kNoCost) << x;
    }
  }
  chunk_.costs = several ? std::move(edited_) : nullptr;
}

ChunkPtr ChunkDraft::Finish() && {
  if (edited_) TakeEditedCosts();
  const bool blank = !chunk_.varies && chunk_.uniform == kNoCost &&
                     chunk_.blocked == Chunk::Bits{} && chunk_.see_through == Chunk::Bits{};
  return blank ? nullptr : std::make_shared<const Chunk>(std::move(chunk_));
}

}  // namespace flownav::internal
