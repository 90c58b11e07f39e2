// Numbered layers, and claims on them.
#include "profiles/grid/layers.h"
#include "tests/support/expect.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

class Layers : public testing::Test {
 protected:
  static constexpr Cell kHere = {33, 2};

  void PaintHere(uint8_t layer, const Paint& paint) {
    ASSERT_OK(layers_.Apply({FillRect{{kHere.x, kHere.y, 1, 1}, paint}}, layer));
  }

  NavigationManager world_ = MakeWorld(Terrain(40, 8));
  GridProfile& ground_ = world_.GetProfile(0);
  internal::ProfileLayers layers_{ground_};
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
  PaintHere(internal::kSlopeLayer, {.cost = 0.5f});
  EXPECT_EQ(ground_.GetCost(kHere), 0.5f);
  PaintHere(internal::kSlopeLayer, {.cost = 1});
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
  ASSERT_OK(layers_.Apply({FillLine{{0, 2}, {39, 2}, kWallPaint}, FillRect{{}, kWallPaint}}, 9));
  EXPECT_TRUE(view.IsBlocked(kHere));
  EXPECT_EQ(view.revision(), revision + 1);
  layers_.Release(9);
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
  EXPECT_EQ(layers_.Claim(2).value(), 2);
  EXPECT_EQ(layers_.Claim().value(), 1);
  for (int layer = 3; layer <= 254; ++layer) ASSERT_EQ(layers_.Claim().value(), layer);
  EXPECT_TRUE(Fails(layers_.Claim(), absl::StatusCode::kResourceExhausted));
  EXPECT_TRUE(Fails(layers_.Claim(40), absl::StatusCode::kAlreadyExists, "40"));
  EXPECT_EQ(internal::ProfileLayers(world_.GetProfile(1)).Claim().value(), 1);
  layers_.Release(40);
  EXPECT_EQ(layers_.Claim().value(), 40);
}

TEST_F(Layers, TheManualAndSlopeLayersCannotBeClaimed) {
  EXPECT_FALSE(layers_.Claim(internal::kManualLayer).ok());
  EXPECT_FALSE(layers_.Claim(internal::kSlopeLayer).ok());
}

TEST_F(Layers, AClaimKeepsTheCellsAndAReleaseClearsThem) {
  PaintHere(1, kWallPaint);
  PaintHere(2, {.cost = 3});
  const uint64_t hash = world_.StateHash();
  ASSERT_OK(layers_.Claim(1));
  EXPECT_EQ(world_.StateHash(), hash);
  layers_.Release(1);
  EXPECT_FALSE(ground_.IsBlocked(kHere));
  EXPECT_EQ(ground_.GetCost(kHere), 3);
}

TEST_F(Layers, ClaimsAreNeitherSavedNorRolledBack) {
  const WorldSnapshot snapshot = world_.Snapshot();
  ASSERT_OK(layers_.Claim(5));
  NavigationManager loaded = NavigationManager::Load(world_.Save()).value();
  EXPECT_OK(internal::ProfileLayers(loaded.GetProfile(0)).Claim(5));
  ASSERT_OK(world_.Restore(snapshot));
  EXPECT_TRUE(Fails(layers_.Claim(5), absl::StatusCode::kAlreadyExists));
}

}  // namespace
}  // namespace flownav::test
