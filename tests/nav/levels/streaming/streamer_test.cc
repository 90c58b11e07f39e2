// What a Sync writes, asks and reports.
#include <climits>
#include <optional>
#include <stdexcept>
#include <utility>

#include "profiles/grid/layers.h"
#include "tests/nav/levels/streaming/game_tiles.h"

namespace flownav::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Streaming : public testing::Test {
 protected:
  TileStreamer Stream(const StreamerOptions& options = {}) {
    return TileStreamer::Create(world_, tiles_.Layer(), options).value();
  }

  NavigationManager world_ = MakeWorld(Terrain(40, 24));
  GridProfile& ground_ = world_.GetProfile(0);
  GameTiles tiles_;
};

TEST_F(Streaming, ClassesBlockAndCost) {
  tiles_.Load({0, 0});
  tiles_.Set({1, 1}, "wall");
  tiles_.Set({2, 1}, "mud");
  tiles_.Set({3, 1}, "road");
  TileStreamer streamer = Stream();
  EXPECT_EQ(ground_.revision(), 0);
  ASSERT_OK(streamer.Sync());
  EXPECT_TRUE(ground_.IsBlocked({1, 1}));
  EXPECT_FALSE(ground_.IsBlocked({2, 1}));
  EXPECT_EQ(ground_.GetCost({2, 1}), 3);
  EXPECT_EQ(ground_.GetCost({3, 1}), 0.5f);
  EXPECT_EQ(ground_.revision(), 1);
}

TEST_F(Streaming, AnUnknownClassTakesTheDefaultAndNoTileDoesNot) {
  tiles_.Load({0, 0});
  tiles_.Set({1, 1}, "unheard of");
  TileLayer layer = tiles_.Layer();
  layer.resolver.otherwise.blocked = true;
  TileStreamer streamer = TileStreamer::Create(world_, layer).value();
  ASSERT_OK(streamer.Sync());
  EXPECT_TRUE(ground_.IsBlocked({1, 1}));
  EXPECT_FALSE(ground_.IsBlocked({2, 1}));
}

TEST_F(Streaming, TheEmptyNameRulesWhereThereIsNoTile) {
  tiles_.Load({0, 0});
  tiles_.Set({1, 1}, "floor");
  TileLayer layer = tiles_.Layer();
  layer.resolver.classes[""].blocked = true;
  TileStreamer streamer = TileStreamer::Create(world_, layer).value();
  ASSERT_OK(streamer.Sync());
  EXPECT_FALSE(ground_.IsBlocked({1, 1}));
  EXPECT_TRUE(ground_.IsBlocked({0, 0}));
}

TEST_F(Streaming, AnIdleSyncAsksOnlyForTheRevisionOfTheLayer) {
  tiles_.LoadAll({0, 0, 5, 3});
  TileStreamer streamer = Stream();
  ASSERT_OK(streamer.Sync());
  tiles_.calls = {};
  const SyncReport report = streamer.Sync().value();
  EXPECT_THAT(report.rebuilt, IsEmpty());
  EXPECT_THAT(report.evicted, IsEmpty());
  EXPECT_EQ(tiles_.calls.revision, 1);
  EXPECT_EQ(tiles_.calls.chunk_revision + tiles_.calls.class_at + tiles_.calls.loaded_chunks, 0);
}

TEST_F(Streaming, OnlyEditedChunksAreReadAndTheyAreReportedInRowOrder) {
  tiles_.LoadAll({0, 0, 5, 3});
  TileStreamer streamer = Stream();
  ASSERT_OK(streamer.Sync());
  tiles_.Set({1, 17}, "wall");
  tiles_.Set({33, 2}, "wall");
  tiles_.Evict({1, 2});
  tiles_.Evict({3, 1});
  tiles_.calls = {};
  const SyncReport report = streamer.Sync().value();
  EXPECT_THAT(report.rebuilt, ElementsAre(Cell{4, 0}, Cell{0, 2}));
  EXPECT_THAT(report.evicted, ElementsAre(Cell{3, 1}, Cell{1, 2}));
  EXPECT_EQ(tiles_.calls.class_at, 2 * 8 * 8);
}

using StreamingSlowTest = Streaming;

