// A squad on the march, by turns with DetourCrowd.
#include <algorithm>
#include <cmath>
#include <memory>

#include "bench/hash.h"
#include "bench/measures/trial.h"
#include "bench/peers/detour_crowd.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

constexpr int kMarchRounds = 3;
constexpr int kMarchRoundTicks = 10;

std::unique_ptr<CrowdPeer> MakeMarchingPeer(Trial& trial, const March& march) {
  if (!trial.plan.HasPeer(kDetourFlag)) return nullptr;
  try {
    return MakeDetourCrowd(march, trial.map);
  } catch (const PeerUnavailable& reason) {
    trial.recorder.LeaveOut(kDetourName, reason.what(), trial.Place());
    return nullptr;
  }
}

// The sum of the costs of the routes from `places`. Throws if one is in a wall of the map.
double CostToGo(Trial& trial, const March& march, const std::vector<Vec2>& places) {
  FlowField field = FieldTo(trial.world, march.goal, Metric::kAnyAngle);
  double sum = 0;
  for (const Vec2 place : places) {
    const Cell cell = {static_cast<int>(std::floor(place.x)),
                       static_cast<int>(std::floor(place.y))};
    Check(trial.map.IsOpen(cell), "an agent is in a wall");
    sum += field.Sample(place).cost;
  }
  return sum;
}

}  // namespace

void MeasureMarch(Trial& trial) {
  trial.recorder.Stage("a crowd");
  const March march(trial.map, trial.spots[0]);
  if (march.places.size() < 10) {
    return trial.recorder.LeaveOut("The crowd", "there is no room", trial.Place());
  }
  const std::unique_ptr<CrowdPeer> peer = MakeMarchingPeer(trial, march);
  Agents& agents = trial.world.agents();
  trial.world.fields().EvictAll();
  const std::vector<AgentId> ids = Enlist(agents, march.places, 0);
  const double first_tick = Seconds([&] {
    Require(agents.Move(ids, Goal::At(Center(march.goal))));
    Require(trial.world.Step(kTickSeconds));
  });
  if (peer) peer->Run(1);
  std::vector<double> ours;
  std::vector<double> theirs;
  for (int round = 0; round < kMarchRounds; ++round) {
    ours.push_back(RunTicks(trial.world, kMarchRoundTicks) / kMarchRoundTicks);
    if (peer) theirs.push_back(peer->Run(kMarchRoundTicks) / kMarchRoundTicks);
  }

  // A crowd that stands still would be cheap for the wrong reason. On dear ground, though, one may
  // not get as far as the next cell.
  const std::vector<Vec2> now = PositionsOf(agents, ids);
  const double free_walk = kUnitSpeed * kTickSeconds * kMarchRounds * kMarchRoundTicks;
  const float dearest = std::ranges::max(absl::MakeConstSpan(trial.map.palette()).subspan(1));
  const double gain = CostToGo(trial, march, march.places) - CostToGo(trial, march, now);
  Check(gain > 0 || (free_walk < dearest / 2 && march.MeanShift(now) < 1),
        "the squad gets no nearer to its goal");
  trial.Measure(kCrowdTick, kFlownav, 1e3 * Median(ours), ours.size(), HashOfAll(now));
  trial.Measure(kCrowdTick, "flownav, first tick", 1e3 * first_tick, 1);
  for (const AgentId id : ids) Require(agents.Remove(id));
  if (!peer) return;
  Check(march.MeanShift(peer->Positions()) > 0.1 * free_walk, "DetourCrowd's squad stands still");
  trial.Measure(kCrowdTick, kDetourName, 1e3 * Median(theirs), theirs.size());
}

}  // namespace flownav::bench
