// Collision groups in the command language.
#pragma once

#include <cstdint>
#include "absl/status/statusor.h"
#include "flownav/groups.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/reply.h"

namespace flownav::service {

// A number, the name of a usual bit, "all", or a list of those.
absl::StatusOr<uint32_t> ReadGroupMask(const Argument& value);

// `groups` with the masks that {"membership": m, "filter": m} has changed. Null gives the default,
// for one mask or for both.
absl::StatusOr<CollisionGroups> ReadGroups(const Argument& value, CollisionGroups groups = {});
void to_json(Reply& json, CollisionGroups groups);

}  // namespace flownav::service
