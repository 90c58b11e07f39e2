// The sizes that flownav accepts. A call that would exceed a limit fails at once and names it: with
// ResourceExhausted if a world is full or a file too large, and otherwise with InvalidArgument.
// Later releases may raise them.
#pragma once

#include <cstddef>

namespace flownav {

inline constexpr int kMaxGridSide = 16384;  // Cells.
inline constexpr int kMaxProfiles = 256;
inline constexpr int kMaxObstacles = 1'000'000;
inline constexpr int kMaxAgents = 1'000'000;
inline constexpr int kMaxSensors = 1'000'000;
inline constexpr int kMaxViewers = 1'000'000;
inline constexpr int kMaxSightCells = 1024;  // A range of sight, on a grid with a longer side.
inline constexpr int kMaxLinks = 65'536;
inline constexpr int kMaxShapePoints = 65'536;
// These three bound the work of one call. docs/limits.md says how each is counted.
inline constexpr int kMaxShapeRows = 1 << 23;     // Rows of cells that a shape's edges cross.
inline constexpr int kMaxGoalOutline = 1 << 21;   // Rows and columns that a goal's edges cross.
inline constexpr int kMaxMarkedChunks = 1 << 21;  // Over all the profiles that show a change.
inline constexpr float kMaxCost = 1'000'000;
inline constexpr float kMaxStartCost = 1e24f;  // So that no distance overflows.
inline constexpr int kMaxUnitCells = 256;      // The width of the widest unit, in cells.
inline constexpr float kMinCellSize = 1e-6f;   // World units.
inline constexpr float kMaxCellSize = 1e9f;

inline constexpr float kLongestSubstep = 0.0625f;  // Seconds.
inline constexpr float kMaxStepSeconds = 64;

inline constexpr size_t kMaxFileBytes = size_t{1} << 30;
inline constexpr size_t kMaxCommandBytes = size_t{64} << 20;
inline constexpr int kMaxNesting = 64;

}  // namespace flownav
