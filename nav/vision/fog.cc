#include "nav/vision/fog.h"

#include <algorithm>
#include <utility>

#include "flownav/limits.h"
#include "profiles/grid/geometry.h"

namespace flownav::internal {
namespace {

Eye EyeOf(const GridGeometry& grid, const Viewer& viewer) {
  if (viewer.sight_range == 0) return {};
  // A longer range is accepted only on a grid that this one spans.
  const double range = std::min(double{viewer.sight_range} / grid.cell_size, 2.0 * kMaxSightCells);
  // A range of a whole number of cells reaches that far, however its two floats were rounded.
  constexpr double kRounding = 1 + 0x1p-21;
  return {NearestCell(grid, viewer.position), static_cast<int>(range * range * kRounding),
          viewer.profile, viewer.over_walls};
}

void AddView(const View& view, CellBits& explored) {
  view.ForEachChunk([&](Cell chunk, int first, absl::Span<const uint32_t> words) {
    const uint32_t* known = &explored[MortonIndex(chunk)][first];
    uint32_t unknown = 0;
    for (size_t i = 0; i < words.size(); ++i) unknown |= words[i] & ~known[i];
    // An edit parts a page from the snapshots that share it, and has it hashed again.
    if (unknown != 0) Include(words, &explored.Edit(MortonIndex(chunk))[first]);
  });
}

}  // namespace

template <class Visit>
void Fog::ForEachLookout(Visit visit) {
  for (std::vector<Lookout>* lookouts : {&agents_, &viewers_}) {
    for (Lookout& lookout : *lookouts) {
      if (lookout.eye.reach >= 0) visit(lookout);
    }
  }
}

void Fog::Restore(VisionState state) {
  state_ = std::move(state);
  viewers_changed_ = !viewers_.empty() || state_.viewers.count > 0;
  ForgetWhatIsRecorded();
}

void Fog::SetExplored(uint8_t team, CellRect cells, bool explored) {
  CellBits& bits = state_.explored[team];
  ForEachCell(ChunksOf(cells), [&](Cell chunk) {
    const CellRect part = Intersection(CellsOf(chunk), cells);
    const Cell first = WithinChunk({part.x, part.y});
    const auto columns = static_cast<uint32_t>(BitRange(first.x, first.x + part.columns));
    Chunk::Bits rows = bits[MortonIndex(chunk)];
    for (int y = first.y; y < first.y + part.rows; ++y) {
      rows[y] = explored ? rows[y] | columns : rows[y] & ~columns;
    }
    if (rows != bits[MortonIndex(chunk)]) bits.Edit(MortonIndex(chunk)) = rows;
  });
  if (!explored) ForgetWhatIsRecorded();
}

void Fog::ForgetWhatIsRecorded() {
  ForEachLookout([&](Lookout& lookout) { all_recorded_ = lookout.recorded = false; });
}

void Fog::Explore(bool moved) {
  agents_moved_ |= moved;
  RenewViews();
  if (std::exchange(all_recorded_, true)) return;
  ForEachLookout([&](Lookout& lookout) {
    if (!std::exchange(lookout.recorded, true))
      AddView(lookout.view, state_.explored[lookout.team]);
  });
}

const TeamSight& Fog::SightOf(uint8_t team) {
  RenewViews();
  TeamSight& sight = teams_[team];
  if (sight.whole()) return sight;
  ForEachLookout([&](const Lookout& lookout) {
    if (lookout.team == team) sight.Add(lookout.view);
  });
  sight.Finish();
  return sight;
}

const CellBits& Fog::ExploredBy(uint8_t team) const {
  static const CellBits kNothing;
  const auto found = state_.explored.find(team);
  return found == state_.explored.end() ? kNothing : found->second;
}

void Fog::RenewViews() {
  if (idle()) return;
  const bool walls_changed = changes_.Collect();
  agents_moved_ |= std::exchange(roster_revision_, roster_.revision()) != roster_.revision();
  if (std::exchange(agents_moved_, false)) AimAgents();
  if (std::exchange(viewers_changed_, false)) AimViewers();
  if (walls_changed) {
    ForEachLookout([&](Lookout& lookout) {
      if (lookout.stale || lookout.eye.over_walls) return;
      if (changes_.Touch(lookout.view.cells())) MarkStale(lookout);
    });
  }
  CastStaleViews();
  if (seeing_ == 0) changes_.Stop();
}

void Fog::AimAgents() {
  if (agents_.empty() && roster_.sighted().size() == 0) return;
  // A rollback can take slots away.
  agents_.resize(std::max(agents_.size(), roster_.SlotCount()));
  for (uint32_t slot = 0; slot < agents_.size(); ++slot) {
    if (slot < roster_.SlotCount() && roster_.sighted().Contains(slot)) {
      const AgentOptions& agent = roster_.agent(slot).options;
      Aim(agents_[slot], {agent.position, agent.sight_range, agent.team, agent.profile});
    } else {
      Aim(agents_[slot], {});
    }
  }
}

void Fog::AimViewers() {
  viewers_.resize(std::max<size_t>(viewers_.size(), state_.viewers.used));
  for (uint32_t slot = 0; slot < viewers_.size(); ++slot) {
    const auto& viewer = state_.viewers.At(slot);
    Aim(viewers_[slot], viewer ? *viewer : Viewer{});
  }
}

void Fog::Aim(Lookout& lookout, const Viewer& viewer) {
  const Eye eye = EyeOf(grid(), viewer);
  if (eye == lookout.eye && viewer.team == lookout.team) return;
  if (lookout.eye.reach >= 0) {
    teams_[lookout.team].Spoil(lookout.view.cells());
    --seeing_;
  }
  if (eye.reach < 0) {
    lookout = {.team = viewer.team};
    return;
  }
  if (lookout.eye.reach < 0 || lookout.eye.profile != eye.profile) changes_.Follow(eye.profile);
  lookout.eye = eye;
  lookout.team = viewer.team;
  ++seeing_;
  MarkStale(lookout);
}

void Fog::MarkStale(Lookout& lookout) {
  // So that no later tick allocates.
  if (stale_.empty()) stale_.reserve(agents_.capacity() + viewers_.capacity());
  stale_.push_back(&lookout);
  lookout.stale = true;
  all_recorded_ = lookout.recorded = false;
}

void Fog::CastStaleViews() {
  if (stale_.empty()) return;
  constexpr size_t kViewsInAJob = 128;
  constexpr size_t kMostJobs = 16;
  const size_t jobs = std::min(kMostJobs, (stale_.size() + kViewsInAJob - 1) / kViewsInAJob);
  casters_.resize(std::max(casters_.size(), jobs));
  const auto cast = [&](size_t job) {
    for (size_t i = stale_.size() * job / jobs; i < stale_.size() * (job + 1) / jobs; ++i) {
      casters_[job].Cast(obstacles_, stale_[i]->eye, stale_[i]->view);
    }
  };
  jobs == 1 ? cast(0) : executor_.ParallelFor(jobs, cast);
  for (Lookout* lookout : stale_) {
    teams_[lookout->team].Spoil(lookout->view.cells());
    lookout->stale = false;
  }
  stale_.clear();
}

}  // namespace flownav::internal
