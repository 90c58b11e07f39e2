// Decides what each tile and object does to one profile. Its rules add to the conventions.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "flownav/formats/load_map.h"
#include "nav/levels/formats/conventions.h"
#include "nav/levels/formats/description.h"
#include "nav/levels/formats/naming.h"
#include "nav/levels/formats/outcomes.h"
#include "nav/levels/formats/verdict.h"

namespace flownav::formats {

class Judge {
 public:
  // Both must outlive this, and `map` must have its counts.
  Judge(const MapDescription& map, const MapRules& rules, uint8_t profile);

  // Returns InvalidArgument for a cost out of range, or a name that the map does not have.
  absl::Status CheckRules() const;

  Verdict OfTiles(const Sheet& sheet, const Traits& traits, int64_t count);
  Verdict OfObject(const Sheet& sheet, const MapObject& object);
  // The same, but with no clarity, and nothing is counted.
  Verdict Foresee(const Sheet& sheet, const Traits& traits) const;
  Verdict Foresee(const Sheet& sheet, const MapObject& object) const;

  uint8_t profile() const { return profile_; }
  std::string Prefix() const;  // For messages: the file, and the profile unless it is 0.
  // Adds what it has counted so far to `info`, and returns the warnings about that.
  std::vector<std::string> Report(MapInfo& info) const;

 private:
  struct Decision {
    Verdict verdict = {};
    std::vector<Naming> rules = {};
    std::vector<std::pair<std::string, float>> conventions = {};  // What each found, and its cost.
    std::string opened_by = {};  // A rule that opens what the designer marked as blocking.
  };

  Decision Decide(const Subject& subject) const;
  void AddConventions(const Subject& subject, Decision& decision) const;
  std::string BlockingLayerOf(int layer) const;
  std::string BlockingNameOf(const Traits& traits) const;
  Verdict Record(const Sheet& sheet, const Subject& subject);
  Clarity ClarityOf(const Sheet& sheet, const Subject& subject, bool blocks);
  void Count(const Subject& subject, const std::string& name, float cost, bool convention);

  const MapDescription& map_;
  const MapRules& rules_;
  uint8_t profile_;
  std::map<std::string, float> cost_of_name_;  // The rules.
  std::set<std::string> ruled_;                // Its keys.
  std::set<std::string> ruled_see_through_;
  std::vector<LayerRole> roles_;

  std::vector<MapMatch> matches_;
  std::vector<MapMatch> see_through_;
  std::map<std::pair<std::string, float>, size_t> match_index_;
  std::unique_ptr<Outcomes> outcomes_;
  std::set<std::string> complaints_;
  bool has_effect_ = false;
};

}  // namespace flownav::formats
