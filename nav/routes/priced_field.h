// An exact field to the goal of a plain one, over ground whose costs are raised by prices.
//
// Only a few tiles are priced, but the field is not confined to them, so it finds a way round that
// lies outside. It is solved lazily, and afresh whenever its prices change.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "nav/fields/field.h"
#include "nav/routes/prices.h"

namespace flownav::internal {

// Limits on tolls go by this, and not by where a unit stands. It would otherwise be sent back and
// forth across the edge of dear ground.
inline float PlainCostOf(const Ground& ground) { return std::max(1.f, ground.grid().LeastCost()); }
// What one plugged node adds to the cost of a route.
inline float TollOfPlug(const Ground& ground) { return kPlugPrice * PlainCostOf(ground); }

class PricedField final : private TerrainSource {
 public:
  PricedField(Ground& ground, TilePool& pool) : solver_(ground, pool, Metric::kAnyAngle) {
    solver_.set_terrain_source(this);
  }

  const Ground& ground() const { return solver_.ground(); }

  // It keeps what it has solved if these are the prices that it has.
  void SetPrices(const Prices& prices);
  // Takes the memory for so many patches and tiles now, so that no later tick needs to.
  void Reserve(size_t patches, size_t tiles);

  // Call this when the world has changed. It keeps what it has solved if no edit touches that.
  void NoticeEdits();
  // While this stays the same, so does every answer. It is 0 if it must be solved afresh.
  uint64_t VersionFor(Field& plain) const { return basis_ == BasisOf(plain) ? solves_ : 0; }

  // These two are as those of `plain`, which must be synced. `node` is open.
  std::optional<NodeAnswer> Peek(Field& plain, Cell node) const;
  NodeAnswer Ask(Field& plain, Cell node, float most);
  HWY_INLINE void Prefetch(Cell node) const { solver_.PrefetchLook(node); }

 private:
  // All that its distances follow from, besides the prices.
  struct Basis {
    uint64_t revision = 0;
    uint32_t seeds = 0;
    float least_start = 0;
    float least_cost = 0;
    const Arcs* arcs = nullptr;  // The solver keeps them, so no others can have their address.

    friend bool operator==(const Basis&, const Basis&) = default;
  };

  static Basis BasisOf(Field& plain);
  bool IsEditedSince(uint64_t revision) const;
  void CatchUp(Field& plain);
  Terrain& CopyOf(const Terrain& plain);
  TerrainPtr TerrainFor(Cell tile) override;

  Prices prices_;
  std::vector<std::unique_ptr<Terrain>> terrains_;
  size_t terrains_used_ = 0;
  Solver solver_;
  std::optional<Basis> basis_;  // Unset until the solver has its seeds.
  uint64_t solves_ = 0;
};

}  // namespace flownav::internal
