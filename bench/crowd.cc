// The cost of a tick: beside DetourCrowd, with ten times the agents, on two threads, and at rest.
#include <algorithm>
#include <vector>

#include "bench/armies.h"
#include "bench/benchmarks.h"
#include "bench/measure.h"
#include "flownav/tbb_executor.h"

#ifdef FLOWNAV_HAVE_DETOUR
#include "bench/detour/detour_crowd.h"
#endif

namespace flownav::bench {
namespace {

constexpr int kCrowdAgents = 10'000;
constexpr int kRoundTicks = 20;
// The armies meet in the first round, and by the last they are deep in each other. flownav's time
// includes solving its fields.
constexpr int kCrowdRounds = 12;
// Alone there is time to go on until they are through each other.
constexpr int kLongCrowdRounds = 30;

double MillisecondsEach(double seconds, benchmark::IterationCount rounds) {
  return 1000 * seconds / static_cast<double>(rounds * kRoundTicks);
}

// A crowd that jams or stands still would be cheap for the wrong reason.
bool ArmiesMet(const Armies& armies, const std::vector<Vec2>& positions) {
  const double free_walk = kUnitSpeed * kTickSeconds * kRoundTicks * kCrowdRounds;
  return armies.Advance(positions) > 0.1 * free_walk && armies.Mingled(positions) > 0.01;
}

void CrowdAlone(benchmark::State& state, Summary& summary) {
  const Armies armies(kCrowdAgents);
  Battle battle(armies);
  double total = 0;
  double slowest = 0;
  while (state.KeepRunning()) {
    const double seconds = battle.Run(kRoundTicks);
    total += seconds;
    slowest = std::max(slowest, seconds);
    state.SetIterationTime(seconds / kRoundTicks);
  }
  if (!ArmiesMet(armies, battle.Positions())) return summary.Fail(state, "the armies never met");
  state.SetLabel(HashLabel(battle.world()));
  state.counters = {{"slowest_round_ms", MillisecondsEach(slowest, 1)}};
  summary.Record({"10,000 agents: milliseconds a tick", Figure::kLower}, "armies",
                 MillisecondsEach(total, state.iterations()));
}

#ifdef FLOWNAV_HAVE_DETOUR
void CrowdBesideDetour(benchmark::State& state, Summary& summary) {
  const Armies armies(kCrowdAgents);
  Battle battle(armies);
  DetourBattle detour(armies);
  double ours = 0;
  double theirs = 0;
  std::vector<double> ratios;
  while (state.KeepRunning()) {
    const double our_round = battle.Run(kRoundTicks);
    const double their_round = detour.Run(kRoundTicks);
    ours += our_round;
    theirs += their_round;
    ratios.push_back(their_round / our_round);
    state.SetIterationTime(our_round / kRoundTicks);
  }
  const std::vector<Vec2> our_places = battle.Positions();
  const std::vector<Vec2> their_places = detour.Positions();
  if (!ArmiesMet(armies, our_places)) return summary.Fail(state, "the armies never met");
  if (!ArmiesMet(armies, their_places)) return summary.Fail(state, "Detour's armies never met");
  state.SetLabel(HashLabel(battle.world()));
  state.counters = {{"vs_detour", theirs / ours},
                    {"detour_ms", MillisecondsEach(theirs, state.iterations())},
                    {"advance", armies.Advance(our_places)},
                    {"detour_advance", armies.Advance(their_places)},
                    {"mingled", armies.Mingled(our_places)},
                    {"detour_mingled", armies.Mingled(their_places)}};
  const Figure figure = {"10,000 agents: speed-up over DetourCrowd", Figure::kHigher,
                         Figure::kByWorst, 20};
  summary.Record(figure, "all ticks", theirs / ours);
  ratios.erase(ratios.begin(), ratios.end() - kCrowdRounds / 3);
  summary.Record(figure, "deepest contact", Median(ratios));
}
#else
void CrowdBesideDetour(benchmark::State& state, Summary& /*summary*/) {
  state.SkipWithError("skipped: DetourCrowd (librecast-dev) was not found when this was built");
}
#endif

void CrowdTenfold(benchmark::State& state, Summary& summary) {
  const Armies armies(10 * kCrowdAgents);
  const Armies fewer(kCrowdAgents);
  Battle small(fewer);
  Battle large(armies);
  double on_small = 0;
  double on_large = 0;
  while (state.KeepRunning()) {
    on_small += small.Run(kRoundTicks);
    const double seconds = large.Run(kRoundTicks);
    on_large += seconds;
    state.SetIterationTime(seconds / kRoundTicks);
  }
  if (!ArmiesMet(armies, large.Positions())) return summary.Fail(state, "the armies never met");
  state.SetLabel(HashLabel(large.world()));
  // The large armies are deeper, so the same ticks bring a smaller share of them into contact.
  state.counters = {{"of_10000", on_large / on_small},
                    {"mingled", armies.Mingled(large.Positions())},
                    {"mingled_10000", fewer.Mingled(small.Positions())}};
  summary.Record({"Tick of 100,000 agents / 10,000", Figure::kLower, Figure::kByWorst, 15},
                 "armies", on_large / on_small);
}

void CrowdOnTwoThreads(benchmark::State& state, Summary& summary) {
  const Armies armies(kCrowdAgents);
  TbbExecutor executor(2);
  Battle serial(armies);
  Battle parallel(armies, {.executor = &executor});
  Battle left(armies);
  Battle right(armies);
  std::vector<double> gains;
  std::vector<double> ceilings;
  while (state.KeepRunning()) {
    const double one = serial.Run(kRoundTicks);
    const double two = parallel.Run(kRoundTicks);
    const double both =
        SecondsSideBySide([&] { left.Run(kRoundTicks); }, [&] { right.Run(kRoundTicks); });
    gains.push_back(one / two);
    ceilings.push_back(2 * one / both);
    state.SetIterationTime(two / kRoundTicks);
  }
  if (serial.world().StateHash() != parallel.world().StateHash()) {
    return summary.Fail(state, "two threads give another crowd than one");
  }
  state.SetLabel(HashLabel(parallel.world()));
  state.counters = {{"vs_one_thread", Median(gains)}, {"two_worlds", Median(ceilings)}};
  summary.Record({"10,000 agents, speed-up on 2 threads", Figure::kHigher, Figure::kByWorst, 1.6},
                 "armies", Median(gains));
  summary.Record({.label = "  beside it, two separate crowds on 2 plain threads"}, "armies",
                 Median(ceilings));
}

// Ten blobs that have walked to their goals and settled, beside the armies on the march.
void CrowdAtRest(benchmark::State& state, Summary& summary) {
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
  if (!is_still()) return summary.Fail(state, "a crowd is not still after a minute");
  run();

  Battle marching{Armies(kCrowdAgents)};
  marching.Run(kRoundTicks);
  std::vector<double> ratios;
  while (state.KeepRunning()) {
    const double seconds = Seconds(run);
    ratios.push_back(seconds / marching.Run(kRoundTicks));
    state.SetIterationTime(seconds / kRoundTicks);
  }
  state.SetLabel(HashLabel(world));
  state.counters = {{"of_marching", Median(ratios)}};
  summary.Record(
      {"Tick of 10,000 agents at rest / marching", Figure::kLower, Figure::kByWorst, 0.05},
      "ten blobs", Median(ratios));
}

}  // namespace

void AddCrowdBenchmarks(Summary& summary) {
  const auto add = [&](const char* name, int rounds, auto body) {
    AddBenchmark(name, rounds, [body, &summary](benchmark::State& state) { body(state, summary); });
  };
  add("crowd/tick", kLongCrowdRounds, CrowdAlone);
  add("crowd/detour", kCrowdRounds, CrowdBesideDetour);
  add("crowd/tenfold", kCrowdRounds, CrowdTenfold);
  add("crowd/two_threads", kCrowdRounds, CrowdOnTwoThreads);
  add("crowd/at_rest", 5, CrowdAtRest);
}

}  // namespace flownav::bench
