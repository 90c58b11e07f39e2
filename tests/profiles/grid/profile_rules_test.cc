// Random edits and obstacles against a naive model of the rules of a profile.
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/modelled_world.h"

namespace flownav::test {
namespace {

// What the model expects of one profile, from one edit to the next.
class ProfileWatcher {
 public:
  ProfileWatcher(ModelledWorld& model, uint8_t index)
      : model_(model),
        index_(index),
        profile_(model.world().GetProfile(index)),
        cells_(profile_.grid().columns * static_cast<size_t>(profile_.grid().rows)) {}

  testing::AssertionResult CheckOneEdit() {
    const std::vector<ModelCell> now = model_.Combine(index_);
    if (now != cells_) ++revision_;
    size_t i = 0;
    for (const Cell cell : CellsOf(profile_.grid().bounds())) {
      if (now[i] != cells_[i]) chunks_[{cell.x / kChunkSide, cell.y / kChunkSide}] = revision_;
      if (now[i] != ModelCell{profile_.IsBlocked(cell), profile_.GetCost(cell)}) {
        return testing::AssertionFailure()
               << cell << " should have blocked " << now[i].blocked << " and cost " << now[i].cost
               << ", but has " << profile_.IsBlocked(cell) << " and " << profile_.GetCost(cell);
      }
      ++i;
    }
    cells_ = now;
    return CheckRevisions();
  }

 private:
  testing::AssertionResult CheckRevisions() {
    if (profile_.revision() != revision_) {
      return testing::AssertionFailure()
             << "the revision is " << profile_.revision() << ", not " << revision_;
    }
    for (int y = 0; y < profile_.grid().rows; y += kChunkSide - 1) {
      for (int x = 0; x < profile_.grid().columns; x += kChunkSide - 1) {
        const uint64_t expected = chunks_[{x / kChunkSide, y / kChunkSide}];
        if (profile_.ChunkRevisionAt({x, y}) == expected) continue;
        return testing::AssertionFailure()
               << "the chunk of " << Cell{x, y} << " has revision "
               << profile_.ChunkRevisionAt({x, y}) << ", not " << expected;
      }
    }
    return testing::AssertionSuccess();
  }

  const ModelledWorld& model_;
  uint8_t index_;
  const GridProfile& profile_;
  std::vector<ModelCell> cells_;
  uint64_t revision_ = 0;
  std::map<std::pair<int, int>, uint64_t> chunks_;
};

TEST(ProfileRules, HoldUnderRandomEditsAndObstacles) {
  ForEachSeed(40, [](Random& random) {
    const Terrain terrain = RandomTerrain(random, 75);
    ModelledWorld model(terrain, RandomScale(random));
    ProfileWatcher first(model, ModelledWorld::kProfiles[0]);
    ProfileWatcher second(model, ModelledWorld::kProfiles[1]);
    std::string edit = "load";
    for (int step = 0; step < 80; ++step) {
      ASSERT_TRUE(first.CheckOneEdit()) << "step " << step << ": " << edit;
      ASSERT_TRUE(second.CheckOneEdit()) << "step " << step << ": " << edit;
      edit = model.EditAtRandom(random);
    }
    EXPECT_EQ(model.world().GetProfile(1).revision(), 0);

    std::vector<ObstacleId> present;
    for (const ModelObstacle& each : model.obstacles()) {
      const absl::StatusOr<Obstacle> found = model.world().GetObstacle(each.id);
      ASSERT_EQ(found.ok(), !each.removed);
      if (each.removed) continue;
      EXPECT_EQ(*found, each.obstacle);
      present.push_back(each.id);
    }
    EXPECT_THAT(model.world().ListObstacles(), testing::UnorderedElementsAreArray(present));
  });
}

}  // namespace
}  // namespace flownav::test
