// Runs the fuzz targets on their committed inputs, with any compiler.
#include <gtest/gtest.h>

#include <iostream>
#include <string>

#include "tests/fuzz/targets.h"

namespace flownav::fuzz {
namespace {

class FuzzReplayTest : public testing::TestWithParam<Target> {};

// A seed that is refused would leave the search outside the reader.
TEST_P(FuzzReplayTest, EverySeedIsAccepted) {
  const Inputs seeds = SeedsOf(GetParam());
  ASSERT_FALSE(seeds.empty());
  for (const auto& [name, input] : seeds) EXPECT_TRUE(GetParam().run(input)) << name;
}

TEST_P(FuzzReplayTest, NonsenseIsRefused) { EXPECT_FALSE(GetParam().run("nonsense")); }

// A target aborts at a fault, so the name is printed first.
TEST_P(FuzzReplayTest, NoFindingBreaksAPromiseAgain) {
  for (const auto& [name, input] : FindingsOf(GetParam())) {
    std::cerr << name << '\n';
    GetParam().run(input);
  }
}

INSTANTIATE_TEST_SUITE_P(, FuzzReplayTest, testing::ValuesIn(kTargets),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace flownav::fuzz
