// The nearest enemy of each of many agents.
//
// The agents go into a TeamTree. The seekers of one leaf stand together, so they go down the other
// teams' trees together, nearer branch first, and leave out each branch that is too far to help any
// of them. An answer is the least of a total order, so the shape of the tree cannot change it.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "flownav/agents.h"
#include "nav/crowd/roster.h"
#include "nav/sensors/team_tree.h"
#include "nav/vision/fog.h"
#include "profiles/footprints/obstacle_set.h"

namespace flownav::internal {

// It holds working memory, and nothing that an answer depends on.
class NearestFinder {
 public:
  NearestFinder(const Roster& roster, const ObstacleSet& obstacles, Fog& fog)
      : roster_(roster), obstacles_(obstacles), fog_(fog) {}

  // As Agents::Nearest, with checked arguments.
  void Find(absl::Span<const AgentId> ids, float radius, const NearestOptions& options,
            std::vector<AgentId>& found);

 private:
  enum class Role : uint8_t { kNone, kSeeker, kOther };

  // With a team, it answers only for that team's seekers, and among those whom that team sees.
  void Answer(absl::Span<const AgentId> ids, float radius, const NearestOptions& options,
              std::optional<uint8_t> seen_by);
  void Enter(uint32_t slot, Role role);
  // Enters all of `teams` who may be within `radius` of those that have been entered.
  void EnterOthers(float radius, const std::bitset<256>& teams, std::optional<uint8_t> seen_by);

  const Roster& roster_;
  const ObstacleSet& obstacles_;
  Fog& fog_;
  TeamTree tree_;
  std::vector<Role> roles_;        // By slot. All are kNone between calls.
  std::vector<uint32_t> answers_;  // By slot, for the seekers.
};

}  // namespace flownav::internal
