// Plays a match tick by tick, timing and checking it. A Game says what its players do: players.h
// has the one that is compared between releases, and bench/skirmish one that is like a real game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "bench/match/arena.h"

namespace flownav::bench {

// Each order that was given is in exactly one of the other counts.
struct OrderTally {
  int given = 0;
  int completed = 0;  // Every agent of the squad arrived.
  int replaced = 0;   // The squad got its next order first.
  int cut_off = 0;    // All stopped, but some only as near as they could get.
  int lost = 0;       // The building that it led to was removed, or the squad died.
  int running = 0;    // Still under way at the end.
};

class Game {
 public:
  virtual ~Game() = default;

  virtual void BeforeStep() = 0;
  virtual void AfterStep() = 0;
  // Its fields have been through the most repairs, so they are the ones to check.
  virtual Goal OldestGoal() const = 0;
  virtual const OrderTally& tally() const = 0;
  // Whatever else it has counted.
  virtual std::map<std::string, double> counts() const { return {}; }
};

struct MatchOptions {
  int seconds = 300;  // Of game time, after the opening.
  uint32_t seed = 1;
  MatchSize size = {};
  Executor* executor = nullptr;
  Clock clock = WallClock;
  std::function<void(int second)> progress = {};
  // Called before the first tick, and at the end of each. What they time counts toward that tick.
  std::function<void(Arena&)> prepare = {};
  std::function<void(Arena&)> watch = {};
};

struct MatchMemory {
  size_t resident = 0;  // Of the whole process; 0 where the system does not tell.
  size_t fields = 0;    // In the field cache.
};

struct MatchResult {
  // In seconds. A tick is its Step, and the calls that the game makes round it.
  std::vector<double> ticks;
  double total = 0;
  double median = 0;
  double p99 = 0;
  double worst = 0;
  double opening_worst = 0;  // The opening is not in `ticks`.

  std::vector<MatchMemory> memory;  // After each second.
  size_t peak_bytes = 0;            // The greatest `resident` of those.

  OrderTally orders;                     // The opening's included.
  std::map<std::string, double> counts;  // Likewise.
  double mean_running = 0;               // Orders under way in a tick.
  uint64_t hash = 0;                     // Of the world at the end.
  std::vector<std::string> faults;       // Checks that failed.

  // Of all orders, so those that were replaced or are still running count against it.
  double completed_share() const { return orders.completed / static_cast<double>(orders.given); }
};

// These throw if `seconds` is not positive, or if the library refuses a call.
MatchResult PlayMatch(const MatchOptions& options,
                      absl::FunctionRef<std::unique_ptr<Game>(Arena&)> start);

template <class SomeGame>
MatchResult PlayMatch(const MatchOptions& options) {
  return PlayMatch(options, [](Arena& arena) -> std::unique_ptr<Game> {
    return std::make_unique<SomeGame>(arena);
  });
}

}  // namespace flownav::bench
