// Random bulk edits and transactions, on several layers and under footprints, against a model.
#include <algorithm>
#include <utility>
#include <vector>

#include "profiles/grid/layers.h"
#include "tests/profiles/grid/edit_model.h"
#include "tests/support/expect.h"

namespace flownav::test {
namespace {

Paint RandomPaint(Random& random) {
  Paint paint;
  if (random.Percent(65)) paint.blocked = random.Percent(40);
  if (random.Percent(65)) paint.cost = random.Pick({1.f, 1.f, 0.5f, 3.f, 7.25f});
  if (random.Percent(40)) paint.see_through = random.Percent(50);
  return paint;
}

CellRect RandomRect(Random& random, const GridGeometry& grid) {
  if (random.Percent(15)) return grid.bounds();
  const Cell first = random.CellIn(grid.columns, grid.rows);
  return {first.x, first.y, random.Int(0, grid.columns - first.x),
          random.Int(0, grid.rows - first.y)};
}

WriteTiles RandomTiles(Random& random, CellRect rect) {
  WriteTiles tiles = {.rect = rect, .otherwise = RandomPaint(random)};
  for (const uint32_t id : {0u, 5u, 0xffffffffu}) tiles.table[id] = RandomPaint(random);
  for (int i = 0; i < rect.columns * rect.rows; ++i) {
    tiles.ids.push_back(random.Pick({0u, 0u, 0u, 5u, 6u, 0xffffffffu}));
  }
  return tiles;
}

PaintRuns RandomRuns(Random& random, CellRect rect) {
  PaintRuns runs = {.rect = rect};
  for (int left = rect.columns * rect.rows; left > 0; left -= runs.runs.back().length) {
    const int longest = std::min(left, random.Pick({3, 50, 3000}));
    runs.runs.push_back({random.Int(1, longest), RandomPaint(random)});
  }
  return runs;
}

ModelEdit RandomEdit(Random& random, const GridGeometry& grid) {
  const auto cell = [&] { return random.CellIn(grid.columns, grid.rows); };
  const ExactShape shape = ExactShape::AtRandom(random, grid);
  switch (random.Int(0, 6)) {
    case 0:
      return {FillRect{RandomRect(random, grid), RandomPaint(random)}};
    case 1:
      return {FillLine{cell(), cell(), RandomPaint(random)}};
    case 2:
      return {FillShape{shape.Position(grid), shape.ToShape(grid), RandomPaint(random)}, shape};
    case 3:
      return {FloodFill{cell(), RandomPaint(random)}};
    case 4:
      return {RandomTiles(random, RandomRect(random, grid))};
    case 5:
      return {RandomRuns(random, RandomRect(random, grid))};
    default:
      return {CopyProfile{random.Pick<uint8_t>({0, 1}), random.Percent(50)}};
  }
}

// A world and its model, and the layer that is being edited in both.
class EditTrial {
 public:
  explicit EditTrial(Random& random)
      : random_(random),
        blank_{RandomSide(random, 66), RandomSide(random, 34)},
        options_(RandomScale(random)),
        world_(MakeWorld(blank_, options_)),
        model_(world_.grid()) {
    for (int i = random.Int(0, 3); i > 0; --i) AddObstacle();
  }

  NavigationManager& world() { return world_; }
  GridProfile& profile() { return world_.GetProfile(profile_); }
  uint8_t layer() const { return layer_; }
  EditModel::Layer& model_layer() { return model_.layer(profile_, layer_); }
  EditModel::Layer Combined() const { return model_.Combine(profile_); }

  void PickLayer() {
    profile_ = random_.Pick<uint8_t>({0, 0, 1});
    layer_ = EditModel::kLayers.at(random_.Int(0, 2));
  }

