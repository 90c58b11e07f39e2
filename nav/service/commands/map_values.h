// What a map file holds, as JSON, and the rules for one.
#pragma once

#include "absl/status/statusor.h"
#include "flownav/formats/load_map.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/reply.h"

namespace flownav::service {

// The keys "blocked", "costs", "see_through" and "conventions" of `object`. The last defaults to
// `conventions`.
absl::StatusOr<formats::MapRules> ReadMapRuleKeys(const Argument& object, bool conventions);

void to_json(Reply& json, const formats::MapInfo& info);

}  // namespace flownav::service
