// Profiles that show another, without the obstacles of some groups.
#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "profiles/grid/layers.h"
#include "tests/support/expect.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"
#include "tests/support/outline.h"
#include "tests/support/shapes.h"

namespace flownav::test {
namespace {

constexpr CellRect kViewed = {0, 0, 38, 35};
constexpr std::array<uint8_t, 4> kShown = {0, 1, 7, 255};

// Dense layers and a plain list of obstacles, from which each profile is worked out anew.
struct ViewModel {
  struct Placed {
    Obstacle obstacle;
    std::vector<Cell> cells;
  };
  static int Index(Cell cell) { return cell.y * kViewed.columns + cell.x; }

  std::vector<ModelCell> Combine(uint8_t profile) const {
    // A cost of 0 stands for no contribution.
    std::vector<ModelCell> cells(CellsOf(kViewed).size(), {false, 0});
    std::vector<const Placed*> shown;
    uint32_t without = 0;
    for (std::optional<uint8_t> at = profile; at;) {
      for (const auto& [key, layer] : layers) {
        for (size_t i = 0; key.first == at && i < cells.size(); ++i) {
          cells[i].blocked |= layer[i].blocked;
          if (layer[i].cost != 1) cells[i].cost = std::max(cells[i].cost, layer[i].cost);
        }
      }
      for (const auto& [id, placed] : obstacles) {
        const Obstacle& each = placed.obstacle;
        if (each.active && (each.groups.membership & without) == 0 &&
            ModelObstacle{.obstacle = {.profiles = each.profiles}}.Marks(*at)) {
          shown.push_back(&placed);
        }
      }
      const auto view = views.find(*at);
      if (view == views.end()) break;
      without |= view->second.without;
      at = view->second.base;
    }
    for (const Placed* each : shown) {
      if (!each->obstacle.deck) continue;
      for (const Cell cell : each->cells) cells[Index(cell)] = {false, 0};
    }
    for (const Placed* each : shown) {
      for (const Cell at : each->cells) {
        ModelCell& cell = cells[Index(at)];
        cell.blocked |= !each->obstacle.deck && !each->obstacle.terrain_cost;
        cell.cost = std::max(cell.cost, each->obstacle.terrain_cost.value_or(0));
      }
    }
    for (ModelCell& cell : cells) cell.cost = cell.cost == 0 ? 1 : cell.cost;
    return cells;
  }

  bool Shows(uint8_t profile, uint8_t other) const {
    return profile == other || (views.contains(profile) && Shows(views.at(profile).base, other));
  }

  std::map<std::pair<uint8_t, uint8_t>, std::vector<ModelCell>> layers;  // By profile and layer.
  std::map<ObstacleId, Placed> obstacles;
  std::map<uint8_t, ProfileView> views;
};

// Makes each call on a world and on its model.
class ViewedWorld {
 public:
  explicit ViewedWorld(Random& random) : random_(random) {}

  uint8_t AnyProfile() { return kShown[random_.Int(0, 3)]; }

  Obstacle AnyObstacle() {
    Obstacle obstacle = ShapeDice(random_, Spacing::kLattice).AnyObstacle({38, 35}, 12);
    if (random_.Percent(25)) obstacle.terrain_cost = random_.Pick({0.5f, 1.f, 3.f});
    obstacle.deck = random_.Percent(25);
    obstacle.active = random_.Percent(85);
    obstacle.groups = {static_cast<uint32_t>(random_.Int(0, 7)), random_.Pick({0U, kAllGroups})};
    obstacle.scene = random_.Pick({"", "", "camp"});
    for (int i = random_.Int(0, 2); i > 0; --i) obstacle.profiles.push_back(AnyProfile());
    return obstacle;
  }

  std::string EditAtRandom() {
    const int kind = random_.Int(0, 19);
    if (kind < 4) return EditView();
    if (kind < 9) return EditGround();
    if (kind < 18) return EditObstacles();
    if (kind == 18 || !snapshot_) {
      snapshot_ = {world.Snapshot(), model};
      return "snapshot";
    }
    EXPECT_OK(world.Restore(snapshot_->first));
    model = snapshot_->second;
    return "restore";
  }

  NavigationManager world = MakeWorld(Terrain(kViewed.columns, kViewed.rows));
  ViewModel model;

 private:
  std::string EditView() {
    const uint8_t profile = AnyProfile();
    const ProfileView view = {AnyProfile(), random_.Pick({0U, 1U, 2U, 4U, 6U})};
    if (random_.Percent(15)) {
      EXPECT_OK(world.SetProfileView(profile, std::nullopt));
      model.views.erase(profile);
    } else if (model.Shows(view.base, profile)) {
      EXPECT_TRUE(IsInvalid(world.SetProfileView(profile, view), "itself"));
    } else {
      EXPECT_OK(world.SetProfileView(profile, view));
      model.views[profile] = view;
    }
    return "view";
  }

