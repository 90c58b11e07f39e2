#include "tests/nav/levels/world3d/stage.h"

namespace flownav::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Cells BlockedBy(const Collider& collider) {
  Stage stage;
  stage.Add(collider);
  return stage.Blocked();
}

Cells BlockedBy(const Obstacle& obstacle) {
  Stage stage;
  EXPECT_OK(stage.nav.AddObstacle(obstacle));
  return stage.Blocked();
}

TEST(ColliderTest, ABoxBlocksTheCellsUnderItsHalfExtents) {
  EXPECT_EQ(BlockedBy(Collider{{5, 1, 8}, BoxCollider{{2, 1, 1}}}), CellsIn({3, 7, 4, 2}));
}

TEST(ColliderTest, ASphereBlocksItsWidestCircleBetweenStepAndHead) {
  EXPECT_EQ(BlockedBy(Collider{{8, 1, 8}, SphereCollider{5}}), BlockedBy({{8, 8}, Circle{5}}));
  // Its centre is 4 over head height, where its radius is 3.
  EXPECT_EQ(BlockedBy(Collider{{8, 6, 8}, SphereCollider{5}}), BlockedBy({{8, 8}, Circle{3}}));
}

TEST(ColliderTest, ACapsuleStandsAlongYUntilItIsTurned) {
  const CapsuleCollider capsule = {.radius = 1.5f, .half_height = 3};
  EXPECT_EQ(BlockedBy(Collider{{8, 4.5f, 8}, capsule}), BlockedBy({{8, 8}, Circle{1.5f}}));
  EXPECT_THAT(BlockedBy(Collider{{8, 6.5f, 8}, capsule}), IsEmpty());
  EXPECT_EQ(BlockedBy(Collider{{8, 1, 8}, capsule, {}, AboutZ(1.5707964f)}),
            BlockedBy({{8, 8}, Capsule{1.5f, 6}}));
}

TEST(ColliderTest, AHullBlocksOnlyAsWideAsItIsAboveTheStep) {
  const HullCollider pyramid = {
      {{-4, 0, -4}, {4, 0, -4}, {4, 0, 4}, {-4, 0, 4}, {0, 0.8f, 0}, {1, 0.1f, 1}, {0, 0, 4}}};
  EXPECT_EQ(BlockedBy(Collider{{8, 0, 8}, pyramid}), CellsIn({6, 6, 4, 4}));
}

TEST(ColliderTest, AHeightfieldThatIsNotGroundBlocksWhereItRisesOverTheStep) {
  Collider ridge = Hills(16, [](float x, float) { return x >= 6 && x <= 8 ? 9.0f : 0; });
  ridge.ground = false;
  EXPECT_EQ(BlockedBy(ridge), CellsIn({5, 0, 4, 16}));
}

TEST(ColliderTest, OffsetsTurnWithTheirOwnersAsThoseOfObstaclesDo) {
  const CompoundCollider inner = {{{BoxCollider{{2, 1, 0.5f}}, {1, 0, 0}, Yaw(0.4f)}}};
  const CompoundCollider outer = {{{inner, {0, 0, 2}}, {SphereCollider{1}, {-3, 0, 0}}}};
  const Compound flat = {{{Rectangle{4, 1}, {1, 2}, 0.4f}, {Circle{1}, {-3, 0}}}};
  EXPECT_EQ(BlockedBy(Collider{{8, 0, 8}, outer, {1, 1, -1}, Yaw(0.7f)}),
            BlockedBy({.position = {8, 8}, .shape = flat, .rotation = 0.7f, .offset = {1, -1}}));
}

TEST(ColliderTest, AKerbAHighArchAndAFloorBlockNothing) {
  EXPECT_THAT(BlockedBy(Block({2, 0, 2}, {9, 0.4f, 3})), IsEmpty());
  EXPECT_THAT(BlockedBy(Block({2, 2, 2}, {9, 3, 3})), IsEmpty());
  EXPECT_THAT(BlockedBy(Block({-100, -1, -100}, {100, 0, 100})), IsEmpty());
  EXPECT_EQ(BlockedBy(Block({2, 0, 2}, {9, 0.41f, 3})), CellsIn({2, 2, 7, 1}));
  EXPECT_EQ(BlockedBy(Block({2, 1.99f, 2}, {9, 3, 3})), CellsIn({2, 2, 7, 1}));
}

