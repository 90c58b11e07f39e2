// A short order should cost the same on the largest world as on a small one.
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "bench/machine.h"
#include "bench/maps/map.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

NavigationManager OpenWorld(float side) {
  return NavigationManager::Create({.width = side, .height = side}).value();
}

// With `first`, each order is the first of a new world, and so pays for whatever a world puts off.
void LargeWorld(SceneRun& scene, bool first) {
  constexpr std::array<Vec2, 4> kTrips = {{{100, 0}, {-60, 80}, {28, -96}, {-80, -60}}};
  NavigationManager small = OpenWorld(512);
  NavigationManager large = OpenWorld(kMaxGridSide);
  std::vector<double> ratios;
  for (int i = 0; scene.NextRound(); ++i) {
    if (first) {
      small = OpenWorld(512);
      large = OpenWorld(kMaxGridSide);
    }
    bool right = true;
    const auto order = [&](NavigationManager& world) {
      const int middle = world.grid().columns / 2;
      const Cell goal = {middle + i, middle + i * 7 % 32};
      FlowSample sample;
      const double seconds = Seconds([&] {
        sample = FieldTo(world, goal, Metric::kAnyAngle).Sample(Center(goal) + kTrips[i % 4]);
      });
      right &= std::abs(sample.cost - 100) < 2;
      return seconds;
    };
    const double on_small = order(small);
    const double on_large = order(large);
    Check(right, "an order 100 cells long has another cost");
    ratios.push_back(on_large / on_small);
    scene.SetTime(on_large);
  }
  const std::string where = first ? "first order" : "later orders";
  scene.Note({{"of_512", Median(ratios)}});
  scene.Record({"Order of 100 cells: 16384 world / 512 world", Figure::kLower, Figure::kByWorst, 3},
               where, Median(ratios));
  if (const double peak = PeakResidentBytes() / 1e6; peak > 0) {
    scene.Note({{"peak_mb", peak}});
    scene.Record(
        {"Peak MB of the process with a 16384 world", Figure::kLower, Figure::kByWorst, 200}, where,
        peak);
  }
}

}  // namespace

void AddLargeWorldScenes(std::vector<Job>& jobs) {
  for (const bool first : {true, false}) {
    jobs.push_back(SceneRun::MakeJob(first ? "large_world/first_order" : "large_world/later_orders",
                                     41, [first](SceneRun& scene) { LargeWorld(scene, first); }));
  }
}

}  // namespace flownav::bench
