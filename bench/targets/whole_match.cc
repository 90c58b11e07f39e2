// The figures of each kind of match, with its ticks and memory over time; and what fog of war adds.
#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "bench/match/fog.h"
#include "bench/match/match.h"
#include "bench/match/players.h"
#include "bench/skirmish/skirmish.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"
#include "flownav/tbb_executor.h"

namespace flownav::bench {
namespace {

std::vector<Trace> TracesOf(const std::string& title, const MatchResult& match) {
  Trace median = {title + ": a tick, in ms", "median of each second"};
  Trace worst = {median.plot, "worst of each second"};
  for (auto at = match.ticks.begin(); match.ticks.end() - at >= kMatchTicksPerSecond;
       at += kMatchTicksPerSecond) {
    const std::vector<double> second(at, at + kMatchTicksPerSecond);
    median.values.push_back(1e3 * Median(second));
    worst.values.push_back(1e3 * std::ranges::max(second));
  }
  Trace resident = {title + ": memory, in MB", "the process"};
  Trace fields = {resident.plot, "the field cache"};
  for (const MatchMemory& memory : match.memory) {
    resident.values.push_back(static_cast<double>(memory.resident) / 1e6);
    fields.values.push_back(static_cast<double>(memory.fields) / 1e6);
  }
  return {median, worst, resident, fields};
}

void CheckMatch(const MatchResult& match) {
  Check(match.faults.empty(), absl::StrJoin(match.faults, "; "));
}

// Sums flownav's own account of where the time of each Step went, after the opening.
class Phases {
 public:
  void Watch(Arena& arena) {
    if (!arena.IsPastOpening()) return;
    const TickTimes times = arena.world.tick_times();
    for (const auto& [name, phase] : kPhases) sums_.*phase += times.*phase;
    if (arena.world.tick() % kMatchTicksPerSecond == 0) memory_ = arena.world.fields().stats();
  }

  const TickTimes& sums() const { return sums_; }

  void NoteIn(SceneRun& scene, const MatchResult& match) const {
    for (const auto& [name, phase] : kPhases) {
      scene.Note({{absl::StrCat("share_", name), sums_.*phase / match.total}});
    }
    scene.Note({{"field_mb", static_cast<double>(memory_.bytes) / 1e6},
                {"terrain_mb", static_cast<double>(memory_.terrain_bytes) / 1e6},
                {"route_mb", static_cast<double>(memory_.route_bytes) / 1e6}});
  }

 private:
  static constexpr std::pair<const char*, double TickTimes::*> kPhases[] = {
      {"step", &TickTimes::total},      {"orders", &TickTimes::orders},
      {"routes", &TickTimes::routes},   {"traffic", &TickTimes::traffic},
      {"aims", &TickTimes::aims},       {"steering", &TickTimes::steering},
      {"contact", &TickTimes::contact}, {"arrival", &TickTimes::arrival},
      {"vision", &TickTimes::vision}};

