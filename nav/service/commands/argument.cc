#include "nav/service/commands/argument.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "nav/levels/formats/text.h"

namespace flownav::service {
namespace {

std::string DescribeJson(const nlohmann::json& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return absl::StrFormat("a list of %d", value.size());
  if (value.is_string()) return formats::Quote(value.get_ref<const std::string&>());
  return value.dump();
}

}  // namespace

Argument Argument::operator[](std::string_view key) const {
  const nlohmann::json* child = nullptr;
  if (is_object()) {
    if (const auto found = value_->find(key); found != value_->end()) child = &*found;
  }
  // The keys of a table are the caller's, and may be megabytes long.
  constexpr size_t kLongestKeyShown = 64;
  return {child, absl::StrFormat("%s%s%s", path_, path_.empty() ? "" : ".",
                                 key.substr(0, kLongestKeyShown))};
}

Argument Argument::At(size_t index) const {
  return {index < size() ? &(*value_)[index] : nullptr, absl::StrFormat("%s[%d]", path_, index)};
}

bool Argument::is_null() const { return present() && value_->is_null(); }
bool Argument::is_string() const { return present() && value_->is_string(); }
bool Argument::is_array() const { return present() && value_->is_array(); }
bool Argument::is_object() const { return present() && value_->is_object(); }
size_t Argument::size() const { return is_array() ? value_->size() : 0; }

absl::Status Argument::AllowKeys(absl::Span<const std::string_view> keys) const {
  if (!is_object()) return Expected("an object");
  for (auto item = value_->begin(); item != value_->end(); ++item) {
    if (std::find(keys.begin(), keys.end(), item.key()) != keys.end()) continue;
    std::string known;
    for (const std::string_view key : keys) known.append(known.empty() ? "" : ", ").append(key);
    return Error(
        absl::StrFormat("unknown key %s; the keys are %s", formats::Quote(item.key()), known));
  }
  return absl::OkStatus();
}

absl::StatusOr<float> Argument::Float() const {
  if (!present() || !value_->is_number()) return Expected("a number");
  // Halfway from the largest float to the next power of two: all below still rounds to a float.
  constexpr double kOverflow = 0x1.ffffffp127;
  const auto number = value_->get<double>();
  if (std::abs(number) >= kOverflow) {
    return Error(absl::StrFormat("%g is too large for a 32-bit float", number));
  }
  return static_cast<float>(number);
}

absl::StatusOr<int64_t> Argument::Integer(int64_t least, int64_t most) const {
  if (present() && value_->is_number()) {
    // Exact, since no range reaches past kMaxJsonInteger.
    const auto number = value_->get<double>();
    if (number == std::floor(number) && number >= static_cast<double>(least) &&
        number <= static_cast<double>(most)) {
      return static_cast<int64_t>(number);
    }
  }
  return Expected(absl::StrFormat("a whole number from %d to %d", least, most));
}

absl::StatusOr<std::string> Argument::Base64() const {
  const absl::StatusOr<std::string> text = String();
  std::string bytes;
  if (!text.ok() || !absl::Base64Unescape(*text, &bytes)) return Expected("a string of base64");
  return bytes;
}

absl::StatusOr<std::string> Argument::String() const {
  if (!is_string()) return Expected("a string");
  return value_->get<std::string>();
}

absl::StatusOr<std::string> Argument::StringOr(std::string_view fallback) const {
  return present() ? String() : std::string(fallback);
}

absl::StatusOr<bool> Argument::Bool() const {
  if (!present() || !value_->is_boolean()) return Expected("true or false");
  return value_->get<bool>();
}

absl::StatusOr<size_t> Argument::Choice(absl::Span<const std::string_view> names) const {
  if (is_string()) {
    const auto found = std::find(names.begin(), names.end(), value_->get_ref<const std::string&>());
    if (found != names.end()) return found - names.begin();
  }
  std::string known;
  for (size_t i = 0; i < names.size(); ++i) {
    if (i > 0) known += i + 1 < names.size() ? ", " : " or ";
    known += formats::Quote(names[i]);
  }
  return Expected(known);
}

std::vector<std::string> Argument::Keys() const {
  std::vector<std::string> keys;
  for (auto item = value_->begin(); item != value_->end(); ++item) keys.push_back(item.key());
  return keys;
}

absl::StatusOr<uint32_t> Argument::NumberInKey(const std::string& key, uint32_t most) const {
  // Only the plain spelling, or "1" and "01" could both be there and one would be lost.
  uint32_t number = 0;
  if (absl::SimpleAtoi(key, &number) && number <= most && std::to_string(number) == key)
    return number;
  return Error(absl::StrFormat("expected keys that are whole numbers from 0 to %d, but found %s",
                               most, formats::Quote(key)));
}

absl::Status Argument::Error(std::string_view cause) const {
  return absl::InvalidArgumentError(
      absl::StrFormat("%s%s%s", path_, path_.empty() ? "" : ": ", cause));
}

absl::Status Argument::Expected(std::string_view what) const {
  if (!present()) return Error(absl::StrFormat("this key is missing; expected %s", what));
  return Error(absl::StrFormat("expected %s, but found %s", what, DescribeJson(*value_)));
}

}  // namespace flownav::service
