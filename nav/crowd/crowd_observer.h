// All that passes between the crowd and a part that watches it, such as the sensors.
//
// Agents are named by slot, which is their place in the order of Agents::ReadAll. Every call is
// made on the thread that called the world, never from a job.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "flownav/geometry.h"
#include "flownav/groups.h"
#include "flownav/ids.h"

namespace flownav::internal {

struct ObservedAgent {
  AgentId id;
  uint64_t user = 0;
  Vec2 position;
  float radius = 0;
  CollisionGroups groups;
};

// What an observer may ask of the crowd.
class CrowdView {
 public:
  // Every slot is below this.
  virtual size_t SlotCount() const = 0;
  // Nothing for a slot that is not in use, or whose agent is inactive.
  virtual std::optional<ObservedAgent> AgentAt(uint32_t slot) const = 0;
  // Visits each agent whose disc touches `box`, and maybe some more, in no fixed order.
  virtual void ForEachNear(Box box, absl::FunctionRef<void(uint32_t slot)> visit) const = 0;

 protected:
  ~CrowdView() = default;
};

// What the crowd tells an observer. It tells nothing of a Restore.
class CrowdObserver {
 public:
  // Between ticks: the agent has been added or teleported, or its radius or groups may have
  // changed.
  virtual void OnChanged(uint32_t slot) = 0;
  // Between ticks: the game is about to move an external agent along a straight line.
  virtual void OnExternalMove(uint32_t slot, Vec2 from, Vec2 to) = 0;
  // Between ticks: the agent is about to be removed, or made inactive.
  virtual void OnRemove(uint32_t slot) = 0;

  // Starts every tick, even one in which no time passes.
  virtual void OnTickBegin() = 0;
  // While this is false, the crowd keeps no record of strides and makes neither call below.
  virtual bool WantsStrides() const = 0;
  // A straight piece of the way that an agent went in this substep. One agent's strides come in
  // order and join up, but those of different agents may be mixed. External agents have none.
  virtual void OnStride(uint32_t slot, Vec2 from, Vec2 to) = 0;
  // Follows the last stride of a substep.
  virtual void OnSubstepEnd() = 0;
  // Between substeps, agents have got on or off links, and been told of as if between ticks.
  virtual void OnAgentsCarried() = 0;

 protected:
  ~CrowdObserver() = default;
};

}  // namespace flownav::internal
