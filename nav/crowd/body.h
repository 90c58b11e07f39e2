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
  kInRange,  // It has arrived within a range, and stands firm there but for a claim.
  kMoving,
  kIdle,
};

// Agents of one party are mates: they do not dodge each other, nor make way for each other.
inline constexpr int kFileShift = 19;
inline constexpr int kTeamShift = 22;
inline constexpr uint32_t kNoParty = (1 << kFileShift) - 1;
inline constexpr uint32_t kSlotMask = (1 << kSlotBits) - 1;

// What an agent's orders ask of the crowd.
struct Intent {
  Vec2 want = {};            // A unit vector, or zero.
  float pace = 0;            // The speed at which to go that way, if it can.
  float room = kInfinity;    // How far off its journey ends, as the crow flies.
  float runway = kInfinity;  // It goes no faster than it can stop within this.
  // Among agents of one stance and priority, the lower goes first. For a mover it is the cost of
  // what is left of its route.
  float rank = 0;
  float left = 0;     // The same, without the prices of traffic.
  float held_up = 0;  // Seconds for which it has made no progress.
  float dearest = 0;  // It may step on ground of this cost, however cheap its own is.
  uint32_t party = kNoParty;
  uint8_t file = 0;  // Mates with the same one have the same route, and so only queue.
  // It passes through friends in its way whose radius is above this. With 0, also through mates.
  float slips_over = kInfinity;
  uint32_t target = kNoSlot;  // It goes up to this agent, and not round it.
  Stance stance = Stance::kIdle;
  bool settled = false;  // It is at rest at its party's goal.
  bool herded = false;   // At rest, it makes way for its party by walking on ahead of them.
  bool waits = false;    // It stands still for as long as it is held up.
  bool flocks = false;   // It keeps step with its mates, and spreads out beside them.
};

// An agent as its neighbours see it. The kernel reads it four words at a time.
struct alignas(64) Body {
  // The bits of `party` above those of the party itself.
  static constexpr uint32_t kFile = 7 << kFileShift;
  static constexpr uint32_t kTeam = 255 << kTeamShift;
  static constexpr uint32_t kClaims = 0x40000000;  // It has an entry in Step::claims.
  // It has a target, or holds a claim. Otherwise only rank, mass and team count between two movers.
  static constexpr uint32_t kSpecial = 0x80000000;

  enum Trait : uint32_t {
    kSettled = 1,
    kDrives = 2,  // It has a turn rate.
    kBacks = 4,   // It is backing off for a claim.
  };

  Spot at;
  Vec2 velocity;
  Vec2 want;          // Zero unless it is a mover, or backs off.
  uint64_t rank = 0;  // The lower goes first.
  float radius = 0;
  float speed = 0;
  float mass = 0;
  uint32_t party = 0;
  uint32_t target = kNoSlot;
  uint32_t traits = 0;
  float left = 0;  // See Intent for these two.
  float slips_over = kInfinity;

  uint32_t slot() const { return rank & kSlotMask; }
  Stance stance() const;
  uint8_t lowliness() const;  // 255 less its priority.
  bool claims() const { return (party & kClaims) != 0; }
  bool Has(Trait trait) const { return (traits & trait) != 0; }
  bool IsOfParty(uint32_t other) const { return (party & kNoParty) == other; }
  bool IsFriendOf(const Body& other) const { return ((party ^ other.party) & kTeam) == 0; }
  // For one at rest, sooner or later.
  bool WouldMakeWayFor(const Body& mover) const {
    return stance() == Stance::kIdle && IsFriendOf(mover) &&
           (lowliness() >= mover.lowliness() ||
            (Has(kSettled) && IsOfParty(mover.party & kNoParty)));
  }
};

inline constexpr int kStanceShift = 61;
inline constexpr int kPriorityShift = 53;

inline Stance Body::stance() const { return static_cast<Stance>(rank >> kStanceShift); }

inline uint8_t Body::lowliness() const { return static_cast<uint8_t>(rank >> kPriorityShift); }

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
    kHerded = 8,  // See Intent for the rest.
    kWaits = 16,
    kFlocks = 32,
    kNumbed = 64,  // It is at rest, and has been jostled for over kNumbAfter.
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
