// A Sync should cost the same on the largest map as on a small one.
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"
#include "flownav/tile_streamer.h"

namespace flownav::bench {
namespace {

// The game has 16 by 16 chunks loaded, which is all of the small map. A door in the first chunk
// opens and shuts.
class DoorTiles : public TileSource {
 public:
  static constexpr Cell kDoor = {5, 5};

  void SwingDoor() { ++swings_; }
  bool shut() const { return swings_ % 2 == 1; }

  uint64_t Revision() const override { return swings_; }
  std::optional<uint64_t> ChunkRevision(Cell chunk) const override {
    if (chunk.x >= kLoaded || chunk.y >= kLoaded) return std::nullopt;
    return chunk == Cell{} ? swings_ : 0;
  }
  std::string_view ClassAt(Cell tile) const override {
    if (tile == kDoor) return shut() ? "wall" : "";
    return tile.x % 8 == 5 ? "wall" : tile.y % 8 == 0 ? "mud" : "";
  }
  std::optional<std::vector<Cell>> LoadedChunks() const override {
    std::vector<Cell> chunks(size_t{kLoaded} * kLoaded);
    for (int i = 0; i < kLoaded * kLoaded; ++i) chunks[i] = {i % kLoaded, i / kLoaded};
    return chunks;
  }

 private:
  static constexpr int kLoaded = 16;
  uint64_t swings_ = 0;
};

class StreamedWorld {
 public:
  explicit StreamedWorld(float side)
      : world_(NavigationManager::Create({.width = side, .height = side}).value()),
        streamer_(TileStreamer::Create(
                      world_, {&tiles_, {{{"wall", {.blocked = true}}, {"mud", {.cost = 3}}}}})
                      .value()) {
    Require(streamer_.Sync().status());
  }

  // The seconds that one Sync takes, or nothing if it is wrong. One alone is too short to time.
  std::optional<double> TimeSync(bool edit) {
    const size_t count = edit ? 21 : 100'000;
    size_t rebuilt = 0;
    const double seconds = Seconds([&] {
      for (size_t i = 0; i < count; ++i) {
        if (edit) tiles_.SwingDoor();
        rebuilt += streamer_.Sync().value().rebuilt.size();
      }
    });
    const bool right = rebuilt == (edit ? count : 0) &&
                       world_.GetProfile(0).IsBlocked(DoorTiles::kDoor) == tiles_.shut();
    return right ? std::optional(seconds / count) : std::nullopt;
  }

 private:
  DoorTiles tiles_;
  NavigationManager world_;
  TileStreamer streamer_;
};

void StreamTiles(SceneRun& scene, bool edit) {
  StreamedWorld small(512);
  StreamedWorld large(kMaxGridSide);
  std::vector<double> ratios;
  while (scene.NextRound()) {
    const std::optional<double> on_small = small.TimeSync(edit);
    const std::optional<double> on_large = large.TimeSync(edit);
    Check(on_small && on_large, "a Sync rebuilds the wrong chunks");
    ratios.push_back(*on_large / *on_small);
    scene.SetTime(*on_large);
  }
  scene.Note({{"of_512", Median(ratios)}});
  scene.Record({"Sync: 16384 world / 512 world", Figure::kLower, Figure::kByWorst, 1.5},
               edit ? "one tile edited" : "idle", Median(ratios));
}

}  // namespace

void AddStreamingScenes(std::vector<Job>& jobs) {
  for (const bool edit : {false, true}) {
    jobs.push_back(SceneRun::MakeJob(edit ? "streaming/one_edit" : "streaming/idle", 41,
                                     [edit](SceneRun& scene) { StreamTiles(scene, edit); }));
  }
}

}  // namespace flownav::bench
