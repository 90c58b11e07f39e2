// Brings a field's distances back in line after its ground or its goal has changed.
#pragma once

#include <cstddef>
#include <cstdint>

#include "absl/types/span.h"
#include "nav/fields/goal_cells.h"
#include "nav/fields/solver.h"

namespace flownav::internal {

class Repair final : public TileRebuilder {
 public:
  struct Totals {
    uint64_t repaired = 0;
    uint64_t restarts = 0;
  };

  // All three must outlive this. From now on it rebuilds the dirty tiles of `solver`.
  Repair(Solver& solver, const GoalCells& goal, Totals& totals);
  Repair(const Repair&) = delete;
  Repair& operator=(const Repair&) = delete;

  // What a change has done to the field, from least to most.
  enum class Effect : uint8_t {
    kNone,       // The change lies outside all that has been solved.
    kTerrain,    // Some tiles have new terrain, but no distance can have changed.
    kDistances,  // Distances may have changed. The caller must call ForgetFinal.
    kTooMuch,    // Starting over is cheaper. The solver must be cleared.
  };
  // `edited` covers the nodes whose terrain changed, and `goal_changes` those whose start distance
  // or arcs may have. An edit only marks tiles dirty. Each is rebuilt once an answer could depend
  // on it.
  Effect Note(absl::Span<const CellRect> edited, absl::Span<const Cell> goal_changes);

  void Rebuild(Tile& tile) override;

  // While any tile is dirty, a node may hold a finite distance and yet have no route.
  bool has_dirty_tiles() const { return dirty_tiles_ > 0; }

 private:
  struct Border;
  struct ArcEnds;

  // Both return whether they found anything to do.
  bool RefreshTerrain(CellRect edited);
  bool MarkDirtyNear(CellRect edited);
  // Nothing happens for an infinite `distance`, and `tile` may then be null.
  void MarkDirty(Tile* tile, int where, float distance);
  void ChooseSources(Tile& tile, int side, Border& border) const;
  void SeedFromBorder(Tile& tile, const Border& border) const;
  void UpdateNeighbours(Tile& tile, const Border& border);
  ArcEnds ChooseArcs(const Tile& tile) const;
  void UpdateArcs(const ArcEnds& ends);
  void StartOver();

  Solver& solver_;
  const GoalCells& goal_;
  Totals& totals_;
  size_t dirty_tiles_ = 0;
  size_t allowance_ = 0;  // How many more tiles it may rebuild before it starts over.
};

}  // namespace flownav::internal
