// Fields and paths in a world with 100 links, against the same world with none.
#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "bench/maps/areas.h"
#include "bench/maps/dice.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

constexpr size_t kLinkCount = 100;
constexpr int kLinkRounds = 20;

// Teleporters join any two places. Jumps are short, and cross a wall where there is one. Both go
// either way and cost one cell, which is the worst for a bound that goes by the crow's flight.
void AddLinks(const Map& map, bool teleporters, NavigationManager& world) {
  const std::vector<Cell> ends = PickCells(map, 2 * kLinkCount, 5);
  Dice dice(5);
  for (size_t i = 0; i < kLinkCount; ++i) {
    Cell to = ends[kLinkCount + i];
    for (bool found = teleporters; !found; found = map.IsOpen(to)) to = dice.Around(ends[i], 1, 12);
    Require(world.links().Add({Center(ends[i]), Center(to), 1, true}).status());
  }
}

struct LinkTimes {
  double whole = 0;
  double sample = 0;
  double path = 0;
};

void TimeTrip(NavigationManager& world, Cell from, Cell to, LinkTimes& times) {
  times.sample += Seconds([&] { FieldTo(world, to, Metric::kAnyAngle).Sample(Center(from)); });
  world.fields().EvictAll();
  times.whole += Seconds([&] { FieldTo(world, to, Metric::kAnyAngle).SolveAll(); });
  times.path +=
      Seconds([&] { Require(world.queries().FindPath(Center(from), Center(to)).status()); });
}

void WithLinks(SceneRun& scene, const MapSource& source, bool teleporters) {
  const Map map = source.make();
  const std::vector<Cell> places = PickCells(map, kLinkRounds + 2, 1);
  NavigationManager plain = MakeWorld(map);
  NavigationManager linked = MakeWorld(map);
  AddLinks(map, teleporters, linked);
  LinkTimes without;
  LinkTimes with;
  for (NavigationManager* world : {&plain, &linked}) {
    Require(world->queries().PrepareRoutes());
    LinkTimes warming;
    TimeTrip(*world, places[0], places[1], warming);
  }
  FlowField field = FieldTo(linked, places[1], Metric::kAnyAngle);
  Check(field.ReadDistances() == *ReferenceDistances(linked.GetProfile(0), {{places[1], 0}},
                                                     Metric::kAnyAngle, 0, field.ReadLinkSteps()),
        "a field with links differs from the reference solver's");

  for (size_t i = 1; scene.NextRound(); ++i) {
    const double before = with.whole;
    TimeTrip(plain, places[i], places[i + 1], without);
    TimeTrip(linked, places[i], places[i + 1], with);
    scene.SetTime(with.whole - before);
  }
  const std::string links = teleporters ? "100 teleporters" : "100 jumps";
  const auto record = [&](const std::string& what, double ratio) {
    scene.Record({what + " with " + links + " / with none", Figure::kLower, Figure::kByWorst, 2},
                 source.name, ratio);
  };
  record("A whole field", with.whole / without.whole);
  record("A first sample", with.sample / without.sample);
  scene.Record({"A path with " + links + " / with none", Figure::kLower}, source.name,
               with.path / without.path);
  scene.Note({{"whole", with.whole / without.whole},
              {"sample", with.sample / without.sample},
              {"path", with.path / without.path}});
}

}  // namespace

void AddLinkScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs) {
  for (const MapSource& source : maps) {
    if (!source.full_size) continue;
    for (const bool teleporters : {true, false}) {
      const std::string name = teleporters ? "links/teleporters/" : "links/jumps/";
      jobs.push_back(SceneRun::MakeJob(name + source.name, kLinkRounds, [=](SceneRun& scene) {
        WithLinks(scene, source, teleporters);
      }));
    }
  }
}

}  // namespace flownav::bench
