// Agents in the command language: from the values of a command, and to those of a reply.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/agents.h"
#include "flownav/vision.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/reply.h"

namespace flownav::service {

absl::StatusOr<AgentId> ReadAgentId(const Argument& value);
absl::StatusOr<std::vector<AgentId>> ReadAgentIds(const Argument& value);

// `options` with the keys that `object` has changed. Null clears an optional one.
absl::StatusOr<AgentOptions> ReadAgentChanges(const Argument& object, AgentOptions options);
// Adds the key of every option but the position.
std::vector<std::string_view> WithAgentKeys(std::vector<std::string_view> keys);
// The same two for a viewer, whose position is among its keys.
absl::StatusOr<Viewer> ReadViewerChanges(const Argument& object, Viewer viewer);
std::vector<std::string_view> WithViewerKeys(std::vector<std::string_view> keys);

absl::StatusOr<uint8_t> ReadTeam(const Argument& value);

// "sight" or "bullets". A value that is missing or null is none.
absl::StatusOr<std::optional<LinePurpose>> ReadNeededLine(const Argument& value);
// The keys of `move` that say how to go.
absl::StatusOr<OrderOptions> ReadOrderOptions(const Argument& command);

void to_json(Reply& json, AgentState state);
void to_json(Reply& json, AgentEventType type);
// The position and the keys of WithAgentKeys.
void to_json(Reply& json, const AgentOptions& options);
void to_json(Reply& json, const Viewer& viewer);
void to_json(Reply& json, const Formation& formation);
// The keys that `move` takes for it.
void to_json(Reply& json, const LinkCrossing& crossing);
void to_json(Reply& json, const AgentOrder& order);

}  // namespace flownav::service
