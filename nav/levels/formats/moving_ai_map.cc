// A .map file is a header of "type octile", "height H" and "width W", the word "map", and then H
// lines of W letters.
#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "flownav/formats/moving_ai.h"
#include "flownav/limits.h"
#include "nav/levels/formats/read_file.h"
#include "nav/levels/formats/readers.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/utf8_path.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

bool IsOpenTile(char tile) { return tile == '.' || tile == 'G' || tile == 'S'; }
bool IsTile(char tile) {
  return IsOpenTile(tile) || tile == '@' || tile == 'O' || tile == 'T' || tile == 'W';
}

// Keywords are short, so a long word need not be copied whole to tell that it is none.
std::string AsKeyword(std::string_view word) {
  return absl::AsciiStrToLower(std::string(word.substr(0, 16)));
}

absl::Status ParseSide(const TextLines& lines, std::string_view key, std::string_view value,
                       int& side) {
  if (side != 0) return lines.LineError(absl::StrFormat("the header gives the %s twice", key));
  const char* const end = value.data() + value.size();
  const std::from_chars_result parsed = std::from_chars(value.data(), end, side);
  const bool is_number = !value.empty() && parsed.ptr == end && value.front() != '-';
  if (is_number && (parsed.ec != std::errc() || side > kMaxGridSide)) {
    return lines.LineError(absl::StrFormat("the %s %s is past the limit of %d cells a side", key,
                                           Quote(value), kMaxGridSide));
  }
  if (!is_number || side < 1) {
    return lines.LineError(
        absl::StrFormat("the %s must be a whole number above 0, not %s", key, Quote(value)));
  }
  return absl::OkStatus();
}

// Reads up to and including the line "map".
absl::Status ParseHeader(TextLines& lines, MovingAiMap& map) {
  while (const std::optional<std::string_view> line = lines.Next()) {
    std::string_view value = *line;
    const std::string key = AsKeyword(TakeWord(value));
    value = Trim(value);
    if (key == "height" || key == "width") {
      FLOWNAV_RETURN_IF_ERROR(
          ParseSide(lines, key, value, key == "width" ? map.columns : map.rows));
    } else if (key == "type") {
      if (AsKeyword(value) == "octile") continue;
      return lines.LineError(absl::StrFormat("the type is %s, not \"octile\"", Quote(value)));
    } else if (key == "map" && value.empty()) {
      if (map.rows != 0 && map.columns != 0) return absl::OkStatus();
      return lines.LineError(
          absl::StrFormat("the header gives no %s", map.rows == 0 ? "height" : "width"));
    } else if (key == "version") {
      return lines.LineError("this is a Moving AI scenario, not a map");
    } else {
      return lines.LineError(absl::StrFormat(
          "expected \"type\", \"height\", \"width\" or \"map\" in the header of a Moving AI map, "
          "but found %s",
          Quote(*line)));
    }
  }
  return lines.number() == 0 ? lines.FileError("the file is empty")
                             : lines.LineError("the file ends before the line \"map\"");
}

absl::Status CheckRow(const TextLines& lines, std::string_view row, int columns) {
  if (const auto odd = std::find_if_not(row.begin(), row.end(), IsTile); odd != row.end()) {
    const auto column = static_cast<size_t>(odd - row.begin());
    return lines.LineError(
        absl::StrFormat("character %d is %s, which is none of the tiles . G S T W @ O", column + 1,
                        Quote(row.substr(column, 1))));
  }
  if (row.size() != static_cast<size_t>(columns)) {
    return lines.LineError(
        absl::StrFormat("the row has %d tiles, but the width is %d", row.size(), columns));
  }
  return absl::OkStatus();
}

size_t CountCells(const MovingAiMap& map) {
  return static_cast<size_t>(map.columns) * static_cast<size_t>(map.rows);
}

}  // namespace

bool MovingAiMap::IsBlocked(Cell cell) const {
  if (cell.x < 0 || cell.y < 0 || cell.x >= columns || cell.y >= rows) return true;
  const size_t index = static_cast<size_t>(cell.y) * columns + cell.x;
  return index >= tiles.size() || !IsOpenTile(tiles[index]);
}

