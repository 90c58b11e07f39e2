#include "nav/levels/formats/outcomes.h"

#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "nav/levels/formats/census.h"

namespace flownav::formats {
namespace {

// Beyond these a property is a name or a script, and not a kind of ground.
constexpr size_t kMostValuesListed = 8;
constexpr size_t kLongestValueListed = 32;

void AddTo(MapOutcome& outcome, const Subject& subject, const Verdict& verdict) {
  const int64_t count = subject.tiles + subject.objects;
  outcome.count += count;
  if (verdict.Blocks()) outcome.blocked += count;
  if (!verdict.clarity.blocks_sight && (verdict.Blocks() || verdict.clarity.by_rule)) {
    outcome.see_through += count;
  }
  if (verdict.cost == 1 || verdict.cost == kImpassable) return;
  const bool agrees = outcome.costly == 0 || outcome.cost == verdict.cost;
  outcome.cost = agrees ? std::optional(verdict.cost) : std::nullopt;
  outcome.costly += count;
}

}  // namespace

std::string RuleNameOf(const MapValue& value) {
  const std::string name = value.name.empty() ? std::to_string(value.value) : value.name;
  return value.layer.empty() ? name : value.layer + "/" + name;
}

Outcomes::Outcomes(const MapDescription& map) : map_(map), values_(map.info.values.size()) {
  of_layer_.reserve(map.info.layers.size());
  for (const MapLayer& layer : map.info.layers) of_layer_.push_back(&layers_[PathOf(layer)]);
}

void Outcomes::Add(const Subject& subject, const Verdict& verdict) {
  const auto add = [&](MapOutcome& outcome) { AddTo(outcome, subject, verdict); };
  const Traits& traits = subject.traits;
  for (int layer = subject.layer; layer >= 0; layer = map_.layers[layer].group) {
    add(*of_layer_[layer]);
  }
  for (const std::string& name : ClassesOf(traits)) add(classes_[name]);
  if (traits.value >= 0) add(values_[traits.value]);
  if (traits.has_collision_shapes) add(shapes_);
  ForEachProperty(map_, subject, [&](int /*distance*/, const auto& name, const auto& value) {
    if (!map_.IsDesignersProperty(name)) return;
    Property& property = properties_[name];
    if (IsSet(value)) add(property.when_set);
    if (property.has_many_values || value.empty()) return;
    add(property.by_value[value]);
    property.has_many_values =
        property.by_value.size() > kMostValuesListed || value.size() > kLongestValueListed;
  });
}

std::vector<MapOutcome> Outcomes::List(uint8_t profile) const {
  std::vector<MapOutcome> all;
  const auto list = [&](MapNameKind kind, const std::string& name, MapOutcome outcome) {
    if (outcome.count == 0 || name.empty()) return;
    outcome.profile = profile;
    outcome.kind = kind;
    outcome.name = name;
    all.push_back(std::move(outcome));
  };
  std::set<const MapOutcome*> listed;
  for (size_t i = 0; i < of_layer_.size(); ++i) {
    if (!listed.insert(of_layer_[i]).second) continue;
    list(MapNameKind::kLayer, PathOf(map_.info.layers[i]), *of_layer_[i]);
  }
  list(MapNameKind::kShapes, kCollisionShapes, shapes_);
  for (const auto& [name, outcome] : classes_) list(MapNameKind::kClass, name, outcome);
  for (size_t i = 0; i < values_.size(); ++i) {
    list(MapNameKind::kValue, RuleNameOf(map_.info.values[i]), values_[i]);
  }
  for (const auto& [name, property] : properties_) {
    if (property.has_many_values) {
      list(MapNameKind::kProperty, name, property.when_set);
      continue;
    }
    for (const auto& [value, outcome] : property.by_value) {
      const bool is_flag = value == "true" && outcome.count == property.when_set.count;
      list(MapNameKind::kProperty, is_flag ? name : absl::StrCat(name, "=", value), outcome);
    }
  }
  return all;
}

}  // namespace flownav::formats
