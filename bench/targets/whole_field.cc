// GetField plus SolveAll for a new goal, beside three Dijkstra solvers; and the memory it takes.
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/machine.h"
#include "bench/maps/areas.h"
#include "bench/measures/trial.h"
#include "bench/peers/field_peer.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"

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

void RecordWholeField(SceneRun& scene, const MapSource& source, const WholeFieldResult& result) {
  const auto record = [&](const Figure& figure, double value) {
    scene.Record(figure, source.name, value);
  };
  if (source.starcraft) {
    const std::string set = InstructionSet();
    std::optional<double> boost_target;
    std::optional<double> bucket_target;
    if (set == "AVX2") bucket_target = 7;
    if (set.starts_with("AVX3")) {  // Highway's name for AVX-512.
      boost_target = 30;
      bucket_target = 12;
    }
    record({.label = "StarCraft: speed-up over Boost.Graph", .target = boost_target},
           result.vs_boost);
    record({.label = "StarCraft: speed-up over a binary heap"}, result.vs_heap);
    record({.label = "StarCraft: speed-up over a bucket queue", .target = bucket_target},
           result.vs_bucket);
    record({.label = "StarCraft: the same with a full cache"}, result.vs_bucket_recycled);
  }
  if (source.published) {
    record({.label = "Moving AI: speed-up over a bucket queue"}, result.vs_bucket);
  } else {
    record({.label = source.with_costs ? "With terrain costs: speed-up over a bucket queue"
                                       : "Generated: speed-up over a bucket queue"},
           result.vs_bucket);
  }
  RecordSpeedUpOverBucketQueue(scene.recorder(), source.name, result.vs_bucket);
  record({"Bytes for each cell of a solved tile", Figure::kLower, Figure::kByWorst, 5},
         result.field_bytes);
  if (!source.with_costs) {
    record({"Bytes for each cell of a profile of one cost", Figure::kLower, Figure::kByWorst, 2},
           result.profile_bytes);
  }
}

void WholeField(SceneRun& scene, const MapSource& source) {
  const Map map = source.make();
  const std::vector<Cell> goals = PickCells(map, kWholeFieldGoals + 1, 1);
  const StepTable table(map);
  const std::unique_ptr<FieldPeer> bucket_queue = MakeBucketPeer(table);
  const std::unique_ptr<FieldPeer> heap = MakeHeapPeer(table);
  const std::unique_ptr<FieldPeer> boost_graph = MakeBoostPeer(table);
  // The first world's cache grows, so its time includes touching new memory, which the peers
  // never do. The second has no room, so each field takes over the tiles of the one before.
  NavigationManager world = MakeWorld(map);
  NavigationManager full = MakeWorld(map, {.field_cache_bytes = 0});
  const auto solve = [](NavigationManager& in, Cell goal) {
    return Seconds([&] { FieldTo(in, goal, Metric::kOctile).SolveAll(); });
  };
  solve(world, goals.back());
  solve(full, goals.back());
  bucket_queue->Solve(goals.back());

  std::vector<double> vs_boost;
  std::vector<double> vs_heap;
  std::vector<double> vs_bucket;
  std::vector<double> vs_bucket_recycled;
  while (scene.NextRound()) {
    const Cell goal = goals[vs_bucket.size()];
    const double ours = solve(world, goal);
    const double recycled = solve(full, goal);
    const std::vector<float> distances = FieldTo(world, goal, Metric::kOctile).ReadDistances();
    const auto peer = [&](FieldPeer& solver) {
      std::span<const uint32_t> theirs;
      const double seconds = Seconds([&] { theirs = solver.Solve(goal); });
      Check(SameDistances(distances, theirs), "a field differs from a peer's");
      return seconds;
    };
    const double bucket = peer(*bucket_queue);
    vs_bucket.push_back(bucket / ours);
    vs_bucket_recycled.push_back(bucket / recycled);
    // These two would take nine tenths of the run, so they get every other goal.
    if (vs_bucket.size() % 2 == 1) {
      vs_heap.push_back(peer(*heap) / ours);
      vs_boost.push_back(peer(*boost_graph) / ours);
    }
    scene.SetTime(ours);
  }

  const FieldStats stats = world.fields().stats();
  const auto tiles = static_cast<double>(stats.tiles);
  const WholeFieldResult result = {
      .vs_boost = Median(vs_boost),
      .vs_heap = Median(vs_heap),
      .vs_bucket = Median(vs_bucket),
      .vs_bucket_recycled = Median(vs_bucket_recycled),
      .field_bytes = static_cast<double>(stats.bytes) / (tiles * kChunkSide * kChunkSide),
      .profile_bytes =
          static_cast<double>(world.GetProfile(0).CountBytes()) / static_cast<double>(map.size())};
  scene.Note({{"vs_boost", result.vs_boost},
              {"vs_heap", result.vs_heap},
              {"vs_bucket", result.vs_bucket},
              {"vs_bucket_full_cache", result.vs_bucket_recycled},
              {"visits_per_tile", static_cast<double>(stats.tiles_solved) / tiles},
              {"field_bytes", result.field_bytes},
              {"profile_bytes", result.profile_bytes}});
  RecordWholeField(scene, source, result);
}

}  // namespace

Job LeaveOutStarCraft(const std::string& name) {
  return {name, [](Recorder& recorder) {
            recorder.LeaveOut("The StarCraft maps and their targets",
                              "set FLOWNAV_DATA to a folder that holds movingai/sc1");
          }};
}

void AddWholeFieldScenes(const std::vector<MapSource>& maps, std::vector<Job>& jobs) {
  for (const MapSource& source : maps) {
    jobs.push_back(SceneRun::MakeJob("whole/" + source.name, kWholeFieldGoals,
                                     [source](SceneRun& scene) { WholeField(scene, source); }));
  }
}

}  // namespace flownav::bench
