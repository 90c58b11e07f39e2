#include "nav/service/commands/map_values.h"

#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

// An IntGrid value, a CSV id or a grey may be given as the number that it is.
absl::StatusOr<std::string> ReadRuleName(const Argument& value) {
  if (value.is_string()) return value.String();
  const absl::StatusOr<int64_t> number = value.Integer(-kMaxJsonInteger, kMaxJsonInteger);
  if (!number.ok()) return value.Expected("a name or a whole number");
  return std::to_string(*number);
}

}  // namespace

absl::StatusOr<formats::MapRules> ReadMapRuleKeys(const Argument& object, bool conventions) {
  formats::MapRules rules;
  if (object["blocked"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(rules.blocked, object["blocked"].List("names", ReadRuleName));
  }
  if (object["costs"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(rules.costs, object["costs"].Table("costs by name", ReadFloat));
  }
  if (object["see_through"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(rules.see_through, object["see_through"].List("names", ReadRuleName));
  }
  FLOWNAV_ASSIGN_OR_RETURN(rules.conventions, object["conventions"].BoolOr(conventions));
  return rules;
}

void to_json(Reply& json, const formats::MapOutcome& outcome) {
  json = {{"name", outcome.name},       {"kind", NameOf(outcome.kind)},
          {"profile", outcome.profile}, {"count", outcome.count},
          {"blocked", outcome.blocked}, {"costly", outcome.costly},
          {"cost", outcome.cost},       {"see_through", outcome.see_through}};
}

void to_json(Reply& json, const formats::MapLayer& layer) {
  json = {{"name", layer.name},        {"kind", NameOf(layer.kind)}, {"group", layer.group},
          {"class", layer.class_name}, {"tiles", layer.tiles},       {"objects", layer.objects}};
}

void to_json(Reply& json, const formats::MapClass& type) {
  json = {{"name", type.name}, {"tiles", type.tiles}, {"objects", type.objects}};
}

void to_json(Reply& json, const formats::MapValue& value) {
  json = {{"name", value.name},
          {"layer", value.layer},
          {"value", value.value},
          {"group", value.group},
          {"tiles", value.tiles}};
}

void to_json(Reply& json, const formats::MapLevel& level) {
  json = {{"name", level.name},
          {"world", level.world},
          {"bounds", level.bounds},
          {"depth", level.depth},
          {"loaded", level.loaded}};
}

void to_json(Reply& json, const formats::MapMatch& match) {
  json = {{"name", match.name}, {"profile", match.profile}, {"convention", match.convention},
          {"cost", match.cost}, {"tiles", match.tiles},     {"objects", match.objects}};
}

void to_json(Reply& json, const formats::IsometricProjection& projection) {
  json = {{"tile_size", {projection.tile_width, projection.tile_height}},
          {"origin", projection.origin}};
}

void to_json(Reply& json, const formats::MapInfo& info) {
  json = {{"format", NameOf(info.format)}, {"orientation", NameOf(info.orientation)},
          {"infinite", info.infinite},     {"tiles", info.tiles},
          {"tile_size", info.tile_size},   {"projection", info.isometric},
          {"layers", info.layers},         {"classes", info.classes},
          {"values", info.values},         {"levels", info.levels},
          {"rules", info.matches},         {"see_through", info.see_through},
          {"outcomes", info.outcomes}};
}

}  // namespace flownav::service
