// Boxes and outlines, filled back in by code that knows nothing of how they were made.
#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "flownav/physics_export.h"
#include "tests/nav/levels/streaming/game_tiles.h"
#include "tests/nav/levels/streaming/plane.h"
#include "tests/support/modelled_world.h"

namespace flownav::test {
namespace {

using Points = std::vector<Vec2>;
// The material of each blocked cell, by row and column.
using MaterialMap = std::map<std::pair<int, int>, std::string>;

// How many times the shapes of a chunk cover `point`, for each material.
std::map<std::string, int> CoverOf(const ExportedChunk& chunk, Vec2 point) {
  std::map<std::string, int> cover;
  for (const auto& [cells, box, material, physics, user] : chunk.boxes) {
    const bool inside =
        point.x > box.low.x && point.x < box.high.x && point.y > box.low.y && point.y < box.high.y;
    if (inside) ++cover[material];
  }
  for (const ExportedOutline& outline : chunk.outlines) {
    const int winding = WindingRound(outline.points, point.x, point.y);
    if (winding != 0) cover[outline.material] += winding;
  }
  std::erase_if(cover, [](const auto& entry) { return entry.second == 0; });
  return cover;
}

// Returns its length in cells.
double CheckOutline(const ExportedOutline& outline, float cell_size) {
  const Points& points = outline.points;
  EXPECT_EQ(AreaOf(points) < 0, outline.hole);
  double length = 0;
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec2 side = points[(i + 1) % points.size()] - points[i];
    const Vec2 next = points[(i + 2) % points.size()] - points[(i + 1) % points.size()];
    EXPECT_TRUE((side.x == 0) != (side.y == 0) && (side.x == 0) != (next.x == 0)) << points[i];
    EXPECT_EQ(std::count(points.begin(), points.end(), points[i]), 1) << points[i];
    length += std::round(std::abs(side.x + side.y) / cell_size);
  }
  return length;
}

// The sides of cells that face something else. An outline with inner edges would be longer.
int CountRim(const MaterialMap& cells) {
  int rim = 0;
  for (const auto& [at, material] : cells) {
    for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
      const auto beside = cells.find({at.first + step.y, at.second + step.x});
      rim += beside == cells.end() || beside->second != material ? 1 : 0;
    }
  }
  return rim;
}

void CheckExport(const std::vector<ExportedChunk>& exported, ExportForm form,
                 const GridGeometry& grid, const TileLayout& layout, const MaterialMap& blocked) {
  const GameTiles chunking(layout);
  std::map<std::pair<int, int>, MaterialMap> by_chunk;
  for (const auto& [at, material] : blocked) {
    const Cell chunk = chunking.ChunkOf(TileOn(layout, {at.second, at.first}).value());
    by_chunk[{chunk.y, chunk.x}][at] = material;
  }
  ASSERT_EQ(exported.size(), by_chunk.size());
  auto chunk = exported.begin();
  for (const auto& [index, cells] : by_chunk) {
    ASSERT_EQ(chunk->chunk, (Cell{index.second, index.first}));
    const Cell start =
        layout.offset + Cell{index.second * layout.chunk_columns, index.first * layout.chunk_rows};
    for (const Cell cell :
         CellsOf({start.x - 1, start.y - 1, layout.chunk_columns + 2, layout.chunk_rows + 2})) {
      std::map<std::string, int> expected;
      if (cells.contains({cell.y, cell.x})) expected[cells.at({cell.y, cell.x})] = 1;
      ASSERT_EQ(CoverOf(*chunk, grid.CenterOf(cell)), expected) << cell;
    }
    double length = 0;
    for (const auto& outline : chunk->outlines) length += CheckOutline(outline, grid.cell_size);
    EXPECT_EQ(length, form == ExportForm::kOutlines ? CountRim(cells) : 0);
    ++chunk;
  }
}

