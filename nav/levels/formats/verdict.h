#pragma once

#include "nav/levels/formats/description.h"
#include "nav/levels/formats/see_through.h"

namespace flownav::formats {

// What a tile or an object does to one profile.
struct Verdict {
  float cost = 1;             // Of the whole cell or object. kImpassable blocks it.
  bool shapes_block = false;  // A tile's collision shapes.
  Clarity clarity = {};

  bool Blocks() const { return cost == kImpassable || shapes_block; }
};

}  // namespace flownav::formats
