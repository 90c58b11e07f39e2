// StateHash, Snapshot and Restore beside a tick, as a game with rollback calls them.
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "bench/scenes/armies.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

// A cost, a wall and a building in about one chunk of 16, away from the armies. On the largest map
// that makes some 16,000 of each, which none of the three calls can afford to visit.
void ScatterEdits(NavigationManager& world, const Armies& armies) {
  GridProfile& ground = world.GetProfile(0);
  std::mt19937 random(1);
  for (int y = armies.rows; y + 128 <= world.grid().rows; y += 128) {
    for (int x = 0; x + 128 <= world.grid().columns; x += 128) {
      const Cell cell = {x + static_cast<int>(random() % 120),
                         y + static_cast<int>(random() % 120)};
      Require(ground.SetCost(cell, 3));
      Require(ground.MarkBlocked(cell + Cell{1, 0}));
      Require(world.AddObstacle({Center(cell + Cell{4, 4}), Rectangle{3, 3}}).status());
    }
  }
}

void Rollback(SceneRun& scene, int side, int agents) {
  const Armies armies(agents);
  Battle battle(armies, {.width = static_cast<float>(side), .height = static_cast<float>(side)});
  NavigationManager& world = battle.world();
  ScatterEdits(world, armies);
  battle.Run(40);
  world.StateHash();  // The first has every edit so far to catch up on.

  std::vector<double> hashes;
  std::vector<double> snapshots;
  std::vector<double> restores;
  std::vector<double> replays;
  WorldSnapshot snapshot;
  for (int round = 0; scene.NextRound(); ++round) {
    const auto edit = [&](int row) {
      Require(world.GetProfile(0).MarkBlocked({round * 7 % side, side - row}));
      Require(world.AddObstacle({Center({round * 7 % side, side - row - 40}), Circle{2}}).status());
    };
    // The tick that they are held against has no edit to repair, and no snapshot to copy from.
    battle.Run(1);
    const double tick = battle.Run(1);
    edit(1);
    uint64_t hash = 0;
    hashes.push_back(Seconds([&] { hash = world.StateHash(); }) / tick);
    const double seconds = Seconds([&] { snapshot = world.Snapshot(); });
    snapshots.push_back(seconds / tick);
    edit(5);
    battle.Run(2);
    restores.push_back(Seconds([&] { Require(world.Restore(snapshot)); }) / tick);
    Check(world.StateHash() == hash, "Restore gives another state");
    // Work that Restore puts off would show here.
    replays.push_back(battle.Run(1) / tick);
    scene.SetTime(seconds);
  }
  scene.SetHash(world.StateHash());
  scene.Note({{"hash", Median(hashes)},
              {"snapshot", Median(snapshots)},
              {"restore", Median(restores)},
              {"next_tick", Median(replays)}});
  const std::string where = std::to_string(side) + ", " + std::to_string(agents) + " agents";
  scene.Record({"StateHash / tick", Figure::kLower, Figure::kByWorst, 1}, where, Median(hashes));
  scene.Record({"Snapshot / tick", Figure::kLower, Figure::kByWorst, 1}, where, Median(snapshots));
  scene.Record({"Restore / tick", Figure::kLower, Figure::kByWorst, 1}, where, Median(restores));
  scene.Record({"The tick after a Restore / tick", Figure::kLower}, where, Median(replays));
}

}  // namespace

void AddRollbackScenes(std::vector<Job>& jobs) {
  // With few agents a tick is short, and leaves no room for work that grows with the map.
  for (const int agents : {1000, 10'000}) {
    for (const int side : {512, kMaxGridSide}) {
      jobs.push_back(
          SceneRun::MakeJob("rollback/" + std::to_string(side) + "/" + std::to_string(agents), 21,
                            [side, agents](SceneRun& scene) { Rollback(scene, side, agents); }));
    }
  }
}

}  // namespace flownav::bench
