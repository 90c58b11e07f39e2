// The decisions of a tick: who has arrived, whose target is gone, and who must set off again.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "flownav/agents.h"
#include "nav/agents/motion.h"
#include "nav/agents/pilot.h"
#include "nav/agents/roster.h"

namespace flownav::internal {

class Arrivals {
 public:
  Arrivals(Roster& roster, Pilot& pilot, const ObstacleSet& obstacles, const GridGeometry& grid)
      : roster_(roster), pilot_(pilot), obstacles_(obstacles), grid_(grid) {}

  std::vector<AgentEvent>& events() { return events_; }
  const std::vector<AgentEvent>& events() const { return events_; }

  // Before agents move. `touched` were changed from outside.
  //
  // What it does to an agent follows from the present state alone, and has no effect a second time.
  // The arguments only say who is worth looking at, so a world that was just loaded, and looks at
  // everyone, does the same as one that has been running.
  void Review(bool world_changed, absl::Span<const uint32_t> touched);

  // After they have moved.
  void Conclude(absl::Span<const Outcome> outcomes, float dt);

 private:
  void EndLostOrders();
  void KeepUpWithTargets();
  void MoveAnchor(uint32_t index);
  void ResumeSuspects();
  bool ShouldResume(uint32_t slot);

  void Decide(const Outcome& outcome);
  bool IsTaken(uint32_t self, const Aim& aim) const;
  bool FitsInBlob(const Agent& agent, const Order& order, const Aim& aim);
  void Finish(uint32_t slot, AgentState state, const Aim& aim);
  void Drift(uint32_t index, float dt);

  float GapOf(const Agent& agent) const;
  void Report(AgentEventType type, uint32_t slot);

  Roster& roster_;
  Pilot& pilot_;
  const ObstacleSet& obstacles_;
  const GridGeometry& grid_;
  std::vector<AgentEvent> events_;
  std::vector<uint32_t> suspects_;  // Slots.
};

}  // namespace flownav::internal
