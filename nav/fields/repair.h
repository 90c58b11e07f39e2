// Brings a field's distances back in line after its ground or its goal has changed.
#pragma once

#include <cstddef>
#include <cstdint>

#include "absl/types/span.h"
#include "nav/fields/goal_cells.h"
#include "nav/fields/solver.h"

namespace flownav::internal {

class Repair final : public Mender {
 public:
  struct Totals {
    uint64_t repaired = 0;
    uint64_t restarts = 0;
  };

  // All three must outlive this. It mends for `solver` from now on.
  Repair(Solver& solver, const GoalCells& goal, Totals& totals);
  Repair(const Repair&) = delete;
  Repair& operator=(const Repair&) = delete;

  // What a change has done to the field, from least to most.
  enum class Harm : uint8_t {
    kNone,       // It lies beyond all that was solved.
    kTerrain,    // Some tiles have new terrain, but no distance is in doubt.
    kDistances,  // The solver must be unsettled.
    kTooMuch,    // Starting over is cheaper. The solver must be cleared.
  };
  // `edited` covers the nodes whose terrain changed, and `goal_changes` those whose start distance
  // may have. An edit only marks tiles, which are mended once an answer could depend on them.
  Harm Note(absl::Span<const CellRect> edited, absl::Span<const Cell> goal_changes);

  void Mend(Tile& tile) override;

  // While it has, a node may hold a distance and yet have no route.
  bool has_doubts() const { return doubted_ > 0; }

 private:
  struct Border;

  // Both return whether they found anything to do.
  bool TakeTerrain(CellRect edited);
  bool DoubtNear(CellRect edited);
  // Nothing happens for an infinite `distance`, and `tile` may then be null.
  void Doubt(Tile* tile, int where, float distance);
  void ChooseSources(Tile& tile, int side, Border& border) const;
  void TakeInflow(Tile& tile, const Border& border) const;
  void TellNeighbours(Tile& tile, const Border& border);
  void StartOver();

  Solver& solver_;
  const GoalCells& goal_;
  Totals& totals_;
  size_t doubted_ = 0;
  size_t allowance_ = 0;  // Of mends, before it starts over.
};

}  // namespace flownav::internal
