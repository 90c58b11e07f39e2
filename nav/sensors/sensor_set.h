// The sensors of a world, and who is in them.
//
// After every look at an agent, it is recorded as inside exactly the sensors that it overlaps. A
// second look therefore changes nothing, and the lists of what has changed only say where to look.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "nav/crowd/crowd_observer.h"
#include "nav/crowd/slot_set.h"
#include "nav/sensors/sensor_index.h"
#include "nav/sensors/sensor_overlap.h"
#include "nav/sensors/sensor_state.h"
#include "profiles/hash_tables.h"

namespace flownav::internal {

class SensorSet final : public CrowdObserver {
 public:
  SensorSet(const CrowdView& crowd, const GridGeometry& grid)
      : crowd_(crowd), grid_(grid), index_(state_.sensors, grid) {}

  const GridGeometry& grid() const { return grid_; }
  const CrowdView& crowd() const { return crowd_; }

  SensorState& state() { return state_; }
  const SensorState& state() const { return state_; }
  void Restore(SensorState state);

  bool empty() const { return state_.sensors.count == 0; }
  absl::Span<const SensorEvent> events() const { return events_; }
  // The slots of the agents that have entered a sensor and not left.
  const HashSet<uint32_t>& occupants(uint32_t slot) const { return occupants_[slot]; }

  // These take checked sensors, and slots that are in use.
  uint32_t Add(const SensorPtr& sensor);
  // Only agents near `changed` can be affected.
  void Replace(uint32_t slot, const SensorPtr& sensor, absl::Span<const Box> changed);
  void Remove(absl::Span<const uint32_t> slots);
  int RemoveScene(std::string_view scene);

  void OnChanged(uint32_t agent) override;
  void OnExternalMove(uint32_t agent, Vec2 from, Vec2 to) override;
  void OnRemove(uint32_t agent) override;
  // Reports what happened between ticks.
  void OnTickBegin() override;
  bool WantsStrides() const override { return !empty(); }
  void OnStride(uint32_t agent, Vec2 from, Vec2 to) override { Sweep(agent, from, to); }
  void OnSubstepEnd() override { Report(events_); }
  void OnAgentsCarried() override { ReportChanges(); }

 private:
  struct Crossing {
    uint32_t agent;
    uint32_t leg;  // Rises from one Sweep to the next.
    double t;
    bool entered;
    uint32_t sensor;
  };

  void NoteChangeIn(Box box);
  void ReportChanges();
  void ListChangedAgents();
  // Records the crossings of one straight piece of an agent's way.
  void Sweep(uint32_t agent, Vec2 from, Vec2 to);
  void Cross(uint32_t agent, const ObservedAgent& seen, uint32_t slot, Vec2 from, Vec2 to,
             bool was_inside);
  void Record(uint32_t agent, uint32_t sensor, double t, bool entered);
  void Report(std::vector<SensorEvent>& events);

  const CrowdView& crowd_;
  const GridGeometry& grid_;
  SensorState state_;
  std::vector<SensorEvent> events_;

  SensorIndex index_;
  std::vector<HashSet<uint32_t>> occupants_;  // By sensor: the reverse of SensorState::inside.

  SlotSet changed_agents_;
  std::vector<Box> changed_places_;
  bool all_changed_ = false;

  uint32_t leg_ = 0;
  std::vector<Crossing> crossings_;
  std::vector<std::pair<uint32_t, bool>> doubtful_;  // A sensor, and whether the agent was in it.
  std::vector<int> marked_;                          // By sensor. All are 0 between sweeps.
  std::vector<Stretch> passages_;
};

}  // namespace flownav::internal
