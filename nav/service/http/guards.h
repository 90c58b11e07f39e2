// Keeps other web sites out. Any page that the user visits can make the browser call loopback, but
// the browser then names that page in Origin; and if the page has pointed its own name at loopback,
// the browser sends that name as Host.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"

namespace flownav::service {

// Takes all the values of those two headers. Returns PermissionDenied unless there is one Host,
// which names loopback, and every Origin is loopback at the Host's port. The port is not compared
// with the one listened on, so that a tunnel may forward another.
absl::Status CheckCaller(const std::vector<std::string>& hosts,
                         const std::vector<std::string>& origins);

}  // namespace flownav::service
