#include "nav/levels/streaming/materials.h"

#include "absl/strings/str_format.h"
#include "profiles/grid/checks.h"
#include "profiles/within.h"

namespace flownav::internal {
namespace {

absl::Status CheckMaterial(const PhysicsMaterial& material) {
  FLOWNAV_RETURN_IF_ERROR(CheckNotNegative("friction", material.friction));
  FLOWNAV_RETURN_IF_ERROR(CheckNotNegative("restitution", material.restitution));
  return CheckNotNegative("density", material.density);
}

}  // namespace

absl::Status CheckMaterials(const MaterialResolver& resolver) {
  if (const absl::Status status = CheckMaterial(resolver.defaults); !status.ok()) {
    return Within("the default material", status);
  }
  for (const auto& [name, changes] : resolver.classes) {
    const absl::Status status = CheckMaterial(ResolveMaterial(resolver, name, {}));
    if (!status.ok()) return Within(absl::StrFormat("the material of \"%s\"", name), status);
  }
  return absl::OkStatus();
}

const MaterialOverride& OverrideOf(const MaterialResolver& resolver, std::string_view class_name) {
  static constexpr MaterialOverride kNoOverride;
  const auto found = resolver.classes.find(class_name);
  return found == resolver.classes.end() ? kNoOverride : found->second;
}

PhysicsMaterial Overridden(const PhysicsMaterial& usual, const MaterialOverride& changes) {
  return {.friction = changes.friction.value_or(usual.friction),
          .restitution = changes.restitution.value_or(usual.restitution),
          .density = changes.density.value_or(usual.density),
          .sensor = changes.sensor.value_or(usual.sensor),
          .groups = changes.groups.value_or(usual.groups)};
}

PhysicsMaterial ResolveMaterial(const MaterialResolver& resolver, std::string_view class_name,
                                CollisionGroups own) {
  PhysicsMaterial usual = resolver.defaults;
  if (own != CollisionGroups{}) usual.groups = own;
  return Overridden(usual, OverrideOf(resolver, class_name));
}

}  // namespace flownav::internal