  TickTimes sums_;
  FieldStats memory_;
};

// Plays a match, and records what every kind has. `title` starts the label of each figure.
template <class SomeGame>
MatchResult PlayAndRecord(SceneRun& scene, const std::string& title, const Plan& plan,
                          Phases& phases, MatchOptions options = {},
                          std::optional<double> least_completed = {}) {
  const int seconds = plan.match_seconds;
  options.seconds = seconds;
  options.seed = plan.seed;
  options.progress = [&](int second) {
    scene.recorder().Stage(absl::StrCat("second ", second, " of ", seconds));
  };
  options.watch = [&](Arena& arena) { phases.Watch(arena); };
  MatchResult match = PlayMatch<SomeGame>(options);
  CheckMatch(match);
  scene.SetHash(match.hash);
  scene.SetTime(match.median);
  const OrderTally& orders = match.orders;
  scene.Note({{"opening_worst_ms", 1e3 * match.opening_worst},
              {"mean_live_orders", match.mean_running},
              {"orders_given", orders.given},
              {"orders_completed", orders.completed},
              {"orders_replaced", orders.replaced},
              {"orders_cut_off", orders.cut_off},
              {"orders_lost", orders.lost},
              {"orders_running", orders.running}});
  scene.Note(match.counts);
  phases.NoteIn(scene, match);
  const std::string where = absl::StrCat(seconds, " s");
  scene.Record({title + ": median tick, ms", Figure::kLower}, where, 1e3 * match.median);
  scene.Record({title + ": 99th percentile tick, ms", Figure::kLower}, where, 1e3 * match.p99);
  scene.Record({title + ": worst tick, ms", Figure::kLower}, where, 1e3 * match.worst);
  scene.Record({title + ": peak MB of the process", Figure::kLower}, where,
               static_cast<double>(match.peak_bytes) / 1e6);
  scene.Record({.label = title + ": share of orders completed", .target = least_completed}, where,
               match.completed_share());
  if (seconds < kWholeMatchSeconds) {
    scene.recorder().LeaveOut(
        absl::StrCat("Each match after ", seconds, " s of its ", kWholeMatchSeconds),
        "to save time; `targets` or --full plays it all");
  }
  std::ranges::move(TracesOf(title, match), std::back_inserter(scene.recorder().results().traces));
  return match;
}

void WholeMatch(SceneRun& scene, const Plan& plan) {
  Phases phases;
  const MatchResult match = PlayAndRecord<Players>(scene, "Match", plan, phases);
  const std::string where = absl::StrCat(plan.match_seconds, " s");
  scene.Record({"Match: 99th percentile tick / median", Figure::kLower, Figure::kByWorst, 3}, where,
               match.p99 / match.median);
  scene.Record(
      {"Match: share of the time that goes on prices", Figure::kLower, Figure::kByWorst, 0.2},
      where, phases.sums().traffic / match.total);
}

void WholeSkirmish(SceneRun& scene, const Plan& plan) {
  Phases phases;
  const MatchResult match = PlayAndRecord<Skirmish>(scene, "Skirmish", plan, phases, {}, 0.5);
  Check(match.counts.at("deaths") > 0 && match.counts.at("worker_trips") > 0,
        "nobody died, or nobody worked");
}

// Matches of other lengths have other hashes, so they have other names.
std::string NameOfMatch(const std::string& kind, const Plan& plan) {
  return absl::StrCat(kind, "/", plan.match_seconds);
}

// The median tick of the usual match, which is played now unless this run has done so.
double UsualMedian(Recorder& recorder, const Plan& plan) {
  const std::vector<SceneRecord>& scenes = recorder.results().scenes;
  const auto played = std::ranges::find(scenes, NameOfMatch("match", plan), &SceneRecord::name);
  if (played != scenes.end()) return played->details.at("ms") / 1e3;
  recorder.Stage("the usual match");
  const MatchResult match = PlayMatch<Players>({.seconds = plan.match_seconds, .seed = plan.seed});
  CheckMatch(match);
  return match.median;
}

void GreatMatch(SceneRun& scene, const Plan& plan) {
  TbbExecutor executor(2);
  Phases phases;
  const MatchResult match =
      PlayAndRecord<Players>(scene, "Great match", plan, phases,
                             {.size = {.side = 4096, .multiple = 10}, .executor = &executor});
  scene.Record({"Great match: 99th percentile / the usual match's median", Figure::kLower,
                Figure::kByWorst, 10},
               absl::StrCat(plan.match_seconds, " s"),
               match.p99 / UsualMedian(scene.recorder(), plan));
}

// A tenth of the agents, the orders and the area.
void TenthOfGreatMatch(SceneRun& scene, const Plan& plan) {
  constexpr MatchSize kTenth = {.side = 1296};
  TbbExecutor executor(2);
  Phases phases;
  const MatchResult match = PlayAndRecord<Players>(scene, "A tenth of the great match", plan,
                                                   phases, {.size = kTenth, .executor = &executor});
  scene.recorder().Stage("on one thread");
  const MatchResult serial =
      PlayMatch<Players>({.seconds = plan.match_seconds, .seed = plan.seed, .size = kTenth});
  Check(serial.hash == match.hash, "two threads play another match than one");
  scene.Note({{"one_thread_ms", 1e3 * serial.median}});
}

// Vision changes no agent's way, so the two matches make the same moves.
void MatchInFog(SceneRun& scene, uint32_t seed) {
  constexpr int kSeconds = 20;
  std::vector<AgentId> scouts(kPlayers);
  const auto give_sight = [&](Arena& arena) {
    AgentArrays all;
    Require(arena.world.agents().ReadAll(all));
    for (const AgentId id : all.ids) {
      AgentOptions agent = arena.OptionsOf(id);
      agent.sight_range = 12;
      Require(arena.world.agents().Update(id, agent));
      scouts[agent.team] = id;
    }
  };
  FogReader fog;
  double vision = 0;
  const auto read_fog = [&](Arena& arena) {
    const double seconds = arena.world.tick_times().vision + fog.Read(arena, scouts);
    if (arena.IsPastOpening()) vision += seconds;
  };
  const MatchResult plain = PlayMatch<Players>({.seconds = kSeconds, .seed = seed});
  const MatchResult foggy = PlayMatch<Players>(
      {.seconds = kSeconds, .seed = seed, .prepare = give_sight, .watch = read_fog});
  CheckMatch(plain);
  CheckMatch(foggy);
  constexpr int kTicks = kSeconds * kMatchTicksPerSecond;
  scene.SetHash(foggy.hash);
  scene.SetTime(foggy.total / kTicks);
  scene.Note({{"plain_ms", 1e3 * plain.total / kTicks}, {"vision_ms", 1e3 * vision / kTicks}});
  scene.Record(
      {"Fog: a tick of the match with vision / without", Figure::kLower, Figure::kByWorst, 1.5},
      "range 12", foggy.total / plain.total);
  scene.Record(
      {"Fog: time on vision / on the rest of that tick", Figure::kLower, Figure::kByWorst, 0.5},
      "range 12", vision / (foggy.total - vision));
}

Job MatchJob(const std::string& kind, const Plan& plan, void (*play)(SceneRun&, const Plan&)) {
  return SceneRun::MakeJob(NameOfMatch(kind, plan), 1,
                           [plan, play](SceneRun& scene) { play(scene, plan); });
}

}  // namespace

void AddFogScenes(const Plan& plan, std::vector<Job>& jobs) {
  jobs.push_back(
      SceneRun::MakeJob("fog", 1, [plan](SceneRun& scene) { MatchInFog(scene, plan.seed); }));
}

void AddMatch(const Plan& plan, std::vector<Job>& jobs) {
  jobs.push_back(MatchJob("match", plan, WholeMatch));
}

void AddOtherMatches(const Plan& plan, std::vector<Job>& jobs) {
  jobs.push_back(MatchJob("skirmish", plan, WholeSkirmish));
  jobs.push_back(MatchJob("great/tenth", plan, TenthOfGreatMatch));
  jobs.push_back(MatchJob("great/full", plan, GreatMatch));
}

}  // namespace flownav::bench
