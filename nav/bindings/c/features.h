// The parts that a build may leave out. Every build has all the functions, so that one binding
// serves them all.
#pragma once

#include <cstdint>

#include "nav/bindings/c/errors.h"
#include "nav/bindings/c/handles.h"

namespace flownav::c_api {

inline constexpr uint32_t kFeatures =
    FLOWNAV_HAS_FORMATS * FLOWNAV_FEATURE_FORMATS + FLOWNAV_HAS_WORLD3D * FLOWNAV_FEATURE_WORLD3D;

// Call, or an error in a build without `kFeature`. The body must be a generic lambda: such a build
// then never instantiates it, so it may name what that build does not link.
template <uint32_t kFeature, class... Arguments>
flownav_result CallWith(const char* function, [[maybe_unused]] const Arguments&... arguments) {
  if constexpr ((kFeatures & kFeature) != 0) {
    return Call(function, arguments...);
  } else {
    return Call(function, [] {
      return absl::UnimplementedError(
          kFeature == FLOWNAV_FEATURE_FORMATS
              ? "this build of flownav has no map readers (FLOWNAV_BUILD_FORMATS is off)"
              : "this build of flownav has no 3D layer (FLOWNAV_BUILD_WORLD3D is off)");
    });
  }
}

}  // namespace flownav::c_api
