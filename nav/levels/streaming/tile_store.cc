#include "nav/levels/streaming/tile_store.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/status_macros.h"

namespace flownav::internal {
namespace {

constexpr int64_t kFarthestTile = int64_t{1} << 30;
// Enough for the largest grid, in chunks of 16 by 16 or more.
constexpr int64_t kMaxStoredTiles = int64_t{kMaxGridSide} * kMaxGridSide;
constexpr int64_t kMaxStoredChunks = kMaxStoredTiles / 256;
constexpr size_t kMaxStoredClasses = UINT16_MAX;

int DivideDown(int number, int divisor) {
  return number / divisor - (number % divisor < 0 ? 1 : 0);
}

absl::Status CheckTilesToWrite(CellRect rect, size_t count) {
  if (rect.columns < 0 || rect.rows < 0) return absl::InvalidArgumentError("the size is negative");
  if (std::min(rect.x, rect.y) < -kFarthestTile ||
      std::max(int64_t{rect.x} + rect.columns, int64_t{rect.y} + rect.rows) > kFarthestTile) {
    return absl::OutOfRangeError(
        absl::StrFormat("a tile must be within %d of zero", kFarthestTile));
  }
  const int64_t area = int64_t{rect.columns} * rect.rows;
  if (count == 1 || static_cast<int64_t>(count) == area) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "there are %d tiles, but the size is %dx%d (%d)", count, rect.columns, rect.rows, area));
}

}  // namespace

absl::Status TileStore::Write(CellRect rect, absl::Span<const std::string> classes,
                              absl::Span<const uint32_t> tiles) {
  FLOWNAV_RETURN_IF_ERROR(CheckTilesToWrite(rect, tiles.size()));
  const auto stray = std::ranges::find_if(tiles, [&](size_t i) { return i >= classes.size(); });
  if (stray != tiles.end()) {
    return absl::InvalidArgumentError(absl::StrFormat("tiles[%d] is %d, but there are %d classes",
                                                      stray - tiles.begin(), *stray,
                                                      classes.size()));
  }
  if (rect.columns == 0 || rect.rows == 0) return absl::OkStatus();
  const Cell first = ChunkOf({rect.x, rect.y});
  const Cell last = ChunkOf({rect.x + rect.columns - 1, rect.y + rect.rows - 1});
  FLOWNAV_RETURN_IF_ERROR(CheckRoomFor(first, last));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<uint16_t> indices, Intern(classes));
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) WriteChunk({x, y}, rect, indices, tiles);
  }
  return absl::OkStatus();
}

void TileStore::WriteChunk(Cell at, CellRect rect, absl::Span<const uint16_t> indices,
                           absl::Span<const uint32_t> tiles) {
  Chunk& chunk = chunks_[{at.y, at.x}];
  bool changed = chunk.tiles.empty();
  chunk.tiles.resize(static_cast<size_t>(chunk_columns_) * chunk_rows_);
  const int right = std::min(rect.x + rect.columns, (at.x + 1) * chunk_columns_);
  const int bottom = std::min(rect.y + rect.rows, (at.y + 1) * chunk_rows_);
  for (int y = std::max(rect.y, at.y * chunk_rows_); y < bottom; ++y) {
    for (int x = std::max(rect.x, at.x * chunk_columns_); x < right; ++x) {
      const size_t place = static_cast<size_t>(y - rect.y) * rect.columns + (x - rect.x);
      const uint16_t index = indices[tiles[tiles.size() == 1 ? 0 : place]];
      changed |= std::exchange(chunk.tiles[PlaceInChunk({x, y}, at)], index) != index;
    }
  }
  if (changed) chunk.revision = ++revision_;
}

void TileStore::Evict(Cell chunk) { revision_ += chunks_.erase({chunk.y, chunk.x}); }

std::optional<uint64_t> TileStore::ChunkRevision(Cell chunk) const {
  const auto found = chunks_.find({chunk.y, chunk.x});
  if (found == chunks_.end()) return std::nullopt;
  return found->second.revision;
}

std::string_view TileStore::ClassAt(Cell tile) const {
  const Cell chunk = ChunkOf(tile);
  const auto found = chunks_.find({chunk.y, chunk.x});
  return names_[found == chunks_.end() ? 0 : found->second.tiles[PlaceInChunk(tile, chunk)]];
}

std::optional<std::vector<Cell>> TileStore::LoadedChunks() const {
  std::vector<Cell> loaded;
  loaded.reserve(chunks_.size());
  for (const auto& [at, chunk] : chunks_) loaded.push_back({at.second, at.first});
  return loaded;
}

Cell TileStore::ChunkOf(Cell tile) const {
  return {DivideDown(tile.x, chunk_columns_), DivideDown(tile.y, chunk_rows_)};
}

size_t TileStore::PlaceInChunk(Cell tile, Cell chunk) const {
  return static_cast<size_t>(tile.y - chunk.y * chunk_rows_) * chunk_columns_ +
         (tile.x - chunk.x * chunk_columns_);
}

absl::Status TileStore::CheckRoomFor(Cell first_chunk, Cell last_chunk) const {
  const int64_t most = std::min(kMaxStoredChunks, kMaxStoredTiles / chunk_columns_ / chunk_rows_);
  auto count = static_cast<int64_t>(chunks_.size());
  for (int y = first_chunk.y; y <= last_chunk.y; ++y) {
    for (int x = first_chunk.x; x <= last_chunk.x; ++x) {
      if (chunks_.contains({y, x}) || ++count <= most) continue;
      return absl::ResourceExhaustedError(
          absl::StrFormat("the limit is %d loaded chunks of %dx%d tiles; evict some", most,
                          chunk_columns_, chunk_rows_));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<uint16_t>> TileStore::Intern(absl::Span<const std::string> classes) {
  std::set<std::string_view> unseen;
  for (const std::string& name : classes) {
    if (!index_of_name_.contains(name)) unseen.insert(name);
  }
  if (names_.size() - 1 + unseen.size() > kMaxStoredClasses) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the limit is %d classes in a tile layer", kMaxStoredClasses));
  }
  for (const std::string_view name : unseen) {
    index_of_name_.emplace(name, static_cast<uint16_t>(names_.size()));
    names_.emplace_back(name);
  }
  std::vector<uint16_t> indices;
  indices.reserve(classes.size());
  for (const std::string& name : classes) indices.push_back(index_of_name_[name]);
  return indices;
}

}  // namespace flownav::internal
