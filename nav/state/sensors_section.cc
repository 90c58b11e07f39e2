// The sensors, who is in them, and the events that are still to be reported.
#include <map>
#include <utility>
#include <vector>

#include "nav/state/sections.h"
#include "nav/state/slot_codec.h"

namespace flownav::internal {
namespace {

using SavedCells = std::map<uint32_t, std::vector<uint32_t>>;  // Rows of bits, by a chunk's KeyOf.

SavedCells ToSaved(const HeldCells& held) {
  SavedCells saved;
  held.chunks.ForEachWritten([&](uint32_t index) {
    const auto& bits = held.chunks[index];
    if (bits) saved[KeyOf(FromMortonIndex(index))].assign(bits->begin(), bits->end());
  });
  return saved;
}

HeldCells TakeHeldCells(SaveReading& reading, Decoder& in) {
  const auto saved = in.Take<SavedCells>();
  reading.bill.AddSensorCells(saved.size());
  in.Check(reading.bill.CheckCoveredBy(reading.save_bytes));
  HeldCells held;
  for (const auto& [key, rows] : saved) {
    const CellRect cells = Intersection(CellsOf(CellOf(key)), reading.grid.bounds());
    bool sound = rows.size() == kSide && !IsEmpty(cells);
    Chunk::Bits bits{};
    for (int y = 0; y < kSide && sound; ++y) {
      bits[y] = rows[y];
      sound = (bits[y] & ~BitRange(0, y < cells.rows ? cells.columns : 0)) == 0;
    }
    if (!sound) in.Fail("a sensor holds a cell off the grid");
    if (in.ok()) held.Set(CellOf(key), bits);
  }
  return held;
}

// Pairs of an agent's slot and a sensor's, in order.
template <class Out>
void PutPresence(const SensorState& state, Out& out) {
  size_t pairs = 0;
  for (const SensorState::Slots& sensors : state.inside) pairs += sensors.size();
  out.Count(pairs);
  for (uint32_t agent = 0; agent < state.inside.size(); ++agent) {
    for (const uint32_t sensor : state.inside[agent]) {
      out.Put(agent);
      out.Put(sensor);
    }
  }
  out.Put(state.pending);
}

}  // namespace

void PutSensors(const SensorState& state, GroundBill& bill, Writer& out) {
  PutSlots(state.sensors, out, [&](const PlacedSensor& placed) {
    out.Put(placed.sensor);
    const SavedCells cells = ToSaved(placed.cells);
    out.Put(cells);
    bill.AddSensorCells(cells.size());
  });
  PutPresence(state, out);
}

SensorState TakeSensors(SaveReading& reading, const CrowdState& crowd, Decoder& in) {
  SensorState state;
  state.sensors = TakeSlots<PlacedSensor>("the number of sensors", kMaxSensors, in, [&] {
    const auto sensor = in.Take<Sensor>();
    return PlaceSensor(reading.grid, sensor, TakeHeldCells(reading, in));
  });
  std::pair<int64_t, int64_t> last = {-1, -1};
  for (uint64_t left = in.Length(); left > 0 && in.ok(); --left) {
    const auto agent = in.Take<uint32_t>();
    const auto sensor = in.Take<uint32_t>();
    const std::pair<int64_t, int64_t> next = {agent, sensor};
    if (std::exchange(last, next) >= next || agent >= crowd.agents.size() ||
        !crowd.agents[agent].alive || !crowd.agents[agent].options.active ||
        !state.sensors.At(sensor)) {
      in.Fail("an agent in a sensor is out of order, or one of the two is not there");
      break;
    }
    state.inside.resize(crowd.agents.size());
    state.inside[agent].push_back(sensor);
  }
  in.Get(state.pending);
  if (state.sensors.used == 0) in.Fail("there never was a sensor");
  return state;
}

void HashSensors(SensorState& state, Hasher& out) {
  HashSlots(state.sensors, out, [](const PlacedSensor& placed, Hasher& hash) {
    hash.Put(placed.sensor);
    hash.Put(placed.cells.chunks.Digest([](uint32_t index, const auto& bits) -> uint64_t {
      if (!bits) return 0;
      Hasher chunk;
      chunk.Put(index);
      for (const uint32_t row : *bits) chunk.Put(row);
      return chunk.Finish();
    }));
  });
  PutPresence(state, out);
}

}  // namespace flownav::internal
