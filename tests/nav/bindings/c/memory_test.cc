// std::bad_alloc becomes an error code, and never passes through the game's own code.
#include <gtest/gtest.h>

#include <cstdint>

#include "flownav/flownav_c.h"
#include "tests/support/count_allocations.h"

namespace {

// An exception that left a job would end the program here, as it would on a worker thread.
void RunWithNoMemory(void*, uint32_t count, flownav_job job, void* data) noexcept {
  memory_is_full = true;
  for (uint32_t i = 0; i < count; ++i) job(data, i);
  memory_is_full = false;
}

flownav_world_options SmallWorld() {
  flownav_world_options options;
  EXPECT_EQ(flownav_world_options_init(&options, sizeof options), FLOWNAV_OK);
  options.width = options.height = 64;
  return options;
}

TEST(Memory, AFailedAllocationIsReportedWithoutAllocating) {
  const flownav_world_options options = SmallWorld();
  flownav_world world = {};
  memory_is_full = true;
  const flownav_result result = flownav_world_create(&options, &world);
  memory_is_full = false;
  EXPECT_EQ(result, FLOWNAV_OUT_OF_MEMORY);
  EXPECT_STREQ(flownav_last_error(), "flownav_world_create: out of memory");
  EXPECT_EQ(world.handle, 0u);
}

TEST(Memory, OneInAJobIsReportedByItsCallAndLosesTheWorld) {
  flownav_world_options options = SmallWorld();
  options.parallel_for = RunWithNoMemory;
  flownav_world world;
  ASSERT_EQ(flownav_world_create(&options, &world), FLOWNAV_OK);
  const flownav_goal goal = {};
  flownav_field field;
  ASSERT_EQ(flownav_field_create(world, &goal, 1, nullptr, &field), FLOWNAV_OK);

  EXPECT_EQ(flownav_fields_solve(world, &field, 1), FLOWNAV_OUT_OF_MEMORY);
  EXPECT_EQ(flownav_world_step(world, 0), FLOWNAV_FAILED_PRECONDITION);
}

}  // namespace
