// Finds the sensors near an agent.
//
// Changes are only noted, and filed together before the next question, since a game moves many
// sensors at once. Agents that stand together have the same sensors near, so the list for a small
// block of the map is made once and then shared.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "nav/sensors/sensor_gauge.h"
#include "nav/sensors/sensor_state.h"
#include "profiles/footprints/box_index.h"

namespace flownav::internal {

class SensorIndex {
 public:
  // Both must outlive this.
  SensorIndex(const SlotTable<PlacedSensor>& sensors, const GridGeometry& grid)
      : sensors_(sensors), grid_(grid), boxes_(grid) {}

  // The slot has gained, changed or lost its sensor.
  void NoteChange(uint32_t slot);

  // The slots of the sensors whose bounds touch `box`, in no fixed order. The span lasts until the
  // next call.
  absl::Span<const uint32_t> Touching(Box box);
  // It is up to date after a call to Touching.
  const SensorGauge& gauge(uint32_t slot) const { return gauges_[slot]; }

 private:
  struct Entry {
    Box bounds;
    uint32_t slot;
  };
  struct Filing {
    std::optional<Box> bounds;  // Those under which it is in `boxes_`.
    bool changed = false;
  };
  // All the sensors that touch `box` are `listed_[begin, end)`, while `era` is the present one.
  struct Block {
    Box box;
    uint64_t era = 0;
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  void FileChanges();
  void ForgetBlocks();
  const Block& BlockRound(Box box);

  const SlotTable<PlacedSensor>& sensors_;
  const GridGeometry& grid_;

  BoxIndex<Entry> boxes_;
  std::vector<Filing> filings_;  // These two are by slot.
  std::vector<SensorGauge> gauges_;
  std::vector<uint32_t> changed_;

  std::vector<Block> blocks_;  // A square of them that repeats over the map.
  std::vector<Entry> listed_;
  uint64_t era_ = 1;
  std::vector<uint32_t> touching_;
};

}  // namespace flownav::internal
