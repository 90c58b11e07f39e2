// The match's map: eight walled bases with three ramps each, and cliffs and lanes between them.
#pragma once

#include <array>

#include "bench/maps/dice.h"
#include "flownav/flownav.h"

namespace flownav::bench {

inline constexpr int kBattlefieldSide = 1024;
inline constexpr int kBaseRadius = 84;
// In order round the map.
inline constexpr std::array<Cell, 8> kBases = {{{130, 130},
                                                {512, 100},
                                                {894, 130},
                                                {924, 512},
                                                {894, 894},
                                                {512, 924},
                                                {130, 894},
                                                {100, 512}}};

// A world of 1-unit cells, with no buildings or agents yet.
NavigationManager MakeBattlefield(Dice& dice);

}  // namespace flownav::bench
