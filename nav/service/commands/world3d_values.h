// Colliders, walkers and kinematic bodies in the command language.
#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/world3d/world3d.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/reply.h"

namespace flownav::service {

// `collider` with the keys that `object` has changed. Null clears a key that is optional.
absl::StatusOr<Collider> ReadColliderChanges(const Argument& object, Collider collider);
absl::StatusOr<Collider> ReadCollider(const Argument& object);
std::vector<std::string_view> WithColliderKeys(std::vector<std::string_view> keys);
void to_json(Reply& json, const Collider& collider);

absl::StatusOr<Walker> ReadWalkerChanges(const Argument& object, Walker walker);
void to_json(Reply& json, const Walker& walker);

absl::StatusOr<KinematicBody> ReadBody(const Argument& value);
void to_json(Reply& json, const KinematicBody& body);

}  // namespace flownav::service
