// The constants of steering and contact. A change to any of them changes hashes, and so must raise
// kSimulationVersion.
#pragma once

#include <cstdint>

namespace flownav::internal {

// Neighbours.
inline constexpr float kLook = 1.45f;  // Their range, centre to centre, in sums of radii.
inline constexpr int kMostNeighbours = 16;

// Walking.
inline constexpr float kStride = 0.75f;     // The longest move without looking again, in radii.
inline constexpr int kMostStrides = 256;    // In one substep.
inline constexpr int kFewStrides = 8;       // Only one that is really going fast takes more.
inline constexpr float kDodge = 4;          // The gain of the sidestep.
inline constexpr float kSharpestDodge = 2;  // Its greatest tangent.
inline constexpr float kSlower = 0.9f;  // A mover with less than this share of its speed is passed.
inline constexpr float kAside = 0.5f;   // The share of top speed at which those at rest make way.
inline constexpr float kDodgeRest = 0.4f;  // One at rest is dodged this much as if it came head on.
inline constexpr float kAlign = 0.8f;      // The pull toward the velocity of its mates.
inline constexpr float kSpread = 5;        // The push away from them, across its way.
inline constexpr float kFlockingRoom = 4;  // Both fade over so many cells at the end of its way.
// A mover steps this share of the sum of radii into one who should give way to it.
inline constexpr float kPress = 0.15f;
// Nobody is pushed or dodges onto ground this many times as dear as its own.
inline constexpr float kTooDear = 4;

// The right of way. Times are in seconds.
inline constexpr float kClaimAfter = 0.5f;   // Without progress, after which a mover claims it,
inline constexpr float kUrgentAfter = 2.5f;  // and even of the heavy:
inline constexpr float kHeavy = 3;           // those with this many times its mass.
inline constexpr float kClaimLasts = 0.5f;
inline constexpr float kLongestClaim = 2;
inline constexpr uint8_t kMostLinks = 250;  // This ends a claim that is passed round in a ring.
inline constexpr uint8_t kMostRanks = 16;   // So many of those in range move up for one claim.
inline constexpr float kInPath = 0.3f;  // The least cosine between its way and one who is in that.
inline constexpr float kAgainst =
    0.5f;  // Ways that differ by more than this cosine cannot both go on.
inline constexpr float kBackShare =
    1;  // One that backs off goes this far back for each step aside.

// Vehicles.
inline constexpr float kBraking = 0.9f;   // The share of its acceleration that it plans with.
inline constexpr float kGlancing = 0.7f;  // It glances a wall that leaves this share of its move.

// Going round those who stand firm.
inline constexpr int kSideMemory = 80;  // Strides for which a detour outlasts losing touch.
// A detour that is below this share of its top speed for so many seconds is wedged.
inline constexpr float kWedgedPace = 0.3f;
inline constexpr float kWedgedAfter = 0.5f;
inline constexpr float kFacing = 0.97f;  // A vehicle is wedged only within this cosine of its way.

// Contact.
inline constexpr int kPasses = 3;
inline constexpr float kYield = 0.6f;  // The lower rank's share of an overlap. More packs doors.
inline constexpr float kLeastShare = 1.f / 64;  // The lighter of two gives more, but never all.
inline constexpr float kCoinciding = 1e-4f;  // In sums of radii. Nearer discs part in a fixed way.
inline constexpr float kShove = 1.4f;        // The longest move out of a heap, in top speeds.
inline constexpr float kRest = 0.005f;       // A gap or a move of fewer radii than this is none.

// At rest. A crowd bears a push that nobody feels as overlap, which adds up layer by layer.
inline constexpr float kLeastPush = 0.0015f;  // In radii. Less is not felt.
inline constexpr float kNumbAfter = 2;        // Seconds of being jostled, after which that grows
inline constexpr float kNumbing = 0.02f;      // by this times the square of the seconds more.
inline constexpr float kSqueezed = 0.08f;     // This much overlap makes it try sideways.

}  // namespace flownav::internal
