// The workers of a skirmish. Those of each camp go to and fro between a mine and a depot, under one
// looping order, until the mine runs out and they are sent to a new one.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/match/arena.h"

namespace flownav::bench {

class Camps {
 public:
  explicit Camps(Arena& arena);

  void ExhaustAMine();
  // Call it after each Step.
  void ReadEvents();
  // Trains another for a worker that has been removed.
  void Replace(AgentId dead);

  // One worker of each player.
  std::vector<AgentId> Scouts() const;
  // Arrivals at a mine or a depot.
  int trips() const { return trips_; }

 private:
  struct Camp {
    Building depot;
    Building mine;
    std::vector<AgentId> crew;
    uint64_t last_trip = 0;
  };

  Building Build(int player, Cell center, int least, int most);
  void PutToWork(const Camp& camp, const std::vector<AgentId>& workers);
  Camp& CampOf(AgentId worker);

  Arena& arena_;
  std::vector<Camp> camps_;
  int trips_ = 0;
};

}  // namespace flownav::bench
