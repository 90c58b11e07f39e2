#include "nav/service/program/map_flags.h"

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <string_view>
#include <system_error>
#include <utility>
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/text.h"
#include "profiles/status_macros.h"

namespace flownav::service {
namespace {

absl::Status AddBlockedRule(std::string_view name, formats::MapRules& rules) {
  rules.blocked.emplace_back(name);
  return absl::OkStatus();
}

absl::Status AddCostRule(std::string_view text, formats::MapRules& rules) {
  const size_t equals = text.rfind('=');  // The last, since a name may hold one.
  float cost = 0;
  if (equals == std::string_view::npos ||
      !absl::SimpleAtof(std::string(text.substr(equals + 1)), &cost)) {
    return absl::InvalidArgumentError("expected NAME=COST, such as mud=3");
  }
  const std::string_view name = text.substr(0, equals);
  if (rules.costs.emplace(name, cost).second) return absl::OkStatus();
  return absl::InvalidArgumentError(formats::Quote(name) + " has a cost already");
}

// Takes "PROFILE:" off `text`.
absl::StatusOr<uint8_t> TakeProfile(std::string_view& text) {
  const size_t colon = text.find(':');
  int profile = 0;
  if (colon == std::string_view::npos ||
      !absl::SimpleAtoi(std::string(text.substr(0, colon)), &profile) || profile < 0 ||
      profile >= kMaxProfiles) {
    return absl::InvalidArgumentError(
        "expected a profile from 0 to 255 and a colon first, as in 1:water");
  }
  text.remove_prefix(colon + 1);
  return static_cast<uint8_t>(profile);
}

struct RuleFlag {
  std::string_view name;
  const std::vector<std::string>& values;
  bool has_profile;
  absl::Status (*add)(std::string_view text, formats::MapRules& rules);
};

absl::Status AddTypedRule(const RuleFlag& flag, std::string_view text,
                          formats::MapOptions& options) {
  uint8_t profile = 0;
  if (flag.has_profile) {
    FLOWNAV_ASSIGN_OR_RETURN(profile, TakeProfile(text));
  }
  return flag.add(text, profile == 0 ? options.rules : options.profiles[profile]);
}

}  // namespace

absl::StatusOr<formats::MapSource> ReadMapFlags(const MapFlags& flags,
                                                formats::MapOptions options) {
  for (const RuleFlag& flag : {RuleFlag{"--blocked", flags.blocked, false, AddBlockedRule},
                               RuleFlag{"--cost", flags.costs, false, AddCostRule},
                               RuleFlag{"--blocked-for", flags.blocked_for, true, AddBlockedRule},
                               RuleFlag{"--cost-for", flags.costs_for, true, AddCostRule}}) {
    for (const std::string& text : flag.values) {
      if (const absl::Status status = AddTypedRule(flag, text, options); !status.ok()) {
        return absl::InvalidArgumentError(
            absl::StrFormat("%s %s: %s", flag.name, text, status.message()));
      }
    }
  }
  const auto add_shared = [&](formats::MapRules& rules) {
    rules.see_through = flags.see_through;
    rules.conventions = !flags.no_conventions;
  };
  add_shared(options.rules);
  for (auto& [profile, rules] : options.profiles) add_shared(rules);
  for (const int profile : flags.no_conventions_for) {
    (profile == 0 ? options.rules : options.profiles[profile]).conventions = false;
  }
  options.level = flags.level;
  options.depth = flags.depth;
  options.cell_size = flags.cell_size;
  return formats::MapSource{flags.path, std::move(options)};
}

absl::StatusOr<formats::LoadedMap> OpenMap(const MapFlags& flags, const Console& console,
                                           formats::MapOptions options) {
  FLOWNAV_ASSIGN_OR_RETURN(const formats::MapSource source,
                           ReadMapFlags(flags, std::move(options)));
  return OpenMap(source, console);
}

absl::StatusOr<formats::LoadedMap> OpenMap(const formats::MapSource& source,
                                           const Console& console) {
  FLOWNAV_ASSIGN_OR_RETURN(formats::LoadedMap map, source.Load());
  for (const std::string& warning : map.warnings) {
    console.err << "flownav: warning: " << warning << '\n';
  }
  return map;
}

void WarnOfProfileWithoutRules(const formats::LoadedMap& map, uint8_t profile,
                               const Console& console) {
  if (profile == 0 ||
      std::ranges::count(map.info.matches, profile, &formats::MapMatch::profile) > 0)
    return;
  console.err << absl::StrFormat(
      "flownav: warning: profile %d has no rules, so it is all open; --blocked-for gives it one\n",
      profile);
}

absl::Status RefusePictureOverMap(const MapFlags& flags, const std::optional<std::string>& png) {
  std::error_code ignored;
  if (!png || !std::filesystem::equivalent(flags.path, *png, ignored)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("--png %s: the picture would replace the map", *png));
}

}  // namespace flownav::service
