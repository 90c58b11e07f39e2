#include "nav/service/commands/tile_values.h"

#include <string>
#include <utility>
#include "flownav/limits.h"
#include "nav/levels/formats/text.h"
#include "nav/service/commands/group_values.h"
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"

namespace flownav::service {
namespace {

absl::StatusOr<TileRule> ReadTileRule(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(
      value.AllowKeys({"blocked", "cost", "sensor", "groups", "user", "material", "see_through"}));
  TileRule rule;
  FLOWNAV_ASSIGN_OR_RETURN(rule.blocked, value["blocked"].BoolOr(false));
  FLOWNAV_ASSIGN_OR_RETURN(rule.cost, value["cost"].FloatOr(1));
  FLOWNAV_ASSIGN_OR_RETURN(rule.sensor, value["sensor"].BoolOr(false));
  FLOWNAV_ASSIGN_OR_RETURN(rule.sensor_groups, ReadGroups(value["groups"]));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["user"], rule.sensor_user));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["material"], rule.material));
  FLOWNAV_ASSIGN_OR_RETURN(rule.see_through, value["see_through"].BoolOr(false));
  return rule;
}

}  // namespace

absl::StatusOr<StreamedLayer*> FindTileLayer(Context& context, const Argument& command) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string name, command["name"].StringOr(""));
  const auto found = context.tile_layers.find(name);
  if (found != context.tile_layers.end()) return &found->second;
  return absl::NotFoundError("no tile layer has the name " + formats::Quote(name));
}

absl::StatusOr<TileResolver> ReadTileResolver(const Argument& object) {
  TileResolver resolver;
  FLOWNAV_ASSIGN_OR_RETURN(const auto classes,
                           object["classes"].Table("rules by class", ReadTileRule));
  resolver.classes.insert(classes.begin(), classes.end());
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["otherwise"], resolver.otherwise, ReadTileRule));
  return resolver;
}

absl::StatusOr<TileLayout> ReadTileLayout(const Argument& object) {
  TileLayout layout;
  if (const Argument size = object["chunk_size"]; size.present()) {
    if (size.size() != 2) return size.Expected("a pair [columns, rows]");
    FLOWNAV_ASSIGN_OR_RETURN(layout.chunk_columns, size.At(0).Integer(1, kMaxGridSide));
    FLOWNAV_ASSIGN_OR_RETURN(layout.chunk_rows, size.At(1).Integer(1, kMaxGridSide));
  }
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(object["offset"], layout.offset, ReadCell));
  if (const Argument bounds = object["bounds"]; bounds.given()) {
    FLOWNAV_RETURN_IF_ERROR(bounds.AllowKeys({"cell", "size"}));
    FLOWNAV_ASSIGN_OR_RETURN(layout.bounds, ReadCellRect(bounds));
  }
  return layout;
}

std::vector<std::string_view> WithTileLayoutKeys(std::vector<std::string_view> keys) {
  for (const std::string_view key : {"chunk_size", "offset", "bounds"}) keys.push_back(key);
  return keys;
}

absl::StatusOr<std::vector<Cell>> ReadChunks(const Argument& value) {
  return value.List("chunks [[column, row], ...]", ReadCell);
}

}  // namespace flownav::service
