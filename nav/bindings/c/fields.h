// The arguments that name a field.
#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "flownav/flow_field.h"
#include "flownav/flownav_c.h"

namespace flownav::c_api {

// `options` may be null.
absl::StatusOr<FieldRequest> ReadFieldRequest(const flownav_goal* goals, uint32_t goal_count,
                                              const flownav_field_options* options);

}  // namespace flownav::c_api
