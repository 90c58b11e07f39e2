#include <limits>
#include <map>

#include "nav/world_link.h"
#include "tests/nav/levels/world3d/stage.h"

namespace flownav::test {
namespace {

using absl::StatusCode;

Collider RandomCollider(Random& random) {
  Collider collider = {{random.Real(24, 40), random.Real(-1, 3), random.Real(24, 40)},
                       RandomSolid(random),
                       {},
                       RandomTurn(random)};
  collider.active = random.Percent(90);
  if (random.Percent(25)) {
    collider.shape = Hills(6, [&](float, float) { return random.Real(0, 1); }).shape;
    collider.rotation = Yaw(random.Real(0, 6));
  }
  const bool round = std::holds_alternative<SphereCollider>(collider.shape) ||
                     std::holds_alternative<CapsuleCollider>(collider.shape);
  collider.ground = !round && random.Percent(50);
  return collider;
}

TEST(LevelStateTest, CellsDependOnlyOnThePresentCollidersAndWalkers) {
  ForEachSeed(6, [](Random& random) {
    Stage edited(48);
    std::vector<ColliderId> ids;
    Walker walker;
    for (int edit = 0; edit < 24; ++edit) {
      const int choice = ids.size() < 5 ? 0 : random.Int(0, 4);
      if (choice <= 1) ids.push_back(edited.Add(RandomCollider(random)));
      const ColliderId id = random.Pick(ids);
      if (choice == 2) {
        ASSERT_OK(edited.world.UpdateCollider(id, RandomCollider(random)));
      }
      if (choice == 3) {
        ASSERT_OK(edited.world.RemoveCollider(id));
        std::erase(ids, id);
      }
      if (choice == 4 || edit == 0) {
        walker = {random.Real(0, 1), random.Real(1.5f, 3), random.Real(0.3f, 1.2f), 2};
        ASSERT_OK(edited.world.SetWalker(1, walker));
      }
    }
    Stage fresh(48);
    std::reverse(ids.begin(), ids.end());
    for (const ColliderId id : ids) fresh.Add(*edited.world.GetCollider(id));
    ASSERT_OK(fresh.world.SetWalker(1, walker));
    EXPECT_EQ(edited.Costs(0), fresh.Costs(0));
    EXPECT_EQ(edited.Costs(1), fresh.Costs(1));

    for (const ColliderId id : ids) ASSERT_OK(edited.world.RemoveCollider(id));
    EXPECT_EQ(edited.Costs(1), Stage(48).Costs());
    EXPECT_THAT(edited.nav.ListObstacles(), testing::IsEmpty());
  });
}

TEST(LevelStateTest, ALoadedWorldHasItAllAndGoesOnTheSame) {
  Random random(3);
  Stage stage(48);
  ASSERT_OK(stage.world.SetWalker(4, Walker{1, 3, 0.5f, 2}));
  std::map<ColliderId, Collider> added;
  for (int i = 0; i < 12; ++i) {
    Collider collider = RandomCollider(random);
    if (i % 3 == 0) collider.shape = CompoundCollider{{{collider.shape, {1, 0, 0}, Yaw(1)}}};
    collider.scene = "keep";
    collider.tag = "static";
    collider.user = uint64_t{1} << 60;
    added[stage.Add(collider)] = collider;
  }
  NavigationManager loaded = NavigationManager::Load(stage.nav.Save()).value();
  World3d view(loaded);
  EXPECT_EQ(*view.GetWalker(4), (Walker{1, 3, 0.5f, 2}));
  for (const auto& [id, collider] : added) EXPECT_TRUE(*view.GetCollider(id) == collider);
  const Collider hill = Hills(40, [](float x, float) { return x / 20; });
  EXPECT_EQ(*view.AddCollider(hill), stage.Add(hill));
  EXPECT_EQ(loaded.StateHash(), stage.nav.StateHash());
}

TEST(LevelStateTest, TheHashCoversWhatMarksNoCell) {
  Stage stage;
  const uint64_t untouched = stage.nav.StateHash();
  ASSERT_OK(stage.world.SetWalker(0, Walker{.slope_cost = 1}));
  EXPECT_NE(stage.nav.StateHash(), untouched);
  ASSERT_OK(stage.world.SetWalker(0, Walker{}));
  EXPECT_EQ(stage.nav.StateHash(), untouched);
  const ColliderId id = stage.Add(Block({1, 5, 1}, {2, 6, 2}));
  const uint64_t low = stage.nav.StateHash();
  ASSERT_OK(stage.world.UpdateCollider(id, Block({1, 6, 1}, {2, 7, 2})));
  EXPECT_NE(stage.nav.StateHash(), low);
}

TEST(LevelStateTest, EveryViewFollowsARollback) {
  Stage stage;
  World3d other(stage.nav);
  const WorldSnapshot empty = stage.nav.Snapshot();
  const ColliderId floor = stage.Add(AsGround(Block({-1, 0, -1}, {17, 3, 17})));
  const ColliderId crate = stage.Add(Block({2, 3, 2}, {3, 4, 3}));
  const WorldSnapshot built = stage.nav.Snapshot();
  ASSERT_OK(other.RemoveCollider(floor));
  EXPECT_EQ(stage.Height(5, 5), 0);
  const uint64_t hash = stage.nav.StateHash();

  ASSERT_OK(stage.nav.Restore(empty));
  EXPECT_TRUE(Fails(other.GetCollider(crate), StatusCode::kNotFound));
  ASSERT_OK(stage.nav.Restore(built));
  EXPECT_EQ(stage.Height(5, 5), 3);
  EXPECT_EQ(*other.ColliderOf(stage.nav.ListObstacles().at(0)), crate);
  ASSERT_OK(stage.world.RemoveCollider(floor));
  EXPECT_EQ(stage.nav.StateHash(), hash);
}

TEST(LevelStateTest, AnEditIsOneRevisionOfItsNeighbourhood) {
  Stage stage(128);
  const ColliderId hill = stage.Add(Hills(8, [](float x, float) { return 2 * x; }));
  const ColliderId crate = stage.Add(Block({100, 0, 100}, {102, 2, 102}));
  const GridProfile& cells = stage.nav.GetProfile(0);
  EXPECT_EQ(cells.revision(), 2);
  ASSERT_OK(stage.world.UpdateCollider(crate, Block({104, 0, 100}, {106, 2, 102})));
  ASSERT_OK(stage.world.RemoveCollider(hill));
  EXPECT_EQ(cells.revision(), 4);
  EXPECT_EQ(cells.ChunkRevisionAt({100, 100}), 3);
}

TEST(LevelStateTest, RemovingASceneTakesItsCollidersAndObstacles) {
  Stage stage;
  for (Collider collider : {AsGround(Block({8, 0, -1}, {17, 3, 17})), Block({1, 0, 1}, {2, 2, 2}),
                            Block({3, 0, 1}, {4, 2, 2})}) {
    collider.scene = "cave";
    stage.Add(collider);
  }
  const ColliderId kept = stage.Add(Block({12, 0, 5}, {13, 2, 6}));
  ASSERT_OK(stage.nav.AddObstacle({.position = {5, 5}, .shape = Circle{1}, .scene = "cave"}));
  EXPECT_EQ(stage.world.RemoveScene("cave").value(), 4);
  EXPECT_EQ(stage.Blocked(), CellsIn({12, 5, 1, 1}));
  EXPECT_THAT(*stage.world.ListColliders(), testing::ElementsAre(kept));
  EXPECT_TRUE(IsInvalid(stage.world.RemoveScene("")));
}

TEST(LevelStateTest, TheManagerRefusesToRemoveHalfOfAScene) {
  Stage stage;
  Collider crate = Block({1, 0, 1}, {2, 2, 2});
  crate.scene = "cave";
  const ColliderId first = stage.Add(crate);
  const ColliderId second = stage.Add(crate);
  ASSERT_OK(stage.nav.AddObstacle({.position = {5, 5}, .shape = Circle{1}, .scene = "cave"}));
  const auto refuses = [](NavigationManager& world, std::string_view scene) {
    return Fails(world.RemoveScene(scene), StatusCode::kFailedPrecondition, "World3d::RemoveScene");
  };
  const uint64_t hash = stage.nav.StateHash();
  const WorldSnapshot both = stage.nav.Snapshot();
  EXPECT_TRUE(refuses(stage.nav, "cave"));
  EXPECT_EQ(stage.nav.StateHash(), hash);
  NavigationManager loaded = NavigationManager::Load(stage.nav.Save()).value();
  EXPECT_TRUE(refuses(loaded, "cave"));

  ASSERT_OK(stage.world.RemoveCollider(first));
  EXPECT_TRUE(refuses(stage.nav, "cave"));
  crate.scene = "hut";
  ASSERT_OK(stage.world.UpdateCollider(second, crate));
  EXPECT_TRUE(refuses(stage.nav, "hut"));
  EXPECT_EQ(stage.nav.RemoveScene("cave").value(), 1);

  ASSERT_OK(stage.nav.Restore(both));
  EXPECT_EQ(stage.nav.RemoveScene("hut").value(), 0);
  EXPECT_EQ(stage.world.RemoveScene("cave").value(), 3);
  EXPECT_EQ(stage.nav.RemoveScene("cave").value(), 0);
}

TEST(LevelStateTest, ARemovedColliderKeepsItsIdFromAllLaterOnes) {
  Stage stage;
  const ColliderId gone = stage.Add(Block({1, 0, 1}, {2, 2, 2}));
  ASSERT_OK(stage.world.RemoveCollider(gone));
  NavigationManager loaded = NavigationManager::Load(stage.nav.Save()).value();
  World3d level(loaded);
  EXPECT_NE(level.AddCollider(Block({1, 0, 1}, {2, 2, 2})).value(), gone);
  EXPECT_TRUE(Fails(level.GetCollider(gone), StatusCode::kNotFound, "stale"));
}

TEST(LevelStateTest, AnObstacleThatTheGameRemovesStaysAwayUntilAnUpdate) {
  Stage stage;
  Collider crate = Block({1, 0, 1}, {2, 2, 2});
  const ColliderId id = stage.Add(crate);
  ASSERT_OK(stage.nav.RemoveObstacle(stage.world.ObstaclesOf(id)->at(0)));
  EXPECT_THAT(*stage.world.ObstaclesOf(id), testing::IsEmpty());
  stage.Add(AsGround(Block({-1, -1, -1}, {17, 0.1f, 17})));
  ASSERT_OK(stage.world.SetWalker(1, Walker{}));
  ASSERT_OK(stage.world.SetWalker(2, Walker{}));
  EXPECT_THAT(stage.nav.ListObstacles(), testing::IsEmpty());
  ASSERT_OK(stage.world.UpdateCollider(id, crate));
  EXPECT_EQ(stage.Blocked(2), CellsIn({1, 1, 1, 1}));
  ASSERT_OK(stage.nav.RemoveObstacle(stage.world.ObstaclesOf(id)->at(0)));
  ASSERT_OK(stage.world.RemoveCollider(id));
  EXPECT_THAT(stage.nav.ListObstacles(), testing::IsEmpty());
}

TEST(LevelStateTest, AViewFollowsItsWorldAndOutlivesItSafely) {
  Stage stage;
  {
    NavigationManager moved = std::move(stage.nav);
    stage.Add(Block({1, 0, 1}, {2, 2, 2}));
    EXPECT_TRUE(moved.GetProfile(0).IsBlocked({1, 1}));
  }
  EXPECT_TRUE(Fails(stage.world.GroundHeight({}), StatusCode::kFailedPrecondition, "gone"));
}

TEST(LevelErrorTest, ABadColliderIsNamedAndChangesNothing) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  const std::vector<Vec3> three = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  ColliderShape deep = SphereCollider{1};
  for (int i = 0; i <= kMaxNesting; ++i) deep = CompoundCollider{{{deep}}};
  const HeightfieldCollider flat = {2, 2, {0, 0, 0, 0}};
  const std::pair<Collider, std::string> cases[] = {
      {{{}, MeshCollider{three, {0, 1, 3}}}, "indices[2] is 3, but it has 3 vertices"},
      {{{}, MeshCollider{three, {0, 1}}}, "has 2 indices"},
      {{{}, MeshCollider{{{}, {0, kNan, 0}}, {0, 1, 1}}}, "vertex 1"},
      {{{}, HeightfieldCollider{2, 3, {0, 0, 0, 0}}}, "4 heights, but 2 rows of 3 columns need 6"},
      {{{}, HeightfieldCollider{1, 1, {0}}}, "at least 2"},
      {{{}, HeightfieldCollider{1 << 30, 1 << 30, {}}}, "0 heights"},
      {{{}, HeightfieldCollider{2, 2, {0, 0, kNan, 0}}}, "row 1, column 0"},
      {{{}, HeightfieldCollider{2, 2, {0, 0, 0, 0}, {0, 1, 1}}}, "scale.x"},
      {{{}, flat, {}, AboutZ(0.1f)}, "only about Y"},
      {{{}, HullCollider{three}}, "not in one plane"},
      {{{}, HullCollider{}}, "0 points"},
      {{{}, BoxCollider{{1, -1, 1}}}, "half_extents"},
      {{{}, BoxCollider{}}, "half_extents"},
      {{{}, CapsuleCollider{1, -1}}, "half_height"},
      {{{}, CompoundCollider{{{flat}, {SphereCollider{0}}}}}, "parts[1]: the sphere's radius"},
      {{{}, deep}, "64 deep"},
      {{{kNan, 0, 0}, flat}, "position"},
      {{{}, flat, {}, {0, 0, 0, 0}}, "rotation"},
      {{{1e18f, 0, 0}, SphereCollider{1e18f}}, "reaches"},
      {AsGround({{}, SphereCollider{1}}), "cannot be ground"},
  };
  Stage stage;
  const ColliderId id = stage.Add(Block({1, 0, 1}, {2, 2, 2}));
  const uint64_t hash = stage.nav.StateHash();
  for (const auto& [collider, cause] : cases) {
    EXPECT_TRUE(IsInvalid(stage.world.AddCollider(collider), cause));
    EXPECT_TRUE(IsInvalid(stage.world.UpdateCollider(id, collider), cause));
  }
  EXPECT_TRUE(IsInvalid(stage.world.SetWalker(0, Walker{2, 2}), "head_height"));
  EXPECT_TRUE(IsInvalid(stage.world.SetWalker(0, Walker{.max_slope = 45}), "radians"));
  EXPECT_TRUE(IsInvalid(stage.world.SetWalker(0, Walker{.slope_cost = kNan}), "slope_cost"));
  EXPECT_TRUE(IsInvalid(stage.world.GroundHeight({0, kNan})));
  EXPECT_TRUE(Fails(stage.world.RemoveCollider({9}), StatusCode::kNotFound, "id 9"));
  EXPECT_EQ(stage.nav.StateHash(), hash);
}

TEST(LevelErrorTest, ExtremeSizesAreTakenOrRefusedAndLeaveNothingBehind) {
  ForEachSeed(12, [](Random& random) {
    const float cell = random.Pick({1e-5f, 1.0f, 1e8f});
    Stage stage(8 * cell, cell, {cell * random.Pick({0.0f, -4e6f}), 0});
    const auto size = [&] { return random.Pick({1e-30f, 1e-6f, cell, 3 * cell, 1e9f, 1e17f}); };
    const auto sizes = [&] { return Vec3{size(), size(), size()}; };
    size_t taken = 0;
    for (int i = 0; i < 8; ++i) {
      const Vec3 half = sizes();
      const ColliderShape shapes[] = {BoxCollider{half},
                                      SphereCollider{half.x},
                                      CapsuleCollider{half.x, half.y},
                                      Cuboid({}, half),
                                      HullCollider{{{}, half, sizes(), sizes(), sizes()}},
                                      HeightfieldCollider{2, 2, {0, 1, -1, 0}, half}};
      const absl::Status added =
          stage.world
              .AddCollider({{stage.nav.grid().origin.x + size(), random.Pick({0.0f, 1.0f}), cell},
                            shapes[random.Int(0, 5)],
                            {},
                            RandomTurn(random),
                            random.Percent(40)})
              .status();
      ASSERT_TRUE(added.ok() || IsInvalidArgument(added)) << added;
      taken += added.ok();
      ASSERT_EQ(stage.world.ListColliders()->size(), taken) << added;
      KinematicBody body = {sizes(), {cell, cell, cell}, sizes(), size()};
      ASSERT_OK(stage.world.StepBodies({&body, 1}, 1));
      ASSERT_TRUE(std::isfinite(body.position.x + body.position.y + body.position.z));
      ASSERT_TRUE(std::isfinite(stage.Height(size(), cell)));
    }
    const std::vector<ColliderId> ids = stage.world.ListColliders().value();
    for (const ColliderId id : ids) ASSERT_OK(stage.world.RemoveCollider(id));
    EXPECT_EQ(stage.Blocked(), Cells{});
  });
}

TEST(LevelErrorTest, DamagedAttachmentsAreAnErrorOrAnotherLevel) {
  Stage stage;
  const CompoundCollider parts = {{{SphereCollider{1}},
                                   {HeightfieldCollider{2, 2, {0, 1, 2, 3}}},
                                   {MeshCollider{{{0, 0, 0}, {1, 0, 0}, {0, 1, 1}}, {0, 1, 2}}}}};
  stage.Add({{5, 0, 5}, parts});
  const WorldSnapshot sound = stage.nav.Snapshot();
  internal::AttachmentSet& attachments = internal::AttachmentsOf(stage.nav);
  const std::vector<std::string> keys = attachments.List("flownav.world3d/");
  ASSERT_EQ(keys.size(), 2);
  for (const std::string& key : keys) {
    const std::string bytes = *attachments.Find(key);
    for (size_t at = 0; at < bytes.size(); ++at) {
      attachments.Set(key, bytes.substr(0, at));
      ASSERT_TRUE(Fails(World3d(stage.nav).ListColliders(), StatusCode::kDataLoss, key));
      std::string changed = bytes;
      changed[at] = static_cast<char>(changed[at] ^ 0xc1);
      attachments.Set(key, changed);
      const absl::Status status = World3d(stage.nav).SetWalker(1, Walker{});
      ASSERT_TRUE(status.ok() || IsDataLoss(status) || IsUnimplemented(status)) << status;
      ASSERT_OK(stage.nav.Restore(sound));
    }
  }
}

TEST(LevelErrorSlowTest, AFullWorldRefusesACollider) {
  Stage stage;
  const ColliderId id = stage.Add(Block({1, 0, 1}, {2, 2, 2}));
  while (stage.nav.AddObstacle({.shape = PointShape{}, .active = false}).ok()) continue;
  const uint64_t hash = stage.nav.StateHash();
  EXPECT_TRUE(
      Fails(stage.world.AddCollider(Block({3, 0, 1}, {4, 2, 2})), StatusCode::kResourceExhausted));
  EXPECT_TRUE(Fails(stage.world.SetWalker(1, Walker{}), StatusCode::kResourceExhausted));
  EXPECT_THAT(*stage.world.ListColliders(), testing::ElementsAre(id));
  EXPECT_EQ(stage.nav.StateHash(), hash);

  // With room for one of the two that it needs, it must not use up an id either.
  ASSERT_OK(stage.nav.RemoveObstacle({10}));
  ASSERT_OK(stage.nav.RemoveObstacle({11}));
  ASSERT_OK(stage.world.SetWalker(1, Walker{}));
  ASSERT_EQ(stage.nav.obstacle_count(), kMaxObstacles - 1);
  const uint64_t nearly_full = stage.nav.StateHash();
  EXPECT_TRUE(
      Fails(stage.world.AddCollider(Block({3, 0, 1}, {4, 2, 2})), StatusCode::kResourceExhausted));
  EXPECT_EQ(stage.nav.StateHash(), nearly_full);
}

}  // namespace
}  // namespace flownav::test
