// Decides what each tile and object does to one profile, by its rules or else by convention.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "flownav/formats/load_map.h"
#include "nav/levels/formats/conventions.h"
#include "nav/levels/formats/description.h"
#include "nav/levels/formats/see_through.h"

namespace flownav::formats {

struct Verdict {
  float cost = 1;             // Of the whole cell or object. kImpassable blocks it.
  bool shapes_block = false;  // A tile's collision shapes.
  Clarity clarity = {};
};

class Judge {
 public:
  // Both must outlive this.
  Judge(const MapDescription& map, const MapRules& rules, uint8_t profile);

  // Returns InvalidArgument for a cost out of range, or a name that the map does not have.
  absl::Status CheckRules() const;

  Verdict OfTiles(const Sheet& sheet, const Traits& traits, int64_t count);
  Verdict OfObject(const Sheet& sheet, const MapObject& object);

  uint8_t profile() const { return profile_; }
  std::string Prefix() const;  // For messages: the file, and the profile unless it is 0.
  // About all that it has been asked so far.
  const std::vector<MapMatch>& matches() const { return matches_; }
  const std::vector<MapMatch>& see_through() const { return see_through_; }
  std::vector<std::string> Warnings() const;

 private:
  struct Subject {
    const Traits& traits;
    int layer = 0;
    bool takes_from_layer = true;
    int64_t tiles = 0;
    int64_t objects = 0;
  };

  bool ShapesAreNamed() const;
  Verdict Decide(const Subject& subject);
  Verdict WithClarity(const Subject& subject, Verdict verdict);
  std::set<std::string> AllNamesOf(const Subject& subject) const;
  float ByRules(const Subject& subject);
  Verdict ByConvention(const Subject& subject);
  Hints HintsOf(const Properties& properties, int layer);
  std::string BlockingLayerOf(int layer) const;
  std::string BlockingNameOf(const Traits& traits) const;
  void Count(const Subject& subject, const std::string& name, float cost, bool convention = true);

  const MapDescription& map_;
  const MapRules& rules_;
  uint8_t profile_;
  std::map<std::string, float> cost_of_name_;  // The rules.
  std::set<std::string> layers_with_blocking_values_;
  std::vector<MapMatch> matches_;
  std::vector<MapMatch> see_through_;
  std::map<std::pair<std::string, float>, size_t> match_index_;
  std::set<std::string> complaints_;
  bool has_effect_ = false;
};

}  // namespace flownav::formats
