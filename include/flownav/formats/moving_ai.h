// The grid benchmarks of Moving AI: .map files, and the .scen files of problems on them.
//
// The readers take any line ending, a byte order mark and blank lines. They return
// InvalidArgument for bad text, with the file, the line and the cause; the Read functions also
// return NotFound, PermissionDenied, and ResourceExhausted past kMaxFileBytes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "flownav/geometry.h"
#include "flownav/grid_profile.h"

namespace flownav::formats {

struct MovingAiMap {
  int columns = 0;
  int rows = 0;
  // One letter for each cell, row by row: '.' or 'G' ground, 'S' swamp, 'T' trees, 'W' water,
  // and '@' or 'O' out of bounds.
  std::string tiles = {};

  friend bool operator==(const MovingAiMap&, const MovingAiMap&) = default;

  // For a ground unit: all but ground and swamp are blocked, and so is a cell off the map.
  bool IsBlocked(Cell cell) const;
};

// One row of a .scen file.
struct MovingAiProblem {
  int line = 0;  // Where it is in the file, from 1.
  int bucket = 0;
  std::string map_name = {};  // As written. In published files it is often not a usable path.
  int map_columns = 0;
  int map_rows = 0;
  Cell start = {};
  Cell goal = {};
  double length = 0;  // Of the shortest octile route, in cells.

  friend bool operator==(const MovingAiProblem&, const MovingAiProblem&) = default;
};

// `name` stands for the text in errors.
absl::StatusOr<MovingAiMap> ParseMovingAiMap(std::string_view text, std::string_view name);
absl::StatusOr<MovingAiMap> ReadMovingAiMap(const std::filesystem::path& path);

absl::StatusOr<std::vector<MovingAiProblem>> ParseMovingAiScenario(std::string_view text,
                                                                   std::string_view name);
absl::StatusOr<std::vector<MovingAiProblem>> ReadMovingAiScenario(
    const std::filesystem::path& path);

// The text of a .map file.
std::string FormatMovingAiMap(const MovingAiMap& map);

// Replaces the manual edits of `profile` under the map, whose first cell goes to (0, 0). Water is
// see-through. Returns OutOfRange if the map is larger than the grid, and then changes nothing.
absl::Status ApplyMovingAiMap(const MovingAiMap& map, GridProfile& profile);

}  // namespace flownav::formats
