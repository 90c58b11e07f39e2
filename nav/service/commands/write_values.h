// From the library's types to JSON, for replies and for the --json output of the program.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "flownav/fields.h"
#include "flownav/flow_field.h"
#include "flownav/queries.h"
#include "nav/service/commands/json_writer.h"

namespace flownav::service {

std::string_view MetricName(Metric metric);
std::string_view StateName(SampleState state);
// Sixteen hex digits. A number would not survive JSON.
std::string HashText(uint64_t hash);

void WriteBox(Box box, JsonWriter& json);
void WritePoints(absl::Span<const Vec2> points, JsonWriter& json);
void WriteCellRects(absl::Span<const CellRect> rects, JsonWriter& json);
void WriteGoalIndex(std::optional<int> index, JsonWriter& json);
void WriteSamples(absl::Span<const FlowSample> samples, JsonWriter& json);

// These add keys to the object that is open.
void WriteCellRectKeys(CellRect rect, JsonWriter& json);
void WriteSampleKeys(const FlowSample& sample, JsonWriter& json);
void WritePreviewKeys(const PlacementPreview& preview, JsonWriter& json);
void WriteStatsKeys(const Fields& fields, JsonWriter& json);

}  // namespace flownav::service
