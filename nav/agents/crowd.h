// The agents of a world: the parts that hold and move them, connected.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "flownav/limits.h"
#include "nav/agents/arrival.h"
#include "nav/agents/crowd_observer.h"
#include "nav/agents/motion.h"
#include "nav/agents/pilot.h"
#include "nav/agents/roster.h"

namespace flownav::internal {

class Crowd final : public CrowdView {
 public:
  Crowd(Profiles& profiles, const ObstacleSet& obstacles, FieldCache& cache, Executor& executor)
      : profiles_(profiles),
        obstacles_(obstacles),
        roster_(profiles.geometry()),
        pilot_(roster_, profiles, obstacles, cache),
        motion_(roster_, pilot_, profiles, executor),
        arrivals_(roster_, pilot_, obstacles, profiles.geometry()) {}

  // There is at most one, which must stay alive while the crowd is used.
  void SetObserver(CrowdObserver* observer) { observer_ = observer; }

  const CrowdState& state() const { return roster_.state(); }
  // The profiles and obstacles must already be those of the same moment.
  void Restore(CrowdState state);

  absl::Status Step(float dt);

  Roster& roster() { return roster_; }
  const Roster& roster() const { return roster_; }
  const GridGeometry& grid() const { return profiles_.geometry(); }
  const ObstacleSet& obstacles() const { return obstacles_; }
  absl::Span<const AgentEvent> events() const { return arrivals_.events(); }

  // Call this after changing an agent's position, size or stance from outside.
  void Stir(uint32_t slot);
  void MoveExternal(uint32_t slot, Vec2 to);
  void Remove(uint32_t slot);

  size_t SlotCount() const override { return state().agents.size(); }
  std::optional<ObservedAgent> AgentAt(uint32_t slot) const override;
  void ForEachNear(Box box, absl::FunctionRef<void(uint32_t)> visit) const override {
    roster_.ForEachNear(box, visit);
  }

 private:
  // Wakes the agents that edits have put in a wall. Returns whether the world changed at all.
  bool NoticeEdits();
  void WakeIfTrapped(uint32_t slot);

  Profiles& profiles_;
  const ObstacleSet& obstacles_;
  Roster roster_;
  Pilot pilot_;
  Motion motion_;
  Arrivals arrivals_;
  CrowdObserver* observer_ = nullptr;

  // What the last tick saw of the world. Like any cache, these only say where to look.
  std::array<uint64_t, kMaxProfiles> revisions_{};
  uint64_t obstacle_revision_ = 0;
  bool restored_ = false;
  bool removed_ = false;
  std::vector<uint32_t> touched_;
};

}  // namespace flownav::internal
