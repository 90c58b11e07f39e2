#include "nav/sensors/sensor_set.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace flownav::internal {

void SensorSet::Restore(SensorState state) {
  state_.sensors.ForEachDifferent(state.sensors, [&](uint32_t slot) { index_.NoteChange(slot); });
  occupants_.resize(std::max<size_t>(occupants_.size(), state.sensors.used));
  for (uint32_t agent = 0; agent < std::max(state_.inside.size(), state.inside.size()); ++agent) {
    const absl::Span<const uint32_t> before = state_.SensorsRound(agent);
    const absl::Span<const uint32_t> after = state.SensorsRound(agent);
    if (before == after) continue;
    for (const uint32_t sensor : before) {
      if (!std::ranges::binary_search(after, sensor)) occupants_[sensor].erase(agent);
    }
    for (const uint32_t sensor : after) {
      if (!std::ranges::binary_search(before, sensor)) occupants_[sensor].insert(agent);
    }
  }
  state_ = std::move(state);
  events_.clear();
  all_changed_ = true;
}

uint32_t SensorSet::Add(const SensorPtr& sensor) {
  const uint32_t slot = state_.sensors.Add(sensor);
  index_.NoteChange(slot);
  if (slot >= occupants_.size()) occupants_.resize(slot + 1);
  NoteChangeIn(sensor->bounds);
  return slot;
}

void SensorSet::Replace(uint32_t slot, const SensorPtr& sensor, absl::Span<const Box> changed) {
  state_.sensors.Replace(slot, sensor);
  index_.NoteChange(slot);
  for (const Box box : changed) NoteChangeIn(box);
}

void SensorSet::Remove(absl::Span<const uint32_t> slots) {
  for (const uint32_t slot : slots) {
    for (const uint32_t agent : std::exchange(occupants_[slot], {})) Record(agent, slot, 0, false);
  }
  Report(state_.pending);
  for (const uint32_t slot : slots) {
    state_.sensors.Free(slot);
    index_.NoteChange(slot);
  }
}

int SensorSet::RemoveScene(std::string_view scene) {
  std::vector<uint32_t> slots;
  state_.sensors.ForEach([&](uint32_t slot) {
    if (state_.sensors.At(slot)->sensor.scene == scene) slots.push_back(slot);
  });
  Remove(slots);
  return static_cast<int>(slots.size());
}

void SensorSet::NoteChangeIn(Box box) {
  // Past this, looking at everyone is as quick.
  all_changed_ |= changed_places_.size() > crowd_.SlotCount();
  if (!all_changed_) changed_places_.push_back(box);
}

void SensorSet::OnChanged(uint32_t agent) {
  if (empty()) return;
  changed_agents_.Reserve(agent + 1);
  changed_agents_.Set(agent, true);
}

void SensorSet::OnRemove(uint32_t agent) {
  while (agent < state_.inside.size() && !state_.inside[agent].empty()) {
    Record(agent, state_.inside[agent].front(), 0, false);
  }
  Report(state_.pending);
}

void SensorSet::OnExternalMove(uint32_t agent, Vec2 from, Vec2 to) {
  if (empty()) return;
  Sweep(agent, from, from);
  Sweep(agent, from, to);
  Report(state_.pending);
}

void SensorSet::OnTickBegin() {
  events_.clear();
  ReportChanges();
}

void SensorSet::ReportChanges() {
  events_.insert(events_.end(), state_.pending.begin(), state_.pending.end());
  state_.pending.clear();
  if (!empty()) {
    ListChangedAgents();
    changed_agents_.ForEach([&](uint32_t agent) {
      if (const auto seen = crowd_.AgentAt(agent)) Sweep(agent, seen->position, seen->position);
    });
    Report(events_);
  }
  if (changed_agents_.size() > 0) changed_agents_.Clear();
  changed_places_.clear();
  all_changed_ = false;
}

void SensorSet::ListChangedAgents() {
  const auto agents = static_cast<uint32_t>(crowd_.SlotCount());
  changed_agents_.Reserve(agents);
  size_t visits = 0;
  for (size_t i = 0; !all_changed_ && i < changed_places_.size(); ++i) {
    crowd_.ForEachNear(changed_places_[i], [&](uint32_t agent) {
      changed_agents_.Set(agent, true);
      ++visits;
    });
    // Places that overlap list the same agents again and again.
    all_changed_ = visits > size_t{4} * agents;
  }
  for (uint32_t agent = 0; all_changed_ && agent < agents; ++agent)
    changed_agents_.Set(agent, true);
}

