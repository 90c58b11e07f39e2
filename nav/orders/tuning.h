// The constants of marching, arriving and getting stuck. A change to any of them changes hashes,
// and so must raise kSimulationVersion.
#pragma once

#include <cstddef>

namespace flownav::internal {

// Seconds without headway, beyond what a vehicle's limits need, after which an agent
inline constexpr float kContentAfter = 1;      // makes do with a place at the edge of its goal,
inline constexpr float kStuckAfter = 4;        // is stuck,
inline constexpr float kDetourStuckAfter = 8;  // is stuck though it is going round something,
inline constexpr float kWaitsAfter = 40;       // and stands still until its way is clear,
inline constexpr float kLongestDetour = 250;   // but not before it could go this many radii.

inline constexpr float kMostLost = 16;  // Radii of lost ground that it must win back, at most.

// Arriving.
inline constexpr float kTouch = 1.05f;  // Discs touch within this many sums of radii.
// The share of the ground round a goal that a group should cover, and the least that it may.
inline constexpr float kPacking = 0.6f;
inline constexpr float kLoosePacking = 0.36f;
inline constexpr float kSlowed = 3;       // It is held up if a pace takes this many times as long.
inline constexpr double kMostToCome = 3;  // A blob counts on this many times its area to join it.
inline constexpr float kDrift = 0.6f;     // The share of its way that a filling blob goes a second.
inline constexpr float kFilling = 1.5f;   // Seconds after an arrival for which it does so.
inline constexpr float kLongestFilling = 2 * kFilling;  // For a group that keeps its shape.
inline constexpr float kRimFlow = 2;  // A blob flows round a rim this many times as fast.

// Marches. Lengths are in cells.
inline constexpr float kLeastLead = 32;   // How near one unit comes to its waypoint,
inline constexpr float kLeadInBlobs = 8;  // and how many radii of their blob farther a group stays.
inline constexpr float kNewLead = 1.5f;   // A new waypoint is this many leads away.
// A member has lost its march when its leg costs this much of the front's, and so many leads more.
inline constexpr float kLongerLeg = 1.25f;
inline constexpr float kStraggle = 2;
// A march turns to a route that costs this share or less.
inline constexpr float kClearGain = 0.99f;
// Members share a route within this, and their own spread.
inline constexpr float kPartyReach = 16;
// So much of a coarse route is searched again at a time.
inline constexpr float kDetailedStretch = 768;
// A squad is a horde if it needs more marches than these, and one for each so many cells to go,
inline constexpr float kLeastMarches = 4;
inline constexpr float kCellsForMarch = 64;
inline constexpr size_t kMostSearchedParts = 8;  // or if its goal has more parts than this.

// The schedule of searches.
inline constexpr float kSearchBudget = 4096;  // Cells of route that a substep finds at once.
inline constexpr float kLongestWait = 0.8f;   // Seconds.
inline constexpr float kRespite = 1;          // Seconds between a squad's looks at its routes.

// The fewest cells that a target strays before its followers get a new field.
inline constexpr float kLeastStray = 4;

// A stuck mover by a wall slips past opposing ones in a way this narrow, or after this long.
inline constexpr float kNarrow = 11;       // Radii.
inline constexpr float kLongestJam = 120;  // Seconds.
inline constexpr float kSameWay = 0.5f;    // Routes within this cosine are not opposed.

}  // namespace flownav::internal
