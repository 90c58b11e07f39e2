#include "tests/trials/run.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <fstream>
#include <thread>

#include "absl/strings/str_format.h"
#include "tests/support/thread_executor.h"
#include "tests/trials/kinds.h"
#include "tests/trials/scenario.h"
#include "tests/trials/summary.h"
#include "tests/trials/trial.h"

namespace flownav::trials {
namespace {

using absl::PrintF;

void PrintScene(const Map& map, const Scene& scene, const Subject& subject) {
  const GridGeometry& grid = map.grid;
  const Body& body = subject.body;
  PrintF("%s, %d by %d cells of %g from (%g, %g); dt %g. All lengths below are in cells.\n",
         map.name, grid.columns, grid.rows, grid.cell_size, grid.origin.x, grid.origin.y, scene.dt);
  PrintF("radius %g, speed %g, acceleration %g, turn rate %g\n", body.radius, body.speed,
         body.acceleration, body.turn_rate);
  for (const Target& target : subject.targets[0]) {
    constexpr const char* kPlaces[] = {"point", "area", "rim", "agent"};
    PrintF("to the %s at (%.4f, %.4f), range %g\n", kPlaces[static_cast<int>(target.order->place)],
           target.point.x, target.point.y, target.range);
  }
}

void PrintTrack(const GridGeometry& grid, const Scene& scene, const Track& track) {
  PrintF("%6s %9s %9s %9s %9s %8s %8s  state\n", "tick", "x", "y", "vx", "vy", "speed", "heading");
  for (int tick = 0; tick < std::ssize(track.frames); ++tick) {
    const Frame& frame = track.frames[tick];
    const Spot at = ToCells(grid, frame.position);
    const Spot velocity = AsSpot(frame.velocity) * (1 / grid.cell_size);
    PrintF("%6d %9.4f %9.4f %9.4f %9.4f %8.4f %8.4f  %s", tick, at.x, at.y, velocity.x, velocity.y,
           Length(velocity), std::atan2(frame.heading.y, frame.heading.x), NameOf(frame.state));
    if (frame.queued > 0) PrintF(", %d queued", frame.queued);
    for (const Happening& event : track.events) {
      if (event.tick == tick) PrintF(", event: %s", NameOf(event.type));
    }
    if (std::ranges::count(scene.changes, tick, &Change::tick) > 0) PrintF(", then an edit");
    PrintF("\n");
  }
}

class Runner {
 public:
  explicit Runner(const RunOptions& options) : options_(options) {
    if (const char* data = std::getenv("FLOWNAV_DATA"); data != nullptr && *data != '\0') {
      public_maps_ = ReadPublicMaps(std::filesystem::path(data) / "movingai").value();
    } else {
      PrintF("FLOWNAV_DATA is unset, so generated maps stand in for the public ones.\n");
    }
  }

  bool RunKind(size_t kind) {
    const int count =
        options_.kind.empty()
            ? static_cast<int>(int64_t{options_.count} * kKinds[kind].per_thousand / 1000)
            : options_.count;
    const int per_map = kKinds[kind].scenes_per_map;
    std::vector<Verdict> verdicts(count);
    const int cores = static_cast<int>(std::max(1u, std::thread::hardware_concurrency()));
    test::ThreadExecutor workers(options_.jobs > 0 ? options_.jobs : cores);
    workers.ParallelFor((count + per_map - 1) / per_map, [&](size_t map) {
      const int first = static_cast<int>(map) * per_map;
      Stage stage(MapOfTrial(options_.seed, {kind, first}, public_maps_));
      for (int number = first; number < std::min(count, first + per_map); ++number) {
        verdicts[number] = RunTrial(options_.seed, {kind, number}, stage).verdict;
      }
    });
    PrintF("%s", Summarise(kKinds[kind].name, verdicts));
    std::fflush(stdout);
    const bool passed = Passes(verdicts);
    if (!passed && !options_.out.empty()) KeepFailures(kind, verdicts);
    return passed;
  }

