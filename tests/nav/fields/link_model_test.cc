// Fields, paths and reachability with random links, against the reference solver.
#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/links.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"

namespace flownav::test {
namespace {

float DistanceAt(const std::vector<float>& distances, const GridGeometry& grid, Cell node) {
  return distances[static_cast<size_t>(node.y) * grid.columns + node.x];
}

// One field that is kept while its world changes. Between two looks at the whole it is only ever
// partly solved and partly repaired.
class LinkedField {
 public:
  LinkedField(Random& random, const Terrain& terrain, int links)
      : random_(random), model_(terrain, RandomScale(random)) {
    for (int i = random.Int(0, 2); i > 0; --i) model_.AddAtRandom(random);
    request_ = {.goal = model_.RandomGoal(random),
                .profile = ModelledWorld::kProfiles[random.Percent(10) ? 1 : 0],
                .radius = RandomRadius(random, model_.grid()),
                .metric = kMetrics[random.Int(0, 1)]};
    field_ = world().GetField(request_).value();
    for (int i = 0; i < links; ++i) AddLink();
  }

  void Play(int steps) {
    for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
      SCOPED_TRACE(history_);
      history_ += " " + Step() + ";";
    }
    SCOPED_TRACE(history_);
    CheckWhole();
  }

 private:
  NavigationManager& world() { return model_.world(); }
  Mover mover() const { return {request_.profile, request_.radius}; }
  void AddLink() { ASSERT_OK(world().links().Add(RandomLink(random_, world()))); }
  std::vector<float> Expected() {
    return ReferenceWithLinks(world(), mover(), field_.ReadGoalCells(), request_.metric);
  }

  std::string Step() {
    const int kind = random_.Int(0, 99);
    const std::vector<LinkId> links = world().links().List();
    if (kind < 22) return model_.EditAtRandom(random_);
    if (kind < 30 || (kind < 56 && links.empty())) return AddLink(), "add";
    if (kind < 38) {
      EXPECT_OK(world().links().Remove(random_.Pick(links)));
      return "remove";
    }
    if (kind < 56) return EditAtAnEnd(world().links().Get(random_.Pick(links)).value());
    if (kind < 84) return CheckSamples(), "sample";
    if (kind < 90) {
      field_.Prefetch({model_.RandomPoint(random_)}, random_.Int(0, 5));
      return "prefetch";
    }
    if (kind < 98) return CheckWhole(), "read";
    world().fields().EvictAll();
    return "evict";
  }

  std::string EditAtAnEnd(const Link& link) {
    const GridGeometry& grid = model_.grid();
    const Cell end = *grid.CellAt(random_.Percent(50) ? link.from : link.to);
    const Cell at{std::clamp(end.x + random_.Pick({0, 0, 1, -2}), 0, grid.columns - 1),
                  std::clamp(end.y + random_.Pick({0, 0, -1, 2}), 0, grid.rows - 1)};
    GridProfile& ground = world().GetProfile(request_.profile);
    if (random_.Percent(30)) {
      EXPECT_OK(ground.SetCost(at, RandomCost(random_)));
      return "price an end";
    }
    EXPECT_OK(ground.IsBlocked(at) ? ground.Unblock(at) : ground.MarkBlocked(at));
    return "block or open an end";
  }

  void CheckSamples() {
    const GridGeometry& grid = model_.grid();
    const std::vector<float> expected = Expected();
    const Nodes nodes(world().GetProfile(request_.profile), request_.radius);
    const std::vector<LinkId> links = world().links().List();
    for (int i = random_.Int(1, 4); i > 0; --i) {
      const Vec2 point = links.empty() || random_.Percent(70)
                             ? PointIn(grid, random_.CellIn(grid.columns, grid.rows))
                             : world().links().Get(random_.Pick(links))->from;
      const std::vector<Cell> read = nodes.ReadAt(point);
      if (read.empty() || !nodes.IsOpen(read[0])) continue;
      const FlowSample sample = field_.Sample(point);
      ASSERT_EQ(sample.cost, CostOf(DistanceAt(expected, grid, read[0]), grid)) << point;
      samples_.emplace_back(point, sample);
    }
    // Only now, and not always, since it leaves nothing unsolved.
    if (random_.Percent(15)) field_.SolveAll();
    for (const auto& [point, sample] : std::exchange(samples_, {}))
      EXPECT_EQ(field_.Sample(point), sample) << point;
  }

