// Works out the next prices of one march from what stands on the ground near it.
//
// Places are in the coordinates of Ground::ToNodes. All sums are in whole numbers, so the order in
// which units are added cannot matter.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "nav/fields/ground.h"
#include "nav/routes/prices.h"

namespace flownav::internal {

class PriceSheet {
 public:
  // Starts with nothing on the sheet.
  void Begin(Ground& ground);
  void Reserve(size_t patches);

  // Spreads a delay of `amount` over the nodes within `width` of `at`. An amount of 1 on each node
  // would double its cost.
  void AddDelay(Vec2 at, float width, float amount);
  // Adds a unit that will not give way, and which keeps centres `reach` away from `at`.
  void AddPlug(Vec2 at, float reach);
  // Says that a unit is held up on `node`. If one who will not give way is next to it, that is a
  // plug as well: the gap there is too narrow, though the node's centre is clear.
  void AddHoldUp(Cell node);
  // If `node` is between walls, prices the half of the way that lies to the left of the direction
  // there. Each node is measured once, and a direction of zero prices nothing.
  void AddLane(Cell node, absl::FunctionRef<Vec2()> find_direction);

  // Blends the sheet into `prices`.
  void Settle(Prices& prices);

 private:
  struct Patch {
    uint32_t key = 0;
    uint64_t plugs = 0;
    uint64_t touched = 0;  // By one who will not give way.
    uint64_t held_up = 0;
    uint64_t wrong_lane = 0;
    uint64_t measured = 0;  // For lanes.
    std::array<uint32_t, kPatchArea> delays = {};
  };

  // `node` is on the grid. The reference lasts until the next call.
  Patch& PatchAt(Cell node);
  // Calls `visit(Patch&, CellRect part)` for the parts of `nodes` that are on the grid.
  template <class Visit>
  void ForEachPart(CellRect nodes, Visit visit);

  Ground* ground_ = nullptr;
  std::vector<Patch> patches_;
  std::vector<std::pair<uint32_t, uint32_t>> by_key_;  // Keys and indices, in rising order.
  uint32_t last_ = 0;                                  // The index that PatchAt last gave.
  Prices former_;
};

}  // namespace flownav::internal
