// Collision groups: which obstacles, sensors, agents and queries take notice of each other.
#pragma once

#include <cstdint>

namespace flownav {

// The usual bits. The other 24 are the game's own.
inline constexpr uint32_t kDefaultGroup = 0x01;
inline constexpr uint32_t kPlayerGroup = 0x02;
inline constexpr uint32_t kEnemyGroup = 0x04;
inline constexpr uint32_t kProjectileGroup = 0x08;
inline constexpr uint32_t kTriggerGroup = 0x10;
inline constexpr uint32_t kEnvironmentGroup = 0x20;
inline constexpr uint32_t kInteractiveGroup = 0x40;
inline constexpr uint32_t kVehicleGroup = 0x80;
inline constexpr uint32_t kAllGroups = 0xffffffff;

struct CollisionGroups {
  uint32_t membership = kDefaultGroup;  // The groups that it is in.
  uint32_t filter = kAllGroups;         // The groups that it takes notice of.

  friend constexpr bool operator==(CollisionGroups, CollisionGroups) = default;
};

// Two things interact only when each one's membership shares a bit with the other's filter.
constexpr bool Interact(CollisionGroups a, CollisionGroups b) {
  return (a.membership & b.filter) != 0 && (b.membership & a.filter) != 0;
}

}  // namespace flownav
