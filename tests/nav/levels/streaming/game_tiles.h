// A game's tile layer, which counts what it is asked.
#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "flownav/tile_streamer.h"
#include "tests/support/expect.h"
#include "tests/support/terrain.h"

namespace flownav::test {

// Tiles stay as they are while their chunk is away.
class GameTiles : public TileSource {
 public:
  struct Calls {
    int revision = 0;
    int chunk_revision = 0;
    int class_at = 0;
    int loaded_chunks = 0;
  };

  explicit GameTiles(TileLayout layout = {.chunk_columns = 8, .chunk_rows = 8}) : layout_(layout) {}

  TileLayer Layer() const {
    return {.source = this,
            .resolver = {.classes = {{"wall", {.blocked = true, .material = "stone"}},
                                     {"rock", {.blocked = true, .cost = 2, .material = "stone"}},
                                     {"ice", {.blocked = true, .material = "ice"}},
                                     {"mud", {.cost = 3}},
                                     {"road", {.cost = 0.5f}},
                                     {"lava", {.cost = 5, .sensor = true, .sensor_user = 7}},
                                     {"grass", {.sensor = true}}}},
            .layout = layout_};
  }

  Cell ChunkOf(Cell tile) const {
    return {static_cast<int>(std::floor(1.0 * tile.x / layout_.chunk_columns)),
            static_cast<int>(std::floor(1.0 * tile.y / layout_.chunk_rows))};
  }
  bool IsLoaded(Cell chunk) const { return loaded_.contains({chunk.x, chunk.y}); }
  std::string At(Cell tile) const {
    const auto found = classes_.find({tile.x, tile.y});
    return found == classes_.end() ? "" : found->second;
  }

  void Load(Cell chunk) { loaded_[{chunk.x, chunk.y}] = ++revision_; }
  void LoadAll(CellRect chunks) {
    for (const Cell chunk : CellsOf(chunks)) Load(chunk);
  }
  void Evict(Cell chunk) {
    loaded_.erase({chunk.x, chunk.y});
    ++revision_;
  }
  void Set(Cell tile, const std::string& name) {
    classes_[{tile.x, tile.y}] = name;
    if (IsLoaded(ChunkOf(tile))) Load(ChunkOf(tile));
  }
  void Fill(CellRect tiles, const std::string& name) {
    for (const Cell tile : CellsOf(tiles)) Set(tile, name);
  }

  uint64_t Revision() const override {
    ++calls.revision;
    return revision_;
  }
  std::optional<uint64_t> ChunkRevision(Cell chunk) const override {
    ++calls.chunk_revision;
    if (!IsLoaded(chunk)) return std::nullopt;
    return loaded_.at({chunk.x, chunk.y});
  }
  std::string_view ClassAt(Cell tile) const override {
    ++calls.class_at;
    if (!IsLoaded(ChunkOf(tile))) ADD_FAILURE() << tile << " is read while it is not loaded";
    return text_ = At(tile);
  }
  // In column order, which is not the order of a report.
  std::optional<std::vector<Cell>> LoadedChunks() const override {
    ++calls.loaded_chunks;
    if (!lists_chunks) return std::nullopt;
    std::vector<Cell> chunks;
    chunks.reserve(loaded_.size());
    for (const auto& [chunk, revision] : loaded_) chunks.push_back({chunk.first, chunk.second});
    return chunks;
  }

  bool lists_chunks = true;
  mutable Calls calls;

 private:
  TileLayout layout_;
  std::map<std::pair<int, int>, std::string> classes_;
  std::map<std::pair<int, int>, uint64_t> loaded_;
  uint64_t revision_ = 0;
  mutable std::string text_;
};

// Odd chunks, askew to the grid, and now and then with an end.
inline TileLayout RandomLayout(Random& random) {
  TileLayout layout = {.chunk_columns = random.Pick({1, 5, 16, 32, 45}),
                       .chunk_rows = random.Pick({3, 7, 16, 32}),
                       .offset = {random.Int(-9, 9), random.Int(-9, 9)}};
  if (random.Percent(40)) {
    layout.bounds = {random.Int(-12, 8), random.Int(-12, 8), random.Int(0, 50), random.Int(0, 50)};
  }
  return layout;
}

// The tile on `cell`, if the layer reaches it.
inline std::optional<Cell> TileOn(const TileLayout& layout, Cell cell) {
  const Cell tile = {cell.x - layout.offset.x, cell.y - layout.offset.y};
  const CellRect all = layout.bounds.value_or(CellRect{tile.x, tile.y, 1, 1});
  const bool inside = tile.x >= all.x && tile.x < all.x + all.columns && tile.y >= all.y &&
                      tile.y < all.y + all.rows;
  return inside ? std::optional(tile) : std::nullopt;
}

inline std::string RandomClass(Random& random) {
  return random.Pick({"", "wall", "rock", "ice", "mud", "road", "lava", "grass", "unheard of"});
}

}  // namespace flownav::test
