// Colliders, walkers and kinematic bodies in the command language.
#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/world3d/world3d.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/json_writer.h"

namespace flownav::service {

// `collider` with the keys that `object` has changed. Null clears a key that is optional.
absl::StatusOr<Collider> ReadColliderChanges(const Argument& object, Collider collider);
absl::StatusOr<Collider> ReadCollider(const Argument& object);
std::vector<std::string_view> WithColliderKeys(std::vector<std::string_view> keys);
void WriteColliderKeys(const Collider& collider, JsonWriter& json);

absl::StatusOr<Walker> ReadWalkerChanges(const Argument& object, Walker walker);
void WriteWalkerKeys(const Walker& walker, JsonWriter& json);

absl::StatusOr<KinematicBody> ReadBody(const Argument& value);
void WriteBody(const KinematicBody& body, JsonWriter& json);

}  // namespace flownav::service
