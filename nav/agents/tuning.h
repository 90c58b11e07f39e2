// The constants of the movement model. A change to any of them changes hashes, and so must raise
// kSimulationVersion.
#pragma once

namespace flownav::internal {

// Neighbours.
inline constexpr float kLook = 1.45f;  // Their range, centre to centre, in sums of radii.
inline constexpr int kMostNeighbours = 16;

// Walking.
inline constexpr float kSnap = 0.97f;        // Aim at the goal if the field is within this cosine.
inline constexpr float kStride = 0.75f;      // The longest move without looking again, in radii.
inline constexpr int kMostStrides = 256;     // In one substep.
inline constexpr float kFarthestLine = 128;  // Cells within which a straight way is looked for.
inline constexpr float kDodge = 4;           // The gain of the sidestep.
inline constexpr float kSharpestDodge = 2;   // Its greatest tangent.
inline constexpr float kSlower = 0.9f;  // A mover with less than this share of its speed is passed.
inline constexpr int kSideMemory = 80;  // Strides for which a detour outlasts losing touch.
inline constexpr float kAside = 0.5f;   // The share of top speed at which the idle make way.

// Contact.
inline constexpr int kPasses = 3;
inline constexpr float kYield = 0.6f;  // The lower rank's share of an overlap. More packs doors.
inline constexpr float kLeastShare = 0.2f;   // Between unequal sizes, the smaller gives more,
inline constexpr float kMostShare = 0.8f;    // but never all.
inline constexpr float kCoinciding = 1e-4f;  // In sums of radii. Nearer discs part in a fixed way.
inline constexpr float kShove = 1.4f;        // The longest move, in top speeds.
inline constexpr float kRest = 0.005f;       // At rest, a push of fewer radii than this is ignored.

// A stuck mover by a wall slips past opposing ones in a way this narrow, or after this long.
inline constexpr float kNarrow = 11;       // Radii.
inline constexpr float kLongestJam = 120;  // Seconds.
inline constexpr float kSameWay = 0.5f;    // Routes within this cosine are not opposed.

inline constexpr float kSqueezed = 0.08f;  // At rest, this much overlap makes it try sideways.
inline constexpr float kNumbAfter = 3;     // Seconds of being jostled, after which that grows
inline constexpr float kNumbing = 4;       // by this many times itself a second.

// Arriving.
inline constexpr float kTouch = 1.05f;    // Discs touch within this many sums of radii.
inline constexpr float kPacking = 0.6f;   // The share of the ground that a group should cover.
inline constexpr float kPatience = 2.5f;  // Radii that a second of waiting adds to that ground.
inline constexpr float kDrift = 0.3f;     // The share of its way that a filling blob goes a second.
inline constexpr float kFilling = 1.5f;   // Seconds after an arrival for which it does so.
inline constexpr float kLongestFilling = 2 * kFilling;  // For a group that keeps its shape.

// Seconds without progress after which an agent is stuck; longer while it is going round something.
inline constexpr float kStuckAfter = 4;
inline constexpr float kDetourStuckAfter = 8;
inline constexpr float kLongestDetour = 24;  // Seconds, after which it rests before trying again.
// A detour that is below this share of its top speed for so many seconds is wedged.
inline constexpr float kWedgedPace = 0.3f;
inline constexpr float kWedgedAfter = 0.5f;

}  // namespace flownav::internal
