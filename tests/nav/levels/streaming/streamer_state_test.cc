// A streamer's sensors, and how it fares through saves and rollbacks.
#include <optional>
#include <vector>

#include "tests/nav/levels/streaming/game_tiles.h"

namespace flownav::test {
namespace {

// A lake of lava across three chunks, and an agent on its way over.
class LavaWalk : public testing::Test {
 protected:
  LavaWalk() {
    tiles_.LoadAll({0, 0, 5, 1});
    tiles_.Fill({5, 0, 14, 8}, "lava");
    EXPECT_OK(world_.agents().Move({walker_}, Goal::At({30.5f, 4.5f})));
  }

  TileStreamer Stream(NavigationManager& world, const StreamerOptions& options = {}) {
    return TileStreamer::Create(world, tiles_.Layer(), options).value();
  }

  static std::vector<SensorEvent> Play(NavigationManager& world, TileStreamer& streamer,
                                       int ticks) {
    std::vector<SensorEvent> events;
    for (int i = 0; i < ticks; ++i) {
      EXPECT_OK(streamer.Sync());
      EXPECT_OK(world.Step(0.05f));
      for (const SensorEvent& event : world.sensors().events()) events.push_back(event);
    }
    return events;
  }

  SensorEvent Lava(const TileStreamer& streamer, bool entered) const {
    return {entered, streamer.SensorOf("lava"), walker_, 7};
  }

