// Fails each large allocation of a short game in turn. The small ones include those inside Abseil
// and nlohmann/json, which do not survive a failure.
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <new>
#include <string>

#include "flownav/flownav_c.h"

namespace {
constexpr size_t kLargeBytes = 4096;
// Large allocations fail once this reaches zero. Negative for never.
int64_t allocations_left = -1;
}  // namespace

void* operator new(size_t bytes, std::align_val_t alignment) {
  if (bytes >= kLargeBytes && allocations_left == 0) throw std::bad_alloc();
  if (bytes >= kLargeBytes && allocations_left > 0) --allocations_left;
  const auto unit = static_cast<size_t>(alignment);
  return std::aligned_alloc(unit, (bytes / unit + 1) * unit);
}
void* operator new(size_t bytes) {
  return operator new (bytes, std::align_val_t{alignof(std::max_align_t)});
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, size_t, std::align_val_t) noexcept { std::free(memory); }

namespace {

// An exception that left a job would end the program here, as it would on a worker thread.
void RunInOrder(void*, uint32_t count, flownav_job job, void* data) noexcept {
  for (uint32_t i = 0; i < count; ++i) job(data, i);
}

#define TRY(call) \
  if (const flownav_result result = (call); result != FLOWNAV_OK) return result

flownav_result Play(flownav_world& world) {
  flownav_world_options options;
  TRY(flownav_world_options_init(&options, sizeof options));
  options.width = 64;
  options.height = 32;
  options.field_cache_bytes = 1;
  options.parallel_for = RunInOrder;
  TRY(flownav_world_create(&options, &world));
  TRY(flownav_profile_fill(world, 0, {30, 0, 4, 20}, {FLOWNAV_PAINT_BLOCK, 0}));

  flownav_obstacle obstacle;
  TRY(flownav_obstacle_init(&obstacle, sizeof obstacle));
  obstacle.position = {10, 10};
  obstacle.shape.width = obstacle.shape.height = 3;
  flownav_obstacle_id obstacle_id = 0;
  TRY(flownav_obstacle_add(world, &obstacle, &obstacle_id));
  flownav_sensor sensor;
  TRY(flownav_sensor_init(&sensor, sizeof sensor));
  sensor.shape.width = sensor.shape.height = 3;
  flownav_sensor_id sensor_id = 0;
  TRY(flownav_sensor_add(world, &sensor, &sensor_id));

  flownav_goal goal = {};
  goal.position = {60, 4};
  flownav_field field;
  TRY(flownav_field_create(world, &goal, 1, nullptr, &field));
  TRY(flownav_fields_solve(world, &field, 1));
  const flownav_vec2 point = {2, 2};
  flownav_bool cuts_off = 0;
  TRY(flownav_query_preview(world, &obstacle, &goal, 1, nullptr, &point, 1, nullptr, &cuts_off));
  flownav_edit flood;
  TRY(flownav_edit_init(&flood, sizeof flood));
  flood.type = FLOWNAV_EDIT_FLOOD;
  flood.paint.cost = 2;
  flownav_undo undo;
  TRY(flownav_profile_edit(world, 0, &flood, 1, &undo));
  TRY(flownav_profile_set_view(world, 1, {1, 0, FLOWNAV_GROUP_ENEMY}));
  uint32_t count = 0;
  TRY(flownav_field_trace(field, point, nullptr, 0, &count));

  flownav_agent agent;
  TRY(flownav_agent_init(&agent, sizeof agent));
  flownav_agent_id agent_id = 0;
  TRY(flownav_agents_add(world, &agent, 1, &agent_id));
  TRY(flownav_agents_move(world, &agent_id, 1, &goal, 1, nullptr));
  flownav_snapshot snapshot;
  TRY(flownav_snapshot_create(world, &snapshot));
  TRY(flownav_world_step(world, 0.1f));
  obstacle.position = {40, 10};
  TRY(flownav_obstacle_update(world, obstacle_id, &obstacle));
  TRY(flownav_world_step(world, 0.1f));
  TRY(flownav_snapshot_restore(snapshot));

  static char bytes[1 << 16];
  uint64_t size = 0;
  TRY(flownav_world_save(world, bytes, sizeof bytes, &size));
  flownav_world loaded;
  TRY(flownav_world_load(bytes, size, nullptr, &loaded));
  TRY(flownav_world_destroy(loaded));
  return flownav_field_destroy(field);
}

void FailEachAllocation(const std::function<flownav_result(flownav_world&)>& play) {
  int64_t allowed = 0;
  for (;; ++allowed) {
    flownav_world world = {};
    allocations_left = allowed;
    const flownav_result result = play(world);
    const flownav_result destroyed = world.handle == 0 ? 0 : flownav_world_destroy(world);
    allocations_left = -1;
    ASSERT_EQ(destroyed, FLOWNAV_OK);
    if (result == FLOWNAV_OK) break;
    ASSERT_EQ(result, FLOWNAV_OUT_OF_MEMORY) << flownav_last_error();
  }
  EXPECT_GT(allowed, 0);
}

TEST(Memory, RunningOutInAGameIsAnError) { FailEachAllocation(Play); }

constexpr char kTmx[] = R"(<map width="2" height="1" tilewidth="8" tileheight="8">
  <layer><data encoding="csv">1,0</data></layer></map>)";
constexpr char kTmj[] = R"({"type": "map", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
  "layers": [{"data": [1, 0]}]})";

TEST(Memory, RunningOutInAMapIsAnError) {
  const std::string path = testing::TempDir() + "flownav_c_memory_" + std::to_string(getpid());
  for (const char* map :
       {"type octile\nheight 1\nwidth 2\nmap\n.@\n", "1,0,2\n0,3,0\n", kTmx, kTmj}) {
    std::ofstream(path) << map;
    FailEachAllocation([&](flownav_world& world) {
      return flownav_world_load_map(path.c_str(), nullptr, nullptr, &world);
    });
  }
  std::remove(path.c_str());
}

}  // namespace
