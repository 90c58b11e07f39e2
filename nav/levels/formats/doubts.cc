#include "nav/levels/formats/doubts.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_format.h"
#include "nav/levels/formats/census.h"
#include "nav/levels/formats/outcomes.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/tile_cover.h"

namespace flownav::formats {
namespace {

class Doubter {
 public:
  Doubter(const MapDescription& map, const MapRules& rules, const std::vector<LayerRole>& roles,
          const std::vector<MapOutcome>& outcomes)
      : map_(map), rules_(rules), roles_(roles), outcomes_(outcomes) {
    ruled_.insert(rules.blocked.begin(), rules.blocked.end());
    for (const auto& [name, cost] : rules.costs) ruled_.insert(name);
    for (const MapOutcome& outcome : outcomes) by_name_[{outcome.kind, outcome.name}] = &outcome;
    for (const MapValue& value : map.info.values) values_[value.layer].push_back(&value);
  }

  std::vector<std::string> List() && {
    for (size_t i = 0; i < roles_.size(); ++i) {
      const MapLayer& layer = map_.info.layers[i];
      if (roles_[i] == LayerRole::kNone) continue;
      settled_.insert(PathOf(layer));
      if (IsRuled(NamesOf(layer))) continue;
      if (roles_[i] == LayerRole::kArt) {
        DoubtArt(layer);
      } else if (layer.kind == MapLayerKind::kIntGrid) {
        DoubtValues(layer);
      }
    }
    for (const Sheet& sheet : map_.sheets) {
      if (map_.info.format == MapFormat::kTiled && roles_[sheet.layer] == LayerRole::kCollision) {
        DoubtClasses(sheet);
      }
    }
    if (map_.info.format == MapFormat::kCsv && !rules_.blocked.empty()) DoubtOtherIds();
    DoubtLookalikes();
    return std::move(doubts_);
  }

 private:
  bool IsRuled(const std::vector<std::string>& names) const {
    return std::ranges::any_of(names, [&](const auto& name) { return ruled_.contains(name); });
  }

  MapOutcome OutcomeOf(MapNameKind kind, const std::string& name) const {
    const auto found = by_name_.find({kind, name});
    return found == by_name_.end() ? MapOutcome{} : *found->second;
  }

  void DoubtArt(const MapLayer& layer) {
    const MapOutcome outcome = OutcomeOf(MapNameKind::kLayer, PathOf(layer));
    if (outcome.blocked == outcome.count) return;
    doubts_.push_back(absl::StrFormat(
        "layer %s is taken for art, since the map has a collision layer; name it in a rule if it "
        "should block too",
        QuoteName(PathOf(layer))));
  }

  // Such a layer may hold ladders and water too, or walls under other names.
  void DoubtValues(const MapLayer& layer) {
    const std::vector<const MapValue*>& values = values_[layer.name];
    std::vector<std::string> blocking;
    std::vector<std::string> open;
    bool is_plain = true;
    for (const MapValue* value : values) {
      if (IsRuled(NamesOf(*value))) return;
      if (value->tiles == 0) continue;
      is_plain = is_plain && (IsBlockingName(value->name) || IsBlockingName(value->group));
      (OutcomeOf(MapNameKind::kValue, RuleNameOf(*value)).blocked > 0 ? blocking : open)
          .push_back(QuoteName(value->name.empty() ? std::to_string(value->value) : value->name));
    }
    if (values.size() < 2 || is_plain) return;
    doubts_.push_back(absl::StrFormat(
        "layer %s has several values; those that block are %s%s; a rule can block a value, or open "
        "it with a cost of 1",
        QuoteName(layer.name), blocking.empty() ? "none" : JoinSome(blocking),
        open.empty() ? "" : ", and not " + JoinSome(open)));
  }

  // In Tiled, classes tell such things apart.
  void DoubtClasses(const Sheet& sheet) {
    const MapLayer& layer = map_.info.layers[sheet.layer];
    std::set<std::string> classes;
    const auto add = [&](const Traits& traits) {
      classes.insert(traits.classes.empty() ? "" : traits.classes.front());
    };
    std::vector<bool> seen(map_.kinds.size());
    ForEachRun(sheet, [&](Cell /*first*/, int /*length*/, uint32_t kind) {
      if (!seen[kind]) add(map_.kinds[kind].traits);
      seen[kind] = true;
    });
    for (const MapObject& object : sheet.objects) add(object.traits);
    if (classes.size() < 2 || IsRuled(NamesOf(layer)) ||
        IsRuled({classes.begin(), classes.end()})) {
      return;
    }
    std::vector<std::string> blocking;
    bool is_plain = true;
    for (const std::string& name : classes) {
      if (OutcomeOf(MapNameKind::kClass, name).blocked == 0) continue;
      is_plain = is_plain && (IsBlockingName(name) || LooksLikeBlockingName(name, true));
      blocking.push_back(QuoteName(name));
    }
    if (is_plain) return;
    doubts_.push_back(absl::StrFormat(
        "layer %s has several classes; those that block are %s; a cost of 1 opens one",
        QuoteName(PathOf(layer)), JoinSome(blocking)));
  }

  void DoubtOtherIds() {
    std::vector<std::string> others;
    for (const MapOutcome& id : outcomes_) {
      if (id.blocked > 0 && !ruled_.contains(id.name)) others.push_back(id.name);
    }
    if (others.empty()) return;
    doubts_.push_back(absl::StrFormat(
        "the ids %s block too, since they are not empty; turn the conventions off to block only "
        "those that are named",
        JoinSome(others)));
  }

  void DoubtLookalikes() {
    // Otherwise another warning lists all the names.
    if (std::ranges::none_of(outcomes_,
                             [](const auto& of) { return of.blocked + of.costly > 0; })) {
      return;
    }
    const bool has_collisions = std::ranges::count(roles_, LayerRole::kCollision) > 0;
    std::vector<std::string> names;
    for (const MapOutcome& outcome : outcomes_) {
      const std::string& name = outcome.name;
      if (outcome.blocked + outcome.costly > 0 || ruled_.contains(name) ||
          settled_.contains(name)) {
        continue;
      }
      const bool is_like = outcome.kind == MapNameKind::kProperty
                               ? LooksLikeBlockingProperty(name)
                               : outcome.kind != MapNameKind::kShapes &&
                                     LooksLikeBlockingName(name, /*art_too=*/!has_collisions);
      if (is_like) names.push_back(absl::StrFormat("%s %s", NameOf(outcome.kind), QuoteName(name)));
    }
    if (names.empty()) return;
    doubts_.push_back(absl::StrFormat(
        "no convention knows %s, so that does not block; name it in a rule if it should",
        JoinSome(names)));
  }

  const MapDescription& map_;
  const MapRules& rules_;
  const std::vector<LayerRole>& roles_;
  const std::vector<MapOutcome>& outcomes_;
  std::set<std::string> ruled_;
  std::set<std::string> settled_;  // Layers that the conventions know.
  std::map<std::pair<MapNameKind, std::string>, const MapOutcome*> by_name_;
  std::map<std::string, std::vector<const MapValue*>> values_;  // By layer.
  std::vector<std::string> doubts_;
};

}  // namespace

std::vector<std::string> DoubtsAbout(const MapDescription& map, const MapRules& rules,
                                     const std::vector<LayerRole>& roles,
                                     const std::vector<MapOutcome>& outcomes) {
  return Doubter(map, rules, roles, outcomes).List();
}

}  // namespace flownav::formats
