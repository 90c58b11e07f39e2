#include "nav/sensors/sensor_set.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace flownav::internal {

void SensorSet::Restore(SensorState state) {
  std::vector<Entry> gone;
  std::vector<Entry> come;
  state_.sensors.ForEachDifferent(state.sensors, [&](uint32_t slot) {
    if (const SensorPtr& before = state_.sensors.At(slot)) gone.push_back({before->bounds, slot});
    if (const SensorPtr& after = state.sensors.At(slot)) come.push_back({after->bounds, slot});
  });
  index_.Remove(gone);
  for (const Entry& entry : come) index_.Add(entry);
  state_ = std::move(state);
  events_.clear();
  all_changed_ = true;
}

uint32_t SensorSet::Add(const SensorPtr& sensor) {
  const uint32_t slot = state_.sensors.Add(sensor);
  index_.Add({sensor->bounds, slot});
  NoteChangeIn(sensor->bounds);
  return slot;
}

void SensorSet::Replace(uint32_t slot, const SensorPtr& sensor, absl::Span<const Box> changed) {
  index_.Remove({{state_.sensors.Replace(slot, sensor)->bounds, slot}});
  index_.Add({sensor->bounds, slot});
  for (const Box box : changed) NoteChangeIn(box);
}

void SensorSet::Remove(absl::Span<const uint32_t> slots) {
  if (slots.empty()) return;
  for (uint32_t agent = 0; agent < state_.inside.size(); ++agent) {
    for (const uint32_t sensor : SensorState::Slots(state_.inside[agent])) {
      if (std::binary_search(slots.begin(), slots.end(), sensor)) Record(agent, sensor, 0, false);
    }
  }
  Report(state_.pending);
  std::vector<Entry> gone;
  for (const uint32_t slot : slots) gone.push_back({state_.sensors.Free(slot)->bounds, slot});
  index_.Remove(gone);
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
  events_.assign(state_.pending.begin(), state_.pending.end());
  state_.pending.clear();
  if (!empty()) {
    const auto agents = static_cast<uint32_t>(crowd_.SlotCount());
    changed_agents_.Reserve(agents);
    for (uint32_t agent = 0; all_changed_ && agent < agents; ++agent)
      changed_agents_.Set(agent, true);
    for (size_t i = 0; !all_changed_ && i < changed_places_.size(); ++i) {
      crowd_.ForEachNear(changed_places_[i],
                         [&](uint32_t agent) { changed_agents_.Set(agent, true); });
    }
    changed_agents_.ForEach([&](uint32_t agent) {
      if (const auto seen = crowd_.AgentAt(agent)) Sweep(agent, seen->position, seen->position);
    });
    Report(events_);
  }
  if (changed_agents_.size() > 0) changed_agents_.Clear();
  changed_places_.clear();
  all_changed_ = false;
}

void SensorSet::Sweep(uint32_t agent, Vec2 from, Vec2 to) {
  ++leg_;
  near_.clear();
  if (agent < state_.inside.size())
    near_.assign(state_.inside[agent].begin(), state_.inside[agent].end());
  const Segment path = Segment::Joining(Widen(from), Widen(to));
  const ObservedAgent seen = *crowd_.AgentAt(agent);
  const float radius = seen.radius;
  index_.ForEachTouching(SweptBounds(path, radius),
                         [&](const Entry& entry) { near_.push_back(entry.slot); });
  SortUnique(near_);

  for (const uint32_t slot : near_) {
    const PlacedSensor& sensor = *state_.sensors.At(slot);
    const bool was_inside =
        agent < state_.inside.size() &&
        std::binary_search(state_.inside[agent].begin(), state_.inside[agent].end(), slot);
    const bool notices = Interact(sensor.sensor.groups, seen.groups);
    const bool is_inside = notices && Overlaps(sensor, grid_, Widen(to), radius);
    if (!notices || from == to) {
      if (is_inside != was_inside) Record(agent, slot, 0, is_inside);
      continue;
    }
    FindPassages(sensor, grid_, path, radius, was_inside, is_inside, passages_);
    for (const Stretch passage : passages_) {
      if (passage.begin > 0) Record(agent, slot, passage.begin, true);
      if (passage.end < 1) Record(agent, slot, passage.end, false);
    }
  }
}

void SensorSet::Record(uint32_t agent, uint32_t sensor, double t, bool entered) {
  if (agent >= state_.inside.size()) state_.inside.resize(crowd_.SlotCount());
  SensorState::Slots& inside = state_.inside[agent];
  const auto* place = std::lower_bound(inside.begin(), inside.end(), sensor);
  entered ? inside.insert(place, sensor) : inside.erase(place);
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
