#include "nav/orders/edit_notes.h"

#include <algorithm>
#include <utility>

namespace flownav::internal {
namespace {

// More notes than this are merged, so that a flood of edits costs a tick no more than a few do.
constexpr size_t kMostNotes = 32;
constexpr uint8_t kWidestRing = 8;

void Merge(EditNote& note, const EditNote& other) {
  note = {Hull(note.cells, other.cells), note.profile, note.eases || other.eases,
          note.hinders || other.hinders, note.opens || other.opens};
}

PastChunk Keep(const Chunk& chunk) {
  PastChunk past{.blocked = {chunk.blocked.begin(), chunk.blocked.end()}};
  past.see_through = past.blocked;
  for (int y = 0; y < kSide; ++y) past.see_through[y] &= ~chunk.Opaque(y);
  past.costs.resize(chunk.varies ? kArea : 1);
  for (int i = 0; float& cost : past.costs) {
    cost = chunk.Cost({i % kSide, i / kSide});
    ++i;
  }
  return past;
}

EditNote NoteOfChunk(const Grid& grid, Cell at, const PastChunk& before) {
  const Chunk& after = grid.ChunkAt(at);
  const bool same_costs =
      before.costs.size() == 1 && !after.varies && before.costs[0] == after.Cost({});
  EditNote note;
  ForEachCell(grid.CellsOn(at), [&](Cell cell) {
    const Cell local = WithinChunk(cell);
    const uint32_t opaque = before.blocked[local.y] & ~before.see_through[local.y];
    if (same_costs && before.blocked[local.y] == after.blocked[local.y] &&
        opaque == after.Opaque(local.y))
      return;
    // Where lines can be had is where some routes end.
    const bool screens = ((opaque ^ after.Opaque(local.y)) >> local.x & 1) != 0;
    const bool was_blocked = (before.blocked[local.y] >> local.x & 1) != 0;
    const bool opens = was_blocked && !after.IsBlocked(local);
    const float was = before.costs[before.costs.size() == 1 ? 0 : local.y * kSide + local.x];
    const bool eases = opens || after.Cost(local) < was;
    const bool hinders = (!was_blocked && after.IsBlocked(local)) || after.Cost(local) > was;
    if (eases || hinders || screens) Merge(note, {RectOf(cell), 0, eases, hinders, opens});
  });
  return note;
}

// The width of the open ring round `cells`.
uint8_t OpenRingRound(const Grid& grid, CellRect cells) {
  for (uint8_t width = 0; width < kWidestRing; ++width) {
    const CellRect ring = Grown(cells, width + 1);
    for (int x = ring.x; x < EndX(ring); ++x) {
      if (grid.IsBlocked({x, ring.y}) || grid.IsBlocked({x, EndY(ring) - 1})) return width;
    }
    for (int y = ring.y; y < EndY(ring); ++y) {
      if (grid.IsBlocked({ring.x, y}) || grid.IsBlocked({EndX(ring) - 1, y})) return width;
    }
  }
  return kWidestRing;
}

void AddNote(std::vector<EditNote>& notes, const EditNote& note) {
  // The parts of a building that lies across chunks are joined again.
  const auto gap = [&](const EditNote& other) {
    const CellRect both = Hull(other.cells, note.cells);
    return std::pair(other.profile != note.profile,
                     std::max(both.columns - other.cells.columns - note.cells.columns,
                              both.rows - other.cells.rows - note.cells.rows));
  };
  const auto nearest = std::ranges::min_element(notes, {}, gap);
  const bool joins = nearest != notes.end() && nearest->profile == note.profile &&
                     (notes.size() >= kMostNotes || gap(*nearest).second <= kWidestRing);
  joins ? Merge(*nearest, note) : notes.push_back(note);
}

}  // namespace

bool MindsEdits(const Squad& squad, const Crew& crew) {
  return crew.stranded.count() > 0 ||
         std::ranges::any_of(squad.marches, [&](const std::optional<March>& march) {
           return march && (march->may_doubt() || squad.order.how.breach);
         });
}

void EditNoter::OnEdit(const Grid& cells, absl::Span<const Overwritten> chunks) {
  std::map<uint64_t, PastChunk>& past = squads_.past_chunks();
  const bool minded = squads_.Any(
      [&](uint32_t index) { return MindsEdits(squads_.squad(index), squads_.crew(index)); });
  if (!minded && past.empty()) return;
  uint8_t profile = 0;
  while (!profiles_.Exists(profile) || &profiles_.grid(profile) != &cells) ++profile;

  for (const auto& [chunk, before] : chunks) {
    const uint64_t key = uint64_t{profile} << 32 | chunk;
    if (minded && !past.contains(key)) past[key] = Keep(OrBlank(before));
    const auto kept = past.find(key);
    if (kept != past.end() && kept->second == Keep(cells.ChunkAt(CellOf(chunk)))) past.erase(kept);
  }
}

absl::Span<const EditNote> EditNoter::TakeNotes() {
  notes_.clear();
  for (const auto& [key, before] : std::exchange(squads_.past_chunks(), {})) {
    const auto profile = static_cast<uint8_t>(key >> 32);
    if (!profiles_.Exists(profile)) continue;
    EditNote note =
        NoteOfChunk(profiles_.grid(profile), CellOf(static_cast<uint32_t>(key)), before);
    note.profile = profile;
    if (!IsEmpty(note.cells)) AddNote(notes_, note);
  }
  for (EditNote& note : notes_) {
    // A ring counts only if it was open before as well.
    const auto in_ring = [&](const EditNote& other) {
      return &other != &note && other.profile == note.profile &&
             Overlap(other.cells, Grown(note.cells, kWidestRing));
    };
    if (note.opens && note.cells.columns + note.cells.rows <= 4 * kSide &&
        std::ranges::none_of(notes_, in_ring)) {
      note.ring = OpenRingRound(profiles_.grid(note.profile), note.cells);
    }
  }
  return notes_;
}

}  // namespace flownav::internal
