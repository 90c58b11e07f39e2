// A short order should cost the same on the largest world as on a small one.
#include <array>
#include <cmath>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "bench/benchmarks.h"
#include "bench/measure.h"

namespace flownav::bench {
namespace {

// Nothing where the system has no /proc.
std::optional<double> PeakMegabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    double kibibytes = 0;
    if (word == "VmHWM:" && status >> kibibytes) return kibibytes * 1024 / 1e6;
  }
  return std::nullopt;
}

NavigationManager OpenWorld(float side) {
  return NavigationManager::Create({.width = side, .height = side}).value();
}

// With `first`, each order is the first of a new world, and so pays for whatever a world puts off.
void LargeWorld(benchmark::State& state, bool first, Summary& summary) {
  constexpr std::array<Vec2, 4> kTrips = {{{100, 0}, {-60, 80}, {28, -96}, {-80, -60}}};
  NavigationManager small = OpenWorld(512);
  NavigationManager large = OpenWorld(kMaxGridSide);
  std::vector<double> ratios;
  for (int i = 0; state.KeepRunning(); ++i) {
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
    if (!right) return summary.Fail(state, "an order 100 cells long has another cost");
    ratios.push_back(on_large / on_small);
    state.SetIterationTime(on_large);
  }
  const std::string where = first ? "first order" : "later orders";
  state.counters["of_512"] = Median(ratios);
  summary.Record(
      {"Order of 100 cells: 16384 world / 512 world", Figure::kLower, Figure::kByWorst, 3}, where,
      Median(ratios));
  if (const std::optional<double> peak = PeakMegabytes()) {
    state.counters["peak_mb"] = *peak;
    summary.Record(
        {"Peak MB of the process with a 16384 world", Figure::kLower, Figure::kByWorst, 200}, where,
        *peak);
  }
}

}  // namespace

void AddLargeWorldBenchmarks(Summary& summary) {
  for (const bool first : {true, false}) {
    AddBenchmark(first ? "large_world/first_order" : "large_world/later_orders", 41,
                 [first, &summary](benchmark::State& state) { LargeWorld(state, first, summary); });
  }
}

}  // namespace flownav::bench
