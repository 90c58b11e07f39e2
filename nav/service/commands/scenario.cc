#include "nav/service/commands/scenario.h"

#include <array>
#include <istream>
#include <ostream>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/text.h"

namespace flownav::service {
namespace {

// Like std::getline, but keeps only as much of a line as shows that it is past the limit.
bool ReadBoundedLine(std::istream& input, std::string& line) {
  line.clear();
  std::array<char, 16384> block;
  while (true) {
    input.getline(block.data(), block.size());
    const auto count = static_cast<size_t>(input.gcount());
    const bool took_newline = input.good();
    if (line.size() <= kMaxCommandBytes + 1) line.append(block.data(), count - took_newline);
    if (took_newline || input.eof() || input.bad()) {
      if (line.ends_with('\r')) line.pop_back();
      return took_newline || !line.empty();
    }
    input.clear();  // The block was full.
  }
}

absl::StatusOr<std::string> AnswerLine(Interpreter& interpreter, std::string_view line) {
  if (line.size() > kMaxCommandBytes) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the command is longer than the limit of %d MiB", kMaxCommandBytes >> 20));
  }
  absl::StatusOr<std::string> reply = interpreter.RunText(line);
  // Often JSON that was printed over several lines, or two commands run together.
  if (const absl::string_view error = reply.status().message();
      absl::StartsWith(error, "invalid JSON")) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s (each command takes one line, which ends in LF or CRLF)", error));
  }
  return reply;
}

}  // namespace

absl::Status RunScenario(Interpreter& interpreter, std::istream& input, std::ostream& output) {
  uint64_t failures = 0;
  uint64_t first_failure = 0;
  std::string line;
  for (uint64_t number = 1; output && ReadBoundedLine(input, line); ++number) {
    // On any line, since scenarios get joined end to end.
    if (line.starts_with(formats::kByteOrderMark)) line.erase(0, formats::kByteOrderMark.size());
    if (line.size() <= kMaxCommandBytes && formats::Trim(line).empty()) continue;

    const absl::StatusOr<std::string> reply = AnswerLine(interpreter, line);
    if (reply.ok()) {
      output << *reply;
    } else {
      output << ErrorReply(absl::StrFormat("line %d: %s", number, reply.status().message()));
      if (failures++ == 0) first_failure = number;
    }
    output << '\n' << std::flush;
  }
  if (input.bad()) return absl::DataLossError("cannot read the scenario to its end");
  if (!output) return absl::UnavailableError("cannot write the replies");
  if (failures == 0) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%d of the commands failed, the first on line %d", failures, first_failure));
}

}  // namespace flownav::service
