// Numbered layers, and claims on them.
#include "tests/support/expect.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

class Layers : public testing::Test {
 protected:
  static constexpr Cell kHere = {33, 2};

  void PaintHere(uint8_t layer, const Paint& paint) {
    ASSERT_OK(ground_.Apply({FillRect{{kHere.x, kHere.y, 1, 1}, paint}}, layer));
  }

  NavigationManager world_ = MakeWorld(Terrain(40, 8));
  GridProfile& ground_ = world_.GetProfile(0);
};

TEST_F(Layers, ACellIsBlockedUntilEveryLayerOpensIt) {
  ASSERT_OK(ground_.MarkBlocked(kHere));
  PaintHere(1, kWallPaint);
  ground_.ResetMaps();
  EXPECT_TRUE(ground_.IsBlocked(kHere));
  EXPECT_EQ(ground_.revision(), 1);
  PaintHere(1, kBlankPaint);
  EXPECT_FALSE(ground_.IsBlocked(kHere));
}

TEST_F(Layers, TheHighestCostOtherThanOneWins) {
  PaintHere(1, {.cost = 0.25f});
  EXPECT_EQ(ground_.GetCost(kHere), 0.25f);
  PaintHere(kSlopeLayer, {.cost = 0.5f});
  EXPECT_EQ(ground_.GetCost(kHere), 0.5f);
  PaintHere(kSlopeLayer, {.cost = 1});
  EXPECT_EQ(ground_.GetCost(kHere), 0.25f);
}

TEST_F(Layers, ADeckCoversThemUntilItIsRemoved) {
  PaintHere(1, {.blocked = true, .cost = 4});
  const ObstacleId bridge =
      world_.AddObstacle({.position = {33, 2}, .shape = Rectangle{4, 4}, .deck = true}).value();
  PaintHere(2, kWallPaint);
  EXPECT_FALSE(ground_.IsBlocked(kHere));
  EXPECT_EQ(ground_.GetCost(kHere), 1);
  ASSERT_OK(world_.RemoveObstacle(bridge));
  EXPECT_TRUE(ground_.IsBlocked(kHere));
  EXPECT_EQ(ground_.GetCost(kHere), 4);
}

TEST_F(Layers, AViewShowsEachLayerOfItsBaseAsOneRevision) {
  ASSERT_OK(world_.SetProfileView(1, ProfileView{.base = 0}));
  const GridProfile& view = world_.GetProfile(1);
  const uint64_t revision = view.revision();
  ASSERT_OK(ground_.Apply({FillLine{{0, 2}, {39, 2}, kWallPaint}, FillRect{{}, kWallPaint}}, 9));
  EXPECT_TRUE(view.IsBlocked(kHere));
  EXPECT_EQ(view.revision(), revision + 1);
  ground_.ReleaseLayer(9);
  EXPECT_FALSE(view.IsBlocked(kHere));
}

TEST_F(Layers, TheHashTellsWhichLayerHoldsAWall) {
  const uint64_t blank = world_.StateHash();
  PaintHere(1, kWallPaint);
  const uint64_t on_first = world_.StateHash();
  PaintHere(2, kWallPaint);
  EXPECT_NE(world_.StateHash(), on_first);
  PaintHere(1, kBlankPaint);
  EXPECT_NE(world_.StateHash(), on_first);
  PaintHere(2, kBlankPaint);
  EXPECT_EQ(world_.StateHash(), blank);
}

TEST_F(Layers, ClaimsTakeTheLowestThatIsFreeUntilNoneIs) {
  EXPECT_EQ(ground_.ClaimLayer(2).value(), 2);
  EXPECT_EQ(ground_.ClaimLayer().value(), 1);
  for (int layer = 3; layer <= 254; ++layer) ASSERT_EQ(ground_.ClaimLayer().value(), layer);
  EXPECT_TRUE(Fails(ground_.ClaimLayer(), absl::StatusCode::kResourceExhausted));
  EXPECT_TRUE(Fails(ground_.ClaimLayer(40), absl::StatusCode::kAlreadyExists, "40"));
  EXPECT_EQ(world_.GetProfile(1).ClaimLayer().value(), 1);
  ground_.ReleaseLayer(40);
  EXPECT_EQ(ground_.ClaimLayer().value(), 40);
}

TEST_F(Layers, TheManualAndSlopeLayersCannotBeClaimed) {
  EXPECT_FALSE(ground_.ClaimLayer(kManualLayer).ok());
  EXPECT_FALSE(ground_.ClaimLayer(kSlopeLayer).ok());
}

TEST_F(Layers, AClaimKeepsTheCellsAndAReleaseClearsThem) {
  PaintHere(1, kWallPaint);
  PaintHere(2, {.cost = 3});
  const uint64_t hash = world_.StateHash();
  ASSERT_OK(ground_.ClaimLayer(1));
  EXPECT_EQ(world_.StateHash(), hash);
  ground_.ReleaseLayer(1);
  EXPECT_FALSE(ground_.IsBlocked(kHere));
  EXPECT_EQ(ground_.GetCost(kHere), 3);
}

TEST_F(Layers, ClaimsAreNeitherSavedNorRolledBack) {
  const WorldSnapshot snapshot = world_.Snapshot();
  ASSERT_OK(ground_.ClaimLayer(5));
  EXPECT_OK(NavigationManager::Load(world_.Save()).value().GetProfile(0).ClaimLayer(5));
  ASSERT_OK(world_.Restore(snapshot));
  EXPECT_TRUE(Fails(ground_.ClaimLayer(5), absl::StatusCode::kAlreadyExists));
}

}  // namespace
}  // namespace flownav::test
