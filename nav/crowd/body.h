// What passes between the phases of a stride for each agent. All lengths are in cells.
#pragma once

#include <bit>
#include <cstdint>

#include "nav/crowd/spot.h"
#include "nav/fields/update.h"
#include "profiles/grid/slot_ids.h"

namespace flownav::internal {

// In order of rank.
enum class Stance : uint8_t {
  kHolding,
  kInRange,  // It has arrived within a range, and stands firm there.
  kMoving,
  kIdle,
};

// Agents of one party are mates: they do not dodge each other, nor make way for each other.
inline constexpr uint32_t kNoParty = 0x7fffffff;
inline constexpr uint32_t kAtRest = ~kNoParty;

// What an agent's orders ask of the crowd.
struct Intent {
  Vec2 want = {};            // A unit vector, or zero.
  float pace = 0;            // The speed at which to go that way, if it can.
  float room = kInfinity;    // How far off its journey ends, as the crow flies.
  float runway = kInfinity;  // It goes no faster than it can stop within this.
  // Among agents of one stance and priority, the lower goes first. For a mover it is the cost of
  // what is left of its route.
  float rank = 0;
  float dearest = 0;  // It may step on ground of this cost, however cheap its own is.
  uint32_t party = kNoParty;
  // It passes through the movers of this party, or with kAtRest, through those at rest.
  uint32_t slips_past = kNoParty;
  uint32_t target = kNoSlot;  // It goes up to this agent, and not round it.
  Stance stance = Stance::kIdle;
  bool settled = false;  // It is at rest at its party's goal.
  bool herded = false;   // At rest, it makes way for its party by walking on ahead of them.
  bool waits = false;    // It stands still for as long as it is held up.
};

// An agent as its neighbours see it. The kernel reads it four words at a time.
struct alignas(64) Body {
  Spot at;
  Vec2 velocity;

  Vec2 want;          // Zero unless it is a mover.
  uint64_t rank = 0;  // The lower goes first.

  float radius = 0;
  float speed = 0;
  float mass = 0;
  uint32_t party = 0;  // With its top bit set if it has a target.

  uint32_t target = kNoSlot;
  uint32_t slot = 0;
  uint32_t team_settled = 0;  // Its team, times two, plus one if it has settled.
  uint32_t slips_past = kNoParty;

  Stance stance() const;
  float cost() const;  // For a mover, of what is left of its route.
  bool IsOfParty(uint32_t other) const { return (party & kNoParty) == other; }
};

inline constexpr int kStanceShift = 61;
inline constexpr int kPriorityShift = 53;

inline Stance Body::stance() const { return static_cast<Stance>(rank >> kStanceShift); }

inline float Body::cost() const {
  return std::bit_cast<float>(static_cast<uint32_t>(rank >> kSlotBits) & 0x7fffffff);
}

// Ties go to the lower slot, so that every peer agrees.
inline uint64_t RankOf(Stance stance, uint8_t priority, float rank, uint32_t slot) {
  return uint64_t{static_cast<uint8_t>(stance)} << kStanceShift |
         static_cast<uint64_t>(255 - priority) << kPriorityShift |
         uint64_t{std::bit_cast<uint32_t>(rank) & 0x7fffffff} << kSlotBits | slot;
}

// What only its own steering needs. The kernel reads it four words at a time.
struct alignas(32) Plan {
  enum Trait : uint32_t {
    kLimited = 1,  // It has an acceleration or a turn rate, and so a Vehicle.
    kWalled = 2,   // A wall, or ground that is too dear, is within reach.
    kDetouring = 4,
    kHerded = 8,  // See Intent for these two.
    kWaits = 16,
  };

  Vec2 want;  // AdjustWay changes it.
  float pace = 0;
  float seconds = 0;  // Of this stride, or 0 if it takes none.

  float top_speed = 0;
  float room = 0;
  float dearest = 0;
  uint32_t traits = 0;

  bool Is(Trait trait) const { return (traits & trait) != 0; }
};

struct alignas(16) Course {
  Vec2 drive;
  Vec2 heading;  // Steering leaves it zero if there is no change.
};

struct alignas(32) Vehicle {
  Course was;
  float runway = 0;
  float acceleration = 0;
  float turn_rate = 0;
};

struct alignas(16) Stride {
  Vec2 move;
  float most = 0;     // Pushes may lengthen the move to this.
  float seconds = 0;  // As in its Plan.
};

}  // namespace flownav::internal
