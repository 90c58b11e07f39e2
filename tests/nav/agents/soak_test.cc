// An hour of play, with everything coming and going, takes no more memory at its end.
#include <algorithm>
#include <cstddef>
#include <deque>
#include <vector>

#include "flownav/flownav.h"
#include "tests/support/expect.h"
#include "tests/support/random.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace flownav::test {
namespace {

// Zero where the allocator does not tell, as under a sanitizer.
size_t LiveHeapBytes() {
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

class Skirmish {
 public:
  void PlaySecond() {
    for (int i = 0; i < 2; ++i) Recruit();
    Build();
    Watch();
    for (int i = 0; i < 3; ++i) Command();
    world_.GetField({.goal = Goal::At(Anywhere())}).value().Sample(Anywhere());
    snapshot_ = world_.Snapshot();
    for (int tick = 0; tick < 20; ++tick) {
      ASSERT_OK(world_.Step(0.05f));
      agent_events_ += world_.agents().events().size();
      sensor_events_ += world_.sensors().events().size();
    }
  }

  size_t agent_events() const { return agent_events_; }
  size_t sensor_events() const { return sensor_events_; }
  FieldStats stats() { return world_.fields().stats(); }

 private:
  static constexpr float kSide = 96;

  Vec2 Anywhere() { return {random_.Real(0, kSide), random_.Real(0, kSide)}; }
  template <class Id>
  Id OneOf(const std::deque<Id>& ids) {
    return ids[random_.Int(0, static_cast<int>(ids.size()) - 1)];
  }
  template <class Id>
  static Id TakeOldest(std::deque<Id>& ids) {
    const Id oldest = ids.front();
    ids.pop_front();
    return oldest;
  }

  void Recruit() {
    const AgentOptions unit = {
        .position = Anywhere(), .radius = random_.Pick({0.4f, 0.75f, 1.25f}), .speed = 6};
    agents_.push_back(world_.agents().Add(unit).value());
    if (agents_.size() > 24) {
      ASSERT_OK(world_.agents().Remove(TakeOldest(agents_)));
    }
  }

  void Build() {
    Obstacle building = {.position = Anywhere(), .shape = Rectangle{4, 3}};
    if (random_.Percent(20)) building.terrain_cost = random_.Real(1, 4);
    buildings_.push_back(world_.AddObstacle(building).value());
    if (buildings_.size() > 20) {
      ASSERT_OK(world_.RemoveObstacle(TakeOldest(buildings_)));
    }
  }

  void Watch() {
    sensors_.push_back(world_.sensors().Add({.position = Anywhere(), .shape = Circle{8}}).value());
    if (sensors_.size() > 6) {
      ASSERT_OK(world_.sensors().Remove(TakeOldest(sensors_)));
    }
  }

  void Command() {
    const std::vector<AgentId> squad = {OneOf(agents_), OneOf(agents_)};
    const AgentId target = OneOf(agents_);
    const OrderOptions how = {.queue = random_.Percent(20)};
    if (random_.Percent(15) && std::ranges::count(squad, target) == 0) {
      ASSERT_OK(world_.agents().Follow(squad, target, how));
    } else if (random_.Percent(30)) {
      ASSERT_OK(world_.agents().Move(squad, Goal::RimOf(OneOf(buildings_)), {.range = 3}));
    } else {
      ASSERT_OK(world_.agents().Move(squad, Goal::At(Anywhere()), how));
    }
  }

  Random random_{1};
  NavigationManager world_ =
      NavigationManager::Create({.width = kSide, .height = kSide, .field_cache_bytes = 1'500'000})
          .value();
  WorldSnapshot snapshot_;
  std::deque<AgentId> agents_;
  std::deque<ObstacleId> buildings_;
  std::deque<SensorId> sensors_;
  size_t agent_events_ = 0;
  size_t sensor_events_ = 0;
};

TEST(SoakSlowTest, MemoryIsFlatOverAnHourOfPlay) {
  if (LiveHeapBytes() == 0) GTEST_SKIP() << "the allocator does not report its live bytes";
  Skirmish game;
  // The mean, because what the cache holds varies from second to second.
  const auto mean_over = [&](int minutes) {
    double sum = 0;
    for (int second = 0; second < 60 * minutes; ++second) {
      game.PlaySecond();
      sum += static_cast<double>(LiveHeapBytes());
    }
    return sum / (60 * minutes);
  };
  mean_over(20);  // The lists and graphs of routes take this long to reach their greatest size.
  const double early = mean_over(10);
  mean_over(30);
  const double late = mean_over(10);
  // The two are 2,400 seconds apart, so the smallest block, lost once a second, is twice this.
  EXPECT_LT(late, early + 36'000) << "from " << early;
  EXPECT_GT(game.stats().evictions, 3600);
  EXPECT_GT(game.agent_events(), 1000);
  EXPECT_GT(game.sensor_events(), 1000);
}

}  // namespace
}  // namespace flownav::test
