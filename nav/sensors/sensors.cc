// The public face of a SensorSet. Each call checks everything before it changes anything.
#include "flownav/sensors.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "flownav/limits.h"
#include "nav/sensors/sensor_set.h"
#include "profiles/grid/cell_set.h"
#include "profiles/grid/checks.h"

namespace flownav {
namespace {

using internal::SensorPtr;

absl::StatusOr<SensorPtr> FindSensor(const internal::SensorSet& set, SensorId id) {
  const SensorPtr& placed = set.state().sensors.Find(id.value);
  if (!placed) return internal::StaleIdError("sensor", id.value);
  return placed;
}

void WriteHeld(CellRect rect, absl::Span<const uint8_t> held, internal::HeldCells& cells) {
  const CellRect affected = held.empty() ? internal::Intersection(rect, cells.reach) : rect;
  internal::ForEachCell(internal::ChunksOf(affected), [&](Cell chunk) {
    const auto& present = cells.chunks[internal::MortonIndex(chunk)];
    if (!present && held.empty()) return;
    internal::Chunk::Bits bits = present ? *present : internal::Chunk::Bits{};
    internal::ForEachCell(internal::Intersection(internal::CellsOf(chunk), rect), [&](Cell cell) {
      const Cell local = internal::WithinChunk(cell);
      const size_t index = internal::IndexIn(rect, cell);
      const uint32_t bit = uint32_t{1} << local.x;
      bits[local.y] =
          !held.empty() && held[index] != 0 ? bits[local.y] | bit : bits[local.y] & ~bit;
    });
    cells.Set(chunk, bits);
  });
}

}  // namespace

absl::StatusOr<SensorId> Sensors::Add(const Sensor& sensor) {
  const auto& table = set_.state().sensors;
  if (table.count == kMaxSensors) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the world is at its limit of ", kMaxSensors, " sensors"));
  }
  FLOWNAV_ASSIGN_OR_RETURN(const SensorPtr placed, internal::PlaceSensor(set_.grid(), sensor, {}));
  return SensorId{table.IdOf(set_.Add(placed))};
}

absl::Status Sensors::Update(SensorId id, const Sensor& sensor) {
  FLOWNAV_ASSIGN_OR_RETURN(const SensorPtr before, FindSensor(set_, id));
  FLOWNAV_ASSIGN_OR_RETURN(const SensorPtr after,
                           internal::PlaceSensor(set_.grid(), sensor, before->cells));
  set_.Replace(internal::SlotOf(id.value), after, {before->bounds, after->bounds});
  return absl::OkStatus();
}

absl::Status Sensors::Remove(SensorId id) {
  FLOWNAV_RETURN_IF_ERROR(FindSensor(set_, id).status());
  set_.Remove({internal::SlotOf(id.value)});
  return absl::OkStatus();
}

absl::Status Sensors::SetCells(SensorId id, CellRect rect, absl::Span<const uint8_t> held) {
  FLOWNAV_ASSIGN_OR_RETURN(const SensorPtr before, FindSensor(set_, id));
  FLOWNAV_RETURN_IF_ERROR(held.empty()
                              ? internal::CheckRect(set_.grid(), rect)
                              : internal::CheckValuesFor(set_.grid(), rect, held.size(), "values"));
  internal::HeldCells cells = before->cells;
  WriteHeld(rect, held, cells);
  FLOWNAV_ASSIGN_OR_RETURN(const SensorPtr after,
                           internal::PlaceSensor(set_.grid(), before->sensor, std::move(cells)));
  set_.Replace(internal::SlotOf(id.value), after, {internal::BoundsOfCells(set_.grid(), rect)});
  return absl::OkStatus();
}

absl::StatusOr<std::vector<CellRect>> Sensors::CellsOf(SensorId id) const {
  FLOWNAV_ASSIGN_OR_RETURN(const SensorPtr placed, FindSensor(set_, id));
  internal::CellSetBuilder cells;
  placed->cells.chunks.ForEachWritten([&](uint32_t index) {
    const auto& bits = placed->cells.chunks[index];
    const CellRect chunk = internal::CellsOf(internal::FromMortonIndex(index));
    for (int y = 0; bits && y < kChunkSide; ++y) {
      internal::ForEachRun((*bits)[y], [&](int begin, int end) {
        cells.Add(chunk.y + y, {chunk.x + begin, chunk.x + end});
      });
    }
  });
  return std::move(cells).Finish().ListRuns();
}

absl::StatusOr<Sensor> Sensors::Get(SensorId id) const {
  FLOWNAV_ASSIGN_OR_RETURN(const SensorPtr placed, FindSensor(set_, id));
  return placed->sensor;
}

void Sensors::List(std::vector<SensorId>& ids) const {
  const auto& table = set_.state().sensors;
  ids.clear();
  table.ForEach([&](uint32_t slot) { ids.push_back({table.IdOf(slot)}); });
}

absl::Status Sensors::AgentsIn(SensorId id, std::vector<AgentId>& ids) const {
  FLOWNAV_RETURN_IF_ERROR(FindSensor(set_, id).status());
  ids.clear();
  for (const uint32_t agent : set_.occupants(internal::SlotOf(id.value))) {
    ids.push_back(set_.crowd().AgentAt(agent)->id);
  }
  internal::SortBySlot(ids);
  return absl::OkStatus();
}

std::vector<SensorId> Sensors::List() const {
  std::vector<SensorId> ids;
  List(ids);
  return ids;
}

absl::StatusOr<std::vector<AgentId>> Sensors::AgentsIn(SensorId id) const {
  std::vector<AgentId> ids;
  FLOWNAV_RETURN_IF_ERROR(AgentsIn(id, ids));
  return ids;
}

absl::Span<const SensorEvent> Sensors::events() const { return set_.events(); }

}  // namespace flownav