  // Edits that the model has had, and the world has not.
  std::vector<Edit> DrawEdits() {
    std::vector<Edit> edits;
    for (int i = random_.Int(1, 3); i > 0; --i) {
      const ModelEdit edit = RandomEdit(random_, world_.grid());
      model_.Apply(profile_, layer_, edit);
      edits.push_back(edit.edit);
    }
    return edits;
  }

  testing::AssertionResult CellsMatch() {
    const EditModel::Layer expected = Combined();
    for (size_t i = 0; i < expected.size(); ++i) {
      const Cell cell = model_.cells()[i];
      if (expected[i].blocked != profile().IsBlocked(cell) ||
          expected[i].cost != profile().GetCost(cell) ||
          expected[i].opaque() != profile().IsOpaque(cell)) {
        return testing::AssertionFailure()
               << cell << " should have blocked " << expected[i].blocked << ", cost "
               << expected[i].cost << " and opaque " << expected[i].opaque();
      }
    }
    return testing::AssertionSuccess();
  }

  // Of the model's layers written into a new world. It also sees what other layers hide.
  uint64_t ModelHash() {
    NavigationManager twin = MakeWorld(blank_, options_);
    for (const ModelObstacle& each : model_.obstacles()) EXPECT_OK(twin.AddObstacle(each.obstacle));
    for (uint8_t index = 0; index < EditModel::kProfileCount; ++index) {
      for (const uint8_t each : EditModel::kLayers) {
        PaintRuns runs = {.rect = twin.grid().bounds()};
        for (const MarkedCell cell : model_.layer(index, each)) {
          runs.runs.push_back({1, {cell.blocked, cell.cost, cell.see_through}});
        }
        EXPECT_OK(internal::ProfileLayers(twin.GetProfile(index)).Apply({std::move(runs)}, each));
      }
    }
    return twin.StateHash();
  }

 private:
  void AddObstacle() {
    const ExactShape shape = ExactShape::AtRandom(random_, world_.grid());
    Obstacle obstacle = {.position = shape.Position(world_.grid()),
                         .shape = shape.ToShape(world_.grid()),
                         .profiles = {random_.Pick<uint8_t>({0, 1})}};
    if (random_.Percent(50)) obstacle.terrain_cost = random_.Pick({0.5f, 1.f, 3.f});
    model_.Add({world_.AddObstacle(obstacle).value(), shape, obstacle});
  }

