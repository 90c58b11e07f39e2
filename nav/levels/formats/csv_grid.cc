// A grid of tile ids, with a row on each line, as editors and spreadsheets export it.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/readers.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/tiled_files.h"
#include "profiles/hash_tables.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

std::optional<int64_t> ParseCsvId(std::string_view field) {
  int64_t id = 0;
  const char* const end = field.data() + field.size();
  if (const auto parsed = std::from_chars(field.data(), end, id);
      parsed.ec != std::errc() || parsed.ptr != end) {
    // Tools for numbers write 1.0 or 1e+00, and a spreadsheet may write 1,0.
    std::string text(field);
    std::replace(text.begin(), text.end(), ',', '.');
    const std::optional<double> number = ParseNumber(text);
    const bool may_be_thousands = text.size() > 4 && text[text.size() - 4] == '.' && text[0] != '0';
    if (!number || may_be_thousands || *number != std::floor(*number) ||
        std::abs(*number) > UINT32_MAX) {
      return std::nullopt;
    }
    id = static_cast<int64_t>(*number);
  }
  if (id < INT32_MIN || id > UINT32_MAX) return std::nullopt;
  // Tiled exports its flips too, in a signed number. A small negative one is an id of its own.
  constexpr int64_t kLeastPlain = -int64_t{kTileNumberBits / 2};
  return id < kLeastPlain || id > kTileNumberBits ? id & kTileNumberBits : id;
}

// The fields of `line` up to its last that is not empty. A separator of ' ' is any white space.
void SplitRow(std::string_view line, char separator, std::vector<std::string_view>& fields) {
  fields.clear();
  while (!line.empty() && fields.size() <= 2 * size_t{kMaxGridSide}) {
    std::string_view field;
    if (separator == ' ') {
      field = TakeWord(line);
    } else {
      const size_t end = std::min(line.find(separator), line.size());
      field = Trim(line.substr(0, end));
      line.remove_prefix(std::min(end + 1, line.size()));
    }
    if (field.size() >= 2 && field.front() == '"' && field.back() == '"') {
      field = Trim(field.substr(1, field.size() - 2));
    }
    fields.push_back(field);
  }
  while (line.empty() && !fields.empty() && fields.back().empty()) fields.pop_back();
}

char SeparatorOf(std::string_view line) {
  for (const char separator : {';', '\t', '|', ','}) {
    if (line.find(separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

// A spreadsheet's #N/A is no comment.
bool IsCsvRemark(std::string_view line) {
  return line == "#" || line.starts_with("# ") || line.starts_with("sep=");
}

class CsvReader {
 public:
  CsvReader(std::string_view text, const std::string& file) : lines_(text, file) {
    map_.file = file;
    map_.info.format = MapFormat::kCsv;
  }

  absl::StatusOr<MapDescription> Read() && {
    std::vector<std::string_view> fields;
    char separator = ' ';
    while (const std::optional<std::string_view> line = lines_.Next()) {
      if (IsCsvRemark(*line)) continue;
      if (tiles_.rect.rows == 0) separator = SeparatorOf(*line);
      SplitRow(*line, separator, fields);
      if (!fields.empty()) FLOWNAV_RETURN_IF_ERROR(AddRow(fields));
    }
    if (tiles_.rect.rows == 0) return lines_.FileError("the file has no tiles");

    // Tiled writes -1 for no tile, and its 0 is a tile. Other tools write 0.
    const int64_t empty = kinds_.contains(-1) ? -1 : 0;
    std::vector<MapValue>& values = map_.info.values;
    std::sort(values.begin(), values.end(),
              [](const MapValue& a, const MapValue& b) { return a.value < b.value; });
    for (size_t i = 0; i < values.size(); ++i) {
      map_.kinds[kinds_[values[i].value]].traits = {
          .value = static_cast<int>(i), .blocks_by_convention = values[i].value != empty};
    }
    MakePlainGrid(map_, std::move(tiles_));
    return std::move(map_);
  }

 private:
  absl::Status PastLimit(const std::string& cause) const {
    return absl::ResourceExhaustedError(lines_.LineError(cause).message());
  }

  absl::Status AddRow(const std::vector<std::string_view>& fields) {
    CellRect& rect = tiles_.rect;
    if (fields.size() > kMaxGridSide || ++rect.rows > kMaxGridSide) {
      return PastLimit(absl::StrFormat("the grid is past the limit of %d a side", kMaxGridSide));
    }
    for (size_t i = 0; i < fields.size(); ++i) {
      const std::optional<int64_t> id = ParseCsvId(fields[i]);
      if (!id) {
        return lines_.LineError(absl::StrFormat(
            "column %d is %s, but a CSV grid has a whole number in each cell, and no header", i + 1,
            fields[i].empty() ? "empty" : Quote(fields[i])));
      }
      uint32_t& kind = kinds_[*id];
      if (kinds_.size() > kMaxValues) {
        return PastLimit(absl::StrFormat("more different ids than the limit of %d", kMaxValues));
      }
      if (kind == kNoTile) kind = map_.AddValue({.value = *id});
      tiles_.kinds.Append(kind);
    }
    if (rect.rows == 1) rect.columns = static_cast<int>(fields.size());
    if (std::cmp_equal(fields.size(), rect.columns)) return absl::OkStatus();
    return lines_.LineError(
        absl::StrFormat("the row has %d tiles, but the first has %d", fields.size(), rect.columns));
  }

  TextLines lines_;
  MapDescription map_;
  TileBlock tiles_;
  internal::HashMap<int64_t, uint32_t> kinds_;
};

}  // namespace

bool LooksLikeCsv(std::string_view text) {
  TextLines lines(text, "");
  while (const std::optional<std::string_view> line = lines.Next()) {
    const size_t first = line->find_first_not_of(",;| \t\"");
    if (first == std::string_view::npos || IsCsvRemark(*line)) continue;
    return line->find_first_of("-0123456789") == first;
  }
  return false;
}

absl::StatusOr<MapDescription> DescribeCsv(std::string_view text, const std::string& file) {
  return CsvReader(text, file).Read();
}

}  // namespace flownav::formats