  std::string EditGround() {
    const uint8_t profile = AnyProfile();
    if (random_.Percent(10)) {
      world.GetProfile(profile).ResetMaps();
      model.layers.erase({profile, internal::kManualLayer});
      return "reset";
    }
    const auto layer = random_.Pick<uint8_t>({internal::kManualLayer, internal::kManualLayer, 3});
    const Cell first = random_.Percent(20) ? Cell{} : random_.CellIn(38, 35);
    CellRect rect = {first.x, first.y, random_.Int(1, 38 - first.x), random_.Int(1, 35 - first.y)};
    if (random_.Percent(10)) rect = {0, 0, kChunkSide, kChunkSide};
    const auto paint = random_.Pick<Paint>({kWallPaint, kBlankPaint, {{}, 0.75f}, {{}, 2}});
    EXPECT_OK(
        internal::ProfileLayers(world.GetProfile(profile)).Apply({FillRect{rect, paint}}, layer));
    std::vector<ModelCell>& cells = model.layers[{profile, layer}];
    cells.resize(CellsOf(kViewed).size());
    for (const Cell at : CellsOf(rect)) {
      ModelCell& cell = cells[ViewModel::Index(at)];
      cell = {paint.blocked.value_or(cell.blocked), paint.cost.value_or(cell.cost)};
    }
    return "paint";
  }

  std::string EditObstacles() {
    const int kind = random_.Int(0, 19);
    Obstacle obstacle = AnyObstacle();
    if (kind < 9 || model.obstacles.empty()) {
      model.obstacles[*world.AddObstacle(obstacle)] = {obstacle, Outline(obstacle).Cells(kViewed)};
      return "add";
    }
    const ObstacleId id = random_.Pick(world.ListObstacles());
    if (kind < 16) {
      Obstacle changed = model.obstacles.at(id).obstacle;
      if (kind == 9) changed.active = !changed.active;
      if (kind == 10) changed.deck = !changed.deck;
      if (kind == 11 || kind == 12) changed.groups = obstacle.groups;
      if (kind == 13) changed.profiles = obstacle.profiles;
      if (kind == 14) changed.position.x += 1;
      if (kind == 15) changed = obstacle;
      EXPECT_OK(world.UpdateObstacle(id, changed));
      model.obstacles[id] = {changed, Outline(changed).Cells(kViewed)};
      return "update " + std::to_string(kind);
    }
    if (kind < 19) {
      EXPECT_OK(world.RemoveObstacle(id));
      model.obstacles.erase(id);
      return "remove";
    }
    EXPECT_OK(world.RemoveScene("camp"));
    std::erase_if(model.obstacles,
                  [](const auto& each) { return !each.second.obstacle.scene.empty(); });
    return "remove scene";
  }

