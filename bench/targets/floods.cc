// Many orders, or many squads, at once. The peer is a field for each order that is solved from its
// goal to its units, as public fields are.
#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "bench/maps/areas.h"
#include "bench/maps/generators.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

constexpr float kFloodTick = 0.05f;
constexpr int kTicksInSecond = 20;

NavigationManager WorldWithNoBudget(const Map& map) {
  return MakeWorld(map, {.field_cache_bytes = std::numeric_limits<size_t>::max()});
}

double BytesOfRoutes(const NavigationManager& world) {
  const FieldStats stats = world.fields().stats();
  return static_cast<double>(stats.bytes + stats.route_bytes + stats.terrain_bytes);
}

struct Peaks {
  double seconds = 0;
  double bytes = 0;

  void Step(NavigationManager& world, int ticks) {
    for (int i = 0; i < ticks; ++i) {
      seconds = std::max(seconds, Seconds([&] { Require(world.Step(kFloodTick)); }));
      bytes = std::max(bytes, BytesOfRoutes(world));
    }
  }
};

std::vector<AgentId> AddUnitsOn(NavigationManager& world, absl::Span<const Cell> cells) {
  std::vector<AgentOptions> units;
  for (const Cell cell : cells) units.push_back({.position = Center(cell)});
  return world.agents().AddAll(units).value();
}

void CheckAllHaveLeft(NavigationManager& world, absl::Span<const AgentId> ids,
                      absl::Span<const Cell> starts) {
  for (size_t i = 0; i < ids.size(); ++i) {
    const AgentInfo unit = world.agents().Get(ids[i]).value();
    Check(unit.options.position != Center(starts[i]) || unit.state != AgentState::kMoving,
          "a unit is not under way within a second");
  }
}

void RecordBudget(SceneRun& scene, const std::string& where, const Peaks& peaks) {
  scene.SetTime(peaks.seconds);
  scene.Note({{"peak_mb", peaks.bytes / 1e6}});
  scene.Record({"Peak memory of routes / the default budget", Figure::kLower, Figure::kByWorst, 1},
               where, peaks.bytes / static_cast<double>(WorldOptions{}.field_cache_bytes));
}

// 1,000 units in a new world, each with a goal of its own.
void OwnGoals(SceneRun& scene, const std::string& name, const Map& map, bool with_peer) {
  constexpr size_t kUnits = 1000;
  const std::vector<Cell> cells = PickCells(map, 2 * kUnits, 19);
  while (scene.NextRound()) {
    NavigationManager world = WorldWithNoBudget(map);
    const std::vector<AgentId> ids = AddUnitsOn(world, {cells.data(), kUnits});
    for (size_t i = 0; i < kUnits; ++i)
      Require(world.agents().Move({ids[i]}, Goal::At(Center(cells[kUnits + i]))));
    Peaks peaks;
    peaks.Step(world, kTicksInSecond);
    CheckAllHaveLeft(world, ids, cells);
    peaks.Step(world, 30 * kTicksInSecond);
    RecordBudget(scene, name, peaks);
    if (!with_peer) continue;

    world = WorldWithNoBudget(map);
    const double by_fields = Seconds([&] {
      for (size_t i = 0; i < kUnits; ++i)
        FieldTo(world, cells[kUnits + i], Metric::kAnyAngle).Sample(Center(cells[i]));
    });
    scene.Record(
        {"1,000 own goals: speed-up of the worst tick", Figure::kHigher, Figure::kByWorst, 50},
        name, by_fields / peaks.seconds);
    scene.Record(
        {"1,000 own goals: memory / a field for each", Figure::kLower, Figure::kByWorst, 0.1}, name,
        peaks.bytes / BytesOfRoutes(world));
  }
}

// 2,000 units, anywhere on the map, each attack an enemy that attacks a third.
void Attackers(SceneRun& scene, const MapSource& source) {
  const Map map = source.make();
  const std::vector<Cell> cells = PickCells(map, 2000, 20);
  while (scene.NextRound()) {
    NavigationManager world = WorldWithNoBudget(map);
    const std::vector<AgentId> ids = AddUnitsOn(world, cells);
    for (size_t i = 0; i < ids.size(); ++i) {
      Require(world.agents().Follow({ids[i]}, ids[(i + 1) % ids.size()], {.range = 1}));
    }
    Peaks peaks;
    peaks.Step(world, kTicksInSecond);
    CheckAllHaveLeft(world, ids, cells);
    peaks.Step(world, 30 * kTicksInSecond);
    RecordBudget(scene, "attackers on " + source.name, peaks);
  }
}

