// Which tiles and objects of a map let sight and bullets pass, though they block.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "nav/levels/formats/conventions.h"
#include "nav/levels/formats/description.h"

namespace flownav::formats {

struct Clarity {
  bool blocks_sight = true;
  bool blocks_bullets = true;  // Only an object can differ in the two.
  bool by_rule = false;
  std::string reason = {};  // The convention by which it does not block sight.
};

// What is nearest speaks first: its own properties and names, then those of `layer`, which may be
// -1, and of each group round that.
Clarity ClarityByConvention(const MapDescription& map, const Traits& traits, int layer,
                            absl::FunctionRef<Hints(const Properties&)> hints_of);

}  // namespace flownav::formats
