// Sensors of every shape under random play, against a model that measures every pair.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/outline.h"
#include "tests/support/shapes.h"
#include "tests/support/terrain.h"
#include "tests/support/thread_executor.h"

namespace flownav {
void PrintTo(const SensorEvent& event, std::ostream* out) {
  *out << event.agent.value << (event.entered ? " enters " : " leaves ") << event.sensor.value;
}
}  // namespace flownav

namespace flownav::test {
namespace {

constexpr Vec2 kYard = {48, 40};
constexpr double kLeastStep = 2e-5;

std::vector<SensorEvent> Tick(NavigationManager& world, float dt) {
  EXPECT_OK(world.Step(dt));
  return {world.sensors().events().begin(), world.sensors().events().end()};
}

// Makes random calls on a world, and keeps the area of each sensor beside it.
class Playground {
 public:
  Playground(Random random, int agents, Executor* executor = nullptr)
      : world(MakeWorld(Terrain(48, 40), {.executor = executor})), random_(random) {
    for (int i = 0; i < 8; ++i) AddSensor();
    for (int i = 0; i < agents; ++i) AddAgent();
  }

  Vec2 AnyPlace() { return Dice().Point({2, 2}, kYard - Vec2{2, 2}); }
  std::vector<AgentId> AgentIds() const {
    AgentArrays arrays;
    EXPECT_OK(world.agents().ReadAll(arrays));
    return arrays.ids;
  }

  // How far a disc at `at` is from touching the sensor. It is negative inside.
  double Gap(SensorId sensor, const AgentOptions& agent, Spot at) const {
    const Area& area = areas_.at(sensor);
    if (!Interact(area.sensor.groups, agent.groups)) return kInfinity;
    return area.outline.DistanceTo(at) - agent.radius;
  }

  void ChangeSomething() {
    const int kind = random_.Int(0, 6);
    const SensorId sensor = random_.Pick(world.sensors().List());
    const AgentId agent = random_.Pick(AgentIds());
    AgentOptions options = world.agents().Get(agent)->options;
    if (kind == 0) AddSensor();
    if (kind == 1) AddAgent();
    if (kind == 2) {
      EXPECT_OK(world.agents().Teleport(agent, AnyPlace()));
    }
    if (kind == 3) {
      options.radius = AnyRadius();
      options.groups = AnyGroups();
      EXPECT_OK(world.agents().Update(agent, options));
    }
    if (kind == 4 || kind == 5) {
      const Sensor changed = AnySensor();
      EXPECT_OK(world.sensors().Update(sensor, changed));
      Remember(sensor, changed, areas_.at(sensor).cells);
    }
    if (kind == 6) ChangeCells(sensor);
  }

  void RemoveSomething() {
    const std::vector<SensorId> sensors = world.sensors().List();
    if (random_.Percent(50) && sensors.size() > 1) {
      EXPECT_OK(world.sensors().Remove(random_.Pick(sensors)));
    } else if (world.agents().size() > 1) {
      EXPECT_OK(world.agents().Remove(random_.Pick(AgentIds())));
    }
  }

  // One turn of a game that does a little of everything. Returns the length of its tick.
  float Play() {
    for (int i = random_.Pick({0, 0, 1, 5}); i > 0; --i) {
      const int kind = random_.Int(0, 9);
      std::vector<AgentId> ids = AgentIds();
      std::erase_if(ids, [&](AgentId) { return random_.Percent(70); });
      if (kind < 4) ChangeSomething();
      if (kind == 4) RemoveSomething();
      if (kind == 5) {
        EXPECT_OK(world.AddObstacle({AnyPlace(), Rectangle{2, 2}}));
      }
      if (kind == 6 || kind == 7) {
        EXPECT_OK(world.agents().Move(ids, Goal::At(AnyPlace())));
      }
      if (kind < 8) continue;
      std::erase_if(ids, [&](AgentId id) { return !world.agents().Get(id)->options.external; });
      std::vector<Vec2> places(ids.size());
      for (Vec2& place : places) place = AnyPlace();
      EXPECT_OK(world.agents().SetPositions(ids, places));
    }
    return random_.Pick({0.f, 0.05f, 0.05f, 0.05f, 0.3f});
  }

  mutable NavigationManager world;

 private:
  struct Area {
    Sensor sensor;
    std::vector<Cell> cells;
    Outline outline;
  };

  ShapeDice Dice() { return {random_, Spacing::kFree}; }
  float AnyRadius() { return random_.Pick({0.05f, 0.4f, 0.4f, 1.3f}); }
  CollisionGroups AnyGroups() {
    return random_.Percent(70) ? CollisionGroups{} : CollisionGroups{2, random_.Pick({1U, 2U})};
  }
  Sensor AnySensor() {
    const Obstacle like = Dice().AnyObstacle(kYard, random_.Pick({1.f, 6.f, 6.f, 20.f}));
    return {.position = like.position,
            .shape = like.shape,
            .rotation = like.rotation,
            .offset = like.offset,
            .groups = AnyGroups()};
  }