  void CheckWhole() {
    EXPECT_TRUE(SameBits(field_.ReadDistances(), Expected(), model_.grid().columns));
  }

  Random& random_;
  ModelledWorld model_;
  FieldRequest request_;
  FlowField field_;
  std::vector<std::pair<Vec2, FlowSample>> samples_;
  std::string history_ = "after:";
};

// Walls from edge to edge part it into rooms, which only links join.
Terrain RoomyTerrain(Random& random, int max_side) {
  Terrain terrain = random.Percent(50)
                        ? RandomTerrain(random, max_side)
                        : Terrain{random.Int(max_side / 2, max_side), random.Int(20, max_side)};
  for (int i = random.Int(0, 3); i > 0; --i) {
    const Cell at = random.CellIn(terrain.columns, terrain.rows);
    terrain.Fill(random.Percent(50) ? CellRect{at.x, 0, 1, terrain.rows}
                                    : CellRect{0, at.y, terrain.columns, 1},
                 kWall);
  }
  return terrain;
}

void PlayLinkedField(Random& random, int max_side, int steps) {
  const Terrain terrain = RoomyTerrain(random, max_side);
  const int links = random.Pick({0, 1, 3, 10, 40});
  LinkedField(random, terrain, links).Play(steps);
}

TEST(LinkedFields, EqualTheReferenceWhenLazyRepairedOrFresh) {
  ForEachSeed(40, [](Random& random) { PlayLinkedField(random, 110, 40); });
}

TEST(LinkedFieldsSlowTest, EqualTheReferenceOnLargerWorlds) {
  ForEachSeed(12, [](Random& random) { PlayLinkedField(random, 330, 50); });
}

// A world with links, and one kind of unit in it.
struct LinkedWorld {
  LinkedWorld(Random& random, const Terrain& terrain)
      : world(MakeWorld(terrain)), mover{.radius = random.Pick({0.f, 0.3f, 0.5f, 0.9f, 1.4f})} {
    for (int i = random.Pick({1, 4, 12, 40}); i > 0; --i)
      EXPECT_OK(world.links().Add(RandomLink(random, world)));
  }

  Vec2 AnyPoint(Random& random) const {
    return PointIn(world.grid(), random.CellIn(world.grid().columns, world.grid().rows));
  }

