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

Reply MillisecondsReply(const TickTimes& times) {
  const auto ms = [](double seconds) { return static_cast<float>(1e3 * seconds); };
  return {{"orders", ms(times.orders)},   {"routes", ms(times.routes)},
          {"aims", ms(times.aims)},       {"steering", ms(times.steering)},
          {"contact", ms(times.contact)}, {"arrival", ms(times.arrival)},
          {"sensors", ms(times.sensors)}, {"total", ms(times.total)},
          {"traffic", ms(times.traffic)}, {"vision", ms(times.vision)}};
}

void to_json(Reply& json, Vec2 point) { json = {point.x, point.y}; }
void to_json(Reply& json, Cell cell) { json = {cell.x, cell.y}; }
void to_json(Reply& json, Box box) { json = {box.low, box.high}; }

void to_json(Reply& json, CellRect rect) {
  json = {{"cell", {rect.x, rect.y}}, {"size", {rect.columns, rect.rows}}};
}

void to_json(Reply& json, const FlowSample& sample) {
  json = {
      {"state", StateName(sample.state)}, {"direction", sample.direction}, {"cost", sample.cost}};
  if (sample.link == LinkId{}) return;
  json["link"] = sample.link;
  json["link_exit"] = sample.link_exit;
}

void to_json(Reply& json, const PlacementPreview& preview) {
  json = {{"cuts_off", preview.cuts_off}, {"before", preview.before}, {"after", preview.after}};
}

}  // namespace flownav::service