  Random& random_;
  Terrain blank_;
  WorldOptions options_;
  NavigationManager world_;
  EditModel model_;
  uint8_t profile_ = 0;
  uint8_t layer_ = internal::kManualLayer;
};

TEST(EditRules, AListOfEditsGivesTheModelsCellsAsOneRevision) {
  ForEachSeed(50, [](Random& random) {
    EditTrial trial(random);
    const std::vector<Cell> cells = CellsOf(trial.world().grid().bounds());
    for (int round = 0; round < 8; ++round) {
      trial.PickLayer();
      const EditModel::Layer before = trial.Combined();
      const uint64_t revision = trial.profile().revision();
      ASSERT_OK(internal::ProfileLayers(trial.profile()).Apply(trial.DrawEdits(), trial.layer()));
      ASSERT_TRUE(trial.CellsMatch()) << "in round " << round;

      const EditModel::Layer after = trial.Combined();
      ASSERT_EQ(trial.profile().revision(), revision + (after == before ? 0 : 1));
      std::map<std::pair<int, int>, bool> changed;
      for (size_t i = 0; i < cells.size(); ++i) {
        changed[{cells[i].x / kChunkSide, cells[i].y / kChunkSide}] |= before[i] != after[i];
      }
      for (const auto& [chunk, did_change] : changed) {
        const Cell first = {chunk.first * kChunkSide, chunk.second * kChunkSide};
        ASSERT_EQ(trial.profile().ChunkRevisionAt(first) > revision, did_change) << first;
      }
    }
    EXPECT_EQ(trial.world().StateHash(), trial.ModelHash());
  });
}

TEST(EditRules, UndoAndRedoWalkThroughTheSameHashes) {
  struct Step {
    GridProfile* profile;
    uint8_t layer;
    std::vector<Edit> edits;
    uint64_t hash;  // That the edits lead to.
  };
  ForEachSeed(30, [](Random& random) {
    EditTrial trial(random);
    std::vector<Step> steps;
    for (int round = 0; round < 6; ++round) {
      trial.PickLayer();
      const uint64_t hash = trial.world().StateHash();
      steps.push_back({&trial.profile(), trial.layer(),
                       internal::ProfileLayers(trial.profile())
                           .Transact(trial.DrawEdits(), trial.layer())
                           .value(),
                       hash});
    }
    // Each step is replaced by its opposite, so the second pass is the redo.
    for (int pass = 0; pass < 2; ++pass) {
      std::reverse(steps.begin(), steps.end());
      for (Step& step : steps) {
        const uint64_t hash = trial.world().StateHash();
        step.edits =
            internal::ProfileLayers(*step.profile).Transact(step.edits, step.layer).value();
        ASSERT_EQ(trial.world().StateHash(), std::exchange(step.hash, hash)) << "in pass " << pass;
      }
    }
    EXPECT_EQ(trial.world().StateHash(), trial.ModelHash());
  });
}

TEST(EditRules, AnUndoTakesBackOnlyWhatItsTransactionChanged) {
  ForEachSeed(40, [](Random& random) {
    EditTrial trial(random);
    trial.PickLayer();
    ASSERT_OK(internal::ProfileLayers(trial.profile()).Apply(trial.DrawEdits(), trial.layer()));
    const EditModel::Layer before = trial.model_layer();
    const auto undo =
        internal::ProfileLayers(trial.profile()).Transact(trial.DrawEdits(), trial.layer()).value();
    const EditModel::Layer after = trial.model_layer();
    ASSERT_OK(internal::ProfileLayers(trial.profile()).Apply(trial.DrawEdits(), trial.layer()));

    ASSERT_OK(internal::ProfileLayers(trial.profile()).Apply(undo, trial.layer()));
    EditModel::Layer& expected = trial.model_layer();
    for (size_t i = 0; i < expected.size(); ++i) {
      if (before[i].blocked != after[i].blocked) expected[i].blocked = before[i].blocked;
      if (before[i].cost != after[i].cost) expected[i].cost = before[i].cost;
      if (before[i].see_through != after[i].see_through)
        expected[i].see_through = before[i].see_through;
    }
    EXPECT_TRUE(trial.CellsMatch());
    EXPECT_EQ(trial.world().StateHash(), trial.ModelHash());
  });
}

TEST(EditRules, SavesAndSnapshotsKeepEveryLayer) {
  ForEachSeed(25, [](Random& random) {
    EditTrial trial(random);
    for (int round = 0; round < 5; ++round) {
      trial.PickLayer();
      ASSERT_OK(internal::ProfileLayers(trial.profile()).Apply(trial.DrawEdits(), trial.layer()));
    }
    const WorldSnapshot snapshot = trial.world().Snapshot();
    for (int round = 0; round < 3; ++round) {
      const uint8_t layer = random.Pick<uint8_t>({0, 7, 8, 255});
      ASSERT_OK(internal::ProfileLayers(trial.profile())
                    .Apply({RandomEdit(random, trial.world().grid()).edit}, layer));
    }
    ASSERT_OK(trial.world().Restore(snapshot));
    ASSERT_TRUE(trial.CellsMatch());

    trial.world() = NavigationManager::Load(trial.world().Save()).value();
    ASSERT_TRUE(trial.CellsMatch());
    ASSERT_OK(internal::ProfileLayers(trial.profile()).Apply(trial.DrawEdits(), trial.layer()));
    EXPECT_TRUE(trial.CellsMatch());
    EXPECT_EQ(trial.world().StateHash(), trial.ModelHash());
  });
}

}  // namespace
}  // namespace flownav::test
