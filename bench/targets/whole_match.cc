// The figures of a whole match, and its ticks and memory over time; and what fog of war adds to it.
#include <algorithm>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "bench/match/match.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

std::vector<Trace> TracesOf(const MatchResult& match) {
  Trace median = {"A tick, in ms", "median of each second"};
  Trace worst = {median.plot, "worst of each second"};
  for (auto at = match.ticks.begin(); match.ticks.end() - at >= kMatchTicksPerSecond;
       at += kMatchTicksPerSecond) {
    const std::vector<double> second(at, at + kMatchTicksPerSecond);
    median.values.push_back(1e3 * Median(second));
    worst.values.push_back(1e3 * std::ranges::max(second));
  }
  Trace resident = {"Memory, in MB", "the process"};
  Trace fields = {resident.plot, "the field cache"};
  for (const MatchMemory& memory : match.memory) {
    resident.values.push_back(static_cast<double>(memory.resident) / 1e6);
    fields.values.push_back(static_cast<double>(memory.fields) / 1e6);
  }
  return {median, worst, resident, fields};
}

void WholeMatch(SceneRun& scene, uint32_t seed, int seconds) {
  const MatchResult match =
      PlayMatch({.seconds = seconds, .seed = seed, .progress = [&](int second) {
                   scene.recorder().Stage(absl::StrCat("second ", second, " of ", seconds));
                 }});
  Check(match.faults.empty(), absl::StrJoin(match.faults, "; "));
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
  const std::string where = absl::StrCat(seconds, " s");
  scene.Record({"Match: median tick, ms", Figure::kLower}, where, 1e3 * match.median);
  scene.Record({"Match: 99th percentile tick, ms", Figure::kLower}, where, 1e3 * match.p99);
  scene.Record({"Match: worst tick, ms", Figure::kLower}, where, 1e3 * match.worst);
  scene.Record({"Match: 99th percentile tick / median", Figure::kLower, Figure::kByWorst, 3}, where,
               match.p99 / match.median);
  scene.Record(
      {"Match: share of the time that goes on prices", Figure::kLower, Figure::kByWorst, 0.2},
      where, match.traffic_share);
  scene.Record({"Match: peak MB of the process", Figure::kLower}, where,
               static_cast<double>(match.peak_bytes) / 1e6);
  scene.Record({"Match: share of orders completed"}, where, match.completed_share());
  if (seconds < kWholeMatchSeconds) {
    scene.recorder().LeaveOut(
        absl::StrCat("The match after ", seconds, " s of its ", kWholeMatchSeconds),
        "to save time; `targets match` or --full plays it all");
  }
  scene.recorder().results().traces = TracesOf(match);
}

// Vision changes no agent's way, so the two matches make the same moves.
void MatchInFog(SceneRun& scene, uint32_t seed) {
  constexpr int kSeconds = 20;
  const auto mean_tick = [](const MatchResult& match) {
    Check(match.faults.empty(), absl::StrJoin(match.faults, "; "));
    return std::accumulate(match.ticks.begin(), match.ticks.end(), 0.0) /
           static_cast<double>(match.ticks.size());
  };
  const double plain = mean_tick(PlayMatch({.seconds = kSeconds, .seed = seed}));
  const MatchResult match = PlayMatch({.seconds = kSeconds, .seed = seed, .sight_range = 12});
  const double foggy = mean_tick(match);
  scene.SetHash(match.hash);
  scene.SetTime(foggy);
  scene.Note({{"plain_ms", 1e3 * plain}, {"vision_ms", 1e3 * foggy * match.vision_share}});
  scene.Record(
      {"Fog: a tick of the match with vision / without", Figure::kLower, Figure::kByWorst, 1.5},
      "range 12", foggy / plain);
  scene.Record(
      {"Fog: time on vision / on the rest of that tick", Figure::kLower, Figure::kByWorst, 0.5},
      "range 12", match.vision_share / (1 - match.vision_share));
}

}  // namespace

void AddFogScenes(const Plan& plan, std::vector<Job>& jobs) {
  jobs.push_back(
      SceneRun::MakeJob("fog", 1, [plan](SceneRun& scene) { MatchInFog(scene, plan.seed); }));
}

void AddMatch(const Plan& plan, std::vector<Job>& jobs) {
  // Matches of other lengths have other hashes, so they have other names.
  jobs.push_back(SceneRun::MakeJob(
      absl::StrCat("match/", plan.match_seconds), 1,
      [plan](SceneRun& scene) { WholeMatch(scene, plan.seed, plan.match_seconds); }));
}

}  // namespace flownav::bench
