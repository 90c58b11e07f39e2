#include "nav/levels/streaming/class_sensors.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/status_macros.h"

namespace flownav::internal {

absl::Status CheckRoomForSensors(const Sensors& sensors, size_t count) {
  if (count == 0 || sensors.List().size() + count <= size_t{kMaxSensors}) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrFormat(
      "the tile classes need %d more sensors, but the limit is %d in all", count, kMaxSensors));
}

size_t CountSensorRules(const TileResolver& resolver) {
  size_t count = resolver.otherwise.sensor ? 1 : 0;
  for (const auto& [name, rule] : resolver.classes) count += rule.sensor ? 1 : 0;
  return count;
}

ClassSensors::ClassSensors(const TileResolver& resolver, std::string scene)
    : scene_(std::move(scene)), otherwise_scene_(scene_ + ".otherwise") {
  const auto add = [&](const TileRule& rule, const std::string& in_scene, const std::string& name) {
    if (!rule.sensor) return;
    entries_.push_back({.rule = &rule,
                        .sensor = {.shape = PointShape{},
                                   .scene = in_scene,
                                   .user = rule.sensor_user,
                                   .groups = rule.sensor_groups,
                                   .name = name}});
  };
  for (const auto& [name, rule] : resolver.classes) add(rule, scene_, name);
  add(resolver.otherwise, otherwise_scene_, "");
}

absl::Status ClassSensors::Establish(Sensors& sensors) {
  // The ids from before are no guide: after a Restore, one may name another sensor.
  std::vector<SensorId> ids(entries_.size());
  std::vector<SensorId> unwanted;
  for (const SensorId id : sensors.List()) {
    FLOWNAV_ASSIGN_OR_RETURN(const Sensor sensor, sensors.Get(id));
    if (sensor.scene != scene_ && sensor.scene != otherwise_scene_) continue;
    const auto entry = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& wanted) {
      return wanted.sensor.scene == sensor.scene && wanted.sensor.name == sensor.name;
    });
    const size_t index = entry - entries_.begin();
    if (index < ids.size() && ids[index] == SensorId{}) {
      ids[index] = id;
    } else {
      unwanted.push_back(id);
    }
  }
  FLOWNAV_RETURN_IF_ERROR(
      CheckRoomForSensors(sensors, std::count(ids.begin(), ids.end(), SensorId{})));

  for (const SensorId id : unwanted) FLOWNAV_RETURN_IF_ERROR(sensors.Remove(id));
  for (size_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[i];
    if (ids[i] == SensorId{}) {
      FLOWNAV_ASSIGN_OR_RETURN(entry.id, sensors.Add(entry.sensor));
    } else {
      entry.id = ids[i];
      FLOWNAV_RETURN_IF_ERROR(sensors.Update(entry.id, entry.sensor));
    }
  }
  return absl::OkStatus();
}

bool ClassSensors::AllExist(const Sensors& sensors) const {
  return std::all_of(entries_.begin(), entries_.end(),
                     [&](const Entry& entry) { return sensors.Get(entry.id).ok(); });
}

void ClassSensors::RemoveFrom(NavigationManager& world) const {
  // That fails only for an empty name.
  world.RemoveScene(scene_).IgnoreError();
  world.RemoveScene(otherwise_scene_).IgnoreError();
}

SensorId ClassSensors::Find(const TileRule& rule) const {
  for (const Entry& entry : entries_) {
    if (entry.rule == &rule) return entry.id;
  }
  return {};
}

absl::Status ClassSensors::Clear(Sensors& sensors, CellRect cells) const {
  for (const Entry& entry : entries_) {
    FLOWNAV_RETURN_IF_ERROR(sensors.SetCells(entry.id, cells, {}));
  }
  return absl::OkStatus();
}

}  // namespace flownav::internal
