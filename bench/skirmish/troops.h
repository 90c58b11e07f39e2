// The soldiers of a skirmish, in troops of 40. Every order is an attack-move: four times a second
// each soldier looks for its nearest enemy, goes for any that it sees, and otherwise carries on.
//
// A troop rests for a few seconds when its order ends, and then gets the next. Attackers advance by
// stages along a lane, toward a neighbour's base or the middle of the map. Guards move about near
// home. A troop that is wiped out is trained anew in its base.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "bench/match/arena.h"
#include "bench/match/match.h"

namespace flownav::bench {

class Troops {
 public:
  // The attackers start spread along their lanes, as in the middle of a game.
  explicit Troops(Arena& arena);

  void GiveOrders();
  // Call it after each Step. It removes those who die, and returns the workers among them.
  std::vector<AgentId> Fight();

  Goal OldestGoal() const;
  const OrderTally& tally() const { return tally_; }
  int deaths() const { return deaths_; }
  int reinforcements() const { return reinforcements_; }
  // Summed over the ticks.
  double fighting() const { return fighting_; }

 private:
  struct Troop {
    int player = 0;
    bool guards = false;
    Battlefield::Lane lane = {};
    int along = 0;  // How far along the lane its mark is, in hundredths.
    Cell mark = {};
    std::vector<AgentId> soldiers = {};
    bool running = false;
    uint64_t since = 0;       // The tick of its order, or 0 if it has had none.
    uint64_t next_order = 0;  // The tick.
  };

  void Muster(Troop& troop);
  void Order(Troop& troop);
  void End(Troop& troop, int& count);
  // `enemies` are the nearest of its soldiers.
  void Engage(Troop& troop, absl::Span<const AgentId> enemies);
  void Strike(const AgentOptions& soldier, AgentId target);
  std::vector<AgentId> Bury();

  Arena& arena_;
  std::vector<Troop> troops_;
  absl::flat_hash_map<AgentId, int> wounds_;
  std::vector<AgentId> dying_;
  std::vector<AgentId> seekers_;
  std::vector<AgentId> found_;
  OrderTally tally_;
  int deaths_ = 0;
  int reinforcements_ = 0;
  double fighting_ = 0;
};

}  // namespace flownav::bench
