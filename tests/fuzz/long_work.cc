#include "tests/fuzz/long_work.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "flownav/limits.h"
#include "nav/levels/formats/json_document.h"

namespace flownav::fuzz {
namespace {

bool IsLong(const nlohmann::json& value) {
  if (!value.is_structured()) return false;
  const auto is_within = [&](const char* key, double low, double high) {
    const auto number = value.find(key);
    return number != value.end() && number->is_number() && *number > low && *number <= high;
  };
  const auto is_wide = [&](const char* key) {
    const auto size = value.find(key);
    if (size == value.end() || !size->is_array()) return false;
    double cells = 1;
    for (const nlohmann::json& side : *size) cells *= side.is_number() ? side.get<double>() : 1;
    return cells > 256 * 256 && cells <= double{kMaxGridSide} * kMaxGridSide;
  };
  return is_within("ticks", 40, 1e7) || is_within("dt", 0.25, kMaxStepSeconds) ||
         is_within("count", 1000, kMaxAgents) || is_within("scale", 4, 1e4) ||
         is_within("rows", 64, 1e4) || is_wide("size") || is_wide("chunk_size") ||
         (value.contains("path") && is_within("cell_size", 0, 0.25)) ||
         std::any_of(value.begin(), value.end(), IsLong);
}

// The rest of a batch would run before the size of its new world could be seen.
bool MakesAWorldEarly(const nlohmann::json& batch) {
  return batch.is_array() && batch.size() > 1 &&
         std::any_of(batch.begin(), batch.end() - 1, [](const nlohmann::json& command) {
           return command.contains("width") || command.contains("path");
         });
}

}  // namespace

bool AsksForLongWork(std::string_view json) {
  const absl::StatusOr<nlohmann::json> tree = formats::ParseJsonCommand(json);
  return tree.ok() && (IsLong(*tree) || MakesAWorldEarly(*tree));
}

}  // namespace flownav::fuzz
