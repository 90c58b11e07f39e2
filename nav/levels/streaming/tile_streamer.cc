// A Sync first reads all that it needs from the game into a Rewrite, and only then writes to the
// world. So it is one revision, and a source that throws leaves everything as it was.
#include "flownav/tile_streamer.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/edits.h"
#include "flownav/navigation_manager.h"
#include "nav/levels/streaming/class_sensors.h"
#include "nav/levels/streaming/sync_history.h"
#include "nav/levels/streaming/tiling.h"
#include "nav/world_link.h"
#include "profiles/grid/layers.h"
#include "profiles/status_macros.h"

namespace flownav {
namespace internal {
namespace {

// Replaces the cells and the sensors of some rectangles. A later one may lie on an earlier Fill.
class Rewrite {
 public:
  void Fill(CellRect rect, bool blocked) {
    if (IsEmpty(rect)) return;
    rects_.push_back(rect);
    edits_.emplace_back(FillRect{rect, {.blocked = blocked, .cost = 1, .see_through = false}});
  }

  void Write(CellRect rect, const std::vector<const TileRule*>& rules) {
    PaintRuns runs = {.rect = rect};
    const size_t first_mask = masks_.size();
    for (size_t start = 0, end = 0; start < rules.size(); start = end) {
      const TileRule* rule = rules[start];
      while (end < rules.size() && rules[end] == rule) ++end;
      runs.runs.push_back(
          {static_cast<int>(end - start), {rule->blocked, rule->cost, rule->see_through}});
      if (!rule->sensor) continue;
      auto mask = std::find_if(masks_.begin() + first_mask, masks_.end(),
                               [&](const Mask& other) { return other.rule == rule; });
      if (mask == masks_.end()) {
        mask = masks_.insert(mask, {rule, rect, std::vector<uint8_t>(rules.size())});
      }
      std::fill(mask->held.begin() + start, mask->held.begin() + end, 1);
    }
    rects_.push_back(rect);
    edits_.emplace_back(std::move(runs));
  }

  absl::Status Commit(GridProfile& profile, uint8_t layer, Sensors& sensors,
                      const ClassSensors& classes) const {
    FLOWNAV_RETURN_IF_ERROR(ProfileLayers(profile).Apply(edits_, layer));
    for (const CellRect rect : rects_) FLOWNAV_RETURN_IF_ERROR(classes.Clear(sensors, rect));
    for (const Mask& mask : masks_) {
      FLOWNAV_RETURN_IF_ERROR(sensors.SetCells(classes.Find(*mask.rule), mask.rect, mask.held));
    }
    return absl::OkStatus();
  }

 private:
  struct Mask {
    const TileRule* rule = nullptr;
    CellRect rect = {};
    std::vector<uint8_t> held = {};
  };

  std::vector<CellRect> rects_;
  std::vector<Edit> edits_;
  std::vector<Mask> masks_;
};

// Both lists are in row order.
SyncReport CompareLoaded(const std::vector<LoadedChunk>& before,
                         const std::vector<LoadedChunk>& now) {
  SyncReport report;
  auto old = before.begin();
  for (const LoadedChunk& loaded : now) {
    for (; old != before.end() && InRowOrder(old->chunk, loaded.chunk); ++old) {
      report.evicted.push_back(old->chunk);
    }
    const bool known = old != before.end() && old->chunk == loaded.chunk;
    if (!known || old->revision != loaded.revision) report.rebuilt.push_back(loaded.chunk);
    if (known) ++old;
  }
  for (; old != before.end(); ++old) report.evicted.push_back(old->chunk);
  return report;
}

}  // namespace

class Streamer {
 public:
  // It takes charge of `layer`, which has been claimed.
  Streamer(NavigationManager& world, TileLayer tiles, const Tiling& tiling,
           const StreamerOptions& options, uint8_t layer)
      : link_(world),
        tiles_(std::move(tiles)),
        tiling_(tiling),
        profile_(options.profile),
        layer_(layer),
        evicted_(options.evicted),
        sensors_(tiles_.resolver, Name()),
        history_(Name()) {}
  Streamer(const Streamer&) = delete;
  Streamer& operator=(const Streamer&) = delete;

  ~Streamer() {
    NavigationManager* world = link_.get();
    if (world == nullptr) return;
    sensors_.RemoveFrom(*world);
    history_.RemoveFrom(AttachmentsOf(*world));
    ProfileLayers(world->GetProfile(profile_)).Release(layer_);
  }

  absl::Status EstablishSensors(Sensors& sensors) { return sensors_.Establish(sensors); }

  absl::StatusOr<SyncReport> Sync() {
    NavigationManager* world = link_.get();
    if (world == nullptr) return absl::FailedPreconditionError("the streamer's world is gone");
    const uint64_t revision = tiles_.source->Revision();
    if (revision == revision_ && restores_ == link_.restores()) return SyncReport{};

    FLOWNAV_ASSIGN_OR_RETURN(SyncReport report, CatchUp(*world));
    revision_ = revision;
    restores_ = link_.restores();
    return report;
  }