TEST(ColliderTest, EachProfileHasItsOwnStepAndHeadHeight) {
  Stage stage;
  ASSERT_OK(stage.world.SetWalker(1, Walker{.step_height = 1, .head_height = 5}));
  stage.Add(Block({2, 0, 2}, {3, 0.8f, 3}));
  stage.Add(Block({6, 3, 6}, {7, 4, 7}));
  ASSERT_OK(stage.world.SetWalker(2, Walker{.step_height = 0, .head_height = 9}));
  EXPECT_THAT(stage.Blocked(0), ElementsAre(Cell{2, 2}));
  EXPECT_THAT(stage.Blocked(1), ElementsAre(Cell{6, 6}));
  EXPECT_THAT(stage.Blocked(2), ElementsAre(Cell{2, 2}, Cell{6, 6}));
  EXPECT_THAT(stage.Blocked(3), IsEmpty());
  EXPECT_TRUE(stage.Sees({5, 6.5f}, {8, 6.5f})) << "the arch stops only the tall";

  ASSERT_OK(stage.world.SetWalker(2, std::nullopt));
  EXPECT_THAT(stage.Blocked(2), IsEmpty());
  EXPECT_EQ(stage.nav.ListObstacles().size(), 4);
}

TEST(MeshTest, AClosedRockTallerThanAHeadIsSolidInEitherWinding) {
  MeshCollider rock = Cuboid({3, -1, 3}, {9, 7, 8});
  EXPECT_EQ(BlockedBy(Collider{{}, rock}), CellsIn({3, 3, 6, 5}));
  std::reverse(rock.indices.begin(), rock.indices.end());
  EXPECT_EQ(BlockedBy(Collider{{}, rock}), CellsIn({3, 3, 6, 5}));
  std::swap(rock.indices[0], rock.indices[1]);
  rock.indices.insert(rock.indices.end(), {0, 0, 1});
  EXPECT_EQ(BlockedBy(Collider{{}, rock}), CellsIn({3, 3, 6, 5})) << "in mixed windings";
}

TEST(MeshTest, APieceJoinedToItsMirrorImageIsSolid) {
  MeshCollider halves = Cuboid({8, -1, 3}, {2, 7, 8});
  AddCuboid(halves, {8, -1, 3}, {14, 7, 8});
  EXPECT_EQ(BlockedBy(Collider{{}, halves}), CellsIn({2, 3, 12, 5}));
  AddCuboid(halves, {8, -1, 13}, {2, 7, 8});
  AddCuboid(halves, {8, -1, 13}, {14, 7, 8});
  EXPECT_EQ(BlockedBy(Collider{{}, halves}), CellsIn({2, 3, 12, 10})) << "as four quarters";

  MeshCollider by_an_edge = Cuboid({2, -1, 2}, {6, 7, 6});
  AddCuboid(by_an_edge, {6, 7, 6}, {10, -1, 10});
  EXPECT_EQ(BlockedBy(Collider{{}, by_an_edge}).size(), 2 * 4 * 4);
}

TEST(MeshTest, RepeatedAndInnerFacesChangeNothing) {
  MeshCollider rock = Cuboid({3, -1, 3}, {9, 7, 8});
  rock.indices.insert(rock.indices.end(), {0, 1, 2});
  EXPECT_EQ(BlockedBy(Collider{{}, rock}), CellsIn({3, 3, 6, 5}));
  MeshCollider row;
  for (const float x : {3, 5, 7}) AddCuboid(row, {x, 0, 3}, {x + 2, 3, 8});
  EXPECT_EQ(BlockedBy(Collider{{}, row}), CellsIn({3, 3, 6, 5}));
}

TEST(MeshTest, AHollowMeshIsARoom) {
  MeshCollider room = Cuboid({3.5f, 0, 3.5f}, {9.5f, 7, 8.5f});
  room.hollow = true;
  EXPECT_EQ(BlockedBy(Collider{{}, room}).size(), 7 * 6 - 5 * 4);
}

TEST(MeshTest, WallsThatOverlapAtTheCornersLeaveTheirYardOpen) {
  MeshCollider walls = Cuboid({2, 0, 2}, {12, 3, 4});
  AddCuboid(walls, {2, 0, 2}, {4, 3, 12});
  AddCuboid(walls, {10, 0, 2}, {12, 3, 12});
  AddCuboid(walls, {2, 0, 10}, {12, 3, 12});
  Cells ring = CellsIn({2, 2, 10, 10});
  std::erase_if(ring, [](Cell c) { return c.x >= 4 && c.x < 10 && c.y >= 4 && c.y < 10; });
  EXPECT_EQ(BlockedBy(Collider{{}, walls}), ring);
}

