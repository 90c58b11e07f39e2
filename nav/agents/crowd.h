// The agents of a world: the parts that hold and move them, connected.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "flownav/limits.h"
#include "nav/agents/arrival.h"
#include "nav/agents/motion.h"
#include "nav/agents/pilot.h"
#include "nav/agents/roster.h"
#include "nav/sensors/sensor_set.h"

namespace flownav::internal {

class Crowd {
 public:
  Crowd(Profiles& profiles, const ObstacleSet& obstacles, FieldCache& cache, Executor& executor)
      : profiles_(profiles),
        obstacles_(obstacles),
        roster_(profiles.geometry()),
        sensors_(roster_, profiles.geometry()),
        pilot_(roster_, profiles, obstacles, cache),
        motion_(roster_, pilot_, profiles, executor),
        arrivals_(roster_, pilot_, obstacles, profiles.geometry()) {}

  const CrowdState& state() const { return roster_.state(); }
  // The profiles and obstacles must already be those of the same moment.
  void Restore(CrowdState state, SensorState sensors);

  absl::Status Step(float dt);

  Roster& roster() { return roster_; }
  const Roster& roster() const { return roster_; }
  SensorSet& sensors() { return sensors_; }
  const SensorSet& sensors() const { return sensors_; }
  const GridGeometry& grid() const { return profiles_.geometry(); }
  const ObstacleSet& obstacles() const { return obstacles_; }
  absl::Span<const AgentEvent> events() const { return arrivals_.events(); }

  // Call this after changing an agent's position, size or stance from outside.
  void Stir(uint32_t slot);
  void Remove(uint32_t slot);

 private:
  // Wakes the agents that edits have put in a wall. Returns whether the world changed at all.
  bool NoticeEdits();
  void WakeIfTrapped(uint32_t slot);

  Profiles& profiles_;
  const ObstacleSet& obstacles_;
  Roster roster_;
  SensorSet sensors_;
  Pilot pilot_;
  Motion motion_;
  Arrivals arrivals_;

  // What the last tick saw of the world. Like any cache, these only say where to look.
  std::array<uint64_t, kMaxProfiles> revisions_{};
  uint64_t obstacle_revision_ = 0;
  bool restored_ = false;
  bool removed_ = false;
  std::vector<uint32_t> touched_;
};

}  // namespace flownav::internal