TEST_F(StreamingSlowTest, OnTheLargestMapOnlyListedChunksAreAskedAbout) {
  NavigationManager huge = NavigationManager::Create({.width = 16384, .height = 16384}).value();
  tiles_.LoadAll({2000, 2000, 2, 2});
  tiles_.Load({INT_MAX, INT_MIN});
  TileStreamer streamer = TileStreamer::Create(huge, tiles_.Layer()).value();
  EXPECT_EQ(streamer.Sync().value().rebuilt.size(), 4);
  EXPECT_EQ(tiles_.calls.chunk_revision, 4);
  EXPECT_FALSE(huge.GetProfile(0).IsBlocked({16000, 16015}));
  EXPECT_TRUE(huge.GetProfile(0).IsBlocked({16000, 16016}));
  // The blocked chunks share storage, so they take less than a bit for each cell.
  EXPECT_LT(huge.GetProfile(0).CountBytes(), 16384 * 16384 / 8);
}

TEST_F(Streaming, EvictedChunksAreBlockedUnlessTheCallerChoosesOtherwise) {
  tiles_.Load({0, 0});
  tiles_.Set({1, 1}, "rock");
  TileStreamer streamers[] = {Stream(), Stream({.profile = 1, .evicted = EvictedChunks::kOpen}),
                              Stream({.profile = 2, .evicted = EvictedChunks::kKept})};
  for (TileStreamer& streamer : streamers) ASSERT_OK(streamer.Sync());
  tiles_.Evict({0, 0});
  for (TileStreamer& streamer : streamers) ASSERT_OK(streamer.Sync());

  const auto blocked_on_each = [&](Cell cell) {
    return std::vector{ground_.IsBlocked(cell), world_.GetProfile(1).IsBlocked(cell),
                       world_.GetProfile(2).IsBlocked(cell)};
  };
  EXPECT_THAT(blocked_on_each({1, 1}), ElementsAre(true, false, true));
  EXPECT_THAT(blocked_on_each({2, 1}), ElementsAre(true, false, false));
  EXPECT_THAT(blocked_on_each({20, 20}), ElementsAre(true, false, false));
}

TEST_F(Streaming, ResetMapsAndManualEditsLeaveItsLayerAlone) {
  tiles_.Load({0, 0});
  tiles_.Set({1, 1}, "wall");
  TileStreamer streamer = Stream();
  ASSERT_OK(ground_.MarkBlocked({2, 2}));
  ASSERT_OK(streamer.Sync());
  EXPECT_TRUE(ground_.IsBlocked({2, 2}));
  ASSERT_OK(ground_.Unblock({1, 1}));
  ground_.ResetMaps();
  EXPECT_TRUE(ground_.IsBlocked({1, 1}));
  EXPECT_FALSE(ground_.IsBlocked({2, 2}));
}

TEST_F(Streaming, AnOldFieldRoutesThroughAChunkOnceItLoads) {
  tiles_.Load({0, 0});
  tiles_.Load({2, 0});
  TileStreamer streamer = Stream();
  ASSERT_OK(streamer.Sync());
  FlowField field = world_.GetField({.goal = Goal::At({20.5f, 3.5f})}).value();
  EXPECT_EQ(field.Sample({2.5f, 3.5f}).state, SampleState::kUnreachable);
  tiles_.Load({1, 0});
  ASSERT_OK(streamer.Sync());
  EXPECT_FLOAT_EQ(field.Sample({2.5f, 3.5f}).cost, 18);
}

TEST_F(Streaming, TwoStreamersShareAProfileAndEachRemovesOnlyItsOwn) {
  ASSERT_OK(ground_.MarkBlocked({3, 1}));
  ASSERT_OK(world_.AddObstacle({.position = {4.5f, 1.5f}, .shape = Rectangle{1, 1}}));
  const SensorId own = world_.sensors().Add({.shape = Circle{1}, .name = "lava"}).value();
  tiles_.LoadAll({0, 0, 5, 3});
  tiles_.Fill({1, 1, 4, 1}, "wall");
  GameTiles trees;
  trees.LoadAll({0, 0, 5, 3});
  trees.Set({2, 1}, "wall");
  std::optional<TileStreamer> first = Stream();
  TileStreamer second = TileStreamer::Create(world_, trees.Layer()).value();
  ASSERT_OK(first->Sync());
  ASSERT_OK(second.Sync());
  EXPECT_TRUE(ground_.IsBlocked({1, 1}));

  first.reset();
  EXPECT_FALSE(ground_.IsBlocked({1, 1}));
  for (const int x : {2, 3, 4}) EXPECT_TRUE(ground_.IsBlocked({x, 1})) << x;
  EXPECT_THAT(world_.sensors().List(), testing::UnorderedElementsAre(own, second.SensorOf("grass"),
                                                                     second.SensorOf("lava")));
}

