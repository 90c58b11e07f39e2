#include "nav/fields/ground.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "profiles/prefetch.h"

namespace flownav::internal {
namespace {

class CountedTerrain : public Terrain {
 public:
  CountedTerrain(Terrain terrain, TerrainStorePtr store)
      : Terrain(std::move(terrain)), store_(std::move(store)) {
    store_->bytes += bytes();
  }
  ~CountedTerrain() { store_->bytes -= bytes(); }

 private:
  // The reference count comes first, padded to the alignment.
  size_t bytes() const {
    return alignof(Terrain) + sizeof(*this) + (weights ? sizeof(Weights) : 0);
  }

  TerrainStorePtr store_;
};

}  // namespace

absl::InlinedVector<Cell, 4> NodesNear(const GridGeometry& geometry, UnitSize size, Vec2 point) {
  const std::optional<Cell> cell = geometry.CellAt(point);
  if (!cell) return {};
  if (!size.on_corners()) return {*cell};

  const GridPoint at = ToGrid(geometry, point);
  const double off_x = at.x - cell->x - 0.5;
  const double off_y = at.y - cell->y - 0.5;
  const Cell near = *cell + Cell{off_x >= 0 ? 1 : 0, off_y >= 0 ? 1 : 0};
  const Cell far = *cell + Cell{off_x >= 0 ? 0 : 1, off_y >= 0 ? 0 : 1};
  absl::InlinedVector<Cell, 4> nodes = {near, {far.x, near.y}, {near.x, far.y}, far};
  if (std::abs(off_y) < std::abs(off_x)) std::swap(nodes[1], nodes[2]);
  return nodes;
}

Ground::Ground(const Grid& grid, Ground& base, CellRect cells, LinkAccess access)
    : Ground(grid, base.size_, base.kernel_, access) {
  base_ = &base;
  own_nodes_ = IsEmpty(cells) ? cells : size_.NodesOver(cells);
}

size_t Ground::bytes() const {
  return sizeof(*this) + store_->bytes + terrain_.bytes() + regions_.bytes();
}

const Terrain& Ground::TerrainAt(Cell tile) {
  if (Ground* base = BaseFor(Grown(CellsOf(tile), 1))) return base->TerrainAt(tile);
  const std::lock_guard lock(mutex_);
  return *FindOrBuild(tile);
}

TerrainPtr Ground::ShareTerrain(Cell tile) {
  if (Ground* base = BaseFor(Grown(CellsOf(tile), 1))) return base->ShareTerrain(tile);
  const std::lock_guard lock(mutex_);
  return FindOrBuild(tile);
}

const TerrainPtr& Ground::FindOrBuild(Cell tile) {
  TerrainPtr& known = terrain_[tile];
  if (known) return known;
  if (source_ != nullptr) return known = source_->TerrainFor(tile);
  Terrain built = BuildTerrain(grid_, size_, kernel_.layout, tile, store_);
  if (built.plain && plain_ && plain_->least == built.least) return known = plain_;
  known = std::make_shared<const CountedTerrain>(std::move(built), store_);
  if (known->plain) plain_ = known;
  return known;
}

void Ground::PrefetchTerrain(absl::Span<const Cell> tiles) {
  const std::lock_guard lock(mutex_);
  for (const Cell tile : tiles) {
    const Terrain* terrain = terrain_.Find(tile).get();
    if (terrain == nullptr) continue;
    PrefetchMemory(*terrain);
    // Where std::make_shared keeps the reference count.
    hwy::Prefetch(reinterpret_cast<const char*>(terrain) - alignof(Terrain));
  }
}

std::optional<Cell> Ground::NodeAt(Vec2 point) {
  for (const Cell node : NodesNear(geometry(), size_, point)) {
    if (IsOpen(node)) return node;
  }
  return std::nullopt;
}

GridPoint Ground::ToNodes(Vec2 point) const {
  const GridPoint at = ToGrid(geometry(), point);
  // A point that was meant for a centre or a border is put on it, so that equally near nodes tie.
  const auto snap = [&](double cells, float origin) {
    const double meant = std::round(2 * cells) / 2;
    const double size = std::abs(cells) + 2 * std::abs(double{origin}) / geometry().cell_size;
    return (std::abs(cells - meant) <= size * 0x1p-22 ? meant : cells) + 0.5 - size_.center();
  };
  return {snap(at.x, geometry().origin.x), snap(at.y, geometry().origin.y)};
}

void Ground::ForgetEdited() {
  const auto edits = grid_.journal().Since(std::exchange(revision_, grid_.revision()));
  if (!edits) {
    terrain_.Clear();
    regions_.Forget();
    links_.NoteEditEverywhere();
    return;
  }
  for (const EditJournal::Entry& edit : *edits) {
    const CellRect nodes = size_.NodesOver(edit.cells);
    ForEachCell(ChunksOf(Intersection(Grown(nodes, 1), geometry().bounds())),
                [&](Cell tile) { terrain_.Erase(tile); });
    regions_.Forget(Intersection(nodes, geometry().bounds()));
    links_.NoteEdit(Intersection(nodes, geometry().bounds()));
  }
}

}  // namespace flownav::internal