  void AddAgent() {
    EXPECT_OK(world.agents().Add({.position = AnyPlace(),
                                  .radius = AnyRadius(),
                                  .speed = random_.Pick({3.f, 20.f, 200.f}),
                                  .external = random_.Percent(30),
                                  .groups = AnyGroups()}));
  }

  void AddSensor() {
    const Sensor sensor = AnySensor();
    const SensorId id = world.sensors().Add(sensor).value();
    Remember(id, sensor, {});
    if (random_.Percent(25)) ChangeCells(id);
  }

  void ChangeCells(SensorId id) {
    const CellRect rect = {random_.Int(20, 40), random_.Int(20, 34), 8, 6};
    std::vector<Cell> cells = areas_.at(id).cells;
    std::vector<uint8_t> held;
    for (const Cell cell : CellsOf(rect)) {
      held.push_back(random_.Percent(40) ? 1 : 0);
      std::erase(cells, cell);
      if (held.back() != 0) cells.push_back(cell);
    }
    EXPECT_OK(world.sensors().SetCells(id, rect, held));
    Remember(id, areas_.at(id).sensor, cells);
  }

  void Remember(SensorId id, const Sensor& sensor, const std::vector<Cell>& cells) {
    Compound all = {
        {{Compound{{{sensor.shape, sensor.offset}}}, sensor.position, sensor.rotation}}};
    for (const Cell cell : cells)
      all.parts.push_back({Rectangle{1, 1}, world.grid().CenterOf(cell)});
    areas_.insert_or_assign(id, Area{sensor, cells, Outline(all, {})});
  }

