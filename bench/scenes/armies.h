// The crowd scene: two packed armies on open ground, each bound for a point behind the other.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "flownav/flownav.h"

namespace flownav::bench {

inline constexpr float kTickSeconds = 0.05f;
inline constexpr float kUnitRadius = 0.4f;
inline constexpr float kUnitSpeed = 3;

inline constexpr int kCrowdAgents = 10'000;
inline constexpr int kRoundTicks = 20;
// The armies meet in the first round, and by the last they are deep in each other. flownav's time
// includes solving its fields.
inline constexpr int kCrowdRounds = 12;

// Adds a unit at each place.
std::vector<AgentId> Enlist(Agents& agents, const std::vector<Vec2>& places, uint8_t team);
std::vector<Vec2> PositionsOf(const Agents& agents, const std::vector<AgentId>& ids);
// Returns the seconds that it took. Throws if a tick fails.
double RunTicks(NavigationManager& world, int ticks);

struct Armies {
  explicit Armies(int agents);

  // How far the agents have come along x toward their goals, on average. `now` is in the order of
  // the armies' places.
  double Advance(const std::vector<Vec2>& now) const;
  // The share of all agents that are in the band where the two armies overlap along x.
  double Mingled(const std::vector<Vec2>& now) const;
  // The check after the last round. A crowd that jams or stands still would be cheap for the wrong
  // reason.
  bool Met(const std::vector<Vec2>& now) const;

  int columns = 0;
  int rows = 0;
  // The first army walks toward +x. The fronts meet within 20 ticks.
  std::array<std::vector<Vec2>, 2> places;
  std::array<Vec2, 2> goals;
};

// A world in which the armies have their orders.
class Battle {
 public:
  // The world is the armies' own size unless `options` gives one.
  explicit Battle(const Armies& armies, WorldOptions options = {});

  NavigationManager& world() { return world_; }

  // In the order of the armies' places.
  const std::vector<AgentId>& ids() const { return ids_; }

  // Gives every agent an acceleration and a turn rate, and turns it toward its goal.
  void MakeVehicles(const Armies& armies);

  double Run(int ticks) { return RunTicks(world_, ticks); }
  std::vector<Vec2> Positions() { return PositionsOf(world_.agents(), ids_); }

 private:
  NavigationManager world_;
  std::vector<AgentId> ids_;
};

}  // namespace flownav::bench
