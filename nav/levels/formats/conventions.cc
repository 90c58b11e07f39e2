#include "nav/levels/formats/conventions.h"

#include <algorithm>
#include <initializer_list>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "flownav/limits.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

bool IsOneOf(std::string_view name, std::initializer_list<const char*> words) {
  name = Trim(name);
  return std::any_of(words.begin(), words.end(), [name](const char* word) {
    return absl::EqualsIgnoreCase({name.data(), name.size()}, word);
  });
}

// In lower case, with no spaces, digits, underscores or hyphens.
std::string Squeezed(std::string name) {
  std::erase_if(name,
                [](char c) { return c == ' ' || c == '_' || c == '-' || absl::ascii_isdigit(c); });
  return absl::AsciiStrToLower(name);
}

// Also as "Collision Layer" or "colliders". One with a number may be for only one floor.
bool IsCollisionName(const std::string& name) {
  if (std::ranges::any_of(name, absl::ascii_isdigit)) return false;
  const std::string noun(absl::StripSuffix(Squeezed(name), "layer"));
  return IsOneOf(noun, {"collision", "collisions", "collider", "colliders"});
}

}  // namespace

bool IsBlockingName(std::string_view name) {
  return IsOneOf(name, {"collision", "walls", "obstacles", "solid", "blocked"});
}

bool IsBlockingProperty(std::string_view name) {
  return IsOneOf(name, {"collides", "solid", "blocked"});
}

bool IsCostProperty(std::string_view name) { return IsOneOf(name, {"cost"}); }

bool LooksLikeBlockingName(std::string_view name, bool art_too) {
  const std::string word = Squeezed(std::string(name.substr(name.rfind('/') + 1)));
  if (absl::StrContains(word, "collis") || absl::StrContains(word, "collid")) {
    return !word.starts_with("no");
  }
  return IsOneOf(word, {"blocking", "blockers", "impassable", "unwalkable", "solids"}) ||
         (art_too && IsOneOf(word, {"wall", "walls", "obstacle", "obstacles"}));
}

bool LooksLikeBlockingProperty(std::string_view name_and_value) {
  const std::string_view name = name_and_value.substr(0, name_and_value.find('='));
  const bool is_off = IsOneOf(name_and_value.substr(name.size()), {"=false", "=0"});
  const std::string word(absl::StripPrefix(Squeezed(std::string(name)), "is"));
  if (IsOneOf(word, {"walkable", "passable"})) return is_off;
  return !is_off && !IsBlockingProperty(name) &&
         (IsBlockingName(word) || LooksLikeBlockingName(word, /*art_too=*/true));
}

std::vector<LayerRole> RolesOfLayers(const MapInfo& info) {
  std::set<std::string> with_blocking_values;
  for (const MapValue& value : info.values) {
    if (IsBlockingName(value.name) || IsBlockingName(value.group)) {
      with_blocking_values.insert(value.layer);
    }
  }
  const auto is_collision = [](const MapLayer& layer) {
    return IsCollisionName(layer.name) || IsOneOf(layer.class_name, {"collision"});
  };
  // A collision layer that was left empty says nothing about the walls.
  const bool has_collisions = std::ranges::any_of(info.layers, [&](const MapLayer& layer) {
    return is_collision(layer) && layer.tiles + layer.objects > 0;
  });
  const auto role_of = [&](const MapLayer& layer) {
    if (is_collision(layer)) {
      // LDtk's own templates keep ladders and water in such a layer too.
      const bool by_value =
          !IsBlockingName(layer.name) && with_blocking_values.contains(layer.name);
      return by_value ? LayerRole::kByValue : LayerRole::kCollision;
    }
    if (IsBlockingName(layer.class_name)) return LayerRole::kWalls;
    if (has_collisions && IsOneOf(layer.name, {"walls", "obstacles"})) return LayerRole::kArt;
    return IsBlockingName(layer.name) ? LayerRole::kWalls : LayerRole::kNone;
  };
  std::vector<LayerRole> roles(info.layers.size());
  std::ranges::transform(info.layers, roles.begin(), role_of);
  return roles;
}

bool IsSeeThroughName(std::string_view name) {
  const std::string squeezed = Squeezed(std::string(name));
  absl::string_view noun = squeezed;
  // Any other word may make something else of it, as in "water tower" and "sea wall".
  for (const char* word :
       {"collisions", "collision", "tiles", "tile", "layer", "deep", "shallow"}) {
    absl::ConsumePrefix(&noun, word);
    absl::ConsumeSuffix(&noun, word);
  }
  if (noun != "abyss") absl::ConsumeSuffix(&noun, "s");
  return IsOneOf({noun.data(), noun.size()}, {"water", "river", "lake", "pond", "sea", "ocean",
                                              "moat", "lava", "pit", "hole", "chasm", "abyss"});
}

Hints HintsIn(const Properties& properties) {
  Hints hints;
  for (const auto& [name, text] : properties) {
    std::string wanted;
    const bool of_sight = Squeezed(name) == "blockssight";
    const bool of_bullets = Squeezed(name) == "blocksbullets";
    if (of_sight || of_bullets || IsBlockingProperty(name)) {
      bool flag = false;
      if (!absl::SimpleAtob(std::string(Trim(text)), &flag)) {
        wanted = "true or false";
      } else if (of_sight || of_bullets) {
        (of_sight ? hints.blocks_sight : hints.blocks_bullets) = flag;
      } else if (!hints.blocks.value_or(false)) {
        hints.blocks = flag;
        hints.blocks_property = name;
      }
    } else if (IsCostProperty(name)) {
      const double cost = ParseNumber(text).value_or(0);
      if (cost <= kMaxCost && cost >= std::numeric_limits<float>::min()) {
        hints.cost = static_cast<float>(cost);
        hints.cost_property = name;
      } else {
        wanted = absl::StrFormat("a number above 0 and at most %.0f", kMaxCost);
      }
    }
    if (!wanted.empty()) {
      hints.complaint = absl::StrFormat("the property %s is ignored, since %s is not %s",
                                        QuoteName(name), Quote(text), wanted);
    }
  }
  return hints;
}

}  // namespace flownav::formats
