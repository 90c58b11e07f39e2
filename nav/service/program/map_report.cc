#include "nav/service/program/map_report.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <ostream>
#include <set>
#include <string>
#include <utility>
#include <vector>
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "nav/service/commands/map_values.h"
#include "nav/service/commands/obstacle_values.h"
#include "nav/service/commands/shape_values.h"
#include "nav/service/commands/write_values.h"
#include "nav/service/program/text_table.h"

namespace flownav::service {
namespace {

// What the rules made of one profile's cells.
struct CellTally {
  uint8_t profile = 0;
  int64_t blocked = 0;
  std::map<float, int64_t> open = {};  // By cost.
};

std::vector<CellTally> TallyCells(formats::LoadedMap& map) {
  std::set<uint8_t> profiles = {0};
  for (const formats::MapMatch& match : map.info.matches) profiles.insert(match.profile);
  std::vector<CellTally> tallies;
  for (const uint8_t profile : profiles) {
    const GridProfile& ground = map.world.GetProfile(profile);
    CellTally& tally = tallies.emplace_back(CellTally{.profile = profile});
    for (int y = 0; y < map.world.grid().rows; ++y) {
      for (int x = 0; x < map.world.grid().columns; ++x) {
        ++(ground.IsBlocked({x, y}) ? tally.blocked : tally.open[ground.GetCost({x, y})]);
      }
    }
  }
  return tallies;
}

std::string CountText(int64_t count) { return count == 0 ? "" : std::to_string(count); }
// As --goal and --from take it.
std::string PlaceText(Vec2 point) { return absl::StrFormat("%.7g,%.7g", point.x, point.y); }
std::string EffectText(std::optional<float> cost) {
  return cost ? absl::StrFormat("costs %g", *cost) : "blocks";
}

void PrintMapHeading(std::string_view name, const formats::LoadedMap& map, std::ostream& out) {
  const formats::MapInfo& info = map.info;
  const GridGeometry& grid = map.world.grid();
  const Vec2 size = {static_cast<float>(grid.columns), static_cast<float>(grid.rows)};
  out << absl::StrFormat("%s: %s, %s%s, %dx%d tiles of %gx%g\n", name, NameOf(info.format),
                         NameOf(info.orientation), info.infinite ? ", infinite" : "",
                         info.tiles.columns, info.tiles.rows, info.tile_size.x, info.tile_size.y);
  out << absl::StrFormat("world: %dx%d cells of %g, from %s to %s\n", grid.columns, grid.rows,
                         grid.cell_size, PlaceText(grid.origin),
                         PlaceText(grid.origin + size * grid.cell_size));
  if (info.isometric) {
    out << "positions are logical, and 0,0 is at " << PlaceText(info.isometric->origin)
        << " on screen\n";
  }
}

void PrintMapNames(const formats::MapInfo& info, std::ostream& out) {
  TextTable levels({"level", "world", "from", "to", "#depth", "loaded"});
  for (const formats::MapLevel& level : info.levels) {
    levels.Add({level.name, level.world, PlaceText(level.bounds.low), PlaceText(level.bounds.high),
                std::to_string(level.depth), level.loaded ? "yes" : "no"});
  }
  TextTable layers({"layer", "kind", "group", "class", "#tiles", "#objects"});
  for (const formats::MapLayer& layer : info.layers) {
    layers.Add({layer.name, std::string(NameOf(layer.kind)), layer.group, layer.class_name,
                CountText(layer.tiles), CountText(layer.objects)});
  }
  TextTable classes({"class", "#tiles", "#objects"});
  for (const formats::MapClass& type : info.classes)
    classes.Add({type.name, CountText(type.tiles), CountText(type.objects)});
  TextTable values({"value", "name", "group", "layer", "#tiles"});
  for (const formats::MapValue& value : info.values) {
    values.Add({std::to_string(value.value), value.name, value.group, value.layer,
                CountText(value.tiles)});
  }
  for (const TextTable* table : {&levels, &layers, &classes, &values}) table->Print(out);
}

std::string ObjectEffectText(const Obstacle& obstacle) {
  if (!obstacle.active) return "inactive";
  std::string text = obstacle.deck ? "deck" : EffectText(obstacle.terrain_cost);
  if (obstacle.profiles.empty() || obstacle.profiles == std::vector<uint8_t>{0}) return text;
  text += " for";
  for (const uint8_t profile : obstacle.profiles) absl::StrAppendFormat(&text, " %d", profile);
  return text;
}

void PrintMapObjects(const NavigationManager& world, bool all, std::ostream& out) {
  constexpr size_t kFirstFew = 20;
  const std::vector<ObstacleId> ids = world.ListObstacles();
  const size_t shown = all ? ids.size() : std::min(ids.size(), kFirstFew);
  TextTable objects({"object", "name", "class", "shape", "at", "effect", "properties"});
  for (size_t i = 0; i < shown; ++i) {
    const Obstacle obstacle = *world.GetObstacle(ids[i]);
    std::string properties;
    for (const auto& [key, value] : obstacle.properties)
      absl::StrAppendFormat(&properties, "%s=%s ", key, value);
    objects.Add({std::to_string(ids[i].value), obstacle.name, obstacle.class_name,
                 std::string(ShapeTypeName(obstacle.shape)), PlaceText(obstacle.position),
                 ObjectEffectText(obstacle), properties});
  }
  objects.Print(out);
  if (shown < ids.size())
    out << "... and " << ids.size() - shown << " more; --objects lists them all\n";
}

void PrintMapRules(const formats::MapInfo& info, std::ostream& out) {
  TextTable rules({"rule", "from", "#profile", "effect", "#tiles", "#objects"});
  const auto add = [&](const formats::MapMatch& match, const std::string& effect) {
    rules.Add({match.name, match.convention ? "convention" : "flag", std::to_string(match.profile),
               effect, CountText(match.tiles), CountText(match.objects)});
  };
  for (const formats::MapMatch& match : info.matches) add(match, EffectText(match.cost));
  for (const formats::MapMatch& match : info.see_through) add(match, "see-through");
  rules.Print(out);
}

// Such as "blocks (3 of 40), costs 2". Empty for no effect.
std::string OutcomeText(const formats::MapOutcome& outcome) {
  std::vector<std::string> parts;
  const auto add = [&](int64_t count, const std::string& effect) {
    if (count == outcome.count) parts.push_back(effect);
    if (count > 0 && count < outcome.count) {
      parts.push_back(absl::StrFormat("%s (%d of %d)", effect, count, outcome.count));
    }
  };
  add(outcome.blocked, "blocks");
  add(outcome.costly, outcome.cost ? EffectText(outcome.cost) : "costs vary");
  add(outcome.see_through, "see-through");
  return absl::StrJoin(parts, ", ");
}

void PrintMapOutcomes(const formats::MapInfo& info, std::ostream& out) {
  TextTable outcomes({"name", "kind", "#profile", "outcome"});
  for (const bool has_effect : {true, false}) {
    for (const formats::MapOutcome& outcome : info.outcomes) {
      const std::string text = OutcomeText(outcome);
      if (text.empty() == has_effect) continue;
      outcomes.Add({outcome.name, std::string(NameOf(outcome.kind)),
                    std::to_string(outcome.profile),
                    has_effect ? text : "neither blocks nor costs"});
    }
  }
  outcomes.Print(out);
}

void PrintCellTally(const CellTally& tally, std::ostream& out) {
  out << absl::StrFormat("cells of profile %d: %d blocked", tally.profile, tally.blocked);
  constexpr size_t kMostCostsShown = 6;
  if (tally.open.size() > kMostCostsShown) {
    int64_t open = 0;
    for (const auto& [cost, cells] : tally.open) open += cells;
    out << absl::StrFormat(", %d at costs from %g to %g", open, tally.open.begin()->first,
                           tally.open.rbegin()->first);
  } else {
    for (const auto& [cost, cells] : tally.open)
      out << absl::StrFormat(", %d at cost %g", cells, cost);
  }
  out << '\n';
}

Reply CellTallyJson(const CellTally& tally) {
  Reply open = Reply::array();
  for (const auto& [cost, cells] : tally.open) open.push_back({{"cost", cost}, {"cells", cells}});
  return {{"profile", tally.profile}, {"blocked", tally.blocked}, {"open", std::move(open)}};
}

}  // namespace

void PrintMapText(std::string_view name, formats::LoadedMap& map, bool all_objects,
                  std::ostream& out) {
  PrintMapHeading(name, map, out);
  PrintMapNames(map.info, out);
  PrintMapObjects(map.world, all_objects, out);
  PrintMapRules(map.info, out);
  PrintMapOutcomes(map.info, out);
  out << '\n';
  for (const CellTally& tally : TallyCells(map)) PrintCellTally(tally, out);
}

void PrintMapJson(std::string_view name, formats::LoadedMap& map, std::ostream& out) {
  const GridGeometry& grid = map.world.grid();
  Reply json = {{"map", name},
                {"columns", grid.columns},
                {"rows", grid.rows},
                {"origin", grid.origin},
                {"cell_size", grid.cell_size}};
  json.update(map.info);
  json.update(
      {{"obstacles", Reply::array()}, {"profiles", Reply::array()}, {"warnings", map.warnings}});
  for (const ObstacleId id : map.world.ListObstacles()) {
    json["obstacles"].push_back(Joined({{"id", id}}, *map.world.GetObstacle(id)));
  }
  for (const CellTally& tally : TallyCells(map)) json["profiles"].push_back(CellTallyJson(tally));
  out << ReplyText(std::move(json)) << '\n';
}

}  // namespace flownav::service