  NavigationManager world;
  Mover mover;
};

TEST(LinkedQueries, ReachWhatTheReferenceDoes) {
  ForEachSeed(30, [](Random& random) {
    LinkedWorld linked(random, RoomyTerrain(random, 90));
    NavigationManager& world = linked.world;
    const Nodes nodes(world.GetProfile(0), linked.mover.radius);
    if (nodes.OpenNodes().empty()) return;
    for (int round = 0; round < 3; ++round) {
      // Against the links turned round, the reference finds all that the start can get to.
      const Cell start = random.Pick(nodes.OpenNodes());
      std::vector<LinkStep> steps = StepsFor(world, linked.mover);
      for (LinkStep& step : steps) std::swap(step.from, step.to);
      const std::vector<float> reached = *ReferenceDistances(
          world.GetProfile(0), {{start, 0}}, Metric::kOctile, linked.mover.radius, steps);
      const auto is_reached = [&](Cell node) {
        return nodes.IsOpen(node) && DistanceAt(reached, world.grid(), node) < kInfinity;
      };
      for (int i = 0; i < 6; ++i) {
        const Vec2 from = nodes.CenterOf(start);
        const Vec2 to = linked.AnyPoint(random);
        const std::vector<Cell> end = nodes.ReadAt(to);
        const bool reachable = !end.empty() && is_reached(end[0]);
        ASSERT_EQ(*world.queries().IsReachable(from, to, linked.mover), reachable) << to;
        const Vec2 nearest = *world.queries().NearestReachable(from, to, linked.mover);
        const auto gap = [&](Vec2 at) { return std::hypot(at.x - to.x, at.y - to.y); };
        float least = reachable ? 0 : kInfinity;
        for (const Cell node : nodes.OpenNodes()) {
          if (is_reached(node)) least = std::min(least, gap(nodes.CenterOf(node)));
        }
        EXPECT_NEAR(gap(nearest), least, 1e-3) << to;
        EXPECT_TRUE(is_reached(nodes.ReadAt(nearest)[0])) << to;
      }
      EXPECT_OK(world.links().Add(RandomLink(random, world)));
    }
  });
}

TEST(LinkedQueries, APreviewIsWhatAddingTheObstacleGives) {
  ForEachSeed(30, [](Random& random) {
    LinkedWorld linked(random, RoomyTerrain(random, 100));
    NavigationManager& world = linked.world;
    const FieldRequest request{Goal::At(linked.AnyPoint(random)), 0, linked.mover.radius};
    const Link link = *world.links().Get(random.Pick(world.links().List()));
    const Obstacle house{random.Pick({link.from, link.to, linked.AnyPoint(random)}),
                         Rectangle{3, 3}};
    std::vector<Vec2> points = {link.from};
    for (int i = 0; i < 8; ++i) points.push_back(linked.AnyPoint(random));
    const PlacementPreview preview = *world.queries().PreviewObstacle(house, request, points);
    ASSERT_OK(world.AddObstacle(house));
    FlowField field = *world.GetField(request);
    for (size_t i = 0; i < points.size(); ++i) EXPECT_EQ(preview.after[i], field.Sample(points[i]));
  });
}

// Each line is a link that the unit may take, or is clear.
void ExpectSoundPath(LinkedWorld& linked, const Path& path) {
  auto next = path.links.begin();
  for (int i = 0; i + 1 < std::ssize(path.points); ++i) {
    const Vec2 from = path.points[i];
    const Vec2 to = path.points[i + 1];
    if (next == path.links.end() || next->index != i) {
      EXPECT_TRUE(
          *linked.world.queries().IsLineClear({from, to, LinePurpose::kMovement, linked.mover}))
          << from << " to " << to;
      continue;
    }
    const Link link = linked.world.links().Get((next++)->link).value();
    EXPECT_TRUE((link.from == from && link.to == to) ||
                (link.two_way && link.from == to && link.to == from));
    EXPECT_LE(linked.mover.radius, link.max_radius.value_or(kHuge));
  }
  EXPECT_EQ(next, path.links.end());
}

TEST(LinkedPaths, AreFoundExactlyWhenAFieldHasARoute) {
  ForEachSeed(30, [](Random& random) {
    LinkedWorld linked(random, RoomyTerrain(random, 200));
    for (int i = 0; i < 8; ++i) {
      const Vec2 from = linked.AnyPoint(random);
      const Vec2 to = linked.AnyPoint(random);
      const Path path = *linked.world.queries().FindPath(from, to, linked.mover);
      FlowField field = *linked.world.GetField({Goal::At(to), 0, linked.mover.radius});
      const std::vector<Vec2> traced = field.TracePath(from);
      ASSERT_EQ(path.points.empty(), traced.empty()) << from << " to " << to;
      if (traced.empty()) continue;
      EXPECT_EQ(path.points.front(), from);
      EXPECT_EQ(field.Sample(path.points.back()).state, SampleState::kArrived);
      EXPECT_EQ(field.Sample(traced.back()).state, SampleState::kArrived);
      ExpectSoundPath(linked, path);
    }
  });
}

TEST(LinkedPaths, CostAboutWhatTheExactFieldDoes) {
  ForEachSeed(8, [](Random& random) {
    Terrain terrain{random.Pick({200, 700}), 400};
    for (int i = terrain.columns / 4; i > 0; --i) {
      const Cell at = random.CellIn(terrain.columns, terrain.rows);
      terrain.Fill({at.x, at.y, random.Int(1, 24), random.Int(1, 24)}, kWall);
    }
    LinkedWorld linked(random, terrain);
    for (int i = 0; i < 20; ++i) {
      const Vec2 from = linked.AnyPoint(random);
      const Vec2 to = linked.AnyPoint(random);
      if (!*linked.world.queries().IsReachable(from, to, linked.mover)) continue;
      const Path path = *linked.world.queries().FindPath(from, to, linked.mover);
      const float exact =
          linked.world.GetField({Goal::At(to), 0, linked.mover.radius})->Sample(from).cost;
      // Each end of each walk may be off the centre of its node.
      const auto slack = 2.f * static_cast<float>(path.links.size() + 1);
      EXPECT_LT(path.cost, 1.12f * exact + slack) << from << " to " << to;
      EXPECT_GT(path.cost, 0.97f * exact - slack) << from << " to " << to;
    }
  });
}

}  // namespace
}  // namespace flownav::test
