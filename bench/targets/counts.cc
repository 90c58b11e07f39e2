// Work that must not grow with the wrong count: sensors, shapes, and goals of many parts.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"
#include "flownav/flownav.h"

namespace flownav::bench {
namespace {

NavigationManager SquareWorld(float side) {
  return NavigationManager::Create({.width = side, .height = side}).value();
}

// Rows of a hundred.
std::vector<AgentId> AddRanks(NavigationManager& world, int count, Vec2 corner, float pitch) {
  std::vector<AgentOptions> ranks;
  for (int i = 0; i < count; ++i) {
    const Cell place{i % 100, i / 100};
    ranks.push_back(
        {corner + Vec2{static_cast<float>(place.x), static_cast<float>(place.y)} * pitch});
  }
  return world.agents().AddAll(ranks).value();
}

// The seconds to ask who is in a sensor and remove it, with one round each agent.
double SecondsToRemove(int count) {
  NavigationManager world = SquareWorld(512);
  const std::vector<AgentId> agents = AddRanks(world, count, {8, 8}, 4);
  std::vector<SensorId> sensors;
  sensors.reserve(agents.size());
  for (const AgentId agent : agents) {
    sensors.push_back(
        world.sensors().Add({world.agents().Get(agent)->options.position, Circle{1}}).value());
  }
  Require(world.Step(0));
  std::vector<AgentId> inside;
  const double seconds = Seconds([&] {
    for (int i = 0; i < count; ++i) {
      Require(world.sensors().AgentsIn(sensors[i], inside));
      Check(inside.size() == 1 && inside[0] == agents[i], "a sensor holds the wrong agents");
      Require(world.sensors().Remove(sensors[i]));
    }
  });
  Require(world.Step(0));
  Check(std::ssize(world.sensors().events()) == count, "not every agent left its sensor");
  return seconds / count;
}

void RemoveSensors(SceneRun& scene) {
  std::vector<double> ratios;
  while (scene.NextRound()) {
    const double many = SecondsToRemove(10'000);
    ratios.push_back(many / SecondsToRemove(1000));
    scene.SetTime(many * 10'000);
  }
  scene.Record(
      {"Removing a sensor among 10,000 agents / 1,000", Figure::kLower, Figure::kByWorst, 2}, "",
      Median(ratios));
}

struct Auras {
  const char* name;
  float pitch;  // Of the army.
  Shape (*shape)(int index);
};

constexpr Auras kAuras[] = {{"loose", 3, [](int) -> Shape { return Circle{5}; }},
                            {"dense", 1, [](int) -> Shape { return Circle{8}; }},
                            {"varied", 1.5f, [](int index) -> Shape {
                               const auto size =
                                   static_cast<float>(index % 50 == 0 ? 40 : 1 + index % 11);
                               if (index % 4 == 1) return Rectangle{2 * size, size};
                               if (index % 4 == 2) return Capsule{size / 2, size};
                               if (index % 8 == 3)
                                 return Polygon{{{0, 0}, {size, -size / 2}, {size, size / 2}}};
                               return Circle{size};
                             }}};

// An army of 10,000 marches, and one in ten carries a sensor. Its twin carries none.
void MoveSensors(SceneRun& scene, const Auras& auras) {
  NavigationManager world = SquareWorld(1024);
  NavigationManager twin = SquareWorld(1024);
  for (NavigationManager* each : {&world, &twin}) {
    Require(
        each->agents().Move(AddRanks(*each, 10'000, {60, 60}, auras.pitch), Goal::At({900, 300})));
  }
  std::vector<Sensor> sensors;
  std::vector<SensorId> ids;
  for (int i = 0; i < 1000; ++i) {
    sensors.push_back({.shape = auras.shape(i), .rotation = static_cast<float>(i)});
    ids.push_back(world.sensors().Add(sensors.back()).value());
  }
  const auto carrier = [](size_t sensor) { return 10 * sensor + sensor / 10 * 3 % 10; };

  AgentArrays army;
  std::vector<double> ratios;
  int64_t inside = 0;
  uint64_t hash = 0;
  const auto tick = [&] {
    Require(world.agents().ReadAll(army));
    const double seconds = Seconds([&] {
      for (size_t i = 0; i < ids.size(); ++i) {
        sensors[i].position = army.positions[carrier(i)];
        Require(world.sensors().Update(ids[i], sensors[i]));
      }
      Require(world.Step(0.05f));
    });
    for (const SensorEvent& event : world.sensors().events()) {
      inside += event.entered ? 1 : -1;
      hash = hash * 1'000'003 + (event.sensor.value << 20) + event.agent.value;
    }
    ratios.push_back(seconds / Seconds([&] { Require(twin.Step(0.05f)); }));
    return seconds;
  };
  tick();  // This one solves the field, and everyone enters.
  while (scene.NextRound()) scene.SetTime(tick());

  for (size_t i = 0; i < ids.size(); ++i) {
    const std::vector<AgentId> held = world.sensors().AgentsIn(ids[i]).value();
    Check(std::ranges::count(held, army.ids[carrier(i)]) == 1, "a sensor has lost its carrier");
    inside -= std::ssize(held);
  }
  Check(inside == 0, "the events do not add up to those inside");
  scene.SetHash(hash);
  scene.Record({"A tick with 1,000 moving sensors / none", Figure::kLower}, auras.name,
               Median(ratios));
}

// Shapes that are past a limit, against a plain one of the same size that is not.
void HugeShapes(SceneRun& scene) {
  constexpr float kSide = kMaxGridSide;
  const Obstacle circle{{kSide / 2, kSide / 2}, Circle{kSide / 2}};
  Obstacle everywhere = circle;
  everywhere.profiles.resize(kMaxProfiles);
  std::iota(everywhere.profiles.begin(), everywhere.profiles.end(), 0);
  Polyline zigzag;
  Polyline coast;
  for (int i = 0; i < 65'000; ++i) {
    const float x = static_cast<float>(i) / 4;
    zigzag.points.push_back({x, i % 2 == 0 ? 0 : kSide});
    coast.points.push_back({x, x + static_cast<float>(i % 2 * 8)});
  }
  while (scene.NextRound()) {
    const auto add = [](const Obstacle& obstacle, bool fits) {
      NavigationManager world = SquareWorld(kSide);
      const double seconds = Seconds([&] { world.AddObstacle(obstacle).IgnoreError(); });
      Check(world.GetProfile(0).IsBlocked({8000, 8000}) == fits, "a shape met the wrong fate");
      return seconds;
    };
    const double plain = add(circle, true);
    scene.SetTime(plain);
    const Figure refusing{"Refusing a shape / adding a map-sized circle", Figure::kLower,
                          Figure::kByWorst, 1};
    scene.Record({"Adding a coast of 65,000 edges / a map-sized circle", Figure::kLower}, "",
                 add({.shape = coast}, true) / plain);
    scene.Record(refusing, "256 profiles", add(everywhere, false) / plain);
    scene.Record(refusing, "zigzag", add({.shape = zigzag}, false) / plain);
  }
}

// 200 workers walk to the nearest of `count` trees, and one tree is felled each second. The first
// 500 trees are the near ones, so the walk is the same for any count.
double SecondsToLog(int count, const OrderOptions& how, uint64_t& hash) {
  NavigationManager world = SquareWorld(1024);
  std::mt19937 random(1);
  std::vector<ObstacleId> trees;
  std::vector<Goal> rims;
  for (int i = 0; i < count; ++i) {
    const Cell plot{i / 50, i % 50};
    const Vec2 at{static_cast<float>(64 + 8 * plot.x + random() % 4),
                  static_cast<float>(10 + 8 * plot.y + random() % 4)};
    trees.push_back(world.AddObstacle({at, Circle{1}}).value());
    rims.push_back(Goal::RimOf(trees.back()));
  }
  std::vector<AgentId> workers;
  for (int i = 0; i < 200; ++i) {
    const Vec2 at{static_cast<float>(4 + i * 7 % 40), static_cast<float>(10 + 2 * i)};
    workers.push_back(world.agents().Add({at}).value());
  }
  Require(world.agents().Move(workers, Goal::AnyOf(rims), how));
  Require(world.Step(0.05f));

  constexpr int kTicks = 600;
  const double seconds = Seconds([&] {
    for (int tick = 0; tick < kTicks; ++tick) {
      if (tick % 20 == 0 && tick < 400) Require(world.RemoveObstacle(trees[tick / 20 * 7 % 50]));
      Require(world.Step(0.05f));
    }
  });
  AgentArrays after;
  Require(world.agents().ReadAll(after));
  hash = 0;
  for (size_t i = 0; i < after.ids.size(); ++i) {
    Check(after.states[i] == AgentState::kArrived && after.positions[i].x > 55,
          "a worker is not at a tree");
    hash = hash * 1'000'003 + std::bit_cast<uint64_t>(after.positions[i]);
  }
  return seconds / kTicks;
}

void Logging(SceneRun& scene, const std::string& name, const OrderOptions& how) {
  std::vector<double> ratios;
  while (scene.NextRound()) {
    uint64_t hash = 0;
    uint64_t few_hash = 0;
    const double many = SecondsToLog(5000, how, hash);
    ratios.push_back(many / SecondsToLog(500, how, few_hash));
    Check(!how.range || hash == few_hash, "far trees changed where the workers went");
    scene.SetTime(many);
    scene.SetHash(hash);
  }
  scene.Record({"A tick of workers sent to 5,000 trees / 500", Figure::kLower, Figure::kByWorst, 2},
               name, Median(ratios));
}

}  // namespace

void AddCountScenes(std::vector<Job>& jobs) {
  jobs.push_back(SceneRun::MakeJob("sensors/remove", 3, RemoveSensors));
  for (const Auras& auras : kAuras) {
    jobs.push_back(SceneRun::MakeJob(std::string("sensors/") + auras.name, 30,
                                     [&auras](SceneRun& scene) { MoveSensors(scene, auras); }));
  }
  jobs.push_back(SceneRun::MakeJob("huge_shapes", 1, HugeShapes));
  jobs.push_back(SceneRun::MakeJob(
      "forest/ranged", 3, [](SceneRun& scene) { Logging(scene, "ranged", {.range = 1}); }));
  jobs.push_back(
      SceneRun::MakeJob("forest/plain", 3, [](SceneRun& scene) { Logging(scene, "plain", {}); }));
}

}  // namespace flownav::bench
