// Saying where an error arose, as it is passed outward.
#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"

namespace flownav::internal {

// `status`, with "`place`: " before its message if it is an error.
inline absl::Status Within(std::string_view place, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrFormat("%s: %s", place, status.message())};
}

}  // namespace flownav::internal
