#include "nav/service/http/guards.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "nav/levels/formats/text.h"

namespace flownav::service {
namespace {

// The port of `name` or `name:port`, if the name is loopback's.
std::optional<std::string> LoopbackPort(std::string_view authority) {
  for (const std::string_view name : {"localhost", "127.0.0.1", "[::1]"}) {
    if (absl::AsciiStrToLower(std::string(authority.substr(0, name.size()))) != name) continue;
    const std::string_view rest = authority.substr(name.size());
    if (rest.empty()) return "80";
    if (rest.size() > 1 && rest.front() == ':' &&
        std::all_of(rest.begin() + 1, rest.end(), absl::ascii_isdigit)) {
      return std::string(rest.substr(1));
    }
  }
  return std::nullopt;
}

}  // namespace

absl::Status CheckCaller(const std::vector<std::string>& hosts,
                         const std::vector<std::string>& origins) {
  if (hosts.size() != 1) {
    return absl::PermissionDeniedError("a request needs one Host header: localhost or 127.0.0.1");
  }
  const std::optional<std::string> port = LoopbackPort(hosts.front());
  if (!port) {
    return absl::PermissionDeniedError(absl::StrFormat(
        "the Host %s is foreign; use localhost or 127.0.0.1", formats::Quote(hosts.front())));
  }
  constexpr std::string_view kScheme = "http://";
  for (const std::string_view origin : origins) {
    if (!origin.starts_with(kScheme) || LoopbackPort(origin.substr(kScheme.size())) != port) {
      return absl::PermissionDeniedError(
          absl::StrFormat("the Origin %s is foreign; only the service's own page may call it",
                          formats::Quote(origin)));
    }
  }
  return absl::OkStatus();
}

}  // namespace flownav::service
