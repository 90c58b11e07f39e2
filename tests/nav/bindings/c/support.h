// Conveniences for calling the C API from tests.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flownav/flownav.h"
#include "flownav/flownav_c.h"
#include "flownav/world3d/world3d.h"
#include "tests/support/expect.h"

#define ASSERT_C(call) ASSERT_EQ(call, FLOWNAV_OK) << flownav_last_error()
#define EXPECT_C(call) EXPECT_EQ(call, FLOWNAV_OK) << flownav_last_error()

namespace flownav::test {

inline constexpr flownav_groups kUsualGroups = {FLOWNAV_GROUP_DEFAULT, FLOWNAV_ALL_GROUPS};
inline constexpr flownav_paint kBlock = {FLOWNAV_PAINT_BLOCK, 0};

// The call failed with `code`, and its message names `cause`.
inline testing::AssertionResult Refused(flownav_result result, flownav_result code,
                                        std::string_view cause) {
  const std::string_view message = flownav_last_error();
  if (result == code && message.find(cause) != message.npos) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "got " << flownav_result_name(result) << " (" << message << "), expected "
         << flownav_result_name(code) << " naming \"" << cause << "\"";
}

template <class T>
T Defaults(flownav_result (*init)(T*, uint32_t)) {
  T value;
  EXPECT_C(init(&value, sizeof value));
  return value;
}

// The list that `function` gives after `arguments`.
template <class T, class Function, class... Arguments>
std::vector<T> List(Function function, Arguments... arguments) {
  uint32_t count = 0;
  EXPECT_C(function(arguments..., nullptr, 0, &count));
  std::vector<T> items(count);
  EXPECT_C(function(arguments..., items.data(), count, &count));
  return items;
}

inline Vec2 AsVec2(flownav_vec2 point) { return {point.x, point.y}; }
inline Vec3 AsVec3(flownav_vec3 point) { return {point.x, point.y, point.z}; }
inline Cell AsCell(flownav_cell cell) { return {cell.x, cell.y}; }
inline CellRect AsRect(flownav_rect rect) { return {rect.x, rect.y, rect.columns, rect.rows}; }
inline Box AsBox(flownav_box box) { return {AsVec2(box.low), AsVec2(box.high)}; }

// `convert(item)` for each item of an array.
template <class T, class Convert>
auto Converted(const T* items, size_t count, Convert convert) {
  std::vector<decltype(convert(*items))> results;
  results.reserve(count);
  for (size_t i = 0; i < count; ++i) results.push_back(convert(items[i]));
  return results;
}

inline flownav_file FileOf(const char* name, std::string_view text) {
  return {name, reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

inline flownav_shape RectangleShape(float width, float height) {
  flownav_shape shape = {};
  shape.width = width;
  shape.height = height;
  return shape;
}

inline flownav_obstacle Building(flownav_vec2 position, float width, float height) {
  flownav_obstacle obstacle = Defaults(flownav_obstacle_init);
  obstacle.position = position;
  obstacle.shape = RectangleShape(width, height);
  return obstacle;
}

inline flownav_goal GoalAt(float x, float y) {
  flownav_goal goal = {};
  goal.position = {x, y};
  return goal;
}

// A world of 64x32 cells that destroys itself.
class CWorld {
 public:
  explicit CWorld(flownav_parallel_for parallel_for = nullptr, void* context = nullptr) {
    flownav_world_options options = Defaults(flownav_world_options_init);
    options.width = 64;
    options.height = 32;
    options.parallel_for = parallel_for;
    options.parallel_context = context;
    EXPECT_C(flownav_world_create(&options, &world_));
  }
  explicit CWorld(flownav_world world) : world_(world) {}
  CWorld(const CWorld&) = delete;
  ~CWorld() { flownav_world_destroy(world_); }

  operator flownav_world() const { return world_; }  // NOLINT(google-explicit-constructor)
  flownav_world handle() const { return world_; }

  uint64_t Hash() const {
    uint64_t hash = 0;
    EXPECT_C(flownav_world_hash(world_, &hash));
    return hash;
  }

  std::string Save() const {
    uint64_t size = 0;
    EXPECT_C(flownav_world_save(world_, nullptr, 0, &size));
    std::string bytes(size, '\0');
    EXPECT_C(flownav_world_save(world_, bytes.data(), size, &size));
    return bytes;
  }

  // The same world in C++, to see what the calls really did.
  NavigationManager Twin() const { return NavigationManager::Load(Save()).value(); }

  flownav_obstacle_id Add(const flownav_obstacle& obstacle) const {
    flownav_obstacle_id id = 0;
    EXPECT_C(flownav_obstacle_add(world_, &obstacle, &id));
    return id;
  }

  flownav_agent_id AddAgent(flownav_vec2 position, uint64_t user = 0) const {
    flownav_agent agent = Defaults(flownav_agent_init);
    agent.position = position;
    agent.user = user;
    flownav_agent_id id = 0;
    EXPECT_C(flownav_agents_add(world_, &agent, 1, &id));
    return id;
  }

  flownav_field Field(const flownav_goal& goal) const {
    flownav_field field = {};
    EXPECT_C(flownav_field_create(world_, &goal, 1, nullptr, &field));
    return field;
  }

 private:
  flownav_world world_ = {};
};

}  // namespace flownav::test
