// Goals of many parts, whose indices must give what a look at every part gives, after any edits.
#include <algorithm>
#include <variant>
#include <vector>

#include "nav/orders/goal_index.h"
#include "tests/support/expect.h"
#include "tests/support/outline.h"
#include "tests/support/random.h"

namespace flownav::test {
namespace {

constexpr Vec2 kSize = {96, 64};

// Whole numbers, so that many parts are equally near.
Vec2 AnyCorner(Random& random) {
  return {static_cast<float>(random.Int(2, 94)), static_cast<float>(random.Int(2, 62))};
}

Obstacle AnyTree(Random& random) {
  Obstacle tree{
      .position = AnyCorner(random), .shape = Rectangle{2, 2}, .active = random.Percent(90)};
  if (random.Percent(15)) tree.terrain_cost = 2;
  if (random.Percent(15)) tree.shape = Rectangle{6, 4};
  return tree;
}

TEST(ManyParts, ASearchVisitsEveryNearestPartAndFewOthers) {
  ForEachSeed(6, [](Random& random) {
    internal::Profiles profiles({96, 64});
    internal::ObstacleSet obstacles(profiles);
    std::vector<ObstacleId> trees;
    std::vector<Goal> parts;
    for (int i = 0; i < 60; ++i) {
      trees.push_back(obstacles.Add(AnyTree(random)).value());
      parts.push_back(Goal::RimOf(trees.back()));
      parts.push_back(i % 2 == 0 ? Goal::At(AnyCorner(random))
                                 : Goal::Within(AnyCorner(random), Circle{3}));
    }
    const Goal goal = Goal::AnyOf(parts);
    internal::GoalIndex index(goal, obstacles);
    size_t visits = 0;
    for (int round = 0; round < 40; ++round) {
      // Either may name a tree that is gone.
      obstacles.Update(random.Pick(trees), AnyTree(random)).IgnoreError();
      obstacles.Remove(random.Pick(trees)).IgnoreError();
      // The log of changes overflows.
      for (int i = 0; round == 20 && i < 4100; ++i)
        ASSERT_OK(obstacles.Add({.shape = PointShape{}}));
      index.CatchUp(goal);

      const Vec2 from = AnyCorner(random);
      std::vector<double> gaps;
      for (const GoalPart& part : goal.parts()) {
        if (const auto* point = std::get_if<GoalPoint>(&part.place)) {
          gaps.push_back(Apart(from, point->position));
        } else if (const auto* area = std::get_if<GoalArea>(&part.place)) {
          gaps.push_back(Apart(from, area->position) - 3);
        } else if (const auto& tree =
                       obstacles.FindActive(std::get<GoalRim>(part.place).obstacle)) {
          gaps.push_back(Outline(tree->obstacle.shape, tree->obstacle.position).DistanceTo(from));
        } else {
          gaps.push_back(kInfinity);
        }
      }
      std::vector<double> seen;
      index.Search(internal::GoalIndex::kLive, internal::Widen(from), [&](int part) {
        seen.push_back(gaps[part]);
        return std::ranges::min(seen);
      });
      const double least = std::ranges::min(gaps);
      ASSERT_EQ(std::ranges::count(seen, least), std::ranges::count(gaps, least)) << round;
      visits += seen.size();
    }
    EXPECT_LT(visits, 40 * 6);
  });
}

// Trees are moved and felled, and pens are built, half of them with no way out.
class Forest {
 public:
  Forest(Random& random, bool with_areas) : random_(random) {
    for (int i = 0; i < 16; ++i) {
      trees_.push_back(world.AddObstacle(AnyTree(random)).value());
      parts.push_back(Goal::RimOf(trees_.back()));
      if (!with_areas || i % 4 != 0) continue;
      parts.push_back(Goal::At(AnyCorner(random)));
      parts.push_back(Goal::Within(AnyCorner(random), Circle{4}));
    }
    if (with_areas) parts.push_back(Goal::AwayFrom({60, 40}, 64));
  }

