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

// The cost of the route from each of `places`. Throws if one is in a wall of the map.
std::vector<float> CostsToGo(Trial& trial, const March& march, const std::vector<Vec2>& places) {
  FlowField field = FieldTo(trial.world, march.goal, Metric::kAnyAngle);
  std::vector<float> costs;
  costs.reserve(places.size());
  for (const Vec2 place : places) {
    const Cell cell = {static_cast<int>(std::floor(place.x)),
                       static_cast<int>(std::floor(place.y))};
    Check(trial.map.IsOpen(cell), "an agent is in a wall");
    costs.push_back(field.Sample(place).cost);
  }
  return costs;
}

// How many more agents have come nearer than have gone farther. In a sum of costs, the few who are
// shoved onto dear ground could outweigh all the rest.
int NetGainers(Trial& trial, const March& march, const std::vector<Vec2>& now) {
  const std::vector<float> before = CostsToGo(trial, march, march.places);
  const std::vector<float> after = CostsToGo(trial, march, now);
  int net = 0;
  for (size_t i = 0; i < before.size(); ++i) {
    if (after[i] != before[i]) net += after[i] < before[i] ? 1 : -1;
  }
  return net;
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

  const std::vector<Vec2> now = PositionsOf(agents, ids);
  for (const AgentId id : ids) Require(agents.Remove(id));
  // A crowd that makes no way would be cheap for the wrong reason. It is no fault, though, where
  // one cell can hold an agent for the whole march.
  const double free_walk = kUnitSpeed * kTickSeconds * kMarchRounds * kMarchRoundTicks;
  if (NetGainers(trial, march, now) <= 0) {
    const float dearest = std::ranges::max(absl::MakeConstSpan(trial.map.palette()).subspan(1));
    Check(free_walk < dearest / 2, "the squad gets no nearer to its goal");
    return trial.recorder.LeaveOut("The crowd", "dear ground holds it up", trial.Place());
  }
  trial.Measure(kCrowdTick, kFlownav, 1e3 * Median(ours), ours.size(), HashOfAll(now));
  trial.Measure(kCrowdTick, "flownav, first tick", 1e3 * first_tick, 1);
  if (!peer) return;
  Check(march.MeanShift(peer->Positions()) > 0.1 * free_walk, "DetourCrowd's squad stands still");
  trial.Measure(kCrowdTick, kDetourName, 1e3 * Median(theirs), theirs.size());
}

}  // namespace flownav::bench
