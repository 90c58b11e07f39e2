// Keys that an update may leave out, give, or clear with null.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include "absl/status/status.h"
#include "flownav/geometry.h"
#include "nav/service/commands/argument.h"

namespace flownav::service {

// Each leaves `target` alone when the key is missing, and sets it to `cleared` for null.
template <class T, class Read>
absl::Status ChangeOrClear(const Argument& value, T& target, Read read, const T& cleared = {}) {
  if (value.is_null()) {
    target = cleared;
  } else if (value.present()) {
    FLOWNAV_ASSIGN_OR_RETURN(target, read(value));
  }
  return absl::OkStatus();
}
absl::Status ChangeOrClear(const Argument& value, float& target);
absl::Status ChangeOrClear(const Argument& value, std::optional<float>& target);
absl::Status ChangeOrClear(const Argument& value, Vec2& target);
absl::Status ChangeOrClear(const Argument& value, std::string& target);
absl::Status ChangeOrClear(const Argument& value, uint64_t& target);
absl::Status ChangeOrClear(const Argument& value, bool& target, bool cleared);

}  // namespace flownav::service
