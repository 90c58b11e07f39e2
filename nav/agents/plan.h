// What each body does in one substep, and whom it is against. Both are by place in the bins.
#pragma once

#include <array>
#include <cstdint>

#include "nav/agents/body.h"
#include "nav/agents/tuning.h"

namespace flownav::internal {

// The tick kernel reads the floats four at a time, in this order.
struct alignas(32) Plan {
  Vec2 base = {};  // Pushes start from here,
  float most = 0;  // and end within this distance.
  float top_speed = 0;

  float room = 0;   // That of its aim.
  float slack = 0;  // It has reached the end of its last leg within this. Negative on other legs.
  Stance stance = Stance::kIdle;
  bool awake = false;
  // It takes one stride in the open, with no detour, target or limits. After steering: the kernel
  // has moved it.
  bool plain = false;
  bool clear = false;    // No wall is within reach.
  bool trapped = false;  // It is on its way out of a wall.
  bool hemmed = false;   // Someone near stands firm.
  bool reached = false;
  bool watchful = false;  // Someone near is on the move.
};

// What the kernel chose for a plain mover.
struct Course {
  Vec2 drive;
  Vec2 heading;
};

struct Contact {
  uint32_t place;
  float reach;  // The sum of the radii.
  float share;  // The part of an overlap that is ours to take: all of it if the other stands firm.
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
  // Bits by member: movers with no wall and nobody firm near, for whom a push is a plain sum.
  uint32_t loose;
  alignas(32) std::array<Row, kMostNeighbours> rows;

  Contact Get(uint32_t member, uint32_t i) const {
    return {rows[i].place[member], rows[i].reach[member], rows[i].share[member]};
  }
  void Set(uint32_t member, uint32_t i, Contact contact) {
    rows[i].place[member] = contact.place;
    rows[i].reach[member] = contact.reach;
    rows[i].share[member] = contact.share;
  }
};

}  // namespace flownav::internal
