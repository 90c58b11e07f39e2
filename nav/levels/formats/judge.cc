// A rule that blocks always holds. One that gives a cost lifts only the conventions that are no
// nearer to the tile than what it names. So a cost for a whole layer leaves its walls standing.
#include "nav/levels/formats/judge.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/census.h"
#include "nav/levels/formats/doubts.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

// As on a cell, a cost of 1 gives way to any other.
float Dearer(float a, float b) { return a == 1 || (b != 1 && b > a) ? b : a; }

// The rule that overrides a convention at `distance`, or null. `word` is the convention's property,
// if it has one. A rule that names such a property overrides that convention and no other.
const Naming* Overriding(const std::vector<Naming>& rules, int distance, const std::string& word) {
  const auto found = std::ranges::find_if(rules, [&](const Naming& rule) {
    return rule.convention.empty() ? rule.distance <= distance : rule.convention == word;
  });
  return found == rules.end() ? nullptr : &*found;
}

Subject SubjectOf(const Sheet& sheet, const Traits& traits, int64_t count) {
  return {traits, sheet.is_dressing ? -1 : sheet.layer, count, 0};
}

Subject SubjectOf(const Sheet& sheet, const MapObject& object) {
  return {object.traits, object.is_label ? -1 : sheet.layer, 0, 1};
}

}  // namespace

