// GetField plus SolveAll for a new goal, beside three Dijkstra solvers; and the memory it takes.
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/baselines.h"
#include "bench/benchmarks.h"
#include "bench/measure.h"

namespace flownav::bench {
namespace {

constexpr int kWholeFieldGoals = 7;

struct WholeFieldResult {
  double vs_boost = 0;
  double vs_heap = 0;
  double vs_bucket = 0;
  double vs_bucket_recycled = 0;
  double field_bytes = 0;    // For each cell of a solved tile.
  double profile_bytes = 0;  // For each cell of the map.
};

// Floats round past 2^24, where the baselines' integers do not.
bool SameDistances(const std::vector<float>& field, const std::vector<uint32_t>& baseline) {
  for (size_t i = 0; i < baseline.size(); ++i) {
    if ((baseline[i] == Baselines::kUnreached) != (field[i] == kWall)) return false;
    if (baseline[i] < 1 << 24 && field[i] != static_cast<float>(baseline[i])) return false;
  }
  return true;
}

void RecordWholeField(const MapSource& source, const WholeFieldResult& result, Summary& summary) {
  const auto record = [&](const Figure& figure, double value) {
    summary.Record(figure, source.name, value);
  };
  if (source.starcraft) {
    const std::string set = InstructionSet();
    std::optional<double> boost_target;
    std::optional<double> bucket_target;
    if (set == "AVX2") bucket_target = 4;
    if (set.starts_with("AVX3")) {  // Highway's name for AVX-512.
      boost_target = 30;
      bucket_target = 6;
    }
    record({.label = "StarCraft: speed-up over Boost.Graph", .target = boost_target},
           result.vs_boost);
    record({.label = "StarCraft: speed-up over a binary heap"}, result.vs_heap);
    record({.label = "StarCraft: speed-up over a bucket queue", .target = bucket_target},
           result.vs_bucket);
    record({.label = "StarCraft: the same with a full cache"}, result.vs_bucket_recycled);
  }
  if (source.published) {
    record({"Moving AI: speed-up over a bucket queue", Figure::kHigher, Figure::kByWorst, 0.8},
           result.vs_bucket);
  } else {
    record({.label = source.with_costs ? "With terrain costs: speed-up over a bucket queue"
                                       : "Generated: speed-up over a bucket queue"},
           result.vs_bucket);
  }
  record({"Bytes for each cell of a solved tile", Figure::kLower, Figure::kByWorst, 5},
         result.field_bytes);
  if (!source.with_costs) {
    record({"Bytes for each cell of a profile of one cost", Figure::kLower, Figure::kByWorst, 2},
           result.profile_bytes);
  }
}

void WholeField(benchmark::State& state, const MapSource& source, Summary& summary) {
  const Map map = source.make();
  const std::vector<Cell> goals = PickCells(map, kWholeFieldGoals + 1, 1);
  Baselines baselines(map);
  // The first world's cache grows, so its time includes touching new memory, which the baselines
  // never do. The second has no room, so each field takes over the tiles of the one before.
  NavigationManager world = MakeWorld(map);
  NavigationManager full = MakeWorld(map, {.field_cache_bytes = 0});
  const auto solve = [](NavigationManager& in, Cell goal) {
    return Seconds([&] { FieldTo(in, goal, Metric::kOctile).SolveAll(); });
  };
  solve(world, goals.back());
  solve(full, goals.back());
  baselines.Bucket(map.Index(goals.back()));

  std::vector<double> vs_boost;
  std::vector<double> vs_heap;
  std::vector<double> vs_bucket;
  std::vector<double> vs_bucket_recycled;
  while (state.KeepRunning()) {
    const Cell goal = goals[vs_bucket.size()];
    const double ours = solve(world, goal);
    const double recycled = solve(full, goal);
    const std::vector<float> distances = FieldTo(world, goal, Metric::kOctile).ReadDistances();
    bool same = true;
    const auto peer = [&](auto solver) {
      const std::vector<uint32_t>* theirs = nullptr;
      const double seconds = Seconds([&] { theirs = &(baselines.*solver)(map.Index(goal)); });
      same = same && SameDistances(distances, *theirs);
      return seconds;
    };
    const double bucket = peer(&Baselines::Bucket);
    vs_bucket.push_back(bucket / ours);
    vs_bucket_recycled.push_back(bucket / recycled);
    // These two would take nine tenths of the run, so they get every other goal.
    if (vs_bucket.size() % 2 == 1) {
      vs_heap.push_back(peer(&Baselines::Heap) / ours);
      vs_boost.push_back(peer(&Baselines::Boost) / ours);
    }
    if (!same) return summary.Fail(state, source.name + ": a field differs from a baseline");
    state.SetIterationTime(ours);
  }

  const FieldStats stats = world.fields().stats();
  const auto tiles = static_cast<double>(stats.tiles);
  const WholeFieldResult result = {
      .vs_boost = Median(vs_boost),
      .vs_heap = Median(vs_heap),
      .vs_bucket = Median(vs_bucket),
      .vs_bucket_recycled = Median(vs_bucket_recycled),
      .field_bytes = static_cast<double>(stats.bytes) / (tiles * kChunkSide * kChunkSide),
      .profile_bytes = static_cast<double>(world.GetProfile(0).CountBytes()) /
                       static_cast<double>(map.size())};
  state.counters = {{"vs_boost", result.vs_boost},
                    {"vs_heap", result.vs_heap},
                    {"vs_bucket", result.vs_bucket},
                    {"vs_bucket_full_cache", result.vs_bucket_recycled},
                    {"visits_per_tile", static_cast<double>(stats.tiles_solved) / tiles},
                    {"field_bytes", result.field_bytes},
                    {"profile_bytes", result.profile_bytes}};
  RecordWholeField(source, result, summary);
}

}  // namespace

void AddWholeFieldBenchmarks(const std::vector<MapSource>& maps, Summary& summary) {
  for (const MapSource& source : maps) {
    AddBenchmark("whole/" + source.name, kWholeFieldGoals,
                 [&](benchmark::State& state) { WholeField(state, source, summary); });
  }
}

}  // namespace flownav::bench
