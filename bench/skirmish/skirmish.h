// A match that is like a real one. Eight players start with 10,000 agents: 1,680 workers on loops,
// and soldiers and tanks that fight, die and are replaced. All of them see. Every second a mine
// runs out, and two other buildings go up and two come down.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/match/arena.h"
#include "bench/match/fog.h"
#include "bench/match/match.h"
#include "bench/skirmish/camps.h"
#include "bench/skirmish/troops.h"

namespace flownav::bench {

class Skirmish final : public Game {
 public:
  explicit Skirmish(Arena& arena);

  void BeforeStep() override;
  void AfterStep() override;
  Goal OldestGoal() const override { return troops_.OldestGoal(); }
  // Of the troops. A worker's loop has no end, and would only flatter the share that is completed.
  const OrderTally& tally() const override { return troops_.tally(); }
  std::map<std::string, double> counts() const override;

 private:
  void BuildHouse();

  Arena& arena_;
  Camps camps_;
  Troops troops_;
  std::vector<ObstacleId> houses_;  // The oldest first.
  FogReader fog_;
  AgentArrays drawn_;
  double agents_ = 0;  // Summed over the ticks.
};

}  // namespace flownav::bench