  Random random_;
  std::map<SensorId, Area> areas_;
};

// The events of a straight move. The gap changes no faster than the agent moves, so steps as long
// as the gap miss nothing.
std::vector<SensorEvent> EventsAlong(const Playground& ground, AgentId id, Vec2 from, Vec2 to) {
  const AgentOptions agent = ground.world.agents().Get(id)->options;
  const double length = Apart(from, to);
  std::multimap<double, SensorEvent> crossings;
  for (const SensorId sensor : ground.world.sensors().List()) {
    double gap = ground.Gap(sensor, agent, from);
    for (double gone = 0; gone < length;) {
      gone = std::min(length, gone + std::max(std::abs(gap), kLeastStep));
      const bool was_inside = gap < 0;
      gap = ground.Gap(sensor, agent, Spot(from) + (Spot(to) - from) * (gone / length));
      if ((gap < 0) != was_inside) crossings.insert({gone, {gap < 0, sensor, id}});
    }
  }
  std::vector<SensorEvent> events;
  // Sensors that hold the same cell are crossed at one spot, give or take a step.
  for (auto first = crossings.begin(); first != crossings.end();) {
    const auto count = std::ssize(events);
    for (const auto last = crossings.upper_bound(first->first + kLeastStep); first != last;
         ++first) {
      events.push_back(first->second);
    }
    std::stable_sort(events.begin() + count, events.end(),
                     [](const auto& a, const auto& b) { return a.sensor < b.sensor; });
  }
  return events;
}

TEST(SensorModel, AStraightMoveReportsEveryCrossingInOrder) {
  ForEachSeed(60, [](Random& random) {
    Playground ground(random, 0);
    Agents& agents = ground.world.agents();
    Vec2 from = ground.AnyPlace();
    const float radius = random.Pick({0.05f, 0.4f, 1.3f});
    const AgentId id = *agents.Add({.position = from, .radius = radius, .external = true});
    Tick(ground.world, 0.05f);
    for (int i = 0; i < 12; ++i) {
      const Vec2 to = ground.AnyPlace();
      ASSERT_OK(agents.SetPositions({id}, {to}));
      ASSERT_EQ(Tick(ground.world, 0.05f), EventsAlong(ground, id, from, to))
          << from << " to " << to << ", radius " << radius;
      from = to;
    }
  });
}

TEST(SensorModel, AWalkerReportsTheSameCrossingsAtAnySpeed) {
  ForEachSeed(40, [](Random& random) {
    Playground ground(random, 0);
    Agents& agents = ground.world.agents();
    // Along a row, so that its way is straight.
    const float y = static_cast<float>(random.Int(3, 36)) + 0.5f;
    const AgentId id =
        *agents.Add({.position = {1.5f, y}, .speed = random.Pick({5.f, 60.f, 700.f})});
    Tick(ground.world, 0.05f);
    ASSERT_OK(agents.Move({id}, Goal::At({46.5f, y})));
    const std::vector<SensorEvent> events = Tick(ground.world, 12);
    const Vec2 end = agents.Get(id)->options.position;
    ASSERT_GT(end.x, 45);
    EXPECT_EQ(events, EventsAlong(ground, id, {1.5f, y}, end));
  });
}

TEST(SensorModel, ChangesAreReportedByAgentAndThenLeavingFirst) {
  ForEachSeed(30, [](Random& random) {
    Playground ground(random, 12);
    std::set<std::pair<AgentId, SensorId>> inside;
    for (int tick = 0; tick < 15; ++tick) {
      for (int i = random.Int(0, 4); i > 0; --i) ground.ChangeSomething();
      std::vector<SensorEvent> expected;
      for (const AgentId id : ground.AgentIds()) {
        const AgentOptions agent = ground.world.agents().Get(id)->options;
        for (const bool entered : {false, true}) {
          for (const SensorId sensor : ground.world.sensors().List()) {
            if ((ground.Gap(sensor, agent, agent.position) < 0) != entered) continue;
            if (entered ? inside.insert({id, sensor}).second : inside.erase({id, sensor}) > 0) {
              expected.push_back({entered, sensor, id});
            }
          }
        }
      }
      ASSERT_EQ(Tick(ground.world, 0), expected) << "tick " << tick;
    }
  });
}

TEST(SensorModel, EnteringAndLeavingAlternateAndAddUpToWhoIsInside) {
  ForEachSeed(20, [](Random& random) {
    Playground ground(random, 25);
    std::set<std::pair<AgentId, SensorId>> inside;
    for (int tick = 0; tick < 60; ++tick) {
      SCOPED_TRACE(tick);
      for (const SensorEvent& event : Tick(ground.world, ground.Play())) {
        const std::pair pair = {event.agent, event.sensor};
        ASSERT_TRUE(event.entered ? inside.insert(pair).second : inside.erase(pair) > 0);
      }
      size_t pairs = 0;
      const std::vector<AgentId> ids = ground.AgentIds();
      for (const SensorId sensor : ground.world.sensors().List()) {
        std::vector<AgentId> expected;
        for (const AgentId id : ids) {
          const AgentOptions agent = ground.world.agents().Get(id)->options;
          const double gap = ground.Gap(sensor, agent, agent.position);
          const bool reported = inside.contains({id, sensor});
          ASSERT_TRUE(reported ? gap < 1e-4 : gap > -1e-4) << "the gap is " << gap;
          if (reported) expected.push_back(id);
        }
        ASSERT_EQ(ground.world.sensors().AgentsIn(sensor).value(), expected);
        pairs += expected.size();
      }
      ASSERT_EQ(pairs, inside.size());
    }
  });
}

TEST(SensorModel, EventsAndHashesAreTheSameOnAnyNumberOfThreads) {
  ForEachSeed(1, [](Random& random) {
    ThreadExecutor executor(3);
    Playground serial(random, 400);
    Playground parallel(random, 400, &executor);
    for (int tick = 0; tick < 20; ++tick) {
      ASSERT_EQ(Tick(parallel.world, parallel.Play()), Tick(serial.world, serial.Play())) << tick;
      ASSERT_EQ(parallel.world.StateHash(), serial.world.StateHash()) << tick;
    }
    EXPECT_GT(executor.jobs(), 0);
  });
}

TEST(SensorModel, ALoadOrARollbackBetweenACallAndItsTickChangesNothing) {
  ForEachSeed(15, [](Random& random) {
    Playground plain(random, 20);
    Playground broken(random, 20);
    for (int tick = 0; tick < 50; ++tick) {
      const float dt = plain.Play();
      broken.Play();
      const int kind = random.Int(0, 4);
      if (kind == 0) broken.world = NavigationManager::Load(broken.world.Save()).value();
      if (kind == 1) {
        const WorldSnapshot snapshot = broken.world.Snapshot();
        Sensors& sensors = broken.world.sensors();
        ASSERT_OK(sensors.Update(sensors.List().back(), {{20, 20}, Circle{15}}));
        ASSERT_OK(sensors.SetCells(sensors.List().back(), {0, 0, 48, 40}, {}));
        ASSERT_OK(sensors.Remove(sensors.List().front()));
        ASSERT_OK(sensors.Add({{30, 20}, Circle{9}}));
        if (random.Percent(70)) Tick(broken.world, 0.2f);
        ASSERT_OK(broken.world.Restore(snapshot));
      }
      ASSERT_EQ(broken.world.StateHash(), plain.world.StateHash()) << tick << ", kind " << kind;
      for (const SensorId sensor : plain.world.sensors().List()) {
        ASSERT_EQ(*broken.world.sensors().AgentsIn(sensor),
                  *plain.world.sensors().AgentsIn(sensor));
      }
      ASSERT_EQ(Tick(broken.world, dt), Tick(plain.world, dt)) << tick << ", kind " << kind;
    }
  });
}

}  // namespace
}  // namespace flownav::test
