// The crowd's vector code against a search of all pairs, and against itself with one lane.
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "nav/crowd/crowd_kernel.h"
#include "nav/routes/vec.h"
#include "tests/nav/agents/support/scene.h"
#include "tests/support/hwy_targets.h"
#include "tests/support/random.h"

namespace flownav::test {
namespace {

// Clumps of mixed sizes, some so far apart that the tables of bins wrap round.
std::vector<internal::Disc> ClumpsOfDiscs(Random& random) {
  const float spread = random.Pick({10.f, 60.f, 16000.f});
  std::vector<internal::Disc> discs;
  for (int clump = random.Int(1, 5); clump > 0; --clump) {
    const Vec2 corner{random.Real(0, spread), random.Real(0, spread)};
    const float side = random.Real(6, 20);
    for (int i = random.Int(1, 30); i > 0; --i) {
      discs.push_back({corner + Vec2{random.Real(0, side), random.Real(0, side)},
                       random.Pick({0.05f, 0.3f, 0.4f, 0.4f, 0.9f, 2.5f})});
    }
  }
  return discs;
}

std::vector<uint32_t> NearByAllPairs(const internal::Bins& bins, uint32_t place) {
  std::vector<uint32_t> near;
  for (uint32_t other = 0; other < bins.slots().size(); ++other) {
    const Vec2 offset = bins.disc(other).center - bins.disc(place).center;
    const float range = (bins.disc(other).radius + bins.disc(place).radius) * internal::kLook;
    if (other != place && internal::Dot(offset, offset) < range * range) near.push_back(other);
  }
  return near;
}

TEST(CrowdKernel, FindsTheNeighboursThatAllPairsGive) {
  size_t neighbours = 0;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const internal::CrowdKernel& kernel = internal::ChooseCrowdKernel();
    ForEachSeed(30, [&](Random& random) {
      const std::vector<internal::Disc> discs = ClumpsOfDiscs(random);
      std::vector<uint32_t> slots(discs.size());
      std::iota(slots.begin(), slots.end(), 0);
      internal::Bins bins;
      bins.Sort(slots, discs);
      internal::PerMember<internal::Bins::Found> found;
      internal::Pack pack;
      for (uint32_t place = 0; place < slots.size(); ++place) {
        const uint32_t member = place % internal::kPackSize;
        const uint32_t left = std::min<uint32_t>(internal::kPackSize, slots.size() - place);
        if (member == 0) kernel.find_for_pack(bins, place, (1u << left) - 1, found, pack);
        std::vector near(found[member].begin(), found[member].begin() + pack.count[member]);
        std::ranges::sort(near);
        ASSERT_EQ(near, NearByAllPairs(bins, place)) << hwy::TargetName(target);
        neighbours += near.size();
      }
    });
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_GT(neighbours, 1000u);
}

// Squads cross in the open, where most are plain movers: of unequal sizes, speeds and priorities,
// in formation, heaped on one spot, or in the way.
uint64_t HashOfMelee(Random random, int64_t target) {
  hwy::SetSupportedTargetsForTest(target);
  NavigationManager world = NavigationManager::Create({.width = 48, .height = 48}).value();
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_OK(world.GetProfile(0).SetCostRect({18, 18, 5, 9}, random.Pick({0.5f, 1.f, 2.f})));
  for (int squad = 0; squad < 6; ++squad) {
    const Vec2 corner{random.Real(14, 26), random.Real(14, 26)};
    const float side = random.Pick({0.f, 4.f, 7.f, 7.f, 9.f});
    const bool mixed = random.Percent(40);
    std::vector<AgentOptions> agents(random.Int(1, random.Percent(10) ? 130 : 40));
    for (AgentOptions& agent : agents) {
      agent = {.position = corner + Vec2{random.Real(0, side), random.Real(0, side)},
               .radius = mixed ? random.Pick({0.25f, 0.4f, 0.9f}) : 0.4f,
               .speed = mixed ? random.Pick({1.f, 2.8f, 3.f, 12.f}) : 3,
               .priority = static_cast<uint8_t>(mixed && random.Percent(30)),
               .team = static_cast<uint8_t>(squad % 2)};
    }
    const std::vector<AgentId> ids = world.agents().AddAll(agents).value();
    const Goal goal = Goal::At({random.Real(12, 36), random.Real(12, 36)});
    if (random.Percent(85)) {
      EXPECT_OK(world.agents().Move(ids, goal, {.keep_shape = random.Percent(30)}));
    }
  }
  for (int tick = 0; tick < 40; ++tick) EXPECT_OK(world.Step(0.05f));
  return world.StateHash();
}

TEST(CrowdKernel, MovesPacksAsItWouldEachAgentAlone) {
  const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
  if (targets.size() == 1) GTEST_SKIP() << "this build has one instruction set";
  ForEachSeed(8, [&](Random& random) {
    const uint64_t alone = HashOfMelee(random, targets.back());
    for (size_t i = 0; i + 1 < targets.size(); ++i) {
      EXPECT_EQ(HashOfMelee(random, targets[i]), alone) << hwy::TargetName(targets[i]);
    }
  });
}

}  // namespace
}  // namespace flownav::test
