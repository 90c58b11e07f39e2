#include "nav/state/chunk_codec.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "nav/state/decoder.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {
namespace {

enum MaskForm : uint8_t { kNoCells, kAllCells, kRowsOfBits };
enum CostForm : uint8_t { kWithoutCosts, kOneCost, kRunsOfCosts };

Chunk::Bits MaskOfAll(CellRect cells) {
  Chunk::Bits mask{};
  std::fill_n(mask.begin(), cells.rows, static_cast<uint32_t>(BitRange(0, cells.columns)));
  return mask;
}

template <class Out>
void PutMask(const Chunk::Bits& mask, CellRect cells, Out& out) {
  if (mask == Chunk::Bits{}) return out.Count(kNoCells);
  if (mask == MaskOfAll(cells)) return out.Count(kAllCells);
  out.Count(kRowsOfBits);
  for (int y = 0; y < cells.rows; ++y) out.Put(mask[y]);
}

template <class Out>
void PutCostRuns(const Chunk& chunk, CellRect cells, Out& out) {
  float cost = chunk.Contribution({0, 0});
  uint64_t length = 0;
  const auto end_run = [&] {
    out.Count(std::exchange(length, 0));
    out.Put(cost);
  };
  ForEachCell({0, 0, cells.columns, cells.rows}, [&](Cell cell) {
    if (chunk.Contribution(cell) != cost) end_run();
    cost = chunk.Contribution(cell);
    ++length;
  });
  end_run();
}

// Equal cells always make an equal Chunk, so this does not depend on the edits that led there.
template <class Out>
void PutLayerChunk(const Chunk& chunk, CellRect cells, Out& out) {
  PutMask(chunk.blocked, cells, out);
  if (chunk.costs) {
    out.Count(kRunsOfCosts);
    PutCostRuns(chunk, cells, out);
  } else if (chunk.uniform != kNoCost) {
    out.Count(kOneCost);
    out.Put(chunk.uniform);
    PutMask(chunk.bare, cells, out);
  } else {
    out.Count(kWithoutCosts);
  }
  if (chunk.see_through != Chunk::Bits{}) PutMask(chunk.see_through, cells, out);
}

float TakeContribution(Decoder& in) {
  const auto cost = in.Take<float>();
  if (cost == kNoCost) return kNoCost;  // Never -0, which would pass for a cost.
  in.Check(CheckCost("a cost", cost));
  if (cost == 1) in.Fail("a manual cost of 1 must be given as none");
  return in.ok() ? cost : kNoCost;
}

void TakeOneCost(Decoder& in, ChunkDraft& draft) {
  const CellRect cells = draft.cells();
  const float cost = TakeContribution(in);
  const Chunk::Bits all = MaskOfAll(cells);
  const Chunk::Bits bare = TakeMask(cells, in);
  for (int y = 0; y < cells.rows; ++y) {
    ForEachRun(all[y] & ~bare[y], [&](int begin, int end) { draft.SetCost(y, begin, end, cost); });
  }
}

void TakeCostRuns(Decoder& in, ChunkDraft& draft) {
  const int columns = draft.cells().columns;
  const int area = columns * draft.cells().rows;
  for (int at = 0; at < area && in.ok();) {
    const int end = at + static_cast<int>(in.Count("the length of a run of costs", area - at));
    const float cost = TakeContribution(in);
    for (; at < end; ++at) draft.SetCost(at / columns, at % columns, at % columns + 1, cost);
  }
}

void TakeSeeThrough(Decoder& in, ChunkDraft& draft) {
  const Chunk::Bits marks = TakeMask(draft.cells(), in);
  if (marks == Chunk::Bits{}) in.Fail("an empty mask of see-through cells must be left out");
  for (int y = 0; y < draft.cells().rows; ++y) {
    ForEachRun(marks[y], [&](int begin, int end) { draft.SetSeeThrough(y, begin, end, true); });
  }
}

}  // namespace

void PutCellMask(const Chunk::Bits& mask, CellRect cells, Writer& out) {
  PutMask(mask, cells, out);
}

Chunk::Bits TakeMask(CellRect cells, Decoder& in) {
  const uint64_t form = in.Count("the form of a mask", kRowsOfBits);
  if (form == kNoCells) return {};
  Chunk::Bits mask = MaskOfAll(cells);
  for (int y = 0; y < cells.rows && form == kRowsOfBits; ++y) {
    const auto row = in.Take<uint32_t>();
    if ((row & ~mask[y]) != 0) in.Fail("a mask has a cell off the grid");
    mask[y] &= row;
  }
  return mask;
}

void PutChunk(const Chunk& chunk, CellRect cells, Writer& out) { PutLayerChunk(chunk, cells, out); }
void PutChunk(const Chunk& chunk, CellRect cells, Hasher& out) { PutLayerChunk(chunk, cells, out); }

absl::StatusOr<ChunkPtr> DecodeChunk(std::string_view bytes, CellRect cells) {
  Decoder in(bytes);
  ChunkDraft draft(nullptr, {0, 0, cells.columns, cells.rows});
  const Chunk::Bits blocked = TakeMask(cells, in);
  for (int y = 0; y < cells.rows; ++y) {
    ForEachRun(blocked[y], [&](int begin, int end) { draft.SetBlocked(y, begin, end, true); });
  }
  const uint64_t form = in.Count("the form of a chunk's costs", kRunsOfCosts);
  if (form == kOneCost) TakeOneCost(in, draft);
  if (form == kRunsOfCosts) TakeCostRuns(in, draft);
  if (!in.done()) TakeSeeThrough(in, draft);
  FLOWNAV_RETURN_IF_ERROR(in.Finish());
  return std::move(draft).Finish();
}

}  // namespace flownav::internal
