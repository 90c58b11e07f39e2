#include "bench/match/match.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <numeric>
#include <stdexcept>

namespace flownav::bench {
namespace {

void PlaySecond(const MatchOptions& options, Arena& arena, Game& game, MatchResult& result) {
  for (int tick = 0; tick < kMatchTicksPerSecond; ++tick) {
    game.BeforeStep();
    arena.Time([&] { return arena.world.Step(1.f / kMatchTicksPerSecond); });
    game.AfterStep();
    if (options.watch) options.watch(arena);
    result.ticks.push_back(arena.TakeTime());
    result.mean_running += game.tally().running;
  }
  arena.CheckWalls();
}

void NoteMemory(const NavigationManager& world, MatchResult& result) {
  size_t mapped = 0;
  size_t resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  resident *= static_cast<size_t>(sysconf(_SC_PAGESIZE));
  result.memory.push_back({resident, world.fields().stats().bytes});
  result.peak_bytes = std::max(result.peak_bytes, resident);
}

void SumUpTicks(MatchResult& result) {
  std::vector<double> sorted = result.ticks;
  std::ranges::sort(sorted);
  // By nearest rank.
  const auto percentile = [&](size_t p) { return sorted[(sorted.size() * p + 99) / 100 - 1]; };
  result.total = std::accumulate(sorted.begin(), sorted.end(), 0.0);
  result.median = percentile(50);
  result.p99 = percentile(99);
  result.worst = sorted.back();
  result.mean_running /= static_cast<double>(sorted.size());
}

}  // namespace

MatchResult PlayMatch(const MatchOptions& options,
                      absl::FunctionRef<std::unique_ptr<Game>(Arena&)> start) {
  if (options.seconds <= 0) throw std::invalid_argument("a match lasts at least one second");
  Dice dice(options.seed);
  Arena arena(options.size, dice, options.executor, options.clock);
  const std::unique_ptr<Game> game = start(arena);
  arena.TakeTime();
  if (options.prepare) options.prepare(arena);

  MatchResult opening;
  for (int second = 0; second < kOpeningSeconds; ++second) {
    PlaySecond(options, arena, *game, opening);
  }
  MatchResult result;
  result.opening_worst = std::ranges::max(opening.ticks);
  // So that the results take no more memory as the match goes on.
  result.ticks.reserve(static_cast<size_t>(options.seconds) * kMatchTicksPerSecond);
  result.memory.reserve(options.seconds);
  for (int second = 1; second <= options.seconds; ++second) {
    PlaySecond(options, arena, *game, result);
    NoteMemory(arena.world, result);
    if (options.progress) options.progress(second);
  }
  SumUpTicks(result);
  result.orders = game->tally();
  result.counts = game->counts();
  result.hash = arena.world.StateHash();
  arena.CheckFields(game->OldestGoal());
  result.faults = arena.faults();
  return result;
}

}  // namespace flownav::bench
