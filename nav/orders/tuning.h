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

inline constexpr int kQueueBeats = 4;  // Substeps between its looks at whether its queue is moving.
inline constexpr float kLongestQueue = 90;  // After so many it is stuck though its queue is moving.
inline constexpr float kPatience =
    10;  // The most seconds for which a moving queue puts off its claim.
inline constexpr float kMostLost = 16;  // Radii of lost ground that it must win back, at most.

inline constexpr float kAnotherWay = 16;  // Cells back from a plug, at which it has left that.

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
inline constexpr float kAsksFor = 6;  // And for which those out of range keep asking for room.
inline constexpr float kSwell = 2;    // How strongly a long blob swells across its way.
inline constexpr float kStray = 2;    // Cells off a wide goal, at which one has left it.
inline constexpr float kRimFlow = 2;  // A blob flows round a rim this many times as fast.

// Going back to its place.
inline constexpr float kCalmAfter = 0.75f;  // Seconds in which no mover has been
inline constexpr float kCalmWithin = 1;     // within this many cells.
inline constexpr float kTrailSight = 5;     // Cells.
inline constexpr size_t kLongestTrail = 512;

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

// Traffic. Lengths are in cells.
inline constexpr float kPricePeriod = 1.25f;  // Seconds.
inline constexpr float kDelayPrice =
    6;  // Added to ground that is covered by units who stand still.
inline constexpr float kOpposed = 0.25f;    // The loss of speed charged for one that comes head on.
inline constexpr float kSlowToMakeWay = 3;  // And for a friend that stands in range.
inline constexpr float kLeastLoss = 0.02f;  // This much is free.
inline constexpr float kForgetting = 2.5f;  // The rate at which a loss of speed fades, a second.
inline constexpr float kStampWidth = 2.5f;  // A unit's delay fades to nothing this far from it.
inline constexpr int kTrafficSight = 48;    // How far ahead a march looks.
// It has prices when its members lose the speed of so many, or sees so many others on its way.
inline constexpr float kWorthPricing = 3;
inline constexpr int kWorthALook = 4;
inline constexpr size_t kMostNewPatches = 64;  // Along a line of plugs, at a time.
inline constexpr float kMostToll = 640;        // For a dearer way, a member ignores the prices.
inline constexpr float kFarthestPriced = 384;  // From the goal of a horde.
inline constexpr size_t kLeastArmy = 128;      // So many members are sure to need prices.

// Keeping together. Lengths are in cells.
inline constexpr float kSquadLength = 3;   // Radii of its blob that a squad may be long.
inline constexpr float kCatchingUp = 4;    // A lag of this much has its full effect on the pace.
inline constexpr float kLeastPace = 0.2f;  // Of a formation that waits for someone.
inline constexpr float kSlotGain =
    2;  // The share of the way to its slot that one makes up a second.
inline constexpr float kElbowRoom =
    3;  // That a formation leaves beside it at a corner, on both sides together.
inline constexpr float kBrush = 4;  // It narrows for a wall that cuts half of this into it.
inline constexpr float kLeastEffort =
    0.05f;  // Below this share of its speed, one is as good as waiting.
inline constexpr float kFarthestSlot = 128;
// One that has no clear way to its place looks for another from so near, and no farther afield.
inline constexpr float kLongestWayRound = 32;
inline constexpr float kWidestSearch = 512;
inline constexpr int kFormationSight = 48;

// The schedule of searches.
inline constexpr float kSearchBudget = 4096;  // Cells of route that a substep finds at once.
inline constexpr float kLongestWait = 0.8f;   // Seconds.
inline constexpr float kRespite = 1;          // Seconds between a squad's looks at its routes.

// Pursuit.
inline constexpr float kLeastStray = 4;   // Cells that a target strays before there is a new field.
inline constexpr float kMostWading = 8;   // Cells that costly ground adds before there is a search.
inline constexpr float kLeastRun = 0.1f;  // Below this share of its speed, a target is at rest.
inline constexpr float kLongestLead = 8;  // Seconds for which it is trusted to hold its course.
inline constexpr float kMostLead =
    0.95f;  // The share of a chaser's speed that may go into leading.
inline constexpr float kLeadOfChaser = 0.75f;  // Of the full lead, for a target that also chases.
inline constexpr float kHeldWithin = 0.6f;  // Of a short range: how far within it a pursuer runs.
inline constexpr float kKeepingUp = 0.25f;  // Seconds for which one in range looks ahead.

inline constexpr float kLongestTurn = 30;  // Seconds that it waits for its turn at a narrow way.
// So many seconds after it would wait, friends slip past each other even where there is room for
// two.
inline constexpr float kLongestJam = 20;
inline constexpr float kSameWay = 0.5f;  // Routes within this cosine are not opposed.

}  // namespace flownav::internal
