// What this layer keeps in a world's attachments, and its bytes.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/world3d/world3d.h"

namespace flownav::world3d {

struct Settings {
  uint64_t last_id = 0;  // Ids count up, so none is used twice and none needs a generation.
  std::map<uint8_t, Walker> walkers = {{0, Walker{}}};
};

// For each profile, the obstacles that stand for a collider.
using Marks = std::map<uint8_t, std::vector<ObstacleId>>;

struct Record {
  ColliderId id = {};
  Marks marks = {};
  Collider collider = {};
  std::vector<SensorId> sensors = {};  // Those that stand for it.
};

std::string Encode(const Settings& settings);
std::string Encode(const Record& record);

// These take any bytes, and check only their form. They return DataLoss, or Unimplemented for a
// newer version.
absl::StatusOr<Settings> DecodeSettings(std::string_view bytes);
absl::StatusOr<Record> DecodeRecord(std::string_view bytes);

}  // namespace flownav::world3d
