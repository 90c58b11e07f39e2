// One profile as units of one size see it. Its terrain and regions are derived by tile, when first
// needed, and forgotten where the profile is edited.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "nav/fields/ground_links.h"
#include "nav/fields/regions.h"
#include "nav/fields/sweep_kernel.h"
#include "nav/fields/terrain.h"
#include "nav/fields/tile_table.h"
#include "profiles/grid/geometry.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

// The nodes that a point may stand on, nearest first; none when it is off the grid. They may be
// past the grid's far edge, where every node is blocked.
absl::InlinedVector<Cell, 4> NodesNear(const GridGeometry& geometry, UnitSize size, Vec2 point);

// Between calls to Sync, any number of threads may use a Ground.
class Ground {
 public:
  Ground(const Grid& grid, UnitSize size, const Kernel& kernel, LinkAccess access = {})
      : grid_(grid),
        size_(size),
        kernel_(kernel),
        revision_(grid.revision()),
        regions_(*this),
        links_(*this, access) {}
  // A ground for a `grid` that differs from that of `base` only in `cells`. Elsewhere it uses the
  // terrain and regions of `base`.
  Ground(const Grid& grid, Ground& base, CellRect cells, LinkAccess access);
  // A ground like `like`, with the terrain that `source` gives. It lasts only until the next edit.
  // Its links come out only where `like` has room. Call Sync before it is used.
  Ground(Ground& like, TerrainSource& source)
      : Ground(like.grid_, like.size_, like.kernel_, like.links_.access().WithExitsOn(like)) {
    source_ = &source;
  }

  // Catches up with the profile's edits, and with the links.
  void Sync() {
    if (base_ != nullptr) base_->Sync();
    if (revision_ != grid_.revision()) ForgetEdited();
    links_.Sync();
  }

  const Grid& grid() const { return grid_; }
  const GridGeometry& geometry() const { return grid_.geometry(); }
  UnitSize size() const { return size_; }
  const Kernel& kernel() const { return kernel_; }
  Regions& regions() {
    return base_ != nullptr && IsEmpty(own_nodes_) ? base_->regions() : regions_;
  }
  GroundLinks& links() { return links_; }
  // Null if its units have no link to take. It lasts until the next Sync.
  const Arcs* arcs() const { return links_.arcs().get(); }
  // What its terrain and regions take, and what the graphs of its routes do.
  size_t bytes() const;
  size_t& route_bytes() { return route_bytes_; }
  size_t route_bytes() const { return route_bytes_; }

  // The base ground if it can answer for `nodes`, or null if this ground must.
  Ground* BaseFor(CellRect nodes) const { return Overlap(nodes, own_nodes_) ? nullptr : base_; }

  // `tile` is on the grid. The reference lasts until the next Sync.
  const Terrain& TerrainAt(Cell tile);
  TerrainPtr ShareTerrain(Cell tile);
  // Prefetches what ShareTerrain will read for `tiles`, which may be off the grid.
  void PrefetchTerrain(absl::Span<const Cell> tiles);

  bool IsOpen(Cell node) {
    return geometry().Contains(node) && TerrainAt(ChunkOf(node)).IsOpen(WithinChunk(node));
  }
  // `node` is open.
  float WeightAt(Cell node) {
    return TerrainAt(ChunkOf(node)).WeightAt(kernel_.layout, WithinChunk(node));
  }
  // The first open one of NodesNear.
  std::optional<Cell> NodeAt(Vec2 point);

  // In these coordinates node (x, y) owns the unit square that starts at (x, y).
  GridPoint ToNodes(Vec2 point) const;
  Vec2 CenterOf(Cell node) const {
    return ToWorld(geometry(), {node.x + size_.center(), node.y + size_.center()});
  }

 private:
  // The mutex is held.
  const TerrainPtr& FindOrBuild(Cell tile);
  void ForgetEdited();

  const Grid& grid_;
  UnitSize size_;
  const Kernel& kernel_;
  uint64_t revision_;
  Ground* base_ = nullptr;
  CellRect own_nodes_;
  TerrainSource* source_ = nullptr;

  TerrainStorePtr store_ = std::make_shared<TerrainStore>();
  size_t route_bytes_ = 0;

  std::mutex mutex_;
  TileTable<TerrainPtr> terrain_{geometry().bounds()};
  TerrainPtr plain_;  // The latest plain terrain, which equal tiles share.
  Regions regions_;
  GroundLinks links_;
};

}  // namespace flownav::internal
