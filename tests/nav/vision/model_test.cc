// Vision after random moves and edits, against a ray from each viewer to each cell.
#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/shapes.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

constexpr int kTeams = 2;
using Texels = std::vector<uint8_t>;
using TeamTexels = std::array<Texels, kTeams>;

// The agents that see, as viewers, and the viewers.
std::vector<Viewer> AllWhoSee(NavigationManager& world) {
  std::vector<Viewer> all;
  AgentArrays arrays;
  EXPECT_OK(world.agents().ReadAll(arrays));
  for (const AgentId id : arrays.ids) {
    const AgentOptions agent = world.agents().Get(id)->options;
    if (agent.active) all.push_back({agent.position, agent.sight_range, agent.team, agent.profile});
  }
  for (const ViewerId id : world.vision().ListViewers())
    all.push_back(*world.vision().GetViewer(id));
  std::erase_if(all, [](const Viewer& viewer) { return viewer.sight_range == 0; });
  return all;
}

// Takes away what a viewer stands on, and leaves the cells under the other obstacles that hide
// things on `profile`. Returns the cells of each of those.
std::vector<std::vector<Cell>> ClearTheEye(NavigationManager& world, Cell eye, uint8_t profile) {
  std::vector<std::vector<Cell>> footprints;
  for (const ObstacleId id : world.ListObstacles()) {
    Obstacle obstacle = *world.GetObstacle(id);
    if (!obstacle.solid() || !obstacle.blocks_sight || !Interact({}, obstacle.groups)) continue;
    obstacle.profiles = {static_cast<uint8_t>(profile + 1)};
    EXPECT_OK(world.UpdateObstacle(id, obstacle));
    obstacle.active &= !world.GetProfile(profile + 1).IsBlocked(eye);
    if (obstacle.active) {
      std::erase_if(footprints.emplace_back(CellsOf(world.grid().bounds())),
                    [&](Cell cell) { return !world.GetProfile(profile + 1).IsBlocked(cell); });
    }
    obstacle.profiles = {profile};
    EXPECT_OK(world.UpdateObstacle(id, obstacle));
  }
  return footprints;
}

Texels NaiveView(NavigationManager& world, const Viewer& viewer) {
  constexpr uint8_t kCovered = 200;
  const GridGeometry& grid = world.grid();
  const Cell eye = *grid.CellAt(viewer.position);
  const std::vector<std::vector<Cell>> footprints = ClearTheEye(world, eye, kCovered);
  Texels visible(grid.columns * grid.rows);
  GridProfile& ground = world.GetProfile(viewer.profile);
  EXPECT_OK(ground.SetSeeThrough(eye, true));
  const auto in_range = [&](Cell cell) {
    const double range = viewer.sight_range / grid.cell_size;
    return (cell.x - eye.x) * (cell.x - eye.x) + (cell.y - eye.y) * (cell.y - eye.y) <=
           range * range;
  };
  const auto is_wall = [&](Cell cell) {
    return ground.IsOpaque(cell) || world.GetProfile(kCovered).IsBlocked(cell);
  };
  for (const Cell cell : CellsOf(grid.bounds())) {
    if (!in_range(cell)) continue;
    const Ray ray = {
        .from = grid.CenterOf(eye), .to = grid.CenterOf(cell), .mover = {viewer.profile}};
    if (!viewer.over_walls && (is_wall(cell) || !*world.queries().IsLineClear(ray))) continue;
    for (const Cell near : CellsOf({cell.x - 1, cell.y - 1, 3, 3})) {
      if (near == cell || (grid.Contains(near) && in_range(near) && is_wall(near))) {
        visible[near.y * grid.columns + near.x] = 1;
      }
    }
  }
  Texels whole = visible;
  for (const std::vector<Cell>& cells : footprints) {
    const auto is_seen = [&](Cell cell) { return visible[cell.y * grid.columns + cell.x] != 0; };
    if (std::none_of(cells.begin(), cells.end(), is_seen)) continue;
    for (const Cell cell : cells) whole[cell.y * grid.columns + cell.x] |= in_range(cell) ? 1 : 0;
  }
  return whole;
}

