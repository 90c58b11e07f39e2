// What the players of the match have and do. They have 10,000 agents in three sizes, in 100 squads.
// Every second brings 10 new orders and 5 building changes, at random ticks. A larger match has a
// multiple of each count. This scene is compared between releases, so it must not change.
//
// | Squads of 100 | Sizes | Orders                                                          |
// | 40 armies     | Three | Across the map: to a point or a building of an enemy, or afield |
// | 28 of guards  | Three | To a point 8 to 40 cells away                                   |
// | 32 of workers | Small | To one of their buildings nearby                                |
//
// One order in five is for an army. It mostly corrects the goal of the march, as players do, so
// armies do get across. Seven new buildings in ten are in or round a base, and the rest are in the
// way of an army. Choices read only simulation state, and warm no cache.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bench/match/arena.h"
#include "bench/match/match.h"

namespace flownav::bench {

struct Squad {
  enum Role : uint8_t { kArmy, kGuards, kWorkers };

  Role role = kArmy;
  int player = 0;
  std::vector<AgentId> agents = {};

  Goal goal = {};
  Cell mark = {};                  // Where `goal` is.
  bool running = false;            // Its order has not ended.
  uint64_t since = 0;              // The tick of its order.
  int enemy = -1;                  // For an army: whose base it makes for, if any.
  std::vector<bool> stopped = {};  // For each agent, under this order.
  bool cut_off = false;
};

class Players final : public Game {
 public:
  // Puts up their first buildings, and adds their agents.
  explicit Players(Arena& arena);

  void BeforeStep() override;
  void AfterStep() override;
  Goal OldestGoal() const override;
  const OrderTally& tally() const override { return tally_; }

 private:
  // How many things fall in each tick of a second.
  using Schedule = std::array<int, kMatchTicksPerSecond>;

  void Muster(int index);
  Schedule Scatter(int count);
  void ChangeBuilding();
  Cell SiteInTheWay(const Squad& army);
  void GiveOrder();
  Squad& ChooseSquad();
  OrderOptions ChooseMarch(Squad& army);
  void AimAt(Squad& squad, Cell center, int least, int most);
  bool AimAtBuilding(Squad& squad, int owner, Cell center, int within);
  void End(Squad& squad, int& count);

  Arena& arena_;
  NavigationManager& world_;
  Dice& dice_;
  int multiple_;
  std::vector<Squad> squads_;
  Schedule orders_ = {};
  Schedule changes_ = {};
  OrderTally tally_;
};

}  // namespace flownav::bench
