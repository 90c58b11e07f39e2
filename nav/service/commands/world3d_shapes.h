// 3D points, turns and shapes in the command language.
#pragma once

#include "absl/status/statusor.h"
#include "flownav/world3d/collider.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/reply.h"

namespace flownav::service {

absl::StatusOr<Vec3> ReadVec3(const Argument& value);
// A quaternion [x, y, z, w], or a number of radians about Y as an obstacle has it.
absl::StatusOr<Quaternion> ReadTurn(const Argument& value);
absl::StatusOr<ColliderShape> ReadColliderShape(const Argument& value);

void to_json(Reply& json, Vec3 point);
void to_json(Reply& json, Quaternion turn);
void to_json(Reply& json, const ColliderShape& shape);

}  // namespace flownav::service