void SensorSet::Sweep(uint32_t agent, Vec2 from, Vec2 to) {
  ++leg_;
  const Segment path = Segment::Joining(Widen(from), Widen(to));
  const ObservedAgent seen = *crowd_.AgentAt(agent);
  const absl::Span<const uint32_t> near = index_.Touching(SweptBounds(path, seen.radius));
  const absl::Span<const uint32_t> inside = state_.SensorsRound(agent);

  // The whole path is within `spread` of its middle, however the exact tests round.
  const Vec2d middle = path.At(0.5);
  const double spread = path.way.Length() * 0.501 + seen.radius * 0x1p-18;
  doubtful_.clear();
  marked_.resize(occupants_.size());
  // In a crowd no branch could foresee which of them it is in, so those are marked and looked up.
  for (const uint32_t slot : inside) marked_[slot] = 1;
  for (const uint32_t slot : near) {
    const int was_inside = std::exchange(marked_[slot], 0);
    const SensorGauge& gauge = index_.gauge(slot);
    const double gap = gauge.DistanceTo(middle) - seen.radius;
    const std::array<double, 2> leeway = {gap - gauge.outer, gauge.inner - gap};
    const bool stays =
        Interact(gauge.groups, seen.groups) ? leeway[was_inside] > spread : was_inside == 0;
    if (!stays) doubtful_.emplace_back(slot, was_inside != 0);
  }
  for (const uint32_t slot : inside) {
    if (std::exchange(marked_[slot], 0) != 0) doubtful_.emplace_back(slot, true);
  }
  for (const auto& [slot, was_inside] : doubtful_) Cross(agent, seen, slot, from, to, was_inside);
}

void SensorSet::Cross(uint32_t agent, const ObservedAgent& seen, uint32_t slot, Vec2 from, Vec2 to,
                      bool was_inside) {
  const PlacedSensor& sensor = *state_.sensors.At(slot);
  const bool notices = Interact(sensor.sensor.groups, seen.groups);
  const bool is_inside = notices && Overlaps(sensor, grid_, Widen(to), seen.radius);
  if (!notices || from == to) {
    if (is_inside != was_inside) Record(agent, slot, 0, is_inside);
    return;
  }
  FindPassages(sensor, grid_, Segment::Joining(Widen(from), Widen(to)), seen.radius, was_inside,
               is_inside, passages_);
  for (const Stretch passage : passages_) {
    if (passage.begin > 0) Record(agent, slot, passage.begin, true);
    if (passage.end < 1) Record(agent, slot, passage.end, false);
  }
}

void SensorSet::Record(uint32_t agent, uint32_t sensor, double t, bool entered) {
  if (agent >= state_.inside.size()) state_.inside.resize(crowd_.SlotCount());
  SensorState::Slots& inside = state_.inside[agent];
  const auto* place = std::lower_bound(inside.begin(), inside.end(), sensor);
  if (entered) {
    inside.insert(place, sensor);
    occupants_[sensor].insert(agent);
  } else {
    inside.erase(place);
    occupants_[sensor].erase(agent);
  }
  crossings_.push_back({agent, leg_, t, entered, sensor});
}

void SensorSet::Report(std::vector<SensorEvent>& events) {
  std::sort(crossings_.begin(), crossings_.end(), [](const Crossing& a, const Crossing& b) {
    return std::tie(a.agent, a.leg, a.t, a.entered, a.sensor) <
           std::tie(b.agent, b.leg, b.t, b.entered, b.sensor);
  });
  for (const Crossing& crossing : crossings_) {
    const ObservedAgent agent = *crowd_.AgentAt(crossing.agent);
    events.push_back({crossing.entered,
                      {state_.sensors.IdOf(crossing.sensor)},
                      agent.id,
                      state_.sensors.At(crossing.sensor)->sensor.user,
                      agent.user});
  }
  crossings_.clear();
  leg_ = 0;
}

}  // namespace flownav::internal
