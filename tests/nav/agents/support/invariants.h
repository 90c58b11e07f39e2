// What must hold for every agent at every tick, checked through the public API alone.
#pragma once

#include <cmath>
#include <ostream>
#include <vector>

#include "tests/support/expect.h"

namespace flownav {

std::ostream& operator<<(std::ostream& out, AgentState state);
std::ostream& operator<<(std::ostream& out, const AgentEvent& event);

namespace test {

inline constexpr float kTick = 0.05f;
inline constexpr float kPi = 3.14159265f;

inline float Dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float Cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline float Norm(Vec2 a) { return std::sqrt(Dot(a, a)); }
inline Vec2 Bearing(float radians) { return {std::cos(radians), std::sin(radians)}; }

// How far the agent's disc is into a blocked cell, as a share of its radius. It is 1 when the
// centre is in one.
float DepthInWall(NavigationManager& world, const AgentOptions& agent);

// Steps the world, and fails if an agent then is not finite, is more than 10% of its radius into
// a wall, or has moved over 1.5 times as far as its speed allows on that terrain. Agents that were
// in a wall already may stay in it, and external agents must not have moved. Those on links are
// free of all that, but must not come off in a wall.
testing::AssertionResult CheckedStep(NavigationManager& world, float dt = kTick);

// The overlap of each touching pair, in percent of the sum of their radii, in rising order. Just
// a zero when none touch.
std::vector<float> Overlaps(NavigationManager& world);

}  // namespace test
}  // namespace flownav