class Skirmish {
 public:
  Skirmish(Random& random, Spacing spacing)
      : random_(random),
        dice_(random, spacing),
        world_(MakeWorld(
            random.Percent(50) ? RandomTerrain(random, 70) : Terrain(random.Int(20, 70), 40),
            {.cell_size = random.Pick({0.5f, 1.f, 16.f}),
             .origin = random.Pick<Vec2>({{0, 0}, {-64, 8}})})) {
    EXPECT_OK(world_.SetProfileView(1, ProfileView{}));
    explored_.fill(Texels(grid().columns * grid().rows));
    for (int i = 0; i < 3; ++i) ChangeWhoSees(i % 2);
    for (int i = random.Pick({0, 3, 12}); i > 0; --i) ChangeWalls(0);
  }

  void Play() {
    const int kind = random_.Int(0, 11);
    if (kind < 3) return ChangeWhoSees(random_.Int(0, 5));
    if (kind < 6) return ChangeWalls(random_.Int(0, 5));
    if (kind < 9) return Step();
    if (kind == 9) return SetExplored();
    if (random_.Percent(30)) {
      world_ = NavigationManager::Load(world_.Save()).value();
    } else if (!snapshot_ || random_.Percent(40)) {
      snapshot_ = {world_.Snapshot(), explored_};
    } else {
      ASSERT_OK(world_.Restore(snapshot_->first));
      explored_ = snapshot_->second;
    }
  }

  void Check() {
    const uint64_t hash = world_.StateHash();
    const TeamTexels visible = Visible();
    const auto team = static_cast<uint8_t>(random_.Int(0, kTeams - 1));
    const CellRect rect = random_.Percent(70) ? grid().bounds() : AnyRect(70);
    Texels texels(rect.columns * rect.rows);
    ASSERT_OK(world_.vision().Read(team, rect, absl::MakeSpan(texels)));
    auto texel = texels.begin();
    for (const Cell cell : CellsOf(rect)) {
      const int at = cell.y * grid().columns + cell.x;
      const int expected = visible[team][at] != 0 ? 2 : explored_[team][at];
      ASSERT_EQ(*texel++, expected) << cell;
      ASSERT_EQ(static_cast<int>(world_.vision().At(team, grid().CenterOf(cell))), expected);
    }
    ASSERT_EQ(world_.StateHash(), hash);
  }

 private:
  const GridGeometry& grid() const { return world_.grid(); }
  Vec2 AnyPlace() {
    const Cell cell = random_.CellIn(4 * grid().columns, 4 * grid().rows);
    return PointAt(grid(), cell.x / 4.0, cell.y / 4.0);
  }
  CellRect AnyRect(int most) {
    const Cell cell = random_.CellIn(grid().columns, grid().rows);
    return {cell.x, cell.y, random_.Int(1, std::min(most, grid().columns - cell.x)),
            random_.Int(1, std::min(most, grid().rows - cell.y))};
  }

  // On a copy, so that the world's own caches see only the moves of the game.
  TeamTexels Visible() {
    NavigationManager copy = NavigationManager::Load(world_.Save()).value();
    const WorldSnapshot whole = copy.Snapshot();
    TeamTexels visible;
    visible.fill(Texels(grid().columns * grid().rows));
    for (const Viewer& viewer : AllWhoSee(copy)) {
      const Texels view = NaiveView(copy, viewer);
      for (size_t i = 0; i < view.size(); ++i) visible[viewer.team][i] |= view[i];
      EXPECT_OK(copy.Restore(whole));
    }
    return visible;
  }

  void Explore() {
    const TeamTexels visible = Visible();
    for (int team = 0; team < kTeams; ++team) {
      for (size_t i = 0; i < visible[team].size(); ++i) explored_[team][i] |= visible[team][i];
    }
  }

  void Step() {
    Explore();
    ASSERT_OK(world_.Step(random_.Pick({0.f, kLongestSubstep, kLongestSubstep})));
    Explore();
  }

  void SetExplored() {
    const auto team = static_cast<uint8_t>(random_.Int(0, kTeams - 1));
    const CellRect rect = AnyRect(40);
    const bool explored = random_.Percent(30);
    ASSERT_OK(world_.vision().SetExplored(team, rect, explored));
    for (const Cell cell : CellsOf(rect))
      explored_[team][cell.y * grid().columns + cell.x] = explored;
  }

