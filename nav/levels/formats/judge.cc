#include "nav/levels/formats/judge.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/census.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

// As a name in `blocked`, it keeps this one convention.
constexpr char kCollisionShapes[] = "collision shapes";

}  // namespace

Judge::Judge(const MapDescription& map, const MapRules& rules, uint8_t profile)
    : map_(map), rules_(rules), profile_(profile), cost_of_name_(rules.costs) {
  for (const std::string& name : rules.blocked) cost_of_name_[name] = kImpassable;
  // So that a rule that applies to nothing is listed too.
  for (const auto& [name, cost] : cost_of_name_) Count({Traits{}}, name, cost, false);
  for (const std::string& name : std::set(rules.see_through.begin(), rules.see_through.end())) {
    see_through_.push_back({.profile = profile, .name = name});
  }
  for (const MapValue& value : map.info.values) {
    if (IsBlockingName(value.name) || IsBlockingName(value.group)) {
      layers_with_blocking_values_.insert(value.layer);
    }
  }
}

std::string Judge::Prefix() const {
  return profile_ == 0 ? map_.file : absl::StrFormat("%s: profile %d", map_.file, profile_);
}

absl::Status Judge::CheckRules() const {
  for (const auto& [name, cost] : rules_.costs) {
    if (cost > 0 && cost <= kMaxCost) continue;
    return absl::InvalidArgumentError(
        absl::StrFormat("%s: the cost of %s must be above 0 and at most %.0f, not %g", Prefix(),
                        QuoteName(name), kMaxCost, cost));
  }
  std::map<std::string, float> unmatched = cost_of_name_;
  for (const std::string& name : rules_.see_through) unmatched.try_emplace(name);
  const auto match = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      if (!name.empty()) unmatched.erase(name);
    }
  };
  for (const MapLayer& layer : map_.info.layers) match(NamesOf(layer));
  for (const MapValue& value : map_.info.values) match(NamesOf(value));
  for (const MapClass& entry : map_.info.classes) match({entry.name});
  if (ShapesAreNamed() && map_.info.format == MapFormat::kTiled) match({kCollisionShapes});
  if (unmatched.empty()) return absl::OkStatus();

  std::vector<std::string> names;
  names.reserve(unmatched.size());
  for (const auto& [name, cost] : unmatched) names.push_back(QuoteName(name));
  return absl::InvalidArgumentError(absl::StrFormat("%s: no layer, class or value is called %s; %s",
                                                    Prefix(), JoinSome(names), ListNames(map_)));
}

bool Judge::ShapesAreNamed() const {
  const auto rule = cost_of_name_.find(kCollisionShapes);
  return rule != cost_of_name_.end() && rule->second == kImpassable;
}

Verdict Judge::OfTiles(const Sheet& sheet, const Traits& traits, int64_t count) {
  const Subject subject = {traits, sheet.layer, !sheet.is_dressing, count, 0};
  const Verdict verdict = Decide(subject);
  has_effect_ |= verdict.cost != 1 || verdict.shapes_block;
  return WithClarity(subject, verdict);
}

Verdict Judge::OfObject(const Sheet& sheet, const MapObject& object) {
  const Subject subject = {object.traits, sheet.layer, !object.is_label, 0, 1};
  Verdict verdict = Decide(subject);
  if (verdict.shapes_block) verdict = {kImpassable};  // They are the object's shape.
  has_effect_ |= verdict.cost != 1 && !CoversNothing(object.part.shape);
  return WithClarity(subject, verdict);
}

Verdict Judge::WithClarity(const Subject& subject, Verdict verdict) {
  Clarity& clarity = verdict.clarity;
  clarity = ClarityByConvention(map_, subject.traits, subject.takes_from_layer ? subject.layer : -1,
                                [&](const Properties& of) { return HintsOf(of, subject.layer); });
  const auto count = [&](const std::string& name, bool convention) {
    auto match = std::find_if(see_through_.begin(), see_through_.end(),
                              [&](const MapMatch& other) { return other.name == name; });
    if (match == see_through_.end())
      match = see_through_.insert(match, {profile_, name, convention});
    match->tiles += subject.tiles;
    match->objects += subject.objects;
  };
  if (!rules_.see_through.empty()) {
    for (const std::string& name : AllNamesOf(subject)) {
      if (std::count(rules_.see_through.begin(), rules_.see_through.end(), name) == 0) continue;
      clarity = {.blocks_sight = false, .blocks_bullets = false, .by_rule = true};
      count(name, false);
    }
  }
  const bool blocks = verdict.cost == kImpassable || verdict.shapes_block;
  if (blocks && !clarity.blocks_sight && !clarity.by_rule) count(clarity.reason, true);
  return verdict;
}

std::set<std::string> Judge::AllNamesOf(const Subject& subject) const {
  const std::vector<std::string> own = NamesOf(subject.traits, map_.info);
  std::set<std::string> names = subject.traits.aliases;
  names.insert(own.begin(), own.end());
  for (int layer = subject.layer; subject.takes_from_layer && layer >= 0;
       layer = map_.layers[layer].group) {
    for (std::string& name : NamesOf(map_.info.layers[layer])) names.insert(std::move(name));
  }
  return names;
}

