// Who is against whom in one stride.
#pragma once

#include <array>
#include <cstdint>

#include "nav/crowd/tuning.h"

namespace flownav::internal {

struct Contact {
  uint32_t place;  // Of the other body, in the bins.
  float reach;     // The sum of the radii.
  float share;     // The part of an overlap that is ours to take.

  // The other does not give way at all.
  bool firm() const { return share == 1; }
};

inline constexpr uint32_t kPackSize = 8;
template <class T>
using PerMember = std::array<T, kPackSize>;

// The contacts of eight bodies that are next to each other in the bins. Row i holds the i-th of
// each, so a vector works on one contact of several bodies, and each body still meets its own in
// order. That is why the width of the vectors cannot change a sum.
struct alignas(32) Pack {
  // A spare entry names the member itself, with a reach and a share of zero.
  struct Row {
    PerMember<uint32_t> place;
    PerMember<float> reach;
    PerMember<float> share;
  };

  PerMember<uint32_t> count;
  uint32_t depth;  // The rows in use.

  // These have a bit for each member.
  uint8_t striding;  // It moves in this stride. The others are only in the way.
  // Steering finds the rest.
  uint8_t walled;  // See Plan for these two.
  uint8_t numbed;
  uint8_t holding;      // It holds its ground, so no overlap moves it.
  uint8_t resting;      // It is not a mover.
  uint8_t beside_rest;  // Someone near is not a mover,
  uint8_t hemmed;       // and stands firm in its way.
  uint8_t crowded;      // Someone is near, and if it is a vehicle, has made it brake.
  uint8_t urged;        // It may have to start, heed or end a claim.
  uint8_t watchful;     // It is at rest, and someone near whom it would give way to is on the move.

  alignas(32) std::array<Row, kMostNeighbours> rows;
};

}  // namespace flownav::internal
