// The local service: the command language over HTTP, and the sandbox page.
#pragma once

#include <filesystem>
#include <iosfwd>

#include "absl/status/status.h"

namespace flownav::service {

class Interpreter;

inline constexpr int kDefaultPort = 8420;

struct ServiceOptions {
  int port = kDefaultPort;          // 0 picks a free one.
  std::filesystem::path root = {};  // The interpreter's root, which is also its folder.
};

// Prints the address to `out`, and answers on loopback until SIGINT or SIGTERM. The interpreter may
// have a world already. Returns Unavailable for a port that is in use.
absl::Status Serve(Interpreter& interpreter, const ServiceOptions& options, std::ostream& out);

}  // namespace flownav::service
