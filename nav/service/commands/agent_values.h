// Agents in the command language: from the values of a command, and to those of a reply.
#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/agents.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/json_writer.h"

namespace flownav::service {

absl::StatusOr<AgentId> ReadAgentId(const Argument& value);
absl::StatusOr<std::vector<AgentId>> ReadAgentIds(const Argument& value);

// `options` with the keys that `object` has changed, other than the position. Null lifts a limit.
absl::StatusOr<AgentOptions> ReadAgentChanges(const Argument& object, AgentOptions options);
std::vector<std::string_view> WithAgentKeys(std::vector<std::string_view> keys);

std::string_view StateName(AgentState state);
std::string_view EventName(AgentEventType type);

void WriteAgentIds(absl::Span<const AgentId> ids, JsonWriter& json);
// Adds the position and the keys of WithAgentKeys to the object that is open.
void WriteAgentKeys(const AgentOptions& options, JsonWriter& json);

}  // namespace flownav::service
