// Goals, movers and field requests in the command language.
#pragma once

#include <string_view>
#include <vector>
#include "absl/status/statusor.h"
#include "flownav/navigation_manager.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/reply.h"

namespace flownav::service {

// An agent in it stands for the point where that agent is now.
absl::StatusOr<Goal> ReadGoal(NavigationManager& world, const Argument& value);
void to_json(Reply& json, const Goal& goal);

// These read several keys of `object`. The With functions add those keys to an op's others.
absl::StatusOr<Mover> ReadMover(const Argument& object);
std::vector<std::string_view> WithMoverKeys(std::vector<std::string_view> keys);

absl::StatusOr<FieldRequest> ReadFieldRequest(NavigationManager& world, const Argument& object);
std::vector<std::string_view> WithFieldKeys(std::vector<std::string_view> keys);

}  // namespace flownav::service
