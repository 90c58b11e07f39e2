// A player who does anything that the API allows, at random.
#pragma once

#include <cstdint>

#include "flownav/flownav.h"
#include "tests/support/random.h"

namespace flownav::test {

// Makes the calls that come before the world's next tick, and returns that tick's length. They
// depend only on `seed` and the world's state, so a loaded or restored world gets the same again.
float PlayAtRandom(NavigationManager& world, uint64_t seed);

// Adds `count` agents of all kinds, in squads of which most have orders.
void Populate(NavigationManager& world, Random& random, int count);

// Samples fields, drops them and asks questions, none of which may change the simulation.
void LookAround(NavigationManager& world, Random& random);

}  // namespace flownav::test
