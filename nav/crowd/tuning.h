// The constants of steering and contact. A change to any of them changes hashes, and so must raise
// kSimulationVersion.
#pragma once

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
// A mover steps this share of the sum of radii into one who should give way to it.
inline constexpr float kPress = 0.15f;
// Nobody is pushed or dodges onto ground this many times as dear as its own.
inline constexpr float kTooDear = 4;

// Vehicles.
inline constexpr float kBraking = 0.9f;   // The share of its acceleration that it plans with.
inline constexpr float kGlancing = 0.7f;  // It glances a wall that leaves this share of its move.

// Going round those who stand firm.
inline constexpr int kSideMemory = 80;  // Strides for which a detour outlasts losing touch.
// A detour that is below this share of its top speed for so many seconds is wedged.
inline constexpr float kWedgedPace = 0.3f;
inline constexpr float kWedgedAfter = 0.5f;

// Contact.
inline constexpr int kPasses = 3;
inline constexpr float kYield = 0.6f;  // The lower rank's share of an overlap. More packs doors.
inline constexpr float kLeastShare = 1.f / 64;  // The lighter of two gives more, but never all.
inline constexpr float kCoinciding = 1e-4f;  // In sums of radii. Nearer discs part in a fixed way.
inline constexpr float kShove = 1.4f;        // The longest move, in top speeds.
inline constexpr float kRest = 0.005f;       // A gap or a move of fewer radii than this is none.

// At rest. A crowd bears a push that nobody feels as overlap, which adds up layer by layer.
inline constexpr float kLeastPush = 0.0015f;  // In radii. Less is not felt.
inline constexpr float kNumbAfter = 2;        // Seconds of being jostled, after which that grows
inline constexpr float kNumbing = 0.02f;      // by this times the square of the seconds more.
inline constexpr float kSqueezed = 0.08f;     // This much overlap makes it try sideways.

}  // namespace flownav::internal
