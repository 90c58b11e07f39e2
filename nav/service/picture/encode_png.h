#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "nav/service/picture/canvas.h"

namespace flownav::service {

// The bytes of a PNG file.
absl::StatusOr<std::string> EncodePng(const Canvas& canvas);

}  // namespace flownav::service