TEST(ExportCells, AProfileFillsBackToExactlyItsBlockedCells) {
  ForEachSeed(25, [](Random& random) {
    const Terrain terrain = RandomTerrain(random, 36);
    ModelledWorld model(terrain, RandomScale(random));
    for (int i = 0; i < 3; ++i) model.AddAtRandom(random);
    const GridProfile& ground = model.world().GetProfile(0);
    const TileLayout layout = random.Percent(50) ? TileLayout{} : RandomLayout(random);
    MaterialMap blocked;
    for (const Cell cell : CellsOf(model.grid().bounds())) {
      if (TileOn(layout, cell) && ground.IsBlocked(cell)) blocked[{cell.y, cell.x}] = "";
    }
    for (const ExportForm form : {ExportForm::kBoxes, ExportForm::kOutlines}) {
      CheckExport(ExportCells(ground, {form}, layout).value(), form, model.grid(), layout, blocked);
    }
  });
}

TEST(ExportCells, ALoneCellIsFoundHoweverItCameToBeBlocked) {
  const WorldOptions size = {.width = 200, .height = 200};
  NavigationManager edited = NavigationManager::Create(size).value();
  ASSERT_OK(edited.GetProfile(0).MarkBlocked({97, 64}));
  ASSERT_OK(edited.SetProfileView(1, ProfileView{}));
  NavigationManager loaded = NavigationManager::Load(edited.Save()).value();
  NavigationManager restored = NavigationManager::Create(size).value();
  ASSERT_OK(restored.Restore(edited.Snapshot()));
  for (NavigationManager* world : {&edited, &loaded, &restored}) {
    for (const uint8_t profile : {0, 1}) {
      const std::vector<ExportedChunk> chunks =
          ExportCells(world->GetProfile(profile), {}, {.chunk_columns = 50, .chunk_rows = 50})
              .value();
      ASSERT_EQ(chunks.size(), 1);
      EXPECT_EQ(chunks[0].boxes.at(0).cells, (CellRect{97, 64, 1, 1}));
    }
  }
}

TEST(ExportCells, TilesFillBackToExactlyTheirMaterials) {
  ForEachSeed(25, [](Random& random) {
    const GridGeometry grid = {random.Int(1, 24), random.Int(1, 24), 0.3f, {-7.1f, 2}};
    GameTiles tiles(RandomLayout(random));
    tiles.lists_chunks = random.Percent(50);
    TileLayer layer = tiles.Layer();
    const int stone = random.Int(20, 90);
    for (const Cell tile : CellsOf({-9, -9, 42, 42})) {
      tiles.Set(tile, random.Percent(stone) ? random.Pick({"wall", "rock"}) : RandomClass(random));
      tiles.Load(tiles.ChunkOf(tile));
    }
    tiles.Evict(tiles.ChunkOf(random.CellIn(30, 30)));
    layer.resolver.classes["lava"].material = "lava";
    MaterialMap blocked;
    MaterialMap sensing;
    for (const Cell cell : CellsOf(grid.bounds())) {
      const std::optional<Cell> tile = TileOn(layer.layout, cell);
      if (!tile || !tiles.IsLoaded(tiles.ChunkOf(*tile))) continue;
      const TileRule& rule = layer.resolver.classes[tiles.At(*tile)];
      if (rule.blocked) blocked[{cell.y, cell.x}] = rule.material;
      if (rule.sensor) sensing[{cell.y, cell.x}] = rule.material;
    }
    for (const ExportForm form : {ExportForm::kBoxes, ExportForm::kOutlines}) {
      std::vector<ExportedChunk> solid = ExportTiles(grid, layer, {form}).value();
      std::vector<ExportedChunk> sensors;
      sensors.reserve(solid.size());
      for (const ExportedChunk& chunk : solid) {
        sensors.push_back({chunk.chunk, chunk.sensor_boxes, chunk.sensor_outlines});
      }
      for (std::vector<ExportedChunk>* chunks : {&solid, &sensors}) {
        std::erase_if(*chunks, [](const ExportedChunk& chunk) {
          return chunk.boxes.empty() && chunk.outlines.empty();
        });
      }
      CheckExport(solid, form, grid, layer.layout, blocked);
      CheckExport(sensors, form, grid, layer.layout, sensing);
    }
  });
}