  void Change() {
    const ObstacleId tree = random_.Pick(trees_);
    if (world.HasObstacle(tree)) {
      EXPECT_OK(random_.Percent(40) ? world.RemoveObstacle(tree)
                                    : world.UpdateObstacle(tree, AnyTree(random_)));
    }
    const CellRect wall{random_.Int(0, 86), random_.Int(0, 54), 10, 10};
    EXPECT_OK(world.GetProfile(0).BlockRect(wall));
    EXPECT_OK(world.GetProfile(0).UnblockRect({wall.x + 1, wall.y + 1, random_.Pick({8, 9}), 8}));
  }

  NavigationManager world =
      NavigationManager::Create({.width = kSize.x, .height = kSize.y}).value();
  std::vector<Goal> parts;

 private:
  Random& random_;
  std::vector<ObstacleId> trees_;
};

TEST(ManyParts, AFieldIsAsGoodAsTheBestOfItsPartsAfterAnyEdits) {
  ForEachSeed(2, [](Random& random) {
    Forest forest(random, true);
    const FieldRequest all{.goal = Goal::AnyOf(forest.parts), .metric = Metric::kOctile};
    FlowField field = forest.world.GetField(all).value();
    // Goals this small have no index. Each has a point, so that no enclosed tree gets stand-ins.
    std::vector<FlowField> shares;
    for (size_t i = 0; i < forest.parts.size(); i += 5) {
      std::vector<Goal> share(
          forest.parts.begin() + static_cast<int>(i),
          forest.parts.begin() + static_cast<int>(std::min(i + 5, forest.parts.size())));
      share.push_back(forest.parts[1]);
      shares.push_back(
          forest.world.GetField({.goal = Goal::AnyOf(share), .metric = Metric::kOctile}).value());
    }
    for (int round = 0; round < 20; ++round) {
      forest.Change();
      for (int i = 0; i < 60; ++i) {
        const Vec2 at = AnyCorner(random) + Vec2{0.5f, 0.5f};
        float best = kInfinity;
        for (FlowField& share : shares) best = std::min(best, share.Sample(at).cost);
        ASSERT_EQ(field.Sample(at).cost, best) << at << " in round " << round;
      }
    }
  });
}

TEST(ManyParts, WorkersRestOnlyInRangeOfAStandingTreeUntilAllAreFelled) {
  ForEachSeed(2, [](Random& random) {
    Forest forest(random, false);
    NavigationManager& world = forest.world;
    std::vector<AgentId> workers(8);
    for (AgentId& worker : workers)
      worker = *world.agents().Add({.position = AnyCorner(random), .speed = 12});
    ASSERT_OK(world.agents().Move(workers, Goal::AnyOf(forest.parts), {.range = 1}));
    int rested = 0;
    for (int round = 0; round < 15; ++round) {
      forest.Change();
      // Its index is new, where that of `world` has been mended.
      NavigationManager loaded = NavigationManager::Load(world.Save()).value();
      ASSERT_OK(world.Step(0.5f));
      ASSERT_OK(loaded.Step(0.5f));
      ASSERT_EQ(world.StateHash(), loaded.StateHash()) << round;
      for (const AgentId worker : workers) {
        const AgentInfo info = world.agents().Get(worker).value();
        if (info.state != AgentState::kArrived) continue;
        ++rested;
        EXPECT_TRUE(std::ranges::any_of(world.ListObstacles(), [&](ObstacleId id) {
          const Obstacle tree = world.GetObstacle(id).value();
          return tree.active &&
                 Outline(tree.shape, tree.position).DistanceTo(info.options.position) < 1.401;
        }));
      }
    }
    EXPECT_GT(rested, 30);
    for (const ObstacleId tree : world.ListObstacles()) ASSERT_OK(world.RemoveObstacle(tree));
    ASSERT_OK(world.Step(0.05f));
    EXPECT_EQ(
        std::ranges::count(world.agents().events(), AgentEventType::kTargetLost, &AgentEvent::type),
        8);
  });
}

}  // namespace
}  // namespace flownav::test
