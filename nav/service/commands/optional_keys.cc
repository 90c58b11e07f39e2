#include "nav/service/commands/optional_keys.h"

#include "nav/service/commands/read_values.h"

namespace flownav::service {

absl::Status ChangeOrClear(const Argument& value, float& target) {
  return ChangeOrClear(value, target, ReadFloat);
}

absl::Status ChangeOrClear(const Argument& value, std::optional<float>& target) {
  return ChangeOrClear(value, target, ReadFloat);
}

absl::Status ChangeOrClear(const Argument& value, Vec2& target) {
  return ChangeOrClear(value, target, ReadPoint);
}

absl::Status ChangeOrClear(const Argument& value, std::string& target) {
  return ChangeOrClear(value, target, ReadString);
}

absl::Status ChangeOrClear(const Argument& value, uint64_t& target) {
  return ChangeOrClear(value, target,
                       [](const Argument& number) { return number.Integer(0, kMaxJsonInteger); });
}

absl::Status ChangeOrClear(const Argument& value, bool& target, bool cleared) {
  return ChangeOrClear(
      value, target, [](const Argument& flag) { return flag.Bool(); }, cleared);
}

}  // namespace flownav::service