  bool Replay(TrialId id) {
    Stage stage(MapOfTrial(options_.seed, id, public_maps_));
    const Trial trial = RunTrial(options_.seed, id, stage);
    const std::vector<Fault>& faults = trial.verdict.faults;
    if (!trial.record.tracks.empty()) {
      const size_t unit = options_.unit.value_or(faults.empty() ? 0 : faults[0].unit);
      if (unit >= trial.record.tracks.size()) {
        throw std::runtime_error(absl::StrFormat("--unit is %d, but the scene's units are 0 to %d",
                                                 unit, trial.record.tracks.size() - 1));
      }
      PrintScene(stage.map, trial.scene, Survey(trial.scene, stage).subjects[unit]);
      PrintTrack(stage.map.grid, trial.scene, trial.record.tracks[unit]);
      PrintF("It ends on the hash %016x.\n", stage.played.nav().StateHash());
      const int tick = faults.empty() ? trial.record.ticks() : faults[0].tick;
      if (!options_.out.empty()) Keep(id, "replay", stage, trial, unit, tick);
    }
    if (const std::optional<Trip>& trip = trial.verdict.trip) {
      PrintF("It took %.2f s. Its cost over its speed is %.2f s, and its bound %.2f s.\n",
             trip->seconds, trip->plain, trip->bound);
    }
    for (const Fault& fault : faults) PrintFault(id, fault);
    return faults.empty();
  }

 private:
  static void PrintFault(TrialId id, const Fault& fault) {
    PrintF("  %s %d, %s: at tick %d, unit %d %s\n", std::string(kKinds[id.kind].name), id.number,
           std::string(NameOf(fault.check)), fault.tick, fault.unit, fault.what);
  }

  // Records are too large to keep for every trial, so the few that are written are played again.
  void KeepFailures(size_t kind, const std::vector<Verdict>& verdicts) {
    const auto play_again = [&](int number, std::string_view label, const Fault& fault) {
      Stage stage(MapOfTrial(options_.seed, {kind, number}, public_maps_));
      const Trial trial = RunTrial(options_.seed, {kind, number}, stage);
      if (trial.record.tracks.empty()) return;
      Keep({kind, number}, label, stage, trial, fault.unit, fault.tick);
    };
    for (size_t index = 0; index < kCheckNames.size(); ++index) {
      const auto check = static_cast<Check>(index);
      for (const int number : FirstFailures(verdicts, check, options_.keep)) {
        const Fault& fault = *std::ranges::find(verdicts[number].faults, check, &Fault::check);
        PrintFault({kind, number}, fault);
        play_again(number, NameOf(check), fault);
      }
    }
    for (const int number : LatestTrips(verdicts, options_.keep)) play_again(number, "late", {});
  }

  void Keep(TrialId id, std::string_view label, const Stage& stage, const Trial& trial, size_t unit,
            int tick) const {
    const std::string name = absl::StrFormat("%s-%d-%s", std::string(kKinds[id.kind].name),
                                             id.number, std::string(label));
    const std::filesystem::path path = std::filesystem::path(options_.out) / (name + ".jsonl");
    std::filesystem::create_directories(options_.out);
    std::ofstream file(path);
    file << WriteScenario(stage, trial, unit, tick, name + ".png") << std::flush;
    if (!file) throw std::runtime_error("could not write " + path.string());
    PrintF("    wrote %s\n", path.string());
  }

  const RunOptions& options_;
  std::vector<PublicMap> public_maps_;
};

}  // namespace

std::vector<std::string> KindNames() {
  std::vector<std::string> names;
  for (const Kind& kind : kKinds) names.emplace_back(kind.name);
  return names;
}

int Run(const RunOptions& options) {
  try {
    Runner runner(options);
    bool passed = true;
    for (size_t kind = 0; kind < std::size(kKinds); ++kind) {
      if (!options.kind.empty() && options.kind != kKinds[kind].name) continue;
      passed &= options.trial ? runner.Replay({kind, *options.trial}) : runner.RunKind(kind);
    }
    PrintF("%s\n", passed ? "Passed." : "Failed.");
    return passed ? 0 : 1;
  } catch (const std::exception& error) {
    absl::FPrintF(stderr, "flownav_trials: %s\n", error.what());
    return 2;
  }
}

}  // namespace flownav::trials
