// The way on for a vehicle, which cannot turn or stop at once and so has to look ahead.
//
// It follows the field for as far as it takes to stop, and pulls that trail taut round the posts
// that it passes. The first stretch gives a steady direction, also along a wall that is a staircase
// of cells. The bends between stretches give the speed.
#pragma once

#include <optional>

#include "nav/routes/way.h"

namespace flownav::internal {

// How far a vehicle may swing wide of its route in a bend, in cells. That decides its speed there.
inline constexpr float kSwing = 0.3f;

// How many steps ahead it looks, on ground of this cost.
int SightOn(float cost, const Handling& handling);

// Whether nothing that could bend a route lies as near to `node` as the vehicle looks.
bool IsOpenAround(const Ground& ground, Cell node, const Handling& handling);

// Fills in the direction, posts and runway of `way`. Nothing if the reader would have to solve.
std::optional<Way> ReadWayAhead(FieldReader reader, Cell node, const NodeAnswer& answer,
                                const Handling& handling, Way way);

// The distance in which a vehicle with an acceleration stops from the speed at which it can turn
// from one unit direction to another, when it has `length` of route to do that in.
float RunwayOfBend(Vec2 from, Vec2 to, float length, const Handling& handling);

}  // namespace flownav::internal
