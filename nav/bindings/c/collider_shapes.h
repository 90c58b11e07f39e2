// The shapes of colliders between their C and C++ forms.
#pragma once

#include "absl/status/statusor.h"
#include "flownav/flownav_c.h"
#include "flownav/world3d/collider.h"
#include "nav/bindings/c/loan.h"

namespace flownav::c_api {

absl::StatusOr<ColliderShape> ReadColliderShape(const flownav_collider_shape& shape);
flownav_collider_shape LendColliderShape(const ColliderShape& shape, Loan& loan);

}  // namespace flownav::c_api