  uint8_t layer() const { return layer_; }
  SensorId SensorOf(std::string_view class_name) const {
    return sensors_.Find(RuleOf(tiles_.resolver, class_name));
  }

 private:
  // What its things in the world are filed under.
  std::string Name() const { return absl::StrFormat("flownav.tiles.%d.%d", profile_, layer_); }

  absl::StatusOr<SyncReport> CatchUp(NavigationManager& world) {
    const SyncHistory::Chunks none;
    const SyncHistory::Chunks* written = history_.InWorld(AttachmentsOf(world));
    const bool afresh = written == nullptr || !sensors_.AllExist(world.sensors());
    SyncHistory::Chunks loaded = tiling_.ListLoaded(*tiles_.source);
    const SyncReport stale = CompareLoaded(afresh ? none : *written, loaded);

    // After a Restore the world is as one Sync left it, and the game's colliders as another did.
    SyncReport report = CompareLoaded(history_.Latest() ? *history_.Latest() : none, loaded);
    report.rebuilt.insert(report.rebuilt.end(), stale.rebuilt.begin(), stale.rebuilt.end());
    SortChunks(report.rebuilt);

    Rewrite rewrite;
    if (afresh) {
      ClearRoundTiles(world.grid(), rewrite);
      Evict(tiling_.cells(), rewrite);
    }
    for (const Cell chunk : stale.evicted) Evict(tiling_.CellsOf(chunk), rewrite);
    for (const Cell chunk : stale.rebuilt) {
      rewrite.Write(tiling_.CellsOf(chunk), ReadRules(tiles_, tiling_, chunk));
    }

    if (afresh) FLOWNAV_RETURN_IF_ERROR(sensors_.Establish(world.sensors()));
    FLOWNAV_RETURN_IF_ERROR(
        rewrite.Commit(world.GetProfile(profile_), layer_, world.sensors(), sensors_));
    // The sensors may now have other ids than in any earlier snapshot.
    if (afresh) history_.Forget();
    history_.Record(AttachmentsOf(world), std::move(loaded));
    return report;
  }

  void Evict(CellRect cells, Rewrite& rewrite) const {
    if (evicted_ != EvictedChunks::kKept) rewrite.Fill(cells, evicted_ == EvictedChunks::kBlocked);
  }

  // Whoever had the layer before may have written where this one has no tiles.
  void ClearRoundTiles(const GridGeometry& grid, Rewrite& rewrite) const {
    const CellRect tiles = tiling_.cells();
    rewrite.Fill(Between(0, 0, grid.columns, tiles.y), false);
    rewrite.Fill(Between(0, tiles.y, tiles.x, EndY(tiles)), false);
    rewrite.Fill(Between(EndX(tiles), tiles.y, grid.columns, EndY(tiles)), false);
    rewrite.Fill(Between(0, EndY(tiles), grid.columns, grid.rows), false);
  }

  WorldLink link_;
  TileLayer tiles_;
  Tiling tiling_;
  uint8_t profile_;
  uint8_t layer_;
  EvictedChunks evicted_;
  ClassSensors sensors_;
  SyncHistory history_;

  // As of the last Sync.
  std::optional<uint64_t> restores_;
  uint64_t revision_ = 0;
};

}  // namespace internal

absl::StatusOr<TileStreamer> TileStreamer::Create(NavigationManager& world, TileLayer tiles,
                                                  const StreamerOptions& options) {
  FLOWNAV_ASSIGN_OR_RETURN(const auto tiling, internal::Tiling::Create(world.grid(), tiles));
  // Nothing may fail after the claim, because giving it up would clear what a save left there.
  FLOWNAV_RETURN_IF_ERROR(
      internal::CheckRoomForSensors(world.sensors(), internal::CountSensorRules(tiles.resolver)));
  FLOWNAV_ASSIGN_OR_RETURN(
      const uint8_t layer,
      internal::ProfileLayers(world.GetProfile(options.profile)).Claim(options.layer));
  auto streamer =
      std::make_unique<internal::Streamer>(world, std::move(tiles), tiling, options, layer);
  FLOWNAV_RETURN_IF_ERROR(streamer->EstablishSensors(world.sensors()));
  return TileStreamer(std::move(streamer));
}

TileStreamer::TileStreamer(std::unique_ptr<internal::Streamer> streamer)
    : streamer_(std::move(streamer)) {}
TileStreamer::TileStreamer(TileStreamer&&) noexcept = default;
TileStreamer& TileStreamer::operator=(TileStreamer&&) noexcept = default;
TileStreamer::~TileStreamer() = default;

absl::StatusOr<SyncReport> TileStreamer::Sync() {
  if (!streamer_) return absl::FailedPreconditionError("the streamer has been moved from");
  return streamer_->Sync();
}

uint8_t TileStreamer::layer() const { return streamer_ ? streamer_->layer() : 0; }

SensorId TileStreamer::SensorOf(std::string_view class_name) const {
  return streamer_ ? streamer_->SensorOf(class_name) : SensorId{};
}

}  // namespace flownav
