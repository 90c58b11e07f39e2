// The views, and then each layer as runs of like chunks, in row order. Blank chunks are left out.
#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "nav/state/chunk_codec.h"
#include "nav/state/sections.h"
#include "profiles/hash_tables.h"

namespace flownav::internal {
namespace {

// Numbers the chunks of a grid in row order.
class ChunkNumbers {
 public:
  explicit ChunkNumbers(const GridGeometry& grid)
      : cells_(grid.bounds()), chunks_(ChunksOf(cells_)) {}

  int size() const { return chunks_.columns * chunks_.rows; }
  int NumberOf(Cell chunk) const { return chunk.y * chunks_.columns + chunk.x; }
  Cell ChunkAt(int number) const { return {number % chunks_.columns, number / chunks_.columns}; }
  // Its cells on the grid, moved to (0, 0).
  CellRect ExtentAt(int number) const {
    const CellRect cells = Intersection(CellsOf(ChunkAt(number)), cells_);
    return {0, 0, cells.columns, cells.rows};
  }

 private:
  CellRect cells_;
  CellRect chunks_;
};

struct ChunkRun {
  int first = 0;
  int end = 0;
  std::string bytes;
};

std::vector<ChunkRun> FindChunkRuns(const GridGeometry& grid, const Grid::Layer& layer) {
  const ChunkNumbers numbers(grid);
  std::vector<int> edited;
  layer.ForEachWritten([&](uint32_t index) {
    if (layer[index]) edited.push_back(numbers.NumberOf(FromMortonIndex(index)));
  });
  std::sort(edited.begin(), edited.end());

  std::vector<ChunkRun> runs;
  std::pair<const Chunk*, CellRect> encoded = {};
  Writer chunk;
  for (const int number : edited) {
    const std::pair next(layer[MortonIndex(numbers.ChunkAt(number))].get(),
                         numbers.ExtentAt(number));
    if (std::exchange(encoded, next) != next) {
      chunk.bytes().clear();
      PutChunk(*next.first, next.second, chunk);
    }
    if (!runs.empty() && runs.back().end == number && runs.back().bytes == chunk.bytes()) {
      ++runs.back().end;
    } else {
      runs.push_back({number, number + 1, chunk.bytes()});
    }
  }
  return runs;
}

// Like chunks share their memory after a load, wherever they lie.
class DecodedChunks {
 public:
  ChunkPtr Get(std::string_view bytes, CellRect extent, Decoder& in) {
    const auto [entry, is_new] = known_.try_emplace({bytes, extent.columns, extent.rows});
    if (is_new) {
      absl::StatusOr<ChunkPtr> chunk = DecodeChunk(bytes, extent);
      in.Check(chunk.status());
      if (chunk.ok()) entry->second = *std::move(chunk);
    }
    return entry->second;
  }

 private:
  HashMap<std::tuple<std::string_view, int, int>, ChunkPtr> known_;
};

Grid::Layer TakeChunkRuns(SaveReading& reading, std::pair<uint8_t, uint8_t> which,
                          DecodedChunks& decoded, Decoder& in) {
  const ChunkNumbers numbers(reading.grid);
  Grid::Layer layer;
  int number = 0;
  for (uint64_t runs = in.Length(); runs > 0 && in.ok(); --runs) {
    number += static_cast<int>(in.Count("the gap before a run of chunks", numbers.size() - number));
    const uint64_t length = in.Count("the length of a run of chunks", numbers.size() - number);
    const std::string_view bytes = in.Bytes(in.Length());
    if (length == 0) in.Fail("a run of chunks is empty");
    reading.bill.AddLayerChunks(which.first, which.second, length);
    in.Check(reading.bill.CheckCoveredBy(reading.save_bytes));

    ChunkPtr chunk;
    CellRect extent;
    for (uint64_t i = 0; i < length && in.ok(); ++i, ++number) {
      if (const CellRect next = numbers.ExtentAt(number); std::exchange(extent, next) != next) {
        chunk = decoded.Get(bytes, extent, in);
      }
      layer.Edit(MortonIndex(numbers.ChunkAt(number))) = chunk;
    }
  }
  return layer;
}

}  // namespace

void PutCellLayers(Profiles& profiles, GroundBill& bill, Writer& out) {
  out.Put(profiles.views());
  bill.SetViews(profiles.views());
  for (int profile = 0; profile < kMaxProfiles; ++profile) {
    if (!profiles.Exists(profile)) continue;
    for (const auto& [number, layer] : profiles.grid(profile).state().layers) {
      const std::vector<ChunkRun> runs = FindChunkRuns(profiles.geometry(), layer);
      if (runs.empty()) continue;
      out.Put(static_cast<uint8_t>(profile));
      out.Put(number);
      out.Count(runs.size());
      int end = 0;
      for (const ChunkRun& run : runs) {
        out.Count(run.first - std::exchange(end, run.end));
        out.Count(run.end - run.first);
        out.Put(run.bytes);
        bill.AddLayerChunks(profile, number, run.end - run.first);
      }
    }
  }
}

SavedCellLayers TakeCellLayers(SaveReading& reading, Decoder& in) {
  SavedCellLayers saved;
  in.Get(saved.views);
  in.Check(CheckViews(saved.views));
  if (in.ok()) reading.bill.SetViews(saved.views);
  DecodedChunks decoded;
  while (!in.done()) {
    const std::pair which{in.Take<uint8_t>(), in.Take<uint8_t>()};
    if (!saved.layers.empty() && which <= saved.layers.rbegin()->first)
      in.Fail("profiles or their layers are out of order");
    saved.layers[which] = TakeChunkRuns(reading, which, decoded, in);
  }
  return saved;
}

}  // namespace flownav::internal