// 200 squads of 5 wait behind a wall, for goals of their own on its far side. Its gate opens and
// shuts every three seconds. With a `detour` the wall has a gap at its end.
void Gate(SceneRun& scene, bool detour) {
  constexpr size_t kSquads = 200;
  constexpr int kWallAt = 256;
  Map map = CliffMap(1024);
  map.Fill({kWallAt - 96, 448, 200, 128}, Map::kPlainShade);
  map.Fill({kWallAt - 12, 0, 28, 1024}, Map::kPlainShade);
  map.Fill({kWallAt, detour ? 16 : 0, 4, 1024}, Map::kWallShade);
  map.Fill({kWallAt, 506, 4, 12}, Map::kPlainShade);
  std::vector<Cell> goals = PickCells(map, 8 * kSquads, 21);
  std::erase_if(goals, [](Cell cell) { return cell.x < 2 * kWallAt; });
  const auto start_of = [](size_t squad) {
    return Cell{kWallAt - 12 - 7 * static_cast<int>(squad % 10),
                452 + 6 * static_cast<int>(squad / 10)};
  };

  NavigationManager world = WorldWithNoBudget(map);
  NavigationManager by_fields = WorldWithNoBudget(map);
  for (size_t squad = 0; squad < kSquads; ++squad) {
    std::vector<Cell> cells(5);
    for (int i = 0; i < 5; ++i) cells[i] = start_of(squad) + Cell{i, 0};
    Require(world.agents().Move(AddUnitsOn(world, cells), Goal::At(Center(goals[squad]))));
  }
  const auto sample_all = [&] {
    for (size_t squad = 0; squad < kSquads; ++squad) {
      const Vec2 from = Center(start_of(squad));
      const Vec2 goal = Center(goals[squad]);
      if (by_fields.GetField({.goal = Goal::At(goal)})->Sample(from).state !=
          SampleState::kUnreachable)
        continue;
      const Vec2 to = by_fields.queries().NearestReachable(from, goal).value();
      by_fields.GetField({.goal = Goal::At(to)})->Sample(from);
    }
  };
  sample_all();
  Peaks().Step(world, 2 * kTicksInSecond);
  Peaks peaks;
  double worst_by_fields = 0;
  for (bool shuts = true; scene.NextRound(); shuts = !shuts) {
    for (NavigationManager* one : {&world, &by_fields}) {
      const CellRect gate{kWallAt, 506, 4, 12};
      Require(shuts ? one->GetProfile(0).BlockRect(gate) : one->GetProfile(0).UnblockRect(gate));
    }
    peaks.Step(world, 3 * kTicksInSecond);
    worst_by_fields = std::max(worst_by_fields, Seconds(sample_all));
  }
  scene.Note({{"worst_ms", 1e3 * peaks.seconds}, {"by_fields_ms", 1e3 * worst_by_fields}});
  scene.Record({"A gate before 200 squads: speed-up of the worst tick", Figure::kHigher,
                Figure::kByWorst, 20},
               detour ? "with a way round" : "the only way", worst_by_fields / peaks.seconds);
}

// 1,000 units stand at a wall, each cut off from a goal of its own, while a house comes and goes.
void CutOff(SceneRun& scene) {
  constexpr int kUnits = 1000;
  Map map = CliffMap(1024);
  map.Fill({0, 0, 300, 1024}, Map::kPlainShade);
  map.Fill({256, 0, 4, 1024}, Map::kWallShade);
  NavigationManager world = MakeWorld(map);
  for (int i = 0; i < kUnits; ++i) {
    Require(
        world.agents().Move(AddUnitsOn(world, {{254, 12 + i}}), Goal::At(Center({280, 12 + i}))));
  }
  Peaks().Step(world, 5 * kTicksInSecond);
  double searches = 0;
  Peaks peaks;
  for (bool builds = true; scene.NextRound(); builds = !builds) {
    const CellRect house{100, 500, 4, 4};
    Require(builds ? world.GetProfile(0).BlockRect(house) : world.GetProfile(0).UnblockRect(house));
    peaks.Step(world, kTicksInSecond);
    searches += Seconds([&] {
      for (int i = 0; i < kUnits; ++i) {
        Require(world.queries()
                    .NearestReachable(Center({254, 12 + i}), Center({280, 12 + i}))
                    .status());
      }
    });
  }
  AgentArrays units;
  Require(world.agents().ReadAll(units));
  Check(std::ranges::count(units.states, AgentState::kUnreachable) == kUnits,
        "a unit is not unreachable");
  scene.Note({{"worst_ms", 1e3 * peaks.seconds}});
  scene.Record({"An edit among 1,000 cut-off units: speed-up over searching again"}, "a house",
               searches / scene.rounds() / peaks.seconds);
}

}  // namespace

void AddFloodScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs) {
  for (const MapSource& source : maps) {
    if (!source.full_size || source.with_costs) continue;
    jobs.push_back(SceneRun::MakeJob("flood/goals/" + source.name, 1, [source](SceneRun& scene) {
      OwnGoals(scene, source.name, source.make(), /*with_peer=*/true);
    }));
    jobs.push_back(SceneRun::MakeJob("flood/attackers/" + source.name, 1,
                                     [source](SceneRun& scene) { Attackers(scene, source); }));
  }
  jobs.push_back(SceneRun::MakeJob("flood/goals/4096", 1, [](SceneRun& scene) {
    OwnGoals(scene, "rts 4096", RtsMap(4096, 1), /*with_peer=*/false);
  }));
  for (const bool detour : {false, true}) {
    jobs.push_back(SceneRun::MakeJob(detour ? "flood/gate/detour" : "flood/gate/sealed", 4,
                                     [detour](SceneRun& scene) { Gate(scene, detour); }));
  }
  jobs.push_back(SceneRun::MakeJob("flood/cut_off", 6, CutOff));
}

}  // namespace flownav::bench
