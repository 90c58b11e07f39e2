// Runs the solver on each instruction set that this machine has.
#pragma once

#include <cstdint>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/hwy_targets.h"
#include "tests/support/oracles.h"

namespace flownav::test {

// A manager picks its kernel when it is created, so these keep theirs once the mock is lifted.
inline std::vector<NavigationManager> MakeWorldOnEachTarget(const Terrain& terrain) {
  std::vector<NavigationManager> worlds;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    worlds.push_back(MakeWorld(terrain));
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_EQ(worlds.back().fields().instruction_set(), hwy::TargetName(target));
  }
  return worlds;
}

inline void ExpectExactOnEachTarget(std::vector<NavigationManager>& worlds, FieldRequest request) {
  for (const Metric metric : kMetrics) {
    request.metric = metric;
    const std::vector<float> expected =
        ReferenceFor(worlds[0], request, worlds[0].GetField(request).value());
    for (NavigationManager& world : worlds) {
      EXPECT_TRUE(
          SameBits(world.GetField(request)->ReadDistances(), expected, world.grid().columns))
          << world.fields().instruction_set()
          << (metric == Metric::kOctile ? ", octile" : ", any-angle") << ", radius "
          << request.radius;
    }
  }
}

}  // namespace flownav::test
