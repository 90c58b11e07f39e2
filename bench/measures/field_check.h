// Checks of whole fields that share no code with any solver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bench/maps/map.h"

namespace flownav::bench {

struct FieldFacts {
  size_t reached = 0;
  float farthest = 0;
};

// Throws, naming the first wrong cell, unless `distances` is the field to the open cell `goal`, bit
// for bit. It takes one pass and no queue, so it suits maps that are too large for any peer.
FieldFacts CheckField(const Map& map, Cell goal, Metric metric,
                      const std::vector<float>& distances);

// Whether a peer's whole number agrees with a field's float. Floats round past 2^24, so there it
// is enough that both are that far.
bool SameDistance(float ours, uint32_t theirs);
bool SameDistances(const std::vector<float>& ours, std::span<const uint32_t> theirs);

}  // namespace flownav::bench
