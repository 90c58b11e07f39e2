// The options of an agent, listed once. The hash, saves and the commands all go by this list, and
// it stops compiling when AgentOptions gains a member that it lacks.
#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "flownav/agents.h"
#include "profiles/member_list.h"

namespace flownav::internal {

FLOWNAV_NAMED_MEMBERS(AgentOptions, position, radius, speed, heading, acceleration, turn_rate,
                      profile, priority, team, external, user, groups, push_groups, mass, active,
                      sight_range)

absl::Status CheckPosition(const GridGeometry& grid, Vec2 position);
absl::Status CheckSightRange(const GridGeometry& grid, float range);
absl::Status CheckOptions(const GridGeometry& grid, const AgentOptions& options);

}  // namespace flownav::internal
