// Early returns for absl::Status, which Abseil does not ship.
#pragma once

#include <utility>

#include "absl/status/status.h"

#define FLOWNAV_RETURN_IF_ERROR(expression)                                 \
  do {                                                                      \
    if (absl::Status flownav_status = (expression); !flownav_status.ok()) { \
      return flownav_status;                                                \
    }                                                                       \
  } while (false)

// Declares or assigns `target` from an absl::StatusOr. It is several statements, so it needs braces
// round it in the body of an `if` or a loop.
#define FLOWNAV_ASSIGN_OR_RETURN(target, ...) \
  FLOWNAV_INTERNAL_ASSIGN(FLOWNAV_INTERNAL_JOIN(flownav_result_, __LINE__), target, __VA_ARGS__)

#define FLOWNAV_INTERNAL_ASSIGN(result, target, ...)   \
  auto result = (__VA_ARGS__);                         \
  if (!result.ok()) return std::move(result).status(); \
  target = *std::move(result)

#define FLOWNAV_INTERNAL_JOIN(a, b) FLOWNAV_INTERNAL_JOIN_EXPANDED(a, b)
#define FLOWNAV_INTERNAL_JOIN_EXPANDED(a, b) a##b
