// Bounds on how a crowd behaves, with a report of how near each was to failing.
#pragma once

#include <string>

#include "gtest/gtest.h"

// Expects `value` to be at most `bound`. When FLOWNAV_MEASURES is set, each test ends by printing
// the range of each of its measures, such as "Door: through s 51..58 of 75 (77%)". Where bounds
// vary, it prints the one that was nearest to failing.
#define EXPECT_WITHIN(measure, value, bound) \
  EXPECT_TRUE(::flownav::test::IsWithin(measure, value, bound))

namespace flownav::test {

testing::AssertionResult IsWithin(const std::string& measure, double value, double bound);

}  // namespace flownav::test