TEST_F(Streaming, DestroyingItGivesBackTheHashAndTheLayer) {
  const uint64_t before = world_.StateHash();
  tiles_.Load({0, 0});
  tiles_.Set({1, 1}, "mud");
  TileLayer layer = tiles_.Layer();
  std::erase_if(layer.resolver.classes, [](const auto& entry) { return entry.second.sensor; });
  {
    TileStreamer streamer = TileStreamer::Create(world_, layer, {.layer = 9}).value();
    ASSERT_OK(streamer.Sync());
    EXPECT_NE(world_.StateHash(), before);
  }
  EXPECT_EQ(world_.StateHash(), before);
  EXPECT_OK(internal::ProfileLayers(ground_).Claim(9));
}

TEST_F(Streaming, FollowsAMovedManagerAndOutlivesIt) {
  TileStreamer streamer = Stream();
  {
    NavigationManager moved = std::move(world_);
    ASSERT_OK(streamer.Sync());
    EXPECT_TRUE(moved.GetProfile(0).IsBlocked({1, 1}));
  }
  EXPECT_TRUE(Fails(streamer.Sync(), absl::StatusCode::kFailedPrecondition, "world is gone"));
}

TEST_F(Streaming, AssigningOverOneRemovesWhatItAdded) {
  TileStreamer streamer = Stream();
  ASSERT_OK(streamer.Sync());
  streamer = Stream({.profile = 1});
  ASSERT_OK(streamer.Sync());
  EXPECT_FALSE(ground_.IsBlocked({1, 1}));
  EXPECT_TRUE(world_.GetProfile(1).IsBlocked({1, 1}));
}

TEST_F(Streaming, ASourceThatThrowsChangesNothingAndIsAskedAgain) {
  struct Failing : GameTiles {
    std::string_view ClassAt(Cell tile) const override {
      if (fails && tile.x == 9) throw std::runtime_error("not yet");
      return GameTiles::ClassAt(tile);
    }
    bool fails = true;
  } tiles;
  tiles.LoadAll({0, 0, 2, 1});
  TileStreamer streamer = TileStreamer::Create(world_, tiles.Layer()).value();
  EXPECT_THROW(streamer.Sync().IgnoreError(), std::runtime_error);
  EXPECT_EQ(ground_.revision(), 0);
  tiles.fails = false;
  EXPECT_EQ(streamer.Sync().value().rebuilt.size(), 2);
}

TEST_F(Streaming, ABadLayerIsNamedAndChangesNothing) {
  const TileStreamer holder = Stream({.layer = 3});
  const uint64_t before = world_.StateHash();
  const auto create = [&](const auto& spoil) {
    TileLayer layer = tiles_.Layer();
    spoil(layer);
    return TileStreamer::Create(world_, layer).status();
  };
  EXPECT_TRUE(IsInvalid(create([](TileLayer& l) { l.source = nullptr; }), "source"));
  EXPECT_TRUE(IsInvalid(create([](TileLayer& l) { l.layout.chunk_rows = 0; }), "8 by 0"));
  EXPECT_TRUE(IsInvalid(create([](TileLayer& l) { l.layout.chunk_columns = INT_MAX; }), "16384"));
  EXPECT_TRUE(IsInvalid(create([](TileLayer& l) { l.layout.offset.x = INT_MIN; }), "offset"));
  EXPECT_TRUE(IsInvalid(create([](TileLayer& l) { l.layout.bounds = {0, 0, -1, 1}; }), "bounds"));
  EXPECT_TRUE(IsInvalid(create([](TileLayer& l) { l.resolver.classes["bog"].cost = 0; }), "bog"));
  EXPECT_TRUE(IsInvalid(create([](TileLayer& l) { l.resolver.otherwise.cost = kNan; }), "unknown"));
  EXPECT_TRUE(Fails(TileStreamer::Create(world_, tiles_.Layer(), {.layer = 3}),
                    absl::StatusCode::kAlreadyExists));
  EXPECT_EQ(world_.StateHash(), before);
  EXPECT_EQ(Stream().layer(), 1);
}

TEST_F(Streaming, TilesFarFromZeroDoNotOverflow) {
  GameTiles far(
      {.offset = {1 << 30, -(1 << 30)}, .bounds = CellRect{INT_MIN, 0, INT_MAX, INT_MAX}});
  const Cell tile = {3 - (1 << 30), 4 + (1 << 30)};
  far.Load(far.ChunkOf(tile));
  far.Set(tile, "mud");
  TileStreamer streamer = TileStreamer::Create(world_, far.Layer()).value();
  ASSERT_OK(streamer.Sync());
  EXPECT_EQ(ground_.GetCost({3, 4}), 3);
}

}  // namespace
}  // namespace flownav::test
