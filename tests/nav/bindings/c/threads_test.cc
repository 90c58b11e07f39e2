// The job system callback, and calls from several threads.
#include <atomic>
#include <functional>
#include <stdexcept>
#include <thread>

#include "tests/nav/bindings/c/support.h"
#include "tests/support/thread_executor.h"

namespace flownav::test {
namespace {

// The context is a std::function<void()> that runs before the jobs.
void RunHookThenJobs(void* context, uint32_t count, flownav_job job, void* data) {
  (*static_cast<std::function<void()>*>(context))();
  for (uint32_t i = 0; i < count; ++i) job(data, i);
}

flownav_result SolveOneField(const CWorld& world) {
  const flownav_field field = world.Field(GoalAt(1, 1));
  return flownav_fields_solve(world, &field, 1);
}

uint64_t March(const CWorld& world) {
  std::vector<flownav_agent_id> ids;
  for (int x = 1; x < 31; ++x) {
    for (int y = 1; y < 21; ++y) ids.push_back(world.AddAgent({x + 0.5f, y + 0.5f}));
  }
  const flownav_goal goal = GoalAt(60, 28);
  EXPECT_C(flownav_agents_move(world, ids.data(), ids.size(), &goal, 1, nullptr));
  EXPECT_C(flownav_world_step(world, 0.5f));
  return world.Hash();
}

TEST(Threads, AJobSystemDoesTheWorkAndChangesNoResult) {
  ThreadExecutor threads(3);
  const CWorld world(
      [](void* context, uint32_t count, flownav_job job, void* data) {
        static_cast<ThreadExecutor*>(context)->ParallelFor(count, [&](size_t i) { job(data, i); });
      },
      &threads);
  EXPECT_EQ(March(world), March(CWorld()));
  EXPECT_GT(threads.jobs(), 8);
}

// It would hang if the calls shared a lock.
TEST(Threads, OtherWorldsGoOnWhileOneIsInACall) {
  bool ran = false;
  std::function<void()> hook = [&] {
    std::thread([&] {
      const CWorld other;
      ran = SolveOneField(other) == FLOWNAV_OK;
    }).join();
  };
  EXPECT_C(SolveOneField(CWorld(RunHookThenJobs, &hook)));
  EXPECT_TRUE(ran);
}

TEST(Threads, AWorldRefusesACallFromItsOwnJobSystem) {
  std::function<void()> hook;
  const CWorld world(RunHookThenJobs, &hook);
  testing::AssertionResult refused = testing::AssertionFailure();
  hook = [&] {
    refused = Refused(flownav_world_destroy(world), FLOWNAV_FAILED_PRECONDITION, "parallel_for");
  };
  EXPECT_C(SolveOneField(world));
  EXPECT_TRUE(refused);
}

TEST(Threads, CallsOnOneWorldTakeTurnsUntilItIsDestroyed) {
  const CWorld world;
  const flownav_field field = world.Field(GoalAt(1, 1));
  std::atomic<int> rounds = 0;
  const auto work = [&] {
    const flownav_vec2 point = {60, 30};
    flownav_sample sample;
    while (flownav_profile_fill(world, 0, {9, 9, 2, 2}, {0, 1.0f + ++rounds % 3}) == FLOWNAV_OK &&
           flownav_field_sample(field, &point, 1, &sample) == FLOWNAV_OK) {
      EXPECT_EQ(sample.state, FLOWNAV_SAMPLE_MOVING);
    }
    EXPECT_THAT(flownav_last_error(), testing::HasSubstr("is stale"));
  };
  std::thread first(work), second(work);
  while (rounds < 200) std::this_thread::yield();
  EXPECT_C(flownav_world_destroy(world));
  first.join();
  second.join();
}

TEST(Threads, EachHasItsOwnLastError) {
  ASSERT_NE(flownav_cache_evict({}), FLOWNAV_OK);
  std::thread([] {
    EXPECT_STREQ(flownav_last_error(), "");
    EXPECT_NE(flownav_world_step({}, 0), FLOWNAV_OK);
  }).join();
  EXPECT_STREQ(flownav_last_error(), "flownav_cache_evict: the world handle is null");
}

void ExpectLost(const CWorld& world) {
  EXPECT_TRUE(Refused(flownav_world_step(world, 0), FLOWNAV_FAILED_PRECONDITION, "was lost"));
  EXPECT_C(flownav_world_destroy(world));
  EXPECT_TRUE(Refused(flownav_world_destroy(world), FLOWNAV_INVALID_HANDLE, "is stale"));
  EXPECT_C(SolveOneField(CWorld()));
}

TEST(Threads, AJobSystemThatLeavesOutAJobLosesTheWorld) {
  const CWorld world([](void*, uint32_t, flownav_job, void*) {});
  EXPECT_TRUE(Refused(SolveOneField(world), FLOWNAV_INTERNAL, "ran 0 of 1 jobs"));
  ExpectLost(world);
}

TEST(Threads, AJobSystemThatMakesUpAJobLosesTheWorld) {
  const CWorld world([](void*, uint32_t count, flownav_job job, void* data) { job(data, count); });
  EXPECT_TRUE(Refused(SolveOneField(world), FLOWNAV_INTERNAL, "ran job 1 of 1"));
  ExpectLost(world);
}

TEST(Threads, WhatAJobSystemThrowsBecomesAnError) {
  std::function<void()> hook = [] { throw std::runtime_error("the pool is shut down"); };
  const CWorld world(RunHookThenJobs, &hook);
  EXPECT_TRUE(Refused(SolveOneField(world), FLOWNAV_INTERNAL, "the pool is shut down"));
  ExpectLost(world);
}

}  // namespace
}  // namespace flownav::test
