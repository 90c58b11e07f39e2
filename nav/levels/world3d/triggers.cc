#include "nav/levels/world3d/triggers.h"

#include <utility>

#include "nav/levels/world3d/footprint.h"
#include "profiles/status_macros.h"

namespace flownav::world3d {

std::vector<Sensor> SensorsFor(const Placed& placed, const Ground& ground,
                               const Settings& settings) {
  const Collider& collider = placed.record.collider;
  Walker walker = settings.walkers.empty() ? Walker{} : settings.walkers.begin()->second;
  // Nobody steps over a trigger, even a plate that is flush with the floor.
  walker.step_height = -walker.head_height / 64;
  std::vector<Shape> shapes =
      FootprintOf(placed.solids, {collider.position.x, 0, collider.position.z}, ground, walker);
  if (shapes.empty()) shapes.emplace_back(PointShape{});
  std::vector<Sensor> sensors;
  sensors.reserve(shapes.size());
  for (Shape& shape : shapes) {
    sensors.push_back({.position = {collider.position.x, collider.position.z},
                       .shape = std::move(shape),
                       .scene = collider.scene,
                       .user = collider.user,
                       .groups = collider.groups,
                       .name = collider.tag});
  }
  return sensors;
}

absl::Status WriteSensors(NavigationManager& world, const std::vector<Sensor>& wanted,
                          std::vector<SensorId>& ids) {
  Sensors& sensors = world.sensors();
  for (; ids.size() > wanted.size(); ids.pop_back()) {
    FLOWNAV_RETURN_IF_ERROR(sensors.Remove(ids.back()));
  }
  for (size_t i = 0; i < wanted.size(); ++i) {
    if (i == ids.size()) {
      FLOWNAV_ASSIGN_OR_RETURN(const SensorId id, sensors.Add(wanted[i]));
      ids.push_back(id);
    } else if (*sensors.Get(ids[i]) != wanted[i]) {
      FLOWNAV_RETURN_IF_ERROR(sensors.Update(ids[i], wanted[i]));
    }
  }
  return absl::OkStatus();
}

}  // namespace flownav::world3d
