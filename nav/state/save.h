// Turns a world's state into a hash or a save, and a save back into state.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "nav/crowd/crowd_state.h"
#include "nav/orders/order_state.h"
#include "nav/sensors/sensor_state.h"
#include "nav/state/attachment_set.h"
#include "nav/state/sections.h"

namespace flownav::internal {

// The state of a live world. Hashing fills in the digests that its tables remember.
struct StateView {
  Profiles& profiles;
  ObstacleSet::State& obstacles;
  SensorState& sensors;
  VisionState& vision;
  const CrowdState& crowd;
  const OrderState& orders;
  const AttachmentSet::Contents& attachments;
  LinkSet::State& links;
  const Rides& rides;
};

uint64_t HashState(const StateView& state);
std::string WriteSave(const StateView& state);

// What a save held, checked and ready to be put into a new world.
struct SavedState {
  uint32_t version = 0;
  GridGeometry grid;
  SavedCellLayers cells;
  ObstacleSet::State obstacles;
  SensorState sensors;
  VisionState vision;
  CrowdState crowd;
  OrderState orders;
  std::map<std::string, std::string> attachments;
  SavedLinks links;
};

// Returns DataLoss for a damaged save, and Unimplemented for a newer one.
absl::StatusOr<SavedState> ReadSave(std::string_view save);

}  // namespace flownav::internal
