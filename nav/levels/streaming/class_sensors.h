// The sensors of a streamer: one for each class that asks for it.
//
// They are made before any chunk is read, in the order of their names, so that their ids do not
// depend on what loaded first. Their scene names the streamer's profile and layer, which is how
// they are found again in a world that was loaded or restored.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "flownav/navigation_manager.h"
#include "flownav/sensors.h"
#include "flownav/tile_streamer.h"

namespace flownav::internal {

// ResourceExhausted unless `count` more sensors fit.
absl::Status CheckRoomForSensors(const Sensors& sensors, size_t count);
size_t CountSensorRules(const TileResolver& resolver);

class ClassSensors {
 public:
  // `resolver` must outlive it.
  ClassSensors(const TileResolver& resolver, std::string scene);

  // Takes over those that the world has, adds the rest, and removes any that no rule asks for.
  absl::Status Establish(Sensors& sensors);
  // Whether none has been removed since.
  bool AllExist(const Sensors& sensors) const;
  void RemoveFrom(NavigationManager& world) const;

  // Zero for a rule that has no sensor.
  SensorId Find(const TileRule& rule) const;
  // Makes every sensor let go of `cells`.
  absl::Status Clear(Sensors& sensors, CellRect cells) const;

 private:
  struct Entry {
    const TileRule* rule = nullptr;
    Sensor sensor = {};
    SensorId id = {};
  };

  std::string scene_;
  // The sensor of unknown classes is kept apart, because any name for it could be a class's.
  std::string otherwise_scene_;
  std::vector<Entry> entries_;
};

}  // namespace flownav::internal
