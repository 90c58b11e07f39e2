// The kinds of unit in a skirmish.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "bench/match/arena.h"

namespace flownav::bench {

struct UnitKind {
  AgentOptions body;
  OrderOptions weapon;
  int damage;  // For each blow, of which there are four a second.
  int health;
  int count;  // In a troop, or a camp.
};

// An agent's `user` is its index here.
inline const std::array<UnitKind, 4> kUnitKinds = {
    {// Swordsmen, archers and tanks.
     {{.radius = 0.4f, .speed = 4, .sight_range = 10}, {.range = 0.3f}, 2, 60, 22},
     {{.radius = 0.4f, .speed = 4, .sight_range = 12},
      {.range = 6, .needs_line = LinePurpose::kBullets},
      1,
      40,
      12},
     {{.radius = 1, .speed = 4.5f, .acceleration = 6, .turn_rate = 3, .sight_range = 12},
      {.range = 7, .needs_line = LinePurpose::kBullets},
      3,
      200,
      6},
     // Workers, whose weapon is their reach for a load.
     {{.radius = 0.4f, .speed = 4, .sight_range = 7}, {.range = 0.5f}, 0, 30, 10}}};
inline constexpr int kWorkerKind = 3;

// Adds `count` units on the free ground nearest to `place`.
inline std::vector<AgentId> Train(Arena& arena, int kind, int count, int player, Cell place) {
  AgentOptions unit = kUnitKinds[kind].body;
  unit.team = static_cast<uint8_t>(player);
  unit.user = kind;
  std::vector<AgentId> ids;
  arena.Time([&] {
    Agents& agents = arena.world.agents();
    const std::vector<Vec2> spots = agents.FreeSpots(PointIn(place), unit.radius, count).value();
    std::vector<AgentOptions> units(spots.size(), unit);
    for (size_t i = 0; i < spots.size(); ++i) units[i].position = spots[i];
    ids = agents.AddAll(units).value();
    return absl::OkStatus();
  });
  if (std::ssize(ids) < count) arena.Fail("there is no room for new units");
  return ids;
}

// From edge to edge.
inline float GapBetween(const AgentOptions& a, const AgentOptions& b) {
  return std::hypot(a.position.x - b.position.x, a.position.y - b.position.y) - a.radius - b.radius;
}

}  // namespace flownav::bench
