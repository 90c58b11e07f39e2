// The sections of a save that hold the ground. docs/determinism.md gives their layout.
//
// Readers leave their faults in the Decoder. They only gather state, at a cost that the save's
// length justifies; nothing is put into a world until every section has been read.
#pragma once

#include <cstdint>
#include <map>

#include "nav/state/decoder.h"
#include "nav/state/ground_bill.h"
#include "nav/state/writer.h"
#include "profiles/footprints/obstacle_set.h"
#include "profiles/grid/profiles.h"

namespace flownav::internal {

// What the readers of one save share.
struct SaveReading {
  GridGeometry grid;
  uint64_t save_bytes = 0;
  GroundBill bill;
};

// The manual layers, by profile. The states that are read have no footprints yet.
using ManualLayers = std::map<uint8_t, Grid::State>;
void PutManualLayers(Profiles& profiles, GroundBill& bill, Writer& out);
ManualLayers TakeManualLayers(SaveReading& reading, Decoder& in);

void PutObstacles(const ObstacleSet::State& obstacles, GroundBill& bill, Writer& out);
ObstacleSet::State TakeObstacles(SaveReading& reading, Decoder& in);

}  // namespace flownav::internal
