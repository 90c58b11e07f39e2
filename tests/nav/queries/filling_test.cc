// The queries that fill the caller's vector.
#include <cstdint>
#include <limits>
#include <vector>

#include "flownav/world3d/world3d.h"
#include "tests/support/count_allocations.h"
#include "tests/support/expect.h"

namespace flownav::test {
namespace {

template <class Tag>
uint64_t NumberOf(Id<Tag> id) {
  return id.value;
}
uint64_t NumberOf(const ObstacleSummary& summary) { return summary.id.value; }

// `fill` replaces what a vector held with the `expected` ids, and allocates nothing.
template <class Item, class Fill>
void ExpectToFill(const std::vector<uint64_t>& expected, Fill fill) {
  std::vector<Item> items(9);
  const size_t before = allocations;
  const absl::Status status = fill(items);
  EXPECT_EQ(allocations, before);
  EXPECT_OK(status);
  std::vector<uint64_t> numbers;
  numbers.reserve(items.size());
  for (const Item& item : items) numbers.push_back(NumberOf(item));
  EXPECT_EQ(numbers, expected);
}

class Filling : public testing::Test {
 protected:
  void SetUp() override {
#ifndef FLOWNAV_SANITIZED
    ASSERT_GT(allocations, 0) << "operator new is not the one that counts";
#endif
    for (const float x : {30.f, 20.f, 10.f}) {
      const CollisionGroups groups = {x == 20 ? 2u : 1u, kAllGroups};
      ASSERT_OK(world_.agents().Add({.position = {x, 5}, .groups = groups}));
      ASSERT_OK(world_.sensors().Add({{x, 5}, Circle{x / 2}}));
      ASSERT_OK(world_.AddObstacle({.position = {x, 20}, .shape = Circle{2}, .groups = groups}));
    }
    ASSERT_OK(world_.Step(0.05f));
  }

  static constexpr Box kLeft = {{0, 0}, {25, 40}};
  static constexpr CollisionGroups kSecond = {kAllGroups, 2};
  NavigationManager world_ = NavigationManager::Create({40, 40}).value();
};

TEST_F(Filling, Agents) {
  const Agents& agents = world_.agents();
  ExpectToFill<AgentId>({1, 2}, [&](auto& ids) { return agents.InCircle({25, 5}, 6, ids); });
  ExpectToFill<AgentId>({2}, [&](auto& ids) { return agents.InCircle({25, 5}, 6, ids, kSecond); });
  ExpectToFill<AgentId>({2, 3}, [&](auto& ids) { return agents.InBox(kLeft, ids); });
  ExpectToFill<AgentId>({2}, [&](auto& ids) { return agents.InBox(kLeft, ids, kSecond); });
  // Empty braces are still the default groups.
  EXPECT_EQ(agents.InBox(kLeft, {})->size(), 2);
}

TEST_F(Filling, Sensors) {
  const Sensors& sensors = world_.sensors();
  ExpectToFill<SensorId>({1, 2, 3}, [&](auto& ids) { return sensors.List(ids), absl::OkStatus(); });
  ExpectToFill<AgentId>({1, 2}, [&](auto& ids) { return sensors.AgentsIn({1}, ids); });
}

TEST_F(Filling, Obstacles) {
  const Queries& queries = world_.queries();
  ExpectToFill<ObstacleId>({1, 2, 3},
                           [&](auto& ids) { return world_.ListObstacles(ids), absl::OkStatus(); });
  ExpectToFill<ObstacleSummary>(
      {1, 2, 3}, [&](auto& found) { return queries.LiveObstacles(found), absl::OkStatus(); });
  ExpectToFill<ObstacleSummary>({2, 3},
                                [&](auto& found) { return queries.ObstaclesIn(kLeft, found); });
  ExpectToFill<ObstacleSummary>(
      {2}, [&](auto& found) { return queries.ObstaclesIn(kLeft, found, kSecond); });
}

TEST_F(Filling, Colliders) {
  World3d level(world_);
  const ColliderId box = level.AddCollider({{5, 1, 30}, BoxCollider{{2, 1, 1}}}).value();
  ExpectToFill<ColliderId>({1}, [&](auto& ids) { return level.ListColliders(ids); });
  ExpectToFill<ObstacleId>({4}, [&](auto& ids) { return level.ObstaclesOf(box, ids); });
  ExpectToFill<ObstacleId>({}, [&](auto& ids) { return level.ObstaclesOf(box, ids, 1); });
  EXPECT_TRUE(world_.HasObstacle({4}));
  ASSERT_OK(world_.RemoveObstacle({4}));
  EXPECT_FALSE(world_.HasObstacle({4}));
  ExpectToFill<ObstacleId>({}, [&](auto& ids) { return level.ObstaclesOf(box, ids); });
}

TEST_F(Filling, AnErrorLeavesTheVectorAlone) {
  const Box bad = {{0, 0}, {std::numeric_limits<float>::infinity(), 1}};
  std::vector<AgentId> agents(2);
  std::vector<ObstacleSummary> summaries(2);
  std::vector<ObstacleId> obstacles(2);
  EXPECT_TRUE(IsInvalid(world_.agents().InCircle({}, -1, agents), "radius"));
  EXPECT_TRUE(IsInvalid(world_.agents().InBox(bad, agents), "box"));
  EXPECT_TRUE(IsInvalid(world_.queries().ObstaclesIn(bad, summaries), "box"));
  EXPECT_TRUE(Fails(world_.sensors().AgentsIn({9}, agents), absl::StatusCode::kNotFound));
  EXPECT_TRUE(Fails(World3d(world_).ObstaclesOf({9}, obstacles), absl::StatusCode::kNotFound));
  EXPECT_THAT((std::vector{agents.size(), summaries.size(), obstacles.size()}), testing::Each(2));
}

}  // namespace
}  // namespace flownav::test
