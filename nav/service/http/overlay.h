// The sandbox's arrows and regions, as a Packet.
//
// They come from a twin of the world, which shares its chunks but has a field cache of its own.
// Sampling the agents' own fields would solve them ahead of need, and the page would then show the
// tiles and memory of looking, not of the simulation.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "flownav/navigation_manager.h"
#include "nav/service/commands/argument.h"
#include "nav/service/http/session.h"

namespace flownav::service {

class Overlays {
 public:
  // `request` has "lattice", and may have "profile", "radius", and a "goal" that is a point. The
  // reply has "regions", numbered from 1, with 0 for no room. With a goal it has "costs" and
  // "directions" too, unless "ready" is false: solving takes several calls then.
  absl::StatusOr<std::string> Write(Session& session, const Argument& request);

 private:
  absl::Status CatchUp(Session& session);

  std::optional<NavigationManager> twin_;
  uint64_t world_id_ = 0;
};

}  // namespace flownav::service
