#include "nav/service/commands/write_values.h"

#include "absl/strings/str_format.h"

namespace flownav::service {

std::string_view MetricName(Metric metric) {
  return metric == Metric::kOctile ? "octile" : "any_angle";
}

std::string_view StateName(SampleState state) {
  switch (state) {
    case SampleState::kMoving:
      return "moving";
    case SampleState::kArrived:
      return "arrived";
    case SampleState::kUnreachable:
      return "unreachable";
    case SampleState::kBlocked:
      return "blocked";
    case SampleState::kOutside:
      return "outside";
    case SampleState::kUnavailable:
      break;
  }
  return "unavailable";
}

std::string HashText(uint64_t hash) { return absl::StrFormat("%016x", hash); }

void WriteBox(Box box, JsonWriter& json) {
  json.BeginArray().Point(box.low).Point(box.high).EndArray();
}

void WriteCellRectKeys(CellRect rect, JsonWriter& json) {
  json.Key("cell").Pair(rect.x, rect.y).Key("size").Pair(rect.columns, rect.rows);
}

void WriteCellRects(absl::Span<const CellRect> rects, JsonWriter& json) {
  json.BeginArray();
  for (const CellRect rect : rects) {
    WriteCellRectKeys(rect, json.BeginObject());
    json.EndObject();
  }
  json.EndArray();
}

void WritePoints(absl::Span<const Vec2> points, JsonWriter& json) {
  json.BeginArray();
  for (const Vec2 point : points) json.Point(point);
  json.EndArray();
}

void WriteGoalIndex(std::optional<int> index, JsonWriter& json) {
  if (index) {
    json.Integer(*index);
  } else {
    json.Null();
  }
}

void WriteSamples(absl::Span<const FlowSample> samples, JsonWriter& json) {
  json.BeginArray();
  for (const FlowSample& sample : samples) {
    WriteSampleKeys(sample, json.BeginObject());
    json.EndObject();
  }
  json.EndArray();
}

void WriteSampleKeys(const FlowSample& sample, JsonWriter& json) {
  json.Key("state").String(StateName(sample.state));
  json.Key("direction").Point(sample.direction);
  json.Key("cost").Float(sample.cost);
}

void WritePreviewKeys(const PlacementPreview& preview, JsonWriter& json) {
  json.Key("cuts_off").Bool(preview.cuts_off);
  WriteSamples(preview.before, json.Key("before"));
  WriteSamples(preview.after, json.Key("after"));
}

void WriteStatsKeys(const Fields& fields, JsonWriter& json) {
  const FieldStats stats = fields.stats();
  json.Key("hits").Unsigned(stats.hits);
  json.Key("misses").Unsigned(stats.misses);
  json.Key("tiles_solved").Unsigned(stats.tiles_solved);
  json.Key("tiles_repaired").Unsigned(stats.tiles_repaired);
  json.Key("restarts").Unsigned(stats.restarts);
  json.Key("evictions").Unsigned(stats.evictions);
  json.Key("fields").Unsigned(stats.fields);
  json.Key("tiles").Unsigned(stats.tiles);
  json.Key("bytes").Unsigned(stats.bytes);
  json.Key("budget").Unsigned(stats.budget);
  json.Key("over_budget").Bool(stats.over_budget);
  json.Key("instruction_set").String(fields.instruction_set());
}

}  // namespace flownav::service
