// The crowd scene: two packed armies on open ground, each bound for a point behind the other.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "flownav/flownav.h"

namespace flownav::bench {

inline constexpr float kTickSeconds = 0.05f;
inline constexpr float kUnitRadius = 0.4f;
inline constexpr float kUnitSpeed = 3;

struct Armies {
  explicit Armies(int agents);

  // How far the agents have come along x toward their goals, on average. `now` is in the order of
  // the armies' places.
  double Advance(const std::vector<Vec2>& now) const;
  // The share of all agents that are in the band where the two armies overlap along x.
  double Mingled(const std::vector<Vec2>& now) const;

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

  // Returns the seconds that it took. Throws if a tick fails.
  double Run(int ticks);
  std::vector<Vec2> Positions();

 private:
  NavigationManager world_;
  std::vector<AgentId> ids_;
};

// To print beside a time, so that runs can be seen to have done the same work.
std::string HashLabel(NavigationManager& world);

}  // namespace flownav::bench
