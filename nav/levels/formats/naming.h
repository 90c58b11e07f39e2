// Which rules name a tile or an object, and from how near.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "nav/levels/formats/description.h"

namespace flownav::formats {

inline constexpr char kCollisionShapes[] = "collision shapes";

// Some like tiles of one sheet, or one object.
struct Subject {
  const Traits& traits;
  int layer = -1;  // The one that speaks for it, if any.
  int64_t tiles = 0;
  int64_t objects = 0;
};

// Calls `visit(distance, properties, layer)` for the subject itself, at 0 and with layer -1, then
// for its layer, and for each group round that.
template <class Visit>
void ForEachLevel(const MapDescription& map, const Subject& subject, Visit visit) {
  int distance = 0;
  visit(distance, subject.traits.properties, -1);
  for (int layer = subject.layer; layer >= 0; layer = map.layers[layer].group) {
    visit(++distance, map.layers[layer].properties, layer);
  }
}

// The same as `visit(distance, name, value)`, for the nearest property of each name.
template <class Visit>
void ForEachProperty(const MapDescription& map, const Subject& subject, Visit visit) {
  std::vector<const Properties*> nearer;
  ForEachLevel(map, subject, [&](int distance, const Properties& properties, int /*layer*/) {
    for (const auto& [name, value] : properties) {
      bool hidden = false;
      for (const Properties* other : nearer) hidden = hidden || other->contains(name);
      if (!hidden) visit(distance, name, value);
    }
    if (!properties.empty()) nearer.push_back(&properties);
  });
}

// Whether a property with this value counts as there: it is not empty, false or 0.
bool IsSet(const std::string& value);

struct Naming {
  std::string rule;
  int distance = 0;
  // The collision shapes or the property of a convention, if the rule names it only by that.
  std::string convention = {};
};

// Those of `rules` that name it, each once and nearest first.
std::vector<Naming> NamingsOf(const MapDescription& map, const Subject& subject,
                              const std::set<std::string>& rules);

// Those of `rules` that name nothing in the map, whether placed or only defined.
std::set<std::string> UnknownNames(const MapDescription& map, std::set<std::string> rules);

}  // namespace flownav::formats
