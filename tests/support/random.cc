#include "tests/support/random.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <string>

namespace flownav::test {

void ForEachSeed(int count, absl::FunctionRef<void(Random&)> trial) {
  int first = 0;
  const char* soak = std::getenv("FLOWNAV_SOAK");
  if (soak != nullptr) count *= std::max(1, std::stoi(soak));
  if (const char* seed = std::getenv("FLOWNAV_SEED")) {
    first = std::stoi(seed);
    if (soak == nullptr) count = 1;
  }
  for (int seed = first; seed < first + count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("FLOWNAV_SEED=" + std::to_string(seed));
    Random random(seed);
    trial(random);
  }
}

}  // namespace flownav::test