  void ChangeWhoSees(int kind) {
    const Viewer viewer = {
        AnyPlace(), random_.Pick({0.f, 0.5f, 5.f, 7.5f, 12.f, 12.f, 20.f, 1e6f}) * grid().cell_size,
        static_cast<uint8_t>(random_.Int(0, kTeams - 1)), random_.Pick<uint8_t>({0, 0, 0, 1, 2}),
        random_.Percent(10)};
    const AgentOptions agent = {.position = viewer.position,
                                .radius = 0.4f * grid().cell_size,
                                .speed = 12 * grid().cell_size,
                                .profile = viewer.profile,
                                .team = viewer.team,
                                .active = random_.Percent(90),
                                .sight_range = viewer.sight_range};
    AgentArrays agents;
    ASSERT_OK(world_.agents().ReadAll(agents));
    const std::vector<ViewerId> viewers = world_.vision().ListViewers();
    if (kind == 0) {
      const AgentId id = *world_.agents().Add(agent);
      ASSERT_OK(world_.agents().Move({id}, Goal::At(AnyPlace())));
    } else if (kind == 1) {
      ASSERT_OK(world_.vision().AddViewer(viewer));
    } else if (kind < 4 && !agents.ids.empty()) {
      const AgentId id = random_.Pick(agents.ids);
      ASSERT_OK(kind == 2 ? world_.agents().Update(id, agent) : world_.agents().Remove(id));
    } else if (!viewers.empty()) {
      const ViewerId id = random_.Pick(viewers);
      ASSERT_OK(kind == 4 ? world_.vision().UpdateViewer(id, viewer)
                          : world_.vision().RemoveViewer(id));
    }
  }

  void ChangeWalls(int kind) {
    const Vec2 size = {static_cast<float>(grid().columns), static_cast<float>(grid().rows)};
    Obstacle obstacle =
        InWorldUnits(dice_.AnyObstacle(size, random_.Pick({1.f, 3.f, 8.f})), grid());
    obstacle.blocks_sight = random_.Percent(85);
    obstacle.deck = random_.Percent(5);
    obstacle.profiles = {random_.Pick<uint8_t>({0, 0, 3})};
    if (random_.Percent(5)) obstacle.groups.filter = 2;
    const std::vector<ObstacleId> ids = world_.ListObstacles();
    if (kind == 0) {
      ASSERT_OK(world_.AddObstacle(obstacle));
    } else if (kind < 3 && !ids.empty()) {
      const ObstacleId id = random_.Pick(ids);
      if (random_.Percent(50)) {
        obstacle = *world_.GetObstacle(id);
        obstacle.blocks_sight = !obstacle.blocks_sight;
      }
      ASSERT_OK(kind == 1 ? world_.UpdateObstacle(id, obstacle) : world_.RemoveObstacle(id));
    } else {
      const Edit edit =
          FillRect{AnyRect(8), random_.Pick({kWallPaint, kBlankPaint, Paint{.see_through = true}})};
      ASSERT_OK(world_.GetProfile(random_.Pick({0, 0, 1, 2})).Apply({edit}));
    }
  }

  Random& random_;
  ShapeDice dice_;
  NavigationManager world_;
  TeamTexels explored_;
  std::optional<std::pair<WorldSnapshot, TeamTexels>> snapshot_;
};

void PlaySkirmishes(Spacing spacing) {
  ForEachSeed(20, [&](Random& random) {
    Skirmish skirmish(random, spacing);
    for (int move = 0; move < 30; ++move) {
      SCOPED_TRACE(move);
      ASSERT_NO_FATAL_FAILURE(skirmish.Play());
      if (random.Percent(40)) continue;
      ASSERT_NO_FATAL_FAILURE(skirmish.Check());
    }
  });
}

TEST(VisionModel, AgreesWithRaysAmongAnyShapes) { PlaySkirmishes(Spacing::kFree); }
TEST(VisionModel, AgreesWithRaysThatTouchCorners) { PlaySkirmishes(Spacing::kLattice); }

}  // namespace
}  // namespace flownav::test
