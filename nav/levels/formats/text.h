// Text files as people save them: any line ending, byte order marks, blank lines, stray spaces.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace flownav::formats {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string_view Trim(std::string_view text);

// `text` without its byte order marks, and trimmed.
std::string_view Content(std::string_view text);

bool IsUtf8(std::string_view text);

// The line, from 1, that holds the byte at `offset`.
int LineAt(std::string_view text, size_t offset);

// The finite number that all of `text` spells, but for white space round it.
std::optional<double> ParseNumber(std::string_view text);

// Takes the first word off `text`. Returns an empty one at the end.
std::string_view TakeWord(std::string_view& text);

// `text` in quotes for an error: cut short, and with unprintable bytes escaped.
std::string Quote(std::string_view text);

// The same for a name that the user may have to type, so accents stay and it is seldom cut.
std::string QuoteName(std::string_view name);

// `items` with commas between them. Of very many, only the first, and the number of the rest.
std::string JoinSome(const std::vector<std::string>& items);

// Walks the lines that are not blank, and makes errors that say where it is.
class TextLines {
 public:
  // Both views must outlive this.
  TextLines(std::string_view text, std::string_view name);

  // Returns InvalidArgument for a zero byte, which no text in UTF-8 has.
  absl::Status CheckEncoding() const;

  // The next line without the white space round it, or nothing at the end.
  std::optional<std::string_view> Next();

  // The number of the line that Next last gave, from 1.
  int number() const { return number_; }
  size_t bytes_left() const { return rest_.size(); }

  absl::Status LineError(std::string_view cause) const;  // "name:line: cause"
  absl::Status FileError(std::string_view cause) const;  // "name: cause"

 private:
  std::string_view rest_;
  std::string_view name_;
  int lines_passed_ = 0;
  int number_ = 0;
};

}  // namespace flownav::formats