absl::StatusOr<MovingAiMap> ParseMovingAiMap(std::string_view text, std::string_view name) {
  TextLines lines(text, name);
  FLOWNAV_RETURN_IF_ERROR(lines.CheckEncoding());
  MovingAiMap map;
  FLOWNAV_RETURN_IF_ERROR(ParseHeader(lines, map));

  // The header is only a claim: never reserve more than the file can fill.
  map.tiles.reserve(std::min(CountCells(map), lines.bytes_left()));
  for (int y = 0; y < map.rows; ++y) {
    const std::optional<std::string_view> row = lines.Next();
    if (!row) {
      return lines.LineError(
          absl::StrFormat("the file ends after %d rows, but the height is %d", y, map.rows));
    }
    FLOWNAV_RETURN_IF_ERROR(CheckRow(lines, *row, map.columns));
    map.tiles.append(*row);
  }
  if (lines.Next()) {
    return lines.LineError(absl::StrFormat("the map has more rows than its height, %d", map.rows));
  }
  return map;
}

absl::StatusOr<MovingAiMap> ReadMovingAiMap(const std::filesystem::path& path) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  return ParseMovingAiMap(text, NameOfPath(path));
}

std::string FormatMovingAiMap(const MovingAiMap& map) {
  std::string text =
      absl::StrFormat("type octile\nheight %d\nwidth %d\nmap\n", map.rows, map.columns);
  for (size_t at = 0; map.columns > 0 && at < map.tiles.size(); at += map.columns) {
    text.append(map.tiles, at, map.columns).push_back('\n');
  }
  return text;
}

absl::Status ApplyMovingAiMap(const MovingAiMap& map, GridProfile& profile) {
  if (map.columns < 0 || map.rows < 0 || map.tiles.size() != CountCells(map)) {
    return absl::InvalidArgumentError(absl::StrFormat("the map has %d tiles, but its size is %dx%d",
                                                      map.tiles.size(), map.columns, map.rows));
  }
  const GridGeometry& grid = profile.grid();
  if (map.columns > grid.columns || map.rows > grid.rows) {
    return absl::OutOfRangeError(absl::StrFormat("the map is %dx%d, but the grid is only %dx%d",
                                                 map.columns, map.rows, grid.columns, grid.rows));
  }
  // A row of chunks at a time, since the largest map would take gigabytes as runs.
  for (int y = 0; y < map.rows; y += kChunkSide) {
    const CellRect band = {0, y, map.columns, std::min(kChunkSide, map.rows - y)};
    const std::string_view tiles = std::string_view(map.tiles).substr(
        static_cast<size_t>(y) * map.columns, static_cast<size_t>(band.rows) * map.columns);
    PaintRuns edit = {.rect = band};
    for (size_t at = 0, end = 0; at < tiles.size(); at = end) {
      end = std::min(tiles.find_first_not_of(tiles[at], at), tiles.size());
      edit.runs.push_back(
          {static_cast<int>(end - at),
           {.blocked = !IsOpenTile(tiles[at]), .cost = 1, .see_through = tiles[at] == 'W'}});
    }
    const Edit whole = std::move(edit);
    FLOWNAV_RETURN_IF_ERROR(profile.Apply({&whole, 1}));
  }
  return absl::OkStatus();
}

MapDescription DescribeMovingAi(const MovingAiMap& source, const std::string& file) {
  MapDescription map = {.file = file};
  std::array<uint32_t, 256> kinds = {};
  for (const char letter : std::string_view(".GSTW@O")) {
    kinds[static_cast<uint8_t>(letter)] =
        map.AddKind({{.classes = {std::string(1, letter)},
                      .own_cost = IsOpenTile(letter) ? 1 : kImpassable,
                      .is_water = letter == 'W'}});
    map.info.classes.push_back({std::string(1, letter)});
  }
  TileBlock tiles = {{0, 0, source.columns, source.rows}};
  for (const char letter : source.tiles) tiles.kinds.Append(kinds[static_cast<uint8_t>(letter)]);
  MakePlainGrid(map, std::move(tiles));
  return map;
}

}  // namespace flownav::formats
