// A tile layer gives the world that a C++ streamer gives for the same tiles.
#include <array>

#include "flownav/physics_export.h"
#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

constexpr std::array<const char*, 5> kClasses = {"", "rock", "mud", "lava", "strange"};

uint32_t TileAt(Cell tile) { return (tile.x * 3 + tile.y * 7 + 700) % kClasses.size(); }

// Chunks of 8 by 4 tiles, of which those listed are loaded.
struct PatternSource : TileSource {
  std::vector<Cell> loaded = {{-1, 0}, {0, 0}};

  uint64_t Revision() const override { return loaded.size(); }
  std::optional<uint64_t> ChunkRevision(Cell chunk) const override {
    return std::ranges::count(loaded, chunk) != 0 ? std::optional<uint64_t>(1) : std::nullopt;
  }
  std::string_view ClassAt(Cell tile) const override { return kClasses[TileAt(tile)]; }
};

class TileLayers : public testing::Test {
 protected:
  TileLayers() {
    std::vector rules(4, Defaults(flownav_tile_rule_init));
    rules[0].name = "rock";
    rules[0].blocked = 1;
    rules[0].material = "stone";
    rules[1].name = "mud";
    rules[1].cost = 3;
    rules[2].name = "lava";
    rules[2].sensor = 1;
    rules[2].sensor_user = 9;
    rules[2].sensor_groups = {2, 4};
    rules[3].otherwise = rules[3].blocked = rules[3].see_through = 1;
    const flownav_tile_layout layout = {sizeof layout, 8, 4, {10, 2}, 1, {-8, 0, 24, 8}};
    const flownav_tile_layer_options options = {sizeof options, 2, FLOWNAV_EVICTED_OPEN, 5};
    EXPECT_C(flownav_tile_layer_create(world, rules.data(), 4, &layout, &options, &layer));
    std::array<uint32_t, 64> indices;
    for (int i = 0; i < 64; ++i) indices[i] = TileAt({i % 16 - 8, i / 16});
    EXPECT_C(
        flownav_tile_layer_write(layer, {-8, 0, 16, 4}, kClasses.data(), 5, indices.data(), 64));
  }

  const CWorld world;
  flownav_tile_layer layer = {};

  NavigationManager twin = NavigationManager::Create({.width = 64, .height = 32}).value();
  PatternSource source;
  const TileLayer tiles = {
      &source,
      {.classes = {{"rock", {.blocked = true, .material = "stone"}},
                   {"mud", {.cost = 3}},
                   {"lava", {.sensor = true, .sensor_groups = {2, 4}, .sensor_user = 9}}},
       .otherwise = {.blocked = true, .see_through = true}},
      {8, 4, {10, 2}, CellRect{-8, 0, 24, 8}}};
  std::optional<TileStreamer> streamer =
      TileStreamer::Create(twin, tiles, {2, EvictedChunks::kOpen, 5}).value();
};

TEST_F(TileLayers, FollowWritesAndEvictionsAsAStreamerDoes) {
  const auto expect_same_sync = [&] {
    flownav_sync_report report;
    ASSERT_C(flownav_tile_layer_sync(layer, &report));
    const SyncReport expected = streamer->Sync().value();
    EXPECT_EQ(Converted(report.rebuilt, report.rebuilt_count, AsCell), expected.rebuilt);
    EXPECT_EQ(Converted(report.evicted, report.evicted_count, AsCell), expected.evicted);
    EXPECT_EQ(world.Hash(), twin.StateHash());
  };
  expect_same_sync();
  EXPECT_TRUE(world.Twin().GetProfile(2).IsBlocked({12, 2}));

  flownav_sensor_id lava = 0;
  ASSERT_C(flownav_tile_layer_sensor(layer, "lava", &lava));
  const auto runs = List<flownav_rect>(flownav_sensor_get_cells, world.handle(), lava);
  EXPECT_FALSE(runs.empty());
  EXPECT_EQ(Converted(runs.data(), runs.size(), AsRect),
            *twin.sensors().CellsOf(streamer->SensorOf("lava")));
  uint32_t number = 0;
  ASSERT_C(flownav_tile_layer_number(layer, &number));
  EXPECT_EQ(number, 5);

  const flownav_cell gone = {0, 0};
  ASSERT_C(flownav_tile_layer_evict(layer, &gone, 1));
  source.loaded.pop_back();
  expect_same_sync();
  const auto chunks = List<flownav_cell>(flownav_tile_layer_chunks, layer);
  EXPECT_EQ(Converted(chunks.data(), chunks.size(), AsCell), source.loaded);

  ASSERT_C(flownav_tile_layer_destroy(layer));
  streamer.reset();
  EXPECT_EQ(world.Hash(), twin.StateHash());
}

