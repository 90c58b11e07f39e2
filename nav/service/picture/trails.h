// Where agents have been, for pictures. The memory is bounded, however long a game runs.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "flownav/navigation_manager.h"

namespace flownav::service {

class Trails {
 public:
  static constexpr size_t kMaxTrails = 4096;
  static constexpr size_t kMaxPoints = 512;  // Of one trail. Past that it loses its oldest.

  struct Trail {
    std::vector<Vec2> points;
    Vec2 bearing;  // Of the last stretch when it began; zero before the first.
  };

  // Starts a trail for each agent that has none. With too many agents it takes an even share.
  void Start(NavigationManager& world);
  // Extends every trail to where its agent is. Those of agents that are gone are dropped.
  void Extend(NavigationManager& world);

  // After a jump, which would otherwise be drawn as a walk.
  void Forget(AgentId id) { trails_.erase(id); }
  void Clear() { trails_.clear(); }

  const std::map<AgentId, Trail>& all() const { return trails_; }

 private:
  std::map<AgentId, Trail> trails_;
};

}  // namespace flownav::service
