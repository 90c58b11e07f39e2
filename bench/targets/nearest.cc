// The cost of finding every unit's nearest enemy in a clash, beside a tick of the same clash.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "bench/scenes/armies.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

constexpr int kSeekers = 10'000;
constexpr float kSeekingRadius = 9;
constexpr int kSeekingTicks = 20;
// From before the armies meet until they are through each other.
constexpr int kSeekingRounds = 30;

// Tries every enemy, for a share of the units that changes with `round`.
void CheckNearest(Battle& battle, const std::vector<AgentId>& found, size_t round) {
  constexpr size_t kEvery = kSeekingRounds;
  const std::vector<Vec2> places = battle.Positions();
  const size_t half = places.size() / 2;
  for (size_t i = round; i < places.size(); i += kEvery) {
    AgentId nearest;
    double least = 0;
    const size_t first = i < half ? half : 0;
    for (size_t k = first; k < first + half; ++k) {
      const double x = double{places[k].x} - places[i].x;
      const double y = double{places[k].y} - places[i].y;
      const double gap = std::sqrt(x * x + y * y) - 2 * kUnitRadius;
      if (gap > kSeekingRadius || (nearest != AgentId{} && gap >= least)) continue;
      nearest = battle.ids()[k];
      least = gap;
    }
    Check(found[i] == nearest, "a unit's nearest enemy is not the one that was found");
  }
}

void NearestInAClash(SceneRun& scene) {
  Battle battle{Armies(kSeekers)};
  Agents& agents = battle.world().agents();
  std::vector<AgentId> found;
  double ticks = 0;
  double plain = 0;
  double sighted = 0;
  double worst = 0;
  double most_found = 0;
  for (size_t round = 0; scene.NextRound(); ++round) {
    double round_ticks = 0;
    double round_plain = 0;
    // Each call follows a tick, as in a game, and the two kinds take turns.
    for (int tick = 0; tick < kSeekingTicks; ++tick) {
      round_ticks += battle.Run(1);
      NearestOptions options;
      if (tick % 2 == 0) options.needs_line = LinePurpose::kSight;
      (options.needs_line ? sighted : round_plain) +=
          2 *
          Seconds([&] { Require(agents.Nearest(battle.ids(), kSeekingRadius, found, options)); });
    }
    CheckNearest(battle, found, round);
    ticks += round_ticks;
    plain += round_plain;
    worst = std::max(worst, round_plain / round_ticks);
    const auto alone = static_cast<double>(std::ranges::count(found, AgentId{}));
    most_found = std::max(most_found, 1 - alone / kSeekers);
    scene.SetTime(round_plain / kSeekingTicks);
  }
  Check(most_found > 0.25, "the armies never met");
  scene.SetHash(battle.world().StateHash());
  scene.Note({{"of_tick", plain / ticks},
              {"worst_round_of_tick", worst},
              {"with_sight_of_tick", sighted / ticks},
              {"most_found", most_found}});
  scene.Record({"Nearest enemies of 10,000 / a tick", Figure::kLower, Figure::kByWorst, 1},
               "armies", plain / ticks);
}

}  // namespace

void AddNearestScenes(std::vector<Job>& jobs) {
  jobs.push_back(SceneRun::MakeJob("crowd/nearest", kSeekingRounds, NearestInAClash));
}

}  // namespace flownav::bench
