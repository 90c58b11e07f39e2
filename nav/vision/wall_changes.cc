#include "nav/vision/wall_changes.h"

#include <utility>

#include "nav/vision/view_caster.h"
#include "profiles/grid/geometry.h"

namespace flownav::internal {

void WallChanges::Stop() {
  revisions_.clear();
  obstacle_revision_ = 0;
  known_ = {};
}

uint64_t WallChanges::RevisionOf(uint8_t profile) const {
  const Grid* grid = obstacles_.profiles().Find(profile);
  return grid != nullptr ? grid->sight_revision() : 0;
}

bool WallChanges::Collect() {
  // With no profile to follow there is no view to spare.
  everywhere_ = revisions_.empty();
  hull_ = {};
  by_chunk_.clear();
  for (auto& [profile, revision] : revisions_) {
    const uint64_t seen = std::exchange(revision, RevisionOf(profile));
    if (seen == revision) continue;
    const auto edits = obstacles_.profiles().Find(profile)->sight_journal().Since(seen);
    everywhere_ |= !edits;
    if (everywhere_) continue;
    for (const EditJournal::Entry& edit : *edits) Add(edit.cells);
  }
  if (std::exchange(obstacle_revision_, obstacles_.revision()) != obstacles_.revision()) {
    if (!everywhere_) CollectObstacles();
    known_ = obstacles_.state();
  }
  return everywhere_ || !IsEmpty(hull_);
}

void WallChanges::CollectObstacles() {
  const GridGeometry& grid = obstacles_.geometry();
  const auto cell_at = [&](Vec2 point) { return RectOf(NearestCell(grid, point)); };
  obstacles_.state().ForEachDifferent(known_, [&](uint32_t slot) {
    for (const PlacedObstacle* placed :
         {known_.At(slot).get(), obstacles_.state().At(slot).get()}) {
      if (placed == nullptr || !CastsShadow(*placed)) continue;
      Add(Hull(placed->footprint.cells.bounds(),
               Hull(cell_at(placed->bounds.low), cell_at(placed->bounds.high))));
    }
  });
}

void WallChanges::Add(CellRect cells) {
  hull_ = Hull(hull_, cells);
  ForEachCell(ChunksOf(cells), [&](Cell chunk) {
    CellRect& changed = by_chunk_[KeyOf(chunk)];
    changed = Hull(changed, Intersection(cells, CellsOf(chunk)));
  });
}

bool WallChanges::Touch(CellRect cells) const {
  if (everywhere_) return true;
  bool touched = false;
  ForEachCell(ChunksOf(Intersection(cells, hull_)), [&](Cell chunk) {
    const auto changed = by_chunk_.find(KeyOf(chunk));
    touched |= changed != by_chunk_.end() && Overlap(changed->second, cells);
  });
  return touched;
}

}  // namespace flownav::internal