  NavigationManager world_ = MakeWorld(Terrain(40, 8));
  GameTiles tiles_;
  AgentId walker_ = world_.agents().Add({.position = {2.5f, 4.5f}, .speed = 20}).value();
};

TEST_F(LavaWalk, ChunkBordersAndRebuildsGiveNoFalseEvents) {
  TileStreamer streamer = Stream(world_);
  std::vector<SensorEvent> events;
  for (int tick = 0; tick < 120; ++tick) {
    tiles_.LoadAll({0, 0, 5, 1});
    for (const SensorEvent& event : Play(world_, streamer, 1)) events.push_back(event);
  }
  EXPECT_THAT(events, testing::ElementsAre(Lava(streamer, true), Lava(streamer, false)));
  EXPECT_EQ(world_.sensors().Get(streamer.SensorOf("lava")).value().name, "lava");
  EXPECT_EQ(streamer.SensorOf("mud"), SensorId{});
}

TEST_F(LavaWalk, AnAgentLeavesWhenTheTilesUnderItChange) {
  TileStreamer streamer = Stream(world_, {.evicted = EvictedChunks::kOpen});
  ASSERT_THAT(Play(world_, streamer, 10), testing::ElementsAre(Lava(streamer, true)));
  ASSERT_OK(world_.agents().Stop({walker_}));
  tiles_.Fill({5, 0, 14, 8}, "grass");
  const SensorId grass = streamer.SensorOf("grass");
  EXPECT_THAT(Play(world_, streamer, 1),
              testing::ElementsAre(Lava(streamer, false), SensorEvent{true, grass, walker_}));
  for (const int x : {0, 1, 2}) tiles_.Evict({x, 0});
  EXPECT_THAT(Play(world_, streamer, 1), testing::ElementsAre(SensorEvent{false, grass, walker_}));
}

TEST_F(LavaWalk, KeptChunksKeepTheirSensors) {
  TileStreamer streamer = Stream(world_, {.evicted = EvictedChunks::kKept});
  ASSERT_OK(streamer.Sync());
  for (const int x : {0, 1, 2}) tiles_.Evict({x, 0});
  EXPECT_THAT(Play(world_, streamer, 120),
              testing::ElementsAre(Lava(streamer, true), Lava(streamer, false)));
}

TEST_F(LavaWalk, SensorsHaveTheirGroupsAndUnknownClassesShareOne) {
  tiles_.Fill({20, 0, 2, 8}, "ash");
  tiles_.Fill({22, 0, 2, 8}, "soot");
  TileLayer layer = tiles_.Layer();
  layer.resolver.classes["lava"].sensor_groups.filter = kVehicleGroup;
  layer.resolver.otherwise.sensor = true;
  TileStreamer streamer = TileStreamer::Create(world_, layer).value();
  const SensorId unknown = streamer.SensorOf("ash");
  EXPECT_THAT(Play(world_, streamer, 120),
              testing::ElementsAre(SensorEvent{true, unknown, walker_},
                                   SensorEvent{false, unknown, walker_}));
}

TEST_F(LavaWalk, ASensorThatTheGameRemovedComesBackWithTheNextEdit) {
  TileStreamer streamer = Stream(world_);
  ASSERT_OK(streamer.Sync());
  ASSERT_OK(world_.sensors().Remove(streamer.SensorOf("lava")));
  tiles_.Set({39, 0}, "wall");
  const std::vector<SensorEvent> events = Play(world_, streamer, 10);
  EXPECT_THAT(events, testing::ElementsAre(Lava(streamer, true)));
}

TEST_F(LavaWalk, ALoadedRunGoesOnAsTheUnbrokenOneDoes) {
  TileStreamer streamer = Stream(world_);
  ASSERT_EQ(Play(world_, streamer, 10).size(), 1);
  NavigationManager loaded = NavigationManager::Load(world_.Save()).value();
  TileStreamer heir = Stream(loaded);
  EXPECT_EQ(heir.SensorOf("lava"), streamer.SensorOf("lava"));
  EXPECT_EQ(loaded.StateHash(), world_.StateHash());
  for (int tick = 0; tick < 100; ++tick) {
    if (tick == 20) tiles_.Fill({12, 2, 2, 5}, "wall");
    if (tick == 40) tiles_.Evict({0, 0});
    ASSERT_EQ(Play(loaded, heir, 1), Play(world_, streamer, 1)) << tick;
    ASSERT_EQ(loaded.StateHash(), world_.StateHash()) << tick;
  }
}

TEST_F(LavaWalk, TakingOverDropsWhatTheNewRulesAndBoundsLack) {
  TileStreamer streamer = Stream(world_);
  ASSERT_OK(streamer.Sync());
  NavigationManager loaded = NavigationManager::Load(world_.Save()).value();
  TileLayer layer = tiles_.Layer();
  layer.resolver.classes.erase("grass");
  layer.resolver.classes["lava"].sensor_user = 8;
  layer.layout.bounds = {10, 2, 2, 2};
  TileStreamer heir = TileStreamer::Create(loaded, layer).value();
  ASSERT_OK(heir.Sync());
  EXPECT_THAT(loaded.sensors().List(), testing::ElementsAre(heir.SensorOf("lava")));
  EXPECT_EQ(loaded.sensors().Get(heir.SensorOf("lava")).value().user, 8);
  for (const Cell cell : CellsOf(loaded.grid().bounds())) {
    EXPECT_EQ(loaded.GetProfile(0).GetCost(cell), TileOn(layer.layout, cell) ? 5 : 1) << cell;
  }
  EXPECT_THAT(Play(loaded, heir, 5), testing::IsEmpty());
}

TEST_F(LavaWalk, ARollbackOfBothReplaysToTheSameHashes) {
  TileStreamer streamer = Stream(world_);
  Play(world_, streamer, 10);
  const WorldSnapshot snapshot = world_.Snapshot();
  const GameTiles tiles_then = tiles_;
  const auto replay = [&] {
    std::vector<uint64_t> hashes;
    for (int tick = 0; tick < 30; ++tick) {
      if (tick == 5) tiles_.Fill({5, 2, 9, 5}, "mud");
      Play(world_, streamer, 1);
      hashes.push_back(world_.StateHash());
    }
    return hashes;
  };
  const std::vector<uint64_t> first = replay();
  ASSERT_OK(world_.Restore(snapshot));
  tiles_ = tiles_then;
  EXPECT_EQ(replay(), first);
}

TEST_F(LavaWalk, ARollbackReadsOnlyTheChunksThatItUndid) {
  TileStreamer streamer = Stream(world_);
  ASSERT_OK(streamer.Sync());
  const WorldSnapshot snapshot = world_.Snapshot();
  const GameTiles tiles_then = tiles_;
  tiles_.Set({33, 1}, "wall");
  ASSERT_OK(streamer.Sync());

  // The other past reaches the same revisions with other tiles.
  ASSERT_OK(world_.Restore(snapshot));
  tiles_ = tiles_then;
  tiles_.Set({33, 1}, "mud");
  tiles_.calls = {};
  EXPECT_THAT(streamer.Sync().value().rebuilt, testing::ElementsAre(Cell{4, 0}));
  EXPECT_EQ(tiles_.calls.class_at, 8 * 8);
  EXPECT_EQ(world_.GetProfile(0).GetCost({33, 1}), 3);

  // The world is right as it is restored, but a collider made since is not.
  ASSERT_OK(world_.Restore(snapshot));
  tiles_ = tiles_then;
  tiles_.calls = {};
  EXPECT_THAT(streamer.Sync().value().rebuilt, testing::ElementsAre(Cell{4, 0}));
  EXPECT_EQ(tiles_.calls.class_at, 0);
}

TEST_F(LavaWalk, ARollbackPastManySnapshotsIsRightToo) {
  TileStreamer streamer = Stream(world_);
  std::vector<WorldSnapshot> snapshots;
  for (const Cell tile : CellsOf({20, 0, 20, 5})) {
    tiles_.Set(tile, "wall");
    ASSERT_OK(streamer.Sync());
    snapshots.push_back(world_.Snapshot());
  }
  const uint64_t hash = world_.StateHash();
  for (const int index : {90, 0, 90}) {
    ASSERT_OK(world_.Restore(snapshots[index]));
    ASSERT_OK(streamer.Sync());
    EXPECT_EQ(world_.StateHash(), hash) << index;
  }
}

TEST_F(LavaWalk, ARollbackOfTheWorldAloneIsBroughtBackInStep) {
  const WorldSnapshot before_it = world_.Snapshot();
  std::optional<TileStreamer> streamer = Stream(world_);
  ASSERT_OK(streamer->Sync());
  ASSERT_OK(world_.Restore(before_it));
  ASSERT_EQ(world_.GetProfile(0).GetCost({6, 1}), 1);
  // This may get the very id that one of the streamer's had.
  const Sensor camp = {.position = {38, 1}, .shape = Circle{1}, .name = "camp"};
  const SensorId own = world_.sensors().Add(camp).value();

  EXPECT_EQ(streamer->Sync().value().rebuilt.size(), 5);
  EXPECT_EQ(world_.GetProfile(0).GetCost({6, 1}), 5);
  EXPECT_THAT(Play(world_, *streamer, 10), testing::ElementsAre(Lava(*streamer, true)));
  streamer.reset();
  EXPECT_THAT(world_.sensors().List(), testing::ElementsAre(own));
  EXPECT_TRUE(world_.sensors().Get(own).value() == camp);
}

}  // namespace
}  // namespace flownav::test