  Random& random_;
  std::optional<std::pair<WorldSnapshot, ViewModel>> snapshot_;
};

testing::AssertionResult Reads(const GridProfile& profile, const std::vector<ModelCell>& cells) {
  for (const Cell at : CellsOf(kViewed)) {
    const ModelCell cell = cells[ViewModel::Index(at)];
    if (cell == ModelCell{profile.IsBlocked(at), profile.GetCost(at)}) continue;
    return testing::AssertionFailure()
           << at << " has blocked " << profile.IsBlocked(at) << " and cost " << profile.GetCost(at)
           << ", not " << cell.blocked << " and " << cell.cost;
  }
  return testing::AssertionSuccess();
}

TEST(Views, AgreeWithANaiveModelAndRiseOneRevisionForEachChange) {
  ForEachSeed(12, [](Random& random) {
    ViewedWorld both(random);
    std::map<uint8_t, std::vector<ModelCell>> cells;
    std::map<uint8_t, uint64_t> revisions;
    for (const uint8_t profile : kShown) cells[profile] = both.model.Combine(profile);
    for (int step = 0; step < 60; ++step) {
      const std::string edit = both.EditAtRandom();
      for (const uint8_t profile : kShown) {
        SCOPED_TRACE(testing::Message() << step << ": " << edit << ", profile " << int{profile});
        const GridProfile& ground = both.world.GetProfile(profile);
        std::vector<ModelCell> now = both.model.Combine(profile);
        ASSERT_TRUE(Reads(ground, now));
        revisions[profile] += now == cells[profile] ? 0 : 1;
        ASSERT_EQ(ground.revision(), revisions[profile]);
        cells[profile] = std::move(now);
      }
    }
  });
}

TEST(Views, StayLiveAfterALoadAndHashAlike) {
  ForEachSeed(15, [](Random& random) {
    ViewedWorld both(random);
    for (int round = 0; round < 4; ++round) {
      for (int step = 0; step < 15; ++step) both.EditAtRandom();
      const uint64_t hash = both.world.StateHash();
      both.world = NavigationManager::Load(both.world.Save()).value();
      ASSERT_EQ(both.world.StateHash(), hash);
      for (const uint8_t profile : kShown) {
        ASSERT_TRUE(Reads(both.world.GetProfile(profile), both.model.Combine(profile)));
        ASSERT_EQ(both.world.GetProfileView(profile).has_value(),
                  both.model.views.contains(profile));
      }
    }
  });
}

TEST(Views, FieldsFollowThemAndAPreviewIsWhatAddingGives) {
  ForEachSeed(25, [](Random& random) {
    ViewedWorld both(random);
    ShapeDice dice(random, Spacing::kFree);
    const FieldRequest request = {.goal = Goal::At(dice.Point({0, 0}, {38, 35})),
                                  .profile = both.AnyProfile(),
                                  .radius = random.Pick({0.f, 1.f})};
    FlowField field = both.world.GetField(request).value();
    std::vector<Vec2> points(30);
    for (Vec2& point : points) point = dice.Point({0, 0}, {38, 35});
    for (int step = 0; step < 40; ++step) {
      both.EditAtRandom();
      if (random.Percent(60)) continue;
      NavigationManager twin = NavigationManager::Load(both.world.Save()).value();
      FlowField twin_field = twin.GetField(request).value();
      ASSERT_TRUE(SameBits(field.ReadDistances(), twin_field.ReadDistances(), 38)) << step;
      const Obstacle obstacle = both.AnyObstacle();
      const auto preview = both.world.queries().PreviewObstacle(obstacle, request, points);
      ASSERT_OK(twin.AddObstacle(obstacle));
      std::vector<FlowSample> after(points.size());
      ASSERT_OK(twin_field.Sample(points, absl::MakeSpan(after)));
      ASSERT_EQ(preview.value().after, after) << step;
    }
  });
}

TEST(Views, AGoalInABuildingFollowsAChangeOfViewThatChangesNoCell) {
  NavigationManager world = MakeWorld(Terrain(12, 12));
  ASSERT_OK(world.GetProfile(0).BlockRect({3, 3, 6, 6}));
  ASSERT_OK(
      world.AddObstacle({.position = {6, 6}, .shape = Rectangle{6, 6}, .groups = {kEnemyGroup}}));
  ASSERT_OK(world.SetProfileView(1, ProfileView{}));
  FlowField field = world.GetField({.goal = Goal::At({3.5f, 5.5f}), .profile = 1}).value();
  EXPECT_EQ(field.ReadGoalCells().size(), 28);  // The building's rim.

  ASSERT_OK(world.SetProfileView(1, ProfileView{.without = kEnemyGroup}));
  EXPECT_EQ(field.ReadGoalCells(), (std::vector<GoalCell>{{{2, 5}, 0}}));  // The nearest open cell.
}

TEST(Views, OnlyItsOwnerPassesAGate) {
  NavigationManager world = MakeWorld(Draw({"....#....", ".........", "....#...."}));
  ASSERT_OK(world.SetProfileView(1, ProfileView{.base = 0, .without = kPlayerGroup}));
  ASSERT_OK(world.SetProfileView(2, ProfileView{.base = 0, .without = kEnemyGroup}));
  ASSERT_OK(world.AddObstacle(
      {.position = {4.5f, 1.5f}, .shape = Rectangle{1, 1}, .groups = {kPlayerGroup}}));
  const AgentId owner = world.agents().Add({.position = {1.5f, 1.5f}, .profile = 1}).value();
  const AgentId enemy = world.agents().Add({.position = {0.5f, 0.5f}, .profile = 2}).value();
  ASSERT_OK(world.agents().Move({owner, enemy}, Goal::At({7.5f, 1.5f})));
  ASSERT_OK(world.Step(8));
  EXPECT_EQ(world.agents().Get(owner)->state, AgentState::kArrived);
  EXPECT_GT(world.agents().Get(owner)->options.position.x, 7);
  EXPECT_EQ(world.agents().Get(enemy)->state, AgentState::kUnreachable);
  EXPECT_LT(world.agents().Get(enemy)->options.position.x, 4);
}

TEST(Views, AnEnemyRoutesThroughABuildingUntilItHasSeenIt) {
  constexpr uint32_t kUnseen = 0x100;
  NavigationManager world = MakeWorld(Terrain(20, 9));
  ASSERT_OK(world.SetProfileView(1, ProfileView{.without = kUnseen}));
  Obstacle barracks = {
      .position = {10, 4.5f}, .shape = Rectangle{2, 7}, .groups = {kDefaultGroup | kUnseen}};
  const ObstacleId id = world.AddObstacle(barracks).value();
  FlowField field = world.GetField({.goal = Goal::At({18.5f, 4.5f}), .profile = 1}).value();
  EXPECT_EQ(field.Sample({1.5f, 4.5f}).cost, 17);
  barracks.groups.membership = kDefaultGroup;
  ASSERT_OK(world.UpdateObstacle(id, barracks));
  EXPECT_GT(field.Sample({1.5f, 4.5f}).cost, 18);
  EXPECT_EQ(world.GetProfile(0).revision(), 1);
}

TEST(Views, APointInsideABuildingOfTheBaseTakesTheRimsOfOnlyThoseThatShow) {
  NavigationManager world = MakeWorld(Terrain(20, 20));
  ASSERT_OK(world.SetProfileView(1, ProfileView{.without = kEnemyGroup}));
  const ObstacleId hall = world.AddObstacle({{10, 10}, Rectangle{6, 2}}).value();
  ASSERT_OK(world.AddObstacle(
      {.position = {10, 10}, .shape = Rectangle{2, 12}, .groups = {kEnemyGroup}}));
  EXPECT_EQ(GoalCellsOf(*world.GetField({.goal = Goal::At({10, 10}), .profile = 1})),
            GoalCellsOf(*world.GetField({.goal = Goal::RimOf(hall), .profile = 1})));
}

TEST(Views, ItsOwnObstacleShowsThoughItsBaseHasItTooAndLeavesItOut) {
  for (const std::vector<uint8_t>& profiles : {std::vector<uint8_t>{0, 2}, {2, 0}}) {
    NavigationManager world = MakeWorld(Terrain(8, 8));
    ASSERT_OK(world.SetProfileView(1, ProfileView{.base = 2, .without = kDefaultGroup}));
    ASSERT_OK(world.SetProfileView(0, ProfileView{.base = 1}));
    ASSERT_OK(world.AddObstacle({.position = {3, 3}, .shape = Circle{1}, .profiles = profiles}));
    EXPECT_TRUE(world.GetProfile(0).IsBlocked({3, 3}));
    EXPECT_FALSE(world.GetProfile(1).IsBlocked({3, 3}));
  }
}

TEST(Views, APreviewReachesAViewOfAView) {
  NavigationManager world = MakeWorld(Terrain(20, 20));
  ASSERT_OK(world.SetProfileView(1, ProfileView{.base = 0}));
  ASSERT_OK(world.SetProfileView(2, ProfileView{.base = 1}));
  for (const uint8_t marked : {0, 1, 2}) {
    const Obstacle hut = {.position = {5, 5}, .shape = Circle{2}, .profiles = {marked}};
    EXPECT_TRUE(world.queries().PreviewObstacle(hut, {Goal::At({15, 15}), 2}, {{5, 5}})->cuts_off);
  }
}

TEST(Views, TheSettingIsHashedThoughNoCellDiffers) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  const uint64_t plain = world.StateHash();
  std::vector<uint64_t> hashes = {plain};
  for (const ProfileView view : {ProfileView{0, 0}, ProfileView{0, 4}, ProfileView{2, 4}}) {
    ASSERT_OK(world.SetProfileView(1, view));
    EXPECT_EQ(NavigationManager::Load(world.Save())->GetProfileView(1), view);
    EXPECT_THAT(hashes, testing::Not(testing::Contains(world.StateHash())));
    hashes.push_back(world.StateHash());
  }
  ASSERT_OK(world.SetProfileView(1, std::nullopt));
  EXPECT_EQ(world.StateHash(), plain);
}

TEST(Views, AChainMayRunThroughEveryProfile) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  for (int profile = 0; profile < 255; ++profile) {
    ASSERT_OK(world.SetProfileView(profile, ProfileView{static_cast<uint8_t>(profile + 1)}));
  }
  EXPECT_TRUE(IsInvalid(world.SetProfileView(255, ProfileView{0}), "itself"));
  ASSERT_OK(world.GetProfile(255).MarkBlocked({3, 3}));
  EXPECT_TRUE(world.GetProfile(0).IsBlocked({3, 3}));
  EXPECT_TRUE(NavigationManager::Load(world.Save())->GetProfile(0).IsBlocked({3, 3}));
}

}  // namespace
}  // namespace flownav::test