TEST(ExportCells, ClassesOfOneMaterialMergeButNotAcrossAChunk) {
  GameTiles tiles;
  tiles.LoadAll({0, 0, 2, 1});
  tiles.Fill({4, 1, 6, 1}, "wall");
  tiles.Fill({4, 2, 6, 2}, "rock");
  tiles.Fill({4, 4, 4, 1}, "ice");
  const std::vector<ExportedChunk> expected = {
      {{0, 0},
       {{{4, 1, 4, 3}, {{108, 2}, {116, 8}}, "stone"},
        {{4, 4, 4, 1}, {{108, 8}, {116, 10}}, "ice"}}},
      {{1, 0}, {{{8, 1, 2, 3}, {{116, 2}, {120, 8}}, "stone"}}}};
  EXPECT_EQ(ExportTiles({16, 8, 2, {100, 0}}, tiles.Layer()).value(), expected);
}

std::vector<ExportedOutline> OutlinesOf(const std::vector<std::string>& rows) {
  NavigationManager world = MakeWorld(Draw(rows));
  return ExportCells(world.GetProfile(0), {ExportForm::kOutlines}).value().at(0).outlines;
}

TEST(ExportCells, CellsThatTouchAtACornerAreTwoLoops) {
  const std::vector<ExportedOutline> expected = {{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
                                                 {{{1, 1}, {2, 1}, {2, 2}, {1, 2}}}};
  EXPECT_EQ(OutlinesOf({"#.", ".#"}), expected);
}

TEST(ExportCells, AHoleThatTouchesTheOutsideIsALoopOfItsOwn) {
  const std::vector<ExportedOutline> expected = {{{{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 3}, {0, 3}}},
                                                 {{{1, 1}, {1, 2}, {2, 2}, {2, 1}}, true}};
  EXPECT_EQ(OutlinesOf({"###", "#.#", "##."}), expected);
}

TEST(ExportCells, NamedChunksComeOnceInRowOrderEvenWhenEmptyOrEvicted) {
  NavigationManager world = MakeWorld(Terrain(24, 16));
  GameTiles tiles;
  tiles.LoadAll({0, 0, 3, 2});
  tiles.Fill({0, 0, 24, 1}, "wall");
  tiles.Evict({2, 0});
  const CellExportOptions some = {.chunks = std::vector<Cell>{{0, 1}, {2, 0}, {1, 0}, {0, 1}}};
  const std::vector<ExportedChunk> expected = {
      {{1, 0}, {{{8, 0, 8, 1}, {{8, 0}, {16, 1}}, "stone"}}}, {{2, 0}}, {{0, 1}}};
  EXPECT_EQ(ExportTiles(world.grid(), tiles.Layer(), some).value(), expected);

  // The profile has the evicted chunk as a wall.
  TileStreamer streamer = TileStreamer::Create(world, tiles.Layer()).value();
  ASSERT_OK(streamer.Sync());
  const auto cells = ExportCells(world.GetProfile(0), some, tiles.Layer().layout).value();
  ASSERT_EQ(cells.size(), 3);
  EXPECT_EQ(cells[1].boxes.at(0).cells, (CellRect{16, 0, 8, 8}));
  EXPECT_THAT(cells[2].boxes, testing::IsEmpty());
}

TEST(ExportCells, BadInputIsNamed) {
  NavigationManager world = MakeWorld(Terrain(24, 16));
  const GameTiles tiles;
  const CellExportOptions far = {.chunks = std::vector<Cell>{{0, 0}, {3, 0}}};
  EXPECT_TRUE(
      Fails(ExportCells(world.GetProfile(0), far), absl::StatusCode::kOutOfRange, "(3, 0)"));
  EXPECT_TRUE(Fails(ExportTiles(world.grid(), tiles.Layer(), far), absl::StatusCode::kOutOfRange));
  EXPECT_TRUE(IsInvalid(ExportCells(world.GetProfile(0), {}, {.chunk_columns = -1}), "chunk"));
  EXPECT_TRUE(IsInvalid(ExportTiles(world.grid(), {}), "source"));
  EXPECT_TRUE(IsInvalid(ExportTiles({4, 4, kNan}, tiles.Layer()), "cell_size"));
}

}  // namespace
}  // namespace flownav::test
