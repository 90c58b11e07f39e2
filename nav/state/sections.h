// The sections of a save that are more than a plain record. docs/save-format.md gives their layout.
//
// Readers leave their faults in the Decoder. They only gather state, at a cost that the save's
// length justifies; nothing is put into a world until every section has been read.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "nav/fields/link_set.h"
#include "nav/orders/ride_state.h"
#include "nav/sensors/sensor_state.h"
#include "nav/state/decoder.h"
#include "nav/state/ground_bill.h"
#include "nav/state/hasher.h"
#include "nav/state/writer.h"
#include "nav/vision/vision_state.h"
#include "profiles/footprints/obstacle_set.h"
#include "profiles/grid/profiles.h"

namespace flownav::internal {

// What the readers of one save share.
struct SaveReading {
  GridGeometry grid;
  uint64_t save_bytes = 0;
  GroundBill bill;
};

struct SavedCellLayers {
  ProfileViews views;
  std::map<std::pair<uint8_t, uint8_t>, Grid::Layer> layers;  // By profile and number.
};
void PutCellLayers(Profiles& profiles, GroundBill& bill, Writer& out);
SavedCellLayers TakeCellLayers(SaveReading& reading, Decoder& in);

void PutObstacles(const ObstacleSet::State& obstacles, GroundBill& bill, Writer& out);
ObstacleSet::State TakeObstacles(SaveReading& reading, Decoder& in);

void PutSensors(const SensorState& state, GroundBill& bill, Writer& out);
SensorState TakeSensors(SaveReading& reading, const CrowdState& crowd, Decoder& in);
void HashSensors(SensorState& state, Hasher& out);

// Returns whether there is anything to save.
bool PutVision(const VisionState& state, const GridGeometry& grid, GroundBill& bill, Writer& out);
VisionState TakeVision(SaveReading& reading, Decoder& in);
void HashVision(VisionState& state, Hasher& out);

struct SavedLinks {
  LinkSet::State links;
  Rides rides;
};
void PutLinks(const LinkSet::State& links, const Rides& rides, Writer& out);
SavedLinks TakeLinks(const GridGeometry& grid, const CrowdState& crowd, Decoder& in);
// It adds nothing for a world that never had a link.
void HashLinks(LinkSet::State& links, const Rides& rides, Hasher& out);

}  // namespace flownav::internal
