#include "nav/levels/formats/naming.h"

#include <algorithm>
#include <optional>

#include "absl/strings/match.h"
#include "nav/levels/formats/census.h"
#include "nav/levels/formats/conventions.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

// Editors write a flag as true, True or 1, and a number as 3 or 3.0.
std::optional<double> NumberIn(const std::string& value) {
  const std::string word(Trim(value));
  if (absl::EqualsIgnoreCase(word, "true")) return 1;
  if (absl::EqualsIgnoreCase(word, "false")) return 0;
  return ParseNumber(word);
}

// Those of `rules` that are `name=value`.
std::vector<std::string> RulesOnValue(const std::set<std::string>& rules, const std::string& name,
                                      const std::string& value) {
  std::vector<std::string> found;
  const std::string prefix = name + "=";
  for (auto rule = rules.lower_bound(prefix); rule != rules.end() && rule->starts_with(prefix);
       ++rule) {
    const std::string wanted = rule->substr(prefix.size());
    const std::optional<double> number = NumberIn(wanted);
    if (wanted == value || (number && number == NumberIn(value))) found.push_back(*rule);
  }
  return found;
}

}  // namespace

bool IsSet(const std::string& value) { return !Trim(value).empty() && NumberIn(value) != 0.0; }

std::vector<Naming> NamingsOf(const MapDescription& map, const Subject& subject,
                              const std::set<std::string>& rules) {
  std::vector<Naming> found;
  if (rules.empty()) return found;
  const auto offer = [&](const std::string& name, int distance, const std::string& convention) {
    if (rules.contains(name)) found.push_back({name, distance, convention});
  };
  const Traits& traits = subject.traits;
  for (const std::string& name : traits.aliases) offer(name, 0, "");
  ForEachLevel(map, subject, [&](int distance, const Properties& /*properties*/, int layer) {
    for (const std::string& name :
         layer < 0 ? NamesOf(traits, map.info) : NamesOf(map.info.layers[layer])) {
      offer(name, distance, "");
    }
  });
  if (traits.has_collision_shapes) offer(kCollisionShapes, 0, kCollisionShapes);
  ForEachProperty(map, subject, [&](int distance, const auto& name, const auto& value) {
    const std::string convention = IsBlockingProperty(name) || IsCostProperty(name) ? name : "";
    if (IsSet(value)) offer(name, distance, convention);
    for (const std::string& rule : RulesOnValue(rules, name, value)) {
      offer(rule, distance, convention);
    }
  });
  std::ranges::stable_sort(found, {}, &Naming::distance);
  std::set<std::string> seen;
  std::erase_if(found, [&](const Naming& naming) { return !seen.insert(naming.rule).second; });
  return found;
}

std::set<std::string> UnknownNames(const MapDescription& map, std::set<std::string> rules) {
  if (rules.empty()) return rules;
  const auto know = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      if (!name.empty()) rules.erase(name);
    }
  };
  for (const MapLayer& layer : map.info.layers) know(NamesOf(layer));
  for (const MapValue& value : map.info.values) know(NamesOf(value));
  for (const MapClass& entry : map.info.classes) know({entry.name});
  if (map.info.format == MapFormat::kTiled) know({kCollisionShapes});
  map.ForEachPropertyList([&](const Properties& properties) {
    for (const auto& [name, value] : properties) {
      know({name});
      know(RulesOnValue(rules, name, value));
    }
  });
  return rules;
}

}  // namespace flownav::formats
