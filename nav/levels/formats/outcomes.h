// Adds up, for each name that a rule could give, what became of the tiles and objects that have it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "nav/levels/formats/description.h"
#include "nav/levels/formats/naming.h"
#include "nav/levels/formats/verdict.h"

namespace flownav::formats {

// The name by which a rule picks out this value alone.
std::string RuleNameOf(const MapValue& value);

class Outcomes {
 public:
  explicit Outcomes(const MapDescription& map);  // It must outlive this.

  void Add(const Subject& subject, const Verdict& verdict);
  // Of the names that are placed: layers in drawing order, classes, values, and then properties.
  std::vector<MapOutcome> List(uint8_t profile) const;

 private:
  struct Property {
    MapOutcome when_set = {};
    std::map<std::string, MapOutcome> by_value = {};
    bool has_many_values = false;  // Or long ones. They are then not listed.
  };

  const MapDescription& map_;
  std::map<std::string, MapOutcome> layers_;  // By path, which several may share.
  std::vector<MapOutcome*> of_layer_;
  std::map<std::string, MapOutcome> classes_;
  std::vector<MapOutcome> values_;
  std::map<std::string, Property> properties_;
  MapOutcome shapes_;
};

}  // namespace flownav::formats
