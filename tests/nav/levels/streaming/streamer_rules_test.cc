// Random loads, edits and evictions against the rule for each cell.
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "flownav/physics_export.h"
#include "tests/nav/levels/streaming/game_tiles.h"

namespace flownav::test {
namespace {

using ChunksByRow = std::set<std::pair<int, int>>;

std::vector<Cell> InRowOrder(const ChunksByRow& chunks) {
  std::vector<Cell> cells;
  cells.reserve(chunks.size());
  for (const auto& [y, x] : chunks) cells.push_back({x, y});
  return cells;
}

void PlayWithTiles(Random& random, GameTiles& tiles) {
  for (int i = random.Int(0, 12); i > 0; --i) {
    const Cell tile = {random.Int(-12, 45), random.Int(-12, 45)};
    if (random.Percent(20)) {
      tiles.Evict(tiles.ChunkOf(tile));
    } else {
      if (random.Percent(70)) tiles.Load(tiles.ChunkOf(tile));
      const CellRect rect = {tile.x, tile.y, random.Int(1, 9), random.Int(1, 9)};
      tiles.Fill(rect, RandomClass(random));
    }
  }
}

// A streamer, and what each cell should be after its last Sync.
class WatchedStreamer {
 public:
  WatchedStreamer(NavigationManager& world, const GameTiles& tiles, EvictedChunks evicted)
      : ground_(world.GetProfile(0)),
        tiles_(tiles),
        layer_(tiles.Layer()),
        evicted_(evicted),
        streamer_(TileStreamer::Create(world, layer_, {.evicted = evicted}).value()),
        cells_(CellsOf(world.grid().bounds())),
        expected_(cells_.size(), {false, 1}) {}

  void SyncAndCheck() {
    const uint64_t revision = ground_.revision();
    const SyncReport report = streamer_.Sync().value();
    const auto before = expected_;
    UpdateCells();
    EXPECT_EQ(ground_.revision(), revision + (expected_ == before ? 0 : 1));
    for (size_t i = 0; i < cells_.size(); ++i) {
      const Cell cell = cells_[i];
      ASSERT_EQ(std::pair(ground_.IsBlocked(cell), ground_.GetCost(cell)), expected_[i]) << cell;
    }
    CheckReport(report);
  }

 private:
  void UpdateCells() {
    for (size_t i = 0; i < cells_.size(); ++i) {
      const std::optional<Cell> tile = TileOn(layer_.layout, cells_[i]);
      if (!tile) continue;
      if (tiles_.IsLoaded(tiles_.ChunkOf(*tile))) {
        const TileRule& rule = layer_.resolver.classes[tiles_.At(*tile)];
        expected_[i] = {rule.blocked, rule.cost};
      } else if (evicted_ != EvictedChunks::kKept) {
        expected_[i] = {evicted_ == EvictedChunks::kBlocked, 1};
      }
    }
  }

  void CheckReport(const SyncReport& report) {
    ChunksByRow rebuilt;
    ChunksByRow evicted;
    for (const Cell cell : cells_) {
      const std::optional<Cell> tile = TileOn(layer_.layout, cell);
      if (!tile) continue;
      const Cell chunk = tiles_.ChunkOf(*tile);
      const std::optional<uint64_t> now = tiles_.ChunkRevision(chunk);
      if (std::exchange(seen_[{chunk.y, chunk.x}], now) == now) continue;
      (now ? rebuilt : evicted).emplace(chunk.y, chunk.x);
    }
    EXPECT_EQ(report.rebuilt, InRowOrder(rebuilt));
    EXPECT_EQ(report.evicted, InRowOrder(evicted));
  }

