// How the roster keeps up with edits of the ground under its agents.
#include <algorithm>
#include <utility>

#include "nav/crowd/roster.h"
#include "nav/routes/passage.h"
#include "nav/routes/way_out.h"
#include "profiles/grid/bit_rows.h"

namespace flownav::internal {
namespace {

// Visits, perhaps more than once, the agents on `cells` that are near its edits since `revision`.
void ForEachNearEdits(const Roster& roster, const Grid& cells, uint64_t revision,
                      absl::FunctionRef<void(uint32_t)> visit) {
  const auto look_near = [&](CellRect edited) {
    // An agent reads one node past its own, and its square is up to a cell wider than its disc.
    const CellRect rect = Grown(edited, 3);
    roster.ForEachNear(ToVec({rect.x, rect.y}), ToVec({EndX(rect), EndY(rect)}),
                       [&](uint32_t slot) {
                         if (&roster.CellsOf(slot) == &cells) visit(slot);
                       });
  };
  const auto edits = cells.journal().Since(revision);
  if (!edits || edits->size() > roster.size()) return look_near(cells.geometry().bounds());
  for (const EditJournal::Entry& edit : *edits) look_near(edit.cells);
}

// The blocked runs among `cells`, as they were before the `overwritten` chunks were.
std::vector<CellRect> WallsAmong(const Grid& grid, CellRect cells,
                                 absl::Span<const GridWatcher::Overwritten> overwritten) {
  const auto rows_of = [&](Cell at) {
    const auto* old =
        std::ranges::lower_bound(overwritten, KeyOf(at), {}, &GridWatcher::Overwritten::first);
    const ChunkPtr& chunk = old != overwritten.end() && old->first == KeyOf(at)
                                ? old->second
                                : grid.SlotAt(at).combined;
    return chunk ? &chunk->blocked : nullptr;
  };
  std::vector<CellRect> walls;
  ForEachBitRow(Intersection(cells, grid.geometry().bounds()), rows_of,
                [&](int y, int first, uint32_t bits) {
                  ForEachRun(bits, [&](int begin, int end) {
                    walls.push_back(Between(first + begin, y, first + end, y + 1));
                  });
                });
  return walls;
}

CellRect SquareOf(const Roster& roster, uint32_t slot) {
  return roster.build(slot).size.CellsUnder(RectOf(CellOf(roster.footing(slot).node)));
}

// Whether the agent is over a tenth of its radius into a wall that is not among `old_walls`.
bool IsInNewWall(const Roster& roster, uint32_t slot, const std::vector<CellRect>& old_walls) {
  const Vec2d center = roster.footing(slot).at.in_cells();
  const double reach = 0.9 * roster.build(slot).radius;
  bool found = false;
  for (const CellRect wall :
       WallsAmong(roster.CellsOf(slot), Grown(SquareOf(roster, slot), 1), {})) {
    ForEachCell(wall, [&](Cell cell) {
      found |= GapTo(RectOf(cell), center) < reach &&
               std::ranges::none_of(old_walls, [&](CellRect old) { return Contains(old, cell); });
    });
  }
  return found;
}

}  // namespace

// This cannot wait for the next tick, because what the cells were before is no part of the state.
void Roster::OnEdit(const Grid& cells, absl::Span<const Overwritten> chunks) {
  if (size() == 0) return;
  const auto look_at = [&](uint32_t slot) {
    const CellRect square = SquareOf(*this, slot);
    const bool trapped = !WallsAmong(cells, square, {}).empty();
    if (const std::vector<CellRect>* old_walls = OldWallsOf(slot)) {
      if (!trapped && !IsInNewWall(*this, slot, *old_walls)) state_.old_walls.erase(slot);
      return;
    }
    const bool hit =
        trapped || IsInNewWall(*this, slot, WallsAmong(cells, Grown(square, 1), chunks));
    if (hit && Intersection(square, grid().bounds()) == square &&
        WallsAmong(cells, square, chunks).empty()) {
      state_.old_walls[slot] = WallsAmong(cells, Grown(square, kDeepest), chunks);
    }
  };
  ForEachNearEdits(*this, cells, cells.revision() - 1, look_at);
}

const std::vector<CellRect>* Roster::OldWallsOf(uint32_t slot) const {
  const auto found = state_.old_walls.find(slot);
  return found == state_.old_walls.end() ? nullptr : &found->second;
}

void Roster::ForgetOldWalls() {
  std::erase_if(state_.old_walls, [&](const auto& entry) {
    return !footing(entry.first).trapped() && !IsInNewWall(*this, entry.first, entry.second);
  });
}

bool Roster::NoticeEdits() {
  const auto look_again = [&](uint32_t slot) {
    FindFooting(CellsOf(slot), build(slot).size, footings_[slot].at, footings_[slot]);
    near_edits_.Set(slot, true);
  };
  // A Restore has just looked at everyone, though the profiles may have been edited since.
  bool changed = std::exchange(restored_, false);
  for (int profile = 0; profile < kMaxProfiles; ++profile) {
    if (!profiles_.Exists(profile)) continue;
    const Grid& cells = profiles_.grid(profile);
    changed |=
        std::exchange(sight_revisions_[profile], cells.sight_revision()) != cells.sight_revision();
    const uint64_t seen = std::exchange(revisions_[profile], cells.revision());
    if (seen == cells.revision()) continue;
    changed = true;
    ForEachNearEdits(*this, cells, seen, look_again);
  }
  return changed;
}

void Roster::WakeTrapped() {
  if (near_edits_.size() == 0) return;
  near_edits_.ForEach([&](uint32_t slot) {
    const Footing& on = footing(slot);
    if (on.trapped() || IsGrazed(on, build(slot).margin, build(slot).radius)) SetAwake(slot, true);
  });
  near_edits_.Clear();
}

}  // namespace flownav::internal
