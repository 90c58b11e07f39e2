// A whole match: 8 players with 10,000 agents in three sizes on a 1024x1024 map. They are in 100
// squads, each with an order. Every second brings 10 new orders and 5 building changes, at random
// ticks. players.h says what those are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace flownav::bench {

inline constexpr int kMatchTicksPerSecond = 20;

struct MatchOptions {
  int seconds = 300;  // Of game time, after an opening of 10 in which each squad gets an order.
  uint32_t seed = 1;
  std::function<void(int second)> progress = {};
  // Of every agent. With one, each tick also brings every player's fog up to date, and reads the
  // whole of one as a texture.
  float sight_range = 0;
};

// Each order that was given is in exactly one of the other counts.
struct OrderTally {
  int given = 0;
  int completed = 0;  // Every agent of the squad arrived.
  int replaced = 0;   // The squad got its next order first.
  int cut_off = 0;    // All stopped, but some only as near as they could get.
  int lost = 0;       // The building that it led to was removed.
  int running = 0;    // Still under way at the end.
};

struct MatchMemory {
  size_t resident = 0;  // Of the whole process; 0 where the system does not tell.
  size_t fields = 0;    // In the field cache.
};

struct MatchResult {
  // In seconds. A tick is its orders, its building changes and its Step.
  std::vector<double> ticks;
  double median = 0;
  double p99 = 0;
  double worst = 0;
  double traffic_share = 0;  // Of the time of all ticks, that which went on the prices of traffic.
  double vision_share = 0;   // Likewise on vision, and on reading it.
  double opening_worst = 0;  // The opening starts with nothing cached, and is not in `ticks`.

  std::vector<MatchMemory> memory;  // After each second.
  size_t peak_bytes = 0;            // The greatest `resident` of those.

  OrderTally orders;                // The opening's included.
  double mean_running = 0;          // Orders under way in a tick.
  uint64_t hash = 0;                // Of the world at the end.
  std::vector<std::string> faults;  // Checks that failed.

  // Of all orders, so those that were replaced or are still running count against it. With 100
  // squads and 10 orders a second an order lasts 10 s on average, too little to cross the map.
  double completed_share() const { return orders.completed / static_cast<double>(orders.given); }
};

// Throws if `seconds` is not positive, or if the library refuses a call.
MatchResult PlayMatch(const MatchOptions& options);

}  // namespace flownav::bench
