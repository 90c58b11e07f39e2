// The cost of a tick: beside DetourCrowd, with ten times the agents, with limits, on two threads,
// and at rest.
#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "bench/peers/detour_crowd.h"
#include "bench/peers/field_peer.h"
#include "bench/scenes/armies.h"
#include "bench/targets/scene_run.h"
#include "bench/targets/targets.h"
#include "bench/timing.h"
#include "flownav/tbb_executor.h"

namespace flownav::bench {
namespace {

// Alone there is time to go on until they are through each other.
constexpr int kLongCrowdRounds = 30;

double MillisecondsEach(double seconds, int rounds) {
  return 1000 * seconds / static_cast<double>(rounds * kRoundTicks);
}

void CrowdAlone(SceneRun& scene) {
  const Armies armies(kCrowdAgents);
  Battle battle(armies);
  double total = 0;
  double slowest = 0;
  while (scene.NextRound()) {
    const double seconds = battle.Run(kRoundTicks);
    total += seconds;
    slowest = std::max(slowest, seconds);
    scene.SetTime(seconds / kRoundTicks);
  }
  Check(armies.Met(battle.Positions()), "the armies never met");
  scene.SetHash(battle.world().StateHash());
  scene.Note({{"slowest_round_ms", MillisecondsEach(slowest, 1)}});
  scene.Record({"10,000 agents: milliseconds a tick", Figure::kLower}, "armies",
               MillisecondsEach(total, scene.rounds()));
}

// A crowd that DetourCrowd cannot take runs alone.
std::unique_ptr<CrowdPeer> MakeArmiesPeer(Recorder& recorder, const Armies& armies, int agents) {
  try {
    return MakeDetourCrowd(armies);
  } catch (const PeerUnavailable& reason) {
    recorder.LeaveOut(kDetourName, reason.what(), "armies " + std::to_string(agents));
    return nullptr;
  }
}

void CrowdBesideDetour(SceneRun& scene, int agents, bool with_detour) {
  Recorder& recorder = scene.recorder();
  const Armies armies(agents);
  Battle battle(armies);
  const auto detour = with_detour ? MakeArmiesPeer(recorder, armies, agents) : nullptr;
  double ours = 0;
  double theirs = 0;
  std::vector<double> ratios;
  while (scene.NextRound()) {
    const double our_round = battle.Run(kRoundTicks);
    const double their_round = detour ? detour->Run(kRoundTicks) : 0;
    ours += our_round;
    theirs += their_round;
    ratios.push_back(their_round / our_round);
    scene.SetTime(our_round / kRoundTicks);
  }
  const std::vector<Vec2> our_places = battle.Positions();
  Check(armies.Met(our_places), "the armies never met");
  scene.SetHash(battle.world().StateHash());
  scene.Note({{"advance", armies.Advance(our_places)}, {"mingled", armies.Mingled(our_places)}});
  recorder.Measure(kArmiesTick, "armies", agents, kFlownav, MillisecondsEach(ours, scene.rounds()),
                   scene.rounds());
  if (!detour) return;

  const std::vector<Vec2> their_places = detour->Positions();
  Check(armies.Met(their_places), "Detour's armies never met");
  scene.Note({{"vs_detour", theirs / ours},
              {"detour_advance", armies.Advance(their_places)},
              {"detour_mingled", armies.Mingled(their_places)}});
  recorder.Measure(kArmiesTick, "armies", agents, kDetourName,
                   MillisecondsEach(theirs, scene.rounds()), scene.rounds());
  if (agents != kCrowdAgents) return;
  scene.Record({"10,000 agents: speed-up over DetourCrowd", Figure::kHigher, Figure::kByWorst, 40},
               "all ticks", theirs / ours);
  ratios.erase(ratios.begin(), ratios.end() - kCrowdRounds / 3);
  scene.Record({"  the same in the deepest contact", Figure::kHigher, Figure::kByWorst, 20},
               "last 80 ticks", Median(ratios));
}

void CrowdTenfold(SceneRun& scene) {
  const Armies armies(10 * kCrowdAgents);
  const Armies fewer(kCrowdAgents);
  Battle small(fewer);
  Battle large(armies);
  double on_small = 0;
  double on_large = 0;
  while (scene.NextRound()) {
    on_small += small.Run(kRoundTicks);
    const double seconds = large.Run(kRoundTicks);
    on_large += seconds;
    scene.SetTime(seconds / kRoundTicks);
  }
  Check(armies.Met(large.Positions()), "the armies never met");
  scene.SetHash(large.world().StateHash());
  // The large armies are deeper, so the same ticks bring a smaller share of them into contact.
  scene.Note({{"of_10000", on_large / on_small},
              {"mingled", armies.Mingled(large.Positions())},
              {"mingled_10000", fewer.Mingled(small.Positions())}});
  scene.Record({"Tick of 100,000 agents / 10,000", Figure::kLower, Figure::kByWorst, 15}, "armies",
               on_large / on_small);
}

void CrowdOfVehicles(SceneRun& scene) {
  const Armies armies(kCrowdAgents);
  Battle walkers(armies);
  Battle vehicles(armies);
  vehicles.MakeVehicles(armies);
  double walking = 0;
  double driving = 0;
  while (scene.NextRound()) {
    walking += walkers.Run(kRoundTicks);
    const double seconds = vehicles.Run(kRoundTicks);
    driving += seconds;
    scene.SetTime(seconds / kRoundTicks);
  }
  Check(armies.Met(vehicles.Positions()), "the armies never met");
  scene.SetHash(vehicles.world().StateHash());
  scene.Note({{"of_walkers", driving / walking}});
  scene.Record({"Tick of 10,000 vehicles / walkers", Figure::kLower, Figure::kByWorst, 1.3},
               "armies", driving / walking);
}

void CrowdOnTwoThreads(SceneRun& scene) {
  const Armies armies(kCrowdAgents);
  TbbExecutor executor(2);
  Battle serial(armies);
  Battle parallel(armies, {.executor = &executor});
  Battle left(armies);
  Battle right(armies);
  std::vector<double> gains;
  std::vector<double> ceilings;
  while (scene.NextRound()) {
    const double one = serial.Run(kRoundTicks);
    const double two = parallel.Run(kRoundTicks);
    const double both =
        SecondsSideBySide([&] { left.Run(kRoundTicks); }, [&] { right.Run(kRoundTicks); });
    gains.push_back(one / two);
    ceilings.push_back(2 * one / both);
    scene.SetTime(two / kRoundTicks);
  }
  Check(serial.world().StateHash() == parallel.world().StateHash(),
        "two threads give another crowd than one");
  scene.SetHash(parallel.world().StateHash());
  scene.Note({{"vs_one_thread", Median(gains)}, {"two_worlds", Median(ceilings)}});
  scene.Record({"10,000 agents, speed-up on 2 threads", Figure::kHigher, Figure::kByWorst, 1.6},
               "armies", Median(gains));
  scene.Record({.label = "  beside it, two separate crowds on 2 plain threads"}, "armies",
               Median(ceilings));
}

// Ten blobs that have walked to their goals and settled, beside the armies on the march.
void CrowdAtRest(SceneRun& scene) {
  constexpr int kBlobs = 10;
  NavigationManager world = NavigationManager::Create({.width = 60 * kBlobs, .height = 60}).value();
  for (int blob = 0; blob < kBlobs; ++blob) {
    const Vec2 goal = {30 + 60.f * blob, 30};
    std::vector<AgentOptions> army(kCrowdAgents / kBlobs);
    for (int i = 0; i < std::ssize(army); ++i) {
      const int rank = i / 32;
      army[i].position = goal + Vec2{rank - 15.5f, i % 32 - 15.5f};
    }
    Require(world.agents().Move(world.agents().AddAll(army).value(), Goal::At(goal)));
  }
  AgentArrays all;
  const auto is_still = [&] {
    Require(world.agents().ReadAll(all));
    return std::ranges::all_of(all.velocities, [](Vec2 velocity) { return velocity == Vec2{}; });
  };
  const auto run = [&] {
    for (int i = 0; i < kRoundTicks; ++i) Require(world.Step(kTickSeconds));
  };
  run();
  for (int round = 0; round < 60 && !is_still(); ++round) run();
  Check(is_still(), "a crowd is not still after a minute");
  run();

  Battle marching{Armies(kCrowdAgents)};
  marching.Run(kRoundTicks);
  std::vector<double> ratios;
  while (scene.NextRound()) {
    const double seconds = Seconds(run);
    ratios.push_back(seconds / marching.Run(kRoundTicks));
    scene.SetTime(seconds / kRoundTicks);
  }
  scene.SetHash(world.StateHash());
  scene.Note({{"of_marching", Median(ratios)}});
  scene.Record({"Tick of 10,000 agents at rest / marching", Figure::kLower, Figure::kByWorst, 0.05},
               "ten blobs", Median(ratios));
}

}  // namespace

void AddArmiesScenes(const Plan& plan, std::vector<Job>& jobs) {
  for (const int agents : {300, 1000, kCrowdAgents, 30'000}) {
    const auto body = [agents, with_detour = plan.HasPeer(kDetourFlag)](SceneRun& scene) {
      CrowdBesideDetour(scene, agents, with_detour);
    };
    const std::string name =
        agents == kCrowdAgents ? "crowd/detour" : "crowd/armies/" + std::to_string(agents);
    jobs.push_back(SceneRun::MakeJob(name, kCrowdRounds, body));
  }
}

void AddCrowdScenes(std::vector<Job>& jobs) {
  jobs.push_back(SceneRun::MakeJob("crowd/tick", kLongCrowdRounds, CrowdAlone));
  jobs.push_back(SceneRun::MakeJob("crowd/tenfold", kCrowdRounds, CrowdTenfold));
  jobs.push_back(SceneRun::MakeJob("crowd/vehicles", kCrowdRounds, CrowdOfVehicles));
  jobs.push_back(SceneRun::MakeJob("crowd/two_threads", kCrowdRounds, CrowdOnTwoThreads));
  jobs.push_back(SceneRun::MakeJob("crowd/at_rest", 5, CrowdAtRest));
}

}  // namespace flownav::bench
