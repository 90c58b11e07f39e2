// From the library's types to JSON, for replies and for the --json output of the program.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "flownav/flow_field.h"
#include "flownav/ids.h"
#include "flownav/queries.h"
#include "flownav/tick_times.h"
#include "nav/service/commands/reply.h"

namespace flownav::service {

std::string_view MetricName(Metric metric);
std::string_view StateName(SampleState state);
// Sixteen hex digits. A number would not survive JSON.
std::string HashText(uint64_t hash);
Reply MillisecondsReply(const TickTimes& times);

template <class Tag>
void to_json(Reply& json, Id<Tag> id) {
  json = id.value;
}
void to_json(Reply& json, Vec2 point);
void to_json(Reply& json, Cell cell);
void to_json(Reply& json, Box box);
void to_json(Reply& json, CellRect rect);
void to_json(Reply& json, const FlowSample& sample);
void to_json(Reply& json, const PlacementPreview& preview);

}  // namespace flownav::service
