// Keeps a profile in step with the game's own tile layer, a chunk at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/geometry.h"
#include "flownav/grid_profile.h"
#include "flownav/groups.h"
#include "flownav/ids.h"

namespace flownav {
namespace internal {
class Streamer;
}
class NavigationManager;

// What the game knows of its tiles. Revisions are only compared for equality, so a hash will do.
class TileSource {
 public:
  virtual ~TileSource() = default;

  // Changes whenever a chunk is edited, loaded or evicted.
  virtual uint64_t Revision() const = 0;
  // Changes whenever a tile of the chunk does. It is std::nullopt while the chunk is not loaded.
  virtual std::optional<uint64_t> ChunkRevision(Cell chunk) const = 0;
  // The class of a tile in a loaded chunk, or empty where there is no tile. The text need only last
  // until the next call.
  virtual std::string_view ClassAt(Cell tile) const = 0;
  // The loaded chunks, in any order. Without this list, every chunk on the grid is asked about.
  virtual std::optional<std::vector<Cell>> LoadedChunks() const { return std::nullopt; }
};

// What the tiles of one class are.
struct TileRule {
  bool blocked = false;
  float cost = 1;  // In (0, kMaxCost].
  // All the tiles of the class are one sensor, which has the class as its name.
  bool sensor = false;
  CollisionGroups sensor_groups = {};
  uint64_t sensor_user = 0;
  std::string material = {};  // In an export, blocked tiles merge when this is the same.
  bool see_through = false;   // Though blocked, they stop neither sight nor bullets.
};

struct TileResolver {
  // A place with no tile is open, unless there is a rule for the empty name.
  std::map<std::string, TileRule, std::less<>> classes = {};
  TileRule otherwise = {};  // For all unknown classes, which count as one.
};

// How the game's tiles lie on the grid. A tile is one cell, and chunk (i, j) starts at tile
// (i * chunk_columns, j * chunk_rows). Both may be negative. What is off the grid is left out.
struct TileLayout {
  int chunk_columns = kChunkSide;  // From 1 to kMaxGridSide.
  int chunk_rows = kChunkSide;
  Cell offset = {};                     // The cell of tile (0, 0), within 2^30 of zero.
  std::optional<CellRect> bounds = {};  // The layer's extent in tiles. Unset, it is endless.
};

struct TileLayer {
  const TileSource* source = nullptr;  // Must last as long as it is synced or exported.
  TileResolver resolver = {};
  TileLayout layout = {};
};

// What the cells of a chunk are while it is not loaded.
enum class EvictedChunks : uint8_t {
  kBlocked,
  kOpen,
  kKept,  // As they were when last synced, sensors and all. Open if it has never been loaded.
};

struct StreamerOptions {
  uint8_t profile = 0;
  EvictedChunks evicted = EvictedChunks::kBlocked;
  // From 1 to 254. It tells the streamers of one profile apart, also in a save. If it is unset, the
  // streamer takes the lowest free number.
  std::optional<uint8_t> layer = {};
};

// What a Sync changed, as lists of the game's chunks in row order.
struct SyncReport {
  std::vector<Cell> rebuilt = {};
  std::vector<Cell> evicted = {};  // Loaded at the last Sync, and not now.
};

// It is used on its world's thread. It survives a move of the manager, and may outlive it.
class TileStreamer {
 public:
  // Claims a layer and adds the sensors. No cell changes before the first Sync. It takes over what
  // a streamer of the same profile and layer left in a world that was saved and loaded.
  //
  // Returns InvalidArgument for a bad `tiles` or layer, AlreadyExists for a layer that another
  // streamer has, and ResourceExhausted past kMaxSensors or when no layer is free.
  static absl::StatusOr<TileStreamer> Create(NavigationManager& world, TileLayer tiles,
                                             const StreamerOptions& options = {});

  TileStreamer(TileStreamer&&) noexcept;
  TileStreamer& operator=(TileStreamer&&) noexcept;
  // Clears its layer and removes its sensors.
  ~TileStreamer();

  // Rebuilds the chunks whose revision has changed, as at most one revision of the profile. While
  // the source's revision stays the same, it asks for nothing else. The first call rebuilds every
  // loaded chunk, and the first after a Restore also rebuilds what that undid.
  //
  // Returns FailedPrecondition once the world is gone.
  absl::StatusOr<SyncReport> Sync();

  uint8_t layer() const;
  // The sensor of a tile class, or zero if it has none. After a Restore to before Create, the next
  // Sync gives the sensors new ids.
  SensorId SensorOf(std::string_view class_name) const;

 private:
  explicit TileStreamer(std::unique_ptr<internal::Streamer> streamer);

  std::unique_ptr<internal::Streamer> streamer_;
};

}  // namespace flownav
