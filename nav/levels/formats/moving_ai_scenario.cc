// A .scen file is the line "version 1", and then a line for each problem: bucket, map name, map
// width, map height, start x, start y, goal x, goal y, and the length of the shortest route.
#include <array>
#include <charconv>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "flownav/formats/moving_ai.h"
#include "flownav/limits.h"
#include "nav/levels/formats/read_file.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/utf8_path.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

absl::Status ParseVersion(TextLines& lines) {
  const std::optional<std::string_view> line = lines.Next();
  if (!line) return lines.FileError("the file is empty");
  std::string_view version = *line;
  const std::string key = absl::AsciiStrToLower(std::string(TakeWord(version).substr(0, 16)));
  if (key == "type") return lines.LineError("this is a Moving AI map, not a scenario");
  version = Trim(version);
  if (key != "version" || (version != "1" && version != "1.0")) {
    return lines.LineError(absl::StrFormat(
        "expected \"version 1\" at the start of a Moving AI scenario, but found %s", Quote(*line)));
  }
  return absl::OkStatus();
}

std::string_view TakeLastWord(std::string_view& text) {
  text = Trim(text);
  const std::string_view word = text.substr(text.find_last_of(" \t") + 1);
  text.remove_suffix(word.size());
  return word;
}

absl::StatusOr<int> ParseColumn(const TextLines& lines, std::string_view name,
                                std::string_view word, int least, int most) {
  int value = 0;
  const char* const end = word.data() + word.size();
  const std::from_chars_result parsed = std::from_chars(word.data(), end, value);
  if (parsed.ec != std::errc() || parsed.ptr != end || value < least || value > most) {
    return lines.LineError(absl::StrFormat("the %s must be a whole number from %d to %d, not %s",
                                           name, least, most, Quote(word)));
  }
  return value;
}

absl::StatusOr<MovingAiProblem> ParseProblem(const TextLines& lines, std::string_view line) {
  // The map's name may hold spaces, so the numbers after it are taken from the right.
  std::string_view rest = line;
  const std::string_view bucket = TakeWord(rest);
  std::array<std::string_view, 7> words;
  for (auto word = words.rbegin(); word != words.rend(); ++word) *word = TakeLastWord(rest);
  MovingAiProblem problem = {.line = lines.number(), .map_name = std::string(Trim(rest))};
  if (problem.map_name.empty()) {
    return lines.LineError(absl::StrFormat(
        "expected 9 columns with tabs or spaces between them (bucket, map, width, height, start "
        "x and y, goal x and y, length), but found %s",
        Quote(line)));
  }
  if (problem.map_name.find('\t') != std::string::npos) {
    return lines.LineError("the row has more than 9 columns");
  }

  FLOWNAV_ASSIGN_OR_RETURN(problem.bucket, ParseColumn(lines, "bucket", bucket, 0, INT32_MAX));
  FLOWNAV_ASSIGN_OR_RETURN(problem.map_columns,
                           ParseColumn(lines, "map width", words[0], 1, kMaxGridSide));
  FLOWNAV_ASSIGN_OR_RETURN(problem.map_rows,
                           ParseColumn(lines, "map height", words[1], 1, kMaxGridSide));
  const Cell last = {problem.map_columns - 1, problem.map_rows - 1};
  FLOWNAV_ASSIGN_OR_RETURN(problem.start.x, ParseColumn(lines, "start x", words[2], 0, last.x));
  FLOWNAV_ASSIGN_OR_RETURN(problem.start.y, ParseColumn(lines, "start y", words[3], 0, last.y));
  FLOWNAV_ASSIGN_OR_RETURN(problem.goal.x, ParseColumn(lines, "goal x", words[4], 0, last.x));
  FLOWNAV_ASSIGN_OR_RETURN(problem.goal.y, ParseColumn(lines, "goal y", words[5], 0, last.y));
  if (!absl::SimpleAtod(std::string(words[6]), &problem.length) || !std::isfinite(problem.length) ||
      problem.length < 0) {
    return lines.LineError(absl::StrFormat(
        "the length must be a number of 0 or more, such as 12.5, not %s", Quote(words[6])));
  }
  return problem;
}

}  // namespace

absl::StatusOr<std::vector<MovingAiProblem>> ParseMovingAiScenario(std::string_view text,
                                                                   std::string_view name) {
  TextLines lines(text, name);
  FLOWNAV_RETURN_IF_ERROR(lines.CheckEncoding());
  FLOWNAV_RETURN_IF_ERROR(ParseVersion(lines));
  std::vector<MovingAiProblem> problems;
  while (const std::optional<std::string_view> line = lines.Next()) {
    FLOWNAV_ASSIGN_OR_RETURN(problems.emplace_back(), ParseProblem(lines, *line));
  }
  return problems;
}

absl::StatusOr<std::vector<MovingAiProblem>> ReadMovingAiScenario(
    const std::filesystem::path& path) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  return ParseMovingAiScenario(text, NameOfPath(path));
}

}  // namespace flownav::formats
