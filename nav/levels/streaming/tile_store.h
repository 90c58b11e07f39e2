// What stands for a game's own tile layer in a scenario or a binding: class names, held chunk by
// chunk.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "flownav/tile_streamer.h"

namespace flownav::internal {

class TileStore final : public TileSource {
 public:
  // Each side of a chunk is from 1 to kMaxGridSide.
  TileStore(int chunk_columns, int chunk_rows)
      : chunk_columns_(chunk_columns), chunk_rows_(chunk_rows) {}

  // Gives each tile of `rect` its class, and loads the chunks that it touches; the rest of a newly
  // loaded one has no tiles. `tiles` has an index into `classes` for each tile, row by row, or just
  // one for them all. A call that fails changes nothing.
  absl::Status Write(CellRect rect, absl::Span<const std::string> classes,
                     absl::Span<const uint32_t> tiles);
  // Forgets a chunk's tiles, if it has any.
  void Evict(Cell chunk);

  uint64_t Revision() const override { return revision_; }
  std::optional<uint64_t> ChunkRevision(Cell chunk) const override;
  std::string_view ClassAt(Cell tile) const override;
  std::optional<std::vector<Cell>> LoadedChunks() const override;  // In row order.

 private:
  struct Chunk {
    uint64_t revision = 0;
    std::vector<uint16_t> tiles;  // Indices into names_.
  };
  using RowAndColumn = std::pair<int, int>;

  Cell ChunkOf(Cell tile) const;
  size_t PlaceInChunk(Cell tile, Cell chunk) const;
  absl::Status CheckRoomFor(Cell first_chunk, Cell last_chunk) const;
  absl::StatusOr<std::vector<uint16_t>> Intern(absl::Span<const std::string> classes);
  void WriteChunk(Cell at, CellRect rect, absl::Span<const uint16_t> indices,
                  absl::Span<const uint32_t> tiles);

  int chunk_columns_;
  int chunk_rows_;
  uint64_t revision_ = 0;
  std::map<RowAndColumn, Chunk> chunks_;
  std::vector<std::string> names_ = {""};
  std::map<std::string, uint16_t> index_of_name_ = {{"", 0}};
};

// A store, and the streamer that follows it. It cannot move, since the streamer points at the
// store.
struct StreamedLayer {
  StreamedLayer(TileResolver resolver, const TileLayout& layout)
      : store(layout.chunk_columns, layout.chunk_rows),
        tiles{&store, std::move(resolver), layout} {}
  StreamedLayer(const StreamedLayer&) = delete;
  StreamedLayer& operator=(const StreamedLayer&) = delete;

  TileStore store;
  TileLayer tiles;
  uint8_t profile = 0;
  std::optional<TileStreamer> streamer;
};

}  // namespace flownav::internal
