// 3D points, turns and shapes in the command language.
#pragma once

#include "absl/status/statusor.h"
#include "flownav/world3d/collider.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/json_writer.h"

namespace flownav::service {

absl::StatusOr<Vec3> ReadVec3(const Argument& value);
// A quaternion [x, y, z, w], or a number of radians about Y as an obstacle has it.
absl::StatusOr<Quaternion> ReadTurn(const Argument& value);
absl::StatusOr<ColliderShape> ReadColliderShape(const Argument& value);

void WriteVec3(Vec3 point, JsonWriter& json);
void WriteTurn(Quaternion turn, JsonWriter& json);
void WriteColliderShape(const ColliderShape& shape, JsonWriter& json);

}  // namespace flownav::service
