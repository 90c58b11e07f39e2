// What the players of the match have and do.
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

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "bench/maps/dice.h"
#include "bench/match/match.h"
#include "flownav/flownav.h"

namespace flownav::bench {

inline constexpr int kSquads = 100;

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

struct Building {
  ObstacleId id = {};
  int player = 0;
  CellRect cells = {};
  uint64_t since = 0;
};

// Adds up the time of the calls that count toward a tick.
class TickTimer {
 public:
  // Throws if `call` fails.
  void Time(absl::FunctionRef<absl::Status()> call);
  double Take() { return std::exchange(seconds_, 0); }

 private:
  double seconds_ = 0;
};

class Players {
 public:
  // Puts up their first buildings, and adds their agents.
  Players(NavigationManager& world, Dice& dice, TickTimer& timer);

  void GiveOrder();
  void ChangeBuilding();
  // Call it after each Step. Returns the squads that have just completed their orders.
  std::vector<const Squad*> ReadEvents();

  const std::vector<Squad>& squads() const { return squads_; }
  const std::vector<Building>& buildings() const { return buildings_; }
  const OrderTally& tally() const { return tally_; }
  Cell MiddleOf(const Squad& squad) const;

 private:
  void Muster(int index);
  bool TryToBuild(int player, Cell site);
  Cell SiteInTheWay(const Squad& army);
  Squad& ChooseSquad();
  OrderOptions ChooseMarch(Squad& army);
  void AimAt(Squad& squad, Cell center, int least, int most);
  bool AimAtBuilding(Squad& squad, int owner, Cell center, int within);
  void End(Squad& squad, int& count);

  NavigationManager& world_;
  Dice& dice_;
  TickTimer& timer_;
  std::vector<Squad> squads_;
  std::vector<Building> buildings_;
  OrderTally tally_;
};

}  // namespace flownav::bench
