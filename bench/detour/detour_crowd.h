// The armies in DetourCrowd, on a nav mesh of the same open ground.
#pragma once

#include <memory>
#include <vector>

#include "bench/armies.h"

class dtCrowd;
class dtNavMesh;

namespace flownav::bench {

class DetourBattle {
 public:
  // Builds the mesh and gives every agent its whole path, so that Run only moves them. Throws if
  // Detour refuses.
  explicit DetourBattle(const Armies& armies);

  // Returns the seconds that it took.
  double Run(int ticks);
  std::vector<Vec2> Positions();

 private:
  void AddArmy(const std::vector<Vec2>& places, Vec2 goal);

  std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> mesh_;
  std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd_;
};

}  // namespace flownav::bench
