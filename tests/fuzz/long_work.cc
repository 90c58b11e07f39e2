#include "tests/fuzz/long_work.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string_view>

#include "flownav/limits.h"

namespace flownav::fuzz {
namespace {

bool IsLongNumber(std::string_view key, double number, const nlohmann::json& object) {
  const auto is_within = [&](double low, double high) { return number > low && number <= high; };
  return (key == "ticks" && is_within(40, 1e7)) ||
         (key == "dt" && is_within(0.25, kMaxStepSeconds)) ||
         (key == "count" && is_within(1000, kMaxAgents)) || (key == "scale" && is_within(4, 1e4)) ||
         (key == "rows" && is_within(64, 1e4)) ||
         (key == "cell_size" && is_within(0, 0.25) && object.contains("path"));
}

bool IsWide(std::string_view key, const nlohmann::json& size) {
  if (!size.is_array() || (key != "size" && key != "chunk_size")) return false;
  double cells = 1;
  for (const nlohmann::json& side : size) cells *= side.is_number() ? side.get<double>() : 1;
  return cells > 256 * 256 && cells <= double{kMaxGridSide} * kMaxGridSide;
}

bool IsLong(const nlohmann::json& value) {
  if (value.is_array())
    return std::ranges::any_of(value.get_ref<const nlohmann::json::array_t&>(), IsLong);
  if (!value.is_object()) return false;
  for (const auto& [key, member] : value.get_ref<const nlohmann::json::object_t&>()) {
    if (member.is_number() ? IsLongNumber(key, member.get<double>(), value)
                           : IsWide(key, member) || IsLong(member)) {
      return true;
    }
  }
  return false;
}

// The rest of a batch would run before the size of its new world could be seen.
bool MakesAWorldEarly(const nlohmann::json& batch) {
  return batch.is_array() && batch.size() > 1 &&
         std::any_of(batch.begin(), batch.end() - 1, [](const nlohmann::json& command) {
           return command.contains("width") || command.contains("path");
         });
}

}  // namespace

bool AsksForLongWork(const nlohmann::json& request) {
  return IsLong(request) || MakesAWorldEarly(request);
}

}  // namespace flownav::fuzz
