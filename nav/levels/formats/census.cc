#include "nav/levels/formats/census.h"

#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

// `tally` is all zeros before and after, so that a sheet costs no more than its own tiles.
std::vector<KindCount> CountKinds(const Sheet& sheet, std::vector<int64_t>& tally) {
  std::vector<KindCount> counts;
  const auto add = [&](uint32_t kind, int tiles) {
    if (kind == kNoTile) return;
    if (tally[kind] == 0) counts.push_back({kind});
    tally[kind] += tiles;
  };
  for (const TileBlock& block : sheet.blocks) block.kinds.ForEach(add);
  for (const auto& [cell, kind] : sheet.loose_tiles) add(kind, 1);
  for (KindCount& count : counts) count.tiles = std::exchange(tally[count.kind], 0);
  return counts;
}

class NameList {
 public:
  void Add(const std::string& name) {
    if (!name.empty() && seen_.insert(name).second) quoted_.push_back(QuoteName(name));
  }
  void AppendTo(std::vector<std::string>& parts, std::string_view title) const {
    if (!quoted_.empty()) parts.push_back(absl::StrFormat("the %s %s", title, JoinSome(quoted_)));
  }

 private:
  std::set<std::string> seen_;
  std::vector<std::string> quoted_;
};

}  // namespace

std::set<std::string> ClassesOf(const Traits& traits) {
  std::set<std::string> names = traits.aliases;
  names.insert(traits.classes.begin(), traits.classes.end());
  return names;
}

Census TakeCensus(MapDescription& map) {
  MapInfo& info = map.info;
  std::map<std::string, MapClass> classes;
  for (const MapClass& declared : info.classes) classes.try_emplace(declared.name);

  Census census;
  std::vector<int64_t> tally(map.kinds.size());
  for (const Sheet& sheet : map.sheets) {
    int64_t tiles = 0;
    for (const KindCount& count : census.emplace_back(CountKinds(sheet, tally))) {
      const Traits& traits = map.kinds[count.kind].traits;
      for (const std::string& name : ClassesOf(traits)) classes[name].tiles += count.tiles;
      if (traits.value >= 0) info.values[traits.value].tiles += count.tiles;
      tiles += count.tiles;
    }
    for (const MapObject& object : sheet.objects) {
      for (const std::string& name : ClassesOf(object.traits)) ++classes[name].objects;
    }
    if (sheet.is_dressing) continue;
    for (int layer = sheet.layer; layer >= 0; layer = map.layers[layer].group) {
      info.layers[layer].tiles += tiles;
      info.layers[layer].objects += std::ssize(sheet.objects);
    }
  }
  info.classes.clear();
  for (const auto& [name, counts] : classes) {
    info.classes.push_back({name, counts.tiles, counts.objects});
  }
  return census;
}

std::vector<std::string> NamesOf(const MapLayer& layer) {
  return {layer.name, PathOf(layer), layer.class_name};
}

std::vector<std::string> NamesOf(const MapValue& value) {
  std::vector<std::string> names;
  for (const std::string& name : {value.name, value.group, std::to_string(value.value)}) {
    names.push_back(name);
    if (!name.empty() && !value.layer.empty()) names.push_back(value.layer + "/" + name);
  }
  return names;
}

std::vector<std::string> NamesOf(const Traits& traits, const MapInfo& info) {
  return traits.value >= 0 ? NamesOf(info.values[traits.value]) : traits.classes;
}

std::string ListNames(const MapDescription& map) {
  const MapInfo& info = map.info;
  NameList layers;
  NameList classes;
  NameList values;
  NameList properties;
  NameList tilesets;
  map.ForEachPropertyList([&](const Properties& list) {
    for (const auto& [name, value] : list) {
      if (map.IsDesignersProperty(name)) properties.Add(name);
    }
  });
  for (const std::string& name : map.tilesets) tilesets.Add(name);
  for (const MapLayer& layer : info.layers) {
    layers.Add(layer.name);
    classes.Add(layer.class_name);
  }
  for (const MapClass& entry : info.classes) classes.Add(entry.name);
  for (const MapValue& value : info.values) {
    values.Add(value.name.empty() ? std::to_string(value.value) : value.name);
    values.Add(value.group);
  }
  std::vector<std::string> parts;
  layers.AppendTo(parts, "layers");
  classes.AppendTo(parts, "classes");
  values.AppendTo(parts, "values");
  properties.AppendTo(parts, "properties");
  tilesets.AppendTo(parts, "tiles, called tileset/id, of");
  return parts.empty() ? "it has no layers, classes or values"
                       : "it has " + absl::StrJoin(parts, "; ");
}

}  // namespace flownav::formats