TEST(MeshTest, AHouseOfSheetsIsEnteredByItsDoor) {
  for (const bool two_sided : {false, true}) {
    MeshCollider house;
    const auto wall = [&](Vec2 a, Vec2 b, float bottom) {
      AddQuad(house, {a.x, bottom, a.y}, {b.x, bottom, b.y}, {b.x, 3, b.y}, {a.x, 3, a.y});
      if (!two_sided) return;
      AddQuad(house, {b.x, bottom, b.y}, {a.x, bottom, a.y}, {a.x, 3, a.y}, {b.x, 3, b.y});
    };
    wall({3, 3}, {3, 12}, 0);
    wall({3, 12}, {12, 12}, 0);
    wall({12, 12}, {12, 3}, 0);
    wall({3, 3}, {5.5f, 3}, 0);
    wall({5.5f, 3}, {8.5f, 3}, 2.2f);
    wall({8.5f, 3}, {12, 3}, 0);
    AddQuad(house, {3, 3, 3}, {12, 3, 3}, {12, 3, 12}, {3, 3, 12});
    Stage stage;
    stage.Add({.shape = house});
    EXPECT_TRUE(stage.Reaches({0.5f, 14.5f}, {7.5f, 7.5f}));
    EXPECT_TRUE(stage.Sees({7, 0}, {7, 7}));
    EXPECT_FALSE(stage.Sees({0, 7}, {7, 7}));
    ASSERT_OK(stage.world.SetWalker(0, Walker{.head_height = 2.5f}));
    EXPECT_FALSE(stage.Reaches({0.5f, 14.5f}, {7.5f, 7.5f}));
  }
}

TEST(MeshSlowTest, AFootprintTooIntricateForOneShapeIsSeveralObstacles) {
  MeshCollider posts;
  for (const Cell at : CellsIn({0, 0, 260, 260})) {
    const float x = 2.0f * at.x + 0.25f;
    const float z = 2.0f * at.y + 0.5f;
    AddQuad(posts, {x, 0, z}, {x + 0.5f, 0, z}, {x + 0.5f, 3, z}, {x, 3, z});
  }
  Stage stage(520);
  const ColliderId id = stage.Add({.shape = posts});
  EXPECT_EQ(stage.Blocked().size(), 260 * 260);
  EXPECT_EQ(stage.world.ObstaclesOf(id)->size(), 2);
  ASSERT_OK(stage.world.UpdateCollider(id, Block({0, 0, 0}, {1, 1, 1})));
  EXPECT_EQ(stage.nav.ListObstacles().size(), 1);
}

TEST(ColliderTest, ItsObstacleCarriesItsFlagsAndLeadsBackToIt) {
  Stage stage;
  Collider cover = Block({4, 0, 4.25f}, {5, 1, 7.25f});
  cover.blocks_sight = false;
  cover.groups = {kEnemyGroup, kDefaultGroup};
  cover.user = 77;
  const ColliderId id = stage.Add(cover);
  EXPECT_TRUE(stage.Sees({0, 5}, {9, 5}));
  Ray shot = {{0, 5}, {9, 5}, LinePurpose::kBullets};
  const RayHit hit = stage.nav.queries().Raycast(shot).value().value();
  EXPECT_EQ(hit.point, (Vec2{4, 5}));
  EXPECT_EQ(hit.user, 77);
  EXPECT_EQ(stage.world.ColliderOf(hit.obstacle).value(), id);
  EXPECT_TRUE(*stage.nav.queries().IsLineClear({{0, 4.2f}, {9, 4.2f}, LinePurpose::kBullets}));
  shot.groups.filter = kPlayerGroup;
  EXPECT_TRUE(*stage.nav.queries().IsLineClear(shot));

  ASSERT_OK(stage.nav.SetProfileView(1, ProfileView{.base = 0, .without = kEnemyGroup}));
  EXPECT_THAT(stage.Blocked(1), IsEmpty());
  EXPECT_EQ(stage.nav.GetField({Goal::RimOf(hit.obstacle)})->Sample({3.5f, 5.5f}).state,
            SampleState::kArrived);
}

TEST(ColliderTest, ItsObstacleKeepsItsIdWhileItBlocksNothing) {
  Stage stage;
  Collider gate = Block({4, 0, 4}, {5, 3, 5});
  const ColliderId id = stage.Add(gate);
  const std::vector<ObstacleId> obstacles = stage.world.ObstaclesOf(id).value();
  for (const auto& [y, active] : {std::pair(9.0f, true), {1.5f, false}, {1.5f, true}}) {
    gate.position.y = y;
    gate.active = active;
    ASSERT_OK(stage.world.UpdateCollider(id, gate));
    EXPECT_EQ(stage.Blocked().size(), y < 2 && active ? 1 : 0);
    EXPECT_EQ(stage.nav.queries().LiveObstacles().size(), stage.Blocked().size());
    EXPECT_EQ(stage.world.ObstaclesOf(id).value(), obstacles);
  }
}

}  // namespace
}  // namespace flownav::test