Judge::Judge(const MapDescription& map, const MapRules& rules, uint8_t profile)
    : map_(map),
      rules_(rules),
      profile_(profile),
      cost_of_name_(rules.costs),
      ruled_see_through_(rules.see_through.begin(), rules.see_through.end()),
      roles_(RolesOfLayers(map.info)),
      outcomes_(std::make_unique<Outcomes>(map)) {
  for (const std::string& name : rules.blocked) cost_of_name_[name] = kImpassable;
  for (const auto& [name, cost] : cost_of_name_) {
    ruled_.insert(name);
    Count({Traits{}}, name, cost, false);  // So that a rule that applies to nothing is listed too.
  }
  for (const std::string& name : ruled_see_through_) {
    see_through_.push_back({.profile = profile, .name = name});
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
  std::set<std::string> all = ruled_;
  all.insert(ruled_see_through_.begin(), ruled_see_through_.end());
  const std::set<std::string> unknown = UnknownNames(map_, std::move(all));
  if (unknown.empty()) return absl::OkStatus();

  std::vector<std::string> names(unknown.size());
  std::ranges::transform(unknown, names.begin(), QuoteName);
  return absl::InvalidArgumentError(
      absl::StrFormat("%s: no property, layer, class or value is called %s; %s", Prefix(),
                      JoinSome(names), ListNames(map_)));
}

Verdict Judge::Foresee(const Sheet& sheet, const Traits& traits) const {
  return Decide(SubjectOf(sheet, traits, 1)).verdict;
}

Verdict Judge::Foresee(const Sheet& sheet, const MapObject& object) const {
  return Decide(SubjectOf(sheet, object)).verdict;
}

Verdict Judge::OfTiles(const Sheet& sheet, const Traits& traits, int64_t count) {
  Verdict verdict = Record(sheet, SubjectOf(sheet, traits, count));
  has_effect_ |= verdict.cost != 1 || verdict.shapes_block;
  return verdict;
}

Verdict Judge::OfObject(const Sheet& sheet, const MapObject& object) {
  Verdict verdict = Record(sheet, SubjectOf(sheet, object));
  has_effect_ |= verdict.cost != 1 && !CoversNothing(object.part.shape);
  return verdict;
}

Judge::Decision Judge::Decide(const Subject& subject) const {
  const Traits& traits = subject.traits;
  Decision decision = {.rules = NamingsOf(map_, subject, ruled_)};
  Verdict& verdict = decision.verdict;
  for (const Naming& naming : decision.rules) {
    const float cost = cost_of_name_.at(naming.rule);
    if (naming.convention == kCollisionShapes && cost == kImpassable) {
      verdict.shapes_block = true;
    } else {
      verdict.cost = Dearer(verdict.cost, cost);
    }
  }
  if (!traits.own_cost) {
    if (rules_.conventions && verdict.cost != kImpassable) AddConventions(subject, decision);
  } else if (decision.rules.empty() && *traits.own_cost != 1) {
    verdict.cost = *traits.own_cost;
    decision.conventions.emplace_back(
        traits.value >= 0 ? absl::StrFormat("value %d", map_.info.values[traits.value].value)
                          : "class " + QuoteName(traits.classes.front()),
        verdict.cost);
  }
  if (subject.objects > 0 && verdict.shapes_block) verdict = {kImpassable};  // They are its shape.
  return decision;
}

// What is nearest speaks first: its own properties and name, then those of its layer and of each
// group round that. So a property that is false exempts one tile from a layer of walls.
void Judge::AddConventions(const Subject& subject, Decision& decision) const {
  const Traits& traits = subject.traits;
  Verdict& verdict = decision.verdict;
  const auto stands = [&](int distance, const std::string& word) {
    const Naming* const rule = Overriding(decision.rules, distance, word);
    if (rule != nullptr && rule->convention.empty() && !word.empty())
      decision.opened_by = rule->rule;
    return rule == nullptr;
  };
  std::optional<float> cost;
  std::optional<bool> blocks;
  std::string reason;
  ForEachLevel(map_, subject, [&](int distance, const Properties& properties, int layer) {
    const Hints hints = HintsIn(properties);
    if (!cost && hints.cost) {
      cost = Overriding(decision.rules, distance, hints.cost_property) ? 1 : *hints.cost;
    }
    if (blocks) return;
    if (hints.blocks && (!*hints.blocks || stands(distance, hints.blocks_property))) {
      blocks = hints.blocks;
      reason = "property " + QuoteName(hints.blocks_property);
      return;
    }
    reason = layer < 0 ? BlockingNameOf(traits) : BlockingLayerOf(layer);
    if (!reason.empty() && stands(distance, "")) blocks = true;
    // An object with a cost of its own is terrain, even in a layer of obstacles.
    if (!blocks && distance == 0 && subject.objects > 0 && hints.cost) blocks = false;
  });

  if (blocks.value_or(false)) {
    verdict.cost = kImpassable;
    decision.conventions.emplace_back(reason, kImpassable);
    return;
  }
  if (traits.has_collision_shapes && !blocks && !verdict.shapes_block &&
      stands(0, kCollisionShapes)) {
    verdict.shapes_block = true;
    decision.conventions.emplace_back(kCollisionShapes, kImpassable);
  }
  if (cost.value_or(1) == 1) return;
  verdict.cost = Dearer(verdict.cost, *cost);
  decision.conventions.emplace_back("property \"cost\"", *cost);
}

std::string Judge::BlockingLayerOf(int layer) const {
  const MapLayer& entry = map_.info.layers[layer];
  if (roles_[layer] != LayerRole::kCollision && roles_[layer] != LayerRole::kWalls) return "";
  return IsBlockingName(entry.class_name) ? "class " + QuoteName(entry.class_name)
                                          : "layer " + QuoteName(entry.name);
}

std::string Judge::BlockingNameOf(const Traits& traits) const {
  if (traits.blocks_by_convention) return "ids that are not empty";
  for (const std::string& name : NamesOf(traits, map_.info)) {
    if (IsBlockingName(name)) return (traits.value >= 0 ? "value " : "class ") + QuoteName(name);
  }
  return "";
}

Verdict Judge::Record(const Sheet& sheet, const Subject& subject) {
  Decision decision = Decide(subject);
  Verdict& verdict = decision.verdict;
  for (const Naming& naming : decision.rules) {
    Count(subject, naming.rule, cost_of_name_[naming.rule], false);
  }
  for (const auto& [name, cost] : decision.conventions) Count(subject, name, cost, true);
  if (!decision.opened_by.empty() && !verdict.Blocks()) {
    complaints_.insert(
        absl::StrFormat("%s: the cost of %s opens what a property or a collision shape would block",
                        Prefix(), QuoteName(decision.opened_by)));
  }
  verdict.clarity = ClarityOf(sheet, subject, verdict.Blocks());
  outcomes_->Add(subject, verdict);
  return std::move(verdict);
}

Clarity Judge::ClarityOf(const Sheet& sheet, const Subject& subject, bool blocks) {
  const auto hints_of = [&](const Properties& properties) {
    Hints hints = HintsIn(properties);
    if (!hints.complaint.empty()) {
      complaints_.insert(absl::StrFormat("%s: layer %s: %s", map_.file,
                                         QuoteName(PathOf(map_.info.layers[sheet.layer])),
                                         hints.complaint));
    }
    return hints;
  };
  Clarity clarity;
  if (rules_.conventions || subject.traits.is_water) {
    clarity = ClarityByConvention(map_, subject.traits, subject.layer, hints_of);
  }
  const auto count = [&](const std::string& name, bool convention) {
    auto match = std::ranges::find(see_through_, name, &MapMatch::name);
    if (match == see_through_.end())
      match = see_through_.insert(match, {profile_, name, convention});
    match->tiles += subject.tiles;
    match->objects += subject.objects;
  };
  for (const Naming& naming : NamingsOf(map_, subject, ruled_see_through_)) {
    clarity = {.blocks_sight = false, .blocks_bullets = false, .by_rule = true};
    count(naming.rule, false);
  }
  if (blocks && !clarity.blocks_sight && !clarity.by_rule) count(clarity.reason, true);
  return clarity;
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

std::vector<std::string> Judge::Report(MapInfo& info) const {
  const std::vector<MapOutcome> outcomes = outcomes_->List(profile_);
  info.matches.insert(info.matches.end(), matches_.begin(), matches_.end());
  info.see_through.insert(info.see_through.end(), see_through_.begin(), see_through_.end());
  info.outcomes.insert(info.outcomes.end(), outcomes.begin(), outcomes.end());

  std::vector<std::string> warnings;
  // An open Moving AI map says so in its own letters.
  if (!has_effect_ && (map_.info.format != MapFormat::kMovingAi || !cost_of_name_.empty())) {
    warnings.push_back(absl::StrFormat("%s: nothing blocks or costs, so name what should; %s",
                                       Prefix(), ListNames(map_)));
  }
  warnings.insert(warnings.end(), complaints_.begin(), complaints_.end());
  if (!rules_.conventions) return warnings;
  for (const std::string& doubt : DoubtsAbout(map_, rules_, roles_, outcomes)) {
    warnings.push_back(absl::StrFormat("%s: %s", Prefix(), doubt));
  }
  return warnings;
}

}  // namespace flownav::formats
