// All the simulation state of the sensors: what is hashed, saved and rolled back.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/sensors.h"
#include "profiles/footprints/plane.h"
#include "profiles/grid/chunk.h"
#include "profiles/grid/slot_table.h"

namespace flownav::internal {

// The cells that a sensor holds.
struct HeldCells {
  // By MortonIndex, and null where it holds none. Hashing fills in the table's digests.
  mutable CowTable<std::shared_ptr<const Chunk::Bits>> chunks;
  CellRect reach;  // Covers them all. It never shrinks, so it only says where to look.

  void Set(Cell chunk, const Chunk::Bits& bits) {
    const auto& present = chunks[MortonIndex(chunk)];
    if (bits == (present ? *present : Chunk::Bits{})) return;
    chunks.Edit(MortonIndex(chunk)) =
        bits == Chunk::Bits{} ? nullptr : std::make_shared<const Chunk::Bits>(bits);
    reach = Hull(reach, CellsOf(chunk));
  }
};

struct PlacedSensor {
  Sensor sensor;
  HeldCells cells;
  Frame frame;
  Box shape_bounds;
  Box bounds;  // Of the shape and the cells.
};
using SensorPtr = std::shared_ptr<const PlacedSensor>;

// Checks a sensor, and measures it.
absl::StatusOr<SensorPtr> PlaceSensor(const GridGeometry& grid, const Sensor& sensor,
                                      HeldCells cells);

struct SensorState {
  using Slots = absl::InlinedVector<uint32_t, 4>;

  SlotTable<PlacedSensor> sensors;
  // By agent's slot: the sensors that it has entered and not left, in rising order. Agents past its
  // end are in none.
  std::vector<Slots> inside;
  std::vector<SensorEvent> pending;  // For the next tick to report.

  absl::Span<const uint32_t> SensorsRound(uint32_t agent) const {
    return agent < inside.size() ? inside[agent] : absl::Span<const uint32_t>();
  }
};

}  // namespace flownav::internal
