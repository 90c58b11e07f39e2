// Worlds that hold a map, and are put back as they were for each scene.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "flownav/navigation_manager.h"
#include "tests/trials/ground.h"
#include "tests/trials/scene.h"

namespace flownav::trials {

// Scenes hold only calls that the manual allows, so a refusal ends the trial as a failure.
inline void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(std::string(status.message()));
}

class World {
 public:
  explicit World(const Map& map, Executor* executor = nullptr);

  NavigationManager& nav() { return nav_; }
  const std::vector<ObstacleId>& obstacles() const { return obstacles_; }
  Goal GoalOf(const Order& order) const;

  void Make(const Change& change);
  // Goes back to the bare map.
  void Reset();
  // Carries on in a new manager, loaded from a save of this one.
  void Reload();

 private:
  WorldOptions options_;
  NavigationManager nav_;
  std::vector<ObstacleId> obstacles_;
  size_t map_obstacles_;
  WorldSnapshot bare_;
};

struct Stage {
  explicit Stage(Map new_map);

  Map map;
  World played;
  // The generators and the oracle ask for routes here, so that the played world is left alone. It
  // never has an agent.
  World surveyed;
  std::shared_ptr<Ground> ground;  // Of the bare map.
};

}  // namespace flownav::trials
