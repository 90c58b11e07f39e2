// The judge of movement, on crowds whose faults are known.
#include "bench/measures/quality.h"

#include <memory>
#include <vector>

#include "tests/support/expect.h"

namespace flownav::bench {
namespace {

// Each unit slides along x through anything, but for those in the row `frozen`.
class Ghosts final : public CrowdPeer {
 public:
  Ghosts(const TrafficScene& scene, float frozen)
      : positions_(scene.armies[0].places), frozen_(frozen) {}

  double Run(int ticks) override {
    for (Vec2& at : positions_) {
      if (at.y != frozen_) at.x += static_cast<float>(ticks) * kUnitSpeed * kTickSeconds;
    }
    return 0;
  }
  std::vector<Vec2> Positions() override { return positions_; }
  void TakeOut(int /*index*/) override {}

 private:
  std::vector<Vec2> positions_;
  float frozen_;
};

Quality JudgeGhosts(const std::vector<Vec2>& places, float frozen = 0) {
  return JudgeQuality({Map(64, 8), {{places, {60.5f, 4.5f}}}}, [&](const TrafficScene& scene) {
    return std::make_unique<Ghosts>(scene, frozen);
  });
}

TEST(QualityTest, MeasuresTheLengthAndOverlapOfAColumn) {
  // The last two overlap by half their width.
  const Quality quality = JudgeGhosts({{20.5f, 4.5f}, {10.5f, 4.5f}, {3.2f, 4.5f}, {2.8f, 4.5f}});
  EXPECT_EQ(quality.missing, 0);
  EXPECT_EQ(quality.time, 1);
  EXPECT_NEAR(quality.length, 18.0 / 2, 0.5);
  EXPECT_NEAR(quality.overlap, 0.25, 1e-3);
  EXPECT_EQ(quality.stuck, 0);
}

TEST(QualityTest, GivesUpOnAUnitThatIsStuck) {
  const Quality quality =
      JudgeGhosts({{2.5f, 4.5f}, {4.5f, 4.5f}, {6.5f, 4.5f}, {30.5f, 1.5f}}, 1.5f);
  EXPECT_EQ(quality.missing, 1);
  EXPECT_EQ(quality.time, kLongestQualityTime);
  EXPECT_EQ(quality.stuck, 0.25);
  EXPECT_EQ(quality.overlap, 0);
}

TEST(QualityTest, ASmallArmyRoundsACornerInEitherCrowd) {
  std::vector<CrowdMaker> makers = {MakeFlownavCrowd};
#ifdef FLOWNAV_HAVE_DETOUR
  makers.emplace_back([](const TrafficScene& scene) { return MakeDetourCrowd(scene, true); });
#endif
  for (const CrowdMaker& make : makers) {
    const Quality quality = JudgeQuality(TrafficScene::Named("corner", 9), make);
    EXPECT_EQ(quality.missing, 0);
    EXPECT_NEAR(quality.time, 1, 0.2);
  }
}

}  // namespace
}  // namespace flownav::bench
