#include "nav/service/commands/group_values.h"

#include <array>
#include <string_view>
#include "nav/service/commands/optional_keys.h"

namespace flownav::service {
namespace {

absl::StatusOr<uint32_t> ReadGroupBits(const Argument& value) {
  if (!value.is_string()) {
    const absl::StatusOr<int64_t> bits = value.Integer(0, kAllGroups);
    if (!bits.ok()) return value.Expected("a group's name, or a whole number from 0 to 4294967295");
    return static_cast<uint32_t>(*bits);
  }
  constexpr std::array kMasks = {
      kDefaultGroup,     kPlayerGroup,      kEnemyGroup,   kProjectileGroup, kTriggerGroup,
      kEnvironmentGroup, kInteractiveGroup, kVehicleGroup, kAllGroups,       uint32_t{0}};
  constexpr std::array<std::string_view, kMasks.size()> kNames = {
      "default",     "player",      "enemy",   "projectile", "trigger",
      "environment", "interactive", "vehicle", "all",        "none"};
  FLOWNAV_ASSIGN_OR_RETURN(const size_t choice, value.Choice(kNames));
  return kMasks[choice];
}

}  // namespace

absl::StatusOr<uint32_t> ReadGroupMask(const Argument& value) {
  if (!value.is_array()) return ReadGroupBits(value);
  uint32_t mask = 0;
  for (size_t i = 0; i < value.size(); ++i) {
    FLOWNAV_ASSIGN_OR_RETURN(const uint32_t bits, ReadGroupBits(value.At(i)));
    mask |= bits;
  }
  return mask;
}

absl::StatusOr<CollisionGroups> ReadGroups(const Argument& value, CollisionGroups groups) {
  if (!value.present()) return groups;
  if (value.is_null()) return CollisionGroups{};
  if (!value.is_object()) return value.Expected(R"(groups {"membership": ..., "filter": ...})");
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"membership", "filter"}));
  FLOWNAV_RETURN_IF_ERROR(
      ChangeOrClear(value["membership"], groups.membership, ReadGroupMask, kDefaultGroup));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["filter"], groups.filter, ReadGroupMask, kAllGroups));
  return groups;
}

void to_json(Reply& json, CollisionGroups groups) {
  json = {{"membership", groups.membership}, {"filter", groups.filter}};
}

}  // namespace flownav::service
