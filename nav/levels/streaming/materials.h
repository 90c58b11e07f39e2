// What a resolver makes of one class of tiles or obstacles.
#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "flownav/physics_export.h"

namespace flownav::internal {

absl::Status CheckMaterials(const MaterialResolver& resolver);

PhysicsMaterial Overridden(const PhysicsMaterial& usual, const MaterialOverride& changes);

// Empty for a class that has none.
const MaterialOverride& OverrideOf(const MaterialResolver& resolver, std::string_view class_name);

// The defaults; then the thing's `own` groups, unless they are the usual ones; then the override.
PhysicsMaterial ResolveMaterial(const MaterialResolver& resolver, std::string_view class_name,
                                CollisionGroups own);

}  // namespace flownav::internal