Verdict Judge::Decide(const Subject& subject) {
  const bool shapes_block = subject.traits.has_collision_shapes && ShapesAreNamed();
  if (shapes_block) Count(subject, kCollisionShapes, kImpassable, false);
  if (const float cost = ByRules(subject); cost != 0) return {cost, shapes_block};
  if (const std::optional<float> cost = subject.traits.own_cost) {
    if (*cost != 1) {
      const Traits& traits = subject.traits;
      Count(subject,
            traits.value >= 0 ? absl::StrFormat("value %d", map_.info.values[traits.value].value)
                              : "class " + QuoteName(traits.classes.front()),
            *cost);
    }
    return {*cost};
  }
  return cost_of_name_.empty() ? ByConvention(subject) : Verdict{1, shapes_block};
}

// 0 if no rule names it. As on a cell, a cost of 1 gives way to any other.
float Judge::ByRules(const Subject& subject) {
  if (cost_of_name_.empty()) return 0;
  float highest = 0;
  for (const std::string& name : AllNamesOf(subject)) {
    const auto rule = cost_of_name_.find(name);
    if (rule == cost_of_name_.end()) continue;
    const float cost = rule->second;
    Count(subject, name, cost, false);
    if (highest == 0 || highest == 1 || (cost != 1 && cost > highest)) highest = cost;
  }
  return highest;
}

// What is nearest speaks first: its own properties and name, then those of its layer and of each
// group round that. So a property that is false exempts one tile from a layer of walls.
Verdict Judge::ByConvention(const Subject& subject) {
  const Traits& traits = subject.traits;
  const Hints own = HintsOf(traits.properties, subject.layer);
  std::optional<float> cost = own.cost;
  std::optional<bool> blocks;
  std::string reason;
  const auto consider = [&](const Hints& hints, const std::string& name) {
    if (!cost) cost = hints.cost;
    if (blocks || (!hints.blocks && name.empty())) return;
    blocks = hints.blocks.value_or(true);
    reason = hints.blocks ? "property " + QuoteName(hints.blocks_property) : name;
  };
  consider(own, BlockingNameOf(traits));
  // An object with a cost of its own is terrain, even in a layer of obstacles.
  if (subject.objects > 0 && own.cost && !blocks) blocks = false;
  for (int layer = subject.layer; subject.takes_from_layer && layer >= 0;
       layer = map_.layers[layer].group) {
    consider(HintsOf(map_.layers[layer].properties, layer), BlockingLayerOf(layer));
  }

  if (blocks.value_or(false)) {
    Count(subject, reason, kImpassable);
    return {kImpassable};
  }
  const Verdict verdict = {cost.value_or(1), traits.has_collision_shapes && !blocks};
  if (verdict.shapes_block) Count(subject, kCollisionShapes, kImpassable);
  if (cost) Count(subject, "property \"cost\"", *cost);
  return verdict;
}

Hints Judge::HintsOf(const Properties& properties, int layer) {
  Hints hints = HintsIn(properties);
  if (!hints.complaint.empty()) {
    complaints_.insert(absl::StrFormat("%s: layer %s: %s", map_.file,
                                       QuoteName(PathOf(map_.info.layers[layer])),
                                       hints.complaint));
  }
  return hints;
}

std::string Judge::BlockingLayerOf(int layer) const {
  const MapLayer& entry = map_.info.layers[layer];
  if (IsBlockingName(entry.name) ||
      (MayBeBlockingName(entry.name) && !layers_with_blocking_values_.contains(entry.name))) {
    return "layer " + QuoteName(entry.name);
  }
  return IsBlockingName(entry.class_name) ? "class " + QuoteName(entry.class_name) : "";
}

std::string Judge::BlockingNameOf(const Traits& traits) const {
  if (traits.blocks_by_convention) return "ids that are not empty";
  for (const std::string& name : NamesOf(traits, map_.info)) {
    if (IsBlockingName(name)) return (traits.value >= 0 ? "value " : "class ") + QuoteName(name);
  }
  return "";
}

void Judge::Count(const Subject& subject, const std::string& name, float cost, bool convention) {
  const auto [entry, is_new] = match_index_.try_emplace({name, cost}, matches_.size());
  if (is_new) {
    matches_.push_back({.profile = profile_, .name = name, .convention = convention});
    if (cost != kImpassable) matches_.back().cost = cost;
  }
  matches_[entry->second].tiles += subject.tiles;
  matches_[entry->second].objects += subject.objects;
}

std::vector<std::string> Judge::Warnings() const {
  std::vector<std::string> warnings(complaints_.begin(), complaints_.end());
  // An open Moving AI map says so in its own letters.
  if (!has_effect_ && (map_.info.format != MapFormat::kMovingAi || !cost_of_name_.empty())) {
    warnings.insert(warnings.begin(),
                    absl::StrFormat("%s: nothing blocks or costs, so name what should; %s",
                                    Prefix(), ListNames(map_)));
  }
  return warnings;
}

}  // namespace flownav::formats