TEST_F(TileLayers, ExportSolidBoxesAndThenSensors) {
  flownav_exported exported;
  ASSERT_C(flownav_export_tiles(layer, nullptr, &exported));
  const std::vector<ExportedChunk> expected = ExportTiles(twin.grid(), tiles).value();
  ASSERT_EQ(exported.chunk_count, 2);
  const auto fields = [](const flownav_exported_box& box) {
    const auto& [friction, restitution, density, sensor, groups] = box.physics;
    return ExportedBox{
        AsRect(box.cells),
        AsBox(box.box),
        box.material,
        {friction, restitution, density, sensor != 0, {groups.membership, groups.filter}},
        box.user};
  };
  for (const int i : {0, 1}) {
    std::vector<ExportedBox> boxes = expected[i].boxes;
    boxes.insert(boxes.end(), expected[i].sensor_boxes.begin(), expected[i].sensor_boxes.end());
    EXPECT_EQ(AsCell(exported.chunks[i].chunk), expected[i].chunk);
    EXPECT_EQ(Converted(exported.chunks[i].boxes, exported.chunks[i].box_count, fields), boxes);
  }
}

TEST_F(TileLayers, RefuseBadTilesRulesAndLayouts) {
  const std::array<uint32_t, 2> indices = {1, 5};
  const auto write = [&](flownav_rect rect, uint32_t count) {
    return flownav_tile_layer_write(layer, rect, kClasses.data(), 5, indices.data(), count);
  };
  EXPECT_TRUE(Refused(write({8, 0, 2, 1}, 2), FLOWNAV_INVALID_ARGUMENT, "tiles[1] is 5"));
  EXPECT_TRUE(Refused(write({8, 0, 3, 1}, 2), FLOWNAV_INVALID_ARGUMENT, "2 tiles"));
  EXPECT_TRUE(Refused(write({0, 0, 1 << 29, 1 << 29}, 1), FLOWNAV_LIMIT_EXCEEDED, "evict"));
  EXPECT_EQ(List<flownav_cell>(flownav_tile_layer_chunks, layer).size(), 2);

  flownav_tile_layer other;
  std::vector rules(2, Defaults(flownav_tile_rule_init));
  flownav_tile_layout layout = Defaults(flownav_tile_layout_init);
  const flownav_tile_layer_options taken = {sizeof taken, 2, 0, 5};
  const auto create = [&](uint32_t count) {
    return flownav_tile_layer_create(world, rules.data(), count, &layout, &taken, &other);
  };
  EXPECT_TRUE(Refused(create(1), FLOWNAV_INVALID_ARGUMENT, "rules[0]: name is a null pointer"));
  rules[0].name = rules[1].name = "rock";
  EXPECT_TRUE(Refused(create(2), FLOWNAV_INVALID_ARGUMENT, "twice"));
  EXPECT_TRUE(Refused(create(1), FLOWNAV_FAILED_PRECONDITION, "layer"));
  layout.chunk_rows = 0;
  EXPECT_TRUE(Refused(create(1), FLOWNAV_INVALID_ARGUMENT, "32 by 0"));
  layout.bounds.rows = 1;
  EXPECT_TRUE(Refused(create(1), FLOWNAV_INVALID_ARGUMENT, "has_bounds"));
}

}  // namespace
}  // namespace flownav::test
