// The update that defines a field: a node's distance, given those of its neighbours.
//
// Distances are whole numbers held in floats: exact up to 2^24, and never overflowing. Each step
// here is monotone in its inputs and gives more than the inputs it uses. So a field has exactly one
// fixed point, and the order in which nodes are updated cannot matter.
#pragma once

#include <algorithm>
#include <limits>

#include "flownav/flow_field.h"

namespace flownav::internal {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

// The lengths of a diagonal step, and of steps that end a third and two thirds of the way from a
// straight neighbour to a diagonal one.
inline constexpr float kRoot2 = 1.41421356f;
inline constexpr float kNearLength = 1.0540926f;
inline constexpr float kFarLength = 1.2018504f;
inline constexpr float kThird = 1.f / 3;
inline constexpr float kTwoThirds = 2.f / 3;
inline constexpr float kGuard = 0x1.000002p-24f;

// To nearest even, for x >= 0, with no call into the maths library.
inline float RoundWhole(float x) { return x < 0x1p23f ? (x + 0x1p23f) - 0x1p23f : x; }

inline float WeightOf(float cost) { return std::max(1.f, RoundWhole(kDistancePerCell * cost)); }

// The least value that counts as above `x`. Past 2^24 a plain addition could be lost.
inline float Above(float x) { return x + std::max(1.f, x * kGuard); }

inline float StraightStep(float a, float weight) { return std::max(a + weight, Above(a)); }
inline float DiagonalStep(float b, float weight) {
  return std::max(b + RoundWhole(weight * kRoot2), Above(b));
}

// `a` is a straight neighbour's distance, and `b` that of an allowed diagonal one beside it.
inline float Candidate(Metric metric, float a, float b, float weight) {
  const float octile = std::min(StraightStep(a, weight), DiagonalStep(b, weight));
  if (metric == Metric::kOctile) return octile;
  if (std::max(a, b) == kInfinity) return octile;
  const float near = (a * kTwoThirds + weight * kNearLength) + b * kThird;
  const float far = (a * kThird + weight * kFarLength) + b * kTwoThirds;
  return std::min(octile, std::max(RoundWhole(std::min(near, far)), Above(std::max(a, b))));
}

}  // namespace flownav::internal
