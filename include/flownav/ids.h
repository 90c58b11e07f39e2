// Typed ids. A world never gives one out twice, so a stale one is an error and never another
// object. Only a Restore takes ids back: those that were given out after its snapshot.
#pragma once

#include <compare>
#include <cstdint>
#include <utility>

namespace flownav {

// `value` is below 2^53, so it survives JSON and scripting languages. Zero names nothing, and
// the bits have no other meaning to a game.
template <class Tag>
struct Id {
  uint64_t value = 0;

  friend constexpr auto operator<=>(Id, Id) = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, Id id) {
    return Hash::combine(std::move(hash), id.value);
  }
};

using ObstacleId = Id<struct ObstacleTag>;
using AgentId = Id<struct AgentTag>;
using SensorId = Id<struct SensorTag>;
using ViewerId = Id<struct ViewerTag>;
using LinkId = Id<struct LinkTag>;

}  // namespace flownav
