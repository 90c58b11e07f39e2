// What the sandbox draws after a tick, as a Packet. The page says what it already has, and gets the
// rest, so the service keeps nothing for each page. Looking changes nothing in the world.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "absl/status/statusor.h"

#include "nav/service/http/session.h"

namespace flownav::service {

// Every key of `request` is optional:
//
//   profile    the ground to show
//   world      the id of the world that the rest are about; for another, they are ignored
//   command    one to run first, which spares a tick a second round trip
//   notes      keys to set in the notes that every frame of this world carries
//   roster     the version of the agents' ids and options that the page has
//   ground     a Lattice of the cells to show
//   revision   the revision at which the page has those cells
//   traffic    a Lattice to give "prices" for. A sample has the highest that any march on the
//              profile puts on its open cells: a delay in 32nds of their cost, or 255 for a plug.
//   fog        a Lattice with a `team` too, to give "fog" for: the Visibility of each sample. Then
//              "hidden" has 1 for each agent of another team whose cell that team does not see.
//
// nav/service/sandbox/api.js has the type of the reply.
absl::StatusOr<std::string> WriteFrame(Session& session, const nlohmann::json& body);

}  // namespace flownav::service
