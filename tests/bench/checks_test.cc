// The checks accept right answers, and catch wrong ones.
#include <cmath>
#include <stdexcept>
#include <vector>

#include "bench/maps/areas.h"
#include "bench/maps/generators.h"
#include "bench/measures/trial.h"
#include "bench/peers/a_star.h"
#include "flownav/reference.h"
#include "tests/support/expect.h"

namespace flownav::bench {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// Walls at random, with pockets, and stripes of cost `low` and `high`.
Map RoughMap(float low, float high) {
  Map map = NoiseMap(37, 25);
  for (uint32_t index = 0; index < map.size(); index += 3) {
    if (map.IsOpen(map.CellOf(index))) {
      map.Set(map.CellOf(index), map.ShadeOf(index % 2 == 0 ? low : high));
    }
  }
  return map;
}

std::vector<float> TrueField(const Map& map, Cell goal, Metric metric = Metric::kOctile) {
  NavigationManager world = MakeWorld(map);
  return ReferenceDistances(world.GetProfile(0), {{goal, 0}}, metric).value();
}

TEST(FieldCheckTest, AcceptsTheReferenceAndNoChangeOfOneCell) {
  for (const Metric metric : {Metric::kOctile, Metric::kAnyAngle}) {
    for (const Map& map : {RoughMap(0.7f, 8), RoughMap(1e-6f, kMaxCost)}) {
      const Cell goal = PickCells(map, 1, 1)[0];
      std::vector<float> field = TrueField(map, goal, metric);
      EXPECT_EQ(CheckField(map, goal, metric, field).reached,
                field.size() - std::ranges::count(field, kWall));
      for (float& distance : field) {
        const float right = distance;
        for (const float wrong :
             {std::nextafter(right, kWall), std::nextafter(right, -1.f), kWall}) {
          if (wrong == right) continue;
          distance = wrong;
          ASSERT_THROW(CheckField(map, goal, metric, field), std::runtime_error);
        }
        distance = right;
      }
    }
  }
}

TEST(FieldCheckTest, RefusesAFieldThatCutsACorner) {
  Map map(2, 2);
  map.Set({1, 0}, Map::kWallShade);
  EXPECT_EQ(CheckField(map, {0, 0}, Metric::kOctile, {0, kWall, 408, 816}).farthest, 816);
  EXPECT_THAT(
      [&] {
        CheckField(map, {0, 0}, Metric::kOctile, {0, kWall, 408, 577});
      },
      ThrowsMessage<std::runtime_error>(HasSubstr("holds 577 at (1, 1)")));
}

TEST(PeersTest, EachSolvesFlownavsGraph) {
  for (const Map& map : {RoughMap(1, 1), RoughMap(0.7f, 8), RoughMap(0.001f, 40)}) {
    const StepTable table(map);
    AStar a_star(table);
    const std::vector<Cell> cells = PickCells(map, 3, 1);
    for (const FieldPeerKind& kind : kFieldPeers) {
#ifndef FLOWNAV_HAVE_TCOD
      if (kind.flag == kTcodPeer.flag) continue;
#endif
      const std::unique_ptr<FieldPeer> peer = kind.make(table);
      for (const Cell goal : cells) {
        EXPECT_TRUE(SameDistances(TrueField(map, goal), peer->Solve(goal))) << kind.name;
      }
      EXPECT_FALSE(SameDistances(TrueField(map, cells[0]), peer->Solve(cells[1]))) << kind.name;
    }
    for (const Cell from : cells) {
      EXPECT_EQ(a_star.Distance(from, cells[0]), TrueField(map, cells[0])[map.Index(from)]);
      a_star.Reset();
    }
  }
}

// Each measure must notice when flownav's world is not the map that the harness holds.
class SpoiledTrialTest : public testing::Test {
 protected:
  void Spoil() { ASSERT_OK(trial.world.GetProfile(0).SetCostRect({20, 0, 4, 64}, 3)); }

  Plan plan = {.measures = {"whole"}};
  Results results;
  Recorder recorder{results, [](std::string_view) {}};
  Map map{64, 64};
  Trial trial = {
      plan, recorder, {}, map, MakeWorld(map), 0, {2, 2}, {3, Cell{5, 5}}, {5, Cell{40, 40}}};
  FirstField first = MeasureFirstField(trial);
};

TEST_F(SpoiledTrialTest, IsRightUntilItIsSpoiled) {
  MeasureRepairs(trial);
  MeasureFirstSamples(trial, first);
  MeasureWholeFields(trial, first);
  MeasureMarch(trial);
  MeasureRasterising(trial, 1);
  Spoil();
  EXPECT_THROW(MeasureFirstField(trial), std::runtime_error);
  EXPECT_THROW(MeasureFirstSamples(trial, first), std::runtime_error);
  EXPECT_THROW(MeasureWholeFields(trial, first), std::runtime_error);
  EXPECT_THROW(MeasureRasterising(trial, 1), std::runtime_error);
  EXPECT_THROW(MeasureRepairs(trial), std::runtime_error);
}

TEST_F(SpoiledTrialTest, CatchesAnAgentInAWall) {
  map.Fill({28, 0, 1, 60}, Map::kWallShade);
  map.Fill({0, 28, 60, 1}, Map::kWallShade);
  EXPECT_THAT([&] { MeasureMarch(trial); },
              ThrowsMessage<std::runtime_error>(HasSubstr("in a wall")));
}

}  // namespace
}  // namespace flownav::bench