  const GridProfile& ground_;
  const GameTiles& tiles_;
  TileLayer layer_;
  EvictedChunks evicted_;
  TileStreamer streamer_;
  std::vector<Cell> cells_;
  std::vector<std::pair<bool, float>> expected_;
  std::map<std::pair<int, int>, std::optional<uint64_t>> seen_;
};

TEST(StreamerRules, CellsRevisionsAndReportsFollowTheTiles) {
  ForEachSeed(30, [](Random& random) {
    NavigationManager world = MakeWorld(Terrain{random.Int(1, 40), random.Int(1, 40)});
    GameTiles tiles(RandomLayout(random));
    tiles.lists_chunks = random.Percent(50);
    WatchedStreamer watched(
        world, tiles,
        random.Pick({EvictedChunks::kBlocked, EvictedChunks::kOpen, EvictedChunks::kKept}));
    for (int round = 0; round < 10 && !testing::Test::HasFailure(); ++round) {
      PlayWithTiles(random, tiles);
      watched.SyncAndCheck();
    }
  });
}

TEST(StreamerRules, TheWorldAndCollidersThatFollowReportsSurviveAnyRollback) {
  ForEachSeed(30, [](Random& random) {
    GameTiles tiles(RandomLayout(random));
    NavigationManager world = MakeWorld(Terrain(30, 26));
    TileStreamer streamer = TileStreamer::Create(world, tiles.Layer()).value();
    std::vector<std::pair<WorldSnapshot, GameTiles>> saved;
    std::map<std::pair<int, int>, ExportedChunk> colliders;
    for (int round = 0; round < 12; ++round) {
      if (random.Percent(50)) saved.emplace_back(world.Snapshot(), tiles);
      if (!saved.empty() && random.Percent(40)) {
        // A game's revisions can be trusted along one past, so the abandoned one goes.
        saved.resize(random.Int(1, static_cast<int>(saved.size())));
        ASSERT_OK(world.Restore(saved.back().first));
        if (random.Percent(70)) tiles = saved.back().second;
      }
      PlayWithTiles(random, tiles);
      const SyncReport report = streamer.Sync().value();
      for (const Cell chunk : report.evicted) colliders.erase({chunk.y, chunk.x});
      const auto rebuilt = ExportTiles(world.grid(), tiles.Layer(), {.chunks = report.rebuilt});
      for (const ExportedChunk& each : rebuilt.value()) {
        colliders[{each.chunk.y, each.chunk.x}] = each;
      }

      NavigationManager fresh = MakeWorld(Terrain(30, 26));
      TileStreamer latecomer = TileStreamer::Create(fresh, tiles.Layer()).value();
      ASSERT_OK(latecomer.Sync());
      ASSERT_EQ(world.StateHash(), fresh.StateHash()) << "in round " << round;
      std::vector<ExportedChunk> followed;
      for (const auto& [index, each] : colliders) {
        if (!each.boxes.empty() || !each.sensor_boxes.empty()) followed.push_back(each);
      }
      ASSERT_EQ(followed, ExportTiles(world.grid(), tiles.Layer()).value()) << "in round " << round;
    }
  });
}

TEST(StreamerRules, TheWorldDoesNotDependOnTheOrderOfLoading) {
  ForEachSeed(30, [](Random& random) {
    GameTiles tiles(RandomLayout(random));
    const StreamerOptions options = {
        .evicted = random.Pick({EvictedChunks::kBlocked, EvictedChunks::kOpen})};
    NavigationManager gradual = MakeWorld(Terrain(40, 36));
    TileStreamer follower = TileStreamer::Create(gradual, tiles.Layer(), options).value();
    for (int round = 0; round < 10; ++round) {
      PlayWithTiles(random, tiles);
      ASSERT_OK(follower.Sync());
    }
    NavigationManager at_once = MakeWorld(Terrain(40, 36));
    TileStreamer latecomer = TileStreamer::Create(at_once, tiles.Layer(), options).value();
    ASSERT_OK(latecomer.Sync());
    EXPECT_EQ(gradual.StateHash(), at_once.StateHash());
    EXPECT_TRUE(gradual.Save() == at_once.Save());
    EXPECT_EQ(follower.SensorOf("lava"), latecomer.SensorOf("lava"));
  });
}

}  // namespace
}  // namespace flownav::test
