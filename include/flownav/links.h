// Ways from one point to another that are not walked: teleporters, ladders, jumps, tunnels, ferries
// and one-way gates.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "flownav/geometry.h"
#include "flownav/ids.h"

namespace flownav {
namespace internal {
struct World;
}

// Fields, paths, reachability, previews and orders all take a link where that is cheapest. It is
// closed to a unit for as long as either end has no room for it, as when one is built over.
struct Link {
  Vec2 from = {};  // Both are on the grid.
  Vec2 to = {};
  // World units, from 0 to kMaxStartCost. Taking it costs as much, and takes an agent as long, as
  // walking so far on ground of cost 1.
  float cost = 0;
  bool two_way = false;
  // The profiles that have it, besides their views. Empty for profile 0 alone.
  std::vector<uint8_t> profiles = {};
  std::optional<float> max_radius = {};  // Above 0. Units with a greater radius cannot take it.
  uint64_t user = 0;                     // The game's own value, such as its entity.

  friend bool operator==(const Link&, const Link&) = default;
};

// Calls return NotFound for a stale id.
class Links {
 public:
  explicit Links(internal::World& world) : world_(world) {}
  Links(const Links&) = delete;
  Links& operator=(const Links&) = delete;

  // Returns OutOfRange for an end off the grid, InvalidArgument for a number that is not finite or
  // is out of range, and ResourceExhausted past kMaxLinks.
  absl::StatusOr<LinkId> Add(const Link& link);
  // Agents that are on it go on to its end. The rest find other routes.
  absl::Status Remove(LinkId id);

  absl::StatusOr<Link> Get(LinkId id) const;
  std::vector<LinkId> List() const;
  size_t size() const;

 private:
  internal::World& world_;
};

}  // namespace flownav
