#include "nav/levels/formats/see_through.h"

#include <optional>
#include <vector>

#include "nav/levels/formats/census.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {

Clarity ClarityByConvention(const MapDescription& map, const Traits& traits, int layer,
                            absl::FunctionRef<Hints(const Properties&)> hints_of) {
  std::optional<bool> sight;
  std::optional<bool> bullets;
  std::string reason;
  const auto consider = [&](const Properties& properties, const std::string& kind,
                            const std::vector<std::string>& names, bool is_water) {
    const Hints hints = hints_of(properties);
    if (!bullets) bullets = hints.blocks_bullets;
    if (!sight && hints.blocks_sight) {
      sight = hints.blocks_sight;
      reason = "property \"blocks_sight\"";
    }
    for (const std::string& name : names) {
      if (sight || !(is_water || IsSeeThroughName(name))) continue;
      sight = false;
      reason = kind + " " + QuoteName(name);
    }
  };
  std::vector<std::string> own = NamesOf(traits, map.info);
  own.insert(own.end(), traits.aliases.begin(), traits.aliases.end());
  consider(traits.properties, traits.value >= 0 ? "value" : "class", own, traits.is_water);
  for (; layer >= 0; layer = map.layers[layer].group) {
    consider(map.layers[layer].properties, "layer", NamesOf(map.info.layers[layer]), false);
  }
  return {.blocks_sight = sight.value_or(true),
          .blocks_bullets = bullets.value_or(sight.value_or(true)),
          .reason = reason};
}

}  // namespace flownav::formats
