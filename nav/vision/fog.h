// Keeps a view for each viewer and each agent that sees, and from those what each team sees and has
// explored.
//
// A view depends only on its eye's cell and on the walls in range, so it is cast again only when
// one of those changes. Views are caches, which any question may renew. Only a tick adds them to
// what is explored, so asking changes no state.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "flownav/executor.h"
#include "nav/crowd/roster.h"
#include "nav/vision/team_sight.h"
#include "nav/vision/view_caster.h"
#include "nav/vision/vision_state.h"
#include "nav/vision/wall_changes.h"

namespace flownav::internal {

class Fog {
 public:
  Fog(const Roster& roster, const ObstacleSet& obstacles, Executor& executor)
      : roster_(roster), obstacles_(obstacles), executor_(executor), changes_(obstacles) {}

  const GridGeometry& grid() const { return obstacles_.geometry(); }
  VisionState& state() { return state_; }
  const VisionState& state() const { return state_; }
  void Restore(VisionState state);
  SlotTable<Viewer>& EditViewers() {
    viewers_changed_ = true;
    return state_.viewers;
  }
  // `cells` are on the grid.
  void SetExplored(uint8_t team, CellRect cells, bool explored);

  // Nobody sees anything, and no view is left over.
  bool idle() const { return seeing_ == 0 && roster_.sighted().size() == 0 && !viewers_changed_; }
  // Adds all that is visible to what is explored. A tick calls it as it starts, and again each time
  // that it has `moved` the agents.
  void Explore(bool moved);

  // What a team sees now. It lasts until the world changes.
  const TeamSight& SightOf(uint8_t team);
  const CellBits& ExploredBy(uint8_t team) const;

 private:
  struct Lookout {
    Eye eye = {};
    uint8_t team = 0;
    bool stale = false;     // Its view is yet to be cast.
    bool recorded = false;  // All of its view is known to be explored.
    View view = {};
  };

  template <class Visit>
  void ForEachLookout(Visit visit);
  void RenewViews();
  void AimAgents();
  void AimViewers();
  void Aim(Lookout& lookout, const Viewer& viewer);
  void MarkStale(Lookout& lookout);
  void CastStaleViews();
  void ForgetWhatIsRecorded();

  const Roster& roster_;
  const ObstacleSet& obstacles_;
  Executor& executor_;
  VisionState state_;

  std::vector<Lookout> agents_;  // These two are by slot.
  std::vector<Lookout> viewers_;
  size_t seeing_ = 0;  // How many of them see anything.
  uint64_t roster_revision_ = 0;
  bool agents_moved_ = false;
  bool viewers_changed_ = false;
  bool all_recorded_ = true;
  WallChanges changes_;
  std::vector<Lookout*> stale_;
  std::vector<ViewCaster> casters_;  // One for each job.
  std::map<uint8_t, TeamSight> teams_;
};

}  // namespace flownav::internal
